//! Free variation points and enumerations. The input holds the variant that is chosen.

use assay_model::{ElementId, Role};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Class, Expr, InputRange, Iteration, Lowered, ObjectId, Op, Refusal, Type,
};

use super::Draft;
use crate::build;
use crate::declared::{Declared, Nature};
use crate::instances::{Location, WORLD};
use crate::structure::Structure;
use crate::term::{Denoted, Term};

/// The most places that one variant may fill.
const MOST_COPIES: u32 = 1_000;

impl Declared<'_> {
    /// A variation, and no enumeration.
    pub(super) fn is_variation_point(self, feature: ElementId) -> bool {
        self.is_variation(feature)
            && self.ancestry(feature).into_iter().any(|it| self.element(it).modifiers.is_variation)
    }
}

impl Structure<'_> {
    pub(super) fn choice(&mut self, draft: Draft, written: Option<Denoted>) -> Lowered<Term> {
        let (at, place) = (draft.at, self.model.place(draft.at.feature));
        let refusal = |reason| {
            let message = format!("`{}` cannot be left free: {reason}", draft.name);
            Err(Refusal::invalid("not-freeable", message, place))
        };
        let is_point = self.model.is_variation_point(at.feature);
        let copies = match self.bounds(at)?.map(|it| (it.lower, it.upper == Some(it.lower))) {
            None | Some((1, true)) => 1,
            Some((count @ 2..=MOST_COPIES, true)) if is_point => count,
            _ => return refusal("the number of its values is not one that a variant can fill"),
        };
        let (objects, meanings): (Vec<_>, Vec<_>) = self.options(at)?.into_iter().unzip();
        if objects.is_empty() {
            return refusal("it has no variants");
        }
        if copies > 1 {
            self.freeing.has_repeated_choice = true;
            let reading = format!("one variant fills all {copies} of `{}`", draft.name);
            self.program.freedom.readings.push(reading);
        }
        let written = written.and_then(|it| meanings.iter().position(|each| each.is_same(&it)));
        let values = Vec::from_iter(objects.iter().copied().map(Value::Object));
        let written = written.map(|position| values[position].clone());
        let range =
            if is_point { InputRange::Variants(values) } else { InputRange::Literals(values) };
        let mut classes = Vec::from_iter(objects.iter().copied().map(Class::Object));
        classes.sort_unstable();
        classes.dedup();
        let position = self.program.freedom.inputs.len();
        let mut term =
            self.add_input(draft, Type::one(Base::Instance(classes.clone())), range, written);
        let is_own = |&&object: &&ObjectId| is_point && self.instances.parent(object) != WORLD;
        let own = Vec::from_iter(objects.iter().filter(is_own).map(|&object| (object, position)));
        self.freeing.choosers.extend(own);
        if meanings.iter().any(|meaning| matches!(meaning, Denoted::Value(_))) {
            term = self.by_class(term, &classes, place, |this, class, _| {
                let position = objects.iter().position(|&object| Class::Object(object) == class);
                this.value_of(meanings[position.unwrap_or_default()].clone(), place)
            })?;
        }
        self.sequence(vec![term; copies as usize], place)
    }

    /// For each variant, the object that stands for choosing it, and what the feature then is.
    fn options(&mut self, at: Location) -> Lowered<Vec<(ObjectId, Denoted)>> {
        let (model, place) = (self.model, self.model.place(at.feature));
        let members = model.ancestry(at.feature).into_iter().flat_map(|each| model.0.members(each));
        let mut options = Vec::new();
        for &variant in members.filter(|&&member| model.role(member) == Role::Variant) {
            let meaning = self.member(Denoted::Instances(vec![at.instance]), variant, place)?;
            let meaning = self.own_copy_of_variant(at, meaning)?;
            let object = match &meaning {
                Denoted::Instances(instances) if instances.len() == 1 => instances[0],
                _ => self.child(WORLD, variant)?,
            };
            options.push((object, meaning));
        }
        Ok(options)
    }

    /// Whether one free variant fills several places. That stays in sight, for `comparable`.
    pub(in crate::structure) fn is_repeated_choice(&self, at: Location) -> bool {
        self.freeing.freed.get(&at).is_some_and(|term| term.ty.many)
    }

    /// Whether the value may be what such a variant gives, once for each place: `4 * motors.mass`.
    pub(in crate::structure) fn may_be_repeated(&self, term: &Term) -> bool {
        term.ty.many && term.constant().is_none() && self.freeing.has_repeated_choice
    }

    /// `part :>> motors :> large` fills several places with one variant, as a free point does.
    pub(in crate::structure) fn note_copies_of(&mut self, feature: ElementId) {
        let mut generals = self.model.ancestry(feature).into_iter();
        self.freeing.has_repeated_choice |= generals.any(|it| self.model.role(it) == Role::Variant);
    }

    /// The operands of `==`. A variant that fills several places is one value beside one value.
    pub(in crate::structure) fn comparable(
        &mut self,
        left: Term,
        right: Term,
        place: Place,
    ) -> Lowered<(Term, Term)> {
        let is_mixed = left.ty.many != right.ty.many;
        let [left, right] = [left, right].map(|term| {
            let is_one = is_mixed
                && self.freeing.has_repeated_choice
                && term.ty.many
                && is_repeated(&term.expr);
            let term = if is_one { self.single(term, place)? } else { term };
            self.variant_identity(term, place)
        });
        Ok((left?, right?))
    }

    /// The nearest variant of a free variation point that has the feature, and that point's input.
    pub(super) fn chosen_owner(&self, at: Location) -> Option<(usize, ObjectId)> {
        let chooser = |owner| Some((*self.freeing.choosers.get(&owner)?, owner));
        self.instances.upwards(at.instance).find_map(chooser)
    }

    /// Two variants may each have a feature of one name, so its input is named `engine::v8.power`.
    pub(super) fn input_name(&self, at: Location) -> String {
        let path = self.feature_path(at);
        let within = self.chosen_owner(at).and_then(|(input, variant)| {
            let point = &self.program.freedom.inputs[input].name;
            let rest = path.strip_prefix(&self.path(variant))?;
            Some(format!("{point}::{}{rest}", self.shown(variant)))
        });
        within.unwrap_or(path)
    }

    /// The parts that a feature may have, each with the condition under which it does.
    pub fn possible_parts(&mut self, at: Location) -> Lowered<Vec<(ObjectId, Expr)>> {
        self.read(at)?;
        let classes = match self.freeing.freed.get(&at).map(|term| &term.ty.base) {
            Some(Base::Instance(classes)) if !self.facts.assigned.contains(&at) => classes,
            _ => {
                return Ok(self
                    .instances_at(at)?
                    .into_iter()
                    .map(|it| (it, build::TRUE))
                    .collect());
            }
        };
        let chosen = |class: &Class| {
            let &Class::Object(variant) = class else { return None };
            let input = &self.program.freedom.inputs[*self.freeing.choosers.get(&variant)?];
            let choice = Expr::Require(Expr::Variable(input.variable).into(), self.unvalued(at));
            Some((variant, build::equal(choice, Expr::Const(Value::Object(variant)))))
        };
        Ok(classes.iter().filter_map(chosen).collect())
    }

    /// What `==` compares of a variant: its declaration, whichever part it was chosen for.
    fn variant_identity(&mut self, term: Term, place: Place) -> Lowered<Term> {
        let copied = |this: &Self, class| match class {
            Class::Object(object) if this.nature(object) != Nature::Calc => {
                let declaration = this.declaration(object);
                let is_variant = object != WORLD && this.model.role(declaration) == Role::Variant;
                (is_variant && this.instances.parent(object) != WORLD).then_some(declaration)
            }
            _ => None,
        };
        let classes = match &term.ty.base {
            Base::Instance(classes) if classes.iter().any(|&it| copied(self, it).is_some()) => {
                classes.clone()
            }
            _ => return Ok(term),
        };
        self.by_class(term, &classes, place, |this, class, value| match copied(this, class) {
            Some(declaration) => this.child(WORLD, declaration).map(Term::object),
            None => Ok(Term::one(Base::Instance(vec![class]), value)),
        })
    }
}

/// Whether it is copies of one choice, or a feature of each of them.
fn is_repeated(expr: &Expr) -> bool {
    match expr {
        Expr::Const(Value::Sequence(copies)) => copies.iter().all(|it| *it == copies[0]),
        Expr::Apply(Op::Concat, copies, _) => {
            copies.iter().all(|it| matches!(it, Expr::Require(..)) && *it == copies[0])
        }
        Expr::Iterate(Iteration::Collect, _, holders, _) => is_repeated(holders),
        _ => false,
    }
}
