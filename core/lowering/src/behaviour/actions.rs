//! Turns the steps of an action into rules of a net.
//!
//! Each step is lowered with the place that its token arrives on and the code that passes the token on.
//! So entering or leaving a nested action is no move of its own.

use assay_model::{Expr as Written, Form, Role, Trigger};
use assay_runtime::ir::{
    Block, Limit, Lowered, NoteKind, ObjectId, Refusal, Stmt, Urgency, VariableId,
};

use super::net::{Net, mark};
use crate::build::{self, UNSET};
use crate::declared::Nature;
use crate::graph::Graph;
use crate::instances::Location;
use crate::structure::Scope;

impl<'a> Net<'_, '_, 'a> {
    pub fn step_note(&mut self, step: ObjectId, phrase: &str) -> Block {
        let place = self.system.structure.place(step);
        vec![self.system.note(NoteKind::Step, step, phrase, place)]
    }

    /// A test of a condition, with a note of how it came out.
    pub fn test(
        &mut self,
        scope: Scope,
        condition: &Written,
        then: Block,
        otherwise: Block,
    ) -> Block {
        self.system
            .attempt(|system| system.test(scope, condition, then, otherwise))
            .unwrap_or_default()
    }

    /// `may_overlap` says that a second token can arrive before the first has left.
    pub fn perform(
        &mut self,
        step: ObjectId,
        mut input: VariableId,
        exit: Block,
        mut may_overlap: bool,
    ) -> Lowered<()> {
        let structure = &mut *self.system.structure;
        structure.check_executable(step)?;
        let graph = self.system.graph(step)?;
        let mut exit = exit;
        if may_overlap && self.holds_state(step, &graph) {
            let (busy, place) = (self.counter(step, "busy"), self.system.structure.place(step));
            let message =
                format!("`{}` starts again before it has ended", self.system.structure.shown(step));
            let check = build::when(
                build::is_marked(busy),
                vec![build::cut(Limit::Performances, message, place)],
            );
            let started =
                [vec![check, build::set(busy, 1)], self.step_note(step, "starts")].concat();
            input = self.stage(step, input, started);
            exit.insert(0, build::set(busy, 0));
            may_overlap = false;
        }
        let first_mark = self.marks.len();
        for first_value in self.system.first_values(step, false) {
            input = self.stage(step, input, first_value);
        }
        let results = self.system.first_values(step, true).concat();
        let first_place = self.places.len();
        // A constraint of a step is to see what the step's last statement did.
        let is_watched =
            self.system.has_constraints(step) && self.system.structure.step_of(step).is_some();
        let closing = is_watched.then(|| self.place(step));
        let ended = [results.clone(), closing.map_or_else(|| exit.clone(), mark)].concat();
        self.work(step, &graph, input, ended, may_overlap)?;
        if let Some(closing) = closing {
            let note = self.step_note(step, "ends");
            self.rule(closing, [note, exit.clone()]);
            let places = self.places[first_place..]
                .iter()
                .chain([&input])
                .map(|&place| build::is_marked(place));
            let under_way = if self.inbox.is_some() { build::any(places) } else { UNSET };
            self.system.activity.insert(step, under_way);
        }
        self.close_terminations(step, input, first_mark, &[results, exit].concat(), may_overlap)
    }

    fn holds_state(&self, step: ObjectId, graph: &Graph) -> bool {
        let structure = &self.system.structure;
        let has_storage = |&feature: &_| {
            structure.model.role(feature) != Role::Payload
                && structure.facts.stored.contains_key(&Location { instance: step, feature })
        };
        let keeps_count = matches!(
            structure.statement(step).1,
            Form::For { .. } | Form::Accept(Trigger::After(_) | Trigger::At(_))
        );
        keeps_count
            || graph.forks()
            || structure.model.features(structure.declaration(step)).iter().any(has_storage)
    }

    fn close_terminations(
        &mut self,
        step: ObjectId,
        input: VariableId,
        first_mark: usize,
        exit: &Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        let ending: Vec<_> =
            self.terminations.extract_if(.., |(_, target, _)| *target == step).collect();
        for (rule, _, place) in ending {
            if may_overlap {
                return Err(Refusal::unsupported(
                    "`terminate` in an action that two tokens can be in at once",
                    place,
                ));
            }
            let cleared = [
                self.clear(first_mark..self.marks.len()),
                vec![build::set(input, 0)],
                exit.clone(),
            ];
            self.rules[rule].body.extend(cleared.concat());
        }
        Ok(())
    }

