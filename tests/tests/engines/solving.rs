//! Proofs and solutions of constraints.
