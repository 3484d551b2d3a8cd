//! What became of the tools of a question, gathered from its jobs in any order.

use std::collections::BTreeMap;

use assay_report::tools::{ToolFailure, ToolValue, brief, engine_name};
use assay_report::{Conclusion, Finding, FindingCode, PlanStatus, PlanStep, Verdict};
use assay_runtime::ir::Program;
use serde::{Deserialize, Serialize};

use super::protocol::Outputs;

/// The bytes of exchanges that are kept, to compare with those of other jobs.
const MOST_COMPARED: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ToolLog(BTreeMap<String, Record>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    has_answered: bool,
    /// The least, so that the order of jobs does not choose it.
    failure: Option<ToolFailure>,
    /// The outputs of the first requests.
    exchanges: BTreeMap<String, String>,
    exchanged_bytes: usize,
    /// Two outputs for one request.
    divergence: Option<[String; 2]>,
}

impl ToolLog {
    pub(super) fn of(program: &Program) -> Self {
        ToolLog(program.tools.iter().map(|it| (it.name.clone(), Record::default())).collect())
    }

    /// `first` is what the job got when it first made this request.
    pub(super) fn answered(&mut self, tool: &str, request: &str, first: &Outputs, now: &Outputs) {
        let record = self.0.entry(tool.to_owned()).or_default();
        record.has_answered = true;
        if first != now {
            record.divergence.get_or_insert_with(|| [first, now].map(written));
        }
        record.compare(request, &written(now));
    }

    pub(super) fn failed(&mut self, tool: &str, failure: &ToolFailure) {
        self.0.entry(tool.to_owned()).or_default().fail(failure);
    }

    pub fn merge(&mut self, other: &ToolLog) {
        for (tool, other) in &other.0 {
            let record = self.0.entry(tool.clone()).or_default();
            record.has_answered |= other.has_answered;
            record.divergence = record.divergence.take().or_else(|| other.divergence.clone());
            other.failure.iter().for_each(|failure| record.fail(failure));
            other.exchanges.iter().for_each(|(request, outputs)| record.compare(request, outputs));
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = PlanStep> {
        self.0.iter().map(|(tool, record)| PlanStep {
            engine: engine_name(tool),
            status: match &record.failure {
                Some(failure) if failure.is_absence() => PlanStatus::Refused,
                Some(_) => PlanStatus::NotCovered,
                None if record.has_answered => PlanStatus::Answered,
                None => PlanStatus::NotNeeded,
            },
            reason: record.failure.as_ref().map(|it| format!("{}: {it}", it.code())),
        })
    }

    /// Notes each tool that gave two answers to one request.
    pub fn qualify(&self, conclusion: &mut Conclusion) {
        for (tool, record) in &self.0 {
            let Some([one, other]) = &record.divergence else { continue };
            let message = format!(
                "the tool `{}` answered equal inputs with {} and with {}, so this cannot be reproduced",
                brief(tool),
                brief(one),
                brief(other),
            );
            // The two runs may differ only because the tool did.
            if conclusion.verdict == Verdict::Sensitive {
                *conclusion = Conclusion::not_covered(&message);
            }
            conclusion.findings.push(Finding {
                code: FindingCode::ToolDivergence,
                message,
                elements: vec![engine_name(tool)],
                location: None,
                witness: None,
            });
        }
    }
}

impl Record {
    fn fail(&mut self, failure: &ToolFailure) {
        if self.failure.as_ref().is_none_or(|known| failure < known) {
            self.failure = Some(failure.clone());
        }
    }

    fn compare(&mut self, request: &str, outputs: &str) {
        match self.exchanges.get(request) {
            Some(known) if known != outputs => {
                self.divergence.get_or_insert_with(|| [known.clone(), outputs.to_owned()]);
            }
            None if self.exchanged_bytes < MOST_COMPARED => {
                self.exchanged_bytes += request.len() + outputs.len();
                self.exchanges.insert(request.to_owned(), outputs.to_owned());
            }
            _ => {}
        }
    }
}

fn written(outputs: &Outputs) -> String {
    let entries = outputs.iter().map(|(name, ToolValue { value, unit })| match unit {
        Some(unit) => format!("{name} = {value} [{unit}]"),
        None => format!("{name} = {value}"),
    });
    format!("({})", Vec::from_iter(entries).join(", "))
}
