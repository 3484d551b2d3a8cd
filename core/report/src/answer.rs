//! The answer to one question, with the plan that led to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::design::Design;
use crate::hunting::Hunting;
use crate::solving::Solving;
use crate::stepping::Standpoint;
use crate::temporal::Temporal;
use crate::{
    Column, Diagram, End, Location, Outcome, Question, Row, Sensitivity, Status, Values, Verdict,
    Witness, is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Answer {
    pub question: Question,
    /// Of the property, or else of the subject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// What the engines' results come to.
    #[serde(flatten)]
    pub conclusion: Conclusion,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
    /// It does not change the exit code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advisory: bool,
    #[serde(default)]
    pub plan: Vec<PlanStep>,
    #[serde(default)]
    pub results: Vec<EngineResult>,
    /// Whether the witness that came with the request replays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
    /// Present only while the answer is being worked out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub progress: Option<Progress>,
}

impl Answer {
    /// Whether it decides the question against the model.
    pub fn is_against(&self) -> bool {
        let is_required = self.question.options.temporal.cover_required;
        self.conclusion.is_against() || is_required && self.conclusion.verdict == Verdict::Uncovered
    }

    pub fn status(&self, deny_findings: bool) -> Status {
        if self.is_against() || deny_findings && !self.conclusion.findings.is_empty() {
            Status::Failed
        } else if self.conclusion.is_decided() {
            Status::Passed
        } else {
            Status::Undecided
        }
    }

    /// The run that best shows it.
    pub fn leading_witness(&self) -> Option<&Witness> {
        let found = &self.conclusion;
        (found.witness.iter())
            .chain(found.sensitivities.iter().map(|it| &it.runs[1].witness))
            .chain(found.findings.iter().flat_map(|it| &it.witness))
            .chain(found.outcomes.iter().map(|it| &it.witness))
            .next()
    }
}

/// A verdict and its evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Conclusion {
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The verdict as a plain sentence.
    pub summary: String,
    /// The verdict, its strength and all that it rests on, in one line.
    pub standing: String,
    /// Why the question is still open: nothing is claimed, or the search gave up.
    #[serde(skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// Where the error, the false clause or the refused construct is.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<Location>,
    #[serde(skip_serializing_if = "is_default")]
    pub bounds: Vec<Bound>,
    /// At the end of one run, or of the witness. A calc's is `result`.
    #[serde(skip_serializing_if = "is_default")]
    pub values: Values,
    /// The active leaf states there.
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// How that run ended.
    #[serde(skip_serializing_if = "is_default")]
    pub end: Option<End>,
    /// At most `Budget::listed` of them. `stats` counts them all.
    #[serde(skip_serializing_if = "is_default")]
    pub outcomes: Vec<Outcome>,
    #[serde(skip_serializing_if = "is_default")]
    pub witness: Option<Witness>,
    #[serde(skip_serializing_if = "is_default")]
    pub sensitivities: Vec<Sensitivity>,
    /// Of a sweep: its inputs, then its outputs, then its properties.
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Vec<Column>,
    /// In plan order. Shared, so that an answer is cheap to clone.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Arc<Vec<Row>>,
    /// The names of the false constraints.
    #[serde(skip_serializing_if = "is_default")]
    pub violated: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub clauses: Vec<FalseClause>,
    #[serde(skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
    /// Of the subject's state machines. A `holds` with no witness has none.
    #[serde(skip_serializing_if = "is_default")]
    pub diagram: Option<Diagram>,
    /// What the engines said to the solver: a script for each context, within `Budget::smtlib`.
    #[serde(skip_serializing_if = "is_default")]
    pub smtlib: Vec<String>,
    /// Of a question with `Options::stepping`.
    #[serde(skip_serializing_if = "is_default")]
    pub standpoint: Option<Box<Standpoint>>,
    #[serde(flatten)]
    pub temporal: Temporal,
    #[serde(flatten)]
    pub solving: Solving,
    #[serde(flatten)]
    pub hunting: Hunting,
    #[serde(flatten)]
    pub design: Design,
    #[serde(skip_serializing_if = "is_default")]
    pub stats: Stats,
}

impl Conclusion {
    pub fn not_covered(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Conclusion {
            summary: format!("no answer: {reason}"),
            standing: format!("not covered ({reason})"),
            reason: Some(reason),
            ..Conclusion::default()
        }
    }

    /// Whether a run, a row, a conflict or a single point of failure decides the question against the model.
    pub fn is_against(&self) -> bool {
        self.verdict.is_against()
            || self.verdict == Verdict::Unsatisfiable
            || self.stats.failing > 0
            || self.findings.iter().any(Finding::is_single_point)
    }

