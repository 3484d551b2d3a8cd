use Extent::{Bounded, Observed, Proved};
use Method::{Runs, States};

use super::*;

const ONE_RUN: Method = Method::OneRun(Schedule::Reverse);
const SYMBOLIC: Method = Method::Symbolic { induction: None };
const QUEUE: Cut = Cut::Move(Limit::Queue);
const HORIZON: Cut = Cut::Move(Limit::Horizon);

fn whole(method: Method) -> Coverage {
    Coverage::new(method, &Program::default())
}

fn cut_by(method: Method, cut: Cut) -> Coverage {
    let mut coverage = whole(method);
    coverage.cut(cut, Some(3));
    coverage
}

fn fault(kind: FaultKind) -> Fault {
    Fault { kind, message: String::new(), place: Default::default() }
}

/// Its extent, whether it gave up, and whether it is exhaustive.
fn earned(coverage: &Coverage) -> (Extent, bool, bool) {
    (coverage.extent(), coverage.shortfall().is_some(), coverage.is_exhaustive())
}

#[test]
fn a_walk_that_nothing_stopped_proves_unless_it_is_one_run() {
    assert_eq!(
        [States, Runs, SYMBOLIC, ONE_RUN].map(|it| whole(it).extent()),
        [Proved, Proved, Proved, Observed]
    );
    assert_eq!(
        [States, Runs, SYMBOLIC, ONE_RUN].map(|it| whole(it).is_exhaustive()),
        [true, true, false, true]
    );
    let chosen = Coverage { choices: 1, ..whole(ONE_RUN) };
    assert!(!chosen.is_closed() && !chosen.is_exhaustive());
}

#[test]
fn a_cut_narrows_the_question_or_gives_up_on_it() {
    for (method, cut, expected) in [
        (States, HORIZON, (Bounded, false, true)),
        (States, QUEUE, (Bounded, false, true)),
        (States, Cut::Depth, (Bounded, false, true)),
        (States, Cut::States, (Bounded, true, false)),
        (States, Cut::Time, (Bounded, true, true)),
        (SYMBOLIC, Cut::Depth, (Bounded, false, false)),
        (Runs, QUEUE, (Bounded, false, true)),
        (Runs, Cut::Depth, (Observed, true, false)),
        (Runs, Cut::Cycle, (Observed, true, false)),
        (ONE_RUN, QUEUE, (Observed, true, true)),
    ] {
        assert_eq!(earned(&cut_by(method, cut)), expected, "{method:?}, {cut:?}");
    }
    let mut unstarted = whole(States);
    unstarted.cut(Cut::States, None);
    assert_eq!(unstarted.extent(), Observed);
}

#[test]
fn an_unknown_value_or_an_approximation_leaves_an_observation() {
    let mut unknown = whole(States);
    unknown.stop_at(&fault(FaultKind::Unsupported), Some(3));
    let sampled = Program { approximations: vec!["sampled".to_owned()], ..Program::default() };
    let [searched, solved] = [States, SYMBOLIC].map(|it| Coverage::new(it, &sampled));
    assert!(unknown.is_exact() && !searched.is_exact());
    assert_eq!([unknown, searched, solved].map(|it| it.extent()), [Observed; 3]);
}

#[test]
fn a_reduced_walk_stands_for_nothing_unless_it_ends_or_meets_the_horizon() {
    let reduced = |coverage| Coverage { is_reduced: true, ..coverage };
    assert_eq!(earned(&reduced(whole(States))), (Proved, false, true));
    assert_eq!(earned(&reduced(cut_by(States, HORIZON))), (Bounded, false, true));
    for hiding in [
        cut_by(States, QUEUE),
        Coverage { needs_every_order: true, ..whole(States) },
        Coverage { unknown: Some(fault(FaultKind::Unsupported)), ..whole(States) },
    ] {
        assert_eq!(earned(&reduced(hiding)), (Observed, false, false));
    }
}

#[test]
fn only_a_limit_that_is_slow_to_reach_counts_towards_giving_up() {
    for (limit, count) in [(Limit::Steps, 2), (Limit::Queue, 0)] {
        let mut coverage = whole(States);
        (0..2).for_each(|_| coverage.stop_at(&fault(FaultKind::Limit(limit)), Some(3)));
        assert_eq!((coverage.costly_cuts, coverage.searched_depth), (count, Some(3)));
    }
}

#[test]
fn an_interruption_is_the_deadline_and_no_lack_of_steps() {
    let mut coverage = cut_by(States, Cut::Move(Limit::Steps));
    assert!(!coverage.is_late());
    coverage.interrupt(Some(1));
    assert!(coverage.is_late());
    assert_eq!(Vec::from_iter(coverage.cuts.into_keys()), [Cut::Time]);
}

#[test]
fn a_new_run_is_not_cut_by_what_cut_the_last() {
    let mut coverage = Coverage { choices: 2, ..cut_by(ONE_RUN, Cut::Depth) };
    coverage.restart();
    assert!(coverage.is_closed());
}

#[test]
fn a_claim_on_two_searches_is_as_weak_as_either() {
    let stats = |states, moves| Stats { states, moves, ..Stats::default() };
    let mut both = Coverage { stats: stats(5, 7), notes: vec![true, false], ..whole(States) };
    let notes = vec![false, true];
    both.absorb(&Coverage {
        stats: stats(2, 3),
        notes,
        is_rounded: true,
        ..cut_by(States, Cut::Depth)
    });
    assert_eq!((both.extent(), both.searched_depth, both.is_rounded), (Bounded, Some(3), true));
    assert_eq!((both.stats, both.notes), (stats(7, 10), vec![true, true]));
}

#[test]
fn one_rounded_move_marks_the_whole_walk() {
    let mut coverage = whole(Runs);
    let marks = [false, true, false].map(|is_rounded| {
        let (mover, next) = (assay_runtime::ir::Mover::System, Ok([].as_slice()));
        let step =
            Move { rule: None, mover, next, picks: &[], choices: &[], notes: &[], is_rounded };
        coverage.follow(&step, None, &mut Vec::new());
        coverage.is_rounded
    });
    assert_eq!(marks, [false, true, true]);
}
