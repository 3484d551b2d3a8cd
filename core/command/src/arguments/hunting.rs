//! The options of the search for violations.

use assay_report::hunting::HuntingOptions;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Hunting")]
pub struct Hunting {}

impl Hunting {
    pub fn options(&self) -> HuntingOptions {
        HuntingOptions {}
    }
}
