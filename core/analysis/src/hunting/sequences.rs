//! `sequences`: random walks through a behaviour, with the signals, payloads and time that the
//! environment has to offer. It goes deep where `check` goes wide.

mod shrinking;
mod stepper;
mod walks;

use assay_report::{Extent, Question, QuestionKind, Strength, Verdict, counted};
use assay_runtime::ir::Program;

use super::bench::targets;
use super::grounds::Grounds;
use super::identify;
use crate::engine::Need;
use crate::evidence::{Basis, replay};
use crate::walk::Route;
use crate::{Description, Engine, Ruling, Task};
use stepper::Stepper;
use walks::{Walks, Watch};

pub struct Sequences;

impl Engine for Sequences {
    fn describe(&self) -> Description {
        Description {
            name: "sequences",
            summary: "makes random runs, and shrinks one that fails to a minimal sequence",
            questions: &[QuestionKind::Holds],
            authority: Strength::Observed,
            bounds: &["runs", "states", "depth", "steps", "queue", "timeout", "horizon"],
        }
    }

    fn need(&self, question: &Question) -> Need {
        if question.options.hunting.always_hunt { Need::Always } else { Need::UntilSettled }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        let is_fixed = program.freedom.inputs.is_empty();
        (kind == QuestionKind::Holds && program.ending.is_some() && is_fixed).then_some(9)
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        program.ending.map(drop).ok_or_else(|| "the subject has no behaviour".to_owned())
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        let Walks { watches, behaviour, coverage, .. } = Walks::make(*task);
        let (stats, seed) = (coverage.stats, task.question.options.seed);
        let walked = format!(
            "{} of up to {}, seed {seed}",
            counted(stats.runs, "random run"),
            counted(stats.depth, "move"),
        );
        let rule = |target| {
            let watch = watches.iter().find(|it| it.watches(target)).unwrap_or(&behaviour);
            let mut coverage = coverage.clone();
            watch.judgement.obstacle.iter().for_each(|fault| coverage.stop_at(fault, None));
            let grounds =
                Grounds { task: *task, coverage: &coverage, phrases: vec![walked.clone()] };
            match [watch, &behaviour].into_iter().find(|it| it.caught.is_some()) {
                Some(sighted) => {
                    let mut ruling = on_catch(grounds, sighted);
                    identify(*task, target, &mut ruling);
                    ruling
                }
                None if coverage.unknown.is_some() || !watch.has_applied => {
                    let predicate = "never applied: no run made its assumptions true";
                    grounds.unrefuted(target, Verdict::NotCovered, predicate)
                }
                None => {
                    let verdict = Verdict::Holds(Extent::Observed);
                    grounds.unrefuted(target, verdict, "was true wherever it was tested")
                }
            }
        };
        targets(task).into_iter().map(rule).collect()
    }
}

fn on_catch(mut grounds: Grounds, watch: &Watch) -> Ruling {
    let (task, run) = (grounds.task, watch.caught.clone().unwrap_or_default());
    let steps = counted(run.len().saturating_sub(1), "step");
    let (run, is_minimal) = shrinking::shrink(&mut Stepper::new(task), run, watch.target);
    grounds.phrases.push(match is_minimal {
        true => format!("shrunk from {steps} until none could be left out"),
        false => format!("shrunk from {steps}, and perhaps not to the least"),
    });
    let route = Route::Turns(run.iter().map(|hop| hop.turn.clone()).collect());
    let found =
        replay(task, &route, task.listed_steps()).and_then(|it| it.counterexample(watch.target));
    grounds.caught(Ruling::witnessed(&Basis { task, coverage: grounds.coverage }, found))
}
