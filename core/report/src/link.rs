//! A model, a question and its verdict, packed into the fragment of a URL.
//!
//! A fragment is `v`, the format's number, a dot, and the link as JSON, compressed by zlib and
//! written in URL-safe base64. Links are kept for years: every format stays readable.

mod address;

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{
    Answer, Budget, EngineChoice, Question, Request, Source, Strength, Verdict, Witness, is_default,
};
pub use address::Address;

/// Of a file that holds a link which is too long to be an address.
pub const EXTENSION: &str = "assay";

const FORMAT: u64 = 1;
/// Firefox opens no address of more than 1 MiB.
const MAX_CHARACTERS: usize = 1_000_000;
const MAX_UNPACKED_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub files: Vec<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<Asked>,
    /// What the stepper asks: `run`, with `Options::stepping`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stepping: Option<Question>,
}

/// A question, with all that it takes to reach the same answer again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub question: Question,
    #[serde(default, skip_serializing_if = "is_default")]
    pub engine: EngineChoice,
    pub budget: Budget,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimed: Option<Claimed>,
}

/// What the link's maker says the answer is. Anyone can write one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claimed {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub witness: Option<Witness>,
}

/// How a claim compares with the answer that was worked out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    Confirmed,
    /// The answer has this other verdict.
    Differs(Verdict),
    /// The verdict is the same, but the link's witness does not replay, for this reason.
    BadWitness(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this link was cut off before its end: copy the whole of it, or ask for it again")]
    CutOff,
    #[error("this link is damaged: copy it again, or ask for the model's files")]
    Damaged,
    #[error(
        "this link has format {0}, and this Assay reads up to format {FORMAT}: open it in a newer one"
    )]
    TooNew(u64),
    #[error(
        "this model is too large for a link (16 MiB of text, packed into a million characters): share it as a file"
    )]
    TooLarge,
}

impl Link {
    /// A link to a model, with no question.
    pub fn to(files: Vec<Source>) -> Link {
        Link { files, asked: None, stepping: None }
    }

    /// The fragment, without its `#`.
    pub fn encode(&self) -> Result<String, LinkError> {
        let json = serde_json::to_vec(self).expect("a link is plain data with string keys");
        if json.len() > MAX_UNPACKED_BYTES {
            return Err(LinkError::TooLarge);
        }
        let fragment = pack(&json);
        if fragment.len() > MAX_CHARACTERS {
            return Err(LinkError::TooLarge);
        }
        Ok(fragment)
    }

    pub fn decode(fragment: &str) -> Result<Link, LinkError> {
        Link::from_json(&unpack(fragment)?)
    }

    /// The same JSON as in a fragment, with the format's number as its first field.
    pub fn to_file(&self) -> String {
        let json = serde_json::to_string(self).expect("a link is plain data with string keys");
        format!("{{\"format\":{FORMAT},{}\n", &json[1..])
    }

    pub fn from_file(text: &str) -> Result<Link, LinkError> {
        #[derive(Deserialize)]
        struct Head {
            format: u64,
        }
        match serde_json::from_slice(text.as_bytes()) {
            Ok(Head { format: FORMAT }) => Link::from_json(text.as_bytes()),
            Ok(Head { format }) if format > FORMAT => Err(LinkError::TooNew(format)),
            Err(error) if error.is_eof() => Err(LinkError::CutOff),
            _ => Err(LinkError::Damaged),
        }
    }

    fn from_json(json: &[u8]) -> Result<Link, LinkError> {
        let link: Link = serde_json::from_slice(json).or(Err(LinkError::Damaged))?;
        let names: BTreeSet<_> = link.files.iter().map(|file| &file.name).collect();
        if names.is_empty() || names.len() < link.files.len() {
            return Err(LinkError::Damaged);
        }
        Ok(link)
    }
}

fn pack(json: &[u8]) -> String {
    let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 9));
    format!("v{FORMAT}.{data}")
}

