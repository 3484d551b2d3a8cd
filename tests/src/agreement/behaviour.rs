//! On a behaviour, the plain search of `check` is the measure of all else.

use assay_analysis::Pace;
use assay_report::QuestionKind::{Holds, Outcomes, Reach, Run, Sensitive};
use assay_report::{Conclusion, FindingCode, Question, Request, Schedule, Verdict};

use super::{
    Agreement, Fate, Tally, Trial, are_compatible, expect, is_proved, is_whole, witnesses,
};
use crate::{pool, reduction};

pub(super) fn agrees(trial: &Trial, recast: &Trial, tally: &mut Tally) -> Result<Fate, String> {
    let holds = property(trial, recast, tally)?;
    outcomes(trial, recast, tally)?;
    // These cost as much again, so they take turns.
    match trial.model.turn(4) {
        0 => jobs(trial, tally)?,
        1 => unreachable_states(trial, tally)?,
        2 => other_readings(trial, tally)?,
        _ => drop(both_ways(
            trial,
            &Question { kind: Sensitive, property: None, ..trial.holds() },
            tally,
        )?),
    }
    Ok(Fate::of(&holds))
}

/// Asks `check` with reduction and without, and gives the second answer.
fn both_ways(trial: &Trial, question: &Question, tally: &mut Tally) -> Result<Conclusion, String> {
    let unreduced = reduction::plain(question.clone());
    let (reduced, plain) = (trial.ask("check", question)?, trial.ask("check", &unreduced)?);
    tally.compared("`check` with reduction and without", true);
    tally.compared("… where reduction left states out", reduced.stats.states < plain.stats.states);
    expect(reduction::agrees(&reduced, &plain), "reduced and plain", &reduced, &plain)?;
    Ok(plain)
}

fn is_settled(found: &Conclusion) -> bool {
    is_proved(found) || found.verdict.is_against()
}

fn property(trial: &Trial, recast: &Trial, tally: &mut Tally) -> Result<Conclusion, String> {
    let question = trial.holds();
    let checked = both_ways(trial, &question, tally)?;
    witnesses::replay(trial, "check", &question, &checked, tally)?;

    let explored = trial.ask("explore", &question)?;
    tally.compared(
        "`explore` and `check`, on the property",
        is_settled(&explored) && is_settled(&checked),
    );
    expect(are_compatible(&explored, &checked), "`explore` and `check`", &explored, &checked)?;
    if trial.model.turn(32) == 0 {
        let sampled = trial.ask("sequences", &question)?;
        tally.compared("`sequences` catches nothing that `check` proves", is_proved(&checked));
        expect(are_compatible(&sampled, &checked), "`sequences` and `check`", &sampled, &checked)?;
        witnesses::replay(trial, "sequences", &question, &sampled, tally)?;
    }

    let restated = recast.ask("check", &recast.holds())?;
    witnesses::replay(recast, "check", &recast.holds(), &restated, tally)?;
    let is_exact = is_settled(&checked) && !checked.bounds.iter().any(|it| it.reached);
    tally.compared("Renamed, reordered and in other units, on the property", is_exact);
    let is_same = !is_exact || Fate::of(&restated) == Fate::of(&checked);
    expect(
        is_same && are_compatible(&restated, &checked),
        "recast and plain",
        &restated,
        &checked,
    )?;
    Ok(checked)
}

