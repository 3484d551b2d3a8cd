//! The options of properties over whole runs.

use assay_report::temporal::{Fairness, TemporalOptions};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Args)]
#[command(next_help_heading = "Properties of runs")]
pub struct Temporal {
    /// Exit with 1 if something is uncovered
    #[arg(long)]
    cover_required: bool,
    /// What no run puts off for ever, as in 'trigger t; transition T; state S'
    #[arg(long, value_name = "LIST")]
    fair: Vec<String>,
    /// Of --fair: what stays possible happens (weak, the default), or what is possible again and again
    #[arg(long, value_name = "STRENGTH", requires = "fair", value_parser = fairness())]
    fairness: Option<Fairness>,
}

impl Temporal {
    pub fn options(&self) -> TemporalOptions {
        TemporalOptions {
            cover_required: self.cover_required,
            fair: self.fair.clone(),
            fairness: self.fairness,
            graph: None,
        }
    }
}

fn fairness() -> impl TypedValueParser<Value = Fairness> {
    let words = PossibleValuesParser::new(Fairness::ALL.iter().map(|it| it.word()));
    words
        .map(|word| if word == Fairness::Strong.word() { Fairness::Strong } else { Fairness::Weak })
}
