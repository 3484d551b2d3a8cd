//! `#failureMode` flags as failures that may occur at any moment, and then last.

use assay_model::ElementId;
use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Ground, Lowered, Mover, Note, NoteId, NoteKind,
    ObjectId, Refusal, Rule, StateId, Stmt, Type, Urgency, VariableId,
};
use assay_runtime::passes::{Cell, Survey, blocks};

use super::{Given, Structure};
use crate::build::{self, FALSE, TRUE};
use crate::declared::{Declared, Nature, Scalar};
use crate::instances::{Location, WORLD};
use crate::term::{Denoted, Term};

impl Declared<'_> {
    pub fn is_failure_mode(self, feature: ElementId) -> bool {
        self.is_annotated(feature, "FailureMode")
    }

    pub fn is_hazard(self, state: ElementId) -> bool {
        self.nature(state) == Nature::State && self.is_annotated(state, "ExceptionalOutcome")
    }

    /// The `maxOrder` of a `FaultHypothesis` on the declaration.
    pub fn max_order(self, declaration: ElementId) -> Lowered<Option<u32>> {
        let mut generals = self.ancestry(declaration).into_iter();
        let Some(hypothesis) =
            generals.find_map(|each| self.annotations_named(each, "FaultHypothesis").pop())
        else {
            return Ok(None);
        };
        let read = |(name, text): (String, String)| {
            let order = text.parse().ok().filter(|_| name == "maxOrder");
            let message = "a `FaultHypothesis` takes one count, `maxOrder`";
            order.ok_or_else(|| {
                Refusal::invalid("malformed-hypothesis", message, self.place(hypothesis))
            })
        };
        Ok(self.cells(hypothesis)?.into_iter().map(read).collect::<Lowered<Vec<_>>>()?.pop())
    }
}

impl Structure<'_> {
    /// Those of the instances that are known by now. Storing one is a fact, so the last pass has all.
    fn failure_modes(&mut self) -> Lowered<Vec<Location>> {
        let (model, own) = (self.model, self.instances.root(self.subject));
        self.parts_that(own, |part| {
            model.features(part).iter().any(|&it| model.is_failure_mode(it))
        })?;
        let is_in_system = |&instance: &ObjectId| {
            let root = self.instances.root(instance);
            instance != WORLD
                && (root == own || self.facts.touched.contains(&root))
                && !self.instances.in_frame(instance)
                && !self.instances.upwards(instance).any(|it| self.nature(it).is_callable())
        };
        let mut flags = Vec::new();
        for instance in Vec::from_iter(self.instances.all().filter(is_in_system)) {
            let features = model.0.features(self.declaration(instance)).iter();
            for &feature in features.filter(|&&it| model.is_failure_mode(it)) {
                let at = Location { instance, feature };
                self.check_is_flag(at)?;
                flags.push(at);
            }
        }
        flags.sort_by_cached_key(|&at| (model.place(at.feature), self.feature_path(at)));
        Ok(flags)
    }

    fn check_is_flag(&self, at: Location) -> Lowered<()> {
        let (model, value) = (self.model, self.model.value(at.feature));
        let reason = if model.scalar(at.feature) != Some(Scalar::Boolean) {
            "it is no `Boolean` attribute"
        } else if value.is_some_and(|(_, value)| !model.is_literal(&value.expr)) {
            "its value follows from others"
        } else if self.step_of(at.instance).is_some() {
            "it lies inside a state or a step, and would be cleared at each entry"
        } else {
            return Ok(());
        };
        Err(self.no_failure_mode(at, reason))
    }

    fn no_failure_mode(&self, at: Location, reason: &str) -> Refusal {
        let message = format!("`{}` cannot be a failure mode: {reason}", self.feature_path(at));
        Refusal::invalid("not-a-failure-mode", message, self.model.place(at.feature))
    }

    /// Has each flag start false. It comes before any is read.
    pub fn clear_failure_modes(&mut self) -> Lowered<()> {
        for at in self.failure_modes()? {
            let cleared = Given::Denoted(Denoted::Value(Term::boolean(FALSE)));
            if self.given.insert(at, cleared).is_some() {
                return Err(self.no_failure_mode(at, "the question gives it a value"));
            }
        }
        Ok(())
    }

    /// Adds the moves by which the flags are set. It comes after the behaviours.
    pub fn inject_failures(&mut self) -> Lowered<()> {
        let mut failures = Vec::new();
        for at in self.failure_modes()? {
            let (name, place) = (self.feature_path(at), self.model.place(at.feature));
            if self.representative(at)? != at || self.flow_source(at)?.is_some() {
                return Err(self.no_failure_mode(at, "it takes its value from another feature"));
            }
            let set @ Stmt::Set(flag, _) = self.store(at, Term::boolean(TRUE), place)? else {
                continue;
            };
            let bodies = self.program.rules.iter().map(|rule| &rule.body);
            if bodies.chain([&self.program.start]).any(|body| may_clear(body, flag))
                && self.given.contains_key(&at)
            {
                return Err(
                    self.no_failure_mode(at, "the model may clear it, and a failure is permanent")
                );
            }
            let text = format!("{} occurs", name.replace(Note::VALUE, ""));
            let (kind, value_type) = (NoteKind::Step, Type::default());
            self.program.notes.push(Note {
                kind,
                text,
                value_type,
                place: Some(place),
                party: None,
            });
            let note = Stmt::Note(NoteId::new(self.program.notes.len() - 1), None);
            failures.push((
                Ground { name, text: "#failureMode".into(), place },
                flag,
                vec![set, note],
            ));
        }
        let read_at_start = Survey::new(&self.program).of_block(&self.program.start).reads;
        for (ground, flag, occurs) in failures {
            if read_at_start.contains(&Cell::Variable(flag)) {
                let choice = Choice { kind: ChoiceKind::Signal, place: ground.place };
                let ways =
                    [Block::new(), occurs.clone()].map(|body| Alternative { guard: TRUE, body });
                let either =
                    Stmt::Choose { choice, alternatives: ways.into(), otherwise: Block::new() };
                self.program.start.insert(0, either);
            }
            let body = [vec![build::only_if(build::not(Expr::Variable(flag)))], occurs].concat();
            let rule = Rule {
                mover: Mover::Environment,
                needs: None,
                urgency: Urgency::Plain,
                body,
                defers_to: Vec::new(),
            };
            self.program.rules.push(rule);
            self.program.design.failure_modes.push((ground, flag));
        }
        self.note_hazards()
    }

    fn note_hazards(&mut self) -> Lowered<()> {
        let states = self.program.chart.states.iter().enumerate();
        let hazards = states.filter(|(_, it)| self.model.is_hazard(self.declaration(it.instance)));
        self.program.design.hazards = hazards.map(|(index, _)| StateId::new(index)).collect();
        for instance in Vec::from_iter(self.instances.upwards(self.subject)) {
            let stated = self.model.max_order(self.declaration(instance))?;
            self.program.design.max_order = self.program.design.max_order.or(stated);
        }
        Ok(())
    }
}

fn may_clear(block: &Block, flag: VariableId) -> bool {
    block.iter().any(|statement| match statement {
        Stmt::Set(variable, value) => *variable == flag && *value != TRUE,
        _ => blocks(statement).into_iter().any(|inner| may_clear(inner, flag)),
    })
}
