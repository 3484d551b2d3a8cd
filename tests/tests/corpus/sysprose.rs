//! The results that Sysprose states for its machines, and those that it withholds.

use assay_analysis::{Untimed, Workspace};
use assay_report::temporal::{Fairness, GraphRequest};
use assay_report::{Conclusion, Extent, Question, QuestionKind, Remark, Request, Verdict};
use assay_tests::corpus;

fn load(file: &str) -> Option<Workspace> {
    Some(corpus::load(&[corpus::path(&format!("sysprose/{file}.sysml"))?]))
}

fn ask(workspace: &Workspace, question: Question) -> Conclusion {
    workspace.answer(Request::of(question), &mut Untimed).answers.remove(0).conclusion
}

/// Each row is a pattern, and its claim with the states of its witness and its modality.
fn assert_rows(file: &str, subject: &str, rows: &[(&str, &str)]) {
    let Some(workspace) = load(file) else { return };
    for (pattern, expected) in rows {
        let found = ask(&workspace, Question::holds(subject, format!("pattern={pattern}")));
        assert!(found.verdict.extent().is_none_or(|it| it == Extent::Proved), "{pattern}");
        let steps = found.witness.iter().flat_map(|it| [&it.start].into_iter().chain(&it.steps));
        let mut words = vec![found.verdict.claim().to_string()];
        words.extend(steps.map(|step| step.states.join("+")));
        words.extend(found.temporal.modality.map(|modality| format!("({modality})")));
        assert_eq!(words.join(" "), *expected, "{file}: {pattern}");
    }
}

/// The counts of configurations, moves and components, and each finding.
fn reach(workspace: &Workspace, subject: &str) -> ([u64; 3], Vec<String>) {
    let mut question = Question::new(QuestionKind::Reach, subject);
    question.options.temporal.graph = Some(GraphRequest::default().into());
    let found = ask(workspace, question);
    let findings = found.findings.iter().map(|it| format!("{} {}", it.code, it.elements.join(" ")));
    let components = found.temporal.graph.map_or(0, |graph| graph.total_components);
    ([found.stats.states, found.stats.moves, components], findings.collect())
}

#[test]
fn the_flight_modes_agree() {
    let round = "standby manual autonomous failsafe";
    assert_rows(
        "examples/uav-isr",
        "FlightModes",
        &[
            ("absence, p=state failsafe", &format!("violated {round} (potential)")),
            ("universality, p=state failsafe", "violated standby (guaranteed)"),
            ("universality, p=state standby", "violated standby manual (guaranteed)"),
            (
                "bounded-existence, p=state failsafe, n=1",
                &format!("violated {round} {round} (potential)"),
            ),
            ("precedence, p=state failsafe, s=state standby", "holds"),
            ("cover, p=state failsafe", &format!("covered {round}")),
            ("recovery, p=state standby", "holds"),
            ("existence, p=state failsafe", "violated standby manual autonomous manual"),
            ("response, p=state failsafe", "none"),
        ],
    );
    let Some(workspace) = load("examples/uav-isr") else { return };
    let findings =
        [format!("completion-livelock {round}"), "nondeterministic-choice autonomous".into()];
    assert_eq!(reach(&workspace, "FlightModes"), ([4, 5, 1], findings.into()));

    let mut question = Question::holds("FlightModes", "pattern=existence, p=state failsafe");
    question.options.temporal.fair = vec!["state autonomous".into()];
    assert_eq!(ask(&workspace, question.clone()).verdict, Verdict::Violated);
    question.options.temporal.fairness = Some(Fairness::Strong);
    assert_eq!(ask(&workspace, question).verdict, Verdict::Holds(Extent::Proved));
}

#[test]
fn the_vehicle_agrees() {
    assert_rows(
        "examples/vehicle",
        "VehicleStates",
        &[
            ("absence, p=state off", "violated off (guaranteed)"),
            ("universality, p=state off", "violated off idling (guaranteed)"),
            ("bounded-existence, p=state off, n=1", "violated off idling off (potential)"),
            ("precedence, p=state off, s=state moving", "violated off (guaranteed)"),
            ("cover, p=state off", "covered off"),
        ],
    );
}

