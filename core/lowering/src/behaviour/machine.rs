//! A state machine: its states and transitions, read from the model into a tree.
//!
//! A state with exclusive substates has one variable, which says which of them is active, or is zero.

mod dispatch;
mod firing;
mod selection;

use assay_model::{ElementId, Endpoint, Form, Role, Trigger};
use assay_report::{Place, Problem};
use assay_runtime::Value;
use assay_runtime::ir::{
    Block, Expr, LocalId, Lowered, NoteKind, ObjectId, Refusal, State, StateId, StateKind, Stmt,
    Transition, TransitionId, Type, VariableId, VariableRole,
};
use rustc_hash::FxHashMap;

use super::{System, net};
use crate::build::{self, TRUE, UNSET};
use crate::declared::Nature;
use crate::facts::Listener;
use crate::structure::Scope;

/// A position in `Machine::nodes`. The machine itself is the first.
type NodeId = usize;
const ROOT: NodeId = 0;

struct Node {
    /// For `done`, the state that it ends.
    instance: ObjectId,
    state: StateId,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    is_parallel: bool,
    done: Option<NodeId>,
    /// Which child is active, from 1.
    region: Option<VariableId>,
    /// Holds the transition that a dispatch has selected in the parallel region around this state.
    lane: LocalId,
    /// All that happens on entry before the substates are entered, and on exit after they are left.
    entry: Block,
    exit: Block,
    activity: Option<(ObjectId, VariableId)>,
    initial: Vec<Edge>,
    outgoing: Vec<Edge>,
}

#[derive(Clone)]
struct Edge {
    /// `None` for an entry succession.
    id: Option<TransitionId>,
    declaration: ElementId,
    source: NodeId,
    target: NodeId,
    event: Event,
    guard: Expr,
    effect: Block,
    place: Place,
}

#[derive(Clone)]
enum Event {
    Completion,
    Message(Listener),
    Timer(VariableId),
    Change(Expr),
}

struct Machine<'m, 's, 'a> {
    system: &'m mut System<'s, 'a>,
    instance: ObjectId,
    nodes: Vec<Node>,
    by_instance: FxHashMap<ObjectId, NodeId>,
    /// The message that is being dispatched.
    tag: VariableId,
    payload: VariableId,
}

/// Adds the machine's rules, and gives the code that starts it and the test of whether it has ended.
pub fn lower(system: &mut System, instance: ObjectId) -> Lowered<(Block, Expr)> {
    let tag = system.counter(instance, "message", VariableRole::Scratch);
    let any = Type { base: assay_runtime::ir::Base::Mixed, many: true };
    let payload =
        system.structure.variable("payload".into(), any, VariableRole::Scratch, Value::Unset);
    let (started, lane) =
        (system.counter(instance, "started", VariableRole::Control), system.structure.local());
    let mut machine = Machine {
        system,
        instance,
        nodes: Vec::new(),
        by_instance: FxHashMap::default(),
        tag,
        payload,
    };
    machine.add_state(instance, None, (started, 1), lane)?;
    for node in 0..machine.nodes.len() {
        machine.read_behaviours(node);
    }
    for node in 0..machine.nodes.len() {
        machine.read_transitions(node);
    }
    let has_ended = machine.ending();
    machine.add_rules()?;
    let start = [vec![build::set(started, 1)], machine.enter(ROOT, &[])].concat();
    Ok((start, has_ended))
}

