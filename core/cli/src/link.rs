//! `assay link`: the link that the page's Share button makes.

use std::fs;

use assay_analysis::Workspace;
use assay_command::arguments::linking::Linking;
use assay_report::link::{Address, Asked, Claimed, Link};
use assay_report::{Answer, Diagnostic, Report, Severity, Source, Status, archive};

use crate::{Output, excerpt};

/// The verdict does not change the exit code, since a violation is what people most often share.
pub fn make(
    linking: &Linking,
    mut files: Vec<Source>,
    json: bool,
    answer: impl FnOnce(&Workspace) -> Report,
) -> Output {
    // A link must not tell where the files lie on this machine, and its witness names them too.
    archive::shorten(&mut files);
    let analysis = &linking.asked.analysis;
    let Report { mut diagnostics, answers, .. } =
        answer(&Workspace::load(files.clone(), analysis.files.strict));
    let chosen = answers.iter().min_by_key(|it| urgency(it));
    let asked = chosen.map(|it| Asked::of(it, analysis.engine.clone().into(), analysis.budget()));
    let link = Link { asked, ..Link::to(files) };

    if let Some(answer) = chosen.filter(|it| linking.kind().is_some() && Claimed::of(it).is_none())
    {
        let message = format!("the link claims nothing: {}", answer.conclusion.summary);
        diagnostics.push(Diagnostic::error("no-claim", message));
    }
    let text = written(linking, &link, chosen).unwrap_or_else(|message| {
        diagnostics.push(Diagnostic::error("not-saved", message));
        None
    });
    let has_errors = diagnostics.iter().any(|it| it.severity == Severity::Error);
    let status = if has_errors { Status::Undecided } else { Status::Passed };
    if json {
        let made = serde_json::json!({ "format": Report::FORMAT, "diagnostics": diagnostics, "link": text });
        return Output { diagnostics: String::new(), results: format!("{made:#}"), status };
    }
    let diagnostics = excerpt::render(&diagnostics, &link.files);
    Output { diagnostics, results: text.unwrap_or_default(), status }
}

/// What most needs a look comes first.
fn urgency(answer: &Answer) -> impl Ord {
    let found = &answer.conclusion;
    (!answer.is_against(), found.findings.is_empty(), Claimed::of(answer).is_none())
}

/// What to print, unless it goes to a file.
fn written(
    linking: &Linking,
    link: &Link,
    answer: Option<&Answer>,
) -> Result<Option<String>, String> {
    if let Some(path) = &linking.file {
        let failure = |error| format!("cannot write `{}`: {error}", path.display());
        return fs::write(path, link.to_file()).map(|()| None).map_err(failure);
    }
    let address =
        Address::new(&linking.site, link).map_err(|error| format!("{error}, with --file"))?;
    Ok(Some(match (linking.markdown, linking.embed) {
        (true, _) => address.markdown(answer),
        (_, true) => address.frame(),
        _ => address.url(),
    }))
}
