//! `sweep`: one run for each row of inputs.

use assay_report::{QuestionKind, Strength};
use assay_runtime::ir::Program;

use crate::split::{Part, Share, Split, Yield};
use crate::{Description, Engine, Ruling, Task, questions};

/// The first job makes rows for about this long, and each later one makes at least as many.
const BATCH_MS: u64 = 20;

pub struct Sweep;

impl Engine for Sweep {
    fn describe(&self) -> Description {
        Description {
            name: "sweep",
            summary: "executes the subject once for each row of a grid, or of a sample",
            questions: &[QuestionKind::Sweep],
            authority: Strength::Observed,
            bounds: &["runs", "depth", "steps", "queue", "memory", "timeout", "horizon"],
        }
    }

    fn rank(&self, kind: QuestionKind, _: &Program) -> Option<u8> {
        (kind == QuestionKind::Sweep).then_some(0)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        vec![match questions::Table::new(*task) {
            Ok(table) => {
                let mut queue = table.queue(table.rows(0..table.length()));
                queue.conclude()
            }
            Err(reason) => Ruling::not_covered(reason),
        }]
    }

    fn share(&self, task: &Task, share: &Share) -> Yield {
        let table = match questions::Table::new(*task) {
            Ok(table) => table,
            Err(reason) => return Yield::Rulings(vec![Ruling::not_covered(reason)]),
        };
        if let Part::Rows(rows) = &share.part {
            return Yield::Rows(table.rows(rows.clone()));
        }
        let (started, most) = ((task.elapsed_ms)(), table.length().min(share.pace.slice()));
        let mut batch = table.rows(0..1);
        while !batch.is_late && batch.length() < most && (task.elapsed_ms)() < started + BATCH_MS {
            batch.append(table.rows(batch.length()..most.min(2 * batch.length())));
        }
        Yield::Split(Box::new(Split::Rows(table.queue(batch))))
    }
}
