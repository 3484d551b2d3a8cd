//! The number of jobs changes no report.

use assay_report::{Budget, EngineChoice, QuestionKind, Request};
use assay_tests::{corpus, pool};

use crate::case::{Case, items};

#[test]
fn eight_jobs_verify_each_behaviour_as_one_does() {
    let budget = Budget { runs: 60, states: 600, depth: 200, listed: 5, ..Budget::quick() };
    let request = Request { engine: EngineChoice::All, budget, ..Request::default() };
    for folder in ["opensysml/outcomes", "opensysml/execution"].into_iter().filter_map(corpus::path)
    {
        for file in corpus::files(&folder) {
            pool::same_on_eight(&corpus::load(&[file]), &request, 64);
        }
    }
}

#[test]
fn eight_jobs_sweep_each_calc_as_one_does() {
    let Some(folder) = corpus::path("opensysml/execution") else { return };
    let mut swept = 0;
    for file in corpus::files(&folder) {
        let case = Case::read(&file);
        if case.expected["type"] != "calc" || items(&case.expected["inputs"]).next().is_none() {
            continue;
        }
        let mut question =
            case.question(QuestionKind::Sweep, &case.subject(), &case.expected["events"]);
        let model = &case.model;
        let features = model.features(model.find(&question.subject).unwrap()).iter();
        let mut inputs = features.filter(|&&it| model.element(it).direction.is_some());
        let last = inputs.nth(question.options.args.len() - 1).and_then(|&it| model.name(it));
        question.options.args.pop();
        question.options.ranges = vec![(last.unwrap().to_owned(), "-3..12".to_owned())];
        let request = Request {
            budget: Budget { steps: 10_000, ..Budget::quick() },
            ..Request::of(question)
        };
        let report = pool::same_on_eight(&corpus::load(&[file]), &request, 16).report;
        swept += usize::from(report.answers[0].conclusion.rows.len() == 16);
    }
    assert!(swept >= 10, "only {swept} calcs were swept");
}
