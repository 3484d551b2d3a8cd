//! The Apollo 11 model, and renamed copies of it as one model: time and memory should keep step.

use std::fs;
use std::path::Path;

use assay_tests::corpus;
use serde::Serialize;

use crate::{Failure, process};

const COPIES: [u32; 2] = [1, 10];
/// Each search is cut short, as its length is the budget's doing and not the model's.
const COMMANDS: [&[&str]; 2] =
    [&["validate", "."], &["verify", ".", "--jobs=1", "--engine=check", "--states=1000"]];

#[derive(Serialize)]
pub struct Timing {
    command: &'static str,
    copies: u32,
    processor_seconds: f64,
    mebibytes: f64,
    /// The last line that was printed, which counts the files or the answers.
    tally: String,
}

pub fn time(assay: &Path, rounds: u32) -> Result<Vec<Timing>, Failure> {
    let Some(apollo) = corpus::path("apollo") else { return Ok(Vec::new()) };
    let mut timings = Vec::new();
    for copies in COPIES {
        let folder = tempfile::tempdir()?;
        for (index, file) in corpus::files(&apollo).iter().enumerate() {
            let text = fs::read_to_string(file)?;
            for copy in 0..copies {
                // The name of each of its packages has one of these words.
                let rename = |text: String, word| text.replace(word, &format!("{word}{copy}"));
                let text = ["Package", "Apollo11Model"].into_iter().fold(text.clone(), rename);
                fs::write(folder.path().join(format!("{copy}-{index}.sysml")), text)?;
            }
        }
        for arguments in COMMANDS {
            let runs = (0..rounds).map(|_| process::run(assay, arguments, folder.path()));
            let runs = runs.collect::<Result<Vec<_>, _>>()?.into_iter();
            let best = runs.min_by(|a, b| a.processor_seconds.total_cmp(&b.processor_seconds));
            timings.extend(best.map(|it| Timing {
                command: arguments[0],
                copies,
                processor_seconds: it.processor_seconds,
                mebibytes: it.mebibytes,
                tally: it.printed.lines().last().unwrap_or_default().to_owned(),
            }));
        }
    }
    Ok(timings)
}

pub fn describe(timing: &Timing) -> String {
    let Timing { command, copies, processor_seconds, mebibytes, tally } = timing;
    format!("{command:8} x{copies:<2} {processor_seconds:6.2} s {mebibytes:5.0} MiB  {tally}")
}
