//! The options of questions that a solver answers.

use std::path::PathBuf;

use assay_report::solving::{Objective, Sense, SolvingOptions};
use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub struct Solving {
    #[command(flatten)]
    objectives: Objectives,
    /// Prove each property of a structure, and name the facts that its proof uses
    #[arg(long)]
    why: bool,
    /// Save the proofs with their facts, for --evidence
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// For `verify`: ask what the file recorded, and say whether each proof is current or stale
    #[arg(long, value_name = "FILE", conflicts_with_all = ["free", "assume"])]
    pub evidence: Option<PathBuf>,
}

impl Solving {
    pub fn options(&self) -> SolvingOptions {
        SolvingOptions {
            objectives: self.objectives.0.clone(),
            why: self.why || self.record.is_some(),
            ..SolvingOptions::default()
        }
    }
}

/// In the order of the command line, which two derived lists would lose.
struct Objectives(Vec<Objective>);

impl Args for Objectives {
    fn augment_args(command: clap::Command) -> clap::Command {
        let option = |sense: Sense, alias, best| {
            let help =
                format!("For `solve`: find the {best} value. Repeatable, in order of priority");
            let option = Arg::new(sense.word()).long(sense.word()).alias(alias).help(help);
            option.value_name("EXPR").allow_hyphen_values(true).action(ArgAction::Append)
        };
        command.arg(option(Sense::Minimise, "minimize", "least")).arg(option(
            Sense::Maximise,
            "maximize",
            "greatest",
        ))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Objectives {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut objectives = Vec::new();
        for sense in [Sense::Minimise, Sense::Maximise] {
            let positions = matches.indices_of(sense.word()).into_iter().flatten();
            let given = matches.get_many::<String>(sense.word()).into_iter().flatten();
            let given = given.map(|text| Objective { sense, expression: text.clone() });
            objectives.extend(positions.zip(given));
        }
        objectives.sort_by_key(|(position, _)| *position);
        Ok(Objectives(objectives.into_iter().map(|(_, objective)| objective).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|objectives| *self = objectives)
    }
}
