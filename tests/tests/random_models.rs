//! The engines agree on random models. `conform` runs the same comparisons on many more.

use std::env;

use assay_random::Model;
use assay_tests::agreement::{self, Agreement, Fate, Tally};

/// `quick` models, or many times as many in the full run. Each comparison must have been made.
fn tally(first: u64, quick: u64, compare: fn(&Model, &mut Tally) -> Agreement) -> Tally {
    let (count, mut tally) =
        (if env::var_os("ASSAY_FULL").is_some() { 8 * quick } else { quick }, Tally::default());
    for model in (first..first + count).map(Model::draw) {
        if let Err(difference) = compare(&model, &mut tally) {
            panic!("{difference}\n`conform show --from {}` prints the model", model.seed);
        }
    }
    assert!(tally.comparisons().values().all(|&times| times > 0), "{tally}");
    tally
}

#[test]
fn the_engines_agree() {
    let tally = tally(0, 200, agreement::among_engines);
    let [hold, fail, refused] = [Fate::Holds, Fate::Fails, Fate::Refused].map(|it| tally.share(it));
    assert!(hold >= 0.2 && fail >= 0.2 && refused < 0.1, "{tally}");
}

#[test]
fn the_solver_agrees_with_them() {
    tally(10, 20, agreement::with_the_solver);
}
