//! The stepper's question: what there is to see and to do at one point of a run made by hand.

mod flow;
mod mail;

use assay_report::hunting::Truth;
use assay_report::stepping::{Mover, Offer, PropertyHere, Standpoint, Stepping, Watch};
use assay_report::{End, Step, Verdict, counted};
use assay_runtime::ir::{self, FaultKind, Property};
use assay_runtime::{End as Rest, Interpreter};

use crate::evidence::{Basis, describe, diagram, named_moves, replay, show};
use crate::questions::{Judged, Script, judge};
use crate::walk::{Coverage, Method, Route, Turn};
use crate::{Ruling, Task};
use mail::Mail;

const MOST_OFFERS: usize = 200;

pub fn stand(task: Task, stepping: &Stepping) -> Ruling {
    let Script { mut turns, divergence } = Script::follow(task, &stepping.moves);
    let mut earliest = 0;
    if let [(only, _)] = &enabled(&task, &mut task.interpreter(task.system), true)[..] {
        turns.resize(turns.len().max(1), only.clone());
        earliest = 1;
    }
    let made = turns.len().min(stepping.made.max(earliest) as usize);
    let route = Route::Turns(turns.clone());
    let seen = replay(task, &route, usize::MAX)
        .and_then(|run| Ok((run.into_witness(), look(&task, &turns[..made])?)));
    let (witness, standpoint) = match seen {
        Ok(seen) => seen,
        Err(reason) => return Ruling::not_covered(reason),
    };

    let mut coverage = Coverage::new(Method::Runs, task.program());
    (coverage.stats.runs, coverage.stats.moves) = (1, made.saturating_sub(1) as u64);
    let summary = format!("{} has made {}", task.subject(), counted(coverage.stats.moves, "step"));
    let mut ruling = Ruling::earned(&Basis { task, coverage: &coverage }, Verdict::Value, summary);
    ruling.evidence.witness = (!turns.is_empty()).then_some(witness);
    ruling.evidence.diagram = diagram(&task);
    ruling.evidence.standpoint = Some(Box::new(Standpoint { earliest, divergence, ..standpoint }));
    ruling
}

fn look(task: &Task, turns: &[Turn]) -> Result<Standpoint, String> {
    let mut interpreter = task.interpreter(task.system);
    let (mut mail, mut before, mut has_stopped) = (Mail::new(task.program()), None, false);
    for (number, turn) in turns.iter().enumerate() {
        if number > 0 && number + 1 == turns.len() {
            before = Some(watches(task, &mut interpreter));
        }
        let step = interpreter.replay(turn.rule, &turn.picks).ok_or("the run does not replay")?;
        match &step.next {
            Ok(state) => {
                interpreter.load(state);
                mail.follow(number as u32, &step);
            }
            Err(_) => has_stopped = true,
        }
    }
    let mut standpoint = Standpoint {
        made: turns.len() as u32,
        messages: mail.into_messages(),
        flow: flow::with_tokens(task, &interpreter),
        ..Standpoint::default()
    };
    if turns.len() > usize::from(has_stopped) {
        standpoint.watches = watches(task, &mut interpreter);
        for (watch, was) in standpoint.watches.iter_mut().zip(before.into_iter().flatten()) {
            watch.has_changed = watch.value != was.value;
        }
        let properties = task.properties.iter();
        standpoint.properties = properties.map(|it| judged(&mut interpreter, it)).collect();
    }
    if has_stopped {
        return Ok(Standpoint { end: Some(End::Error), ..standpoint });
    }

    let mut moves = enabled(task, &mut interpreter, turns.is_empty());
    standpoint.has_more_offers = moves.len() > MOST_OFFERS;
    standpoint.end = moves.is_empty().then(|| match interpreter.end() {
        Ok(Rest::Completed) => End::Completed,
        Ok(Rest::Waiting) => End::Waiting,
        Ok(Rest::Deadlock) => End::Deadlock,
        Err(_) => End::Error,
    });
    moves.truncate(MOST_OFFERS);
    for (turn, name) in moves {
        let Some(taken) = interpreter.replay(turn.rule, &turn.picks) else {
            standpoint.has_more_offers = true;
            continue;
        };
        let mover = match taken.mover {
            ir::Mover::System => Mover::System,
            ir::Mover::Environment => Mover::Environment,
            ir::Mover::Clock => Mover::Clock,
        };
        let step = Step { name, ..describe(task, turns.len(), &taken) };
        standpoint.offers.push(Offer { mover, step });
    }
    Ok(standpoint)
}

/// The moves of the loaded state, or else the starts: at most one more than are offered.
fn enabled(task: &Task, interpreter: &mut Interpreter, is_start: bool) -> Vec<(Turn, String)> {
    let mut moves = Vec::new();
    named_moves(task.program(), interpreter, is_start, |turn, name| {
        moves.push((turn.clone(), name.to_owned()));
        moves.len() > MOST_OFFERS
    });
    moves
}

fn watches(task: &Task, interpreter: &mut Interpreter) -> Vec<Watch> {
    let program = task.program();
    let read = |(expression, lowered): (&String, &Result<ir::Observable, ir::Refusal>)| {
        let reading = match lowered {
            Err(refusal) => Err(refusal.problem.message.clone()),
            Ok(observable) => match interpreter.evaluate(observable.read) {
                Err(fault) => Err(fault.message),
                reading => Ok(show(program, observable, &reading)),
            },
        };
        let (value, error) = (reading.clone().ok().flatten(), reading.err());
        Watch { expression: expression.clone(), value, error, has_changed: false }
    };
    task.setup.watches.iter().zip(&program.watches).map(read).collect()
}

fn judged(interpreter: &mut Interpreter, property: &Property) -> PropertyHere {
    let truth = match judge(interpreter, property) {
        Judged::Inapplicable => Truth::Vacuous,
        Judged::True => Truth::True,
        Judged::False => Truth::False,
        Judged::Fault(fault) if fault.kind == FaultKind::Error => Truth::Error,
        Judged::Fault(_) => Truth::Unknown,
    };
    PropertyHere { name: property.name.clone(), truth }
}
