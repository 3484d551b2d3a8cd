//! A report says each thing once, and says what it passed over.

use assay_report::QuestionKind::{self, Holds, Reach, Run};
use assay_report::{Ask, Options, Question, Report, Request, Status, Verdict, WitnessFile};
use assay_tests::{ask, report, verify};

const LATCH: &str = "package P { private import ScalarValues::*;
    attribute def Go;
    state def S {
        attribute n : Integer := 0;
        constraint small { n < 1 }
        entry; then a;
        state a; accept Go do assign n := 1 then b;
        state b;
    }
}";

const LIVENESS: &str = "pattern=existence, p=state b";

fn fairly(mut options: Options) -> Options {
    options.temporal.fair = vec!["trigger Go".to_owned()];
    options
}

fn warns_of_fairness(report: &Report) -> bool {
    report.diagnostics.iter().any(|it| it.code == "unused-fairness")
}

#[test]
fn fairness_that_nothing_uses_is_a_warning() {
    let asked = |question: Question| Question { options: fairly(question.options), ..question };
    let answered = |question| report(LATCH, Request::of(asked(question)));
    let invariant = answered(Question::holds("S", "n < 2"));
    assert!(warns_of_fairness(&invariant));
    assert_eq!(invariant.status(true), Status::Passed);
    assert!(warns_of_fairness(&answered(Question::new(Reach, "S"))));
    assert!(!warns_of_fairness(&answered(Question::holds("S", LIVENESS))));
    assert!(!warns_of_fairness(&report(LATCH, Request::of(Question::holds("S", "n < 2")))));

    let mut cut = Request::of(asked(Question::holds("S", LIVENESS)));
    cut.budget.states = 1;
    let cut = report(LATCH, cut);
    assert_eq!(cut.answers[0].conclusion.verdict, Verdict::NotCovered);
    assert!(!warns_of_fairness(&cut));
}

#[test]
fn under_verify_one_property_of_liveness_is_use_enough_for_fairness() {
    let request =
        || Request { ask: Ask::Verify(fairly(Options::default()).into()), ..Request::default() };
    let pattern = r#"state b; @Assay::PropertyPattern { pattern = "existence"; p = "state b"; }"#;
    assert!(warns_of_fairness(&report(LATCH, request())));
    assert!(!warns_of_fairness(&report(&LATCH.replace("state b;", pattern), request())));
}

#[test]
fn a_replay_with_no_property_says_that_it_judged_only_what_is_asserted() {
    let refuted = ask(LATCH, Question::holds("S", "small"));
    let file = WitnessFile::of(&refuted.question, refuted.leading_witness().unwrap()).unwrap();
    let named = file.into_question();
    let bare = Question { property: None, ..named.clone() };
    assert_eq!(ask(LATCH, named).conclusion.verdict, Verdict::Violated);

    let plain = ask(LATCH, bare.clone()).conclusion;
    assert_eq!(plain.verdict, Verdict::Value);
    assert!(plain.standing.contains("names no property"), "{}", plain.standing);
    let asserted = LATCH.replace("constraint small", "assert constraint small");
    assert_eq!(ask(&asserted, bare).conclusion.verdict, Verdict::Violated);
}

#[test]
fn verify_lists_a_violated_objective_once() {
    let answers = |limit: u32| {
        let text = format!(
            "package P {{ part scale {{ attribute reading = 3; }}
                analysis weigh {{
                    subject s = scale;
                    objective light {{ require constraint {{ s.reading < {limit} }} }}
                    return weight = s.reading;
                }} }}"
        );
        verify(&text).answers
    };
    let kinds =
        |limit| Vec::<QuestionKind>::from_iter(answers(limit).iter().map(|it| it.question.kind));
    assert_eq!(kinds(4), [Holds, Run]);
    assert_eq!(kinds(2), [Holds]);
    let found = &answers(2)[0].conclusion;
    assert_eq!(found.verdict, Verdict::Violated);
    assert_eq!(found.values["result"].text, "3");
}
