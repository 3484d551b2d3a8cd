//! A report as one page that needs nothing else: the answers, and the model that they are about.

use assay_report::{Answer, Diagnostic, Lines, Location, Report, Severity, Source, Status};

use crate::outline::{Detail, Entry, Outline, Tone, heading, tally};
use crate::text::{asked, escaped};

/// Past this, a table shows only its two ends.
const MOST_ROWS: usize = 1000;

pub fn html(report: &Report, sources: &[Source]) -> String {
    let page = Page { sources };
    let names = Vec::from_iter(sources.iter().map(|it| it.name.as_str()));
    let title = match names.as_slice() {
        [only] => escaped(only),
        _ => assay_report::counted(names.len(), "file"),
    };
    let (verdict, tone) = match report.status(false) {
        Status::Passed => ("Everything asked was answered, and nothing failed.", Tone::Good),
        Status::Failed => ("Something was decided against the model.", Tone::Bad),
        Status::Undecided => ("Something is undecided, or the model has errors.", Tone::Doubtful),
    };
    let (tone, tally) = (class(tone), escaped(&tally(&report.answers)));
    let problems = section("Problems", report.diagnostics.iter().map(|it| page.diagnostic(it)));
    let answers = section("Answers", report.answers.iter().map(|it| page.answer(it)));
    let model = section("Model", sources.iter().enumerate().map(listing));
    let (style, version) = (include_str!("html.css"), env!("CARGO_PKG_VERSION"));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Assay report: {title}</title>
<style>
{style}</style>
</head>
<body><main>
<h1>Assay report: {title}</h1>
<p><b class="{tone}">{verdict}</b> {tally}</p>
{problems}{answers}{model}<p class="faint">Made by Assay {version}.</p>
</main></body>
</html>
"#
    )
}

fn section(title: &str, parts: impl Iterator<Item = String>) -> String {
    match String::from_iter(parts).as_str() {
        "" => String::new(),
        body => format!("<h2>{title}</h2>\n{body}"),
    }
}

fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Faint => "faint",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Doubtful => "doubtful",
    }
}

struct Page<'a> {
    sources: &'a [Source],
}

impl Page<'_> {
    fn link(&self, at: Option<&Location>) -> String {
        let link = |at: &Location| {
            let file = self.sources.iter().position(|it| it.name == at.file)?;
            Some(format!(r##" <a href="#f{file}-{}">{}</a>"##, at.line, escaped(&at.to_string())))
        };
        at.and_then(link).unwrap_or_default()
    }

    fn diagnostic(&self, found: &Diagnostic) -> String {
        let (word, tone) = match found.severity {
            Severity::Error => ("error", Tone::Bad),
            Severity::Warning => ("warning", Tone::Doubtful),
            Severity::Info => ("note", Tone::Plain),
        };
        let help = String::from_iter(found.help.iter().map(|help| format!("; {help}")));
        let (text, at) =
            (prose(&(found.message.clone() + &help)), self.link(found.location.as_ref()));
        format!("<p><b class=\"{}\">{word}</b>: {text}{at}</p>\n", class(tone))
    }

    fn answer(&self, answer: &Answer) -> String {
        let (question, strength) = (&answer.question, answer.conclusion.verdict.strength());
        let title = escaped(&format!("{}: {}", question.subject, asked(question)));
        let at = self.link(answer.conclusion.cause.as_ref().or(answer.location.as_ref()));
        let is_short = answer.conclusion.rows.len() <= MOST_ROWS;
        let detail = if is_short { Detail::Long } else { Detail::Brief };
        let entries = String::from_iter(Outline::of(answer, detail).entries.iter().map(entry));
        format!(
            "<article class=\"{}\"><h3>{title}{at}</h3>\n{entries}<p class=\"faint\"><i>{strength}</i>: {}</p></article>\n",
            class(heading(answer).1),
            strength.explanation(),
        )
    }
}

fn entry(entry: &Entry) -> String {
    match entry {
        Entry::Line { level, label: Some(label), tone, text } => {
            let (label, tone, text) = (escaped(label), class(*tone), prose(text));
            format!("<p style=\"--level:{level}\"><b class=\"{tone}\">{label}</b>: {text}</p>\n")
        }
        Entry::Line { level, label: None, tone, text } => {
            format!("<p style=\"--level:{level}\" class=\"{}\">{}</p>\n", class(*tone), prose(text))
        }
        Entry::Table { header, rows } => {
            let row = |tag: &str, cells: &[String]| {
                let cells = cells.iter().map(|it| format!("<{tag}>{}</{tag}>", escaped(it)));
                format!("<tr>{}</tr>\n", String::from_iter(cells))
            };
            let rows = String::from_iter(rows.iter().map(|cells| row("td", cells)));
            format!("<table tabindex=\"0\">\n{}{rows}</table>\n", row("th", header))
        }
    }
}

/// Messages put the model's names between backquotes.
fn prose(text: &str) -> String {
    let pieces = Vec::from_iter(text.split('`').map(escaped));
    if pieces.len() % 2 == 0 {
        return escaped(text);
    }
    let styled = |(index, piece): (usize, String)| match index % 2 {
        0 => piece,
        _ => format!("<code>{piece}</code>"),
    };
    pieces.into_iter().enumerate().map(styled).collect()
}

fn listing((file, source): (usize, &Source)) -> String {
    let lines = Lines::new(&source.text);
    let line = |n| Some(format!("<li id=\"f{file}-{n}\">{}</li>\n", escaped(lines.line(n)?)));
    let (name, body) = (escaped(&source.name), String::from_iter((1..).map_while(line)));
    format!("<details open><summary>{name}</summary><ol>\n{body}</ol></details>\n")
}
