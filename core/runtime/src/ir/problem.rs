//! What a question leaves free, for a solver or a search to choose.

#[derive(Clone, Debug, Default)]
pub struct Freedom {}
