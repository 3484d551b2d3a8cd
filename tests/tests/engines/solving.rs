//! Proofs and solutions of constraints.

mod freedom;
