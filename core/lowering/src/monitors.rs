//! Puts the monitors of safety patterns into the state, so that any engine can judge them as invariants.
//!
//! Each rule ends by moving each monitor on. That adds no choice, so a move keeps its rule and picks,
//! and a search that does not read a monitor slices it away.

use std::collections::{BTreeMap, BTreeSet};

use assay_report::Place;
use assay_report::temporal::{PropertyPattern, Role};
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Bearing, Block, Clause, Expr, Formula, Function, FunctionId, Monitor, Monitored, NoteId,
    Program, Stmt, Temporal, Type, Variable, VariableId, VariableRole,
};
use assay_runtime::passes::{Survey, blocks_mut, bodies_mut};

use super::build::{self, FALSE, TRUE, any, choose, not};
use crate::Setup;

/// The table of a larger monitor would cost more than the moves that it watches.
const MOST_ENTRIES: usize = 64;

/// For each note that a monitor looks for, whether the move has passed it.
type Flags = BTreeMap<NoteId, VariableId>;

pub fn monitored(mut program: Program, setup: &Setup) -> Program {
    if setup.has_monitors {
        add_monitors(&mut program);
    }
    program
}

/// A condition that may fault gets no monitor, for its fault would end the runs of other properties.
fn add_monitors(program: &mut Program) {
    let is_wanted = |it: &Monitored| it.is_safety() && !it.is_invariant();
    if !program.properties.iter().any(|it| it.pattern().is_some_and(is_wanted)) {
        return;
    }
    let mut survey = Survey::new(program);
    let mut properties = std::mem::take(&mut program.properties);
    let (mut flags, mut updates) = (Flags::new(), Block::new());
    for property in &mut properties {
        let may_fault = property.functions().into_iter().any(|test| {
            survey.of_head(&Stmt::If(call(test), Block::new(), Block::new())).may_fault
        });
        let Some(Temporal::Pattern(pattern)) = &mut property.temporal else { continue };
        if is_wanted(pattern)
            && !may_fault
            && let Some(table) = Table::of(&pattern.written)
        {
            let (update, clause) = table.lower(program, pattern, &mut flags, property.place);
            updates.push(update);
            property.clauses = Ok(vec![Clause { name: property.name.clone(), ..clause }]);
        }
    }
    program.properties = properties;
    // The opening observation has no step.
    let lowered = Vec::from_iter(flags.values().map(|&flag| Stmt::Set(flag, FALSE)));
    for rule in &mut program.rules {
        raise_flags(&mut rule.body, &flags);
    }
    for body in bodies_mut(program) {
        body.splice(..0, lowered.clone());
        body.extend(updates.clone());
    }
}

fn raise_flags(block: &mut Block, flags: &Flags) {
    for mut statement in std::mem::take(block) {
        blocks_mut(&mut statement).into_iter().for_each(|inner| raise_flags(inner, flags));
        if let Stmt::Note(note, _) = &statement {
            block.extend(flags.get(note).map(|&flag| Stmt::Set(flag, TRUE)));
        }
        block.push(statement);
    }
}

/// How the next entry of a table follows from the conditions.
enum Decision {
    Entry(usize),
    Ask(Role, Box<[Decision; 2]>),
}

/// Every value that a monitor can take, each with whether its last observation was judged.
struct Table {
    entries: Vec<(Monitor, bool)>,
    decisions: Vec<Decision>,
}

impl Table {
    fn of(written: &PropertyPattern) -> Option<Table> {
        let mut table = Table { entries: vec![(Monitor::new(written), false)], decisions: vec![] };
        while let Some(&(monitor, _)) = table.entries.get(table.decisions.len()) {
            if table.entries.len() > MOST_ENTRIES {
                return None;
            }
            let decision = table.decide(written, monitor, [None; 4]);
            table.decisions.push(decision);
        }
        Some(table)
    }

