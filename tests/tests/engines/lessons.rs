//! The lessons of the Examples menu: their verdicts as they open, and after each fix that they state.

use std::fs;
use std::path::{Path, PathBuf};

use assay_analysis::Workspace;
use assay_report::{Answer, Budget, Question, QuestionKind, Request, Source};
use assay_tests::{Solving, corpus};

/// Makes the first fix that the text states, and drops its comment.
fn fixed(text: &str) -> Option<String> {
    let (before, rest) = text.split_once("// Fix: ")?;
    let (fix, rest) = rest.split_once('\n').unwrap();
    let (line, after) = rest.split_once('\n').unwrap();
    let change = fix.trim_end().strip_prefix("change `").and_then(|it| it.strip_suffix("` below."));
    let (old, new) = change.and_then(|it| it.split_once("` to `")).expect("a fix has one form");
    assert_eq!(line.matches(old).count(), 1, "`{old}` must stand once in `{line}`");
    Some(format!("{before}{}\n{after}", line.replace(old, new)))
}

/// The verdicts of a lesson as it opens, and after each fix in turn.
fn verdicts(lesson: &str, request: Request) -> Vec<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../static/examples").join(lesson);
    let read = |file: PathBuf| Source {
        name: file.display().to_string(),
        text: fs::read_to_string(&file).unwrap(),
    };
    let mut sources: Vec<Source> = corpus::files(&path).into_iter().map(read).collect();
    let mut stages = Vec::new();
    loop {
        let is_strict = true;
        let workspace = Workspace::load(sources.clone(), is_strict);
        let report = workspace.answer(request.clone(), &mut Solving);
        assert_eq!(report.diagnostics, [], "after {} fixes", stages.len());
        stages.push(report.answers.iter().map(verdict).collect::<Vec<_>>().join("; "));

        let next = sources.iter().enumerate().find_map(|(at, it)| Some((at, fixed(&it.text)?)));
        let Some((at, text)) = next else { return stages };
        sources[at].text = text;
    }
}

/// Such as `holds proved`, `findings proved, trap` or `outcomes proved, completed, completed`.
fn verdict(answer: &Answer) -> String {
    let found = &answer.conclusion;
    let mut parts = vec![format!("{} {}", found.verdict.claim(), found.verdict.strength())];
    if answer.question.kind == QuestionKind::Outcomes {
        parts.extend(found.outcomes.iter().map(|it| it.end.to_string()));
    } else {
        parts.extend(found.findings.iter().map(|it| it.code.to_string()));
    }
    parts.join(", ")
}

/// Asks what the page asks by itself: every question, on a small budget and with no solver.
#[track_caller]
fn assert_in_page(lesson: &str, expected: &[&str]) {
    let request = Request { budget: Budget::quick(), ..Request::default() };
    assert_eq!(verdicts(lesson, request), expected);
}

#[test]
fn the_lift_has_one_fix_for_its_interlock_and_one_for_its_trap() {
    let stages = [
        "violated witnessed; findings proved, trap",
        "holds proved; findings proved, trap",
        "holds proved; findings proved",
    ];
    assert_in_page("door.sysml", &stages);
}

#[test]
fn the_drone_can_land_once_its_failsafe_has_a_way_out() {
    let stages = ["violated witnessed; findings proved, trap", "holds proved; findings proved"];
    assert_in_page("failsafe.sysml", &stages);
}

#[test]
fn mending_one_guard_of_the_keypad_leaves_a_choice() {
    let stages = [
        "violated witnessed; findings proved",
        "violated witnessed; findings proved, nondeterministic-choice",
        "holds proved; findings proved",
    ];
    assert_in_page("keypad.sysml", &stages);
}

#[test]
fn tills_that_take_turns_have_one_outcome() {
    let stages = ["outcomes proved, completed, completed, completed", "outcomes proved, completed"];
    assert_in_page("lost_update.sysml", &stages);
}

#[test]
fn robots_that_take_their_tools_in_one_order_do_not_deadlock() {
    // The kind of robot that the fix leaves unused is then a subject of its own.
    let stages = ["findings proved, deadlock", "findings proved; findings proved"];
    assert_in_page("deadlock.sysml", &stages);
}

#[test]
fn the_branches_of_a_decision_pass_a_merge_and_not_a_join() {
    let stages =
        ["violated witnessed, deadlock, deadlock", "outcomes proved, completed, completed"];
    assert_in_page("join_or_merge.sysml", &stages);
}

#[test]
fn only_strong_fairness_gets_south_over_the_bridge() {
    let stages = [
        "violated witnessed; findings proved, nondeterministic-choice",
        "holds proved; findings proved, nondeterministic-choice",
    ];
    assert_in_page("starvation.sysml", &stages);
}

