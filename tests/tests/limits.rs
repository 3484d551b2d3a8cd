//! Models that are too deep or too large get a refusal that names the limit.

use assay_report::{Claim, Conclusion, Question, QuestionKind};
use assay_tests::ask;

/// Asks on a stack of the size that the hosts give a job.
fn conclude(kind: QuestionKind, subject: &'static str, members: String) -> Conclusion {
    let job =
        move || ask(&format!("package P {{ {members} }}"), Question::new(kind, subject)).conclusion;
    std::thread::Builder::new().stack_size(16 << 20).spawn(job).unwrap().join().unwrap()
}

fn repeated(count: usize, member: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| member(index, index + 1)).collect()
}

#[track_caller]
fn assert_refused(found: &Conclusion, limit: &str) {
    assert_eq!(found.verdict.claim(), Claim::None);
    assert!(found.summary.contains(limit), "{}", found.summary);
}

#[test]
fn calcs_run_up_to_the_depth_limit_and_are_refused_past_it() {
    let calcs = |count| {
        repeated(count, |this, next| format!("calc def F{this} {{ F{next}() + 1 }}"))
            + &format!("calc def F{count} {{ 0 }}")
    };
    assert_eq!(conclude(QuestionKind::Run, "F0", calcs(100)).values["result"].text, "100");
    assert_refused(&conclude(QuestionKind::Run, "F0", calcs(1000)), "expressions deep");
}

#[test]
fn actions_nested_through_their_definitions_are_refused_past_the_depth_limit() {
    let actions =
        repeated(300, |this, next| format!("action def A{this} {{ action a : A{next}; }}"));
    assert_refused(
        &conclude(QuestionKind::Outcomes, "A0", actions + "action def A300;"),
        "200 deep",
    );
}

#[test]
fn a_part_that_doubles_at_each_level_is_refused() {
    let parts = repeated(40, |this, next| {
        format!("part def P{this} {{ part a : P{next}; part b : P{next}; }}")
    });
    assert_refused(&conclude(QuestionKind::Run, "P0", parts + "part def P40;"), "50000 parts");
}

#[test]
fn the_orders_of_steps_that_do_nothing_are_not_searched() {
    let steps = repeated(40, |this, _| format!("action a{this};"));
    let found = conclude(
        QuestionKind::Reach,
        "whole",
        format!("action whole {{ action idle {{ {steps} }} }}"),
    );
    assert_eq!(found.stats.states, 41);
}

#[test]
fn a_chosen_variant_may_refer_to_itself() {
    let members = "part def M { attribute m = 7; ref me : M = self; }
        part def B { variation part v : M { variant part a : M; } }
        part s : B { part :>> v = B::v::a; }";
    let found = conclude(QuestionKind::Run, "s", members.to_owned());
    assert!(found.values.values().any(|it| it.text == "7"), "{:?}", found.values);
}

#[test]
fn a_connection_may_refer_to_the_part_that_has_it() {
    let members = "attribute def Ping; port def Line; connection def Wire;
        part s {
            ref wire : Wire = self;
            part a { port p : Line; perform action ping { send new Ping() via p; } }
            part b { port p : Line; attribute got := 0;
                perform action hear { accept Ping via p; then assign got := 1; } }
            connect a.p to b.p;
        }";
    assert_eq!(conclude(QuestionKind::Run, "s", members.to_owned()).values["b.got"].text, "1");
}

#[test]
fn a_variant_that_names_itself_as_a_part_is_judged_once() {
    let members = "part def M { attribute m = 7; assert constraint light { m < 5 } }
        part def B { variation part v : M { variant part a : M { part again : M = a; } } }
        part s : B { part :>> v = B::v::a; }";
    let found = conclude(QuestionKind::Holds, "s", members.to_owned());
    assert_eq!(found.verdict.claim(), Claim::Violated, "{}", found.summary);
}
