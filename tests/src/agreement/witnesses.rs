//! Each witness replays: as a link carries it, and as a file does.

use assay_report::{Conclusion, FindingCode, Question, Request, WitnessFile};

use super::{Agreement, Tally, Trial, expect};

/// A link names its engine. Where a model has two faults, another engine may answer with the other.
pub(super) fn replay(
    trial: &Trial,
    engine: &str,
    question: &Question,
    found: &Conclusion,
    tally: &mut Tally,
) -> Agreement {
    let Some(witness) = found.witness.as_ref().filter(|_| found.verdict.is_witnessed()) else {
        return Ok(());
    };
    tally.compared("A witness replays, from a link and from a file", true);
    let linked = trial
        .answer(Request { replay: Some(witness.clone()), ..Trial::request(engine, question) })?;
    if !linked.replay.as_ref().is_some_and(|it| it.confirmed) {
        return Err(format!(
            "the witness of `{}` does not replay: {:?}",
            found.standing, linked.replay
        ));
    }
    let saved = WitnessFile::decode(&WitnessFile::of(question, witness)?.encode())?;
    let rerun = trial.ask("run", &saved.into_question())?;
    let differs = rerun.findings.iter().any(|it| it.code == FindingCode::ReplayDiffers);
    expect(
        rerun.verdict == found.verdict && !differs,
        "a witness file gives another run",
        found,
        &rerun,
    )
}
