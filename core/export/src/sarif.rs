//! A report as SARIF 2.1.0. What is undecided is `open`, and never a `pass`.

use std::collections::BTreeSet;

use assay_report::{Answer, Diagnostic, Finding, Location, Report, Severity, Status, Witness};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value as Json, json};

const IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn sarif(report: &Report, deny_findings: bool) -> String {
    let mut results = Vec::from_iter(report.diagnostics.iter().map(diagnostic));
    for it in &report.answers {
        results.push(answer(it, deny_findings));
        let is_denied = deny_findings && !it.advisory;
        results.extend(it.conclusion.findings.iter().map(|found| finding(found, it, is_denied)));
    }
    let rules = BTreeSet::from_iter(results.iter().filter_map(|it| it["ruleId"].as_str()));
    let rules = Vec::from_iter(rules.into_iter().map(|id| json!({ "id": id })));
    let status = report.status(deny_findings);
    let log = json!({
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Assay", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{ "executionSuccessful": status != Status::Undecided, "exitCode": status as u8 }],
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    });
    format!("{log:#}\n")
}

fn diagnostic(found: &Diagnostic) -> Json {
    let level = match found.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    };
    let help = String::from_iter(found.help.iter().map(|help| format!("; {help}")));
    let text = format!("{}{help}", found.message);
    result(&found.code, ("fail", level), &text, found.location.as_ref(), None)
}

fn answer(answer: &Answer, deny_findings: bool) -> Json {
    let conclusion = &answer.conclusion;
    let grade = match answer.status(deny_findings) {
        Status::Passed => ("pass", "none"),
        Status::Undecided => ("open", "none"),
        Status::Failed if answer.advisory => ("review", "none"),
        Status::Failed => ("fail", "error"),
    };
    let text = format!("{}. Standing: {}", conclusion.summary, conclusion.standing);
    let at = conclusion.cause.as_ref().or(answer.location.as_ref());
    let witness = conclusion.witness.as_ref();
    let mut result = result(answer.question.kind.word(), grade, &text, at, witness);
    result["properties"] = json!({
        "subject": answer.question.subject,
        "claim": conclusion.verdict.claim(),
        "strength": conclusion.verdict.strength(),
    });
    result
}

fn finding(found: &Finding, answer: &Answer, is_denied: bool) -> Json {
    let grade = ("fail", if is_denied { "error" } else { "warning" });
    let at = found.location.as_ref().or(answer.location.as_ref());
    result(found.code.word(), grade, &found.message, at, found.witness.as_ref())
}

fn result(
    rule: &str,
    (kind, level): (&str, &str),
    text: &str,
    at: Option<&Location>,
    witness: Option<&Witness>,
) -> Json {
    let locations = Vec::from_iter(at.map(|at| json!({ "physicalLocation": physical(at) })));
    let mut result = json!({
        "ruleId": rule, "kind": kind, "level": level, "message": message(text), "locations": locations,
    });
    if let Some(witness) = witness.filter(|it| !it.steps.is_empty()) {
        let steps = Vec::from_iter(witness.steps.iter().map(|step| {
            let mut location = json!({ "message": message(&step.text) });
            if let Some(at) = &step.location {
                location["physicalLocation"] = physical(at);
            }
            json!({ "location": location, "executionOrder": step.number })
        }));
        result["codeFlows"] = json!([{ "threadFlows": [{ "locations": steps }] }]);
    }
    result
}

/// Viewers read `[text](target)` as a link, even in plain text.
fn message(text: &str) -> Json {
    json!({ "text": text.replace("](", "] (") })
}

fn physical(at: &Location) -> Json {
    let uri = utf8_percent_encode(&at.file.replace('\\', "/"), IN_PATH).to_string();
    json!({
        "artifactLocation": { "uri": uri },
        "region": {
            "startLine": at.line, "startColumn": at.column, "endLine": at.end_line, "endColumn": at.end_column,
        },
    })
}
