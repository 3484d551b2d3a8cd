//! How a design fits together: its contracts, the relations between them, and its ports.
//!
//! `clauses`, `topics` and `signature` read declarations alone. The rest lowers contracts as
//! properties of a design whose values are free, so that each witness is judged by the interpreter.

mod alignment;
mod clauses;
mod composition;
mod entailment;
mod signature;
mod topics;

use assay_model::ElementId;
use assay_runtime::ir::{Lowered, Program};

pub(crate) use self::clauses::GUARANTEEING;
pub use self::clauses::contracts;
pub use self::signature::{Mismatch, signature};
pub use self::topics::{Topic, has_failure_modes, topics};
use crate::behaviour::{Activity, Cast};
use crate::declared::Declared;
use crate::properties::Properties;
use crate::{Setup, check_subject, settle, subject};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Study {
    /// Nothing is lowered.
    Inventory,
    Consistency,
    /// The subject is the parent, or the only child.
    Refinement {
        parent: ElementId,
        children: Vec<ElementId>,
    },
    /// The contracts of the subject's parts, against one of its own.
    Composition {
        top: ElementId,
        may_fail: bool,
    },
}

pub(crate) fn lower(model: Declared, setup: &Setup, study: &Study) -> Lowered<Program> {
    match study {
        Study::Inventory => Ok(Program::default()),
        Study::Consistency => at_rest(model, setup, composition::consistency),
        Study::Refinement { parent, children } => {
            at_rest(model, setup, |it| alignment::refinement(it, setup, *parent, children))
        }
        &Study::Composition { top, may_fail } => {
            at_rest(model, setup, |it| composition::composition(it, top, may_fail))
        }
    }
}

/// Lowers properties of the subject with no behaviour.
fn at_rest(
    model: Declared,
    setup: &Setup,
    lower: impl Fn(&mut Properties) -> Lowered<()>,
) -> Lowered<Program> {
    check_subject(model, setup)?;
    settle(model, setup, |structure, setup| {
        subject::instantiate(structure, setup)?;
        let (cast, activity) = (&Cast::default(), &Activity::default());
        lower(&mut Properties { structure, cast, activity })?;
        structure.close_freedom();
        entailment::find_withdrawals(&mut structure.program);
        Ok(())
    })
}
