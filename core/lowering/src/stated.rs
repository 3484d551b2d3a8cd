//! What a model itself claims, and so which subjects `verify` asks about.

use assay_model::{ElementId, ExprKind, Form, Kind, Model, Role};
use rustc_hash::FxHashSet;

use super::declared::{Declared, Memo, Nature};

/// The elements about which the model itself states a question, in written order.
///
/// A definition is left out where a usage of it is asked about, and so is a part of a larger subject.
pub fn stated_subjects(model: &Model) -> Vec<ElementId> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    let elements = model.user_elements();
    let used = model.instantiated(&elements);
    let satisfiers: FxHashSet<_> =
        model.satisfactions().into_iter().filter_map(|each| model.satisfier_of(each)).collect();
    let is_stated = |&each: &ElementId| {
        let is_covered = used.contains(&each) || model.element(each).modifiers.is_abstract;
        satisfiers.contains(&each)
            || (!is_covered && model.role(each) == Role::Member && model.states_a_question(each))
            || model.is_enumerated(each) && model.asserts_something(each)
    };
    elements.into_iter().filter(is_stated).collect()
}

/// Whether the subject is, or has, a behaviour of its own to ask about.
pub fn has_own_behaviour(model: &Model, subject: ElementId) -> bool {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    model.nature(subject).is_behaviour() || model.is_active(subject)
}