fn outcomes(trial: &Trial, recast: &Trial, tally: &mut Tally) -> Agreement {
    let question = trial.closed(Outcomes);
    let checked = both_ways(trial, &question, tally)?;
    if !is_whole(&checked) {
        return Ok(());
    }
    let all = trial.endings(&checked);

    let explored = trial.ask("explore", &question)?;
    tally.compared("`explore` and `check`, on outcomes", is_whole(&explored));
    let some = trial.endings(&explored);
    let agrees = if is_whole(&explored) { some == all } else { some.is_subset(&all) };
    expect(agrees, "outcomes of `explore` and `check`", &explored, &checked)?;

    let restated = recast.ask("check", &recast.closed(Outcomes))?;
    tally.compared("Renamed, reordered and in other units, on outcomes", true);
    expect(recast.endings(&restated) == all, "outcomes, recast and plain", &restated, &checked)?;

    let fixed = [Schedule::Reverse, Schedule::Declared][trial.model.turn(2)];
    for schedule in [fixed, Schedule::Seed(trial.model.seed), Schedule::Seed(1)] {
        let mut question = trial.closed(Run);
        question.options.schedule = schedule;
        let run = trial.ask("run", &question)?;
        tally.compared("A run ends in one of the outcomes", run.end.is_some());
        let is_listed =
            run.end.is_none_or(|end| all.contains(&trial.ending(end, &run.values, &run.states)));
        expect(is_listed, &format!("the run under {schedule} is no outcome"), &run, &checked)?;
    }
    Ok(())
}

fn jobs(trial: &Trial, tally: &mut Tally) -> Agreement {
    let request = Trial::request("all", &trial.closed(Outcomes));
    same_on_many_jobs(trial, request, tally)
}

pub(super) fn same_on_many_jobs(trial: &Trial, request: Request, tally: &mut Tally) -> Agreement {
    let [alone, pooled] = [Pace::of(1), Pace { jobs: 8, batch: 16 }]
        .map(|pace| pool::answer(&trial.workspace, request.clone(), pace));
    tally.compared("One job and eight give one report", true);
    let [one, eight] = [&alone, &pooled].map(|it| &it.report.answers[0].conclusion);
    expect(alone.report == pooled.report, "one job and eight", one, eight)
}

/// `reach` keeps a graph and slices in its own way, and a pattern runs a monitor.
fn unreachable_states(trial: &Trial, tally: &mut Tally) -> Agreement {
    let Some(&last) = trial.model.states().last() else { return Ok(()) };
    let (name, options) = (trial.style.state(last), trial.holds().options);
    let question =
        |kind, property| Question { property, options: options.clone(), ..trial.closed(kind) };
    let mut of_runs = |pattern| {
        let question = question(Holds, Some(format!("pattern={pattern}, p=state {name}")));
        let found = trial.ask("check", &question)?;
        witnesses::replay(trial, "check", &question, &found, tally).map(|()| found)
    };
    let (cover, existence) = (of_runs("cover")?, of_runs("existence")?);
    let is_inevitable = Fate::of(&existence) == Fate::Holds;
    tally.compared("A state that must come is covered", is_inevitable);
    expect(
        !is_inevitable || cover.verdict == Verdict::Covered,
        "`existence` and `cover`",
        &existence,
        &cover,
    )?;

    let reach = trial.ask("check", &question(Reach, None))?;
    let is_decided =
        is_proved(&reach) && matches!(cover.verdict, Verdict::Covered | Verdict::Uncovered);
    tally.compared("`reach` and `cover` agree on a state", is_decided);
    let unreachable = reach.findings.iter().filter(|it| it.code == FindingCode::UnreachableState);
    let is_unreachable =
        unreachable.flat_map(|it| &it.elements).any(|it| it.rsplit('.').next() == Some(&name));
    expect(
        !is_decided || is_unreachable == (cover.verdict == Verdict::Uncovered),
        "`reach` and `cover`",
        &reach,
        &cover,
    )
}

/// The options that the referees do not have.
fn other_readings(trial: &Trial, tally: &mut Tally) -> Agreement {
    let mut question = trial.holds();
    match trial.model.turn(12) / 4 {
        0 => question.options.horizon = Some("1 [s]".to_owned()),
        1 => question.options.keep_unaccepted = true,
        _ => question.options.statements_written = true,
    }
    let (checked, explored) =
        (both_ways(trial, &question, tally)?, trial.ask("explore", &question)?);
    witnesses::replay(trial, "check", &question, &checked, tally)?;
    expect(
        are_compatible(&explored, &checked),
        &format!("{:?}", question.options),
        &explored,
        &checked,
    )
}
