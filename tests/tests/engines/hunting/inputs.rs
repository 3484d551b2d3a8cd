//! `hunt`: the ladder of domains, the search, the simplest catch and the edges.

use assay_analysis::Untimed;
use assay_report::hunting::{Rung, Truth};
use assay_report::solving::Side;
use assay_report::{Conclusion, Extent, FindingCode, Question, Verdict};
use assay_tests::{answer, by, load};

use super::{PROBES, catch, edges, found_by, freeing, package, strings};

const OBSERVED: Verdict = Verdict::Holds(Extent::Observed);

/// Hunts a part `S` with this body, which has one property.
#[track_caller]
fn hunt(body: &str, free: &[&str]) -> Conclusion {
    found_by("hunt", &package(&format!("part def S {{ {body} }}")), freeing("P::S", None, free))
}

#[track_caller]
fn hunt_x(constraint: &str) -> Conclusion {
    hunt(&format!("attribute x : Real = 1; assert constraint c {{ {constraint} }}"), &["x"])
}

#[track_caller]
fn probe(subject: &str, property: &str) -> Conclusion {
    found_by("hunt", PROBES, freeing(&format!("Probe::{subject}"), Some(property), &["x"]))
}

/// Each end of the first domain: its value, its rung, and whether it is a fence.
fn ends(found: &Conclusion) -> [(f64, Rung, bool); 2] {
    found.hunting.domains[0].ends.unwrap().map(|it| (it.value, it.rung, it.is_fence))
}

#[test]
fn twin_constraints_do_not_mask_each_other() {
    for name in ["first1", "second1"] {
        let found = probe("Masked", name);
        assert_eq!((found.verdict, catch(&found)), (Verdict::Violated, "x = 6".into()));
        assert_eq!(edges(&found), [5.0]);
    }
}

#[test]
fn each_requirement_is_hunted_under_its_own_assumptions() {
    let (low, high) = (probe("Box", "LowMode"), probe("Box", "HighMode"));
    assert_eq!((low.verdict, high.verdict), (OBSERVED, Verdict::Violated));
    assert_eq!(ends(&low), [(0.0, Rung::Mined, true), (1.0, Rung::Mined, true)]);
    assert_eq!((catch(&high), edges(&high)), ("x = 7".into(), vec![6.0]));
}

#[test]
fn vacuous_ground_is_counted_and_is_no_pass() {
    let found = probe("Box", "Contradictory");
    let samples = found.hunting.samples.unwrap();
    assert_eq!(found.verdict, Verdict::Vacuous(Extent::Observed));
    assert!(samples.vacuous == samples.tried && samples.tried > 200, "{samples}");
    assert!(!found.is_decided());
}

#[test]
fn a_narrow_notch_is_found_with_both_its_edges() {
    let found = probe("Box", "Notch");
    assert_eq!((catch(&found), edges(&found)), ("x = 41.37".into(), vec![41.37, 41.38]));
    let truths = Vec::from_iter(found.hunting.domains[0].stretches.iter().map(|it| it.truth));
    assert_eq!(truths, [Truth::True, Truth::False, Truth::True]);
}

#[test]
fn a_notch_is_found_where_no_constant_of_the_model_points_to_it() {
    for constraint in [
        "3 * x + 7 < 131.11 or 3 * x + 7 > 131.14",
        "(3 * x - 124.125) ** 2 > 0.000225",
        "abs(8 * x - 331) > 0.04",
        "(if 3 * x > 124.11 and 3 * x < 124.14 ? 100 else 0) < 50",
    ] {
        let found = hunt_x(constraint);
        assert_eq!(edges(&found), [41.37, 41.38], "{constraint}");
        assert_eq!(found.verdict, Verdict::Violated, "{constraint}");
    }
}

#[test]
fn comparisons_are_followed_into_calcs() {
    let text = package(
        "calc def Inside { in v : Real; in centre : Real; return : Boolean = v > centre - 0.001 and v < centre + 0.001; }
         part def S { attribute x : Real = 1; assert constraint c { not Inside(7 * x, 5000) } }",
    );
    assert_eq!(catch(&found_by("hunt", &text, freeing("P::S", None, &["x"]))), "x = 714.2856");
}

