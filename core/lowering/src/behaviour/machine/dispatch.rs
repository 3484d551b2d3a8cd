//! The rules of a machine: which event goes first, and which transitions it fires.
//!
//! Completions go first, then changes, and then timers and messages in any order.

use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Lowered, Note, NoteKind, ObjectId, Op, Rule,
    Stmt, Tag, Urgency, VariableId, VariableRole,
};

use super::selection::Triggered;
use super::{Edge, Event, Machine, NodeId, ROOT};
use crate::behaviour::messages::is_found;
use crate::behaviour::mover;
use crate::build::{self, FALSE, UNSET, number};
use crate::facts::intern;

impl Machine<'_, '_, '_> {
    fn rule(&mut self, urgency: Urgency, needs: Option<VariableId>, body: Block) {
        let (mover, defers_to) = (mover(urgency), Vec::new());
        self.system.structure.program.rules.push(Rule { mover, needs, urgency, body, defers_to });
    }

    fn edges(&self, node: NodeId, wanted: impl Fn(&Event) -> bool) -> Vec<Edge> {
        self.nodes[node].outgoing.iter().filter(|edge| wanted(&edge.event)).cloned().collect()
    }

    /// A flag that is up from the state's entry until its exit, or until its completion is spent.
    fn completion_flag(&mut self, node: NodeId) -> VariableId {
        let flag =
            self.system.counter(self.nodes[node].instance, "completion", VariableRole::Control);
        self.nodes[node].entry.push(build::set(flag, 1));
        self.nodes[node].exit.push(build::set(flag, 0));
        flag
    }

    /// Whether the machine has ended. One with no `done` of its own runs its exit when all in it is complete.
    pub(super) fn ending(&mut self) -> Expr {
        let is_complete = self.is_complete(ROOT);
        let has_exit = self.nodes[ROOT].exit.iter().any(|each| matches!(each, Stmt::Piece(_)));
        if !has_exit || self.nodes[ROOT].done.is_some() {
            return is_complete;
        }
        let pending = self.completion_flag(ROOT);
        self.rule(
            Urgency::Plain,
            Some(pending),
            [vec![build::only_if(is_complete)], self.nodes[ROOT].exit.clone()].concat(),
        );
        build::is(pending, 0)
    }

    /// A test that several rules share.
    fn shared(&mut self, name: &str, test: Expr) -> Expr {
        match test {
            FALSE => FALSE,
            test => Expr::Call(
                self.system.structure.function(name.into(), test),
                Vec::new(),
                self.chart_state(ROOT).place,
            ),
        }
    }

    pub(super) fn add_rules(&mut self) -> Lowered<()> {
        let nodes = 0..self.nodes.len();
        // Every flag is in its state's entry and exit before any firing is lowered.
        let (mut completing, mut changing) = (Vec::new(), Vec::new());
        for node in nodes.clone() {
            if !self.edges(node, |event| matches!(event, Event::Completion)).is_empty() {
                completing.push((node, self.completion_flag(node)));
            }
            for edge in self.nodes[node].outgoing.clone() {
                if let Event::Change(condition) = &edge.event {
                    changing.push((
                        build::all([self.is_active(node), condition.clone(), edge.guard.clone()]),
                        edge,
                    ));
                }
            }
        }
        let completes =
            build::any(completing.iter().map(|&(node, pending)| {
                build::and(build::is_marked(pending), self.is_complete(node))
            }));
        let completes = self.shared("completion is due", completes);
        let changes = build::any(changing.iter().map(|(occurs, ..)| occurs.clone()));
        let is_urgent =
            self.shared("completion or change is due", build::any([completes.clone(), changes]));
        self.system.due.push(completes.clone());
        for (node, pending) in completing {
            self.completion(node, pending)?;
        }
        for changes in changing.chunk_by(|(.., left), (.., right)| left.source == right.source) {
            let inner = changing
                .iter()
                .filter(|(_, edge)| self.path(changes[0].1.source, edge.source).is_some());
            let is_outranked = build::any(
                inner.map(|(is_enabled, _)| is_enabled.clone()).chain([completes.clone()]),
            );
            self.change(changes, is_outranked)?;
        }
        for edge in nodes.flat_map(|node| self.nodes[node].outgoing.clone()).collect::<Vec<_>>() {
            if let Event::Timer(timer) = edge.event {
                self.expiry(&edge, timer, &is_urgent)?;
            }
        }
        self.messages(&is_urgent)
    }

    pub(super) fn among(
        &self,
        source: NodeId,
        alternatives: Vec<Alternative>,
        otherwise: Block,
    ) -> Stmt {
        let choice = Choice {
            kind: ChoiceKind::Transition(self.nodes[source].state),
            place: self.chart_state(source).place,
        };
        Stmt::Choose { choice, alternatives, otherwise }
    }

    fn spent(&mut self, kind: NoteKind, edge: &Edge, what: &str) -> Stmt {
        let phrase =
            format!("{what} in {}, and the guard is false", self.chart_state(edge.source).name);
        self.note(kind, &phrase, edge.place)
    }

    fn completion(&mut self, node: NodeId, pending: VariableId) -> Lowered<()> {
        let mut alternatives = Vec::new();
        for edge in self.edges(node, |event| matches!(event, Event::Completion)) {
            alternatives.push(Alternative { body: self.fire(&edge)?, guard: edge.guard });
        }
        let (name, place) = (self.chart_state(node).name.clone(), self.chart_state(node).place);
        let spent =
            self.note(NoteKind::Spent, &format!("{name} is complete, and no guard holds"), place);
        let body = vec![
            build::only_if(self.is_complete(node)),
            self.among(node, alternatives, vec![build::set(pending, 0), spent]),
        ];
        self.rule(Urgency::Due, Some(pending), body);
        Ok(())
    }

    fn change(&mut self, changes: &[(Expr, Edge)], is_outranked: Expr) -> Lowered<()> {
        let mut alternatives = Vec::new();
        for (is_enabled, edge) in changes {
            alternatives.push(Alternative { guard: is_enabled.clone(), body: self.fire(edge)? });
        }
        let choose = self.among(changes[0].1.source, alternatives, vec![Stmt::Disabled]);
        // It holds back the signals of its own machine, but not the whole environment.
        self.rule(Urgency::Plain, None, vec![build::only_if(build::not(is_outranked)), choose]);
        Ok(())
    }

    /// Under `--expired keep`, a timer that has expired with its guard false rests at -1.
    fn expiry(&mut self, edge: &Edge, timer: VariableId, is_urgent: &Expr) -> Lowered<()> {
        let (is_due, is_kept) =
            (build::is(timer, 0), build::equal(Expr::Variable(timer), number(-1)));
        let (may_fire, otherwise) = match self.system.setup.keep_expired {
            true => {
                let kept = self.spent(NoteKind::KeptTimer, edge, "a timer expires");
                (
                    build::or(is_due.clone(), is_kept),
                    vec![build::only_if(is_due), Stmt::Set(timer, number(-1)), kept],
                )
            }
            false => (
                is_due,
                vec![Stmt::Set(timer, UNSET), self.spent(NoteKind::Spent, edge, "a timer expires")],
            ),
        };
        let enabled = build::only_if(build::all([may_fire, build::not(is_urgent.clone())]));
        let body = vec![enabled, Stmt::If(edge.guard.clone(), self.fire(edge)?, otherwise)];
        self.rule(Urgency::Plain, Some(self.chart_state(edge.source).active_when.0), body);
        Ok(())
    }

    fn messages(&mut self, is_urgent: &Expr) -> Lowered<()> {
        let mut triggered = Vec::new();
        for edge in self.nodes.iter().flat_map(|node| &node.outgoing) {
            if let Event::Message(listener) = edge.event {
                let crossing = self.crossing(edge);
                let outermost = if self.is_across_regions(&crossing) {
                    crossing.around
                } else {
                    crossing.left[0]
                };
                let tags = self.system.tags(|message| self.system.takes(listener, message));
                triggered.push(Triggered {
                    edge: edge.clone(),
                    listener,
                    tags,
                    home: self.nodes[outermost].lane,
                });
            }
        }
        let offers = self.offers(&triggered)?;
        let tags = self.system.tags(|message| message.inbox == self.instance);
        let selection = self.select(ROOT, &triggered);
        let (is_taken, firing) =
            (self.is_taken_within(ROOT), self.fire_selected(ROOT, &triggered)?);
        if !offers.is_empty() {
            let offered = self.system.one_of(offers, self.chart_state(ROOT).place);
            self.rule(
                Urgency::Patient,
                None,
                [
                    vec![build::only_if(build::not(is_urgent.clone()))],
                    offered,
                    selection.clone(),
                    vec![build::only_if(is_taken.clone())],
                    firing.clone(),
                ]
                .concat(),
            );
        }
        if tags.is_empty() {
            return Ok(());
        }
        let (queue, position) = (self.system.queue(self.instance), self.system.structure.local());
        let (at, oldest) = (Box::new(Expr::Local(position)), self.oldest(&tags, &triggered));
        self.system.due.push(is_found(oldest.clone()));
        let mut body = vec![
            Stmt::SetLocal(position, oldest),
            build::only_if(build::all([is_found(*at.clone()), build::not(is_urgent.clone())])),
            Stmt::Set(self.tag, Expr::TagAt(queue, at.clone())),
            Stmt::Set(self.payload, Expr::PayloadAt(queue, at.clone())),
            Stmt::Dequeue(queue, *at.clone()),
        ];
        if self.system.setup.keep_unaccepted {
            let kept = self.note(
                NoteKind::KeptMessage,
                "an earlier message stays queued",
                self.chart_state(ROOT).place,
            );
            body.push(build::when(build::not(build::equal(*at, number(0))), vec![kept]));
        }
        body.extend(selection);
        body.push(Stmt::If(is_taken, firing, vec![self.pass_on_or_discard(&tags)]));
        self.rule(Urgency::Due, None, body);
        Ok(())
    }

    /// What the environment may send, each while some state that it could fire is active.
    fn offers(&mut self, triggered: &[Triggered]) -> Lowered<Vec<Alternative>> {
        let (mut messages, mut offers) = (Vec::new(), Vec::<(Vec<Expr>, Block)>::new());
        for each in triggered {
            let is_active = self.is_active(each.edge.source);
            for offer in self.system.offers(each.listener, is_active.clone())? {
                let position = intern(&mut messages, (offer.tag, offer.payload.expr.clone()));
                if position == offers.len() {
                    let held = vec![
                        build::set(self.tag, offer.tag.0),
                        Stmt::Set(self.payload, offer.payload.expr),
                    ];
                    offers.push((Vec::new(), [held, offer.arrival].concat()));
                }
                intern(&mut offers[position].0, is_active.clone());
            }
        }
        Ok(offers
            .into_iter()
            .map(|(sources, body)| Alternative { guard: build::any(sources), body })
            .collect())
    }

    /// The do behaviours with an accept for this message, each with the flag that says it is running.
    fn activities_for(&self, tag: Tag) -> Vec<(ObjectId, VariableId)> {
        let structure = &self.system.structure;
        let accepts = |action| {
            let mut listeners = structure
                .facts
                .listeners
                .iter()
                .filter(|each| structure.instances.is_within(each.payload.instance, action));
            listeners.any(|&each| self.system.takes(each, &structure.facts.messages[tag.index()]))
        };
        self.nodes
            .iter()
            .rev()
            .filter_map(|node| node.activity)
            .filter(|&(action, _)| accepts(action))
            .collect()
    }

    /// The position of the next message to dispatch.
    fn oldest(&mut self, tags: &[Tag], triggered: &[Triggered]) -> Expr {
        let queue = self.system.queue(self.instance);
        if !self.system.setup.keep_unaccepted {
            return Expr::Oldest(queue, tags.to_vec());
        }
        let (best, next) = (self.system.structure.local(), self.system.structure.local());
        let mut code = vec![Stmt::SetLocal(best, number(-1))];
        for &tag in tags {
            let sources = triggered
                .iter()
                .filter(|each| each.tags.contains(&tag))
                .map(|each| self.is_active(each.edge.source));
            let is_awaited = build::any(sources.chain(
                self.activities_for(tag).into_iter().map(|(_, running)| build::is_marked(running)),
            ));
            let is_older = build::or(
                build::not(is_found(Expr::Local(best))),
                build::total(Op::Less, [Expr::Local(next), Expr::Local(best)]),
            );
            let improves = build::when(
                build::and(is_found(Expr::Local(next)), is_older),
                vec![Stmt::SetLocal(best, Expr::Local(next))],
            );
            code.push(build::when(
                is_awaited,
                vec![Stmt::SetLocal(next, Expr::Oldest(queue, vec![tag])), improves],
            ));
        }
        build::after(code, Expr::Local(best))
    }

    /// A message that fires no transition goes to the innermost running do behaviour that accepts its kind.
    fn pass_on_or_discard(&mut self, tags: &[Tag]) -> Stmt {
        let (speaker, place) = (self.system.speaker(self.instance), self.chart_state(ROOT).place);
        let mut arms = Vec::new();
        for &tag in tags {
            let ty = self.system.structure.facts.messages[tag.index()].carried.clone();
            let message = crate::term::Term { expr: Expr::Variable(self.payload), ty };
            let phrase = format!("{} is discarded, as no active state accepts it", Note::VALUE);
            let mut arm = vec![self.system.value_note(
                NoteKind::Discarded,
                speaker,
                &phrase,
                message.clone(),
                place,
            )];
            for (action, running) in self.activities_for(tag).into_iter().rev() {
                let note = self.system.value_note(
                    NoteKind::Step,
                    action,
                    &format!("is handed {}", Note::VALUE),
                    message.clone(),
                    place,
                );
                let handed = vec![
                    note,
                    Stmt::Enqueue(self.system.queue(action), tag, message.expr.clone(), place),
                ];
                arm = vec![Stmt::If(build::is_marked(running), handed, arm)];
            }
            arms.push((vec![tag.0], arm));
        }
        Stmt::Switch(Expr::Variable(self.tag), arms)
    }

    /// Empties the queue of a do behaviour that is cut off.
    pub(super) fn forget_messages(&mut self, action: ObjectId) -> Block {
        let Some(&queue) = self.system.queues.get(&action) else {
            return Block::new();
        };
        let oldest =
            Expr::Oldest(queue, self.system.tags(|message| message.inbox == self.instance));
        vec![Stmt::While(
            is_found(oldest),
            vec![Stmt::Dequeue(queue, number(0))],
            self.system.structure.place(action),
        )]
    }
}
