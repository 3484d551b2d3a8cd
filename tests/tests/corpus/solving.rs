//! Proofs and solutions on other people's models, against the answers that their own tools give.

use assay_report::solving::{Currency, EvidenceFile, Objective, Sense};
use assay_report::{Answer, Ask, Question, QuestionKind, Request, Verdict};
use assay_tests::{by, corpus, report, written};

fn text(folder: &str, name: &str) -> Option<String> {
    let file = corpus::files(&corpus::path(folder)?).into_iter().find(|it| it.ends_with(name));
    Some(std::fs::read_to_string(file.expect("the corpus has the model")).unwrap())
}

fn proofs(model: &str, subject: &str, free: &str) -> Vec<Answer> {
    let mut question = Question::new(QuestionKind::Holds, subject);
    question.options.free = vec![free.to_owned()];
    report(model, by("prove", question)).answers
}

fn solve(model: &str, subject: &str, objective: Option<(Sense, &str)>) -> Answer {
    let mut question = Question::new(QuestionKind::Solve, subject);
    let objective = objective.map(|(sense, text)| Objective { sense, expression: text.to_owned() });
    question.options.solving.objectives.extend(objective);
    report(model, Request::of(question)).answers.remove(0)
}

fn feasible(model: &str, subject: &str) -> usize {
    let found = solve(model, subject, None).conclusion.solving.configurations.unwrap();
    assert!(found.complete);
    found.mixes.len()
}

#[test]
fn the_drone_has_three_exact_edges_each_on_its_own_constraint() {
    let Some(model) = text("longeron", "drone.sysml") else { return };
    let answers = proofs(&model, "Drone::QuadCopter", "payloadMass");
    let edges = answers.iter().flat_map(|it| &it.conclusion.solving.edges);
    let edges = Vec::from_iter(edges.map(|it| (&*it.constraint, &*it.value.text, it.attained)));
    let expected = [
        ("takeoffMassLimit", "23/50", true),
        ("canHover", "7166/2725", false),
        ("hoverMargin", "24494/24525", true),
    ];
    assert_eq!(edges, expected);
}

#[test]
fn a_lower_edge_behind_rounded_physics_is_where_bisection_finds_it() {
    let Some(model) = text("longeron", "uav_missions.sysml") else { return };
    let station = proofs(&model, "UavMissions::IsrPrime", "batteryWh").pop().unwrap();
    let edge = &station.conclusion.solving.edges[0].value;
    assert!(edge.rounded && (edge.number.unwrap() - 239.440_226_264).abs() < 1e-8, "{edge}");
}

#[test]
fn the_catalogue_has_the_census_s_mixes_and_its_cheapest() {
    let Some(model) = text("longeron", "drone_catalog.sysml") else { return };
    assert_eq!(feasible(&model, "DroneCatalog::TradeQuad"), 8);
    assert_eq!(
        solve(&model, "DroneCatalog::PicnicQuad", None).conclusion.verdict,
        Verdict::Unsatisfiable
    );
    let best =
        solve(&model, "DroneCatalog::TradeQuad", Some((Sense::Minimise, "totalCost"))).conclusion;
    assert_eq!(best.solving.optima[0].value.as_ref().unwrap().text, "118");
    let mix = "battery = lipo3s2200, esc = esc20, motors = sunnySky2212, props = hq5x43";
    assert_eq!(written(&best.witness.unwrap().inputs), mix);
}

#[test]
fn the_mission_trade_has_the_census_s_mixes_and_its_longest_stay() {
    let Some(model) = text("longeron", "uav_missions.sysml") else { return };
    assert_eq!(feasible(&model, "UavMissions::InterceptUav"), 114);
    let best = solve(&model, "UavMissions::IsrUav", Some((Sense::Maximise, "stationMinutes")));
    let minutes = best.conclusion.solving.optima[0].value.as_ref().unwrap().number.unwrap();
    assert!((minutes - 147.385_727_196).abs() < 1e-8, "{minutes}");
}

#[test]
fn the_endurance_proof_has_four_facts_and_only_they_make_it_stale() {
    let Some(model) = text("sysprose", "uav-isr.sysml") else { return };
    let mut question = Question::holds("UAVSurveillanceSystem::uav", "EnduranceRequirement");
    question.options.solving.why = true;
    let ask = Ask::Questions(vec![question]);
    let answers =
        |model: &str| report(model, Request { ask: ask.clone(), ..Request::default() }).answers;
    let proved = answers(&model);
    let used = &proved[0].conclusion.solving.why.as_ref().unwrap().used;
    let names = Vec::from_iter(used.iter().map(|it| it.name.as_str()));
    assert_eq!(names, ["endurance", "cruisePower", "usableEnergyFraction", "battery.capacity"]);
    let file = EvidenceFile::record(&ask, &proved).unwrap();
    let status = |old, new| {
        assert!(model.contains(old));
        let mut answers = answers(&model.replace(old, new));
        file.audit(&mut answers);
        answers.remove(0).conclusion.solving.evidence.unwrap().status
    };
    assert_eq!(status("25.0 [km]", "40.0 [km]"), Currency::Current);
    assert_eq!(status("640.0 [Wh]", "650.0 [Wh]"), Currency::Stale);
}
