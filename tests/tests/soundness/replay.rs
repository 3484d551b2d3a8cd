//! A witness from outside is confirmed only if it is a run, and that run shows what it is said to.

use assay_report::QuestionKind::{Holds, Run};
use assay_report::{Budget, Conclusion, End, Question, Request, Verdict, Witness, WitnessFile};
use assay_tests::{answer, ask};

const COUNTER: &str = "package P { private import ScalarValues::*; attribute def Go;
    state S {
        attribute n : Integer := 0; attribute unknown : Integer;
        entry; then s; state s;
        transition first s accept Go if n < 3 do assign n := n + 1 then s;
    }
    action Stuck {
        attribute n : Integer := 0; attribute unknown : Integer;
        assign n := 1; then assign n := 2; then accept when n > 2;
    }
    part Tank { attribute level : Integer default 0; assert constraint low { level < 5 } }
}";

fn witness(question: &Question) -> Witness {
    ask(COUNTER, question.clone()).conclusion.witness.expect("it is violated")
}

/// Why it is not confirmed.
fn doubt(question: &Question, witness: Witness, budget: Budget) -> Option<String> {
    let request = Request { replay: Some(witness), budget, ..Request::of(question.clone()) };
    let replay = answer(COUNTER, request).replay.unwrap();
    assert_eq!(replay.confirmed, replay.reason.is_none());
    replay.reason
}

fn is_confirmed(question: &Question, witness: Witness) -> bool {
    doubt(question, witness, Budget::default()).is_none()
}

fn without_its_last_step(mut witness: Witness) -> Witness {
    witness.steps.pop();
    witness.schedule.truncate(witness.schedule.rfind(' ').unwrap());
    witness
}

#[test]
fn a_witness_that_misreports_its_run_is_not_confirmed() {
    let question = Question::holds("P::S", "n < 2");
    assert!(is_confirmed(&question, witness(&question)));
    let forgeries: [fn(&mut Witness); 4] = [
        |it| it.steps[0].values.get_mut("n").unwrap().text = "9".to_owned(),
        |it| it.start.states.clear(),
        |it| it.events.clear(),
        |it| it.omitted = 1,
    ];
    for forge in forgeries {
        let mut forged = witness(&question);
        forge(&mut forged);
        assert!(!is_confirmed(&question, forged.clone()), "{forged:?}");
    }
}

#[test]
fn a_witness_is_replayed_only_within_the_depth_bound() {
    let question = Question::holds("P::S", "n < 2");
    let too_long = |depth| {
        let doubt = doubt(&question, witness(&question), Budget { depth, ..Budget::default() });
        doubt.is_some_and(|it| it.contains("longer than the depth bound"))
    };
    // A move that fails is one past the bound.
    assert_eq!([0, 1, 2].map(too_long), [true, false, false]);
}

#[test]
fn a_run_shows_a_deadlock_only_where_it_is_stuck() {
    let question = Question::holds("P::Stuck", "true");
    assert!(is_confirmed(&question, witness(&question)));
    assert!(!is_confirmed(&question, without_its_last_step(witness(&question))));
}

#[test]
fn an_error_in_a_property_is_a_defect_and_an_unknown_value_is_none() {
    let failing = Question::holds("P::S", "6 / (2 - n) > 0");
    assert_eq!(ask(COUNTER, failing.clone()).conclusion.verdict, Verdict::Failed);
    assert!(is_confirmed(&failing, witness(&failing)));
    // It is false once `n` is 3, and cannot be judged while `n` is 2.
    let unknown = Question::holds("P::S", "if n == 2 ? unknown > 0 else n < 3");
    let mut cut = without_its_last_step(witness(&unknown));
    cut.events.pop();
    assert!(!is_confirmed(&unknown, cut));
}

#[test]
fn a_deadlock_is_shown_where_the_property_cannot_be_judged() {
    let question = Question::holds("P::Stuck", "n < 2 or unknown > 0");
    let found = ask(COUNTER, question.clone()).conclusion;
    assert_eq!((found.verdict, found.end), (Verdict::Violated, Some(End::Deadlock)));
    assert!(is_confirmed(&question, found.witness.unwrap()));
}

