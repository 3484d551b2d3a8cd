//! Takes an input that was read all the way to its report, since what was read is used on the way.

use assay_analysis::{Host, Workspace};
use assay_command::console::interpret;
use assay_report::console::{Effect, Line};
use assay_report::{Budget, Format, Report, Request, Verdict};

const FORMATS: [Format; 6] =
    [Format::Json, Format::Html, Format::Junit, Format::Sarif, Format::Dot, Format::Itf];

pub fn request_of(line: &str) -> Option<Request> {
    match interpret(&Line { text: line.to_owned(), ..Line::default() }).effect {
        Effect::Ask { request, .. } => Some(*request),
        _ => None,
    }
}

/// On a budget so small that only a fault takes long.
pub fn report(workspace: &Workspace, request: Request, host: &mut dyn Host) -> Report {
    let asked = request.budget;
    let budget = Budget {
        runs: asked.runs.min(30),
        states: asked.states.min(200),
        depth: asked.depth.min(60),
        steps: asked.steps.min(2_000),
        queue: asked.queue.min(16),
        unroll: asked.unroll.min(6),
        ..asked
    };
    let report = workspace.answer(Request { budget, ..request }, host);
    for format in FORMATS {
        assay_export::export(format, &report, workspace.sources(), false);
    }
    report
}

pub fn is_answered(report: &Report) -> bool {
    report.answers.iter().any(|it| it.conclusion.verdict != Verdict::NotCovered)
}
