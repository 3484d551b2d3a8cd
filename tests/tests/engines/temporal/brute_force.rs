//! Every answer about a small random machine, against all its short runs.

use std::collections::BTreeSet;

use assay_analysis::{Untimed, Workspace};
use assay_random::Dice;
use assay_report::temporal::{
    ComponentKind, Fairness, GraphRequest, Modality, Pattern, PropertyPattern, Scope,
};
use assay_report::{Ask, Claim, Conclusion, Extent, Question, QuestionKind, Request, Verdict};

use super::fairly;
use super::machines::{Condition, Machine, Reading, Run};

/// A longer witness is checked, though it would not be missed.
const MOST_STEPS: usize = 8;

/// The machines are `M0`, `M1` and so on.
fn random_model(seed: u64, count: usize, most_states: usize) -> (Dice, Vec<Machine>, Workspace) {
    let count = if std::env::var_os("ASSAY_FULL").is_some() { 4 * count } else { count };
    let mut dice = Dice::new(seed);
    let machines = Vec::from_iter((0..count).map(|_| Machine::random(&mut dice, most_states)));
    let texts = machines.iter().enumerate().map(|(index, it)| it.text(&format!("M{index}")));
    let model = format!("attribute def Go; attribute def Stop;\n{}", String::from_iter(texts));
    (dice, machines, assay_tests::load(&model))
}

struct Case<'m> {
    machine: &'m Machine,
    written: PropertyPattern,
    conditions: [Condition; 4],
}

impl<'m> Case<'m> {
    fn random(machine: &'m Machine, pattern: Pattern, scope: Scope, dice: &mut Dice) -> Self {
        let conditions = [(); 4].map(|()| machine.random_condition(dice));
        let texts = conditions.each_ref().map(Condition::text);
        let written =
            PropertyPattern { pattern, scope, conditions: texts, n: dice.below(3) as u32 };
        Case { machine, written, conditions }
    }

    fn read(&self, run: &Run) -> Reading<'_> {
        Reading::of(self.machine, &self.written, &self.conditions, run)
    }

    fn check(&self, found: &Conclusion, beginnings: &[Run], is_fair: impl Fn(&Run) -> bool) {
        let (machine, pattern) = (self.machine, self.written.pattern);
        let context = format!("{}{}\n{}", machine.text("M"), self.written, found.standing);
        let shortest = beginnings.iter().find(|run| self.read(run).has_breach());
        let is_lasso = |run: &Run| is_fair(run) && self.read(run).never_pays();
        let mut whole_runs = beginnings.iter().flat_map(|it| machine.whole_runs(it));
        let Some(witness) = &found.witness else {
            assert!(shortest.is_none(), "{context}\nmisses {shortest:?}");
            let lasso = pattern.is_liveness().then(|| whole_runs.find(is_lasso)).flatten();
            assert!(lasso.is_none(), "{context}\nmisses {lasso:?}");
            let expected = match beginnings.iter().any(|it| self.read(it).is_put_to_the_test()) {
                false => Verdict::Vacuous(Extent::Proved),
                true if pattern == Pattern::Cover => Verdict::Uncovered,
                true => Verdict::Holds(Extent::Proved),
            };
            return assert_eq!(found.verdict, expected, "{context}");
        };
        let expected = if pattern == Pattern::Cover { Verdict::Covered } else { Verdict::Violated };
        assert_eq!(found.verdict, expected, "{context}");
        let run = Run::of(witness);
        if run.repeats.is_some() || found.end.is_some() {
            return assert!(machine.is_whole(&run) && is_lasso(&run), "{context}\n{run:?}");
        }
        assert!(self.read(&run).has_breach(), "{context}\n{run:?}");
        assert!(shortest.is_none_or(|it| it.fired.len() == run.fired.len()), "{context}\n{run:?}");
        let avoids = |run: &Run| machine.is_whole(run) && !self.read(run).has_breach();
        match (found.temporal.modality, &found.temporal.contrast) {
            (Some(Modality::Potential), Some(other)) => {
                assert!(avoids(&Run::of(other)), "{context}")
            }
            (Some(Modality::Guaranteed), None) => {
                assert!(!whole_runs.any(|it| avoids(&it)), "{context}")
            }
            _ => assert!(pattern.is_liveness() || pattern == Pattern::Cover, "{context}"),
        }
    }
}