fn unpack(fragment: &str) -> Result<Vec<u8>, LinkError> {
    if fragment.len() > MAX_CHARACTERS {
        return Err(LinkError::TooLarge);
    }
    let (format, data) = fragment.split_once('.').ok_or(LinkError::Damaged)?;
    match format.strip_prefix('v').and_then(|it| it.parse().ok()) {
        Some(FORMAT) => {}
        Some(format) if format > FORMAT => return Err(LinkError::TooNew(format)),
        _ => return Err(LinkError::Damaged),
    }
    // A link that ends a sentence is often copied with the sentence's punctuation.
    let data = data.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', ']']);
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|error| match error {
        base64::DecodeError::InvalidLength(_) | base64::DecodeError::InvalidLastSymbol(..) => {
            LinkError::CutOff
        }
        _ => LinkError::Damaged,
    })?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_UNPACKED_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::FailedCannotMakeProgress => LinkError::CutOff,
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            _ => LinkError::Damaged,
        }
    })
}

impl Asked {
    /// The question of an answer, with what the answer claims.
    pub fn of(answer: &Answer, engine: EngineChoice, budget: Budget) -> Asked {
        Asked { question: answer.question.clone(), engine, budget, claimed: Claimed::of(answer) }
    }

    /// What merely opening the link may spend: no more than an edit does.
    pub fn unasked_budget(&self) -> Budget {
        let (asked, most) = (self.budget, Budget::quick());
        Budget {
            runs: asked.runs.min(most.runs),
            states: asked.states.min(most.states),
            depth: asked.depth.min(most.depth),
            steps: asked.steps.min(most.steps),
            queue: asked.queue.min(most.queue),
            memory: asked.memory.min(most.memory),
            listed: asked.listed.min(most.listed),
            trace: asked.trace.min(most.trace),
            unroll: asked.unroll.min(most.unroll),
            tool_timeout_ms: asked.tool_timeout_ms.min(most.tool_timeout_ms),
            timeout_ms: asked.timeout_ms,
            ..most
        }
    }

    /// The request that works the answer out again, and replays the claimed witness.
    pub fn request(&self) -> Request {
        Request {
            engine: self.engine.clone(),
            budget: self.budget,
            replay: self.claimed.as_ref().and_then(|it| it.witness.clone()),
            ..Request::of(self.question.clone())
        }
    }
}

impl Claimed {
    /// What a finished answer claims, if anything.
    pub fn of(answer: &Answer) -> Option<Claimed> {
        let conclusion = &answer.conclusion;
        (answer.progress.is_none() && conclusion.verdict != Verdict::NotCovered)
            .then(|| Claimed { verdict: conclusion.verdict, witness: conclusion.witness.clone() })
    }

    /// Compares the claim with the answer to `Asked::request`.
    pub fn compare(&self, answer: &Answer) -> Comparison {
        if answer.conclusion.verdict != self.verdict {
            return Comparison::Differs(answer.conclusion.verdict);
        }
        match (&self.witness, &answer.replay) {
            (None, _) => Comparison::Confirmed,
            (Some(_), Some(replay)) if replay.confirmed => Comparison::Confirmed,
            (Some(_), replay) => {
                let reason = replay.as_ref().and_then(|it| it.reason.clone());
                Comparison::BadWitness(reason.unwrap_or_else(|| "it was not replayed".to_owned()))
            }
        }
    }
}

/// Whether a larger budget could not have changed this answer's verdict.
pub fn is_final(answer: &Answer) -> bool {
    let conclusion = &answer.conclusion;
    match conclusion.verdict {
        Verdict::Value | Verdict::Table | Verdict::Inventory => {
            conclusion.bounds.iter().all(|it| !it.reached)
        }
        verdict => matches!(verdict.strength(), Strength::Proved | Strength::Witnessed),
    }
}

#[cfg(test)]
mod tests;
