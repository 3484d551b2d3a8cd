//! What engines said to the solver, as one file.

use crate::Answer;

/// Each of the answers' scripts once, so that `z3 FILE` runs them all. `None` if there is none.
pub fn smtlib<'a>(answers: impl IntoIterator<Item = &'a Answer>) -> Option<String> {
    let mut scripts: Vec<&str> = Vec::new();
    for script in answers.into_iter().flat_map(|answer| &answer.conclusion.smtlib) {
        if !scripts.contains(&script.as_str()) {
            scripts.push(script);
        }
    }
    (!scripts.is_empty()).then(|| scripts.join("\n(reset)\n"))
}
