//! `smt`, `check` and `explore` referee each other on the corpus.

use std::env;

use assay_report::{Answer, Ask, Budget, EngineChoice, Question, QuestionKind, Request, Strength};
use assay_tests::{Solving, corpus};
use serde_json::Value as Json;

use crate::case::{Case, text};

/// The quick run takes one case in this many.
const STRIDE: usize = 12;

fn complaint(answer: &Answer) -> Option<&str> {
    let mut reasons = answer.results.iter().filter_map(|it| it.reason.as_deref());
    reasons.find(|it| it.contains("disagree") || it.contains("fault in Assay"))
}

fn is_settled_by_smt(answer: &Answer) -> bool {
    let mut results = answer.results.iter().filter(|it| it.engine == "smt");
    results.any(|it| matches!(it.verdict.strength(), Strength::Proved | Strength::Witnessed))
}

#[test]
fn the_engines_never_disagree() {
    let stride = if env::var_os("ASSAY_FULL").is_some() { 1 } else { STRIDE };
    let folders =
        ["opensysml/outcomes", "opensysml/execution"].into_iter().filter_map(corpus::path);
    let budget =
        Budget { runs: 2_000, states: 20_000, depth: 1_000, unroll: 32, ..Budget::default() };
    let (mut complaints, mut asked, mut settled) = (Vec::new(), 0, 0);
    for file in folders.flat_map(|folder| corpus::files(&folder)).step_by(stride) {
        let case = Case::read(&file);
        if !["action", "state"].contains(&text(&case.expected["type"])) || case.has_errors() {
            continue;
        }
        let question = |kind, events: &Json| case.question(kind, &case.subject(), events);
        let events = &case.expected["events"];
        let questions = vec![
            question(QuestionKind::Outcomes, events),
            question(QuestionKind::Sensitive, events),
            // In an open environment, this is a search for errors and deadlocks.
            Question {
                property: Some("true".into()),
                ..question(QuestionKind::Holds, &Json::Null)
            },
        ];
        let ask = Ask::Questions(questions);
        let request = Request { ask, engine: EngineChoice::All, budget, replay: None };
        for answer in corpus::load(&[file]).answer(request, &mut Solving).answers {
            let kind = answer.question.kind;
            complaints.extend(complaint(&answer).map(|why| format!("{} {kind}: {why}", case.name)));
            asked += usize::from(!answer.results.is_empty());
            settled += usize::from(is_settled_by_smt(&answer));
        }
    }
    eprintln!("`smt` settled {settled} of {asked} questions");
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
    assert!(settled * 5 >= asked * 4, "`smt` settled only {settled} of {asked} questions");
}
