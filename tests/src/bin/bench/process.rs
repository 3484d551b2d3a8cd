//! Runs a program under GNU `time`, for its processor time and peak memory.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Failure;

pub struct Ran {
    pub seconds: f64,
    pub processor_seconds: f64,
    pub mebibytes: f64,
    pub printed: String,
}

pub fn run(program: &Path, arguments: &[&str], folder: &Path) -> Result<Ran, Failure> {
    let mut command = Command::new("time");
    command.args(["--quiet", "--format=%M %U %S", "--output=peak"]).arg(program).args(arguments);
    let started = Instant::now();
    let output = (command.current_dir(folder).output())
        .map_err(|error| format!("cannot run GNU `time`, which the benchmark needs: {error}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let figures = fs::read_to_string(folder.join("peak"))?;
    let figures = figures.split_whitespace().map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [kibibytes, user, system] = figures[..] else {
        return Err("GNU `time` did not give three figures".into());
    };
    let printed = String::from_utf8(output.stdout)?;
    Ok(Ran { seconds, processor_seconds: user + system, mebibytes: kibibytes / 1024.0, printed })
}

/// The number before the first mention of a unit, as in `1,024 states`.
pub fn amount(text: &str, unit: &str) -> Option<u64> {
    text.match_indices(&format!(" {unit}")).find_map(|(end, _)| {
        let before = text[..end].rsplit(|it: char| !it.is_ascii_digit() && it != ',').next()?;
        before.replace(',', "").parse().ok()
    })
}
