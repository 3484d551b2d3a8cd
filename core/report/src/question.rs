//! What is asked, and what may be spent on the answer.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::design::DesignOptions;
use crate::hunting::HuntingOptions;
use crate::solving::SolvingOptions;
use crate::stepping::Stepping;
use crate::temporal::TemporalOptions;
use crate::{Nesting, SavedMove, Witness, is_default};

/// One request, answered by one report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    pub ask: Ask,
    #[serde(skip_serializing_if = "is_default")]
    pub engine: EngineChoice,
    pub budget: Budget,
    /// A witness that someone claims for the question. The answer says whether it replays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Witness>,
}

impl Request {
    pub fn of(question: Question) -> Self {
        Request { ask: Ask::Questions(vec![question]), ..Request::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// Only the diagnostics.
    Validate,
    /// Every question that the model states, under these options.
    Verify(Box<Options>),
    Questions(Vec<Question>),
}

impl Default for Ask {
    fn default() -> Self {
        Ask::Verify(Box::default())
    }
}

/// The question of an answer can be asked again as it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Question {
    pub kind: QuestionKind,
    /// As qualified in the model.
    pub subject: String,
    /// A name or a Boolean expression. With none, `holds` gives an answer for each property that
    /// the model attaches to the subject.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
}

impl Question {
    pub fn new(kind: QuestionKind, subject: impl Into<String>) -> Self {
        Question { kind, subject: subject.into(), property: None, options: Options::default() }
    }

    pub fn holds(subject: impl Into<String>, property: impl Into<String>) -> Self {
        Question { property: Some(property.into()), ..Question::new(QuestionKind::Holds, subject) }
    }

    /// Those under which `run` can make a run of this question's again.
    pub(crate) fn options_of_run(&self, run: &Witness) -> Options {
        Options {
            environment: Some(self.environment()),
            schedule: Schedule::default(),
            replay: Vec::new(),
            features: Vec::new(),
            design: DesignOptions {
                failures: self.kind == QuestionKind::FaultTree || self.options.design.failures,
                ..DesignOptions::default()
            },
            ..self.options.clone().at_inputs_of(run)
        }
    }

    pub fn environment(&self) -> Environment {
        self.options.environment.unwrap_or(match self.kind {
            QuestionKind::Holds
            | QuestionKind::Reach
            | QuestionKind::Refine
            | QuestionKind::FaultTree => Environment::Open,
            _ => Environment::Closed,
        })
    }
}

words! {
    pub enum QuestionKind {
        /// One execution.
        Run = "run",
        /// Every way in which a run can end.
        Outcomes = "outcomes",
        /// Whether a property is true at every observation.
        Holds = "holds",
        /// Unreachable states, dead transitions, deadlocks, choices, livelocks and traps.
        Reach = "reach",
        /// Which final values depend on the schedule.
        Sensitive = "sensitive",
        /// One run for each row of inputs.
        Sweep = "sweep",
        /// Whether the constraints can all be true, with which values, and how well.
        Solve = "solve",
        /// What each requirement assumes and guarantees.
        Contracts = "contracts",
        /// Whether a subject's requirements can hold together, whatever its values.
        Consistency = "consistency",
        /// Whether requirements come to their parent, or a machine does only what its parent allows.
        Refine = "refine",
        /// The ports, and whether their directions agree with the structure.
        Signature = "signature",
        /// The least sets of failures that break a requirement, or lead to a hazard.
        FaultTree = "fault-tree",
    }
}

impl QuestionKind {
    /// Whether it is about how a design fits together. With no subject, it asks all that the model has.
    pub fn is_of_design(self) -> bool {
        use QuestionKind::{Consistency, Contracts, FaultTree, Refine, Signature};
        matches!(self, Contracts | Consistency | Refine | Signature | FaultTree)
    }
}

words! {
    pub enum Environment {
        /// It may send any signal that the system is ready for.
        Open = "open",
        /// It sends only the listed events.
        Closed = "closed",
    }
}

/// What a question fixes, and how it reads the model.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Options {
    /// Inputs by name, each with the text of an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub set: Vec<(String, String)>,
    /// Inputs by position.
    #[serde(skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    /// `run` evaluates this in the subject, and runs no behaviour.
    #[serde(skip_serializing_if = "is_default")]
    pub expression: Option<String>,
    /// Inputs that may take any value of their type, by dotted path from the subject.
    #[serde(skip_serializing_if = "is_default")]
    pub free: Vec<String>,
    /// Boolean expressions that restrict the free inputs.
    #[serde(skip_serializing_if = "is_default")]
    pub assume: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<String>,
    /// `None` leaves it to the kind of question.
    #[serde(skip_serializing_if = "is_default")]
    pub environment: Option<Environment>,
    /// How long the clock may run, as an expression.
    #[serde(skip_serializing_if = "is_default")]
    pub horizon: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub schedule: Schedule,
    /// The moves of a witness file. `run` makes them, in place of following the schedule.
    #[serde(skip_serializing_if = "is_default")]
    pub replay: Vec<SavedMove>,
    /// `run` makes these moves, and tells what there is to see and to do after them.
    #[serde(skip_serializing_if = "is_default")]
    pub stepping: Option<Box<Stepping>>,
    /// The values that `sensitive` compares, or that `sweep` tabulates. With none, all.
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<String>,
    /// The inputs of `sweep` by name, each with `FROM..TO:STEP` or a list. The last varies fastest.
    #[serde(skip_serializing_if = "is_default")]
    pub ranges: Vec<(String, String)>,
    /// Draws this many rows from the ranges, in place of their whole grid.
    #[serde(skip_serializing_if = "is_default")]
    pub samples: Option<u32>,
    /// Of any sampling.
    #[serde(skip_serializing_if = "is_default")]
    pub seed: u64,
    /// Statements with no succession between them run as written.
    #[serde(skip_serializing_if = "is_default")]
    pub statements_written: bool,
    /// A timer that expires while its guard is false stays enabled.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_expired: bool,
    /// A message that no active state accepts stays queued.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_unaccepted: bool,
    /// `check` takes independent moves in every order, and keeps values that are never read again.
    #[serde(skip_serializing_if = "is_default")]
    pub no_reduction: bool,
    #[serde(flatten)]
    pub temporal: TemporalOptions,
    #[serde(flatten)]
    pub solving: SolvingOptions,
    #[serde(flatten)]
    pub hunting: HuntingOptions,
    #[serde(flatten)]
    pub design: DesignOptions,
}

