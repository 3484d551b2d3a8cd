//! Turns the steps of an action into rules of a net.
//!
//! Each step is lowered with the place that its token arrives on and the code that passes the token on.
//! So entering or leaving a nested action is no move of its own.

use assay_model::{Control, Expr as Written, Form, Guard, Role, Trigger};
use assay_report::Place;

use super::net::{Net, mark};
use crate::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Limit, Mover, NoteKind, ObjectId, Refusal,
    RuleId, Stmt, VariableId,
};
use crate::lower::build::{self, TRUE, UNSET};
use crate::lower::declared::Nature;
use crate::lower::graph::{Graph, Step};
use crate::lower::instances::Location;
use crate::lower::refusal::Lowered;
use crate::lower::structure::Scope;

/// The places of one body.
struct Body<'g, 'm> {
    instance: ObjectId,
    graph: &'g Graph<'m>,
    inputs: Vec<VariableId>,
    /// For a step that joins, a place for each edge into it.
    waiting: Vec<Vec<VariableId>>,
    /// How many tokens it holds beyond one, if it can hold more.
    extra: Option<VariableId>,
    exit: Block,
}

impl Body<'_, '_> {
    fn end_token(&self) -> Block {
        match self.extra {
            Some(extra) => {
                vec![Stmt::If(build::is(extra, 0), self.exit.clone(), vec![build::add(extra, -1)])]
            }
            None => self.exit.clone(),
        }
    }

    fn more_tokens(&self, count: i64) -> Block {
        self.extra
            .filter(|_| count != 0)
            .map(|extra| build::add(extra, count))
            .into_iter()
            .collect()
    }