#[test]
fn a_corner_that_needs_several_inputs_is_found() {
    let found = hunt(
        "attribute x : Real = 0; attribute y : Real = 0; attribute z : Real = 3;
         assert constraint c { abs(x + y - 1000) > 0.5 or abs(x - y - 246) > 0.5 }",
        &["x", "y", "z"],
    );
    assert_eq!(catch(&found), "x = 623, y = 377, z = 3");
    assert_eq!(found.solving.edges[0].others["y"].text, "377");
}

#[test]
fn a_function_that_no_solver_encodes_is_hunted() {
    let (fine, wavy) = (probe("Unencodable", "fine"), probe("Unencodable", "wavy"));
    assert_eq!((fine.verdict, catch(&wavy)), (OBSERVED, "x = 2".into()));
    assert!(edges(&wavy).iter().any(|it| (it - 0.9_f64.asin()).abs() < 1e-9), "{:?}", edges(&wavy));
}

#[test]
fn an_edge_is_bisected_to_a_billionth_and_says_which_side_fails() {
    let found = hunt_x("x * x < 2");
    let [below, above] = &found.solving.edges[..] else { panic!("{:?}", edges(&found)) };
    assert_eq!((below.side, above.side), (Side::Below, Side::Above));
    assert!((above.value.number.unwrap() - 2_f64.sqrt()).abs() < 1e-9 && above.value.rounded);
    let edge = |constraint| {
        let edges = hunt_x(constraint).solving.edges;
        Vec::from_iter(edges.into_iter().map(|it| (it.value.text, it.side, it.attained)))
    };
    assert_eq!(edge("2 * x <= 5"), [("2.5".into(), Side::Above, true)]);
    assert_eq!(edge("2 * x < 5"), [("2.5".into(), Side::Above, false)]);
    assert_eq!(edges(&hunt_x("x * 2 < 7e30")), [3.5e30]);
    assert_eq!(edge("2 * x != 5"), [("2.5".into(), Side::At, false)]);
}

#[test]
fn a_whole_number_stays_whole_and_within_its_type() {
    let found = hunt("attribute n : Natural = 3; assert constraint c { n * n < 1000 }", &["n"]);
    assert_eq!((catch(&found), edges(&found)), ("n = 32".into(), vec![31.0]));
    assert_eq!(ends(&found), [(0.0, Rung::Type, true), (1e6, Rung::Fallback, false)]);
}

#[test]
fn a_constraint_shows_where_to_look_and_never_fences_the_search() {
    let found = hunt_x("x >= 0.5 and x <= 4000000");
    assert_eq!(ends(&found), [(0.5, Rung::Mined, false), (4e6, Rung::Mined, false)]);
    assert_eq!((catch(&found), edges(&found)), ("x = 0".into(), vec![0.5, 4e6]));
}

fn derived() -> (String, Question) {
    let text = package(
        "part def S { attribute x : Real = 1; attribute total : Real = 2 * x + 10; }
         requirement def R { subject s : S;
             assume constraint { s.total >= 4 and s.total <= 20 } require constraint { s.x < 100 } }",
    );
    (text, freeing("P::S", Some("R"), &["x"]))
}

#[test]
fn the_solver_bounds_an_input_through_derived_attributes() {
    let (text, question) = derived();
    let found = found_by("hunt", &text, question);
    assert_eq!(ends(&found), [(-3.0, Rung::Solver, true), (5.0, Rung::Solver, true)]);
    assert_eq!((found.verdict, found.hunting.samples.unwrap().vacuous), (OBSERVED, 0));
}

#[test]
fn without_a_solver_the_ladder_skips_that_rung_and_says_so() {
    let (text, question) = derived();
    let found = load(&text).answer(by("hunt", question), &mut Untimed).answers.remove(0).conclusion;
    let domain = &found.hunting.domains[0];
    assert_eq!(domain.notes, ["the solver was skipped: this host has no solver"]);
    assert_eq!((found.verdict, domain.rung), (OBSERVED, Rung::Fallback));
    assert!(found.standing.contains("a fallback range for `x`"), "{}", found.standing);
    assert!(found.hunting.samples.unwrap().vacuous > 0);
}

