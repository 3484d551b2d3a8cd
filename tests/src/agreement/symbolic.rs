//! `smt` against the plain search of `check`.

use assay_report::QuestionKind::{Outcomes, Sensitive};
use assay_report::{Conclusion, Question, Verdict};

use super::{
    Agreement, BUDGET, Fate, Tally, Trial, are_compatible, expect, is_proved, is_whole, witnesses,
};
use crate::reduction::plain;

pub(super) fn agrees(trial: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let fate = property(trial, tally)?;
    match trial.model.seed % 3 {
        0 => outcomes(trial, tally)?,
        1 => sensitivity(trial, tally)?,
        _ => free_start(trial, tally)?,
    }
    Ok(fate)
}

fn both(trial: &Trial, question: Question) -> Result<(Conclusion, Conclusion), String> {
    Ok((trial.ask("smt", &question)?, trial.ask("check", &plain(question))?))
}

fn property(trial: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let (solved, checked) = both(trial, trial.holds())?;
    witnesses::replay(trial, "smt", &trial.holds(), &solved, tally)?;
    tally.compared("`smt` and `check`, on the property", solved.verdict != Verdict::NotCovered);
    tally.compared("… where `smt` proved it by induction", solved.standing.contains("k-induction"));
    expect(are_compatible(&solved, &checked), "`smt` and `check`", &solved, &checked)?;
    // Each gives a shortest witness, so `smt` has one if that of `check` is within its reach.
    let length = |found: &Conclusion| found.witness.as_ref().map(|it| it.length());
    let is_near = checked.verdict.is_against() && length(&checked) < Some(BUDGET.unroll as usize);
    let is_as_short = match solved.verdict {
        Verdict::NotCovered => true,
        same if (same, solved.end) == (checked.verdict, checked.end) => {
            length(&solved) == length(&checked)
        }
        other => other.is_against() || !is_near,
    };
    expect(is_as_short, "witnesses of `smt` and `check`", &solved, &checked)?;
    Ok(Fate::of(&solved))
}

fn outcomes(trial: &Trial, tally: &mut Tally) -> Agreement {
    let (solved, checked) = both(trial, trial.closed(Outcomes))?;
    let (some, all) = (trial.endings(&solved), trial.endings(&checked));
    tally.compared("`smt` and `check`, on outcomes", is_whole(&solved) && is_whole(&checked));
    let agrees = if is_whole(&solved) { some == all } else { some.is_subset(&all) };
    expect(agrees || !is_whole(&checked), "outcomes of `smt` and `check`", &solved, &checked)
}

fn sensitivity(trial: &Trial, tally: &mut Tally) -> Agreement {
    let (solved, checked) = both(trial, trial.closed(Sensitive))?;
    let is_decided = is_proved(&solved) || solved.verdict.is_against();
    tally.compared("`smt` and `check`, on sensitivity", is_decided);
    expect(are_compatible(&solved, &checked), "sensitivity by `smt` and `check`", &solved, &checked)
}

/// One variable may start at 0, 1 or 2, and `check` tries each.
fn free_start(trial: &Trial, tally: &mut Tally) -> Agreement {
    let (name, mut free) = (trial.style.variable(0), trial.holds());
    free.options.assume = vec![format!("{name} <= 2")];
    free.options.free = vec![name.clone()];
    let (solved, hunted) = (trial.ask("smt", &free)?, trial.ask("hunt", &free)?);
    witnesses::replay(trial, "smt", &free, &solved, tally)?;
    expect(are_compatible(&solved, &hunted), "`smt` and `hunt`", &solved, &hunted)?;
    let mut fates = Vec::new();
    for value in 0..=2 {
        let mut fixed = plain(trial.holds());
        fixed.options.set = vec![(name.clone(), value.to_string())];
        fates.push(Fate::of(&trial.ask("check", &fixed)?));
    }
    let is_settled = is_proved(&solved) || solved.verdict.is_against();
    tally.compared("`smt` with a free input, and `check` at each value", is_settled);
    let agrees = match Fate::of(&solved) {
        Fate::Holds => !fates.contains(&Fate::Fails),
        Fate::Vacuous => !fates.contains(&Fate::Fails) && fates.iter().any(|&it| it != Fate::Holds),
        Fate::Fails => fates.iter().any(|it| !matches!(it, Fate::Holds | Fate::Vacuous)),
        Fate::Bounded | Fate::Refused => true,
    };
    if agrees {
        Ok(())
    } else {
        Err(format!("with `{name}` free: {}\n  at each value: {fates:?}", solved.standing))
    }
}