    /// Arriving at a join is part of the move that arrives.
    fn arrive(&self, edge: &crate::lower::graph::Edge) -> Block {
        let Some(step) = edge.to else {
            return self.end_token();
        };
        let waiting = &self.waiting[step];
        let own = self.graph.incoming(step).position(|each| std::ptr::eq(each, edge));
        let Some(&own) = own.and_then(|own| waiting.get(own)) else {
            return mark(self.inputs[step]);
        };
        let others: Vec<_> = waiting.iter().copied().filter(|&place| place != own).collect();
        let taken = others.iter().map(|&place| build::add(place, -1)).collect();
        let joined =
            [taken, self.more_tokens(-(others.len() as i64)), mark(self.inputs[step])].concat();
        vec![Stmt::If(build::all(others.into_iter().map(build::is_marked)), joined, mark(own))]
    }
}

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
        let exit = [self.system.first_values(step, true).concat(), exit].concat();
        let first_place = self.places.len();
        // A constraint of a step is to see what the step's last statement did.
        let is_watched =
            self.system.has_constraints(step) && self.system.structure.step_of(step).is_some();
        let closing = is_watched.then(|| self.place(step));
        self.work(step, &graph, input, closing.map_or_else(|| exit.clone(), mark), may_overlap)?;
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
        self.close_terminations(step, input, first_mark, &exit, may_overlap)
    }

    fn holds_state(&self, step: ObjectId, graph: &Graph) -> bool {
        let structure = &self.system.structure;
        let has_storage = |at: &Location| {
            at.instance == step && structure.model.role(at.feature) != Role::Payload
        };
        let keeps_count = matches!(
            structure.statement(step).1,
            Form::For { .. } | Form::Accept(Trigger::After(_) | Trigger::At(_))
        );
        keeps_count || graph.forks() || structure.facts.stored.keys().any(has_storage)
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
                for (branch, body) in branches.iter_mut().zip([Some(*first), *otherwise]) {
                    if let Some(body) = body {
                        *branch = self.block(step, body, then.clone(), may_overlap)?;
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
                    Mover::System,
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
                self.guarded_rule(Mover::System, waiting, expired, [note, then]);
            }
            Trigger::Message { payload, via } => {
                let listener = self.system.listen(scope, *payload, via.as_ref(), inbox)?;
                let is_waiting = build::is_marked(input);
                if let Some(taken) =
                    self.system.take_message(listener, queue, is_waiting.clone())?
                {
                    self.guarded_rule(Mover::System, input, taken, [then.clone()]);
                }
                if let Some(taken) = self.system.take_from_outside(listener, is_waiting)? {
                    self.guarded_rule(Mover::Environment, input, taken, [then]);
                }
            }
        }
        Ok(())
    }

    fn body(
        &mut self,
        instance: ObjectId,
        graph: &Graph<'a>,
        input: VariableId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        let mut starts = graph.outgoing(None);
        let only_start =
            starts.next().filter(|edge| edge.guard.is_none() && starts.next().is_none());
        let first = only_start.and_then(|edge| edge.to).filter(|&step| !graph.joins(step));
        let mut body = Body {
            instance,
            graph,
            inputs: Vec::new(),
            waiting: Vec::new(),
            extra: graph.forks().then(|| self.counter(instance, "extra tokens")),
            exit,
        };
        for step in 0..graph.steps.len() {
            let edges = if graph.joins(step) { graph.incoming(step).count() } else { 0 };
            body.waiting.push((0..edges).map(|_| self.place(instance)).collect());
            body.inputs.push(if first == Some(step) { input } else { self.place(instance) });
        }
        if first.is_none() {
            let started = [self.step_note(instance, "starts"), self.leave(&body, None)];
            self.rule(input, started);
        }
        let may_overlap = may_overlap || graph.may_overlap();
        let mut rules = Vec::new();
        for step in 0..graph.steps.len() {
            let first_rule = self.rules.len();
            let place = self.system.structure.model.place(graph.steps[step]);
            let lowered = self.nested(place, |net| net.node(&body, step, may_overlap));
            self.system.keep(lowered);
            rules.push(first_rule..self.rules.len());
        }
        self.prefer_written_order(graph, &rules);
        Ok(())
    }

    fn nested(
        &mut self,
        place: Place,
        lower: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        const MOST_RULES: usize = 200_000;
        if self.rules.len() > MOST_RULES {
            return Err(Refusal::unsupported(
                format!("an action of over {MOST_RULES} steps"),
                place,
            ));
        }
        lower(self)
    }

    fn prefer_written_order(&mut self, graph: &Graph, rules: &[std::ops::Range<usize>]) {
        let strands = graph.strands();
        if !strands.iter().any(|strand| graph.is_statement(strand[0])) {
            return;
        }
        let mut earlier: Vec<std::ops::Range<RuleId>> = Vec::new();
        for strand in strands {
            for rule in strand.iter().flat_map(|&step| rules[step].clone()) {
                self.rules[rule].defers_to.extend(earlier.iter().cloned());
            }
            for own in strand
                .iter()
                .map(|&step| RuleId::new(rules[step].start)..RuleId::new(rules[step].end))
            {
                match earlier.last_mut() {
                    Some(last) if last.end == own.start => last.end = own.end,
                    _ => earlier.push(own),
                }
            }
        }
    }

    fn node(&mut self, body: &Body, step: Step, may_overlap: bool) -> Lowered<()> {
        let (declaration, input) = (body.graph.steps[step], body.inputs[step]);
        if let Some(control) = body.graph.control(step) {
            let node = self.system.structure.child(body.instance, declaration)?;
            let word = format!("{control:?}").to_lowercase();
            let (note, effect) = (self.step_note(node, &word), self.system.whole_body(node)?);
            let onward = if control == Control::Decide {
                self.decide(body, step, node)
            } else {
                self.leave(body, Some(step))
            };
            self.rule(input, [note, effect, onward]);
            return Ok(());
        }
        // Guards are a test, and so a move of their own.
        let is_guarded = body.graph.outgoing(Some(step)).any(|edge| edge.guard.is_some());
        let tested = is_guarded.then(|| self.place(body.instance));
        let onward = self.leave(body, Some(step));
        let exit = tested.map_or_else(|| onward.clone(), mark);
        match self.system.structure.performances(body.instance, declaration)?[..] {
            [] => {
                let note =
                    self.step_note(body.instance, &self.system.structure.model.label(declaration));
                self.rule(input, [note, exit]);
            }
            [performance] => self.perform(performance, input, exit, may_overlap)?,
            ref several => self.concurrently(several, input, exit, may_overlap)?,
        }
        if let Some(tested) = tested {
            self.rule(tested, [onward]);
        }
        Ok(())
    }

    fn concurrently(
        &mut self,
        performances: &[ObjectId],
        input: VariableId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        let (first, place) = (performances[0], self.system.structure.place(performances[0]));
        if may_overlap {
            return Err(Refusal::unsupported(
                "a step with a multiplicity that two tokens can be in at once",
                place,
            ));
        }
        let left = self.counter(first, "performances");
        let inputs: Vec<_> = performances.iter().map(|&each| self.place(each)).collect();
        let label = self.system.structure.model.label(self.system.structure.declaration(first));
        let note = self.step_note(
            self.system.structure.instances.parent(first),
            &format!("{label} starts {} times", inputs.len()),
        );
        self.rule(
            input,
            [
                note,
                vec![build::set(left, inputs.len() as u32)],
                inputs.iter().copied().flat_map(mark).collect(),
            ],
        );
        let last_out = vec![build::add(left, -1), build::when(build::is(left, 0), exit)];
        (performances.iter().zip(inputs))
            .try_for_each(|(&each, input)| self.perform(each, input, last_out.clone(), false))
    }

    fn guard(&mut self, body: &Body, edge: &crate::lower::graph::Edge) -> Option<(Expr, Block)> {
        let (succession, Guard::If(condition)) = edge.guard? else {
            return None;
        };
        let scope = self.system.structure.scope(body.instance, succession);
        let lowered = self.system.attempt(|system| system.structure.condition(scope, condition));
        let phrase = format!("{} is true", self.system.structure.model.excerpt(condition.place));
        Some((
            lowered.unwrap_or(TRUE),
            vec![self.system.note(NoteKind::Step, body.instance, &phrase, condition.place)],
        ))
    }

    /// Passes a token along every edge whose guard holds.
    fn leave(&mut self, body: &Body, from: Option<Step>) -> Block {
        let edges: Vec<_> = body.graph.outgoing(from).collect();
        let Some((succession, _)) = edges.iter().find_map(|edge| edge.guard) else {
            let onward: Vec<_> = edges.into_iter().filter(|edge| edge.to.is_some()).collect();
            let arrivals = onward.iter().flat_map(|edge| body.arrive(edge)).collect();
            return if onward.is_empty() {
                body.end_token()
            } else {
                [body.more_tokens(onward.len() as i64 - 1), arrivals].concat()
            };
        };
        let (passed, held) = (self.system.structure.local(), self.system.structure.local());
        let mut code =
            vec![Stmt::SetLocal(passed, build::FALSE), Stmt::SetLocal(held, build::FALSE)];
        let is_else =
            |edge: &&&crate::lower::graph::Edge| matches!(edge.guard, Some((_, Guard::Else)));
        for edge in edges.iter().filter(|edge| !is_else(edge)).chain(edges.iter().filter(is_else)) {
            let (condition, mut taken) = match self.guard(body, edge) {
                Some((condition, note)) => {
                    (condition, [note, vec![Stmt::SetLocal(held, TRUE)]].concat())
                }
                None if edge.guard.is_some() => (build::not(Expr::Local(held)), Block::new()),
                None => (TRUE, Block::new()),
            };
            if edge.to.is_some() {
                taken.push(Stmt::If(
                    Expr::Local(passed),
                    body.more_tokens(1),
                    vec![Stmt::SetLocal(passed, TRUE)],
                ));
                taken.extend(body.arrive(edge));
            }
            code.push(build::when(condition, taken));
        }
        let place = self.system.structure.model.place(succession);
        let none_holds = self.system.note(NoteKind::Step, body.instance, "no guard holds", place);
        code.push(build::when(build::not(Expr::Local(held)), vec![none_holds]));
        code.push(build::when(build::not(Expr::Local(passed)), body.end_token()));
        code
    }

    /// Passes the token along one edge whose guard holds.
    fn decide(&mut self, body: &Body, step: Step, node: ObjectId) -> Block {
        let place = self.system.structure.place(node);
        let message =
            format!("no guard holds at the decision `{}`", self.system.structure.shown(node));
        let mut otherwise = vec![Stmt::Fail(build::error(message, place))];
        let mut alternatives = Vec::new();
        let has_guards = body
            .graph
            .outgoing(Some(step))
            .any(|edge| matches!(edge.guard, Some((_, Guard::If(_)))));
        for edge in body.graph.outgoing(Some(step)) {
            let target = edge.to.map_or("done".to_owned(), |step| {
                self.system.structure.model.label(body.graph.steps[step])
            });
            match self.guard(body, edge) {
                Some((guard, note)) => alternatives
                    .push(Alternative { guard, body: [note, body.arrive(edge)].concat() }),
                None if edge.guard.is_some() && has_guards => otherwise = body.arrive(edge),
                None => {
                    let note = self.step_note(body.instance, &format!("goes on to {target}"));
                    alternatives.push(Alternative {
                        guard: TRUE,
                        body: [note, body.arrive(edge)].concat(),
                    });
                }
            }
        }
        if alternatives.is_empty() {
            return body.end_token();
        }
        let choice = Choice { kind: ChoiceKind::Decision, place };
        vec![Stmt::Choose { choice, alternatives, otherwise }]
    }
}