#[test]
fn the_questions_assumptions_fence_the_search() {
    let mut question = freeing("Probe::Masked", Some("first1"), &["x"]);
    question.options.assume = strings(&["x > -2 and x <= 5"]);
    let found = found_by("hunt", PROBES, question);
    assert_eq!((found.verdict, ends(&found)[1]), (OBSERVED, (5.0, Rung::Mined, true)));
}

const MASSES: &str = "attribute m : MassValue = 200 [g]; attribute total = m + 1 [kg];";

#[test]
fn a_mass_is_sampled_at_its_own_scale_and_in_its_own_unit() {
    let found = hunt(&format!("{MASSES} assert constraint c {{ total <= 1.5 [kg] }}"), &["m"]);
    assert_eq!(ends(&found), [(0.0, Rung::Dimension, true), (2000.0, Rung::Dimension, false)]);
    assert_eq!((catch(&found), edges(&found)), ("m = 501 [g]".into(), vec![500.0]));
}

#[test]
fn a_negative_mass_is_reported_apart_as_a_missing_assumption() {
    let found = hunt(&format!("{MASSES} assert constraint c {{ total >= 0.5 [kg] }}"), &["m"]);
    let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
    assert_eq!((found.verdict, finding.code), (OBSERVED, FindingCode::MissingAssumption));
    assert_eq!(finding.witness.as_ref().unwrap().inputs["m"].text, "-501");
    assert!(!found.is_decided());
}

#[test]
fn a_constraint_on_the_sign_of_a_mass_is_tested_like_any_other() {
    let found = hunt(&format!("{MASSES} assert constraint c {{ m >= 0 [kg] }}"), &["m"]);
    assert_eq!((found.verdict, catch(&found)), (Verdict::Violated, "m = -1 [g]".into()));
}

#[test]
fn an_error_is_a_catch_where_nothing_is_false() {
    let found = hunt_x("(x - 17) / (x - 17) == 1 or x - 17 == 5");
    assert_eq!((found.verdict, catch(&found)), (Verdict::Failed, "x = 17".into()));
}

#[test]
fn choices_and_numbers_are_hunted_together() {
    let text = package(
        "enum def Mode { eco; sport; }
         part def S { attribute mode : Mode = Mode::eco; attribute x : Real = 1;
             assert constraint c { mode == Mode::sport implies x < 30 } }",
    );
    let found = found_by("hunt", &text, freeing("P::S", None, &["mode", "x"]));
    assert_eq!(catch(&found), "mode = Mode::sport, x = 30");
    let mode = found.hunting.domains.iter().find(|it| it.feature == "mode").unwrap();
    let truths = Vec::from_iter(mode.choices.iter().map(|it| it.truth));
    assert_eq!(truths, [Truth::True, Truth::False]);
}

#[test]
fn the_inputs_of_a_behaviour_are_hunted_over_its_runs() {
    let text = package(
        "state def M { attribute burn : Integer = 10; attribute charge : Integer := 100;
             assert constraint c { charge >= 0 }
             entry; then a; state a; state b; state d;
             transition first a accept go do assign charge := charge - burn then b;
             transition first b accept go do assign charge := charge - burn then d; }",
    );
    let found = found_by("hunt", &text, freeing("P::M", None, &["burn"]));
    assert_eq!((catch(&found), edges(&found)), ("burn = 51".into(), vec![50.0]));
    assert_eq!(found.witness.unwrap().events, ["go", "go"]);
}

#[test]
fn a_budget_that_cuts_the_search_leaves_the_question_open() {
    let mut request = by("hunt", freeing("Probe::Box", Some("LowMode"), &["x"]));
    request.budget.runs = 10;
    let found = answer(PROBES, request).conclusion;
    assert_eq!((found.verdict, found.hunting.samples.unwrap().tried), (OBSERVED, 10));
    assert_eq!(found.reason.unwrap(), "the search stopped at 10 runs; raise --runs");
}
