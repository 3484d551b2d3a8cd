//! Reduced and plain searches agree on the corpus.

use assay_report::{Budget, Question, QuestionKind};
use assay_tests::corpus;
use assay_tests::reduction::Tally;
use serde_json::Value as Json;

use crate::case::{Case, text};

#[test]
fn on_each_behaviour() {
    let budget = Budget { states: 5_000, depth: 500, listed: 1000, trace: 0, ..Budget::quick() };
    let (mut tally, mut complaints) = (Tally::default(), Vec::new());
    for folder in ["opensysml/outcomes", "opensysml/execution"].into_iter().filter_map(corpus::path)
    {
        for file in corpus::files(&folder) {
            let case = Case::read(&file);
            if !["action", "state"].contains(&text(&case.expected["type"])) || case.has_errors() {
                continue;
            }
            let question = |kind, events: &Json| case.question(kind, &case.subject(), events);
            let (events, workspace) = (&case.expected["events"], corpus::load(&[file]));
            for question in [
                question(QuestionKind::Outcomes, events),
                question(QuestionKind::Sensitive, events),
                Question {
                    property: Some("true".into()),
                    ..question(QuestionKind::Holds, &Json::Null)
                },
            ] {
                let difference = tally.compare(&workspace, &question, budget).err();
                complaints.extend(difference.map(|it| format!("{}: {it}", case.name)));
            }
        }
    }
    eprintln!("{tally:?}");
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
    assert!(tally.asked == 0 || tally.reduced >= 30, "{tally:?}");
}
