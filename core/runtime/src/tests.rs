//! The interpreter, tested on programs built by hand.

mod expressions;
mod limits;
mod moves;
mod operations;
mod passes;
mod properties;
mod schedules;
mod sketch;
mod stubborn;