    /// What the step's own form does, and then its body.
    fn work(
        &mut self,
        step: ObjectId,
        graph: &Graph<'a>,
        input: VariableId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        let (scope, form) = self.system.structure.statement(step);
        if matches!(form, Form::Plain) && !graph.steps.is_empty() {
            return self.body(step, graph, input, exit, may_overlap);
        }
        let body = (!graph.steps.is_empty()).then(|| self.place(step));
        let then = body.map_or_else(|| exit.clone(), mark);
        match form {
            Form::Accept(trigger) => self.accept(scope, trigger, input, then)?,
            Form::If { condition, then: first, otherwise } => {
                let mut branches = [then.clone(), then.clone()];
                let bodies = [("then", Some(*first)), ("else", *otherwise)];
                for (branch, (label, body)) in branches.iter_mut().zip(bodies) {
                    if let Some(body) = body {
                        let place = self.system.structure.model.place(body);
                        *branch = self.boxed(label, place, |net| {
                            net.block(step, body, then.clone(), may_overlap)
                        })?;
                    }
                }
                let [first, second] = branches;
                let test = self.test(scope, condition, first, second);
                self.rule(input, [test]);
            }
            Form::Loop { .. } | Form::For { .. } => self.repeat(step, input, then, may_overlap)?,
            Form::Terminate(target) => self.terminate(scope, target.as_ref(), input)?,
            _ => {
                let effect = self.system.attempt(|system| system.effect(step));
                self.rule(input, [effect.unwrap_or_default(), then]);
            }
        }
        body.map_or(Ok(()), |body| self.body(step, graph, body, exit, may_overlap))
    }

    /// Lowers the body of an `if` or a loop, and gives the code that starts it.
    pub fn block(
        &mut self,
        owner: ObjectId,
        body: assay_model::ElementId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<Block> {
        let body = self.system.structure.child(owner, body)?;
        let input = self.place(body);
        self.perform(body, input, exit, may_overlap)?;
        Ok(mark(input))
    }

    fn terminate(
        &mut self,
        scope: Scope,
        target: Option<&Written>,
        input: VariableId,
    ) -> Lowered<()> {
        let structure = &mut *self.system.structure;
        let is_action = |&each: &ObjectId| {
            structure.model.role(structure.declaration(each)) != Role::Body
                && matches!(structure.statement(each).1, Form::Plain)
        };
        let around = structure.instances.upwards(scope.instance).find(is_action);
        let place = structure.place(scope.instance);
        let target = match target {
            Some(target) => structure.one_instance(scope, target)?,
            // As the whole of an entry or an effect, it has only itself to end.
            None => around
                .filter(|&each| structure.nature(each) == Nature::Action)
                .unwrap_or(scope.instance),
        };
        let phrase = format!("terminate {}", structure.shown(target));
        self.terminations.push((self.rules.len(), target, place));
        let note = self.step_note(scope.instance, &phrase);
        self.rule(input, [note]);
        Ok(())
    }

    fn accept(
        &mut self,
        scope: Scope,
        trigger: &Trigger,
        input: VariableId,
        then: Block,
    ) -> Lowered<()> {
        let (step, place) = (scope.instance, self.system.structure.place(scope.instance));
        let Some((queue, inbox)) = self.inbox else {
            return Err(Refusal::unsupported(
                "`accept` in an entry, an exit or an effect, which cannot wait",
                place,
            ));
        };
        let phrase = format!("accept {}", self.system.trigger_text(trigger));
        match trigger {
            Trigger::When(condition) => {
                let condition = self.system.structure.condition(scope, condition)?;
                let note = self.step_note(step, &phrase);
                self.guarded_rule(
                    Urgency::Plain,
                    input,
                    vec![build::only_if(condition)],
                    [note, then],
                );
            }
            Trigger::After(_) | Trigger::At(_) => {
                let (timer, arm) = self.system.timer(scope, trigger)?;
                self.marks.push(timer);
                let begun = [arm, self.step_note(step, "starts to wait")].concat();
                let (waiting, note) =
                    (self.stage(step, input, begun), self.step_note(step, &phrase));
                let expired = vec![build::only_if(build::is(timer, 0)), Stmt::Set(timer, UNSET)];
                self.guarded_rule(Urgency::Plain, waiting, expired, [note, then]);
            }
            Trigger::Message { payload, via } => {
                let listener = self.system.listen(scope, *payload, via.as_ref(), inbox)?;
                let is_waiting = build::is_marked(input);
                if let Some(taken) =
                    self.system.take_message(listener, queue, is_waiting.clone())?
                {
                    self.guarded_rule(Urgency::Due, input, taken, [then.clone()]);
                }
                if let Some(taken) = self.system.take_from_outside(listener, is_waiting)? {
                    self.guarded_rule(Urgency::Patient, input, taken, [then]);
                }
            }
        }
        Ok(())
    }
}
