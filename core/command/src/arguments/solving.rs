//! The options of questions that a solver answers.

use assay_report::solving::SolvingOptions;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub struct Solving {}

impl Solving {
    pub fn options(&self) -> SolvingOptions {
        SolvingOptions {}
    }
}
