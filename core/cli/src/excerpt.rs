//! Diagnostics for a terminal, each with the line that it is about.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use assay_report::{Diagnostic, Lines, Severity, Source};

use assay_export::inert;

/// In bytes. A generated model may be one line, which each of its diagnostics would lay out again.
const LONGEST_LINE: usize = 2_000;

pub fn render(diagnostics: &[Diagnostic], sources: &[Source]) -> String {
    let files: HashMap<&str, Lines> =
        (sources.iter()).map(|source| (source.name.as_str(), Lines::new(&source.text))).collect();
    let rendered = diagnostics.iter().map(|found| render_one(found, &files));
    rendered.map(|text| text + "\n\n").collect()
}

fn render_one(diagnostic: &Diagnostic, files: &HashMap<&str, Lines>) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let title = level.primary_title(inert(&diagnostic.message));
    let mut group = Group::with_title(title.id(&diagnostic.code));
    if let Some(at) = &diagnostic.location {
        let line = files.get(at.file.as_str()).and_then(|lines| lines.line(at.line));
        group = match line.filter(|it| it.len() <= LONGEST_LINE).map(inert) {
            Some(line) => {
                let offset = |column: u32| {
                    let found = line.char_indices().nth(column as usize - 1);
                    found.map_or(line.len(), |(offset, _)| offset)
                };
                let is_one_line = at.end_line == at.line;
                let end = offset(if is_one_line { at.end_column } else { u32::MAX });
                let marked = AnnotationKind::Primary.span(offset(at.column)..end);
                let snippet = Snippet::source(line).line_start(at.line as usize);
                group.element(snippet.path(inert(&at.file)).annotation(marked))
            }
            None => group.element(Origin::path(inert(&at.to_string()))),
        };
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(Level::HELP.message(inert(help)));
    }
    Renderer::styled().render(&[group])
}
