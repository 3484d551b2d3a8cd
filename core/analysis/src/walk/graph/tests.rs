use std::collections::BTreeSet;
use std::iter::successors;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// For each state, its targets, each with whether the move is kept.
type Moves = Vec<Vec<(u32, bool)>>;

/// A move's deed is its target.
fn graph(moves: &Moves) -> Graph {
    let mut graph = Graph::new();
    for targets in moves {
        for &(target, is_kept) in targets {
            let label = if is_kept { Label::SYSTEM } else { Label::CLOCK };
            graph.add_move(Edge { target, label, deed: target });
        }
        graph.end_state(Label::SYSTEM);
    }
    graph
}

fn listed(found: &Components) -> Vec<(Vec<u32>, bool)> {
    (found.iter().map(|(states, sealed)| (states.to_vec(), sealed))).collect()
}

fn cycles(moves: &Moves) -> Vec<(Vec<u32>, bool)> {
    listed(&graph(moves).cycles(|label| label.has(Label::SYSTEM)))
}

/// The same moves, of which those out of these states are kept.
fn keeping(moves: &Moves, region: &[bool]) -> Moves {
    let own = |(targets, &is_kept): (&Vec<(u32, bool)>, _)| {
        targets.iter().map(|it| (it.0, is_kept)).collect()
    };
    moves.iter().zip(region).map(own).collect()
}

/// Whether one or more kept moves lead from each state to each.
fn closure(moves: &Moves) -> Vec<Vec<bool>> {
    let states = 0..moves.len();
    let mut reaches: Vec<Vec<bool>> = (moves.iter())
        .map(|from| (states.clone().map(|to| from.contains(&(to as u32, true)))).collect())
        .collect();
    for via in states.clone() {
        for from in states.clone() {
            for to in states.clone() {
                reaches[from][to] |= reaches[from][via] && reaches[via][to];
            }
        }
    }
    reaches
}

fn by_transitive_closure(moves: &Moves) -> Vec<(Vec<u32>, bool)> {
    let (states, reaches) = (0..moves.len(), closure(moves));
    let component = |state: usize| {
        let mutual = states.clone().filter(|&it| reaches[state][it] && reaches[it][state]);
        let members: Vec<u32> = mutual.map(|it| it as u32).collect();
        let mut targets = members.iter().flat_map(|&it| &moves[it as usize]);
        let is_sealed = targets.all(|(target, _)| members.contains(target));
        (members.first() == Some(&(state as u32))).then_some((members, is_sealed))
    };
    states.clone().filter_map(component).collect()
}

/// One target in each graph is a state that was never visited.
fn graphs() -> impl Strategy<Value = Moves> {
    (1..12u32).prop_flat_map(|count| {
        let step = (0..=count, prop::bool::weighted(0.85));
        vec(vec(step, 0..4), count as usize)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn components_agree_with_the_transitive_closure(moves in graphs()) {
        prop_assert_eq!(cycles(&moves), by_transitive_closure(&moves));
    }

    #[test]
    fn so_do_those_of_a_region(moves in graphs(), region in vec(prop::bool::weighted(0.8), 12)) {
        let found = graph(&moves).cycles_within(&region);
        let expected = by_transitive_closure(&keeping(&moves, &region));
        prop_assert_eq!(found.is_empty(), expected.is_empty());
        prop_assert!(found.sealed().eq(expected.iter().filter(|it| it.1).map(|it| &it.0[..])));
        prop_assert_eq!(listed(&found), expected);
    }

    #[test]
    fn so_does_what_can_reach_a_goal(mut moves in graphs(), goals in vec(prop::bool::weighted(0.2), 12)) {
        let count = moves.len();
        moves.iter_mut().for_each(|targets| targets.retain(|it| (it.0 as usize) < count));
        let (graph, reaches) = (graph(&moves), closure(&keeping(&moves, &[true; 12])));
        let leads = |from: usize, to: usize| from == to || reaches[from][to];
        let can_reach = (0..count).map(|from| (0..count).any(|to| goals[to] && leads(from, to)));
        prop_assert_eq!(ClosedGraph(&graph).can_reach(goals[..count].to_vec()), Vec::from_iter(can_reach));
        let first = |state| (0..count).find(|&it| leads(state, it) && leads(it, state)).unwrap() as u32;
        prop_assert_eq!(graph.components(), Vec::from_iter((0..count).map(first)));
    }

    #[test]
    fn a_shortest_way_is_a_way_and_none_is_shorter(moves in graphs()) {
        let goal = moves.len() as u32 - 1;
        let onward = |state: u32| moves.get(state as usize).into_iter().flatten().filter(|it| it.1).map(|it| it.0);
        let levels = successors(Some(BTreeSet::from([0])), |level| Some(level.iter().flat_map(|&it| onward(it)).collect()));
        let distance = levels.skip(1).take(12).position(|level| level.contains(&goal)).map(|it| it + 1);
        let found = graph(&moves).shortest_way([0], |edge| edge.label == Label::SYSTEM, |edge| edge.deed == goal);
        prop_assert_eq!(found.as_ref().map(|(_, way)| way.len()), distance);
        if let Some((source, way)) = found {
            let end = way.iter().try_fold(source, |state, edge| onward(state).find(|&it| it == edge.target));
            prop_assert_eq!((source, end), (0, Some(goal)));
        }
    }
}

#[test]
fn a_ring_of_a_million_states_needs_no_deep_stack() {
    let count = 1_000_000;
    let ring = (0..count).map(|it| vec![((it + 1) % count, true)]).collect();
    assert_eq!(cycles(&ring), [((0..count).collect(), true)]);
}

#[test]
fn a_cycle_from_which_a_move_was_lost_is_not_sealed() {
    let mut graph = Graph::new();
    graph.add_move(Edge { target: 0, label: Label::SYSTEM | Label::COMPLETION, deed: 0 });
    graph.end_state(Label::SYSTEM | Label::LOST);
    graph.end_state(Label::SYSTEM | Label::CLOCK);
    assert_eq!(listed(&graph.cycles(|_| true)), [(vec![0], false)]);
    assert_eq!(graph.union(&[0, 1]), Label(Label::SYSTEM.0 + Label::LOST.0 + Label::CLOCK.0));
    assert!(graph.label(1).has(Label::CLOCK) && !graph.label(0).has(Label::CLOCK));
    assert!(
        graph.has_move(|it| it.has(Label::COMPLETION))
            && !graph.has_move(|it| it.has(Label::CLOCK))
    );
}

#[test]
fn the_footprint_counts_states_moves_and_deeds() {
    let graph = graph(&vec![vec![(0, true); 2], vec![(1, true)], vec![(0, true); 4]]);
    assert_eq!((graph.count(), graph.footprint()), (3, 3 * 25 + 7 * 5 + 3 * 4));
}
