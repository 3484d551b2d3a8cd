//! Holds Assay to itself and to its peers, on as many random models as are asked for.

mod opensysml;
mod record;
mod spin;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::ExitCode;

use assay_random::{Model, Style, promela};
use assay_tests::agreement::{self, Agreement, Tally};
use assay_tests::peers::python::Python;
use clap::{Parser, Subcommand};

use assay_tests::peers::Failure;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The seed of the first model
    #[arg(long, global = true, default_value_t = 0)]
    from: u64,
    #[arg(long, global = true, default_value_t = 1)]
    models: u64,
}

#[derive(Subcommand)]
enum Command {
    /// Compare the engines that need no solver
    Engines,
    /// Compare `smt`, `prove` and `solve` with the other engines
    Solver,
    /// Compare with SPIN, which needs `spin` and `gcc`
    Spin,
    /// Compare outcome sets with OpenSysML
    Opensysml(Python),
    /// Save native answers, for the wasm tests to compare theirs with
    Record { file: PathBuf },
    /// Print each model in both styles, and as Promela
    Show,
}

#[derive(Default)]
struct Sitting {
    tally: Tally,
    disagreements: u64,
}

impl Sitting {
    /// A panic is a disagreement too, and the other models are still tried.
    fn hear(&mut self, model: &Model, compare: impl FnOnce(&Model, &mut Tally) -> Agreement) {
        let heard = catch_unwind(AssertUnwindSafe(|| compare(model, &mut self.tally)));
        if let Err(difference) = heard.unwrap_or_else(|_| Err("a panic".to_owned())) {
            self.disagreements += 1;
            eprintln!("model {}: {difference}", model.seed);
        }
    }
}

fn main() -> Result<ExitCode, Failure> {
    let Arguments { command, from, models } = Arguments::parse();
    let (models, mut sitting) = ((from..from + models).map(Model::draw), Sitting::default());
    match command {
        Command::Engines => models.for_each(|it| sitting.hear(&it, agreement::among_engines)),
        Command::Solver => models.for_each(|it| sitting.hear(&it, agreement::with_the_solver)),
        Command::Spin => spin::referee(models, &mut sitting)?,
        Command::Opensysml(python) => opensysml::referee(models, &python, &mut sitting)?,
        Command::Record { file } => {
            return record::record(models, &file).map(|()| ExitCode::SUCCESS);
        }
        Command::Show => {
            for model in models {
                let [plain, recast] = [Style::PLAIN, Style::RECAST].map(|it| model.sysml(it));
                let program = promela::program(&[(&model, model.reading.is_open)]);
                println!("// {:?}\n{plain}\n{recast}\n{program}", model.reading);
            }
            return Ok(ExitCode::SUCCESS);
        }
    }
    println!("{}\nDisagreements: {}", sitting.tally, sitting.disagreements);
    Ok(ExitCode::from(u8::from(sitting.disagreements > 0)))
}
