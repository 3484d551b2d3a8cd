//! Times the `assay` command and each peer in turn, and keeps the best time of each.

use std::fs;
use std::path::Path;

use serde::Serialize;

use crate::Failure;
use crate::process::{self, amount};
use crate::rows::{Peer, Row};
use crate::spin::Verifier;
use assay_tests::peers::python::{Python, Reply};

/// Work that takes longer than this is timed once.
const LONG_SECONDS: f64 = 8.0;

#[derive(Serialize)]
pub struct Timing {
    name: String,
    /// So that the page can be given the same.
    text: String,
    command: String,
    expected: String,
    states: Option<u64>,
    ours: Measure,
    /// Of a search.
    on_two_threads: Option<f64>,
    peer: Option<Measure>,
}

#[derive(Clone, Copy, Serialize)]
struct Measure {
    tool: &'static str,
    seconds: f64,
    /// In the row's unit, or else 1.
    work: u64,
    mebibytes: Option<f64>,
}

type Rival<'a> = Box<dyn Fn() -> Result<Measure, Failure> + 'a>;

pub fn time(row: Row, assay: &Path, python: &Python, rounds: u32) -> Result<Timing, Failure> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("model.sysml"), &row.text)?;
    let ask = |jobs: Option<&str>| -> Result<_, Failure> {
        let arguments = Vec::from_iter(row.command.split(' ').chain(["model.sysml"]).chain(jobs));
        let ran = process::run(assay, &arguments, folder.path())?;
        let work = work(&row, &ran.printed.replace(',', ""), &row.expected)?;
        Ok((
            Measure { tool: "Assay", seconds: ran.seconds, work, mebibytes: Some(ran.mebibytes) },
            ran.printed,
        ))
    };
    let (rival, is_search) = (rival(&row, python)?, row.command.contains("--engine check"));
    let (mut ours, mut paired, mut theirs, mut states) = (Vec::new(), Vec::new(), Vec::new(), None);
    for _ in 0..rounds {
        let (alone, printed) = ask((row.command != "validate").then_some("--jobs=1"))?;
        ours.push(alone);
        if is_search {
            let (measure, also_printed) = ask(Some("--jobs=2"))?;
            if also_printed != printed {
                return Err(format!(
                    "{}: two threads gave another answer: {also_printed}",
                    row.name
                )
                .into());
            }
            paired.push(measure);
            states = amount(&printed, "states");
        }
        theirs.extend(rival.as_ref().map(|time| time()).transpose()?);
        if alone.seconds > LONG_SECONDS {
            break;
        }
    }
    drop(rival);
    let best = |all: Vec<Measure>| all.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let Row { name, text, command, expected, .. } = row;
    let (ours, on_two_threads) =
        (best(ours).ok_or("no round was run")?, best(paired).map(|it| it.seconds));
    Ok(Timing { name, text, command, expected, states, ours, on_two_threads, peer: best(theirs) })
}

/// How much an answer counts, once it is seen to be right.
fn work(row: &Row, answer: &str, expected: &str) -> Result<u64, Failure> {
    let work = row.unit.map_or(Some(1), |unit| amount(answer, unit));
    work.filter(|_| answer.contains(expected))
        .ok_or_else(|| format!("{}: a wrong answer: {answer:.2000}", row.name).into())
}

/// `None` if the row has no peer that is installed.
fn rival<'a>(row: &'a Row, python: &'a Python) -> Result<Option<Rival<'a>>, Failure> {
    Ok(Some(match &row.peer {
        Some(Peer::Spin { promela, sizes, states }) => {
            let verifier = Verifier::build(promela, sizes)?;
            Box::new(move || {
                let ran = verifier.verify(*states)?;
                Ok(Measure {
                    tool: "SPIN",
                    seconds: ran.seconds,
                    work: 1,
                    mebibytes: Some(ran.mebibytes),
                })
            })
        }
        Some(Peer::OpenSysml { text, commands, besides, expected }) if python.has_opensysml() => {
            Box::new(move || {
                let Reply { mut seconds, reply } = python.opensysml(text, commands, &[])?;
                if !besides.is_empty() {
                    seconds -= python.opensysml(text, besides, &[])?.seconds;
                }
                Ok(Measure {
                    tool: "OpenSysML",
                    seconds,
                    work: work(row, &reply, expected)?,
                    mebibytes: None,
                })
            })
        }
        Some(Peer::Longeron { model, subject, expected, evaluations }) if python.has_longeron() => {
            Box::new(move || {
                let Reply { seconds, reply } = python.longeron(model, subject)?;
                if !reply.starts_with(expected) {
                    return Err(format!("{}: in Longeron, {reply}", row.name).into());
                }
                Ok(Measure { tool: "Longeron", seconds, work: *evaluations, mebibytes: None })
            })
        }
        _ => return Ok(None),
    }))
}

pub fn describe(Timing { name, ours, peer, .. }: &Timing) -> String {
    let rate = |measure: &Measure| measure.work as f64 / measure.seconds;
    let beside =
        peer.map(|it| format!("; {:.2} times as fast as {}", rate(ours) / rate(&it), it.tool));
    format!("{name}: {:.3} s{}", ours.seconds, beside.unwrap_or_default())
}
