//! OpenSysML's conformance cases. Each difference is explained in `docs/conformance.md`.

use assay_report::{
    Claim, Conclusion, End, Outcome, Question, QuestionKind, Remark, Severity, Strength,
};
use assay_tests::corpus;
use serde_json::Value as Json;

use crate::case::{
    Case, Checked, agrees, check, check_final_state, check_values, check_visits, entries, items,
    text,
};

const CONFORMANCE: &str = include_str!("../../../docs/conformance.md");

#[test]
fn the_execution_cases_agree_but_for_the_documented_differences() {
    let Some(folder) = corpus::path("opensysml/execution") else {
        return;
    };
    let cases: Vec<_> = corpus::files(&folder).iter().map(|file| Case::read(file)).collect();
    let (mut differences, mut surprises) = (0, Vec::new());
    for case in &cases {
        let is_documented = CONFORMANCE.contains(&format!("| `{}` |", case.name));
        let checked = execute(case);
        differences += usize::from(checked.is_err());
        if checked.is_err() != is_documented {
            surprises.push(format!("{}: {checked:?}", case.name));
        }
    }
    let agreeing = format!("{} of {}", cases.len() - differences, cases.len());
    assert!(surprises.is_empty(), "{agreeing}\n{}", surprises.join("\n"));
    assert!(100 * differences <= 3 * cases.len(), "only {agreeing} agree");
    assert!(CONFORMANCE.contains(&agreeing), "the docs should say {agreeing}");
}

#[test]
fn each_outcome_set_is_found_by_each_engine() {
    let Some(folder) = corpus::path("opensysml/outcomes") else {
        return;
    };
    let mut surprises = Vec::new();
    for case in corpus::files(&folder).iter().map(|file| Case::read(file)) {
        for engine in ["explore", "check", "smt"] {
            let surprise = outcomes(&case, engine).err();
            surprises.extend(surprise.map(|why| format!("{} by {engine}: {why}", case.name)));
        }
    }
    assert!(surprises.is_empty(), "{}", surprises.join("\n"));
}

fn outcomes(case: &Case, engine: &str) -> Checked {
    let question = case.question(QuestionKind::Outcomes, &case.subject(), &case.expected["events"]);
    let found = case.conclude(engine, question);
    let is_proved =
        found.verdict.strength() == Strength::Proved && found.verdict.claim() == Claim::Outcomes;
    check(is_proved, || found.standing.clone())?;
    let only = std::slice::from_ref(&case.expected);
    let expected = case.expected["outcomes"].as_array().map_or(only, Vec::as_slice);
    let is = |actual: &Outcome, expected: &Json| {
        matches!(actual.end, End::Completed | End::Waiting)
            && check_values(&actual.values, "", &expected["outputs"]).is_ok()
            && check_final_state(case, &actual.states, "", expected).is_ok()
    };
    for actual in &found.outcomes {
        let is_listed = expected.iter().any(|expected| is(actual, expected));
        check(is_listed, || format!("also ends with {:?} in {:?}", actual.values, actual.states))?;
    }
    expected.iter().try_for_each(|expected| {
        let is_reached = found.outcomes.iter().any(|actual| is(actual, expected));
        check(is_reached, || format!("never ends with {expected}"))
    })
}

fn run(case: &Case, subject: &str, events: &Json) -> Result<Conclusion, String> {
    let found = case.conclude("auto", case.question(QuestionKind::Run, subject, events));
    let has_run = matches!(found.verdict.claim(), Claim::Value | Claim::Holds | Claim::Violated);
    check(has_run && found.end != Some(End::Deadlock), || found.summary.clone())?;
    Ok(found)
}

fn execute(case: &Case) -> Checked {
    let (expected, subject) = (&case.expected, case.subject());
    if expected["error"].is_string() {
        let report = case.report("auto", case.question(QuestionKind::Run, &subject, &Json::Null));
        let found = &report.answers[0].conclusion;
        let is_refused = report.diagnostics.iter().any(|it| it.severity == Severity::Error);
        let fails = case.has_errors() || is_refused || found.verdict.claim() == Claim::Failed;
        return check(fails, || format!("does not fail: {}", found.summary));
    }
    match text(&expected["type"]) {
        "calc" | "calcUsage" => calc(case, &subject),
        "instance" => instance(case, &subject),
        "constraint" | "requirement" => {
            let property = expected["evaluate"].as_str().filter(|&it| it != subject);
            truth(case, &subject, property, &expected["satisfied"])
        }
        "satisfy" => entries(&expected["assertions"])
            .try_for_each(|(assertion, holds)| truth(case, &subject, Some(assertion), holds)),
        _ if expected["performers"].is_array() => performers(case, &subject),
        _ => {
            let found = run(case, &subject, &expected["events"])?;
            check_behaviour(case, &found, "", expected)?;
            check_values(&found.values, "", &expected["outputs"])
        }
    }
}