#[test]
fn the_trap_probe_agrees() {
    assert_rows(
        "fixtures/trap-probe",
        "Modes",
        &[
            ("recovery, p=state standby", "violated standby alpha"),
            ("absence, p=state standby", "violated standby (guaranteed)"),
            ("universality, p=state standby", "violated standby alpha (guaranteed)"),
            ("bounded-existence, p=state standby, n=1", "holds"),
            ("precedence, p=state standby, s=state failsafe", "violated standby (guaranteed)"),
        ],
    );
    let Some(workspace) = load("fixtures/trap-probe") else { return };
    let found = ask(&workspace, Question::new(QuestionKind::Reach, "Modes"));
    assert_eq!((found.stats.states, found.stats.depth, found.stats.moves), (5, 4, 6));
    assert_eq!(found.findings[0].witness.as_ref().unwrap().length(), 3);
    let (_, mut findings) = reach(&workspace, "Modes");
    findings.retain(|it| it.starts_with("trap") || it.starts_with("dead"));
    assert_eq!(findings, ["trap failsafe failsafeHold"]);
    let found = ask(&workspace, Question::holds("Modes", "pattern=recovery, p=state standby"));
    assert_eq!(found.temporal.stranded.map(|it| (it.configurations, it.trapped)), Some((4, 2)));
}

#[test]
fn the_covers_agree() {
    let [cover, absence] = ["cover, p=state failsafe", "absence, p=state failsafe"];
    assert_rows(
        "fixtures/cover-reachable",
        "Modes",
        &[
            (cover, "covered idle armed failsafe"),
            (absence, "violated idle armed failsafe (potential)"),
        ],
    );
    assert_rows("fixtures/cover-sealed", "Modes", &[(cover, "uncovered"), (absence, "holds")]);
}

#[test]
fn the_latch_is_recoverable_if_the_environment_unlatches_it() {
    assert_rows(
        "fixtures/latch",
        "Modes",
        &[
            ("recovery, p=state nominal", "holds"),
            (
                "bounded-existence, p=state nominal, n=1",
                "violated nominal locked nominal (potential)",
            ),
        ],
    );
    let Some(workspace) = load("fixtures/latch") else { return };
    assert_eq!(reach(&workspace, "Modes"), ([2, 2, 1], vec![]));
    let found = ask(&workspace, Question::holds("Modes", "pattern=recovery, p=state nominal"));
    assert!(found.standing.contains("it may send `unlatch`"), "{}", found.standing);
}

#[test]
fn a_composite_state_is_no_node() {
    assert_rows(
        "fixtures/recovery-composite",
        "Modes",
        &[
            ("recovery, p=node degraded", "violated nominal"),
            ("absence, p=node degraded", "holds"),
            ("absence, p=state degraded", "violated nominal sub1 (guaranteed)"),
            ("recovery, p=state degraded", "holds"),
        ],
    );
}

#[test]
fn a_cycle_behind_a_violation_does_not_avoid_it() {
    let row = ("absence, p=state fault", "violated boot fault (guaranteed)");
    assert_rows("fixtures/cycle-behind-violation", "Modes", &[row]);
}

#[test]
fn a_guard_with_no_value_withholds_the_findings() {
    let Some(workspace) = load("fixtures/guard-undetermined") else { return };
    let request = Request::of(Question::new(QuestionKind::Reach, "Ctrl::Modes"));
    let answer = workspace.answer(request, &mut Untimed).answers.remove(0);
    assert_eq!((answer.remark, answer.conclusion.findings), (Some(Remark::NeedsInput), vec![]));
    let decided = ["deadlock idle", "unreachable-state hazard", "dead-transition idle -> hazard"];
    assert_eq!(reach(&workspace, "Decided::Modes").1, decided);
    assert_eq!(reach(&workspace, "Fires::Modes").1, ["deadlock hazard"]);
}

#[test]
fn a_mission_that_ends_has_no_trap() {
    let Some(workspace) = load("fixtures/mission-dag") else { return };
    assert_eq!(reach(&workspace, "Phases"), ([5, 4, 5], vec![]));
}

#[test]
fn the_four_annotations_of_the_swarm_member_hold() {
    let Some(workspace) = load("extra/swarm-member-mode-excerpt") else { return };
    let answers = workspace.answer(Request::default(), &mut Untimed).answers;
    let properties = answers.iter().filter(|it| it.question.kind == QuestionKind::Holds);
    let found =
        Vec::from_iter(properties.map(|it| (it.conclusion.verdict, it.conclusion.stats.states)));
    assert_eq!(found, [(Verdict::Holds(Extent::Proved), 8); 4]);
}
