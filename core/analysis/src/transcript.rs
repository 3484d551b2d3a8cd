//! Keeps what an engine says to the solver, so that any query can be exported.

use std::cell::RefCell;
use std::rc::Rc;

use assay_smt::{Solver, SolverError};

use crate::Task;
use crate::split::Yield;

const CUT: &str = "; The script is cut here, at its limit on size.\n";

#[derive(Default)]
struct Transcript {
    /// One for each context.
    scripts: Vec<String>,
    /// The bytes that may yet be kept. `None` once something has been left out.
    room: Option<usize>,
}

struct Recorder {
    solver: Box<dyn Solver>,
    transcript: Rc<RefCell<Transcript>>,
    context: usize,
}

impl Solver for Recorder {
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError> {
        let reply = self.solver.send(script, limit_ms);
        let said = reply.clone().unwrap_or_else(|error| error.to_string());
        let comments = said.split(char::is_control).filter(|line| !line.is_empty());
        let exchange = comments.fold(script.to_owned(), |text, line| text + "; " + line + "\n");
        let Transcript { scripts, room } = &mut *self.transcript.borrow_mut();
        if let Some(left) = *room {
            *room = left.checked_sub(exchange.len());
            scripts[self.context] += if room.is_some() { &exchange } else { CUT };
        }
        reply
    }
}

/// Does an engine's work and, if the budget has room for them, adds its scripts to each ruling.
pub fn transcribed(task: &Task, work: impl FnOnce(&Task) -> Yield) -> Yield {
    if task.budget.smtlib == 0 {
        return work(task);
    }
    let room = Some((task.budget.smtlib as usize).saturating_mul(1024));
    let transcript = Rc::new(RefCell::new(Transcript { scripts: Vec::new(), room }));
    let open_solver = &|| {
        let (solver, scripts) = ((task.open_solver)()?, &mut transcript.borrow_mut().scripts);
        scripts.push(String::new());
        let context = scripts.len() - 1;
        Ok(Box::new(Recorder { solver, transcript: Rc::clone(&transcript), context }) as _)
    };
    let mut done = work(&Task { open_solver, ..*task });
    if let Yield::Rulings(rulings) = &mut done {
        let mut scripts = transcript.take().scripts;
        scripts.retain(|script| !script.is_empty());
        rulings.iter_mut().for_each(|ruling| ruling.evidence.smtlib = scripts.clone());
    }
    done
}
