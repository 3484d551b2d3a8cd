//! `hunt`, `sequences` and `cover`, and what they give together with `prove`.

mod individuals;
mod inputs;
mod mixes;
mod sequences;
mod umbrella;

use assay_report::{Answer, Conclusion, Options, Question, QuestionKind};
use assay_tests::{answer, by};

const PROBES: &str = include_str!("../../cases/probes/false_proofs.sysml");

/// A package `P` with these members, and the usual imports.
fn package(members: &str) -> String {
    format!(
        "package P {{ private import ScalarValues::*; private import ISQ::*; private import SI::*;
         private import NumericalFunctions::*; {members} }}"
    )
}

fn strings(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&it| it.to_owned()).collect()
}

fn freeing(subject: &str, property: Option<&str>, free: &[&str]) -> Question {
    Question {
        property: property.map(str::to_owned),
        options: Options { free: strings(free), ..Options::default() },
        ..Question::new(QuestionKind::Holds, subject)
    }
}

#[track_caller]
fn found_by(engine: &str, text: &str, question: Question) -> Conclusion {
    answer(text, by(engine, question)).conclusion
}

/// The inputs of the witness, such as `x = 6, y = 1`.
#[track_caller]
fn catch(found: &Conclusion) -> String {
    let witness = found.witness.as_ref().unwrap_or_else(|| panic!("{}", found.summary));
    assay_tests::written(&witness.inputs)
}

fn edges(found: &Conclusion) -> Vec<f64> {
    found.solving.edges.iter().filter_map(|it| it.value.number).collect()
}

/// Such as `prove answered, hunt not-needed`.
fn plan(answer: &Answer) -> String {
    Vec::from_iter(answer.plan.iter().map(|it| format!("{} {}", it.engine, it.status))).join(", ")
}
