//! Cases as data, corpus runs and benchmarks.
