//! What questions about refinement and failures need, beside the rules and the properties.

use super::{Ground, StateId, VariableId};

#[derive(Clone, Debug, Default)]
pub struct Design {
    pub decomposition: Option<Decomposition>,
    /// Flags that start false. Each has a rule of the environment's that sets it, and none clears it.
    pub failure_modes: Vec<(Ground, VariableId)>,
    pub hazards: Vec<StateId>,
    /// Of the model's `FaultHypothesis`.
    pub max_order: Option<u32>,
}

/// Some contracts that are to come to another. The program's one property says that they do.
#[derive(Clone, Debug)]
pub struct Decomposition {
    pub parent: String,
    pub contracts: Vec<Ground>,
    /// One for each clause of the property.
    pub duties: Vec<Duty>,
    /// In a fault tree, for each contract, the position of the Boolean input that withdraws it.
    pub withdrawals: Vec<usize>,
    /// Connections, which make no two values equal.
    pub not_encoded: Vec<Ground>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Duty {
    /// An assumption of the contract at this position.
    Assumption(usize),
    /// One of the parent's.
    Guarantee { is_redefined: bool },
}
