//! What declarations mean for execution, read from the model alone.

use std::cell::{OnceCell, RefCell};

use assay_model::{
    Dimension, Direction, ElementId, Expr, ExprKind, FeatureValue, Form, Kind, Model, Multiplicity,
    Role,
};
use assay_report::{Place, Problem};
use assay_runtime::ir::Refusal;
use rustc_hash::{FxHashMap, FxHashSet};

/// What sort of thing a feature holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// A number, a string, a literal, or a value of a type that is not told.
    Scalar,
    /// A value with features of its own.
    Data,
    /// A part or an item.
    Object,
    Port,
    Action,
    State,
    /// A calc or a case, which stands for its result.
    Calc,
    /// A constraint or a requirement, which stands for its truth.
    Check,
    Connector,
    /// Nothing that takes part in a run.
    Inert,
}

impl Nature {
    pub fn is_value(self) -> bool {
        matches!(self, Nature::Scalar | Nature::Data)
    }

    pub fn is_behaviour(self) -> bool {
        matches!(self, Nature::Action | Nature::State)
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Nature::Calc | Nature::Check)
    }
}

/// The library's scalar types, most specific first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Boolean,
    String,
    Positive,
    Natural,
    Integer,
    Real,
}

const SCALARS: [(&str, Scalar); 6] = [
    ("ScalarValues::Boolean", Scalar::Boolean),
    ("ScalarValues::String", Scalar::String),
    ("ScalarValues::Positive", Scalar::Positive),
    ("ScalarValues::Natural", Scalar::Natural),
    ("ScalarValues::Integer", Scalar::Integer),
    ("ScalarValues::Real", Scalar::Real),
];

/// Questions about declarations that only execution asks.
#[derive(Clone, Copy)]
pub struct Declared<'m>(pub &'m Model, pub &'m Memo);

/// The answers that lowering asks for again and again.
#[derive(Default)]
pub struct Memo {
    definitions: OnceCell<Vec<ElementId>>,
    performed: OnceCell<FxHashSet<ElementId>>,
    natures: RefCell<FxHashMap<ElementId, Nature>>,
    scalars: RefCell<FxHashMap<ElementId, Option<Scalar>>>,
    dimensions: RefCell<FxHashMap<ElementId, Option<Dimension>>>,
}

fn remembered<T: Copy>(
    table: &RefCell<FxHashMap<ElementId, T>>,
    id: ElementId,
    work: impl FnOnce() -> T,
) -> T {
    let known = table.borrow().get(&id).copied();
    known.unwrap_or_else(|| {
        let answer = work();
        table.borrow_mut().insert(id, answer);
        answer
    })
}

impl<'m> std::ops::Deref for Declared<'m> {
    type Target = &'m Model;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'m> Declared<'m> {
    pub fn place(self, id: ElementId) -> Place {
        self.element(id).name_place
    }

    pub fn role(self, id: ElementId) -> Role {
        self.element(id).role
    }

    pub fn owner(self, id: ElementId) -> Option<ElementId> {
        self.element(id).owner
    }

    /// The owner, unless that is a package.
    pub fn featuring(self, id: ElementId) -> Option<ElementId> {
        (self.owner(id)).filter(|&owner| self.element(owner).kind != Kind::Package)
    }

    pub fn label(self, id: ElementId) -> String {
        (self.name(id)).map_or_else(|| self.excerpt(self.element(id).place), str::to_owned)
    }

    /// The text at a place, on one line and cut short.
    pub fn excerpt(self, place: Place) -> String {
        const LONGEST: usize = 100;
        let text = self.0.text(place).trim_end_matches(';');
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let mut line = String::new();
        for word in words.filter(|word| !word.is_empty()) {
            if line.len() > LONGEST {
                return line + " …";
            }
            if !line.is_empty() {
                line.push(' ');
            }
            line.extend(word.chars().take(LONGEST));
        }
        line
    }

    /// Why the text at a place did not resolve.
    pub fn unreadable(self, place: Place) -> Refusal {
        let unexplained = || {
            Refusal::invalid(
                "unknown-name",
                format!("`{}` cannot be read", self.excerpt(place)),
                place,
            )
        };
        self.problem_at(place).map_or_else(unexplained, Refusal::from_error)
    }

