//! Simulations and cut sets of small random machines, against their definitions.

use std::collections::BTreeSet;

use assay_analysis::Untimed;
use assay_random::Dice;
use assay_report::QuestionKind::{FaultTree, Refine};
use assay_report::{Question, Request};

use super::{against, findings, package, verdict};

fn cases() -> usize {
    if std::env::var_os("ASSAY_FULL").is_some() { 3_000 } else { 300 }
}

/// States `s0`, `s1` and `s2` are in both machines. It starts in its first state, with `x` false.
struct Machine {
    states: Vec<String>,
    /// The source, the value of `x` that it needs if any, the value that it leaves, and the target.
    steps: Vec<(usize, Option<bool>, bool, usize)>,
}

/// A state and `x`, with the last shared state. `None` stands before the start.
type Node = Option<(usize, bool, Option<usize>)>;

const SHARED: usize = 3;

impl Machine {
    fn random(dice: &mut Dice, own: &str, steps: usize) -> Self {
        let mut states = Vec::from_iter((0..SHARED).map(|it| format!("s{it}")));
        states.extend((0..dice.below(3)).map(|it| format!("{own}{it}")));
        let step = |_| {
            let needs = [None, None, Some(false), Some(true)][dice.below(4)];
            (dice.below(states.len()), needs, dice.below(2) == 0, dice.below(states.len()))
        };
        let steps = (0..steps).map(step).collect();
        Machine { states, steps }
    }

    fn text(&self, name: &str) -> String {
        let states = String::from_iter(self.states.iter().map(|it| format!("state {it}; ")));
        let step = |&(source, needs, leaves, target): &(usize, Option<bool>, bool, usize)| {
            let guard = needs.map_or_else(String::new, |it| format!("if x == {it}"));
            let [source, target] = [source, target].map(|it| &self.states[it]);
            format!(
                "transition first {source} accept Go {guard} do assign x := {leaves} then {target};\n"
            )
        };
        let steps = String::from_iter(self.steps.iter().map(step));
        format!(
            "state def {name} {{ attribute x : Boolean := false; entry; then s0; {states}\n{steps} }}"
        )
    }

    fn next(&self, node: Node) -> Vec<Node> {
        let Some((state, x, last)) = node else { return vec![Some((0, false, Some(0)))] };
        let enabled = self.steps.iter().filter(|it| it.0 == state && it.1.is_none_or(|it| it == x));
        enabled
            .map(|&(.., x, to)| Some((to, x, if to < SHARED { Some(to) } else { last })))
            .collect()
    }
}

fn closure<T: Ord + Copy>(from: T, next: impl Fn(T) -> Vec<T>) -> BTreeSet<T> {
    let (mut seen, mut pending) = (BTreeSet::from([from]), vec![from]);
    while let Some(each) = pending.pop() {
        pending.extend(next(each).into_iter().filter(|&it| seen.insert(it)));
    }
    seen
}

/// Strikes out pairs until each that is left meets the definition.
fn greatest_simulation(child: &Machine, parent: &Machine) -> BTreeSet<(Node, Node)> {
    let [own, other] = [child, parent].map(|it| closure(None, |node| it.next(node)));
    let label = |node: &Node| node.and_then(|it| it.2);
    let all = own.iter().flat_map(|&c| other.iter().map(move |&p| (c, p)));
    let mut relation = BTreeSet::from_iter(all.filter(|(c, p)| label(c) == label(p)));
    loop {
        let before = relation.clone();
        relation.retain(|&(c, p)| {
            let waits = closure(p, |it| {
                parent.next(it).into_iter().filter(|&it| before.contains(&(c, it))).collect()
            });
            let answers =
                Vec::from_iter(waits.into_iter().flat_map(|it| parent.next(it)).chain([p]));
            child
                .next(c)
                .into_iter()
                .all(|step| answers.iter().any(|&it| before.contains(&(step, it))))
        });
        if relation == before {
            return relation;
        }
    }
}

