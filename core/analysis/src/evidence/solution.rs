//! The ruling that some values satisfy the constraints. Only the interpreter can give it.

use assay_report::{Conclusion, End, Verdict};

use super::{Basis, listed, replay};
use crate::questions::{Judged, judge};
use crate::walk::{Coverage, Method, Route, Turn};
use crate::{Ruling, Task};

impl Ruling {
    /// Judges each property afresh at the task's inputs. `remarks` join the standing.
    pub(crate) fn satisfied(task: Task, remarks: Vec<String>) -> Self {
        satisfied(task, remarks).unwrap_or_else(Ruling::not_covered)
    }
}

fn satisfied(task: Task, remarks: Vec<String>) -> Result<Ruling, String> {
    let start = Route::Turns(vec![Turn { rule: None, picks: Vec::new() }]);
    let mut replayed = replay(task, &start, task.listed_steps())?;
    let mut interpreter = task.untimed_interpreter(task.system);
    interpreter.admit(task.inputs).map_err(|fault| fault.message)?;
    let mut idle = Vec::new();
    for property in task.properties {
        match judge(&mut interpreter, property) {
            Judged::True => {}
            Judged::Inapplicable => idle.push(property.name.clone()),
            _ => return Err(format!("the values do not make `{}` true", property.name)),
        }
    }
    let mut coverage = Coverage::new(Method::Runs, task.program());
    coverage.is_rounded = interpreter.has_rounded();
    let mut parts = vec!["confirmed by the interpreter".to_owned()];
    parts.extend(Basis { task, coverage: &coverage }.assumptions(&coverage));
    if !idle.is_empty() {
        parts.push(format!("the assumptions of {} are false there", listed(&idle)));
    }
    parts.extend(remarks);
    let evidence = Conclusion {
        summary: format!("{} has a solution", task.subject()),
        standing: format!("satisfiable (witnessed: {})", parts.join("; ")),
        values: replayed.ending(End::Waiting).values(&task),
        witness: Some(replayed.into_witness()),
        ..Conclusion::default()
    };
    Ok(Ruling::new(Verdict::Satisfiable, evidence))
}
