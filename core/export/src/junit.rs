//! A report as JUnit XML. What is undecided is an error, and never a pass.

use assay_report::{Answer, Diagnostic, Report, Severity, Status};

use crate::outline::{Detail, Outline};
use crate::text::{asked, escaped};

struct Case {
    class: String,
    name: String,
    /// The element that says why it did not pass.
    mark: Option<&'static str>,
    message: String,
    details: Vec<String>,
}

pub fn junit(report: &Report, deny_findings: bool) -> String {
    let errors = report.diagnostics.iter().filter(|it| it.severity == Severity::Error);
    let answers = report.answers.iter().map(|answer| Case::of(answer, deny_findings));
    let cases = Vec::from_iter(errors.map(Case::of_error).chain(answers));
    let [failures, errors, skipped] = ["failure", "error", "skipped"]
        .map(|mark| cases.iter().filter(|case| case.mark == Some(mark)).count());
    let (tests, body) = (cases.len(), String::from_iter(cases.iter().map(Case::xml)));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="assay" tests="{tests}" failures="{failures}" errors="{errors}" skipped="{skipped}">
{body}  </testsuite>
</testsuites>
"#
    )
}

impl Case {
    fn of(answer: &Answer, deny_findings: bool) -> Self {
        Case {
            class: answer.question.subject.clone(),
            name: asked(&answer.question),
            mark: match answer.status(deny_findings) {
                Status::Passed => None,
                _ if answer.advisory => Some("skipped"),
                Status::Failed => Some("failure"),
                Status::Undecided => Some("error"),
            },
            message: answer.conclusion.summary.clone(),
            details: Outline::of(answer, Detail::Brief).plain_lines(),
        }
    }

    fn of_error(error: &Diagnostic) -> Self {
        let at = error.location.iter().map(|location| format!(" at {location}"));
        Case {
            class: "model".to_owned(),
            name: error.code.clone() + &String::from_iter(at),
            mark: Some("error"),
            message: error.message.clone(),
            details: [&error.message].into_iter().chain(&error.help).cloned().collect(),
        }
    }

    fn xml(&self) -> String {
        let [class, name, message] = [&self.class, &self.name, &self.message].map(|it| escaped(it));
        let details = Vec::from_iter(self.details.iter().map(|line| escaped(line))).join("\n");
        let content = match self.mark {
            Some(mark) => format!(r#"<{mark} message="{message}">{details}</{mark}>"#),
            None => format!("<system-out>{details}</system-out>"),
        };
        format!(
            "    <testcase classname=\"{class}\" name=\"{name}\">\n      {content}\n    </testcase>\n"
        )
    }
}