impl Machine<'_, '_, '_> {
    fn chart_state(&self, node: NodeId) -> &State {
        &self.system.structure.program.chart.states[self.nodes[node].state.index()]
    }

    fn is_active(&self, node: NodeId) -> Expr {
        let (variable, value) = self.chart_state(node).active_when;
        build::is(variable, value)
    }

    /// A phrase for the trace, under the name of the object that exhibits the machine.
    fn note(&mut self, kind: NoteKind, phrase: &str, place: Place) -> Stmt {
        self.system.note(kind, self.system.speaker(self.instance), phrase, place)
    }

    fn add_node(
        &mut self,
        instance: ObjectId,
        parent: Option<NodeId>,
        lane: LocalId,
        state: State,
    ) -> NodeId {
        let states = &mut self.system.structure.program.chart.states;
        self.nodes.push(Node {
            instance,
            state: StateId::new(states.len()),
            parent,
            children: Vec::new(),
            is_parallel: state.kind == StateKind::Parallel,
            done: None,
            region: None,
            lane,
            entry: Block::new(),
            exit: Block::new(),
            activity: None,
            initial: Vec::new(),
            outgoing: Vec::new(),
        });
        states.push(State { instance, ..state });
        let node = self.nodes.len() - 1;
        if let Some(parent) = parent {
            self.nodes[parent].children.push(node);
        }
        node
    }

    fn new_state(
        &self,
        name: String,
        parent: Option<NodeId>,
        kind: StateKind,
        active_when: (VariableId, u32),
        place: Place,
    ) -> State {
        let speaker = self.system.speaker(self.instance);
        State {
            name,
            object: Some(self.system.structure.path(speaker))
                .filter(|path| path != "this")
                .unwrap_or_default(),
            instance: self.instance,
            parent: parent.map(|parent| self.nodes[parent].state),
            kind,
            active_when,
            is_initial: false,
            place,
        }
    }

    fn add_state(
        &mut self,
        instance: ObjectId,
        parent: Option<NodeId>,
        active_when: (VariableId, u32),
        lane: LocalId,
    ) -> Lowered<()> {
        let structure = &mut *self.system.structure;
        let (model, declaration) = (structure.model, structure.declaration(instance));
        structure.check_language(instance)?;
        if self.by_instance.contains_key(&instance) {
            let construct = "a state that is also the value of another state";
            return Err(Refusal::unsupported(construct, model.place(declaration)));
        }
        let exhibited = model.performed_within(declaration);
        let mut substates = Vec::new();
        for &feature in model
            .0
            .features(declaration)
            .iter()
            .filter(|&&each| model.is_step(each) && !exhibited.contains(&each))
        {
            match model.nature(feature) {
                Nature::State => substates.extend(structure.performances(instance, feature)?),
                _ if model.element(feature).modifiers.is_performed
                    || !matches!(model.form(feature).1, Form::Plain) =>
                {
                    let construct = "a step in a state that is not its entry, do or exit";
                    return Err(Refusal::unsupported(construct, model.place(feature)));
                }
                _ if model.has_statements(feature) => {
                    let message = format!("`{}` does not run with its state", model.label(feature));
                    let problem = Problem::warning("not-run", message, model.place(feature));
                    structure.warn(problem.with_help("write `entry`, `do` or `exit` before it"));
                }
                _ => {}
            }
        }
        let is_parallel = model
            .ancestry(declaration)
            .into_iter()
            .any(|each| model.element(each).modifiers.is_parallel);
        let kind = match (substates.is_empty(), is_parallel) {
            (true, _) => StateKind::Simple,
            (false, true) => StateKind::Parallel,
            (false, false) => StateKind::Composite,
        };
        let name = structure.segment(instance).unwrap_or_else(|| "(unnamed)".into());
        let state = self.new_state(name, parent, kind, active_when, model.place(declaration));
        let node = self.add_node(instance, parent, lane, state);
        self.by_instance.insert(instance, node);
        if self.system.has_constraints(instance) && node != ROOT {
            self.system.activity.insert(instance, self.is_active(node));
        }
        for substate in substates {
            match is_parallel {
                true => {
                    let lane = self.system.structure.local();
                    self.add_state(substate, Some(node), active_when, lane)?;
                }
                false => {
                    let active_when = self.next_child(node);
                    self.add_state(substate, Some(node), active_when, lane)?;
                }
            }
        }
        Ok(())
    }

    fn next_child(&mut self, node: NodeId) -> (VariableId, u32) {
        let instance = self.nodes[node].instance;
        let region = self.nodes[node]
            .region
            .unwrap_or_else(|| self.system.counter(instance, "state", VariableRole::Control));
        self.nodes[node].region = Some(region);
        (region, self.nodes[node].children.len() as u32 + 1)
    }

    /// The `done` of a state, which exists only if a transition leads there.
    fn done(&mut self, node: NodeId, place: Place) -> NodeId {
        if let Some(done) = self.nodes[node].done {
            return done;
        }
        let active_when = self.next_child(node);
        let state = self.new_state("done".into(), Some(node), StateKind::Done, active_when, place);
        let done =
            self.add_node(self.nodes[node].instance, Some(node), self.nodes[node].lane, state);
        let ended = self.nodes[node].state;
        self.system.structure.program.chart.states[ended.index()].kind = StateKind::Composite;
        self.nodes[done].entry =
            vec![self.note(NoteKind::Entered(self.nodes[done].state), "enters done", place)];
        self.nodes[node].done = Some(done);
        done
    }

    fn read_behaviours(&mut self, node: NodeId) {
        let Node { instance, state, .. } = self.nodes[node];
        let (name, place) = (self.chart_state(node).name.clone(), self.chart_state(node).place);
        let mut entry = vec![self.note(NoteKind::Entered(state), &format!("enters {name}"), place)];
        entry.extend(self.system.first_values(instance, false).into_iter().map(Stmt::Piece));
        entry.extend(self.system.pieces(instance, Role::Entry));
        let mut exit = Block::new();
        let (machine, declaration) = (self.instance, self.system.structure.declaration(instance));
        let mut activities = self.system.structure.model.with_role(declaration, Role::Do);
        let activity = activities.next().and_then(|action| {
            self.system.attempt(|system| {
                if let Some(second) = activities.next() {
                    return Err(Refusal::unsupported(
                        "a second `do` in one state",
                        system.structure.model.place(second),
                    ));
                }
                let action = system.structure.child(instance, action)?;
                Ok((action, net::lower(system, action, Some(machine))?))
            })
        });
        if let Some((action, running)) = activity {
            entry.extend(running.start);
            exit.extend(running.stop);
            exit.extend(self.forget_messages(action));
            self.nodes[node].activity = Some((action, running.running));
        }
        exit.extend(self.system.pieces(instance, Role::Exit));
        exit.extend(self.system.first_values(instance, true).concat());
        exit.push(self.note(NoteKind::Exited(state), &format!("leaves {name}"), place));
        (self.nodes[node].entry, self.nodes[node].exit) = (entry, exit);
    }

    fn read_transitions(&mut self, node: NodeId) {
        let instance = self.nodes[node].instance;
        let model = self.system.structure.model;
        for &feature in model.0.features(self.system.structure.declaration(instance)) {
            if let Form::Transition(transition) = model.form(feature).1 {
                let lowered = self.read_transition(node, feature, transition);
                self.system.keep(lowered);
            }
        }
        // A machine that says where to start does not also start where the one that it specializes does.
        let owners: Vec<_> = self.nodes[node]
            .initial
            .iter()
            .filter_map(|edge| model.owner(edge.declaration))
            .collect();
        let is_replaced =
            |owner| owners.iter().any(|&other| other != owner && model.specializes(other, owner));
        self.nodes[node]
            .initial
            .retain(|edge| !model.owner(edge.declaration).is_some_and(is_replaced));
    }

    fn state_at(&mut self, scope: Scope, end: &assay_model::Expr) -> Lowered<NodeId> {
        let instance = self.system.structure.one_instance(scope, end)?;
        let node = self.by_instance.get(&instance).copied().filter(|&node| node != ROOT);
        let text = self.system.structure.model.excerpt(end.place);
        node.ok_or_else(|| {
            Refusal::unsupported(
                format!("a transition to or from `{text}`, which is not a state of this machine"),
                end.place,
            )
        })
    }

    fn read_transition(
        &mut self,
        owner: NodeId,
        declaration: ElementId,
        written: &assay_model::Transition,
    ) -> Lowered<()> {
        let instance = self.system.structure.child(self.nodes[owner].instance, declaration)?;
        let (scope, _) = self.system.structure.statement(instance);
        let place = self.system.structure.model.element(declaration).place;
        if !self.system.graph(instance)?.steps.is_empty() {
            let refusal = Refusal::unsupported("steps in the body of a transition", place);
            return Err(refusal.with_help("put them after `do`"));
        }
        if self.system.has_constraints(instance) {
            self.system.activity.insert(instance, UNSET);
        }
        let source = match &written.source {
            Endpoint::Node(end) => Some(self.state_at(scope, end)?),
            Endpoint::Start if written.trigger.is_none() => None,
            _ => {
                return Err(Refusal::unsupported(
                    "a transition from `done`, or from the start with a trigger",
                    place,
                ));
            }
        };
        let target = match &written.target {
            Endpoint::Node(end) => self.state_at(scope, end)?,
            Endpoint::Done => {
                let around = std::iter::successors(
                    source.and_then(|source| self.nodes[source].parent),
                    |&each| self.nodes[each].parent,
                );
                let region =
                    [owner].into_iter().chain(around).find(|&each| !self.nodes[each].is_parallel);
                self.done(
                    region.ok_or_else(|| {
                        Refusal::unsupported("a transition from a region to `done`", place)
                    })?,
                    place,
                )
            }
            Endpoint::Start => {
                return Err(Refusal::unsupported("a transition back to the start", place));
            }
        };
        let mut edge = Edge {
            id: None,
            declaration,
            source: source.unwrap_or(owner),
            target,
            event: Event::Completion,
            guard: TRUE,
            effect: Block::new(),
            place,
        };
        if let Some(trigger) = &written.trigger {
            self.read_trigger(scope, trigger, &mut edge)?;
        }
        let guard = written
            .guard
            .as_ref()
            .map_or(Ok(TRUE), |guard| self.system.structure.condition(scope, guard));
        edge.effect.extend(self.system.pieces(instance, Role::Effect));
        self.system.structure.payloads.clear();
        edge.guard = guard?;
        match source {
            Some(source) => {
                edge.id = Some(self.chart_transition(&edge, written));
                self.nodes[source].outgoing.push(edge);
            }
            None if self
                .path(owner, target)
                .is_some_and(|path| path.len() == 1 || !self.nodes[owner].is_parallel) =>
            {
                self.nodes[owner].initial.push(edge);
            }
            None => {
                return Err(Refusal::unsupported(
                    "an entry succession that leads out of its state, or into one region of it",
                    place,
                ));
            }
        }
        Ok(())
    }

    fn read_trigger(&mut self, scope: Scope, trigger: &Trigger, edge: &mut Edge) -> Lowered<()> {
        edge.event = match trigger {
            Trigger::When(condition) => {
                Event::Change(self.system.structure.condition(scope, condition)?)
            }
            Trigger::After(_) | Trigger::At(_) => {
                let (timer, arm) = self.system.timer(scope, trigger)?;
                let is_constant = matches!(arm[..], [Stmt::Set(_, Expr::Const(_))]);
                self.nodes[edge.source].entry.extend(if is_constant {
                    arm
                } else {
                    vec![Stmt::Piece(arm)]
                });
                self.nodes[edge.source].exit.push(Stmt::Set(timer, UNSET));
                Event::Timer(timer)
            }
            Trigger::Message { payload, via } => {
                let listener = self.system.listen(scope, *payload, via.as_ref(), self.instance)?;
                let tags = self.system.tags(|message| self.system.takes(listener, message));
                let value = self.system.payload(
                    &tags,
                    &Expr::Variable(self.tag),
                    &Expr::Variable(self.payload),
                    edge.place,
                )?;
                if self.system.structure.facts.kept_payloads.contains(&listener.payload) {
                    edge.effect = self.system.receive(listener.payload, value.clone())?;
                }
                self.system.structure.payloads.insert(listener.payload, value);
                Event::Message(listener)
            }
        };
        Ok(())
    }

    fn chart_transition(&mut self, edge: &Edge, written: &assay_model::Transition) -> TransitionId {
        let model = self.system.structure.model;
        let transition = Transition {
            name: model.name(edge.declaration).map(str::to_owned),
            source: self.nodes[edge.source].state,
            target: self.nodes[edge.target].state,
            trigger: written.trigger.as_ref().map(|trigger| self.system.trigger_text(trigger)),
            guard: written.guard.as_ref().map(|guard| model.excerpt(guard.place)),
            place: edge.place,
        };
        let transitions = &mut self.system.structure.program.chart.transitions;
        transitions.push(transition);
        TransitionId::new(transitions.len() - 1)
    }

    /// The states from just below `outer` down to `inner`, if one lies within the other.
    fn path(&self, outer: NodeId, inner: NodeId) -> Option<Vec<NodeId>> {
        let mut path: Vec<_> =
            std::iter::successors(Some(inner), |&each| self.nodes[each].parent).collect();
        path.truncate(path.iter().position(|&each| each == outer).filter(|&depth| depth > 0)?);
        path.reverse();
        Some(path)
    }

    /// Its do behaviour has ended, and so has each of its regions.
    fn is_complete(&self, node: NodeId) -> Expr {
        let Node { activity, children, done, is_parallel, .. } = &self.nodes[node];
        let inner = match done {
            _ if *is_parallel || children.is_empty() => {
                build::all(children.iter().map(|&child| self.is_complete(child)))
            }
            Some(done) => self.is_active(*done),
            None => build::FALSE,
        };
        build::all([inner, activity.map_or(TRUE, |(_, running)| build::is(running, 0))])
    }
}
