//! One engine's verdict. Only a counterexample, which only replay makes, rules against a model.

use assay_report::{Conclusion, End, Extent, Location, Place, Remark, Verdict, counted};
use assay_runtime::ir::{Fault, FaultKind, Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use super::{Basis, Counterexample, Defect, diagram, listed, mark_way_in};
use crate::Task;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    verdict: Verdict,
    /// All but the verdict.
    pub evidence: Conclusion,
    pub remark: Option<Remark>,
    /// No other engine that runs the interpreter could learn more within the same bounds.
    pub is_exhaustive: bool,
}

impl Ruling {
    pub fn not_covered(reason: impl Into<String>) -> Self {
        Ruling::new(Verdict::NotCovered, Conclusion::not_covered(reason))
    }

    pub(crate) fn refused(
        Refusal { kind, problem }: &Refusal,
        locate: &dyn Fn(Place) -> Location,
    ) -> Self {
        let mut ruling = Ruling::not_covered(&problem.message);
        ruling.evidence.summary.extend(problem.help.iter().map(|help| format!("; {help}")));
        ruling.evidence.cause = Some(locate(problem.place));
        ruling.remark = match kind {
            RefusalKind::Invalid | RefusalKind::Unsupported => None,
            RefusalKind::NeedsInput => Some(Remark::NeedsInput),
            RefusalKind::NotPerformed => Some(Remark::NotPerformed),
        };
        ruling
    }

    /// What needs a witness, and is merely claimed, is not covered.
    pub fn claimed(verdict: Verdict, evidence: Conclusion) -> Self {
        if verdict.is_witnessed() {
            return Ruling::not_covered("the engine gave no replayed witness");
        }
        Ruling::new(verdict, evidence)
    }

    pub(super) fn new(verdict: Verdict, evidence: Conclusion) -> Self {
        Ruling { verdict, evidence, remark: None, is_exhaustive: false }
    }

    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub fn conclusion(&self) -> Conclusion {
        Conclusion { verdict: self.verdict, ..self.evidence.clone() }
    }

    /// A claim that rests on a walk. With `Verdict::NotCovered`, the summary is the reason, unless
    /// the walk has one of its own.
    pub(crate) fn earned(basis: &Basis, verdict: Verdict, summary: String) -> Self {
        let reason = basis.reason();
        let mut ruling = if verdict == Verdict::NotCovered {
            Ruling::not_covered(reason.unwrap_or(summary))
        } else {
            let evidence = Conclusion {
                summary,
                standing: basis.standing(verdict),
                reason,
                ..Conclusion::default()
            };
            Ruling::claimed(verdict, evidence)
        };
        let is_unvalued = |fault: &Fault| matches!(fault.kind, FaultKind::Unvalued(_));
        let obstacle = basis.obstacle();
        ruling.remark = obstacle.is_some_and(is_unvalued).then_some(Remark::NeedsInput);
        ruling.evidence.cause = obstacle.map(|fault| basis.task.locate(fault.place));
        ruling.resting_on(basis)
    }

    pub(crate) fn witnessed(basis: &Basis, found: Result<Counterexample, String>) -> Self {
        let parts = match found {
            Ok(counterexample) => counterexample.into_parts(),
            Err(reason) => return Ruling::not_covered(reason),
        };
        let task = &basis.task;
        let when = match parts.witness.length() {
            0 if task.program().ending.is_none() => String::new(),
            0 => " at the start".to_owned(),
            steps => format!(", {} from the start", counted(steps, "step")),
        };
        let mut evidence = Conclusion {
            values: parts.values,
            states: parts.states,
            diagram: diagram(task),
            ..Conclusion::default()
        };
        let verdict = explain(task, parts.defect, &when, &mut evidence);
        evidence.standing =
            basis.witness_standing(verdict, evidence.end, &parts.coverage, &parts.witness);
        if let Some(diagram) = &mut evidence.diagram {
            mark_way_in(diagram, &parts.witness);
        }
        evidence.witness = Some(parts.witness);
        Ruling::new(verdict, evidence).resting_on(basis)
    }

    /// Two runs that end differently, both replayed.
    pub(crate) fn contrasted(basis: &Basis, summary: String, has_read_all: bool) -> Self {
        let mut parts = vec!["two runs for each feature, replayed in the interpreter".to_owned()];
        if !has_read_all || basis.coverage.extent() != Extent::Proved {
            parts.push("other features may be sensitive too".to_owned());
        }
        parts.extend(basis.environment().into_iter().chain(basis.assumptions(basis.coverage)));
        let standing = format!("sensitive (witnessed: {})", parts.join("; "));
        let evidence = Conclusion { summary, standing, ..Conclusion::default() };
        Ruling::new(Verdict::Sensitive, evidence).resting_on(basis)
    }

    /// Whether the deadline cut it short of an answer.
    pub(crate) fn is_late(&self) -> bool {
        !self.verdict.is_witnessed() && self.has_reached("timeout")
    }

    pub(crate) fn has_reached(&self, bound: &str) -> bool {
        self.evidence.bounds.iter().any(|it| it.reached && it.name == bound)
    }

    pub(super) fn resting_on(mut self, basis: &Basis) -> Self {
        self.evidence.bounds = basis.bounds();
        self.evidence.stats = basis.coverage.stats;
        self.is_exhaustive = basis.coverage.is_exhaustive();
        self
    }
}

fn explain(task: &Task, defect: Defect, when: &str, evidence: &mut Conclusion) -> Verdict {
    let subject = task.subject();
    match defect {
        Defect::False { property, clauses } => {
            evidence.summary = format!("{} is false{when}", task.about(&property));
            let origin = clauses.iter().find_map(|it| it.inherited_from.as_ref());
            evidence
                .summary
                .extend(origin.map(|it| format!(", in a clause that it inherits from `{it}`")));
            evidence.cause = clauses.first().and_then(|it| it.location.clone());
            evidence.violated = clauses.iter().map(|it| it.name.clone()).collect();
            evidence.clauses = clauses;
            Verdict::Violated
        }
        Defect::Deadlock => {
            let place = match evidence.states.as_slice() {
                [] => String::new(),
                states => format!(" in {}", listed(states)),
            };
            evidence.summary =
                format!("{subject} deadlocks{place}{when}: an action can neither move nor end");
            evidence.end = Some(End::Deadlock);
            Verdict::Violated
        }
        Defect::Error(fault) => {
            evidence.summary = format!("{subject} runs into an error{when}: {}", fault.message);
            evidence.cause = Some(task.locate(fault.place));
            evidence.reason = Some(fault.message);
            evidence.end = Some(End::Error);
            Verdict::Failed
        }
    }
}
