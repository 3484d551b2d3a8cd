//! An action as a net: tokens rest on places, and each rule takes one and passes it on.

use std::ops::Range;

use assay_report::Place;
use assay_runtime::ir::{
    Alternative, Block, Choice, ChoiceKind, Expr, Lowered, ObjectId, Refusal, Rule, RuleId, Stmt,
    Urgency, VariableId, VariableRole,
};

use super::{System, mover};
use crate::build::{self, FALSE, TRUE};

/// An action that runs among the other behaviours.
pub struct Running {
    pub start: Block,
    /// Cuts it off, wherever it is.
    pub stop: Block,
    /// 1 from its start to its end.
    pub running: VariableId,
}

pub struct Net<'n, 's, 'a> {
    pub system: &'n mut System<'s, 'a>,
    /// Whose queue its accepts read, and under whose name messages are routed to them. `None` within
    /// a firing, which cannot wait.
    pub inbox: Option<(ObjectId, ObjectId)>,
    pub rules: Vec<Rule>,
    /// Its places, counters and timers, in the order of the steps that they belong to.
    pub marks: Vec<VariableId>,
    pub places: Vec<VariableId>,
    /// Rules that end an action which is still being lowered.
    pub terminations: Vec<(usize, ObjectId, Place)>,
    /// The node of the chart's flow that steps are drawn in.
    pub frame: Option<u32>,
}

/// `machine` is the one whose do behaviour the action is.
pub fn lower(system: &mut System, action: ObjectId, machine: Option<ObjectId>) -> Lowered<Running> {
    let home = system.home(action);
    let inbox = machine.map_or((home, home), |machine| (action, machine));
    let mut net = Net::new(system, Some(inbox));
    let (running, first) = (net.counter(action, "running"), net.place(action));
    net.draw_action(action);
    net.perform(action, first, vec![build::set(running, 0)], false)?;
    net.close_frame(&net.places.clone(), None);
    net.check_terminations()?;
    let stop = net.clear(0..net.marks.len());
    let program = &mut net.system.structure.program;
    let offset = |rule: RuleId| RuleId::new(rule.index() + program.rules.len());
    for range in net.rules.iter_mut().flat_map(|rule| &mut rule.defers_to) {
        *range = offset(range.start)..offset(range.end);
    }
    program.rules.extend(net.rules);
    Ok(Running { start: vec![build::set(running, 1), build::set(first, 1)], stop, running })
}

/// Runs the action to its end within one move.
pub fn lower_whole(system: &mut System, action: ObjectId) -> Lowered<Block> {
    let place = system.structure.place(action);
    let ended = system.structure.local();
    let mut net = Net::new(system, None);
    let first = net.place(action);
    net.perform(action, first, vec![Stmt::SetLocal(ended, TRUE)], false)?;
    net.check_terminations()?;
    // A step that is not enabled must be no alternative, or the move that took it would be lost.
    let alternative = |rule: Rule| {
        let is_enabled = match rule.body.first() {
            Some(Stmt::If(condition, _, otherwise)) if otherwise[..] == [Stmt::Disabled] => {
                condition.clone()
            }
            _ => TRUE,
        };
        Alternative {
            guard: build::all(rule.needs.map(build::is_marked).into_iter().chain([is_enabled])),
            body: rule.body,
        }
    };
    let step = Stmt::Choose {
        choice: Choice { kind: ChoiceKind::StatementOrder, place },
        alternatives: net.rules.into_iter().map(alternative).collect(),
        otherwise: vec![Stmt::Fail(build::error(
            "the action cannot end: a join waits for ever",
            place,
        ))],
    };
    Ok(vec![
        Stmt::SetLocal(ended, FALSE),
        build::set(first, 1),
        Stmt::While(build::not(Expr::Local(ended)), vec![step], place),
    ])
}

impl<'n, 's, 'a> Net<'n, 's, 'a> {
    fn new(system: &'n mut System<'s, 'a>, inbox: Option<(ObjectId, ObjectId)>) -> Self {
        Net {
            system,
            inbox,
            rules: Vec::new(),
            marks: Vec::new(),
            places: Vec::new(),
            terminations: Vec::new(),
            frame: None,
        }
    }

    pub fn role(&self, lasting: VariableRole) -> VariableRole {
        if self.inbox.is_some() { lasting } else { VariableRole::Scratch }
    }

    pub fn counter(&mut self, step: ObjectId, what: &str) -> VariableId {
        let counter = self.system.counter(step, what, self.role(VariableRole::Control));
        self.marks.push(counter);
        counter
    }

    pub fn place(&mut self, step: ObjectId) -> VariableId {
        let place = self.counter(step, "tokens");
        self.places.push(place);
        place
    }

    /// A move that takes a token from `input`.
    pub fn rule(&mut self, input: VariableId, parts: impl IntoIterator<Item = Block>) {
        self.guarded_rule(Urgency::Plain, input, Block::new(), parts);
    }

    /// `test` may disable the move.
    pub fn guarded_rule(
        &mut self,
        urgency: Urgency,
        input: VariableId,
        test: Block,
        parts: impl IntoIterator<Item = Block>,
    ) {
        let taken = [build::add(input, -1)];
        self.rules.push(Rule {
            mover: mover(urgency),
            needs: Some(input),
            urgency,
            body: test.into_iter().chain(taken).chain(parts.into_iter().flatten()).collect(),
            defers_to: Vec::new(),
        });
    }

    /// A move that passes the token to a new place.
    pub fn stage(&mut self, step: ObjectId, input: VariableId, body: Block) -> VariableId {
        let next = self.place(step);
        self.rule(input, [body, mark(next)]);
        next
    }

    pub fn clear(&self, marks: Range<usize>) -> Block {
        let initial = |variable: VariableId| {
            self.system.structure.program.variables[variable.index()].initial.clone()
        };
        (self.marks[marks].iter())
            .map(|&variable| Stmt::Set(variable, Expr::Const(initial(variable))))
            .collect()
    }

    fn check_terminations(&self) -> Lowered<()> {
        match self.terminations.first() {
            Some(&(_, _, place)) => {
                Err(Refusal::unsupported("`terminate` of anything but an action around it", place))
            }
            None => Ok(()),
        }
    }
}

pub fn mark(place: VariableId) -> Block {
    vec![build::add(place, 1)]
}