#[test]
fn a_witness_is_replayed_at_its_own_inputs() {
    let mut question = Question::holds("P::Tank", "low");
    question.options.free = vec!["level".to_owned()];
    let mut found = witness(&question);
    assert!(is_confirmed(&question, found.clone()));
    found.inputs.get_mut("level").unwrap().text = "4".to_owned();
    assert!(!is_confirmed(&question, found));
}

#[test]
fn a_run_that_rests_with_a_debt_is_confirmed() {
    let question = Question::holds("P::S", "pattern=existence, p=n == 3");
    assert!(is_confirmed(&question, witness(&question)));
}

#[test]
fn a_witness_file_shows_a_cover_a_rest_and_a_cycle() {
    let ring = COUNTER.replace("accept Go if n < 3 do assign n := n + 1", "do assign n := 1 - n");
    for (text, property, verdict) in [
        (COUNTER, "pattern=cover, p=n == 2", Verdict::Covered),
        (COUNTER, "pattern=existence, p=n == 3", Verdict::Violated),
        (&ring, "pattern=existence, p=n == 3", Verdict::Violated),
    ] {
        let question = Question::holds("P::S", property);
        let found = ask(text, question.clone()).conclusion;
        let saved = WitnessFile::of(&question, found.witness.as_ref().unwrap()).unwrap();
        let replay = WitnessFile::decode(&saved.encode()).unwrap().into_question();
        let again = ask(text, replay.clone()).conclusion;
        assert_eq!((again.verdict, again.witness), (verdict, found.witness), "{}", again.summary);
        // The same moves show nothing once the model starts elsewhere.
        let changed =
            ask(&text.replacen("n : Integer := 0", "n : Integer := 3", 1), replay).conclusion;
        assert_eq!(changed.verdict, Verdict::NotCovered, "{}", changed.summary);
    }
}

#[test]
fn a_saved_cover_is_shown_though_its_run_ends_in_a_deadlock() {
    let question = Question::holds("P::Stuck", "pattern=cover, p=n == 2");
    let saved = WitnessFile::of(&question, &witness(&question)).unwrap();
    assert_eq!(ask(COUNTER, saved.into_question()).conclusion.verdict, Verdict::Covered);
}

#[test]
fn a_violation_tells_where_and_when_it_is() {
    let told = |subject, property| ask(COUNTER, Question::holds(subject, property)).conclusion;
    let Conclusion { summary, states, diagram, .. } = told("P::S", "n > 0");
    assert!(summary.ends_with("is false at the start") && diagram.is_some(), "{summary}");
    assert_eq!(states, ["s"]);
    assert!(told("P::Tank", "level > 0").summary.ends_with("is false"));
}

#[test]
fn a_false_clause_names_the_requirement_from_which_it_is_inherited() {
    let text =
        "requirement def Wide { require constraint low { 1 > 2 } require constraint fine { true } }
        requirement def Narrow :> Wide { require constraint own { 1 > 3 } }";
    let clauses = ask(text, Question::new(Holds, "Narrow")).conclusion.clauses;
    let mut origins =
        Vec::from_iter(clauses.iter().map(|it| (it.text.as_str(), it.inherited_from.as_deref())));
    origins.sort_unstable();
    assert_eq!(origins, [("1 > 2", Some("Wide")), ("1 > 3", None)]);
}

#[test]
fn a_witness_file_replays_where_the_behaviour_is_refused_and_cannot_matter() {
    let text = "part S { attribute mass = 9; assert constraint light { mass < 5 }
        perform action a { language \"C\" /* run(); */ } }";
    let question = Question::holds("S", "light");
    let saved =
        WitnessFile::of(&question, &ask(text, question.clone()).conclusion.witness.unwrap())
            .unwrap();
    let mut replay = saved.into_question();
    assert_eq!(ask(text, replay.clone()).conclusion.verdict, Verdict::Violated);
    replay.property = None;
    assert_eq!(ask(text, replay).conclusion.verdict, Verdict::NotCovered);
    assert_eq!(ask(text, Question::new(Run, "S")).conclusion.verdict, Verdict::NotCovered);
}
