//! The number of jobs changes no report.

use assay_report::{Budget, EngineChoice, Request};
use assay_tests::{corpus, pool};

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
