//! Engines, plans and the coordinator.
