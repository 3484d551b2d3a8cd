//! Evidence files, on disk.

use assay_command::arguments::Command;
use assay_report::solving::EvidenceFile;
use assay_report::{Ask, Report, Request};

use crate::saved;

/// Answers the request, or else the one that `--evidence` recorded, and does what `--record` asks.
pub fn answer(
    command: &Command,
    mut request: Request,
    answer: impl FnOnce(Request) -> Report,
) -> Result<Report, String> {
    let Some(solving) = command.analysis().map(|it| &it.solving) else {
        return Ok(answer(request));
    };
    let recorded = solving.evidence.as_ref().map(|path| {
        let text = assay::files::read_json(path)?;
        EvidenceFile::decode(&text).map_err(|error| format!("`{}`: {error}", path.display()))
    });
    let recorded = recorded.transpose()?;
    if let Some(file) = &recorded {
        if !matches!(request.ask, Ask::Verify(_)) {
            return Err("only `verify` takes --evidence: the file has its own questions".to_owned());
        }
        request.ask = file.ask();
    }
    let ask = request.ask.clone();
    let mut report = answer(request);
    if let Some(path) = &solving.record {
        let file = EvidenceFile::record(&ask, &report.answers).map(|it| Ok(it.encode()));
        report.diagnostics.extend(saved::write(path, "proof of a structure", file));
    }
    if let Some(file) = recorded {
        file.audit(&mut report.answers);
    }
    Ok(report)
}
