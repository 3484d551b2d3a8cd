//! Witness files, tables and exports, on disk.

use std::fs;
use std::path::Path;

use assay_command::arguments::{Analysis, Exports};
use assay_report::{Diagnostic, Format, Report, Severity, Source, WitnessFile, csv};

pub fn read_witness(path: &str) -> Result<WitnessFile, String> {
    WitnessFile::decode(&assay::files::read_json(path.as_ref())?)
        .map_err(|error| format!("in `{path}`: {error}"))
}

/// Writes the files that were asked for. What could not be written joins the diagnostics.
pub fn save(analysis: &Analysis, report: &mut Report) {
    let answers = report.worst_first();
    let witness = analysis.witness.as_deref().and_then(|path| {
        let found = answers.iter().find_map(|it| Some((&it.question, it.leading_witness()?)));
        let file = found.map(|(question, witness)| WitnessFile::of(question, witness));
        write(path, "witness", file.map(|file| file.map(|it| it.encode())))
    });
    let table = analysis.csv.as_deref().and_then(|path| {
        let table = report.answers.iter().map(|it| &it.conclusion).find(|it| !it.rows.is_empty());
        write(path, "table", table.map(|it| Ok(csv(&it.columns, it.rows.iter()))))
    });
    let queries = (analysis.smtlib.as_deref())
        .and_then(|path| write(path, "query", assay_report::smtlib(&report.answers).map(Ok)));
    let individual = analysis.hunting.individual.as_deref().and_then(|path| {
        let found = answers.iter().find_map(|it| it.conclusion.hunting.individual.as_ref());
        write(path, "catch", found.map(|it| Ok(it.text.clone())))
    });
    report.diagnostics.extend(witness.into_iter().chain(table).chain(individual).chain(queries));
}

/// Follows `save`, so that the exports tell of what it could not write.
pub fn export(exports: &Exports, sources: &[Source], deny_findings: bool, report: &mut Report) {
    for (format, path) in exports.asked() {
        let what = if format == Format::Dot { "diagram" } else { "witness" };
        let text = assay_export::export(format, report, sources, deny_findings);
        report.diagnostics.extend(write(path, what, text));
    }
}

pub fn write(path: &Path, what: &str, text: Option<Result<String, String>>) -> Option<Diagnostic> {
    let name = path.display();
    let Some(text) = text else {
        let message = format!("there is no {what}, so `{name}` was not written");
        return Some(Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error("not-saved", message)
        });
    };
    let error = text.and_then(|text| fs::write(path, text).map_err(|it| it.to_string())).err()?;
    Some(Diagnostic::error("not-saved", format!("cannot write `{name}`: {error}")))
}
