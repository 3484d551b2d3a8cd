//! The interpreter: lowering, compiled code and the transition system.
