//! Holds a reduced search to the plain one.

use assay_analysis::Workspace;
use assay_report::{Budget, Conclusion, Extent, Question, Request, Strength, Verdict};

use crate::{Solving, by, written};

#[derive(Debug, Default)]
pub struct Tally {
    pub asked: u32,
    /// Those that the plain search proved, those for which it has a witness, and those that the
    /// reduced one answered from fewer states.
    pub proved: u32,
    pub witnessed: u32,
    pub reduced: u32,
}

pub fn plain(mut question: Question) -> Question {
    question.options.no_reduction = true;
    question
}

/// All that two searches which saw every run must agree on.
fn substance(found: &Conclusion) -> impl PartialEq + std::fmt::Debug {
    let outcomes =
        found.outcomes.iter().map(|it| (it.end, written(&it.values), &it.states, &it.error));
    let features = Vec::from_iter(found.sensitivities.iter().map(|it| &it.feature));
    // Where a model has an error and a deadlock, either may be met first.
    let verdict = found.end.map_or(found.verdict, |_| Verdict::Violated);
    (verdict, found.end.is_some(), found.stats.outcomes, Vec::from_iter(outcomes), features)
}

pub fn agrees(reduced: &Conclusion, plain: &Conclusion) -> bool {
    if plain.bounds.iter().any(|it| it.reached) {
        // Fewer states may let it see further, and never less far.
        return reduced.verdict.is_witnessed()
            || !plain.verdict.is_witnessed()
                && reduced.verdict.strength() <= plain.verdict.strength();
    }
    let length = |found: &Conclusion| found.witness.as_ref().map(|it| it.length());
    let claims_shortest = reduced.end == plain.end && reduced.standing.contains("a shortest run");
    substance(reduced) == substance(plain) && (!claims_shortest || length(reduced) == length(plain))
}

impl Tally {
    /// Asks `check` both ways, and says how the answers differ if they do.
    pub fn compare(
        &mut self,
        workspace: &Workspace,
        question: &Question,
        budget: Budget,
    ) -> Result<(), String> {
        let [reduced, plain] = [question.clone(), plain(question.clone())].map(|question| {
            workspace.answer(Request { budget, ..by("check", question) }, &mut Solving).answers
        });
        for (reduced, plain) in reduced.iter().zip(&plain) {
            let (reduced, plain) = (&reduced.conclusion, &plain.conclusion);
            let is_witnessed = plain.verdict.strength() == Strength::Witnessed;
            self.asked += 1;
            self.proved += u32::from(plain.verdict.extent() == Some(Extent::Proved));
            self.witnessed += u32::from(is_witnessed);
            self.reduced += u32::from(reduced.stats.states < plain.stats.states);
            if !agrees(reduced, plain) {
                let told =
                    |found: &Conclusion| format!("{}\n{:?}", found.standing, substance(found));
                return Err(format!(
                    "{}, reduced: {}\nplain: {}",
                    question.kind,
                    told(reduced),
                    told(plain)
                ));
            }
        }
        Ok(())
    }
}
