//! The options of properties over whole runs.

use assay_report::temporal::TemporalOptions;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Properties of runs")]
pub struct Temporal {
    /// Exit with 1 if something is uncovered
    #[arg(long)]
    cover_required: bool,
}

impl Temporal {
    pub fn options(&self) -> TemporalOptions {
        TemporalOptions { cover_required: self.cover_required }
    }
}