fn every_pattern_and_scope<'m>(machine: &'m Machine, dice: &mut Dice) -> Vec<Case<'m>> {
    let patterns = Pattern::ALL.iter().filter(|&&it| it != Pattern::Recovery);
    let pairs = patterns.flat_map(|&pattern| Scope::ALL.iter().map(move |&scope| (pattern, scope)));
    pairs.map(|(pattern, scope)| Case::random(machine, pattern, scope, dice)).collect()
}

fn ask_all(workspace: &Workspace, machine: usize, cases: &[Case], engine: &str) -> Vec<Conclusion> {
    let questions =
        cases.iter().map(|it| Question::holds(format!("M{machine}"), it.written.to_string()));
    let ask = Ask::Questions(questions.collect());
    let request = Request { ask, engine: engine.to_owned().into(), ..Request::default() };
    let answers = workspace.answer(request, &mut assay_tests::Solving).answers;
    assert_eq!(answers.len(), cases.len());
    answers.into_iter().map(|answer| answer.conclusion).collect()
}

#[test]
fn each_pattern_under_each_scope_means_what_its_definition_says() {
    let (mut dice, machines, workspace) = random_model(1, 180, 4);
    let mut seen = BTreeSet::new();
    for (index, machine) in machines.iter().enumerate() {
        // The later machines are there for the verdicts that are rare.
        if index >= machines.len() / 6 && seen.len() == 7 * 5 * 2 {
            break;
        }
        let (cases, beginnings) =
            (every_pattern_and_scope(machine, &mut dice), machine.beginnings(MOST_STEPS));
        for (case, found) in cases.iter().zip(ask_all(&workspace, index, &cases, "check")) {
            case.check(&found, &beginnings, |_| true);
            let is_telling = found.verdict.claim() != Claim::Vacuous;
            seen.extend(is_telling.then_some((
                case.written.pattern,
                case.written.scope,
                found.verdict.claim(),
            )));
        }
    }
    assert_eq!(seen.len(), 7 * 5 * 2, "some pattern and scope went only one way: {seen:?}");
}

#[test]
fn explore_agrees_on_a_safety_pattern_and_refuses_the_rest() {
    assert_agrees_with_check("explore", 12);
}

#[test]
fn smt_agrees_on_a_safety_pattern_and_refuses_the_rest() {
    assert_agrees_with_check("smt", 2);
}

fn assert_agrees_with_check(engine: &str, machines: usize) {
    let (mut dice, machines, workspace) = random_model(2, machines, 4);
    let mut decided = BTreeSet::new();
    for (index, machine) in machines.iter().enumerate() {
        for cases in every_pattern_and_scope(machine, &mut dice).chunks(5) {
            let [by_graph, by_runs] =
                ["check", engine].map(|it| ask_all(&workspace, index, cases, it));
            for ((case, expected), found) in cases.iter().zip(by_graph).zip(by_runs) {
                let PropertyPattern { pattern, .. } = case.written;
                if pattern.is_liveness() || pattern == Pattern::Cover {
                    assert_eq!(found.verdict, Verdict::NotCovered);
                } else if found.verdict.is_witnessed()
                    || found.verdict.extent() == Some(Extent::Proved)
                {
                    assert_eq!(
                        found.verdict,
                        expected.verdict,
                        "{}{}",
                        machine.text("M"),
                        case.written
                    );
                    assert!(found.witness.is_none_or(|it| case.read(&Run::of(&it)).has_breach()));
                    decided.insert(found.verdict.claim());
                }
            }
        }
    }
    assert!(decided.contains(&Claim::Holds) && decided.contains(&Claim::Violated), "{decided:?}");
}