fn check_behaviour(case: &Case, found: &Conclusion, owner: &str, expected: &Json) -> Checked {
    check_final_state(case, &found.states, owner, expected)?;
    check_visits(found.witness.as_ref(), owner, expected)
}

fn calc(case: &Case, subject: &str) -> Checked {
    let check_result = |subject: &str, expected: &Json| {
        let values = run(case, subject, &Json::Null)?.values;
        check(expected.is_null() || agrees(values.get("result"), expected), || {
            format!("`{subject}` gives {values:?}")
        })?;
        Ok::<_, String>(values)
    };
    let values = check_result(subject, &case.expected["result"])?;
    check_values(&values, "", &case.expected["outputs"])?;
    entries(&case.expected["reads"])
        .try_for_each(|(feature, value)| check_result(feature, value).map(drop))
}

fn truth(case: &Case, subject: &str, property: Option<&str>, expected: &Json) -> Checked {
    let question = Question {
        property: property.map(str::to_owned),
        ..Question::new(QuestionKind::Holds, subject)
    };
    let answer = case.report("auto", question).answers.remove(0);
    let wanted = if expected == true { Claim::Holds } else { Claim::Violated };
    let is_decided = answer.remark != Some(Remark::NeedsInput);
    check(is_decided && answer.conclusion.verdict.claim() == wanted, || answer.conclusion.summary)
}

fn instance(case: &Case, subject: &str) -> Checked {
    let (expected, holds) = (&case.expected, Json::Bool(true));
    let values = run(case, subject, &Json::Null)?.values;
    for (name, slot) in entries(&expected["slots"]) {
        let count = slot["elements"].as_array().map_or(1, Vec::len);
        let is_object = |each: &Json| each["type"] == "Instance";
        if is_object(slot)
            || (slot["type"] == "Sequence" && items(&slot["elements"]).all(is_object))
        {
            truth(
                case,
                subject,
                Some(&format!("SequenceFunctions::size({name}) == {count}")),
                &holds,
            )?;
        } else if !agrees(values.get(name), slot) {
            // A feature that is redefined under another name is listed under that one alone.
            let aliased = run(case, &format!("{subject}::{name}"), &Json::Null)?.values;
            check(agrees(aliased.get("result"), slot), || format!("`{name}` is {aliased:?}"))?;
        }
    }
    for (name, expected) in entries(&expected["constraints"]) {
        truth(case, subject, Some(name), expected)?;
    }
    for (key, operator) in [("identical", "==="), ("distinct", "!==")] {
        for pair in items(&expected[key]) {
            truth(
                case,
                subject,
                Some(&format!("{} {operator} {}", text(&pair[0]), text(&pair[1]))),
                &holds,
            )?;
        }
    }
    items(&expected["objects"]).try_for_each(|object| {
        let found = run(case, subject, &object["events"])?;
        let owner = object["path"].as_str().map_or(String::new(), |path| format!("{path}."));
        check_behaviour(case, &found, &owner, object)?;
        check_values(&found.values, &owner, &object["slots"])
    })
}

/// The first performer is the subject. The others are in its run if it addresses them, and else run alone.
fn performers(case: &Case, machine: &str) -> Checked {
    let machine = machine.rsplit("::").next().unwrap();
    let run_of = |performer: &Json| {
        run(case, &format!("{}::{machine}", text(&performer["object"])), &Json::Null)
    };
    let mut performers = items(&case.expected["performers"]);
    let first = performers.next().unwrap();
    let together = run_of(first)?;
    let mut alone = together.clone();
    for performer in performers {
        let owner = format!("{}.", text(&performer["object"]).rsplit("::").next().unwrap());
        let is_other = |state: &String| state.starts_with(&owner);
        match together.states.iter().any(is_other) {
            true => check_behaviour(case, &together, &owner, performer)?,
            false => check_behaviour(
                case,
                &without(run_of(performer)?, |state| state.contains('.')),
                "",
                performer,
            )?,
        }
        alone = without(alone, is_other);
    }
    check_behaviour(case, &alone, "", first)
}

fn without(mut found: Conclusion, is_other: impl Fn(&String) -> bool) -> Conclusion {
    found.states.retain(|state| !is_other(state));
    if let Some(run) = &mut found.witness {
        for step in [&mut run.start].into_iter().chain(&mut run.steps) {
            step.entered.retain(|state| !is_other(state));
        }
    }
    found
}
