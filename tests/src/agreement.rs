//! Asks about one random model in many ways, and says where the answers disagree.

mod behaviour;
mod constraints;
mod symbolic;
mod tally;
mod trial;
mod witnesses;

use assay_random::{Model, Style};
use assay_report::{Conclusion, Extent, Verdict};
pub use tally::{Fate, Tally};
pub use trial::{BUDGET, Ending, Trial};

/// The error says what differs.
pub type Agreement = Result<(), String>;

/// Holds the engines that need no solver to one another.
pub fn among_engines(model: &Model, tally: &mut Tally) -> Agreement {
    let (plain, recast) = (Trial::new(model, Style::PLAIN)?, Trial::new(model, Style::RECAST)?);
    let reference = match model.kind.has_behaviour() {
        true => behaviour::agrees(&plain, &recast, tally)?,
        false => constraints::sampled(&plain, &recast, tally)?,
    };
    tally.model(model, reference);
    Ok(())
}

/// Holds the engines that use Z3 to those that do not. Every other model is given in its other style.
pub fn with_the_solver(model: &Model, tally: &mut Tally) -> Agreement {
    let trial = Trial::new(model, if model.turn(2) == 0 { Style::PLAIN } else { Style::RECAST })?;
    let found = match model.kind.has_behaviour() {
        true => symbolic::agrees(&trial, tally)?,
        false => constraints::solved(&trial, tally)?,
    };
    tally.model(model, found);
    Ok(())
}

pub fn is_proved(found: &Conclusion) -> bool {
    found.verdict.extent() == Some(Extent::Proved)
}

/// Whether every run was seen, though some may end in an error.
pub fn is_whole(found: &Conclusion) -> bool {
    found.verdict != Verdict::NotCovered
        && !found.bounds.iter().any(|it| it.reached)
        && found.reason.is_none()
}

/// Fails with both standings unless they agree.
fn expect(agrees: bool, what: &str, one: &Conclusion, other: &Conclusion) -> Agreement {
    let told = |it: &Conclusion| format!("{}\n    {}", it.summary, it.standing);
    if agrees { Ok(()) } else { Err(format!("{what}:\n  {}\n  {}", told(one), told(other))) }
}

/// Whether two answers to one question can both be true. Where a model has several faults, either
/// may be met first.
fn are_compatible(one: &Conclusion, other: &Conclusion) -> bool {
    match (is_proved(one), is_proved(other)) {
        (true, true) => one.verdict == other.verdict,
        (true, false) => !other.verdict.is_against(),
        (false, true) => !one.verdict.is_against(),
        (false, false) => true,
    }
}