    fn decide(
        &mut self,
        written: &PropertyPattern,
        from: Monitor,
        known: [Option<bool>; 4],
    ) -> Decision {
        match from.observe(written, &mut |role| known[role as usize].ok_or(role)) {
            Ok((next, bearing)) => {
                let entry = (next, bearing == Bearing::Judged || next.is_breached());
                let position = self.entries.iter().position(|it| *it == entry);
                Decision::Entry(position.unwrap_or_else(|| {
                    self.entries.push(entry);
                    self.entries.len() - 1
                }))
            }
            Err(role) => {
                let assuming = |truth| {
                    let mut known = known;
                    known[role as usize] = Some(truth);
                    self.decide(written, from, known)
                };
                Decision::Ask(role, [true, false].map(assuming).into())
            }
        }
    }

    /// The statement that moves the monitor on, and the clause that reads it.
    fn lower(
        &self,
        program: &mut Program,
        pattern: &mut Monitored,
        flags: &mut Flags,
        place: Place,
    ) -> (Stmt, Clause) {
        let name = pattern.written.to_string();
        let variable =
            declare(program, &name, Base::Integer, VariableRole::Data, Value::integer(0));
        pattern.variable = Some(variable);
        for note in BTreeSet::from_iter(pattern.conditions.iter().flat_map(Formula::notes)) {
            let (role, initial) = (VariableRole::Scratch, Value::Boolean(false));
            flags
                .entry(note)
                .or_insert_with(|| declare(program, "passed", Base::Boolean, role, initial));
        }
        let conditions = (pattern.conditions.each_ref())
            .map(|formula| call(define(program, &name, expression(formula, flags))));
        let is_at = |entry: usize| build::is(variable, entry as u32);
        let decisions = self.decisions.iter().map(|it| it.lower(&conditions)).enumerate().rev();
        let next = decisions
            .fold(build::number(0), |rest, (entry, next)| choose(is_at(entry), next, rest));
        let is_among = |wanted: fn(&(Monitor, bool)) -> bool| {
            let entries = self.entries.iter().enumerate().filter(|(_, it)| wanted(it));
            any(entries.map(|(entry, _)| is_at(entry)))
        };
        let is_kept = not(is_among(|(monitor, _)| monitor.is_breached()));
        let clause = Clause {
            text: pattern.written.sentence(),
            place,
            assumption: Some(define(program, &name, is_among(|(_, is_judged)| *is_judged))),
            test: define(program, &name, is_kept),
            operands: Vec::new(),
            name: name.clone(),
        };
        (Stmt::Set(variable, call(define(program, &name, next))), clause)
    }
}

impl Decision {
    fn lower(&self, conditions: &[Expr; 4]) -> Expr {
        match self {
            Decision::Entry(entry) => build::number(*entry as u32),
            Decision::Ask(role, cases) => {
                let [then, otherwise] = cases.each_ref().map(|case| case.lower(conditions));
                choose(conditions[*role as usize].clone(), then, otherwise)
            }
        }
    }
}

fn expression(formula: &Formula, flags: &Flags) -> Expr {
    let lower = |part| expression(part, flags);
    match formula {
        Formula::Test(test) => call(*test),
        Formula::Step(notes) => any(notes.iter().map(|note| Expr::Variable(flags[note]))),
        Formula::Not(inner) => not(expression(inner, flags)),
        Formula::All(parts) => build::all(parts.iter().map(lower)),
        Formula::Any(parts) => any(parts.iter().map(lower)),
        Formula::Possibly(_) => unreachable!("no condition of a pattern has a quantifier"),
    }
}

fn declare(
    program: &mut Program,
    name: &str,
    base: Base,
    role: VariableRole,
    initial: Value,
) -> VariableId {
    let ty = Type { base, many: false };
    program.variables.push(Variable { name: name.to_owned(), ty, role, initial });
    VariableId::new(program.variables.len() - 1)
}

fn define(program: &mut Program, name: &str, body: Expr) -> FunctionId {
    program.functions.push(Function { name: name.to_owned(), parameters: Vec::new(), body });
    FunctionId::new(program.functions.len() - 1)
}

fn call(function: FunctionId) -> Expr {
    Expr::Call(function, Vec::new(), Place::default())
}