#[test]
fn simulation_agrees_with_its_definition() {
    let (mut dice, mut held) = (Dice::new(11), 0);
    for _ in 0..cases() {
        let (child, parent) =
            (Machine::random(&mut dice, "c", 8), Machine::random(&mut dice, "p", 14));
        let model = package(&format!("item def Go;\n{}\n{}", child.text("C"), parent.text("A")));
        // With no guard on it `x` cannot matter, and the relation is over fewer configurations.
        let reads_x = [&child, &parent].iter().all(|it| it.steps.iter().any(|it| it.1.is_some()));
        let answer = assay_tests::ask(&model, against(Refine, "P::C", "P::A"));
        let (relation, found) = (
            greatest_simulation(&child, &parent),
            answer.conclusion.design.simulation.as_ref().unwrap(),
        );
        if relation.contains(&(None, None)) {
            held += 1;
            assert_eq!(verdict(&answer), "holds proved", "{model}");
            assert!(!reads_x || found.pairs == relation.len() as u64 - 1, "{model}");
        } else {
            assert_eq!(verdict(&answer), "unmatched proved", "{model}");
            let witness = answer.conclusion.witness.as_ref().unwrap();
            let before_last = witness.steps.iter().rev().nth(1).unwrap_or(&witness.start);
            assert_eq!(found.broken.as_ref().unwrap().subject, before_last.states, "{model}");
        }
    }
    assert!(cases() / 5 < held && held < cases() * 4 / 5, "{held}");
}

const FLAGS: usize = 4;
const STATES: usize = 5;

/// The source, the flags that must be set and those that must be clear, as bits, and the target.
type Guarded = (usize, usize, usize, usize);

fn flags_of(set: usize) -> impl Iterator<Item = String> {
    (0..FLAGS).filter(move |it| set >> it & 1 == 1).map(|it| format!("f{it}"))
}

/// Whether some run is in the last state while exactly these flags are set.
fn is_cut_set(steps: &[Guarded], set: usize) -> bool {
    let next = |(state, failed): (usize, usize)| {
        let enabled =
            steps.iter().filter(|it| it.0 == state && failed & it.1 == it.1 && failed & it.2 == 0);
        let failures = (0..FLAGS).map(|flag| (state, failed | 1 << flag));
        enabled.map(|it| (it.3, failed)).chain(failures).collect()
    };
    closure((0, 0), next).contains(&(STATES - 1, set))
}

#[test]
fn cut_sets_agree_with_trying_every_set() {
    let (mut dice, mut orders) = (Dice::new(12), [0; FLAGS + 1]);
    for _ in 0..cases() {
        let step = |_| {
            let set = 1 << dice.below(FLAGS) | 1 << dice.below(FLAGS);
            let (set, clear) =
                (if dice.below(6) == 0 { 0 } else { set }, 1 << dice.below(2 * FLAGS));
            (dice.below(STATES - 1), set, clear & !set, dice.below(STATES))
        };
        let steps = Vec::<Guarded>::from_iter((0..10).map(step));
        let text = |&(source, set, clear, target): &Guarded| {
            let terms = flags_of(set).chain(flags_of(clear).map(|it| format!("not {it}")));
            let guard = Vec::from_iter(terms.chain(["true".to_owned()])).join(" and ");
            format!("transition first s{source} accept Go if {guard} then s{target};\n")
        };
        let flags =
            flags_of(usize::MAX).map(|it| format!("#failureMode attribute {it} : Boolean;"));
        let model = package(&format!(
            "item def Go; state def M {{ {} entry; then s0; state s0; state s1; state s2; state s3; #exceptional state s4;\n{} }}",
            String::from_iter(flags),
            String::from_iter(steps.iter().map(text)),
        ));
        let order = 1 + dice.below(FLAGS) as u32;
        let cuts = Vec::from_iter((0..1 << FLAGS).filter(|&it| is_cut_set(&steps, it)));
        let minimal =
            cuts.iter().filter(|&&it| cuts.iter().all(|&other| other == it || other & !it != 0));
        let expected = Vec::from_iter(minimal.clone().filter(|it| it.count_ones() <= order));
        expected.iter().for_each(|it| orders[it.count_ones() as usize] += 1);

        let mut question = Question::new(FaultTree, "P::M");
        question.options.design.max_order = Some(order);
        let answer =
            assay_tests::load(&model).answer(Request::of(question), &mut Untimed).answers.remove(0);
        let named =
            BTreeSet::from_iter(expected.iter().map(|&&it| Vec::from_iter(flags_of(it)).join(" ")));
        assert_eq!(BTreeSet::from_iter(findings(&answer)), named, "{model}");
        assert!(
            verdict(&answer) == "findings bounded"
                || verdict(&answer) == "findings proved" && minimal.count() == named.len(),
            "{model}"
        );
        for finding in &answer.conclusion.findings {
            let steps = &finding.witness.as_ref().unwrap().steps;
            let occurred = steps.iter().filter_map(|it| it.text.strip_suffix(" occurs"));
            assert_eq!(
                BTreeSet::from_iter(occurred),
                finding.elements.iter().map(String::as_str).collect()
            );
            assert_eq!(steps.last().unwrap().states, ["s4"]);
        }
    }
    assert!(orders[..FLAGS].iter().all(|&count| count > 0), "{orders:?}");
}