    /// Whether the library's text for a calc means what it says when it is run. Elsewhere it rests on
    /// occurrences in time and space, which a run does not have.
    pub fn is_computable(self, calc: ElementId) -> bool {
        const PACKAGES: [&str; 4] =
            ["TradeStudies", "VerificationCases", "SampledFunctions", "TrigFunctions"];
        let package = std::iter::successors(Some(calc), |&each| self.owner(each)).last();
        // Its formula in the library is wrong: between (0, 0) and (10, 100), it takes 2 to 120.
        if self.library("SampledFunctions::interpolateLinear") == Some(calc) {
            return false;
        }
        !self.element(calc).in_library
            || package
                .and_then(|package| self.name(package))
                .is_some_and(|name| PACKAGES.contains(&name))
    }

    /// Whether a step holds this feature's value for the time that it runs.
    pub fn is_pin_or_local(self, feature: ElementId) -> bool {
        let nature = self.nature(feature);
        !matches!(self.role(feature), Role::Payload | Role::LoopVariable)
            && (nature.is_value() || nature == Nature::Object)
    }

    /// The method of a verification case, unless one of its methods is analysis.
    pub fn manual_method(self, case: ElementId) -> Option<&'m str> {
        let definition = self.library("VerificationCases::VerificationMethod")?;
        let annotations = self.ancestry(case).into_iter().flat_map(|each| self.metadata(each));
        let annotation =
            annotations.into_iter().find(|&each| self.specializes(each, definition))?;
        let mut methods = Vec::new();
        for (_, value) in self.features(annotation).iter().filter_map(|&each| self.value(each)) {
            walk(&value.expr, &mut |each| {
                methods.extend(each.target().and_then(|kind| self.0.name(kind)))
            });
        }
        methods.first().copied().filter(|_| !methods.contains(&"analyze"))
    }

    /// The feature and all that it redefines, most specific first.
    pub fn lineage(self, feature: ElementId) -> Vec<ElementId> {
        reachable(feature, |each| self.0.redefined(each))
    }

    /// The element and all that it specializes, nearest first, without the library's abstract bases.
    pub fn ancestry(self, id: ElementId) -> Vec<ElementId> {
        let is_base = |id| self.element(id).in_library && self.element(id).modifiers.is_abstract;
        let mut all = reachable(id, |each| match each != id && is_base(each) {
            true => &[],
            false => self.0.supertypes(each),
        });
        all.retain(|&each| each == id || !is_base(each));
        all
    }

    /// An error in the declaration, or in one that it builds on.
    pub fn flaw_beneath(self, id: ElementId) -> Option<&'m Problem> {
        let users = |each| match self.element(each).in_library {
            true => &[],
            false => self.0.supertypes(each),
        };
        (reachable(id, users).into_iter()).find_map(|each| self.0.flaw(each))
    }

    /// The value that a feature declares or inherits, with the declaration that has it. A body that
    /// gives values of its own takes the place of an inherited value.
    pub fn value(self, feature: ElementId) -> Option<(ElementId, &'m FeatureValue)> {
        for each in self.lineage(feature) {
            let is_implied_subject =
                self.element(each).in_library && self.role(each) == Role::Subject;
            if is_implied_subject || self.position_in_collection(each).is_some() {
                continue;
            }
            if let Some(value) = &self.0.details(each).value {
                return Some((each, value));
            }
            if self.body_gives_values(each) {
                return None;
            }
        }
        None
    }

    /// The 1 of `part left :> wheels = wheels#(1)`, which names an element and gives it no other value.
    pub fn position_in_collection(self, feature: ElementId) -> Option<u32> {
        let details = self.details(feature);
        let ExprKind::Index(collection, position) = &details.value.as_ref()?.expr.kind else {
            return None;
        };
        let is_subset = details.specializes.iter().any(|each| each.target() == collection.target());
        match &position.kind {
            ExprKind::Integer(position)
                if is_subset && self.details(collection.target()?).value.is_none() =>
            {
                position.try_into().ok()
            }
            _ => None,
        }
    }

    /// Whether the feature is another name for the value that has it, as `attribute angle :>> self` is.
    pub fn is_self(self, feature: ElementId) -> bool {
        let redefined = self.details(feature).redefines.iter().filter_map(Expr::target);
        redefined
            .into_iter()
            .any(|each| self.element(each).in_library && self.name(each) == Some("self"))
    }

    pub fn body_gives_values(self, feature: ElementId) -> bool {
        self.members(feature).iter().any(|&member| {
            let is_feature =
                self.role(member) == Role::Member && self.nature(member) != Nature::Inert;
            is_feature && (self.details(member).value.is_some() || self.body_gives_values(member))
        })
    }

    /// What a feature refers to with `::>`, `perform` and their kin.
    pub fn reference(self, feature: ElementId) -> Option<(ElementId, &'m Expr)> {
        (self.lineage(feature).into_iter())
            .find_map(|each| Some((each, self.0.details(each).references.as_ref()?)))
    }

    pub fn multiplicity(self, feature: ElementId) -> Option<(ElementId, &'m Multiplicity)> {
        let in_library = self.element(feature).in_library;
        (self.lineage(feature).into_iter())
            .filter(|&each| self.element(each).in_library == in_library)
            .find_map(|each| Some((each, self.0.details(each).multiplicity.as_ref()?)))
    }

    /// What a statement or connector does, which a redefinition inherits.
    pub fn form(self, id: ElementId) -> (ElementId, &'m Form) {
        let own = &self.0.details(id).form;
        if !matches!(own, Form::Plain) {
            return (id, own);
        }
        let forms = (self.ancestry(id).into_iter()).map(|each| (each, &self.0.details(each).form));
        let mut inherited = forms
            .filter(|(each, form)| !matches!(form, Form::Plain) && !self.element(*each).in_library);
        inherited.next().unwrap_or((id, own))
    }

    pub fn direction(self, feature: ElementId) -> Option<Direction> {
        (self.lineage(feature).into_iter()).find_map(|each| self.element(each).direction)
    }

    /// The role that a feature declares or takes from what it redefines.
    pub fn inherited_role(self, feature: ElementId) -> Role {
        let roles = self.lineage(feature).into_iter().map(|each| self.role(each));
        roles.into_iter().find(|&role| role != Role::Member).unwrap_or_default()
    }

    pub fn with_role(self, owner: ElementId, role: Role) -> impl Iterator<Item = ElementId> + 'm {
        let features = self.0.features(owner).iter().copied();
        features.filter(move |&feature| self.inherited_role(feature) == role)
    }

    pub fn is_input(self, feature: ElementId) -> bool {
        match self.inherited_role(feature) {
            Role::Subject => true,
            Role::Member => {
                matches!(self.direction(feature), Some(Direction::In | Direction::InOut))
            }
            _ => false,
        }
    }

    pub fn is_output(self, feature: ElementId) -> bool {
        self.direction(feature) == Some(Direction::Out)
            || self.inherited_role(feature) == Role::Return
    }

    pub fn inputs(self, owner: ElementId) -> Vec<ElementId> {
        let features = self.features(owner).iter().copied();
        features.filter(|&feature| self.is_input(feature)).collect()
    }

    pub fn is_variation(self, feature: ElementId) -> bool {
        let is_choice = |id| {
            let element = self.element(id);
            element.modifiers.is_variation
                || (element.is_definition && element.kind == Kind::Enumeration)
        };
        let ancestry = self.ancestry(feature);
        ancestry.iter().any(|&each| is_choice(each))
            && !ancestry.iter().any(|&each| self.role(each) == Role::Variant)
    }

    /// Whether the feature only points at something that exists elsewhere.
    pub fn is_reference(self, feature: ElementId) -> bool {
        let element = self.element(feature);
        element.modifiers.is_reference
            || matches!(element.role, Role::Actor | Role::Stakeholder | Role::End)
    }

    pub fn scalar(self, id: ElementId) -> Option<Scalar> {
        let is = |name| (self.library(name)).is_some_and(|scalar| self.specializes(id, scalar));
        remembered(&self.1.scalars, id, || {
            SCALARS.iter().find_map(|&(name, scalar)| is(name).then_some(scalar))
        })
    }

    /// The model's own definitions that specialize something.
    pub fn definitions(self) -> &'m [ElementId] {
        let specializes = |&each: &ElementId| {
            self.element(each).is_definition && !self.details(each).specializes.is_empty()
        };
        self.1
            .definitions
            .get_or_init(|| self.user_elements().into_iter().filter(specializes).collect())
    }

    /// Whether something in the model performs or exhibits this behaviour by name.
    pub fn is_performed_elsewhere(self, behaviour: ElementId) -> bool {
        let referred = |each| self.details(each).references.as_ref()?.target();
        let all = || self.user_elements().into_iter().filter_map(referred).collect();
        self.nature(behaviour).is_behaviour() && {
            let performed = self.1.performed.get_or_init(all);
            self.lineage(behaviour).iter().any(|each| performed.contains(each))
        }
    }

    /// Whether a value or a result in these declarations, or in what they own, names such an element.
    pub fn names_any(self, outermost: &[ElementId], test: impl Fn(ElementId) -> bool) -> bool {
        let (mut pending, mut is_named) = (outermost.to_vec(), false);
        while let Some(each) = pending.pop().filter(|_| !is_named) {
            let details = self.details(each);
            for expr in details.value.iter().map(|value| &value.expr).chain(&details.result) {
                walk(expr, &mut |inner| is_named |= inner.target().is_some_and(&test));
            }
            pending.extend(self.members(each));
        }
        is_named
    }

    pub fn dimension_of(self, id: ElementId) -> Option<Dimension> {
        remembered(&self.1.dimensions, id, || self.0.dimension_of(id))
    }

    pub fn nature(self, id: ElementId) -> Nature {
        remembered(&self.1.natures, id, || self.declared_nature(id))
    }

    fn declared_nature(self, id: ElementId) -> Nature {
        let mut kind = self.element(id).kind;
        if kind == Kind::Reference {
            let kinds = self.ancestry(id).into_iter().map(|each| self.element(each).kind);
            let told =
                kinds.into_iter().find(|kind| !matches!(kind, Kind::Reference | Kind::Other));
            kind = told.unwrap_or(Kind::Attribute);
        }
        match kind {
            Kind::Attribute | Kind::Reference if self.has_fields(id) => Nature::Data,
            Kind::Attribute | Kind::Reference | Kind::Enumeration => Nature::Scalar,
            Kind::Occurrence | Kind::Item | Kind::Part => Nature::Object,
            Kind::Port => Nature::Port,
            Kind::Action | Kind::UseCase => Nature::Action,
            Kind::State => Nature::State,
            Kind::Calc | Kind::Case | Kind::Analysis | Kind::Verification => Nature::Calc,
            Kind::Constraint | Kind::Requirement | Kind::Concern => Nature::Check,
            Kind::Connection | Kind::Interface | Kind::Binding | Kind::Flow => Nature::Connector,
            _ => Nature::Inert,
        }
    }

    fn has_fields(self, id: ElementId) -> bool {
        let is_field = |&feature: &ElementId| {
            let element = self.element(feature);
            !element.in_library && element.role == Role::Member && is_field_kind(element.kind)
        };
        self.features(id).iter().any(is_field)
            && self.scalar(id).is_none()
            && self.dimension_of(id).is_none()
    }

    /// The features that a record of this type holds, and that `new` fills by position.
    pub fn fields(self, definition: ElementId) -> Vec<ElementId> {
        let is_field = |&feature: &ElementId| {
            let element = self.element(feature);
            element.role != Role::Variant && is_field_kind(element.kind)
        };
        self.features(definition).iter().copied().filter(is_field).collect()
    }

    /// What `feature` is in `owner`. It may have been found through another usage of the same type.
    pub fn counterpart(self, owner: ElementId, feature: ElementId) -> Option<ElementId> {
        (self.feature_in(owner, feature)).or_else(|| {
            (self.lineage(feature).into_iter()).find_map(|each| self.feature_in(owner, each))
        })
    }
}

