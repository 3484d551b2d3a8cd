//! Proofs saved with the facts that they used. Files are kept for years: every format stays readable.
//!
//! A file is never trusted. Its questions are answered afresh, and it only tells what has moved.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Fact;
use crate::{
    Answer, Ask, Conclusion, Extent, Location, Question, QuestionKind, Remark, Verdict, is_default,
};

const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EvidenceFile {
    /// The number of the format, under a name that tells the file from a report.
    evidence_format: u64,
    ask: Ask,
    proofs: Vec<Proof>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    subject: String,
    property: String,
    claim: Vec<Fact>,
    used: Vec<Fact>,
    /// The names of the facts that it read and did not need.
    #[serde(default, skip_serializing_if = "is_default")]
    unused: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Audit {
    pub status: Currency,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moved: Vec<Change>,
    /// Why it is not current, or what was checked again.
    pub reason: String,
}

words! {
    pub enum Currency {
        /// Nothing that it used has changed, and it has been proved again.
        Current = "current",
        Stale = "stale",
        /// It could not be proved again, nor refuted.
        Unchecked = "unchecked",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Change {
    pub name: String,
    /// `None` for a fact that is new.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    /// `None` for a fact that the property no longer reads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        match (&self.was, &self.now) {
            (Some(was), Some(now)) => write!(f, "`{name}` was `{was}`, and is now `{now}`"),
            (None, Some(now)) => write!(f, "`{name}` is new: `{now}`"),
            (_, None) => write!(f, "`{name}` is no longer part of it"),
        }
    }
}

impl EvidenceFile {
    /// The proofs among the answers to `ask` under `SolvingOptions::why`. `None` if it has none.
    pub fn record<'a>(ask: &Ask, answers: impl IntoIterator<Item = &'a Answer>) -> Option<Self> {
        let proofs = Vec::from_iter(answers.into_iter().filter_map(Proof::of));
        (!proofs.is_empty()).then(|| EvidenceFile {
            evidence_format: FORMAT,
            ask: ask.clone(),
            proofs,
        })
    }

    /// What to ask for the answers that `audit` takes: what was asked when the file was recorded.
    pub fn ask(&self) -> Ask {
        let mut ask = self.ask.clone();
        match &mut ask {
            Ask::Validate => {}
            Ask::Verify(options) => options.solving.why = true,
            Ask::Questions(questions) => {
                questions.iter_mut().for_each(|it| it.options.solving.why = true)
            }
        }
        ask
    }

    /// Each proof, with the question that asks for it alone.
    pub fn proofs(&self) -> Vec<(Question, Proof)> {
        let options = match self.ask() {
            Ask::Verify(options) => Some(*options),
            Ask::Questions(questions) => questions.into_iter().next().map(|it| it.options),
            Ask::Validate => None,
        };
        let asked = |proof: &Proof| Question {
            options: options.clone().unwrap_or_default(),
            ..Question::holds(&proof.subject, &proof.property)
        };
        self.proofs.iter().map(|proof| (asked(proof), proof.clone())).collect()
    }

    /// Says of each recorded proof whether it is current. One that is not leaves its question open.
    pub fn audit(&self, answers: &mut Vec<Answer>) {
        for proof in &self.proofs {
            let is_open =
                |it: &Answer| proof.is_of(&it.question) && it.conclusion.solving.evidence.is_none();
            let position = answers.iter().position(is_open).unwrap_or_else(|| {
                answers.push(proof.unasked());
                answers.len() - 1
            });
            let answer = &mut answers[position];
            let audit = proof.audit(answer);
            if audit.status != Currency::Current {
                let reason = format!("its recorded proof is {}", audit.status);
                answer.conclusion.reason.get_or_insert(reason);
                // A property that has come to need an input must not pass for want of one.
                answer.advisory &= answer.remark == Some(Remark::NotAsserted);
            }
            answer.conclusion.solving.evidence = Some(audit);
        }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string_pretty(self).expect("evidence is plain data") + "\n"
    }

    pub fn decode(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Heading {
            evidence_format: u64,
        }
        let unreadable = |error| format!("this is no evidence file: {error}");
        let Heading { evidence_format } = serde_json::from_str(text).map_err(unreadable)?;
        if evidence_format != FORMAT {
            return Err(format!(
                "this evidence has format {evidence_format}, and this Assay reads format {FORMAT}"
            ));
        }
        let file: Self = serde_json::from_str(text).map_err(unreadable)?;
        if file.proofs.is_empty() {
            Err("this evidence has no proofs".to_owned())
        } else {
            Ok(file)
        }
    }
}