impl Options {
    /// The signals of a list such as `Go, Move(1, 2)`. A comma in brackets or quotes separates nothing.
    pub fn split_events(list: &str) -> Vec<String> {
        let mut nesting = Nesting::default();
        let separates = |character| nesting.is_outside_after(character) && character == ',';
        let events = list.split(separates).map(str::trim);
        let events = events.filter(|event| !event.is_empty());
        events.map(str::to_owned).collect()
    }
}

/// How one run picks among the moves of a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub enum Schedule {
    #[default]
    Reverse,
    Declared,
    Seed(u64),
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Schedule::Reverse => f.write_str("reverse"),
            Schedule::Declared => f.write_str("declared"),
            Schedule::Seed(seed) => write!(f, "seed:{seed}"),
        }
    }
}

impl FromStr for Schedule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.strip_prefix("seed:").map(str::parse)) {
            ("reverse", _) => Ok(Schedule::Reverse),
            ("declared", _) => Ok(Schedule::Declared),
            (_, Some(Ok(seed))) => Ok(Schedule::Seed(seed)),
            _ => Err("a schedule is `reverse`, `declared` or `seed:N`".to_owned()),
        }
    }
}

impl TryFrom<String> for Schedule {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> String {
        schedule.to_string()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum EngineChoice {
    /// Each engine that covers the question in turn, until one settles it.
    #[default]
    Auto,
    /// Every engine that covers the question.
    All,
    Named(String),
}

impl From<String> for EngineChoice {
    fn from(name: String) -> Self {
        match name.as_str() {
            "auto" => EngineChoice::Auto,
            "all" => EngineChoice::All,
            _ => EngineChoice::Named(name),
        }
    }
}

impl From<EngineChoice> for String {
    fn from(choice: EngineChoice) -> String {
        match choice {
            EngineChoice::Auto => "auto".to_owned(),
            EngineChoice::All => "all".to_owned(),
            EngineChoice::Named(name) => name,
        }
    }
}

/// What one engine may spend on one question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Budget {
    /// Runs that `explore` makes, and rows of a sweep.
    pub runs: u32,
    /// States that `check` stores.
    pub states: u32,
    /// Moves in one run.
    pub depth: u32,
    /// Loop turns and calls in one move.
    pub steps: u32,
    /// Messages in one queue.
    pub queue: u32,
    /// MiB of stored states and moves.
    pub memory: u32,
    /// Outcomes that an answer lists. The rest are counted.
    pub listed: u32,
    /// Steps that a witness lists. An outcome's lists a fifth as many.
    pub trace: u32,
    /// Moves in a run that `smt` encodes.
    pub unroll: u32,
    /// KiB of SMT-LIB that each engine adds to an answer.
    #[serde(skip_serializing_if = "is_default")]
    pub smtlib: u32,
    /// For one query. With 0, no solver is used.
    pub solver_timeout_ms: u32,
    /// For one call of a tool.
    pub tool_timeout_ms: u32,
    /// By the host's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout_ms: Option<u32>,
}

impl Default for Budget {
    fn default() -> Self {
        Budget {
            runs: 100_000,
            states: 5_000_000,
            depth: 100_000,
            steps: 10_000_000,
            queue: 16,
            memory: 1024,
            listed: 200,
            trace: 200,
            unroll: 64,
            smtlib: 0,
            solver_timeout_ms: 10_000,
            tool_timeout_ms: 10_000,
            timeout_ms: None,
        }
    }
}

impl Budget {
    /// Small enough to spend on each edit.
    pub fn quick() -> Self {
        Budget {
            runs: 2_000,
            states: 50_000,
            depth: 5_000,
            steps: 1_000_000,
            memory: 128,
            listed: 50,
            solver_timeout_ms: 0,
            ..Budget::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_split_outside_brackets_and_quotes() {
        let events = Options::split_events("Go, Move(1, 2),'a,b',");
        assert_eq!(events, ["Go", "Move(1, 2)", "'a,b'"]);
    }
}
