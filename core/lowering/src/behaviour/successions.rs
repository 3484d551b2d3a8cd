//! How tokens pass between the steps of one body: successions, guards, forks, joins and decisions.

use std::ops::Range;

use assay_model::{Control, Guard};
use assay_report::Problem;
use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Lowered, NoteKind, ObjectId, Refusal, RuleId,
    Stmt, Urgency, VariableId,
};
use rustc_hash::FxHashSet;

use super::net::{Net, mark};
use crate::build::{self, TRUE};
use crate::graph::{Arrival, Edge, Graph, Step};

const MOST_RULES: usize = 200_000;

/// The places of one body.
struct Body<'g, 'm> {
    instance: ObjectId,
    graph: &'g Graph<'m>,
    arrivals: Vec<Arrival>,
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
    fn arrive(&self, edge: &Edge) -> Block {
        let Some(step) = edge.to else {
            return self.end_token();
        };
        let waiting = &self.waiting[step];
        let own = self.graph.incoming(step).position(|each| std::ptr::eq(each, edge));
        let Some(&own) = own.and_then(|own| waiting.get(own)) else {
            return mark(self.inputs[step]);
        };
        if self.arrivals[step] == Arrival::AllThatCanCome {
            return mark(own);
        }
        let others: Vec<_> = waiting.iter().copied().filter(|&place| place != own).collect();
        let taken = others.iter().map(|&place| build::add(place, -1)).collect();
        let joined =
            [taken, self.more_tokens(-(others.len() as i64)), mark(self.inputs[step])].concat();
        vec![Stmt::If(build::all(others.into_iter().map(build::is_marked)), joined, mark(own))]
    }
}

impl<'a> Net<'_, '_, 'a> {
    pub fn body(
        &mut self,
        instance: ObjectId,
        graph: &Graph<'a>,
        input: VariableId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        if self.rules.len() > MOST_RULES {
            let construct = format!("an action of over {MOST_RULES} steps");
            return Err(Refusal::unsupported(construct, self.system.structure.place(instance)));
        }
        let reached: FxHashSet<_> = graph.strands().into_iter().flatten().collect();
        if let Some(&step) = (0..)
            .zip(&graph.steps)
            .find_map(|(position, step)| (!reached.contains(&position)).then_some(step))
        {
            let model = self.system.structure.model;
            let message = format!(
                "`{}` never runs: no succession leads to it from the start",
                model.label(step)
            );
            self.system.structure.warn(Problem::warning("not-run", message, model.place(step)));
        }
        let mut starts = graph.outgoing(None);
        let only_start =
            starts.next().filter(|edge| edge.guard.is_none() && starts.next().is_none());
        let arrivals = graph.arrivals();
        let first =
            only_start.and_then(|edge| edge.to).filter(|&step| arrivals[step] == Arrival::Each);
        let extra = graph.forks().then(|| self.counter(instance, "extra tokens"));
        let mut body = Body {
            instance,
            graph,
            arrivals,
            inputs: Vec::new(),
            waiting: Vec::new(),
            extra,
            exit,
        };
        for step in 0..graph.steps.len() {
            let edges =
                if body.arrivals[step] == Arrival::Each { 0 } else { graph.incoming(step).count() };
            body.waiting.push((0..edges).map(|_| self.place(instance)).collect());
            body.inputs.push(if first == Some(step) { input } else { self.place(instance) });
        }
        if first.is_none() {
            let started = [self.step_note(instance, "starts"), self.leave(&body, None)];
            self.rule(input, started);
        }
        let may_overlap = may_overlap || graph.may_overlap();
        let (mut rules, mut places) = (Vec::new(), Vec::new());
        let (frame, first_node) = (self.frame, self.draw_body(instance, graph));
        for step in 0..graph.steps.len() {
            let (first_rule, first_place) = (self.rules.len(), self.places.len());
            let first_note = self.system.structure.program.notes.len();
            self.frame = first_node.map(|first| first + step as u32);
            let lowered = self.node(&body, step, may_overlap);
            self.system.keep(lowered);
            rules.push(first_rule..self.rules.len());
            places.push(
                [&self.places[first_place..], &body.waiting[step], &[body.inputs[step]]].concat(),
            );
            self.close_frame(&places[step], frame);
            self.chart_step(instance, graph.steps[step], &places[step], first_note);
        }
        self.prefer_written_order(graph, &rules);
        for step in
            (0..graph.steps.len()).filter(|&step| body.arrivals[step] == Arrival::AllThatCanCome)
        {
            self.gather(&body, step, &places);
        }
        Ok(())
    }

    /// Starts a step once no token is left that could only come along an edge that has none yet.
    fn gather(&mut self, body: &Body, step: Step, places: &[Vec<VariableId>]) {
        let waiting = &body.waiting[step];
        let is_empty = |edge: &usize| build::is(waiting[*edge], 0);
        let is_on_the_way = |(source, edges): (Step, Vec<usize>)| {
            let is_there = build::any(places[source].iter().copied().map(build::is_marked));
            build::and(is_there, build::all(edges.iter().map(is_empty)))
        };
        let is_last =
            build::not(build::any(body.graph.upstream(step).into_iter().map(is_on_the_way)));
        let name = self.system.structure.model.label(body.graph.steps[step]);
        let note = self.step_note(body.instance, &format!("nothing more can come before {name}"));
        for (edge, &own) in waiting.iter().enumerate() {
            let is_first = build::all((0..edge).map(|earlier| is_empty(&earlier)));
            let take = |&other: &VariableId| {
                build::when(
                    build::is_marked(other),
                    [vec![build::add(other, -1)], body.more_tokens(-1)].concat(),
                )
            };
            let parts = [
                note.clone(),
                waiting[edge + 1..].iter().map(take).collect(),
                mark(body.inputs[step]),
            ];
            self.guarded_rule(
                Urgency::Plain,
                own,
                vec![build::only_if(build::and(is_first, is_last.clone()))],
                parts,
            );
        }
    }

    fn prefer_written_order(&mut self, graph: &Graph, rules: &[Range<usize>]) {
        let strands = graph.strands();
        if !strands.iter().any(|strand| graph.is_statement(strand[0])) {
            return;
        }
        let mut earlier: Vec<Range<RuleId>> = Vec::new();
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

    fn guard(&mut self, body: &Body, edge: &Edge) -> Option<(Expr, Block)> {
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
        let is_else = |edge: &&&Edge| matches!(edge.guard, Some((_, Guard::Else)));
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
