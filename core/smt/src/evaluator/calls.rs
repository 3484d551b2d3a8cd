//! Calls, inlined. A function is evaluated once for each set of values that it can see.

use std::collections::BTreeSet;
use std::rc::Rc;

use assay_runtime::ir::{Expr, FunctionId, Op, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use super::path::{Cell, Path};
use super::{Evaluation, Evaluator, State, nothing};
use crate::syntax::expressions;
use crate::{Symbolic, Term};

#[derive(Default)]
pub struct Calls {
    reads: FxHashMap<FunctionId, Reads>,
    /// By the function, and its arguments followed by the values of the cells that it reads.
    results: FxHashMap<(FunctionId, Vec<Symbolic>), Evaluation<Symbolic>>,
}

/// What a function may depend on besides its arguments, itself or through others.
#[derive(Default)]
struct Reads {
    cells: BTreeSet<usize>,
    has_tool: bool,
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, function: FunctionId, arguments: Vec<Symbolic>) -> Symbolic {
        if self.path.has_ended() {
            return nothing();
        }
        let program = self.program;
        let reads = self.calls.reads.entry(function).or_insert_with(|| reads(program, function));
        let cells = Vec::from_iter(reads.cells.iter().map(|&index| Cell::Shared(index)));
        let seen = Vec::from_iter(cells.iter().map(|&cell| self.read(cell)));
        let key = (function, [&arguments[..], &seen].concat());
        let result = self.calls.results.get(&key).cloned().unwrap_or_else(|| {
            let result = self.enter(function, arguments, cells.into_iter().zip(seen).collect());
            self.calls.results.insert(key, result.clone());
            result
        });
        result.faults.into_iter().for_each(|raised| self.raise(raised));
        result.value
    }

    /// On a path of its own, so that the result serves every caller.
    fn enter(
        &mut self,
        function: FunctionId,
        arguments: Vec<Symbolic>,
        seen: Vec<(Cell, Symbolic)>,
    ) -> Evaluation<Symbolic> {
        let is_pure = seen.is_empty() && !self.calls.reads[&function].has_tool;
        let callee = Path { guard: Term::TRUE, writes: Rc::new(seen.into_iter().collect()) };
        let caller = std::mem::replace(&mut self.path, callee);
        let (faults, forcing) =
            (std::mem::take(&mut self.faults), std::mem::take(&mut self.forcing));
        let known: Option<Vec<_>> = arguments.iter().map(|it| it.as_known().cloned()).collect();
        let value = match known.filter(|_| is_pure) {
            Some(known) => match self.interpreter.call(function, &known) {
                Ok(value) => Symbolic::known(value),
                Err(fault) => {
                    self.fail(Term::TRUE, &fault);
                    nothing()
                }
            },
            None => {
                let function = &self.program.functions[function.index()];
                for (&parameter, argument) in function.parameters.iter().zip(arguments) {
                    self.set_local(parameter, argument);
                }
                self.expr(&function.body)
            }
        };
        (self.path, self.forcing) = (caller, forcing);
        Evaluation { value, faults: std::mem::replace(&mut self.faults, faults) }
    }
}

fn reads(program: &Program, function: FunctionId) -> Reads {
    let (mut reads, mut functions) = (Reads::default(), FxHashSet::from_iter([function]));
    let (mut locals, mut pending) = (FxHashSet::default(), Vec::new());
    pending.push(&program.functions[function.index()].body);
    while let Some(body) = pending.pop() {
        for expr in expressions(body) {
            match *expr {
                Expr::Variable(variable) => drop(reads.cells.insert(variable.index())),
                Expr::Oldest(queue, _) | Expr::TagAt(queue, _) | Expr::PayloadAt(queue, _) => {
                    reads.cells.insert(State::cell_of(program, queue));
                }
                Expr::Apply(Op::Tool(_), ..) => reads.has_tool = true,
                Expr::Call(callee, ..) if functions.insert(callee) => {
                    pending.push(&program.functions[callee.index()].body);
                }
                Expr::Local(local) if locals.insert(local) => {
                    pending.extend(&program.locals[local.index()].definition);
                }
                _ => {}
            }
        }
    }
    reads
}
