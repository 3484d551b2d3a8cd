//! Writes native answers down, for `workers/tests/native.rs` to hold WebAssembly to.

use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufWriter, Write};
use std::path::Path;

use assay_analysis::Untimed;
use assay_random::{Model, Style};
use assay_report::QuestionKind::{Outcomes, Reach, Run};
use assay_report::Schedule;
use assay_tests::agreement::Trial;
use assay_tests::peers::Failure;

/// Each line has a model's text, and requests with the digests of their reports.
pub fn record(models: impl Iterator<Item = Model>, file: &Path) -> Result<(), Failure> {
    let mut file = BufWriter::new(File::create(file)?);
    for model in models {
        let trial = Trial::new(&model, Style::RECAST)?;
        let mut run = trial.closed(Run);
        run.options.schedule = Schedule::Seed(model.seed);
        let other = match model.turn(3) {
            _ if !model.kind.has_behaviour() => trial.sweep(),
            0 => trial.closed(Outcomes),
            1 => trial.closed(Reach),
            _ => run,
        };
        let answered = [trial.holds(), other].map(|question| {
            let (request, mut digest) = (Trial::request("auto", &question), DefaultHasher::new());
            let report = trial.workspace.answer(request.clone(), &mut Untimed);
            digest.write(&serde_json::to_vec(&report).expect("a report is plain data"));
            (request, digest.finish())
        });
        serde_json::to_writer(&mut file, &(&trial.workspace.sources()[0], answered))?;
        writeln!(file)?;
    }
    Ok(file.flush()?)
}
