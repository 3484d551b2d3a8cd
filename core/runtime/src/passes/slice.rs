//! Leaves out the data that cannot affect control, faults or a question.

use std::collections::{BTreeMap, BTreeSet};

use assay_report::Place;

use super::footprint::Cell;
use super::{Survey, blocks, blocks_mut, bodies, bodies_mut};
use crate::ir::{
    Block, Expr, Fault, FaultKind, FunctionId, Program, QueueId, Stmt, VariableId, VariableRole,
};

/// The smaller program, and the names of the variables that its states leave out. All its ids,
/// rules and choices are those of the whole one.
pub(crate) fn slice(
    whole: &Program,
    keep: &[FunctionId],
    survey: &mut Survey,
) -> Option<(Program, Vec<String>)> {
    let needed = needed_cells(whole, keep, survey);
    let is_left_out = |index: &usize| {
        whole.variables[*index].role == VariableRole::Data
            && !needed.contains(&Cell::Variable(VariableId::new(*index)))
    };
    let left_out: Vec<usize> = (0..whole.variables.len()).filter(is_left_out).collect();
    if left_out.is_empty() {
        return None;
    }
    let mut program = whole.clone();
    for &index in &left_out {
        program.variables[index].role = VariableRole::Scratch;
    }
    bodies_mut(&mut program).for_each(|body| prune(body, &needed, survey));
    // A function that lost an input must fail, and not give a wrong value.
    let mut is_lost = vec![false; program.functions.len()];
    for (index, function) in program.functions.iter_mut().enumerate() {
        if !survey.reads_of(index).is_subset(&needed) {
            is_lost[index] = true;
            function.body = Expr::Fail(Box::new(Fault {
                kind: FaultKind::Unsupported,
                message: format!("`{}` reads a variable that this search left out", function.name),
                place: Place::default(),
            }));
        }
    }
    program.values.retain(|value| !is_lost[value.read.index()]);
    let names = left_out.iter().map(|&index| whole.variables[index].name.clone());
    Some((program, names.collect()))
}

fn needed_cells(program: &Program, keep: &[FunctionId], survey: &mut Survey) -> BTreeSet<Cell> {
    let mut flows = Flows::default();
    bodies(program).for_each(|body| flows.trace(body, survey));
    let ending = program.ending.iter().flat_map(|ending| [ending.completed, ending.deadlocked]);
    let results = program.values.iter().filter(|value| value.is_result).map(|value| value.read);
    for function in keep.iter().copied().chain(ending).chain(results) {
        flows.roots.extend(survey.reads_of(function.index()));
    }
    for (index, variable) in program.variables.iter().enumerate() {
        if matches!(variable.role, VariableRole::Control | VariableRole::Time) {
            flows.roots.push(Cell::Variable(VariableId::new(index)));
        }
    }
    flows.roots.extend((0..program.queues.len()).map(|index| Cell::Queue(QueueId::new(index))));
    let mut needed = BTreeSet::new();
    while let Some(cell) = flows.roots.pop() {
        if needed.insert(cell) {
            flows.roots.extend(flows.sources.remove(&cell).unwrap_or_default());
        }
    }
    needed
}

#[derive(Default)]
struct Flows {
    /// Needed whatever the question.
    roots: Vec<Cell>,
    /// What each cell needs, if it is needed itself.
    sources: BTreeMap<Cell, Vec<Cell>>,
}

impl Flows {
    fn trace(&mut self, block: &Block, survey: &mut Survey) {
        for statement in block {
            let reads = survey.of_head(statement).reads;
            match effect(statement, survey) {
                Effect::Shows => {}
                Effect::Sets(cell) => self.sources.entry(cell).or_default().extend(reads),
                Effect::Other => self.roots.extend(reads),
            }
            blocks(statement).into_iter().for_each(|inner| self.trace(inner, survey));
        }
    }
}

/// All that a statement does.
enum Effect {
    /// It puts a value in the trace.
    Shows,
    Sets(Cell),
    Other,
}

fn effect(statement: &Stmt, survey: &mut Survey) -> Effect {
    let footprint = survey.of_head(statement);
    match (statement, footprint.writes.len()) {
        _ if footprint.may_fault => Effect::Other,
        (Stmt::Note(..), 0) => Effect::Shows,
        (Stmt::Set(variable, _), 1) => Effect::Sets(Cell::Variable(*variable)),
        (Stmt::SetLocal(local, _), 1) => Effect::Sets(Cell::Local(*local)),
        _ => Effect::Other,
    }
}

fn prune(block: &mut Block, needed: &BTreeSet<Cell>, survey: &mut Survey) {
    block.retain_mut(|statement| {
        blocks_mut(statement).into_iter().for_each(|inner| prune(inner, needed, survey));
        match (effect(statement, survey), statement) {
            (Effect::Sets(cell), _) => return needed.contains(&cell),
            (Effect::Shows, Stmt::Note(_, value)) => *value = None,
            _ => {}
        }
        true
    });
}
