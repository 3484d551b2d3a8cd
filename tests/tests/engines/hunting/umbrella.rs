//! `verify --free`, and reports that depend on nothing but the question.

use assay_report::{Ask, Extent, FindingCode, Options, Report, Request, Status, Verdict};
use assay_tests::pool::same_on_eight;
use assay_tests::{ask, load, report};

use super::{PROBES, catch, freeing, package, plan, strings};

const TWO_PARTS: &str = "
    part def Lift { attribute load : Real = 1; assert constraint c { 3 * load <= 10 } }
    part def Lamp { attribute watts : Real = 40; assert constraint c { watts <= 60 } }";

fn verify(free: &[&str], assume: &[&str]) -> Request {
    let options = Options { free: strings(free), assume: strings(assume), ..Options::default() };
    Request { ask: Ask::Verify(options.into()), ..Request::default() }
}

fn errors(report: &Report) -> Vec<&str> {
    report.diagnostics.iter().map(|it| it.message.as_str()).collect()
}

#[test]
fn the_simple_catch_and_the_exact_edge_come_together() {
    let answer = report(&package(TWO_PARTS), verify(&["load"], &[])).answers.remove(0);
    assert_eq!(plan(&answer), "prove answered, hunt answered");
    let found = &answer.conclusion;
    let [edge] = &found.solving.edges[..] else { panic!("{:?}", found.solving.edges) };
    assert_eq!((catch(found).as_str(), edge.value.text.as_str()), ("load = 4", "10/3"));
    assert!(!edge.value.rounded && found.hunting.domains.len() == 1);
}

#[test]
fn a_proof_stands_beside_a_hunt_and_needs_none_unless_asked() {
    let answer = report(&package(TWO_PARTS), verify(&["load"], &["load < 3"])).answers.remove(0);
    assert_eq!(answer.conclusion.verdict, Verdict::Holds(Extent::Proved));
    assert!(answer.conclusion.hunting.samples.is_some());
    let mut question = answer.question;
    question.options.hunting.always_hunt = false;
    assert_eq!(plan(&ask(&package(TWO_PARTS), question)), "prove answered, hunt not-needed");
}

#[test]
fn a_violation_at_a_negative_mass_alone_names_the_missing_assumption() {
    let text = package(
        "part def S { attribute m : MassValue = 2 [kg]; assert constraint c { m + 5 [kg] > 1 [kg] } }",
    );
    let found = report(&text, verify(&["m"], &[])).answers.remove(0).conclusion;
    let codes = Vec::from_iter(found.findings.iter().map(|it| it.code));
    assert_eq!((found.verdict, codes), (Verdict::Violated, vec![FindingCode::MissingAssumption]));
    let found = report(&text, verify(&["m"], &["m >= 0"])).answers.remove(0).conclusion;
    assert_eq!((found.verdict, found.findings.len()), (Verdict::Holds(Extent::Proved), 0));
}

#[test]
fn a_catch_that_only_the_solver_makes_is_an_individual_too() {
    let text = package("part def S { attribute x : Real = 1; assert constraint c { 7 * x != 1 } }");
    let found = report(&text, verify(&["x"], &[])).answers.remove(0).conclusion;
    let individual = found.hunting.individual.unwrap();
    assert!(individual.text.contains("x = 1/7;") && individual.doubt.is_none(), "{individual:?}");
    assert_eq!(found.hunting.domains.len(), 1);
}

#[test]
fn no_probe_gets_a_false_proof() {
    let mut answers = report(PROBES, verify(&["x"], &[])).answers;
    let mut of_box = freeing("Probe::Box", None, &["x"]);
    of_box.options.hunting.always_hunt = true;
    answers.extend(report(PROBES, Request::of(of_box)).answers);
    for (property, verdict) in [
        ("Masked::first1", Verdict::Violated),
        ("Masked::second1", Verdict::Violated),
        ("Contradictory", Verdict::Vacuous(Extent::Proved)),
        ("LowMode", Verdict::Holds(Extent::Proved)),
        ("HighMode", Verdict::Violated),
        ("Notch", Verdict::Violated),
        ("Unencodable::wavy", Verdict::Violated),
        ("AssumeKeyword::neverLight", Verdict::Holds(Extent::Proved)),
    ] {
        let name = Some(format!("Probe::{property}"));
        let answer = answers.iter().find(|it| it.question.property == name).expect(property);
        assert_eq!(answer.conclusion.verdict, verdict, "{property}");
    }
}

#[test]
fn each_subject_gets_the_paths_and_assumptions_that_it_has() {
    let report = report(&package(TWO_PARTS), verify(&["load"], &["load > 5"]));
    let [lift, lamp] = &report.answers[..] else { panic!("{:?}", errors(&report)) };
    assert_eq!(catch(&lift.conclusion), "load = 6");
    assert_eq!((&lamp.question.options, lamp.conclusion.is_decided()), (&Options::default(), true));
}

#[test]
fn a_misspelt_name_is_an_error_and_nothing_passes() {
    let report = report(&package(TWO_PARTS), verify(&["lod"], &["wats > 0"]));
    assert_eq!(
        errors(&report),
        [
            "`lod` is a feature of no subject, so it cannot be freed",
            "`wats > 0` has a name that no subject knows, so it cannot be assumed",
        ]
    );
    assert_eq!((report.answers.len(), report.status(false)), (0, Status::Undecided));
}

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_jobs() {
    let workspace = load(&package(&format!(
        "{TWO_PARTS}
         part def Kit {{ variation attribute size : Real {{ variant attribute s = 1; variant attribute l = 9; }}
             assert constraint c {{ size < 5 }} }}
         state def M {{ attribute n : Integer := 0; assert constraint c {{ n < 40 }}
             entry; then s; state s;
             transition first s accept up do assign n := n + 1 then s;
             transition first s accept down do assign n := n - 2 then s; }}"
    )));
    let seeded = |seed| {
        let mut request = verify(&["load", "watts"], &[]);
        (request.budget.states, request.budget.solver_timeout_ms) = (30, 0);
        if let Ask::Verify(options) = &mut request.ask {
            options.seed = seed;
        }
        same_on_eight(&workspace, &request, 8).report.answers
    };
    let (one, other) = (seeded(1), seeded(2));
    let verdicts = Vec::from_iter(one.iter().take(4).map(|it| it.conclusion.verdict));
    assert_eq!(verdicts, [Verdict::Violated; 4]);
    assert_ne!(one[3].conclusion.stats, other[3].conclusion.stats);
}
