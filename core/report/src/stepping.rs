//! A run that someone makes by hand, and all that there is to see at one point of it.

use serde::{Deserialize, Serialize};

use crate::hunting::Truth;
use crate::{
    End, Location, Options, Question, QuestionKind, Step, Value, Witness, counted, is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Stepping {
    /// By name, so that they outlast an edit. The first leads to an initial state.
    pub moves: Vec<String>,
    /// How many of them are made. The only way to start is always taken.
    pub made: u32,
    /// Expressions whose values are shown.
    #[serde(skip_serializing_if = "is_default")]
    pub watches: Vec<String>,
}

impl Stepping {
    /// The whole run is made again for each look at it.
    pub const MOST_MOVES: usize = 2_000;
    pub const MOST_WATCHES: usize = 50;

    pub fn check_size(&self) -> Result<(), String> {
        let (moves, watches) = (Self::MOST_MOVES, Self::MOST_WATCHES);
        match self.moves.len() <= moves && self.watches.len() <= watches {
            true => Ok(()),
            false => {
                Err(format!("the stepper takes {} and {watches} watches", counted(moves, "move")))
            }
        }
    }
}

impl Question {
    /// Steps through the subject as this question reads it: along a run that lists every step, or
    /// else from nothing.
    pub fn stepping(&self, run: Option<&Witness>) -> Question {
        let steps = run.into_iter().flat_map(|it| [&it.start].into_iter().chain(&it.steps));
        let moves = steps.map(|step| step.name.clone()).collect();
        let stepping = Stepping { moves, made: run.is_some().into(), watches: Vec::new() };
        let options = self.options_of_run(run.unwrap_or(&Witness::default()));
        Question {
            kind: QuestionKind::Run,
            options: Options { stepping: Some(Box::new(stepping)), ..options },
            ..self.clone()
        }
    }
}

/// What there is after some of a run's moves. The answer's witness is the whole run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Standpoint {
    /// Counting the start. It is less than was asked where the model cannot follow.
    pub made: u32,
    /// Where and why it cannot.
    #[serde(skip_serializing_if = "is_default")]
    pub divergence: Option<String>,
    /// The least that `made` can be: 1, unless there are several ways to start.
    pub earliest: u32,
    pub offers: Vec<Offer>,
    /// More moves are enabled than are listed.
    #[serde(skip_serializing_if = "is_default")]
    pub has_more_offers: bool,
    /// What it means that no move is enabled.
    #[serde(skip_serializing_if = "is_default")]
    pub end: Option<End>,
    pub properties: Vec<PropertyHere>,
    pub watches: Vec<Watch>,
    /// In the order of their sending.
    pub messages: Vec<Message>,
    pub flow: Flow,
}

/// An enabled move, told as the step that it would be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Offer {
    pub mover: Mover,
    pub step: Step,
}

words! {
    pub enum Mover {
        System = "system",
        Environment = "environment",
        Clock = "clock",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct PropertyHere {
    pub name: String,
    pub truth: Truth,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Watch {
    pub expression: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: Option<Value>,
    /// Why it cannot be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: Option<String>,
    /// The last move changed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_changed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Message {
    pub text: String,
    /// A part, or `None` for the environment.
    pub from: Option<String>,
    /// `None` if it reaches no part.
    pub to: Option<String>,
    /// The number of the step that sent it.
    pub sent: u32,
    /// That of the step that took it. `None` while it is queued.
    pub taken: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_discarded: bool,
}

/// The subject's actions as a graph, with their tokens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Flow {
    /// Each comes after its parent.
    pub nodes: Vec<FlowNode>,
    pub edges: Vec<FlowEdge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FlowNode {
    pub label: String,
    pub kind: FlowKind,
    /// An index in `nodes`.
    pub parent: Option<u32>,
    /// Those that wait at it, and at no node inside it.
    pub tokens: u32,
    pub location: Location,
}

words! {
    pub enum FlowKind {
        Start = "start",
        Done = "done",
        Action = "action",
        Fork = "fork",
        Join = "join",
        Decide = "decide",
        Merge = "merge",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct FlowEdge {
    /// An index in `nodes`, as `target` is.
    pub source: u32,
    pub target: u32,
    /// As written, or `else`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guard: Option<String>,
}
