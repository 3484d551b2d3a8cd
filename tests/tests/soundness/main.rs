//! What a verdict may claim. These tests are quick, as mutation testing runs them for each mutant.

mod composition;
mod dependence;
mod plans;
mod reach;
mod reduction;
mod replay;
mod schedules;
mod verdicts;
