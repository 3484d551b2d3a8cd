//! Inputs that the host gives anew before each start, so that one program serves many runs.

use assay_model::Model;
use assay_runtime::Value;
use assay_runtime::ir::{Expr, Lowered, Program, Refusal, Type, VariableRole};

use super::declared::{Declared, Memo, Scalar};
use super::instances::Location;
use super::structure::{Given, Structure};
use super::term::{Denoted, Term};
use super::{check_subject, settle, subject};
use crate::Setup;

/// Some values for one input.
pub struct Domain {
    /// Its values are the expressions, in order, all in the unit of the first.
    pub program: Program,
    /// The input is declared a whole number.
    pub is_whole: bool,
}

pub fn lower_domain(
    model: &Model,
    setup: &Setup,
    path: &str,
    expressions: &[String],
) -> Result<Domain, Refusal> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    check_subject(model, setup)?;
    let is_whole = std::cell::Cell::new(false);
    let program = settle(model, setup, |structure, setup| {
        subject::instantiate(structure, setup)?;
        is_whole.set(subject::find(structure, path)?.iter().all(|at| {
            let scalar = model.scalar(at.feature);
            matches!(scalar, Some(Scalar::Integer | Scalar::Natural | Scalar::Positive))
        }));
        let (mut terms, mut ty) = (Vec::new(), Type::default());
        for text in expressions {
            let (scope, written) = structure.typed_in(text)?;
            let term = structure.term(scope, &written)?;
            ty = ty.join(&term.ty, written.place)?;
            terms.push((text, term, written.place));
        }
        for (text, term, place) in terms {
            let term = Term { expr: structure.convert(term, &ty.base, place)?, ty: ty.clone() };
            let value = structure.observable(text.clone(), Ok(term), true);
            structure.program.values.push(value);
        }
        Ok(())
    })?;
    Ok(Domain { program, is_whole: is_whole.get() })
}

/// Gives the features that the path names.
pub fn declare(structure: &mut Structure, path: &str, ty: &Type) -> Lowered<Vec<Location>> {
    let variable =
        structure.variable(path.to_owned(), ty.clone(), VariableRole::Data, Value::Unset);
    structure.program.inputs.push(variable);
    let found = subject::find(structure, path)?;
    for &at in &found {
        let term = Term { expr: Expr::Variable(variable), ty: ty.clone() };
        subject::give_once(structure, at, Given::Denoted(Denoted::Value(term)))?;
    }
    Ok(found)
}
