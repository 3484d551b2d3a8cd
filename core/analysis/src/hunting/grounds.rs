//! The rulings of a search, with what the search was.

use assay_report::Verdict;

use super::bench::Target;
use crate::evidence::Basis;
use crate::walk::Coverage;
use crate::{Ruling, Task};

pub struct Grounds<'a> {
    pub task: Task<'a>,
    pub coverage: &'a Coverage,
    /// What was searched, as the standing gives it.
    pub phrases: Vec<String>,
}

impl Grounds<'_> {
    fn basis(&self) -> Basis<'_> {
        Basis { task: self.task, coverage: self.coverage }
    }

    /// The ruling of a search that caught nothing. `predicate` completes its sentence.
    pub fn unrefuted(&self, target: Target, verdict: Verdict, predicate: &str) -> Ruling {
        let (task, basis) = (self.task, self.basis());
        let mut ruling = match target {
            Some(property) => {
                let summary = format!("{} {predicate}", task.about(&property.name));
                Ruling::earned(&basis, verdict, summary)
            }
            None => {
                let reason = "it has no property to judge; name one with --property";
                Ruling::earned(&basis, Verdict::NotCovered, reason.to_owned())
            }
        };
        if ruling.verdict() != Verdict::NotCovered {
            let mut parts = self.phrases.clone();
            let reached = ruling.evidence.bounds.iter().filter(|bound| bound.reached);
            parts.extend(reached.map(|bound| format!("the {} bound was reached", bound.name)));
            parts.extend(task.program().approximations.iter().cloned());
            parts.extend(basis.environment().into_iter().chain(basis.assumptions(self.coverage)));
            let (claim, strength) = (verdict.claim(), verdict.strength());
            ruling.evidence.standing = format!("{claim} ({strength}: {})", parts.join("; "));
        }
        ruling.is_exhaustive = false;
        ruling
    }

    /// Adds the search to the ruling on its catch.
    pub fn caught(&self, mut ruling: Ruling) -> Ruling {
        if !ruling.verdict().is_witnessed() {
            return Ruling::not_covered("the catch did not replay");
        }
        let evidence = &mut ruling.evidence;
        let standing = evidence.standing.strip_suffix(')').unwrap_or(&evidence.standing);
        evidence.standing = format!("{standing}; {})", self.phrases.join("; "));
        (evidence.bounds, evidence.stats) = (self.basis().bounds(), self.coverage.stats);
        ruling
    }
}
