//! A run saved for replay. Files are kept for years: every format stays readable.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Options, Question, QuestionKind, Step, Witness, counted, is_default};

const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WitnessFile {
    /// The number of the format, under a name that tells the file from a report.
    witness_format: u64,
    pub subject: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub property: Option<String>,
    #[serde(default)]
    pub options: Options,
    /// The first leads to the initial state.
    pub moves: Vec<SavedMove>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SavedMove {
    /// As `Step::name`.
    #[serde(rename = "move")]
    pub name: String,
    /// The values that it changed, with their units.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
    /// The leaf states that are active after it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<String>,
    /// The run repeats for ever from this move to its last.
    #[serde(default, rename = "loop", skip_serializing_if = "is_default")]
    pub starts_cycle: bool,
}

impl SavedMove {
    pub fn of(step: &Step) -> Self {
        let values = step.values.iter().map(|(name, value)| (name.clone(), value.to_string()));
        let (name, states) = (step.name.clone(), step.states.clone());
        SavedMove { name, values: values.collect(), states, starts_cycle: false }
    }
}

impl WitnessFile {
    /// The witness must list every step, which `Budget::trace` allows.
    pub fn of(question: &Question, witness: &Witness) -> Result<Self, String> {
        if witness.omitted > 0 {
            let omitted = counted(witness.omitted, "step");
            return Err(format!("the witness leaves out {omitted}, so it cannot be saved"));
        }
        if question.kind.is_of_design() && witness.is_only_values() {
            return Err("the witness is a set of values, and no run that could be saved".to_owned());
        }
        let steps = (0..).zip(&witness.steps).map(|(index, step)| SavedMove {
            starts_cycle: witness.loop_start == Some(index),
            ..SavedMove::of(step)
        });
        Ok(WitnessFile {
            witness_format: FORMAT,
            subject: question.subject.clone(),
            property: question.property.clone(),
            options: question.options_of_run(witness),
            moves: [SavedMove::of(&witness.start)].into_iter().chain(steps).collect(),
        })
    }

    pub fn encode(&self) -> String {
        serde_json::to_string_pretty(self).expect("a witness is plain data") + "\n"
    }

    pub fn decode(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Heading {
            witness_format: u64,
        }
        let unreadable = |error| format!("this is no witness file: {error}");
        let Heading { witness_format } = serde_json::from_str(text).map_err(unreadable)?;
        if witness_format != FORMAT {
            return Err(format!(
                "this witness has format {witness_format}, and this Assay reads format {FORMAT}"
            ));
        }
        let file: Self = serde_json::from_str(text).map_err(unreadable)?;
        if file.moves.is_empty() { Err("this witness has no moves".to_owned()) } else { Ok(file) }
    }

    /// The question that replays it.
    pub fn into_question(self) -> Question {
        Question {
            kind: QuestionKind::Run,
            subject: self.subject,
            property: self.property,
            options: Options { replay: self.moves, ..self.options },
        }
    }
}