impl Declared<'_> {
    /// Everything that the user's files declare, in written order.
    pub fn user_elements(self) -> Vec<ElementId> {
        self.declared_within(self.roots())
    }

    /// These elements and all that they own, in written order.
    pub fn declared_within(self, outermost: &[ElementId]) -> Vec<ElementId> {
        let mut pending: Vec<_> = outermost.iter().rev().copied().collect();
        let mut elements = Vec::new();
        while let Some(element) = pending.pop() {
            elements.push(element);
            pending.extend(self.members(element).iter().rev());
        }
        elements
    }

    /// The model's own definitions that specialize this one.
    pub fn specializations(self, general: ElementId) -> Vec<ElementId> {
        let is_special = |&each: &ElementId| each != general && self.specializes(each, general);
        let is_of_records = !self.element(general).in_library && self.scalar(general).is_none();
        self.definitions()
            .iter()
            .copied()
            .filter(|each| is_of_records && is_special(each))
            .collect()
    }

    /// The declarations of which some of these usages make an instance.
    pub fn instantiated(self, elements: &[ElementId]) -> FxHashSet<ElementId> {
        let mut used = FxHashSet::default();
        for usage in self.embodied(elements).into_iter().filter(|&it| self.makes_an_instance(it)) {
            let details = self.details(usage);
            let referred = details.references.as_ref().and_then(assay_model::Expr::target);
            let generals = details.types.iter().copied().chain(referred);
            used.extend(generals.flat_map(|each| self.ancestry(each)));
        }
        used
    }

    /// Leaves out what lies in an abstract declaration on which nothing concrete builds.
    fn embodied(self, elements: &[ElementId]) -> Vec<ElementId> {
        let is_abstract = |&it: &ElementId| self.element(it).modifiers.is_abstract;
        let (mut waiting, mut embodied) = (elements.to_vec(), Vec::new());
        let mut built_on = FxHashSet::default();
        loop {
            let known = embodied.len();
            waiting.retain(|&each| {
                let owners = std::iter::successors(Some(each), |&it| {
                    self.featuring(it).filter(|_| !self.element(it).is_definition)
                });
                if owners.filter(is_abstract).any(|it| !built_on.contains(&it)) {
                    return true;
                }
                if self.element(each).is_definition || self.makes_an_instance(each) {
                    built_on.extend(self.ancestry(each));
                }
                embodied.push(each);
                false
            });
            if embodied.len() == known {
                return embodied;
            }
        }
    }

    fn makes_an_instance(self, usage: ElementId) -> bool {
        let element = self.element(usage);
        let may_be_none = self.details(usage).multiplicity.as_ref().is_some_and(|multiplicity| {
            let lower = multiplicity.lower.as_ref().unwrap_or(&multiplicity.upper);
            matches!(&lower.kind, ExprKind::Infinity)
                || matches!(&lower.kind, ExprKind::Integer(count) if *count == 0.into())
        });
        let is_pointer =
            (self.is_reference(usage) && !element.modifiers.is_performed) || self.is_input(usage);
        let is_optional = element.modifiers.is_abstract
            || element.modifiers.is_variation
            || element.role == Role::Variant;
        !element.is_definition
            && !is_pointer
            && !is_optional
            && (!may_be_none || self.nature(usage).is_behaviour())
    }

    fn states_a_question(self, each: ElementId) -> bool {
        let element = self.element(each);
        let owner = self.featuring(each).filter(|_| !element.is_definition);
        match self.nature(each) {
            Nature::Object if owner.is_none() => {
                let is_claim = |feature| {
                    self.is_property(feature)
                        && self.satisfier_of(feature).is_none_or(|root| root == each)
                        || self.nature(feature) == Nature::Object && self.has_patterns(feature)
                        || self.is_judged_with_owner(feature)
                };
                // A behaviour that the part only declares is a subject of its own.
                let is_with_part = |feature| {
                    !self.nature(feature).is_behaviour()
                        || self.is_run_by_owner(feature)
                        || self
                            .featuring(feature)
                            .is_some_and(|owner| self.nature(owner).is_behaviour())
                };
                self.has_patterns(each)
                    || self.search(each, is_with_part, is_claim)
                    || self.is_active(each)
            }
            Nature::Action | Nature::State => {
                let stands_alone = owner.is_none_or(|owner| {
                    self.nature(owner) == Nature::Object && !element.modifiers.is_performed
                });
                stands_alone && self.does_something(each)
            }
            Nature::Calc if element.kind == Kind::Calc => {
                let is_given = |input| self.value(input).is_some();
                !element.is_definition
                    && owner.is_none()
                    && self.inputs(each).into_iter().all(is_given)
            }
            Nature::Calc => {
                let is_verified = element.kind == Kind::Verification;
                owner.is_none_or(|owner| self.nature(owner) == Nature::Object)
                    && (is_verified || self.states_result(each) || self.has_properties(each))
            }
            Nature::Check => {
                let has_its_subject = !element.is_definition
                    && self.is_formal(each)
                    && self
                        .with_role(each, Role::Subject)
                        .any(|subject| self.value(subject).is_some());
                owner.is_none()
                    && (self.is_asserted(each) || has_its_subject)
                    && self.satisfier_of(each).is_none()
            }
            Nature::Scalar | Nature::Data | Nature::Port | Nature::Connector => {
                !element.is_definition && owner.is_none() && self.has_properties(each)
            }
            // A package has no runs. It is asked about so that the pattern is refused, and not passed over.
            _ => element.kind == Kind::Package && self.has_patterns(each),
        }
    }

    /// Whether a part, at any depth, performs or exhibits something that has steps or states.
    fn is_active(self, part: ElementId) -> bool {
        self.runs_any(part, |each| {
            self.is_run_by_owner(each) && self.does_something(each) && !self.is_inert(each)
        })
    }

    fn does_something(self, behaviour: ElementId) -> bool {
        let is_work = |&each: &ElementId| {
            self.is_step(each) || matches!(self.role(each), Role::Entry | Role::Do | Role::Exit)
        };
        self.features(behaviour).iter().any(is_work)
            || !matches!(self.form(behaviour).1, Form::Plain)
            || self.tool_execution(behaviour).is_some()
    }

    /// Whether a calc or a case says how its result is computed.
    pub fn states_result(self, declaration: ElementId) -> bool {
        let is_valued = |result| self.value(result).is_some() || self.has_statements(declaration);
        self.with_role(declaration, Role::Return).any(is_valued)
            || self
                .ancestry(declaration)
                .into_iter()
                .any(|each| self.details(each).result.is_some())
    }

    pub fn is_asserted(self, check: ElementId) -> bool {
        self.inherited_role(check) == Role::Objective
            || self.lineage(check).into_iter().any(|each| self.element(each).modifiers.is_asserted)
    }

    /// Whether it is asserted to be false, itself or in what it redefines.
    pub fn is_denied(self, check: ElementId) -> bool {
        let mut modifiers = self.lineage(check).into_iter().map(|it| self.0.element(it).modifiers);
        modifiers.find(|it| it.is_asserted || it.is_negated).is_some_and(|it| it.is_negated)
    }

    /// Whether a constraint or requirement has a condition that is not prose.
    pub fn is_formal(self, check: ElementId) -> bool {
        let mut pending = vec![check];
        let mut seen = FxHashSet::default();
        while let Some(each) = pending.pop() {
            if self.ancestry(each).into_iter().any(|owner| self.details(owner).result.is_some()) {
                return true;
            }
            pending.extend(
                self.features(each)
                    .iter()
                    .filter(|&&inner| self.nature(inner) == Nature::Check && seen.insert(inner)),
            );
        }
        false
    }

    /// Whether a feature is a constraint, requirement or objective that its owner is judged by.
    pub fn is_property(self, feature: ElementId) -> bool {
        let element = self.element(feature);
        self.nature(feature) == Nature::Check
            && !element.is_definition
            && !element.in_library
            && !element.modifiers.is_abstract
            && element.direction.is_none()
            && matches!(self.inherited_role(feature), Role::Member | Role::Objective)
            && (self.is_asserted(feature) || self.is_formal(feature))
            && !self.is_trade_objective(feature)
    }

    /// The objective of a trade study picks an alternative, and claims nothing.
    fn is_trade_objective(self, feature: ElementId) -> bool {
        self.library("TradeStudies::TradeStudyObjective")
            .is_some_and(|objective| self.specializes(feature, objective))
    }

    fn has_patterns(self, declaration: ElementId) -> bool {
        self.ancestry(declaration).into_iter().any(|each| !self.property_patterns(each).is_empty())
    }

    pub fn has_properties(self, declaration: ElementId) -> bool {
        let is_annotated = |each| !self.property_patterns(each).is_empty();
        self.has_patterns(declaration)
            || self.holds_any(declaration, |each| {
                self.is_property(each) || is_annotated(each) || self.is_judged_with_owner(each)
            })
    }

    /// Whether it is a calc of a part, or a case within a case, that has its inputs and claims something.
    pub fn is_judged_with_owner(self, feature: ElementId) -> bool {
        let (element, owner) = (self.element(feature), self.featuring(feature));
        let is_in_place = |owner| match element.kind {
            Kind::Calc => self.nature(owner) == Nature::Object,
            Kind::Case | Kind::Analysis | Kind::Verification => {
                self.nature(owner) == Nature::Calc && !self.has_statements(owner)
            }
            _ => false,
        };
        let is_given = |it| self.value(it).is_some() || self.inherited_role(it) == Role::Subject;
        owner.is_some_and(is_in_place)
            && !element.is_definition
            && !element.in_library
            && !element.modifiers.is_abstract
            && element.direction.is_none()
            && self.inputs(feature).into_iter().all(is_given)
            && (self.asserts_something(feature)
                || element.kind == Kind::Verification && self.states_result(feature))
            && !self.is_only_called(feature)
    }

    fn asserts_something(self, declaration: ElementId) -> bool {
        self.features(declaration).iter().any(|&it| self.is_property(it) && self.is_asserted(it))
    }

    /// A calc whose inputs have only defaults is a function, unless something reads it as it stands.
    fn is_only_called(self, calc: ElementId) -> bool {
        let inputs = self.inputs(calc);
        let is_open = |&input: &ElementId| self.value(input).is_some_and(|(_, it)| it.is_default);
        self.element(calc).kind == Kind::Calc
            && !inputs.is_empty()
            && inputs.iter().all(is_open)
            && !self.names_any(self.roots(), |it| self.lineage(calc).contains(&it))
    }

    pub fn property_patterns(self, declaration: ElementId) -> Vec<ElementId> {
        self.annotations_named(declaration, "PropertyPattern")
    }

    /// Whether a requirement can be about something so declared: it has no subject, or one of that type.
    pub fn suits(self, requirement: ElementId, declaration: ElementId) -> bool {
        self.with_role(requirement, Role::Subject).all(|subject| {
            let lineage = self.lineage(subject);
            let mut types = lineage
                .iter()
                .flat_map(|&each| &self.0.details(each).types)
                .filter(|&&ty| !self.element(ty).in_library)
                .peekable();
            self.value(subject).is_none()
                && types.peek().is_some()
                && types.all(|&ty| self.specializes(declaration, ty))
        })
    }

    pub fn satisfactions(self) -> Vec<ElementId> {
        let is_satisfy = |&each: &ElementId| {
            self.role(each) == Role::Member
                && matches!(self.details(each).form, Form::Satisfy { .. })
        };
        self.user_elements().into_iter().filter(is_satisfy).collect()
    }

    /// The outermost declaration that the `by` of a `satisfy` starts from, if a package declares it.
    pub fn satisfier_of(self, satisfy: ElementId) -> Option<ElementId> {
        let Form::Satisfy { by: Some(by) } = &self.0.details(satisfy).form else {
            return None;
        };
        let mut head = by;
        while let ExprKind::Member(outer, _) = &head.kind {
            head = outer;
        }
        let ExprKind::Name(name) = &head.kind else {
            return None;
        };
        let first = name
            .qualifiers
            .iter()
            .copied()
            .chain([name.target])
            .find(|&each| self.element(each).kind != Kind::Package)?;
        let is_within = std::iter::successors(Some(satisfy), |&each| self.owner(each))
            .any(|owner| owner == first);
        (self.featuring(first).is_none() && !is_within).then_some(first)
    }
}
