//! Behaviour, checked by the solver.
