//! Cut sets of contracts and of behaviour.

use assay_report::QuestionKind::FaultTree;
use assay_report::{Answer, Budget, Question, Request, Status, Verdict, WitnessFile};

use super::{all, ask, assert_says, findings, package, verdict};

fn drone(body: &str) -> String {
    format!(
        "item def Go; state def M {{
            #failureMode attribute nav : Boolean := false; #failureMode attribute gps : Boolean = false;
            #failureMode attribute radio : Boolean;
            state ground; state flying; #exceptional state lost; {body} }}"
    )
}

fn up_to(model: &str, subject: &str, order: u32) -> Answer {
    let mut question = Question::new(FaultTree, subject);
    question.options.design.max_order = Some(order);
    ask(model, question)
}

const LOST: &str =
    "entry; then flying; transition first flying accept Go if nav or gps and radio then lost;";

#[test]
fn each_cut_set_has_a_witness_that_replays_from_a_file() {
    let answer = all(&drone(LOST), FaultTree).answers.remove(0);
    assert_eq!(findings(&answer), ["nav", "gps radio"]);
    assert_eq!(answer.status(false), Status::Failed);
    for finding in &answer.conclusion.findings {
        let file = WitnessFile::of(&answer.question, finding.witness.as_ref().unwrap()).unwrap();
        let replayed = ask(&drone(LOST), file.into_question()).conclusion;
        assert_eq!((replayed.verdict, replayed.states), (Verdict::Value, vec!["lost".to_owned()]));
    }
}

#[test]
fn the_verdicts_line_never_omits_the_order_bound_or_either_limit() {
    let none = drone(
        "entry; then flying; transition first flying accept Go if nav and gps and radio then lost;",
    );
    for answer in
        [up_to(&drone(LOST), "P::M", 2), up_to(&none, "P::M", 2), up_to(&pumps(""), "P::Plant", 2)]
    {
        for line in [&answer.conclusion.summary, &answer.conclusion.standing] {
            assert_says(line, "up to order 2");
            assert_says(
                line,
                "failures are permanent, and the order in which they occur is not analysed",
            );
        }
    }
    let answer = up_to(&none, "P::M", 2);
    assert_eq!(verdict(&answer), "findings bounded");
    assert_says(
        &answer.conclusion.summary,
        "no cut set up to order 2; higher orders were not explored",
    );
    assert_eq!(findings(&up_to(&none, "P::M", 3)), ["nav gps radio"]);
}

#[test]
fn a_failure_may_occur_after_a_self_test_or_before_the_start() {
    let tested = "entry; then ground; transition first ground accept Go if not nav then flying;
        transition first flying accept Go if nav then lost;";
    assert_eq!(findings(&up_to(&drone(tested), "P::M", 2)), ["nav"]);
    let at_start = "entry; if gps then lost; if not gps then flying;";
    assert_eq!(findings(&up_to(&drone(at_start), "P::M", 2)), ["gps"]);
}

#[test]
fn a_failure_that_the_model_sets_counts_as_one() {
    let body =
        "entry; then ground; transition first ground accept Go do assign nav := true then flying;
        transition first flying accept Go if nav then lost;";
    assert_eq!(findings(&up_to(&drone(body), "P::M", 2)), ["nav"]);
}

#[test]
fn a_model_that_clears_a_failure_is_refused() {
    let body =
        format!("{LOST} transition first flying accept Go do assign nav := false then ground;");
    let report = all(&drone(&body), FaultTree);
    assert_eq!(verdict(&report.answers[0]), "none not-covered");
    assert_says(&report.answers[0].conclusion.summary, "a failure is permanent");
}

#[test]
fn a_hazard_that_needs_no_failure_is_the_empty_cut_set() {
    let answer = up_to(
        &drone("entry; then flying; transition first flying accept Go then lost;"),
        "P::M",
        2,
    );
    assert_eq!((findings(&answer), answer.status(false)), (vec![String::new()], Status::Failed));
}

#[test]
fn a_search_that_gives_up_never_says_that_there_is_no_cut_set() {
    let body = "attribute n : Integer := 0; entry; then flying;
        transition first flying accept Go do assign n := n + 1 then flying;
        transition first flying accept Go if nav and n > 900 then lost;";
    let request = Request {
        budget: Budget { states: 100, ..Budget::quick() },
        ..Request::of(Question::new(FaultTree, "P::M"))
    };
    assert_eq!(verdict(&assay_tests::answer(&package(&drone(body)), request)), "none not-covered");
}

#[test]
fn the_failure_modes_of_parts_reach_the_machine_of_the_whole() {
    let model = "part def Pump { #failureMode attribute seized : Boolean := false; }
        part def Plant { part main : Pump; part spare : Pump;
            exhibit state modes { entry; then cool; state cool; #exceptional state hot;
                transition first cool accept when main.seized and spare.seized then hot; } }";
    let mut answers = assay_tests::verify(&package(model)).answers;
    answers.retain(|it| it.question.kind == FaultTree);
    assert_eq!(Vec::from_iter(answers.iter().map(findings)), [["main.seized spare.seized"]]);
    assert_eq!(answers[0].status(false), Status::Passed);
}

fn pumps(hypothesis: &str) -> String {
    format!(
        "part def Pump {{ attribute rate : Natural = 5;
            satisfy requirement delivers {{ subject p : Pump; require constraint {{ p.rate >= 5 }} }} }}
         part def Plant {{ {hypothesis} part a : Pump; part b : Pump; part c : Pump;
            satisfy requirement cooled {{ subject p : Plant; require constraint {{ p.a.rate + p.b.rate + p.c.rate >= 5 }} }} }}"
    )
}

#[test]
fn a_fault_hypothesis_sets_the_order_and_has_verify_ask() {
    let trees = |hypothesis| {
        let answers = assay_tests::verify(&package(&pumps(hypothesis))).answers;
        Vec::from_iter(answers.iter().filter(|it| it.question.kind == FaultTree).map(findings))
    };
    assert!(trees("").is_empty());
    assert_eq!(trees("@FaultHypothesis;"), [[""; 0]]);
    assert_eq!(
        trees("@FaultHypothesis { maxOrder = 3; }"),
        [["delivers of a delivers of b delivers of c"]]
    );
}

#[test]
fn a_parts_contract_and_those_within_it_do_not_pass_for_redundancy() {
    let model = "part def Cell { attribute v : Real = 5; satisfy requirement cellOk { subject c : Cell; require constraint { c.v >= 5 } } }
        part def Pack { part cell : Cell; satisfy requirement packOk { subject p : Pack; require constraint { p.cell.v >= 5 } } }
        part def Car { part pack : Pack; satisfy requirement carOk { subject c : Car; require constraint { c.pack.cell.v >= 4 } } }";
    assert_eq!(findings(&up_to(model, "P::Car", 2)), ["packOk"]);
}

#[test]
fn contracts_that_nothing_meets_give_no_tree() {
    let model = pumps("").replace("p.rate >= 5", "p.rate < 0");
    assert_eq!(verdict(&up_to(&model, "P::Plant", 2)), "vacuous proved");
}