    /// Whether it settles the question, within the bounds that it names.
    pub fn is_decided(&self) -> bool {
        use Verdict::{NotCovered, Uncovered, Unmatched, Vacuous};
        !matches!(self.verdict, Vacuous(_) | Uncovered | Unmatched | NotCovered)
            && (self.verdict.is_witnessed() || self.reason.is_none())
    }
}

words! {
    pub enum Remark {
        /// The model attaches the property to the subject, and does not claim that it holds.
        NotAsserted = "not-asserted",
        NeedsInput = "needs-input",
        /// A test, an inspection, or a constraint in prose.
        NotPerformed = "not-performed",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Bound {
    pub name: String,
    /// `None` for the horizon, which is an expression, and for limits that no budget sets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    pub reached: bool,
}

impl Bound {
    /// The name of the bound on a cut set, which the question sets, and no budget.
    pub const MAX_ORDER: &str = "max-order";
}

impl std::fmt::Display for Bound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)?;
        if let Some(limit) = self.limit {
            write!(f, "={limit}")?;
        }
        f.write_str(if self.reached { " (reached)" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FalseClause {
    pub name: String,
    /// As written.
    pub text: String,
    /// The more general requirement that declares it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inherited_from: Option<String>,
    /// The values that make it false.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Values,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

/// A warning about the behaviour or the design.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Finding {
    pub code: FindingCode,
    pub message: String,
    #[serde(default)]
    pub elements: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The shortest way to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
}

impl Finding {
    /// Whether it is a cut set of one failure, or of none.
    pub fn is_single_point(&self) -> bool {
        self.code == FindingCode::CutSet && self.elements.len() <= 1
    }
}

words! {
    pub enum FindingCode {
        Trap = "trap",
        Deadlock = "deadlock",
        Timelock = "timelock",
        CompletionLivelock = "completion-livelock",
        UnreachableState = "unreachable-state",
        DeadTransition = "dead-transition",
        NondeterministicChoice = "nondeterministic-choice",
        /// The outcome depends on the order of moves.
        ScheduleDependent = "schedule-dependent",
        /// The outcome depends on the order of statements that have no succession between them.
        StatementOrder = "statement-order",
        /// A saved run replays, and no longer gives the same values or states.
        ReplayDiffers = "replay-differs",
        /// A tool gave two answers to one request.
        ToolDivergence = "tool-divergence",
        /// A property is false only where a physical quantity is negative.
        MissingAssumption = "missing-assumption",
        /// A requirement's assumptions are false wherever all the requirements hold.
        NeverApplies = "never-applies",
        /// An out port depends on no in port.
        UnfedOutput = "unfed-output",
        /// An in port influences no out port.
        UnusedInput = "unused-input",
        /// A least set of failures that is enough for the top event.
        CutSet = "cut-set",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Stats {
    #[serde(skip_serializing_if = "is_default")]
    pub states: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub moves: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub runs: u64,
    /// The greatest distance from the start, in moves.
    #[serde(skip_serializing_if = "is_default")]
    pub depth: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub outcomes: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub rows: u64,
    /// The rows that are violated or failed.
    #[serde(skip_serializing_if = "is_default")]
    pub failing: u64,
}

impl std::fmt::Display for Stats {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let counts =
            [(self.rows, "row"), (self.states, "state"), (self.runs, "run"), (self.moves, "move")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let parts: Vec<_> = counts.map(|(count, noun)| crate::counted(count, noun)).collect();
        f.write_str(&parts.join(", "))
    }
}

/// How far an engine has got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Progress {
    /// `None` while the question waits for its turn.
    pub engine: Option<String>,
    pub stats: Stats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PlanStep {
    pub engine: String,
    pub status: PlanStatus,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl PlanStep {
    /// The reason of an engine that covers the question, and was refused only for want of a solver.
    pub const NO_SOLVER: &str = "the budget allows no solver";
}

words! {
    pub enum PlanStatus {
        Answered = "answered",
        /// It said, before any work, that it cannot answer.
        Refused = "refused",
        NotCovered = "not-covered",
        Cancelled = "cancelled",
        NotNeeded = "not-needed",
        /// Only in an unfinished report, as `Running` is.
        Waiting = "waiting",
        Running = "running",
    }
}

/// One engine's own verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EngineResult {
    pub engine: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub standing: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bounds: Vec<Bound>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Stats,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Replay {
    pub confirmed: bool,
    /// Why not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}
