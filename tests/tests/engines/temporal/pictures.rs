//! The configuration graph and the atoms that `reach` gives a page.

use std::collections::BTreeSet;

use assay_report::temporal::{ComponentKind, ConfigurationGraph, GraphRequest, GraphView};
use assay_report::{Conclusion, FindingCode, Question, QuestionKind, Verdict};

use super::{holds, machine};

fn reach(model: &str, subject: &str, request: GraphRequest) -> Conclusion {
    let mut question = Question::new(QuestionKind::Reach, subject);
    question.options.temporal.graph = Some(request.into());
    assay_tests::ask(model, question).conclusion
}

/// Each edge joins two boxes, and there is room for all.
fn graph(body: &str, request: GraphRequest) -> ConfigurationGraph {
    let graph = *reach(&machine(body), "S", request).temporal.graph.unwrap();
    let opened = BTreeSet::from_iter(graph.configurations.iter().map(|it| it.component));
    let closed = graph.components.iter().map(|it| it.id).filter(|id| !opened.contains(id));
    let boxes = BTreeSet::from_iter(closed.chain(graph.configurations.iter().map(|it| it.id)));
    assert!(graph.edges.iter().all(|it| boxes.contains(&it.source) && boxes.contains(&it.target)));
    assert!(boxes.len() <= ConfigurationGraph::MOST_BOXES);
    graph
}

const SMALL: &str = "
    state a; state b; state c;
    transition first a accept Go then b; transition first a accept Stop then done;
    transition first b accept Go then c; transition first c accept Stop then b;";

#[test]
fn a_small_graph_is_drawn_whole_with_the_way_into_its_trap() {
    let graph = graph(SMALL, GraphRequest::default());
    let kinds = Vec::from_iter(graph.components.iter().map(|it| (it.kind, it.states.join(" "))));
    let expected = [
        (ComponentKind::Passing, "a"),
        (ComponentKind::Trap, "b c"),
        (ComponentKind::Ending, "done"),
    ];
    assert_eq!(
        (graph.view, kinds),
        (GraphView::Whole, expected.map(|(kind, it)| (kind, it.to_owned())).into())
    );
    let taken =
        Vec::from_iter(graph.edges.iter().filter(|it| !it.steps.is_empty()).map(|it| &it.label));
    assert_eq!(taken, ["a → b on Go"]);
}

#[test]
fn the_witness_of_a_property_can_be_drawn() {
    let witness = holds(SMALL, "pattern=bounded-existence, p=trigger Go, n=1").witness.unwrap();
    let graph = graph(SMALL, GraphRequest { run: Some(witness.schedule), component: None });
    let steps = Vec::from_iter(graph.edges.iter().map(|it| (it.label.as_str(), &it.steps[..])));
    let expected: [(_, &[u32]); 3] =
        [("a → b on Go", &[1]), ("b → c on Go", &[2, 4]), ("c → b on Stop", &[3])];
    assert_eq!(steps[..3], expected);
}

/// Two counters go round in `a`, and one still does in `b`, which is a trap.
fn counters(side: u32) -> String {
    format!(
        "attribute x : Integer := 0; attribute y : Integer := 0; state a; state b;
        transition first a accept Go do assign x := (x + 1) % {side} then a;
        transition first a accept Stop do assign y := (y + 1) % {side} then a;
        transition first a accept Stop if x == {side} - 1 and y == {side} - 1 then b;
        transition first b accept Go do assign x := (x + 1) % {side} then b;"
    )
}

#[test]
fn a_large_graph_shows_its_condensation_and_opens_one_component() {
    let whole = graph(&counters(20), GraphRequest::default());
    let sizes = Vec::from_iter(whole.components.iter().map(|it| (it.kind, it.size)));
    assert_eq!(sizes, [(ComponentKind::Cycle, 400), (ComponentKind::Trap, 20)]);
    assert_eq!((whole.view, &whole.edges[0].steps[..]), (GraphView::Condensation, &[39][..]));

    let open = |id| graph(&counters(20), GraphRequest { component: Some(id), run: None });
    let trap = open(whole.components[1].id);
    assert_eq!(
        (trap.view, trap.configurations.len(), trap.edges.len()),
        (GraphView::Component, 20, 21)
    );
    assert!(trap.configurations.iter().all(|it| it.values.keys().eq(["x"])));
    assert!(open(0).configurations.iter().any(|configuration| configuration.continues));
}

#[test]
fn a_trap_is_found_behind_a_million_configurations() {
    let side = if std::env::var_os("ASSAY_FULL").is_some() { 1000 } else { 100 };
    let found = reach(&machine(&counters(side)), "S", GraphRequest::default());
    let trap = found.findings.iter().find(|it| it.code == FindingCode::Trap).unwrap();
    assert_eq!(found.stats.states, u64::from(side * side + side));
    assert_eq!(trap.witness.as_ref().unwrap().length() as u32, 2 * side - 1);
    let stranded = holds(&counters(side), "pattern=recovery, p=state a").temporal.stranded;
    assert_eq!(stranded.map(|it| it.trapped), Some(side.into()));
}

#[test]
fn each_listed_atom_is_read_back() {
    let model = "attribute def 'Go now';
        part def Lamp {
            exhibit state modes {
                entry; then 'not lit';
                state 'not lit' { entry; then idle; state idle; }
                state node { entry; then idle; state idle; }
                transition up first 'not lit' accept 'Go now' then node;
                transition first node then 'not lit';
                transition first node.idle accept 'Go now' then done;
            }
        }
        part pair {
            part lamps : Lamp[2];
            perform action work { action 'step and'; then action rest; }
        }";
    let atoms = reach(model, "pair", GraphRequest::default()).temporal.atoms.unwrap();
    let lists = [
        ("state", atoms.states),
        ("node", atoms.steps),
        ("fires", atoms.transitions),
        ("trigger", atoms.triggers),
    ];
    let workspace = assay_tests::load(model);
    for (word, names) in lists {
        assert!(!names.is_empty(), "no {word}");
        for name in names {
            let question =
                Question::holds("pair", format!("pattern=cover, p=not (not {word} {name})"));
            let mut report =
                workspace.answer(assay_report::Request::of(question), &mut assay_analysis::Untimed);
            let found = report.answers.remove(0).conclusion;
            assert!(
                matches!(found.verdict, Verdict::Covered | Verdict::Uncovered),
                "{}",
                found.summary
            );
        }
    }
}
