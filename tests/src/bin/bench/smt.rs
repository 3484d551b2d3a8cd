//! `smt` beside OpenSysML's, both on the same native Z3.

use std::env;
use std::path::PathBuf;
use std::time::Instant;

use assay_report::{Extent, Question, Verdict};
use assay_tests::families::{Case, lost_update};
use assay_tests::{by, report};
use serde::Serialize;

use crate::Failure;
use assay_tests::peers::python::{Python, Reply};

const PROPERTY: &str = "Bench::Main::atMostN";
/// The workers, and the moves that the peer needs to cover every run.
const SIZES: [(u32, u32); 2] = [(2, 10), (3, 13)];

pub const ABSENT: &str = "skipped: this Python has no OpenSysML; give it one with \
                          `pip install jupyter-opensysml-kernel==0.11.0 jupyter_client`";

#[derive(Serialize)]
pub struct Timing {
    name: String,
    seconds: f64,
    opensysml_seconds: f64,
}

/// Assay's time runs from the text to the report. The peer's leaves out starting and loading.
pub fn time(python: &Python, rounds: u32) -> Result<Vec<Timing>, Failure> {
    let time_one = |(workers, depth)| {
        let (case, name) = (lost_update(workers), format!("lost_update {workers}"));
        let mut timing = Timing { name, seconds: f64::INFINITY, opensysml_seconds: f64::INFINITY };
        for _ in 0..rounds {
            timing.seconds = timing.seconds.min(ours(&case)?);
            timing.opensysml_seconds = timing.opensysml_seconds.min(theirs(python, &case, depth)?);
        }
        Ok(timing)
    };
    SIZES.into_iter().map(time_one).collect()
}

fn ours(case: &Case) -> Result<f64, Failure> {
    let started = Instant::now();
    let report = report(&case.text, by("smt", Question::holds(&case.subject, PROPERTY)));
    let seconds = started.elapsed().as_secs_f64();
    let found = &report.answers.first().ok_or("there is no answer")?.conclusion;
    match found.verdict {
        Verdict::Holds(Extent::Proved) => Ok(seconds),
        _ => Err(format!("a wrong answer: {}", found.standing).into()),
    }
}

fn theirs(python: &Python, case: &Case, depth: u32) -> Result<f64, Failure> {
    let commands = [
        "%engine smt".to_owned(),
        format!("%check-property {PROPERTY}"),
        format!("%check-bounds depth={depth}"),
        format!("%action {}", case.subject),
    ];
    // The peer takes the first `z3` on the path.
    let z3 = env::var_os("ASSAY_Z3").and_then(|it| Some(PathBuf::from(it).parent()?.to_owned()));
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(z3.into_iter().chain(env::split_paths(&path)))?;
    let settings = [("PATH", path), ("OPENSYSML_SMT_TIMEOUT", "4m".into())];
    let Reply { seconds, reply } = python.opensysml(&case.text, &commands, &settings)?;
    match reply.contains("holds (proved") {
        true => Ok(seconds),
        false => Err(format!("the peer did not prove the property:\n{reply}").into()),
    }
}

pub fn describe(timing: &Timing) -> String {
    let Timing { name, seconds, opensysml_seconds } = timing;
    let ratio = opensysml_seconds / seconds;
    format!(
        "{name}: smt {seconds:.3} s; OpenSysML {opensysml_seconds:.3} s; {ratio:.1} times as fast"
    )
}
