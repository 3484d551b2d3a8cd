//! `explore`: every linearization, counted.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::split::{Part, RunQueue, Share, Split, Stretch, Yield};
use crate::walk::EveryRun;
use crate::{Description, Engine, Ruling, Task, questions};

pub struct Explore;

impl Engine for Explore {
    fn describe(&self) -> Description {
        Description {
            name: "explore",
            summary: "makes every possible run, and counts the runs that give each outcome",
            questions: &[QuestionKind::Outcomes, QuestionKind::Holds, QuestionKind::Sensitive],
            authority: Strength::Proved,
            bounds: &["runs", "states", "depth", "steps", "queue", "memory", "timeout", "horizon"],
        }
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        match kind {
            QuestionKind::Outcomes => Some(0),
            QuestionKind::Holds => program.ending.map(|_| 2),
            QuestionKind::Sensitive => Some(2),
            _ => None,
        }
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        rule(*task, EveryRun::new(*task))
    }

    fn share(&self, task: &Task, Share { pace, part }: &Share) -> Yield {
        let digest = |stretch| questions::digest(*task, stretch, pace.slice());
        let course = match part {
            Part::Runs(stretch) => return Yield::Runs(digest(stretch)),
            Part::Last(course) => course.clone(),
            _ if pace.jobs < 2 => return Yield::Rulings(self.run(task)),
            _ => {
                let mut queue = RunQueue::new(task.budget, *pace, digest(&Stretch::default()));
                match queue.last() {
                    Some(course) => course,
                    None => return Yield::Split(Box::new(Split::Runs(queue))),
                }
            }
        };
        Yield::Rulings(rule(*task, EveryRun::along(*task, course)))
    }
}

fn rule<'a>(task: Task<'a>, mut walk: EveryRun<'a>) -> Vec<Ruling> {
    match task.question.kind {
        QuestionKind::Holds => questions::holds(task, &mut walk),
        QuestionKind::Sensitive => vec![questions::sensitive(task, &mut walk)],
        _ => vec![questions::outcomes(task, &mut walk)],
    }
}