#[test]
fn liveness_under_fairness_is_violated_just_where_a_fair_run_never_pays() {
    let (mut dice, machines, workspace) = random_model(3, 60, 5);
    let (mut rescued, mut mended) = (BTreeSet::new(), 0);
    for (index, machine) in machines.iter().enumerate() {
        let (name, beginnings) = (format!("M{index}"), machine.beginnings(MOST_STEPS));
        for pattern in [Pattern::Existence, Pattern::Response] {
            let scope =
                [Scope::Globally, Scope::Globally, Scope::After, Scope::AfterUntil][dice.below(4)];
            let case = Case::random(machine, pattern, scope, &mut dice);
            let (fair, duties): (Vec<_>, Vec<_>) =
                (0..=dice.below(3)).map(|_| machine.random_assumption(&mut dice)).unzip();
            let ask = |fair: &[String], fairness| {
                let request = fairly(&name, &case.written.to_string(), fair, fairness);
                workspace.answer(request, &mut Untimed).answers.remove(0).conclusion
            };
            let unfairly = ask(&[], Fairness::Weak);
            for &fairness in Fairness::ALL {
                let found = ask(&fair, fairness);
                case.check(&found, &beginnings, |run| {
                    machine.is_fair(run, &duties.concat(), fairness)
                });
                rescued.extend((found.verdict != unfairly.verdict).then_some(fairness));
                for suggestion in &found.temporal.suggestions {
                    let again = ask(&suggestion.fair, suggestion.fairness);
                    assert_eq!(
                        again.verdict == Verdict::Holds(Extent::Proved),
                        suggestion.suffices
                    );
                    assert_ne!(again.witness, found.witness);
                    mended += usize::from(suggestion.suffices);
                }
            }
        }
    }
    assert!(rescued.len() == 2 && mended > 0, "fairness made no difference");
}

#[test]
fn recovery_and_components_agree_with_the_transitive_closure() {
    let (mut dice, machines, workspace) = random_model(4, 60, 8);
    let (mut verdicts, mut traps) = (BTreeSet::new(), 0);
    for (index, machine) in machines.iter().enumerate() {
        let (name, ways, goal) =
            (format!("M{index}"), machine.closure(), dice.below(machine.states));
        let ask = |question| {
            workspace.answer(Request::of(question), &mut Untimed).answers.remove(0).conclusion
        };
        let reachable = Vec::from_iter((0..machine.states).filter(|&state| ways[0][state]));
        let names = |keep: &dyn Fn(usize) -> bool| {
            Vec::from_iter(reachable.iter().filter(|&&it| keep(it)).map(|it| format!("s{it}")))
        };
        let is_bottom = |state: usize| {
            !machine.out_of(state).is_empty()
                && reachable.iter().all(|&it| !ways[state][it] || ways[it][state])
        };

        let found = ask(Question::holds(&name, format!("pattern=recovery, p=state s{goal}")));
        let stranded = names(&|state| !ways[state][goal]);
        let expected =
            if stranded.is_empty() { Verdict::Holds(Extent::Proved) } else { Verdict::Violated };
        assert_eq!(found.verdict, expected, "{}", machine.text(&name));
        verdicts.insert(found.verdict.claim());
        if let Some(told) = found.temporal.stranded {
            assert_eq!(told.states, stranded);
            assert_eq!(told.trapped as usize, names(&|it| !ways[it][goal] && is_bottom(it)).len());
            let runs = machine.beginnings(machine.states);
            let nearest = runs.iter().find(|run| !ways[machine.state_after(&run.fired)][goal]);
            assert_eq!(found.witness.map(|it| it.length()), nearest.map(|it| it.fired.len()));
        }

        let mut question = Question::new(QuestionKind::Reach, &name);
        question.options.temporal.graph = Some(GraphRequest::default().into());
        let graph = ask(question).temporal.graph.unwrap();
        assert_eq!(graph.total_configurations as usize, reachable.len());
        for component in &graph.components {
            let first: usize = component.states[0][1..].parse().unwrap();
            assert_eq!(component.states, names(&|it| ways[first][it] && ways[it][first]));
            let is_trap = is_bottom(first) && !ways[first][0];
            assert_eq!(component.kind == ComponentKind::Trap, is_trap, "{}", machine.text(&name));
            traps += usize::from(is_trap);
        }
    }
    assert!(verdicts.len() == 2 && traps > 0);
}
