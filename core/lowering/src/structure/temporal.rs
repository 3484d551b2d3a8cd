//! The calcs that speak of states and runs: `isStateActive`, `eventually` and `mustAlways`.
//!
//! A model declares them itself, with no body. A quantifier lowers to the call of a function that
//! fails, so it can only have a value once a property has taken it apart.

use assay_model::{Argument, ElementId};
use assay_report::Place;
use assay_runtime::ir::{Expr, Lowered, Refusal};

use super::{Scope, Structure};
use crate::build;
use crate::term::Term;

impl Structure<'_> {
    /// `None` if the callee is none of them.
    pub(super) fn temporal_call(
        &mut self,
        scope: Scope,
        callee: ElementId,
        arguments: &[Argument],
        place: Place,
    ) -> Lowered<Option<Term>> {
        let model = self.model;
        let (Some(name @ ("isStateActive" | "eventually" | "mustAlways")), [argument]) =
            (model.0.name(callee), arguments)
        else {
            return Ok(None);
        };
        if model.states_result(callee) || model.inputs(callee).len() != 1 {
            return Ok(None);
        }
        if let Some((_, refusal)) = &self.withheld {
            return Err(refusal.clone());
        }
        let operand = &argument.value;
        if name == "isStateActive" {
            return self.is_state_active(scope, operand).map(|it| Some(Term::boolean(it)));
        }
        let refusal = Refusal::unsupported(format!("`{name}` here"), place)
            .with_help("write it in the constraint itself");
        if self.instances.in_frame(scope.instance) {
            return Err(refusal);
        }
        let (test, text) = (self.condition(scope, operand)?, model.excerpt(operand.place));
        let is_universal = name == "mustAlways";
        let (test, text) =
            if is_universal { (build::not(test), format!("not ({text})")) } else { (test, text) };
        let function = self.function(text, Expr::Fail(refusal.into_fault().into()));
        self.possibilities.insert(function, test);
        let call = Expr::Call(function, Vec::new(), place);
        Ok(Some(Term::boolean(if is_universal { build::not(call) } else { call })))
    }

    fn is_state_active(&mut self, scope: Scope, state: &assay_model::Expr) -> Lowered<Expr> {
        let instance = self.one_instance(scope, state)?;
        let found = self.program.chart.states.iter().find(|it| it.instance == instance);
        found.map(|it| build::is(it.active_when.0, it.active_when.1)).ok_or_else(|| {
            let text = self.model.excerpt(state.place);
            let construct = format!("`isStateActive` of `{text}`, which is no running state here");
            Refusal::unsupported(construct, state.place)
        })
    }
}
