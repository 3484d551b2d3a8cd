//! Times the `assay` command on one job and on two.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use assay_tests::families::independent;
use serde::Serialize;

use crate::Failure;

const FLIGHT: &str = include_str!("flight.sysml");
const GRID: &str = "--range mass=1..1000 --range charge=1..1000 --runs 1000000";

#[derive(Serialize)]
pub struct Throughput {
    name: &'static str,
    /// The model and the command, so that the page can be given the same.
    text: String,
    command: String,
    /// Rows or runs.
    count: u64,
    /// On one job, and on two.
    seconds: [f64; 2],
}

pub fn time(assay: &Path, rounds: u32) -> Result<Vec<Throughput>, Failure> {
    let explored = independent(3, 6);
    let runs = explored.expected["linearizations"];
    let explore = "outcomes --engine explore --runs 20000000 --states 100000000".to_owned();
    let loads = [
        ("long sweep", FLIGHT, format!("sweep --subject Flight::Endurance {GRID}"), 1_000_000),
        ("short rows", FLIGHT, format!("sweep --subject Flight::Hover {GRID}"), 1_000_000),
        ("long explore", &explored.text, explore, runs),
    ];
    let folder = tempfile::tempdir()?;
    let model = folder.path().join("model.sysml");
    let mut timings = Vec::new();
    for (name, text, arguments, count) in loads {
        fs::write(&model, text)?;
        let (mut seconds, mut first) = ([f64::INFINITY; 2], None);
        for jobs in (0..rounds).flat_map(|_| [1, 2]) {
            let mut command = Command::new(assay);
            command.args(arguments.split(' ')).arg(&model).arg(format!("--jobs={jobs}"));
            let started = Instant::now();
            let output = command.output()?;
            seconds[jobs - 1] = seconds[jobs - 1].min(started.elapsed().as_secs_f64());
            let answer = String::from_utf8(output.stdout)?;
            let is_right = output.status.success()
                && answer.replace(',', "").contains(&format!(": {count} "))
                && answer == *first.get_or_insert_with(|| answer.clone());
            if !is_right {
                return Err(format!("{name}: a wrong answer on {jobs} jobs: {answer}").into());
            }
        }
        timings.push(Throughput {
            name,
            text: text.to_owned(),
            command: arguments,
            count,
            seconds,
        });
    }
    Ok(timings)
}

pub fn describe(&Throughput { name, count, seconds: [one, two], .. }: &Throughput) -> String {
    let [alone, paired] = [one, two].map(|seconds| count as f64 / seconds);
    format!("{name}: {alone:.0} a second on one job, {paired:.0} on two; {:.2} times", one / two)
}
