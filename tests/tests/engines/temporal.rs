//! Patterns, recovery, modality and liveness.

mod brute_force;
mod budgets;
pub mod machines;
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

#[test]
fn verify_passes_over_no_pattern_that_has_nothing_to_run() {
    let pattern = r#"@Assay::PropertyPattern { pattern = "absence"; p = "state off"; }"#;
    let machine = "state def S { entry; then on; state on; }";
    for carrier in ["X", "part def A { X }", "part a { part b { X } }"] {
        let text = format!("package P {{ {machine} {} }}", carrier.replace('X', pattern));
        let report = assay_tests::verify(&text);
        assert_eq!(report.status(false), assay_report::Status::Undecided, "{carrier}");
    }
}