#[test]
fn a_margin_keeps_the_camera_out_of_the_eclipse() {
    let stages = ["violated witnessed; findings proved", "holds proved; findings proved"];
    assert_in_page("satellite_modes.sysml", &stages);
}

#[test]
fn a_reply_before_the_timeout_leaves_the_retry_unused() {
    let findings = "findings proved, deadlock, unreachable-state, dead-transition";
    let before = format!("violated witnessed; {findings}");
    let after = format!("holds proved; {findings}, dead-transition");
    assert_in_page("command_link.sysml", &[before.as_str(), after.as_str()]);
}

#[test]
fn denser_cells_meet_both_budgets() {
    let stages = ["holds observed; violated witnessed", "holds observed; holds observed"];
    assert_in_page("drone_budget.sysml", &stages);
}

#[test]
fn the_fuel_is_enough_in_kilograms_and_not_in_pounds() {
    assert_in_page("unit_slip.sysml", &["violated witnessed", "holds observed"]);
}

#[test]
fn a_stronger_battery_suits_every_mix() {
    let stages = ["violated witnessed; holds proved", "holds proved; holds proved"];
    assert_in_page("variant_clash.sysml", &stages);
}

#[test]
fn a_vacuous_requirement_hides_a_violation() {
    let stages = [
        "vacuous proved; findings proved",
        "violated witnessed; findings proved",
        "holds proved; findings proved",
    ];
    assert_in_page("vacuous.sysml", &stages);
}

#[test]
fn only_a_free_weight_tells_the_faulty_postage_from_the_sound() {
    assert_in_page("sample_or_proof.sysml", &["holds observed", "holds observed"]);
    let mut question = Question::new(QuestionKind::Holds, "Postage::Parcel");
    question.options.free.push("weight".to_owned());
    let freed = verdicts("sample_or_proof.sysml", Request::of(question));
    assert_eq!(freed, ["violated witnessed", "holds proved"]);
}

#[test]
fn only_a_further_search_tells_the_faulty_meter_from_the_sound() {
    assert_in_page("deep_fault.sysml", &["holds bounded; findings proved"; 2]);
    let question = Question::new(QuestionKind::Holds, "HourMeter::Meter");
    let further = verdicts("deep_fault.sysml", Request::of(question));
    assert_eq!(further, ["violated witnessed", "holds proved"]);
}

#[test]
fn a_barrier_that_listens_while_it_rises_closes_the_road() {
    let stages = [
        "violated witnessed; holds proved; findings proved",
        "holds proved; holds proved; findings proved",
    ];
    assert_in_page("level_crossing", &stages);
}

/// Asks each question of a kind that the lesson has.
fn every(kind: QuestionKind, lesson: &str) -> Vec<String> {
    verdicts(lesson, Request::of(Question::new(kind, "")))
}

#[test]
fn the_van_fails_on_a_clause_that_its_requirement_inherits() {
    assert_in_page("inherited_clause.sysml", &["violated witnessed", "holds observed"]);
    assert_eq!(every(QuestionKind::Contracts, "inherited_clause.sysml"), ["inventory observed"; 2]);
}

#[test]
fn no_lamp_meets_its_requirements_until_one_gives_way() {
    let stages = ["unsatisfiable proved", "satisfiable witnessed"];
    assert_eq!(every(QuestionKind::Consistency, "conflict.sysml"), stages);
}

#[test]
fn the_rovers_values_meet_contracts_that_are_not_enough() {
    assert_in_page("power_contracts.sysml", &["holds observed; holds observed; holds observed"; 2]);
    assert_eq!(
        every(QuestionKind::Refine, "power_contracts.sysml"),
        ["violated witnessed", "holds proved"]
    );
}

#[test]
fn the_outline_follows_a_cutter_that_does_not_fire_cold() {
    let stages =
        ["unmatched", "holds"].map(|it| format!("findings proved; findings proved; {it} proved"));
    assert_in_page("refined_machine.sysml", &stages.each_ref().map(String::as_str));
}

#[test]
fn the_thermostat_ignores_its_dial() {
    let stages = ["inventory observed, unused-input", "inventory observed"];
    assert_eq!(every(QuestionKind::Signature, "unused_input.sysml"), stages);
}

#[test]
fn a_spare_pump_with_its_own_supply_leaves_no_single_point_of_failure() {
    let stages = ["findings proved, cut-set, cut-set"; 2];
    assert_eq!(every(QuestionKind::FaultTree, "single_point.sysml"), stages);
    let mut question = Question::new(QuestionKind::FaultTree, "");
    question.options.design.max_order = Some(1);
    let single = verdicts("single_point.sysml", Request::of(question));
    assert_eq!(single, ["findings bounded, cut-set", "findings bounded"]);
}
