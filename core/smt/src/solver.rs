//! What a host lends: one context of a solver that speaks SMT-LIB.

pub trait Solver {
    /// Runs whole commands, and gives all that they print. After an error the context is of no use.
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError>;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    #[error("the solver ran out of time; raise --solver-timeout")]
    Timeout,
    #[error("the solver failed: {0}")]
    Failed(String),
}
