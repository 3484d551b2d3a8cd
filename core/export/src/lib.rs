//! Reports in the formats of people and of other programs.

mod dot;
mod html;
mod itf;
mod junit;
pub mod outline;
mod sarif;
mod text;

use assay_report::{Format, Report, Source};

pub use text::inert;

/// `None` if the report has nothing that the format shows. Of its answers, `Dot` and `Itf` show
/// the first that they can, and one that is against the model before any other.
pub fn export(
    format: Format,
    report: &Report,
    sources: &[Source],
    deny_findings: bool,
) -> Option<Result<String, String>> {
    let answers = report.worst_first();
    match format {
        Format::Json => Some(Ok(serde_json::to_string_pretty(report).expect("it is plain data"))),
        Format::Html => Some(Ok(html::html(report, sources))),
        Format::Junit => Some(Ok(junit::junit(report, deny_findings))),
        Format::Sarif => Some(Ok(sarif::sarif(report, deny_findings))),
        Format::Dot => answers.iter().find_map(|it| dot::dot(&it.conclusion)).map(Ok),
        Format::Itf => {
            answers.iter().find_map(|it| Some(itf::itf(&it.question, it.leading_witness()?)))
        }
    }
}
