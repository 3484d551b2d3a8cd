//! Whole projects and course material: they load, and each question is answered or refused.

use std::path::PathBuf;

use assay_analysis::{Untimed, Workspace};
use assay_report::{
    Answer, Budget, Claim, Diagnostic, Question, QuestionKind, Report, Request, Severity,
};
use assay_tests::{Solving, corpus};

fn errors(diagnostics: &[Diagnostic]) -> Vec<&Diagnostic> {
    diagnostics.iter().filter(|it| it.severity == Severity::Error).collect()
}

fn error_codes(report: &Report) -> Vec<&str> {
    let mut codes: Vec<_> = errors(&report.diagnostics).iter().map(|it| it.code.as_str()).collect();
    codes.dedup();
    codes
}

fn verify(workspace: &Workspace) -> Report {
    let budget = Budget { states: 2_000, runs: 100, depth: 500, ..Budget::quick() };
    let mut report = workspace.answer(Request { budget, ..Request::default() }, &mut Untimed);
    // Only the solver can compare requirements.
    for answer in report.answers.iter_mut().filter(|it| it.question.kind == QuestionKind::Refine) {
        let mut again = workspace.answer(Request::of(answer.question.clone()), &mut Solving);
        answer.conclusion = again.answers.remove(0).conclusion;
    }
    for answer in report.answers.iter().filter(|it| it.conclusion.verdict.claim() == Claim::None) {
        let found = &answer.conclusion;
        assert!(
            found.reason.is_some() && found.cause.is_some(),
            "refused with no reason or place: {}",
            found.summary
        );
    }
    report
}

fn claims(report: &Report, claim: Claim) -> Vec<&str> {
    let answers = report.answers.iter().filter(|it| it.conclusion.verdict.claim() == claim);
    answers.map(|it| it.question.subject.as_str()).collect()
}

#[test]
fn the_omg_models_load_and_only_the_six_cylinder_manual_breaks_a_constraint() {
    let Some(omg) = corpus::path("omg") else { return };
    let mut report = verify(&corpus::load(&[omg]));
    assert_eq!(errors(&report.diagnostics), [] as [&Diagnostic; 0]);
    // A product line's selection rules are there to rule out some mixes, and never all.
    let is_of_mixes = |answer: &mut Answer| answer.conclusion.hunting.census.is_some();
    for answer in Vec::from_iter(report.answers.extract_if(.., is_of_mixes)) {
        let census = answer.conclusion.hunting.census.unwrap();
        assert!(census.violating < census.settled, "{}", answer.conclusion.summary);
    }
    // The course specialises requirements by adding assumptions, and claims no refinement.
    for answer in
        Vec::from_iter(report.answers.extract_if(.., |it| it.question.kind == QuestionKind::Refine))
    {
        assert!(answer.advisory, "{}", answer.conclusion.summary);
    }
    assert_eq!(claims(&report, Claim::Violated), ["'Variation Configuration'::vehicle6Cyl"]);
    assert_eq!(claims(&report, Claim::Failed), [] as [&str; 0]);
}

#[test]
fn an_omg_folder_alone_lacks_at_most_what_it_imports_from_another() {
    let Some(omg) = corpus::path("omg") else { return };
    let mut folders: Vec<PathBuf> =
        corpus::files(&omg).iter().map(|file| file.parent().unwrap().to_owned()).collect();
    folders.dedup();
    for folder in folders {
        let workspace = corpus::load(std::slice::from_ref(&folder));
        let diagnostics = workspace.diagnostics();
        let is_import = |error: &&Diagnostic| {
            let place = error.location.as_ref().unwrap();
            let source = workspace.sources().iter().find(|it| it.name == place.file).unwrap();
            source.text.lines().nth(place.line as usize - 1).unwrap().contains("import")
        };
        let errors = errors(&diagnostics);
        assert!(
            errors.is_empty() || errors.iter().any(is_import),
            "{}: {errors:?}",
            folder.display()
        );
    }
}

#[test]
fn the_omg_mass_roll_up_gives_1150_kg() {
    let Some(folder) = corpus::path("omg/examples/Mass Roll-up Example") else { return };
    let request = Request::of(Question::new(QuestionKind::Run, "VehicleMasses::c"));
    let report = corpus::load(&[folder]).answer(request, &mut Untimed);
    assert_eq!(report.answers[0].conclusion.values["totalMass"].to_string(), "1150 [kg]");
}

#[test]
fn apollo_loads_and_nothing_in_it_is_judged_false() {
    let Some(apollo) = corpus::path("apollo") else { return };
    let workspace = corpus::load(&[apollo]);
    assert_eq!(errors(&workspace.diagnostics()), [] as [&Diagnostic; 0]);
    let report = verify(&workspace);
    assert_eq!(claims(&report, Claim::Violated), [] as [&str; 0]);
    // One analysis lists a part `lm` that it never declares, and so adds lumens to its stack.
    assert_eq!(error_codes(&report), ["dimension-mismatch"]);
}

#[test]
fn each_model_of_the_peers_and_of_the_course_loads_unchanged() {
    for folder in ["advent", "sysprose", "longeron"] {
        let Some(folder) = corpus::path(folder) else { return };
        for file in corpus::files(&folder) {
            let workspace = corpus::load(std::slice::from_ref(&file));
            assert_eq!(errors(&workspace.diagnostics()), [] as [&Diagnostic; 0]);
            let mixes_units = file.ends_with("drone_overhauled.sysml");
            let expected: &[&str] = if mixes_units { &["dimension-mismatch"] } else { &[] };
            assert_eq!(error_codes(&verify(&workspace)), expected, "{}", file.display());
        }
    }
}

#[test]
fn the_systems_of_semantifyr_run() {
    let Some(folder) = corpus::path("semantifyr") else { return };
    let workspace =
        corpus::load(&[folder.join("Verification.sysml"), folder.join("crossroads.sysml")]);
    let mut question = Question::new(QuestionKind::Outcomes, "CrossroadSystem");
    question.options.horizon = Some("3 [s]".into());
    let report = workspace.answer(Request::of(question), &mut Untimed);
    let ends: Vec<_> =
        report.answers[0].conclusion.outcomes.iter().map(|it| it.states.join(" ")).collect();
    assert_eq!(ends, ["controller.TrafficOnA trafficLightA.Green trafficLightB.Red"]);
}
