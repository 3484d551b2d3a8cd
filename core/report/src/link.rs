//! A model, a question and its verdict, packed into the fragment of a URL.
//!
//! A fragment is `v`, the format's number, a dot, and the link as JSON, compressed by zlib and
//! written in URL-safe base64. Links are kept for years: every format stays readable.

use std::collections::BTreeSet;

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::{
    Answer, Budget, EngineChoice, Question, Request, Source, Verdict, Witness, is_default,
};

const FORMAT: u64 = 1;
/// Firefox opens no address of more than 1 MiB.
const MAX_CHARACTERS: usize = 1_000_000;
const MAX_UNPACKED_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub files: Vec<Source>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<Asked>,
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
        "this model is too large for a link (16 MiB of text, packed into a million characters): share its files instead"
    )]
    TooLarge,
}

impl Link {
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
        let link: Link = serde_json::from_slice(&unpack(fragment)?).or(Err(LinkError::Damaged))?;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Conclusion, Extent, Replay};

    fn file(name: &str, text: &str) -> Source {
        Source { name: name.to_owned(), text: text.to_owned() }
    }

    fn violation() -> Claimed {
        Claimed {
            verdict: Verdict::Violated,
            witness: Some(Witness {
                events: vec!["Go".to_owned()],
                schedule: "0".to_owned(),
                ..Witness::default()
            }),
        }
    }

    fn sample() -> Link {
        let mut question = Question::holds("P::M", "x < 1");
        question.options.events = vec!["Go".to_owned()];
        Link {
            files: vec![file("a.sysml", "package P;\n"), file("é.sysml", "// 🚀")],
            asked: Some(Asked {
                question,
                engine: EngineChoice::Named("check".to_owned()),
                budget: Budget {
                    runs: 1,
                    states: 2,
                    depth: 3,
                    steps: 4,
                    queue: 5,
                    memory: 6,
                    listed: 7,
                    ..Budget::default()
                },
                claimed: Some(violation()),
            }),
        }
    }

    fn answer(verdict: Verdict, replays: Option<bool>) -> Answer {
        let mut answer: Answer = serde_json::from_str(
            r#"{"question":{"kind":"run","subject":"P"},"claim":"none","strength":"not-covered"}"#,
        )
        .unwrap();
        answer.conclusion = Conclusion { verdict, ..Conclusion::default() };
        answer.replay = replays.map(|confirmed| Replay {
            confirmed,
            reason: (!confirmed).then(|| "step 1 is not enabled".to_owned()),
        });
        answer
    }

    #[test]
    fn a_link_comes_back_as_it_went() {
        assert_eq!(Link::decode(&sample().encode().unwrap()), Ok(sample()));
    }

    #[test]
    fn a_link_of_format_1_still_opens() {
        let frozen = include_str!("../tests/links/v1.txt").trim();
        assert_eq!(Link::decode(frozen), Ok(sample()));
    }

    #[test]
    fn a_link_cut_anywhere_in_its_data_says_so() {
        let whole = sample().encode().unwrap();
        for end in "v1.".len()..whole.len() {
            assert_eq!(Link::decode(&whole[..end]), Err(LinkError::CutOff), "{end}");
        }
    }

    #[test]
    fn a_changed_character_never_gives_another_model() {
        let whole = sample().encode().unwrap();
        for at in 0..whole.len() {
            let changed = format!("{}A{}", &whole[..at], &whole[at + 1..]);
            assert!(Link::decode(&changed).ok().is_none_or(|it| it == sample()));
        }
    }

    #[test]
    fn the_punctuation_of_a_sentence_is_ignored() {
        let pasted = format!("{}).", sample().encode().unwrap());
        assert_eq!(Link::decode(&pasted), Ok(sample()));
    }

    #[test]
    fn what_is_no_link_is_damaged() {
        let twice = br#"{"files":[{"name":"a","text":""},{"name":"a","text":""}]}"#;
        let packed = [&b"[]"[..], br#"{"files":[]}"#, twice].map(pack);
        let typed = ["top", "v0.AAAA", "v1.a b!c", "é.é"];
        for fragment in packed.iter().map(String::as_str).chain(typed) {
            assert_eq!(Link::decode(fragment), Err(LinkError::Damaged), "{fragment}");
        }
    }

    #[test]
    fn a_later_format_is_named() {
        assert_eq!(Link::decode("v2.anything"), Err(LinkError::TooNew(2)));
    }

    #[test]
    fn a_link_past_either_limit_is_refused() {
        let long = format!("v1.{}", "A".repeat(MAX_CHARACTERS));
        assert_eq!(Link::decode(&long), Err(LinkError::TooLarge));

        let text = " ".repeat(MAX_UNPACKED_BYTES + 1);
        let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 1));
        assert!(bomb.len() < MAX_CHARACTERS);
        assert_eq!(Link::decode(&format!("v1.{bomb}")), Err(LinkError::TooLarge));

        let files = vec![file("a.sysml", &text)];
        assert_eq!(Link { files, asked: None }.encode(), Err(LinkError::TooLarge));
    }

    #[test]
    fn a_claim_needs_the_same_claim_and_strength() {
        let claimed = Claimed { verdict: Verdict::Holds(Extent::Proved), witness: None };
        let compare = |verdict| claimed.compare(&answer(verdict, None));
        assert_eq!(compare(claimed.verdict), Comparison::Confirmed);
        for other in [Verdict::Holds(Extent::Bounded), Verdict::Violated] {
            assert_eq!(compare(other), Comparison::Differs(other));
        }
    }

    #[test]
    fn a_claimed_witness_must_replay() {
        let compare = |replays| violation().compare(&answer(Verdict::Violated, replays));
        let bad = |reason: &str| Comparison::BadWitness(reason.to_owned());
        assert_eq!(compare(Some(true)), Comparison::Confirmed);
        assert_eq!(compare(Some(false)), bad("step 1 is not enabled"));
        assert_eq!(compare(None), bad("it was not replayed"));
    }
}
