//! Calls, inlined. A function is evaluated once for each set of values that it can see.

use std::rc::Rc;

use assay_runtime::ir::FunctionId;
use rustc_hash::FxHashMap;

use super::path::{Cell, Path};
use super::{Evaluation, Evaluator, nothing};
use crate::footprint::Footprint;
use crate::{Symbolic, Term};

#[derive(Default)]
pub struct Calls {
    footprints: FxHashMap<FunctionId, Footprint>,
    /// By the function, and its arguments followed by the values of the cells that it reads.
    results: FxHashMap<(FunctionId, Vec<Symbolic>), Evaluation<Symbolic>>,
}

impl Evaluator<'_> {
    pub(super) fn call(&mut self, function: FunctionId, arguments: Vec<Symbolic>) -> Symbolic {
        if self.path.has_ended() {
            return nothing();
        }
        let footprint = (self.calls.footprints.entry(function))
            .or_insert_with(|| Footprint::of_function(self.program, function));
        let cells = Vec::from_iter(footprint.reads.iter().map(|&index| Cell::Shared(index)));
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
        let is_pure = seen.is_empty() && !self.calls.footprints[&function].has_tool;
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
