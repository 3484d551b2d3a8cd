//! On a constraint set, a sweep of every whole input is the measure of all else.

use assay_random::Kind;
use assay_report::{Cell, ColumnRole, Conclusion, Question, QuestionKind, RowStatus, Verdict};

use super::behaviour::same_on_many_jobs;
use super::{Fate, Tally, Trial, are_compatible, expect, witnesses};

/// The property's value in each row: empty where it does not apply, or fails.
fn truths(table: &Conclusion) -> Vec<(&Cell, RowStatus)> {
    let column = table.columns.iter().position(|it| it.role == ColumnRole::Property);
    table
        .rows
        .iter()
        .map(|row| (&row.cells[column.expect("it has a property")], row.status))
        .collect()
}

impl Fate {
    pub fn of_sweep(table: &Conclusion) -> Fate {
        let has = |truth| truths(table).iter().any(|(cell, _)| **cell == Cell::Boolean(truth));
        match table.verdict {
            Verdict::NotCovered => Fate::Refused,
            _ if table.is_against() || has(false) => Fate::Fails,
            _ if has(true) => Fate::Holds,
            _ => Fate::Vacuous,
        }
    }
}

pub(super) fn sampled(trial: &Trial, recast: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let (table, restated) =
        (trial.ask("sweep", &trial.sweep())?, recast.ask("sweep", &recast.sweep())?);
    tally.compared("Renamed, reordered and in other units, on each row of a sweep", true);
    expect(truths(&restated) == truths(&table), "sweeps, recast and plain", &restated, &table)?;
    let fate = Fate::of_sweep(&table);

    let hunter = if trial.model.turn(2) == 0 { trial } else { recast };
    let hunted = hunter.ask("hunt", &hunter.holds())?;
    witnesses::replay(hunter, "hunt", &hunter.holds(), &hunted, tally)?;
    // A length can fail between two whole values.
    let is_sound = trial.model.kind == Kind::Constraints && fate != Fate::Fails;
    tally.compared("`hunt` catches nothing where every row is true", is_sound);
    expect(!is_sound || !hunted.is_against(), "`hunt` and the sweep", &hunted, &table)?;
    if trial.model.turn(4) == 0 {
        same_on_many_jobs(trial, Trial::request("sweep", &trial.sweep()), tally)?;
    }
    Ok(fate)
}

pub(super) fn solved(trial: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let (question, is_whole) = (trial.holds(), trial.model.kind == Kind::Constraints);
    let (table, proof) = (trial.ask("sweep", &trial.sweep())?, trial.ask("prove", &question)?);
    witnesses::replay(trial, "prove", &question, &proof, tally)?;
    let (swept, fate) = (Fate::of_sweep(&table), Fate::of(&proof));
    tally.compared("`prove` and a sweep of every whole input", fate != Fate::Refused);
    let may_differ =
        !is_whole && (fate == Fate::Fails || (swept, fate) == (Fate::Vacuous, Fate::Holds));
    expect(
        fate == swept || fate == Fate::Refused || may_differ,
        "`prove` and the sweep",
        &proof,
        &table,
    )?;

    let hunted = trial.ask("hunt", &question)?;
    tally.compared("`hunt` refutes nothing that `prove` proves", fate == Fate::Holds);
    expect(are_compatible(&proof, &hunted), "`prove` and `hunt`", &proof, &hunted)?;

    let solution = trial.ask("solve", &Question { kind: QuestionKind::Solve, ..question })?;
    let has_row = truths(&table).iter().any(|(cell, _)| **cell == Cell::Boolean(true));
    tally.compared("`solve` and that sweep", solution.verdict != Verdict::NotCovered);
    let agrees = match solution.verdict {
        Verdict::Unsatisfiable => !has_row,
        Verdict::Satisfiable => has_row || !is_whole,
        _ => true,
    };
    expect(agrees, "`solve` and the sweep", &solution, &table)?;
    Ok(fate)
}
