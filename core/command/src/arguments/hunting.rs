//! The options of the search for violations.

use std::path::PathBuf;

use assay_report::hunting::HuntingOptions;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Hunting")]
pub struct Hunting {
    /// List an array of mixes with every choice for any N variation points, from 2 to 6 [default:
    /// every mix if --runs allows, and otherwise 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=6))]
    t: Option<u8>,
    /// Hunt even where another engine settles the question, as `verify --free` does
    #[arg(long)]
    always_hunt: bool,
    /// Save the first catch as SysML text, to be loaded beside the model
    #[arg(long, value_name = "FILE")]
    pub individual: Option<PathBuf>,
}

impl Hunting {
    pub fn options(&self) -> HuntingOptions {
        HuntingOptions { t: self.t, always_hunt: self.always_hunt }
    }
}
