//! Drivers of the other tools, which the benchmark times and the referees consult.

pub mod python;
pub mod spin;

pub type Failure = Box<dyn std::error::Error>;
