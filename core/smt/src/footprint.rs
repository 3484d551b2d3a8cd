//! The cells of a state that some code may read and write, itself or through its calls.

use std::collections::BTreeSet;

use assay_runtime::ir::{Expr, FunctionId, Mover, Op, Program, Rule, Stmt, VariableRole};
use assay_runtime::passes::{heads, reached_from, statements};

use crate::State;

#[derive(Debug, Default)]
pub struct Footprint {
    pub reads: BTreeSet<usize>,
    /// Without scratch variables, which no other move sees.
    pub writes: BTreeSet<usize>,
    pub has_tool: bool,
    /// Any move of the system holds it back.
    is_clock: bool,
}

impl Footprint {
    pub fn of_function(program: &Program, function: FunctionId) -> Self {
        Footprint::of_expressions(program, vec![&program.functions[function.index()].body])
    }

    pub fn of_rule(program: &Program, rule: &Rule) -> Self {
        let roots = statements(&rule.body).flat_map(heads);
        let mut footprint = Footprint::of_expressions(program, roots.collect());
        footprint.reads.extend(rule.needs.map(|variable| variable.index()));
        footprint.writes.extend(statements(&rule.body).filter_map(|statement| match *statement {
            Stmt::Set(variable, _) => {
                let is_kept = program.variables[variable.index()].role != VariableRole::Scratch;
                is_kept.then_some(variable.index())
            }
            Stmt::Enqueue(queue, ..) | Stmt::Dequeue(queue, _) => {
                Some(State::cell_of(program, queue))
            }
            _ => None,
        }));
        Footprint { is_clock: rule.mover == Mover::Clock, ..footprint }
    }

    fn of_expressions<'p>(program: &'p Program, roots: Vec<&'p Expr>) -> Self {
        let mut footprint = Footprint::default();
        for expr in reached_from(program, roots) {
            match *expr {
                Expr::Variable(variable) => footprint.reads.extend([variable.index()]),
                Expr::Oldest(queue, _) | Expr::TagAt(queue, _) | Expr::PayloadAt(queue, _) => {
                    footprint.reads.insert(State::cell_of(program, queue));
                }
                Expr::Apply(Op::Tool(_), ..) => footprint.has_tool = true,
                _ => {}
            }
        }
        footprint
    }

    /// Whether two moves in a row, one of each, could have come the other way round to the same end.
    pub fn commutes_with(&self, other: &Footprint) -> bool {
        let disturbs = |one: &Footprint, other: &Footprint| {
            one.is_clock
                || !one.writes.is_disjoint(&other.reads)
                || !one.writes.is_disjoint(&other.writes)
        };
        !disturbs(self, other) && !disturbs(other, self)
    }
}
