//! What a question leaves free. Each such feature reads as an input of the program.

mod design;
mod grounds;
mod scalars;
mod variants;

use std::mem::{replace, take};

use assay_model::Role;
use assay_report::solving::SolvingOptions;
use assay_runtime::Value;
use assay_runtime::ir::{
    Assumption, Expr, Grounds, Input, InputRange, Lowered, ObjectId, Objective, Refusal, Type,
    VariableRole,
};
use rustc_hash::FxHashMap;

use super::{Given, Structure};
use crate::Setup;
use crate::declared::Nature;
use crate::facts::intern;
use crate::instances::Location;
use crate::subject;
use crate::term::{Denoted, Term};

/// How far one pass has got with the question's freedom.
#[derive(Default)]
pub(super) struct Freeing {
    /// Which features become inputs if they are read and have no value.
    unvalued: Unvalued,
    /// Stored features read as their first values.
    pub is_before_start: bool,
    /// The properties have been lowered, so nothing more is a ground of theirs.
    is_closed: bool,
    /// The names of the grounds whose values are let go.
    released: Vec<String>,
    /// So is each literal value of a part.
    frees_design: bool,
    freed: FxHashMap<Location, Term>,
    /// Of each input, in order of creation.
    locations: Vec<Location>,
    has_repeated_choice: bool,
    /// For each variant that an input may choose, the position of that input.
    choosers: FxHashMap<ObjectId, usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Unvalued {
    #[default]
    None,
    Variations,
    All,
}

impl Structure<'_> {
    /// Comes before anything else is read, but for the subject and its given values.
    pub fn open_freedom(&mut self, setup: &Setup) -> Lowered<()> {
        self.freeing.frees_design = setup.study.is_some();
        let is_open = setup.is_solving
            || self.freeing.frees_design
            || !setup.free.is_empty()
            || !setup.assumptions.is_empty();
        self.program.freedom.is_open = is_open;
        self.free_named(&setup.free)?;
        self.program.freedom.grounds = setup.solving.why.then(Grounds::default);
        self.freeing.released.clone_from(&setup.released);
        self.freeing.unvalued = match is_open {
            true => Unvalued::All,
            false if setup.frees_variants => Unvalued::Variations,
            false => Unvalued::None,
        };
        if is_open || setup.solving.why {
            // What was read on the way to the free features may rest on one of them.
            self.forget_reads();
        }
        self.before_start(|this| {
            setup.assumptions.iter().try_for_each(|text| this.assume(text))?;
            setup.solving.objectives.iter().try_for_each(|each| this.pursue(each))
        })
    }

    /// Comes after the properties. What is only reported stays without a value.
    pub fn close_freedom(&mut self) {
        self.freeing.unvalued = Unvalued::None;
        self.close_grounds();
        self.freeing.is_closed = true;
        self.order_inputs();
        let least_sizes = self.program.warnings.iter().filter(|each| each.code == "least-size");
        self.program.freedom.least_sizes = least_sizes.map(|each| each.message.clone()).collect();
        if self.program.ending.is_some() {
            for reason in &self.program.freedom.least_sizes {
                intern(&mut self.program.approximations, reason.clone());
            }
        }
    }

    /// As they are declared, from the subject inwards, and not as they happened to be read.
    fn order_inputs(&mut self) {
        let inputs = take(&mut self.program.freedom.inputs);
        let mut order = Vec::from_iter(0..inputs.len());
        order.sort_by_cached_key(|&position| {
            let at = self.freeing.locations[position];
            let owners =
                Vec::from_iter(self.instances.upwards(at.instance).map(|it| self.place(it)));
            Vec::from_iter(owners.into_iter().rev().chain([inputs[position].place]))
        });
        let moved = |old| order.iter().position(|&it| it == old).unwrap_or(old);
        for &position in &order {
            let input = inputs[position].clone();
            let within = input.within.clone().map(|(point, variant)| (moved(point), variant));
            self.program.freedom.inputs.push(Input { within, ..input });
        }
        self.program.inputs.truncate(self.program.inputs.len() - inputs.len());
        self.program.inputs.extend(self.program.freedom.inputs.iter().map(|it| it.variable));
        self.freeing.choosers.clear();
    }

    fn free_named(&mut self, paths: &[String]) -> Lowered<()> {
        let mut named = Vec::new();
        for path in paths.iter().filter(|path| *path != SolvingOptions::ALL_UNVALUED) {
            let found = subject::find(self, path)?;
            let name = match found[..] {
                [only] => self.feature_path(only),
                _ => path.trim().to_owned(),
            };
            let written = self.as_written(found[0]);
            named.push((name, found, written));
        }
        // The value of a variant may read a free number.
        named.sort_by_key(|(_, found, _)| self.model.is_variation(found[0].feature));
        for (name, found, written) in named {
            let term = self.input(found[0], name.clone(), written, true)?;
            if found.len() > 1 {
                let reading = format!("the {} values of `{name}` are equal", found.len());
                self.program.freedom.readings.push(reading);
            }
            for at in found {
                subject::give_once(self, at, Given::Denoted(Denoted::Value(term.clone())))?;
                self.freeing.freed.insert(at, term.clone());
            }
        }
        Ok(())
    }

