//! Contracts, refinement, signatures and fault trees.

mod brute_force;
mod contracts;
mod fault_trees;
mod machines;
mod refinement;
mod signatures;

use assay_report::{Answer, Question, QuestionKind, Report, Request};

fn package(body: &str) -> String {
    format!(
        "package P {{ private import ScalarValues::*; private import ISQ::*; private import SI::*;
         private import Assay::*; {body} }}"
    )
}

fn against(kind: QuestionKind, subject: &str, parent: &str) -> Question {
    let mut question = Question::new(kind, subject);
    question.options.design.parent = Some(parent.to_owned());
    question
}

#[track_caller]
fn ask(body: &str, question: Question) -> Answer {
    assay_tests::ask(&package(body), question)
}

/// Every question of a kind that the model has.
fn all(body: &str, kind: QuestionKind) -> Report {
    assay_tests::report(&package(body), Request::of(Question::new(kind, "")))
}

/// Such as `holds proved`.
fn verdict(answer: &Answer) -> String {
    let verdict = answer.conclusion.verdict;
    format!("{} {}", verdict.claim(), verdict.strength())
}

/// The elements of each finding.
fn findings(answer: &Answer) -> Vec<String> {
    answer.conclusion.findings.iter().map(|it| it.elements.join(" ")).collect()
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "`{words}` is not in: {text}");
}

/// In the JSON, and so in any sentence that a host could show.
#[track_caller]
fn assert_never_says(answer: &Answer, phrases: &[&str]) {
    let all = serde_json::to_string(answer).unwrap().to_lowercase();
    for phrase in phrases {
        assert!(!all.contains(phrase), "`{phrase}` is in: {all}");
    }
}
