//! `smt` against the plain search of `check`.

use assay_report::QuestionKind::{Outcomes, Sensitive};
use assay_report::{Conclusion, Question, Verdict};

use super::{BUDGET, Fate, Tally, Trial, are_compatible, expect, is_proved, is_whole, witnesses};

pub(super) fn agrees(trial: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let both = |mut question: Question| {
        question.options.no_reduction = true;
        Ok::<_, String>((trial.ask("smt", &question)?, trial.ask("check", &question)?))
    };
    let (solved, checked) = both(trial.holds())?;
    witnesses::replay(trial, &trial.holds(), &solved, tally)?;
    tally.compared("`smt` and `check`, on the property", solved.verdict != Verdict::NotCovered);
    expect(are_compatible(&solved, &checked), "`smt` and `check`", &solved, &checked)?;
    // Each gives a shortest witness, so `smt` has one if that of `check` is within its depth.
    let length = |found: &Conclusion| found.witness.as_ref().map(|it| it.length());
    let is_near = checked.verdict.is_against() && length(&checked) < Some(BUDGET.unroll as usize);
    let is_as_short = match solved.verdict {
        Verdict::NotCovered => true,
        _ if (solved.verdict, solved.end) == (checked.verdict, checked.end) => {
            length(&solved) == length(&checked)
        }
        _ => {
            !is_near
                || solved.verdict.is_against()
                || solved.reason.is_some()
                    && solved.stats.depth < length(&checked).unwrap_or(0) as u64
        }
    };
    expect(is_as_short, "witnesses of `smt` and `check`", &solved, &checked)?;

    if trial.model.seed / 20 % 2 == 0 {
        let (solved, checked) = both(trial.closed(Outcomes))?;
        let (some, all) = (trial.endings(&solved), trial.endings(&checked));
        tally.compared("`smt` and `check`, on outcomes", is_proved(&solved) && is_whole(&checked));
        let agrees = !is_whole(&checked)
            || if is_proved(&solved) { some == all } else { some.is_subset(&all) };
        expect(agrees, "outcomes of `smt` and `check`", &solved, &checked)?;
    } else {
        let (solved, checked) = both(trial.closed(Sensitive))?;
        tally.compared(
            "`smt` and `check`, on sensitivity",
            is_proved(&solved) || is_proved(&checked),
        );
        expect(
            are_compatible(&solved, &checked),
            "sensitivity by `smt` and `check`",
            &solved,
            &checked,
        )?;
    }
    Ok(Fate::of(&solved))
}
