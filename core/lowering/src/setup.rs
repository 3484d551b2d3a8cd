//! What a question fixes before its subject is lowered.

use assay_model::ElementId;
use assay_report::solving::SolvingOptions;
use assay_report::temporal::TemporalOptions;
use assay_runtime::ir::Type;

use crate::design::Study;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub subject: ElementId,
    /// The usages through which the subject is named, where it is inherited: the `rover` of `rover.modes`.
    pub owners: Vec<ElementId>,
    /// Inputs by name: a dotted path from the subject, and the text of an expression.
    pub settings: Vec<(String, String)>,
    /// Inputs by name whose values come from `Interpreter::give`, each with its type.
    pub varied: Vec<(String, Type)>,
    /// Paths of inputs that may take any value of their type.
    pub free: Vec<String>,
    /// Boolean expressions that restrict the free inputs.
    pub assumptions: Vec<String>,
    /// The question is `solve`.
    pub is_solving: bool,
    /// A variation point with no choice is an input, even where nothing else is free.
    pub frees_variants: bool,
    /// The names of grounds whose values are let go, to learn whether a proof needs them.
    pub released: Vec<String>,
    /// States hold the monitors of safety patterns, which gives those patterns clauses.
    pub has_monitors: bool,
    /// A question about contracts, which runs no behaviour and lets the design's values go.
    pub study: Option<Study>,
    /// Each `#failureMode` flag may turn true at any moment.
    pub has_failures: bool,
    pub temporal: TemporalOptions,
    pub solving: SolvingOptions,
    /// Inputs by position.
    pub arguments: Vec<String>,
    /// Evaluated in the subject, in place of running it.
    pub expression: Option<String>,
    /// Names of constraints or requirements, or Boolean expressions. With none, all that the
    /// model attaches to the subject.
    pub properties: Vec<String>,
    /// Expressions to read from any state.
    pub watches: Vec<String>,
    /// The chart holds the flow of the actions.
    pub draws_flow: bool,
    /// Signals, such as `Go`, `Ping(3)` or `rover.Go`. A closed environment queues them at the start.
    /// An open one offers no others, unless there are none.
    pub events: Vec<String>,
    pub is_open: bool,
    /// How long the clock may run, as an expression.
    pub horizon: Option<String>,
    /// Statements with no succession between them run as written.
    pub statements_as_written: bool,
    /// A timer that expires while its guard is false stays enabled.
    pub keep_expired: bool,
    /// A message that no active state accepts stays queued.
    pub keep_unaccepted: bool,
    pub queue_capacity: u32,
    /// A lenient reading is refused.
    pub is_strict: bool,
}

impl Setup {
    pub const DEFAULT_QUEUE_CAPACITY: u32 = 16;

    /// The subject as written, in a closed environment.
    pub fn new(subject: ElementId) -> Self {
        Setup {
            subject,
            owners: Vec::new(),
            settings: Vec::new(),
            varied: Vec::new(),
            free: Vec::new(),
            assumptions: Vec::new(),
            is_solving: false,
            frees_variants: false,
            released: Vec::new(),
            has_monitors: false,
            study: None,
            has_failures: false,
            temporal: TemporalOptions::default(),
            solving: SolvingOptions::default(),
            arguments: Vec::new(),
            expression: None,
            properties: Vec::new(),
            watches: Vec::new(),
            draws_flow: false,
            events: Vec::new(),
            is_open: false,
            horizon: None,
            statements_as_written: false,
            keep_expired: false,
            keep_unaccepted: false,
            queue_capacity: Self::DEFAULT_QUEUE_CAPACITY,
            is_strict: false,
        }
    }
}
