//! Proofs and solutions of constraints.

mod evidence;
mod freedom;
mod proofs;
mod solutions;

use assay_report::{Answer, Options, Question, QuestionKind};

/// Its subject is `P::S`.
fn package(body: &str) -> String {
    format!(
        "package P {{ private import ScalarValues::*; private import RealFunctions::*; {body} }}"
    )
}

fn part(body: &str) -> String {
    package(&format!("part def S {{ {body} }}"))
}

fn question(kind: QuestionKind, subject: &str, free: &[&str], assumed: &[&str]) -> Question {
    let texts = |texts: &[&str]| texts.iter().map(|&it| it.to_owned()).collect();
    let options = Options { free: texts(free), assume: texts(assumed), ..Options::default() };
    Question { options, ..Question::new(kind, subject) }
}

/// Such as `holds proved`.
fn verdict(answer: &Answer) -> String {
    let verdict = answer.conclusion.verdict;
    format!("{} {}", verdict.claim(), verdict.strength())
}

fn inputs(answer: &Answer) -> String {
    assay_tests::written(&answer.conclusion.witness.as_ref().unwrap().inputs)
}

fn reason(answer: &Answer) -> &str {
    answer.conclusion.reason.as_deref().unwrap_or_default()
}
