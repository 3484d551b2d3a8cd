//! Answers, set for a terminal.

use anstyle::{AnsiColor, Style};
use assay_export::inert;
use assay_export::outline::{Detail, Entry, Outline, Tone, tally};
use assay_report::{Listing, Report, Severity, counted};

const GOOD: Style = AnsiColor::Green.on_default().bold();

pub fn answers(report: &Report, trace: bool) -> String {
    let detail = if trace { Detail::Long } else { Detail::Brief };
    let set = |answer| Outline::of(answer, detail).entries.iter().map(entry).collect::<String>();
    let mut paragraphs = Vec::from_iter(report.answers.iter().map(set));
    if report.answers.len() > 1 {
        paragraphs.push(tally(&report.answers));
    }
    paragraphs.join("\n").trim_end().to_owned()
}

pub fn diagnostic_tally(report: &Report, files: usize) -> String {
    let count = |severity| {
        let diagnostics = report.diagnostics.iter();
        diagnostics.filter(|it| it.severity == severity).count()
    };
    format!(
        "{}: {}, {}",
        counted(files, "file"),
        counted(count(Severity::Error), "error"),
        counted(count(Severity::Warning), "warning"),
    )
}

pub fn engines(listings: &[Listing]) -> String {
    let entry = |listing: &Listing| {
        let Listing { name, summary, status, .. } = listing;
        let (name, summary, status) = (inert(name), inert(summary), inert(status));
        Listing { name: format!("{GOOD}{name}{GOOD:#}"), summary, status, ..listing.clone() }
            .to_string()
    };
    let entries: Vec<_> = listings.iter().map(entry).collect();
    entries.join("\n\n")
}

fn entry(entry: &Entry) -> String {
    match entry {
        Entry::Line { level, label, tone, text } => {
            let (indent, style, text) = ("  ".repeat(*level), style(*tone), inert(text));
            match label {
                Some(label) => format!("{indent}{style}{}{style:#}: {text}\n", inert(label)),
                None => format!("{indent}{style}{text}{style:#}\n"),
            }
        }
        Entry::Table { header, rows } => {
            let mut table = comfy_table::Table::new();
            table.load_preset(comfy_table::presets::NOTHING);
            table.set_header(header.iter().map(|text| inert(text)));
            table.add_rows(rows.iter().map(|row| row.iter().map(|text| inert(text))));
            table.trim_fmt().lines().map(|line| format!("  {line}\n")).collect()
        }
    }
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Plain => Style::new(),
        Tone::Faint => Style::new().dimmed(),
        Tone::Good => GOOD,
        Tone::Bad => AnsiColor::Red.on_default().bold(),
        Tone::Doubtful => AnsiColor::Yellow.on_default().bold(),
    }
}
