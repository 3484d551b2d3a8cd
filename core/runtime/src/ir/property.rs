//! What is claimed of a subject.

use assay_report::Place;

use super::{FunctionId, Observable, Refusal};

#[derive(Clone, Debug)]
pub struct Property {
    /// Unique in the program. `Setup::properties` takes it back.
    pub name: String,
    pub place: Place,
    /// The model claims that it holds, or the user asked.
    pub is_asserted: bool,

    /// Violated where a clause applies and is false. Vacuous if none ever applies.
    pub clauses: Result<Vec<Clause>, Refusal>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub name: String,
    /// As written.
    pub text: String,
    pub place: Place,
    /// The clause applies where this holds.
    pub assumption: Option<FunctionId>,
    pub test: FunctionId,
    /// The values that explain a failure.
    pub operands: Vec<Observable>,
}
