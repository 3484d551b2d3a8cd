//! Patterns, recovery, modality and liveness.
