//! Patterns, recovery, modality and liveness.

mod brute_force;
mod budgets;
mod machines;
mod pictures;
mod verdicts;

use assay_report::temporal::Fairness;
use assay_report::{Conclusion, Question, Request};

/// A machine `S` that starts in `a`, with the signals `Go` and `Stop`.
fn machine(body: &str) -> String {
    format!(
        "package P {{ private import ScalarValues::*; private import SI::*;
            attribute def Go; attribute def Stop;
            calc def eventually {{ in p : Boolean; return : Boolean; }}
            calc def mustAlways {{ in p : Boolean; return : Boolean; }}
            calc def isStateActive {{ in s; return : Boolean; }}
            state def S {{ entry; then a; {body} }} }}"
    )
}

fn holds(body: &str, property: &str) -> Conclusion {
    assay_tests::ask(&machine(body), Question::holds("S", property)).conclusion
}

fn fairly(subject: &str, property: &str, fair: &[String], fairness: Fairness) -> Request {
    let mut question = Question::holds(subject, property);
    question.options.temporal.fair = fair.to_vec();
    question.options.temporal.fairness = Some(fairness);
    Request::of(question)
}
