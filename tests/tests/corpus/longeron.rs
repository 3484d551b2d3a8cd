//! Longeron's models. Edges are from their closed forms, and counts from its exhaustive census.

use assay_report::{Answer, Options, Question, QuestionKind, Request, Verdict};
use assay_tests::{Solving, by, corpus};

fn answers(file: &str, request: Request) -> Option<Vec<Answer>> {
    let workspace = corpus::load(&[corpus::path(&format!("longeron/{file}.sysml"))?]);
    Some(workspace.answer(request, &mut Solving).answers)
}

fn holds(subject: &str, options: Options) -> Question {
    Question { options, ..Question::new(QuestionKind::Holds, subject) }
}

fn last_name(name: &str) -> &str {
    name.rsplit("::").next().unwrap()
}

/// Each expected edge has its constraint, its value and its tolerance.
#[track_caller]
fn assert_edges(file: &str, subject: &str, free: &str, expected: &[(&str, f64, f64)]) {
    let options = Options { free: vec![free.to_owned()], ..Options::default() };
    let Some(answers) = answers(file, by("hunt", holds(subject, options))) else { return };
    let edges = Vec::from_iter(answers.iter().flat_map(|it| &it.conclusion.solving.edges));
    assert_eq!(edges.len(), expected.len(), "{edges:#?}");
    for (edge, &(constraint, value, tolerance)) in edges.iter().zip(expected) {
        let is_near = (edge.value.number.unwrap() - value).abs() <= tolerance;
        assert!(last_name(&edge.constraint) == constraint && is_near, "{edge}, and not {value}");
    }
    for found in answers.iter().map(|it| &it.conclusion) {
        assert_eq!(found.hunting.individual.as_ref().unwrap().doubt, None);
    }
}

#[test]
fn the_drones_edges_are_bisected() {
    let edges = [
        ("takeoffMassLimit", 23.0 / 50.0, 1e-9),
        ("canHover", 7166.0 / 2725.0, 1e-9),
        ("hoverMargin", 24494.0 / 24525.0, 1e-9),
    ];
    assert_edges("drone", "Drone::QuadCopter", "payloadMass", &edges);
}

#[test]
fn the_loiter_speed_has_four_edges() {
    let edges = [
        ("aboveStall", 11.0, 0.0),
        ("belowCruise", 24.0, 0.0),
        ("stationFloor", 2.18116, 1e-5),
        ("stationFloor", 19.479011164, 1e-9),
    ];
    assert_edges("uav_missions", "UavMissions::IsrPrime", "loiterSpeed", &edges);
}

#[test]
fn three_go_arounds_drain_the_battery() {
    for (engine, seed) in [("check", 0), ("sequences", 0), ("sequences", 1), ("sequences", 2)] {
        let mut question = Question::holds("Drone::SortieStates", "Drone::SafeSortie");
        question.options.seed = seed;
        let Some(mut answers) = answers("sortie_excerpt", by(engine, question)) else { return };
        let events = answers.remove(0).conclusion.witness.unwrap().events;
        assert_eq!(events, ["launch", "goAround", "goAround", "goAround"]);
    }
}

#[track_caller]
fn assert_census(file: &str, subject: &str, feasible: (u64, u64), violating: &[(&str, u64)]) {
    let request = Request::of(holds(subject, Options::default()));
    let Some(answers) = answers(file, request) else { return };
    let mut counts = Vec::new();
    for Answer { question, conclusion, .. } in answers.iter().filter(|it| it.remark.is_none()) {
        let census = conclusion.hunting.census.as_ref().expect(&conclusion.summary);
        assert_eq!((census.feasible, census.settled), feasible);
        assert_eq!(conclusion.verdict == Verdict::Violated, census.violating > 0);
        assert_eq!(conclusion.hunting.individual.as_ref().and_then(|it| it.doubt.as_ref()), None);
        counts.push((last_name(question.property.as_ref().unwrap()), census.violating));
    }
    let mut expected = violating.to_vec();
    expected.sort_unstable();
    counts.sort_unstable();
    assert_eq!(counts, expected);
}

#[test]
fn the_census_of_the_quadcopters_matches() {
    let mut violating = vec![
        ("cellMatch", 36),
        ("escCells", 9),
        ("propFit", 12),
        ("escCurrent", 18),
        ("enduranceReq", 12),
        ("thrustMargin", 0),
        ("massBudget", 0),
        ("costBudget", 0),
    ];
    assert_census("drone_catalog", "DroneCatalog::TradeQuad", (8, 54), &violating);
    violating.extend([("longEndurance", 54), ("cheap", 49)]);
    assert_census("drone_catalog", "DroneCatalog::PicnicQuad", (0, 54), &violating);
}

#[test]
fn the_census_of_the_three_missions_matches() {
    let census = |subject: &str, feasible, own: &[(&str, u64)], [fit, power]: [u64; 2]| {
        let violating = [own, &[("propFit", fit), ("packPower", power)]].concat();
        assert_census("uav_missions", &format!("UavMissions::{subject}"), feasible, &violating);
    };
    let isr = [("sensorFits", 162), ("sensorGrade", 216), ("isrLift", 43), ("stationReq", 247)];
    census("IsrUav", (50, 648), &isr, [72, 216]);
    let cargo = [("cargoFits", 324), ("logLift", 140), ("payloadReq", 0), ("radiusReq", 248)];
    if std::env::var_os("ASSAY_FULL").is_some() {
        census("LogisticsUav", (47, 648), &cargo, [72, 216]);
    }
    census("InterceptUav", (114, 216), &[("launchLift", 3), ("canCatch", 18)], [24, 72]);
}

#[test]
fn arrays_are_no_longer_than_longerons_and_build_rules_leave_one_constraint_to_break() {
    let rules = ["cellMatch", "escCells", "propFit", "escCurrent"].map(String::from);
    for (t, assume, most_rows, caught) in [
        (2, &[][..], 10, 5),
        (3, &[], 27, 5),
        (4, &[], 54, 5),
        (2, &rules, 9, 1),
        (3, &rules, 10, 1),
    ] {
        let mut options = Options { assume: assume.to_vec(), ..Options::default() };
        options.hunting.t = Some(t);
        let request = by("cover", holds("DroneCatalog::TradeQuad", options));
        let Some(mut answers) = answers("drone_catalog", request) else { return };
        let array = answers.remove(0).conclusion.hunting.census.unwrap().array.unwrap();
        assert!(array.rows <= most_rows, "{} rows at t = {t}", array.rows);
        assert_eq!(array.recall.unwrap().caught.len(), caught);
    }
}