fn is_field_kind(kind: Kind) -> bool {
    use Kind::{Attribute, Enumeration, Item, Occurrence, Part, Reference};
    matches!(kind, Attribute | Reference | Enumeration | Occurrence | Item | Part)
}

fn reachable<'m>(first: ElementId, next: impl Fn(ElementId) -> &'m [ElementId]) -> Vec<ElementId> {
    let mut found = vec![first];
    let mut seen = FxHashSet::default();
    let mut position = 0;
    while let Some(&each) = found.get(position) {
        let fresh = |id: &&ElementId| **id != first && seen.insert(**id);
        found.extend(next(each).iter().filter(fresh));
        position += 1;
    }
    found
}

/// Calls `visit` on the expression and on each one within it.
pub fn walk<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Expr)) {
    let mut pending = vec![expr];
    while let Some(expr) = pending.pop() {
        visit(expr);
        match &expr.kind {
            ExprKind::Member(inner, _) | ExprKind::Unary(_, inner) => pending.push(inner),
            ExprKind::Classify(_, inner, _) => pending.extend(inner.as_deref()),
            ExprKind::Binary(_, left, right) | ExprKind::Index(left, right) => {
                pending.extend([&**right, &**left]);
            }
            ExprKind::Quantity(magnitude, _) => pending.push(magnitude),
            ExprKind::Conditional(condition, then, otherwise) => {
                pending.extend([&**otherwise, &**then, &**condition]);
            }
            ExprKind::Sequence(elements) => pending.extend(elements.iter().rev()),
            ExprKind::Call(_, arguments) | ExprKind::New(_, arguments) => {
                pending.extend(arguments.iter().rev().map(|argument| &argument.value));
            }
            _ => {}
        }
    }
}