    fn assume(&mut self, text: &str) -> Lowered<()> {
        let (scope, written) = self.typed_in(text)?;
        let test = self.condition(scope, &written)?;
        if self.reads_state(&test) {
            let construct = format!("the assumption `{text}`, which is about more than the inputs");
            return Err(Refusal::unsupported(construct, written.place));
        }
        let test = self.function(text.to_owned(), test);
        self.program.freedom.assumptions.push(Assumption { text: text.to_owned(), test });
        Ok(())
    }

    fn pursue(&mut self, objective: &assay_report::solving::Objective) -> Lowered<()> {
        let (scope, written) = self.typed_in(&objective.expression)?;
        let term = self.term(scope, &written)?;
        let term = self.numeric(term, written.place)?;
        let value = self.observable(objective.expression.clone(), Ok(term), true);
        self.program.freedom.objectives.push(Objective { sense: objective.sense, value });
        Ok(())
    }

    /// The input that takes the place of the feature's declared value, if one does.
    pub(super) fn free_value(&mut self, at: Location) -> Lowered<Option<Denoted>> {
        if !self.freeing.freed.contains_key(&at) && self.is_released(at) {
            let written = self.as_written(at);
            let term = self.input(at, self.input_name(at), written, false)?;
            self.freeing.freed.insert(at, term);
        }
        self.free_design_value(at)?;
        Ok(self.freeing.freed.get(&at).cloned().map(Denoted::Value))
    }

    /// A new input for a feature that has no value, if the question frees such a one.
    pub(super) fn free_unvalued(&mut self, at: Location) -> Option<Denoted> {
        let is_freed = match self.freeing.unvalued {
            Unvalued::None => false,
            Unvalued::Variations => self.model.is_variation_point(at.feature),
            Unvalued::All => true,
        };
        if !is_freed || !self.is_from_outside(at) {
            return None;
        }
        let term = self.input(at, self.input_name(at), None, false).ok()?;
        self.freeing.freed.insert(at, term.clone());
        Some(Denoted::Value(term))
    }

    /// Whether nothing in the subject computes the feature, so that it has one value for a whole run.
    fn is_from_outside(&self, at: Location) -> bool {
        let (model, owner) = (self.model, self.nature(at.instance));
        let is_result =
            model.is_output(at.feature) && (owner.is_behaviour() || owner.is_callable());
        let is_passed = at.instance == self.subject && model.is_input(at.feature);
        !is_result
            && (is_passed || !self.facts.assigned.contains(&at))
            && !matches!(model.role(at.feature), Role::Payload | Role::LoopVariable)
            && !model.element(at.feature).in_library
            && !self.instances.in_frame(at.instance)
            && self.step_of(at.instance).is_none_or(|step| step == self.subject)
    }

    /// Makes the input, and gives what the feature then reads as.
    fn input(
        &mut self,
        at: Location,
        name: String,
        written: Option<Denoted>,
        is_named: bool,
    ) -> Lowered<Term> {
        let nature = self.model.nature(at.feature);
        let is_choice = self.model.is_variation(at.feature)
            && matches!(nature, Nature::Scalar | Nature::Data | Nature::Object | Nature::Port);
        let draft = Draft { at, name, is_named };
        match is_choice {
            true => self.choice(draft, written),
            false => self.scalar(draft, written),
        }
    }

    fn add_input(
        &mut self,
        Draft { at, name, is_named }: Draft,
        ty: Type,
        range: InputRange,
        written: Option<Value>,
    ) -> Term {
        let is_taken =
            |name: &String| self.program.freedom.inputs.iter().any(|it| it.name == *name);
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let name = std::iter::once(name.clone()).chain(numbered).find(|name| !is_taken(name));
        let name = name.unwrap_or_default();
        let variable = self.variable(name.clone(), ty.clone(), VariableRole::Data, Value::Unset);
        let within = self.chosen_owner(at).map(|(input, variant)| (input, Value::Object(variant)));
        self.freeing.locations.push(at);
        self.program.inputs.push(variable);
        self.program.freedom.is_open = true;
        self.program.freedom.inputs.push(Input {
            name,
            place: self.model.place(at.feature),
            variable,
            ty: ty.clone(),
            written: written.filter(|value| range.contains(value)),
            range,
            is_named,
            within,
        });
        Term { expr: Expr::Require(Expr::Variable(variable).into(), self.unvalued(at)), ty }
    }

    /// What the feature would start as with nothing free.
    fn as_written(&mut self, at: Location) -> Option<Denoted> {
        let (freeing, grounds) = (take(&mut self.freeing), self.program.freedom.grounds.take());
        let given = self.given.clone();
        self.given.retain(|at, _| !freeing.freed.contains_key(at));
        let written = self.before_start(|this| this.read(at));
        (self.freeing, self.program.freedom.grounds, self.given) = (freeing, grounds, given);
        written.ok()
    }

    /// Lowers with first values in place of variables, and leaves none of that for others to reuse.
    fn before_start<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let was_before_start = replace(&mut self.freeing.is_before_start, true);
        let known = (take(&mut self.read), take(&mut self.calls), take(&mut self.slots));
        let frames = take(&mut self.frames);
        let lowered = lower(self);
        (self.read, self.calls, self.slots) = known;
        (self.frames, self.freeing.is_before_start) = (frames, was_before_start);
        lowered
    }
}

/// An input whose range is not known yet.
struct Draft {
    at: Location,
    name: String,
    is_named: bool,
}
