//! Stutter simulation between machines.

use assay_report::QuestionKind::Refine;
use assay_report::{Answer, Budget, Request, Status};

use super::{against, all, ask, assert_never_says, assert_says, package, verdict};

/// From steps such as `a>b`. It starts in the first state, and takes each step on a signal.
fn machine(name: &str, steps: &str) -> String {
    let mut states = Vec::from_iter(steps.split([' ', '>']));
    let first = states[0];
    states.sort_unstable();
    states.dedup();
    let transition =
        |step: &str| format!("transition first {};", step.replace('>', " accept Go then "));
    let states = String::from_iter(states.iter().map(|it| format!("state {it};")));
    format!(
        "state def {name} {{ entry; then {first}; {states} {} }}",
        String::from_iter(steps.split(' ').map(transition))
    )
}

fn compared(child: &str, parent: &str) -> Answer {
    ask(&format!("item def Go; {child} {parent}"), against(Refine, "P::C", "P::A"))
}

fn flat(child: &str, parent: &str) -> Answer {
    compared(&machine("C", child), &machine("A", parent))
}

const OVERCLAIMS: &[&str] = &["equivalent", "implement"];

#[test]
fn a_state_that_only_the_child_has_stutters() {
    let answer = flat("idle>warm warm>active active>idle", "idle>active active>idle");
    assert_eq!(verdict(&answer), "holds proved");
    let relation = answer.conclusion.design.simulation.iter().flat_map(|it| &it.relation);
    assert_eq!(
        Vec::from_iter(relation.map(ToString::to_string)),
        ["(idle, idle)", "(warm, idle)", "(active, active)"]
    );
    assert_never_says(&answer, OVERCLAIMS);
}

#[test]
fn a_machine_and_its_copy_are_never_called_equivalent() {
    assert_never_says(&flat("a>b b>a", "a>b b>a"), OVERCLAIMS);
}

#[test]
fn the_pair_that_broke_is_given_with_its_step_and_decides_nothing_against_the_model() {
    let answer = flat("a>w w>b w>c b>c", "a>b b>c");
    assert_eq!(verdict(&answer), "unmatched proved");
    assert_says(
        &answer.conclusion.summary,
        "at the pair (`w`, `a`), its step to `c` has no matching step",
    );
    assert_eq!(answer.conclusion.witness.as_ref().unwrap().length(), 2);
    assert_eq!(answer.status(false), Status::Undecided);
    assert_never_says(&answer, OVERCLAIMS);
}

#[test]
fn a_parent_that_chooses_too_early_does_not_simulate_though_it_allows_each_run() {
    let parent = "state def A { attribute left : Boolean := false; entry; then s; state s; state a; state b; state c;
        transition first s accept Go do assign left := true then a; transition first s accept Go then a;
        transition first a accept Go if left then b; transition first a accept Go if not left then c; }";
    let answer = compared(&machine("C", "s>a a>b a>c"), parent);
    assert_eq!(verdict(&answer), "unmatched proved");
    assert_never_says(&answer, OVERCLAIMS);
}

#[test]
fn different_starts_are_unmatched() {
    assert_says(
        &flat("b>a a>b", "a>b b>a").conclusion.summary,
        "its start in `b` has no matching step",
    );
}

#[test]
fn a_region_stutters_on_its_own() {
    let parallel = |name, left: &str| {
        let [left, right] = [("l", left), ("r", "x>y y>x")]
            .map(|(name, steps)| machine(name, steps).replace("state def", "state"));
        format!("state def {name} parallel {{ {left} {} }}", right.replace("Go", "Turn"))
    };
    let parent = format!("item def Turn; {}", parallel("A", "a>b b>c"));
    assert_eq!(verdict(&compared(&parallel("C", "a>w w>b b>c"), &parent)), "holds proved");
    assert_eq!(verdict(&compared(&parallel("C", "a>w w>c b>c"), &parent)), "unmatched proved");
}

#[test]
fn substates_refine_a_state() {
    let child = "state def C { entry; then off; state off; transition first off accept Go then on;
        state on { entry; then low; state low; state high; transition first low accept Go then high; }
        transition first on accept Go then off; }";
    assert_eq!(verdict(&compared(child, &machine("A", "off>on on>off"))), "holds proved");
}

#[test]
fn an_open_graph_on_either_side_gives_no_verdict() {
    let endless = |name| {
        format!("state def {name} {{ attribute n : Integer := 0; entry; then a; state a; state b;
            transition first a accept Go if n >= 0 do assign n := n + 1 then a; transition first b accept Go then a; }}")
    };
    for (child, parent) in
        [(endless("C"), machine("A", "a>b")), (machine("C", "a>b"), endless("A"))]
    {
        for budget in
            [Budget { states: 50, ..Budget::quick() }, Budget { depth: 9, ..Budget::quick() }]
        {
            let request = Request { budget, ..Request::of(against(Refine, "P::C", "P::A")) };
            let answer =
                assay_tests::answer(&package(&format!("item def Go; {child} {parent}")), request);
            assert_eq!(verdict(&answer), "none not-covered");
            assert_says(&answer.conclusion.summary, "was not walked to its end");
        }
    }
}

#[test]
fn machines_with_no_state_in_common_are_not_compared() {
    assert_says(&flat("a>b", "x>y").conclusion.summary, "no state of the same name");
}

#[test]
fn a_specialisation_and_a_refinement_each_relate_two_machines() {
    let model = format!(
        "item def Go; {} {} refine A by C; state def Back :> A {{ transition first b accept Go then a; }}",
        machine("A", "a>b"),
        machine("C", "a>w w>b"),
    );
    let answers = all(&model, Refine).answers;
    let found =
        Vec::from_iter(answers.iter().map(|it| format!("{} {}", it.question.subject, verdict(it))));
    assert_eq!(found, ["P::C holds proved", "P::Back unmatched proved"]);
}