impl Proof {
    fn of(Answer { question, conclusion, .. }: &Answer) -> Option<Self> {
        let why = conclusion.solving.why.as_ref().filter(|_| is_proved(conclusion))?;
        // Places are left out, so that the file changes only when a proof does.
        let unplaced = |facts: &[Fact]| {
            Vec::from_iter(facts.iter().map(|it| Fact { location: None, ..it.clone() }))
        };
        Some(Proof {
            subject: question.subject.clone(),
            property: question.property.clone()?,
            claim: unplaced(&why.claim),
            used: unplaced(&why.used),
            unused: why.unused.iter().map(|it| it.name.clone()).collect(),
        })
    }

    /// An anonymous constraint goes by its text.
    fn is_of(&self, question: &Question) -> bool {
        question.kind == QuestionKind::Holds
            && question.subject == self.subject
            && question.property.as_ref().is_some_and(|it| is_same_text(it, &self.property))
    }

    fn unasked(&self) -> Answer {
        let (subject, property) = (&self.subject, &self.property);
        let reason = format!("the model no longer states `{property}` of `{subject}`");
        Answer {
            question: Question::holds(subject, property),
            location: None,
            conclusion: Conclusion::not_covered(reason),
            remark: None,
            advisory: false,
            plan: Vec::new(),
            results: Vec::new(),
            replay: None,
            progress: None,
        }
    }

    pub fn audit(&self, answer: &Answer) -> Audit {
        let conclusion = &answer.conclusion;
        let moved = self.moved(conclusion);
        let is_repeated = conclusion.solving.why.is_some() && is_proved(conclusion);
        let (status, reason) = match conclusion.verdict {
            _ if is_repeated && moved.is_empty() => (
                Currency::Current,
                "nothing that it used has moved, and its assumptions can still be true",
            ),
            _ if is_repeated => (Currency::Stale, "what it used has moved, and a new proof holds"),
            Verdict::Vacuous(_) => (Currency::Stale, "its assumptions can no longer be true"),
            verdict if verdict.is_against() => (Currency::Stale, "the property no longer holds"),
            _ if !moved.is_empty() => (Currency::Stale, "what it used has moved"),
            _ if answer.plan.is_empty() => (Currency::Stale, "the property can no longer be asked"),
            _ => (Currency::Unchecked, "it could not be proved again"),
        };
        Audit { status, moved, reason: reason.to_owned() }
    }

    fn moved(&self, conclusion: &Conclusion) -> Vec<Change> {
        let Some(why) = &conclusion.solving.why else {
            return Vec::new();
        };
        let read = Vec::from_iter(why.used.iter().chain(&why.unused).cloned());
        let is_newly_used = |it: &Fact| why.used.contains(it) && !self.unused.contains(&it.name);
        [changes(&self.claim, &why.claim, |_| true), changes(&self.used, &read, is_newly_used)]
            .concat()
    }
}

fn is_proved(conclusion: &Conclusion) -> bool {
    conclusion.verdict == Verdict::Holds(Extent::Proved)
}

/// The recorded facts that differ now, and then the present ones that count as new.
fn changes(recorded: &[Fact], present: &[Fact], is_new: impl Fn(&Fact) -> bool) -> Vec<Change> {
    let mut present = Vec::from_iter(present);
    let mut take = |matches: &dyn Fn(&Fact) -> bool| {
        present.iter().position(|it| matches(it)).map(|position| present.remove(position))
    };
    let mut recorded = Vec::from_iter(recorded);
    recorded.retain(|old| {
        take(&|it| is_same_text(&it.name, &old.name) && is_same_text(&it.text, &old.text)).is_none()
    });
    let change = |name: &str, was: Option<&Fact>, now: Option<&Fact>| Change {
        name: name.to_owned(),
        was: was.map(|it| it.text.clone()),
        now: now.map(|it| it.text.clone()),
        location: now.and_then(|it| it.location.clone()),
    };
    let changed = |old: &Fact| change(&old.name, Some(old), take(&|it| it.name == old.name));
    let mut changes = Vec::from_iter(recorded.into_iter().map(changed));
    let added = present.into_iter().filter(|it| is_new(it));
    changes.extend(added.map(|new| change(&new.name, None, Some(new))));
    changes
}

fn is_same_text(one: &str, other: &str) -> bool {
    one.split_whitespace().flat_map(str::chars).eq(other.split_whitespace().flat_map(str::chars))
}
