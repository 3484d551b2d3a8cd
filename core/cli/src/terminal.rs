//! Answers for a terminal: the plain sentence first, the standing second, then the evidence.

mod hunting;
mod solving;
mod temporal;

use anstyle::{AnsiColor, Style};
use assay_report::{
    Answer, Conclusion, Listing, Location, Outcome, PlanStatus, Remark, Report, Sensitivity,
    Severity, Step, Values, Verdict, Witness, counted,
};

/// Without `--trace`, a long witness shows this many steps at each end.
const STEPS_AT_EACH_END: usize = 12;

/// Without `--trace`, a long table shows this many rows at each end.
const ROWS_AT_EACH_END: usize = 20;

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();

/// The same number of characters, none of which can command a terminal or reorder its text.
pub fn inert(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => '\t',
        '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    };
    text.chars().map(replace).collect()
}

pub fn answers(report: &Report, trace: bool) -> String {
    let mut screen = Screen { text: String::new(), trace };
    for answer in &report.answers {
        screen.answer(answer);
        screen.text.push('\n');
    }
    if report.answers.len() > 1 {
        screen.line(0, PLAIN, &tally(&report.answers));
    }
    screen.text.trim_end().to_owned()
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

fn tally(answers: &[Answer]) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for answer in answers {
        let (word, _) = heading(answer);
        match counts.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += 1,
            None => counts.push((word, 1)),
        }
    }
    let parts: Vec<_> = (counts.iter()).map(|(word, count)| format!("{word} {count}")).collect();
    format!("{} answers: {}", answers.len(), parts.join(", "))
}

fn heading(answer: &Answer) -> (&'static str, Style) {
    let conclusion = &answer.conclusion;
    let word = conclusion.verdict.claim().word();
    match (conclusion.verdict, answer.remark) {
        (_, Some(Remark::NeedsInput)) => ("needs input", DOUBTFUL),
        (_, Some(Remark::NotPerformed)) => ("not performed", DOUBTFUL),
        (Verdict::NotCovered, _) => ("not covered", DOUBTFUL),
        _ if answer.is_against() => (word, BAD),
        _ if conclusion.is_decided() && conclusion.findings.is_empty() => (word, GOOD),
        _ => (word, DOUBTFUL),
    }
}

struct Screen {
    text: String,
    trace: bool,
}

impl Screen {
    fn line(&mut self, level: usize, style: Style, text: &str) {
        let indent = "  ".repeat(level);
        self.text += &format!("{indent}{style}{}{style:#}\n", inert(text));
    }

    fn headed(&mut self, level: usize, (word, style): (&str, Style), text: &str) {
        let indent = "  ".repeat(level);
        self.text += &format!("{indent}{style}{word}{style:#}: {}\n", inert(text));
    }

    fn answer(&mut self, answer: &Answer) {
        let conclusion = &answer.conclusion;
        self.headed(0, heading(answer), &conclusion.summary);
        self.line(1, PLAIN, &format!("standing: {}", conclusion.standing));
        if conclusion.verdict != Verdict::NotCovered
            && let Some(reason) = &conclusion.reason
        {
            self.line(1, PLAIN, &format!("reason: {reason}"));
        }
        if answer.remark == Some(Remark::NotAsserted) {
            self.line(1, PLAIN, "note: the model does not assert this property");
        }
        if let Some(location) = conclusion.cause.as_ref().or(answer.location.as_ref()) {
            self.line(1, FAINT, &format!("at: {location}"));
        }
        self.plan(answer);
        self.evidence(conclusion);
    }

    fn plan(&mut self, answer: &Answer) {
        let steps: Vec<_> = (answer.plan.iter())
            .map(|step| {
                let reason = step.reason.iter().filter(|_| step.status != PlanStatus::NotCovered);
                let reason = String::from_iter(reason.map(|it| format!(" ({it})")));
                format!("{} {}{reason}", step.engine, step.status.word().replace('-', " "))
            })
            .collect();
        if !steps.is_empty() {
            self.line(1, FAINT, &format!("plan: {}", steps.join(", ")));
        }
        let bounds: Vec<_> = (answer.conclusion.bounds.iter()).map(ToString::to_string).collect();
        if !bounds.is_empty() {
            self.line(1, FAINT, &format!("bounds: {}", bounds.join(", ")));
        }
        if answer.results.len() > 1 {
            for result in &answer.results {
                self.line(1, FAINT, &format!("{}: {}", result.engine, result.standing));
            }
        }
    }

    fn evidence(&mut self, conclusion: &Conclusion) {
        for clause in &conclusion.clauses {
            let at = at(&clause.location);
            self.headed(1, ("false", BAD), &format!("{}{at}", clause.text));
            self.values(2, &clause.values);
        }
        if let Some(witness) = &conclusion.witness {
            self.witness(1, witness);
        }
        if conclusion.clauses.is_empty() || self.trace {
            if !conclusion.states.is_empty() {
                let states = conclusion.states.join(", ");
                self.line(1, PLAIN, &format!("states: {states}"));
            }
            if !conclusion.values.is_empty() {
                self.line(1, PLAIN, "values:");
                self.values(2, &conclusion.values);
            }
        }
        for (index, outcome) in conclusion.outcomes.iter().enumerate() {
            self.outcome(index + 1, outcome);
        }
        conclusion.sensitivities.iter().for_each(|it| self.sensitivity(it));
        if conclusion.hunting.census.is_none() {
            self.table(conclusion);
        }
        self.temporal(conclusion);
        self.solving(conclusion);
        self.hunting(conclusion);
        for finding in &conclusion.findings {
            let text = format!("{}{}", finding.message, at(&finding.location));
            self.headed(1, (finding.code.word(), DOUBTFUL), &text);
            if let Some(witness) = &finding.witness {
                self.witness(2, witness);
            }
        }
    }

    fn sensitivity(&mut self, Sensitivity { feature, runs, parts_at }: &Sensitivity) {
        let [one, other] = runs.each_ref().map(|run| &run.value);
        let text = format!("{one} or {other}; the runs part at step {parts_at}");
        self.line(1, BAD, &format!("{feature}: {text}"));
        for run in runs {
            self.line(2, PLAIN, &format!("to {}:", run.value));
            self.witness(2, &run.witness);
        }
    }

    fn table(&mut self, Conclusion { columns, rows, .. }: &Conclusion) {
        if rows.is_empty() {
            return;
        }
        let end = if self.trace { rows.len() } else { ROWS_AT_EACH_END };
        let gap = end..rows.len().saturating_sub(end);
        let shown = rows.iter().enumerate().filter(|(index, _)| !gap.contains(index));
        let mut table = comfy_table::Table::new();
        table.load_preset(comfy_table::presets::NOTHING);
        table.set_header(columns.iter().map(|it| inert(&it.to_string())).chain(["status".into()]));
        for (_, row) in shown {
            let reason = row.reason.iter().map(|reason| format!(": {reason}"));
            let status = row.status.to_string() + &String::from_iter(reason);
            let cells = row.cells.iter().map(ToString::to_string).chain([status]);
            table.add_row(cells.map(|text| inert(&text)));
        }
        for (index, line) in table.trim_fmt().lines().enumerate() {
            if index == gap.start + 1 && !gap.is_empty() {
                let rows = counted(gap.len(), "row");
                self.line(1, FAINT, &format!(" ({rows} left out; see --csv or --trace)"));
            }
            self.line(1, PLAIN, line);
        }
    }

    fn values(&mut self, level: usize, values: &Values) {
        for (name, value) in values {
            self.line(level, PLAIN, &format!("{name} = {value}"));
        }
    }

    fn outcome(&mut self, number: usize, outcome: &Outcome) {
        let mut text = format!("outcome {number}: {}", outcome.end);
        if let Some(error) = &outcome.error {
            text += &format!(" ({error})");
        }
        text += &situation(&outcome.states, &outcome.values);
        if let Some(runs) = outcome.runs {
            text += &format!("; {}", counted(runs, "run"));
        }
        self.line(1, PLAIN, &text);
        if self.trace {
            self.witness(2, &outcome.witness);
        }
    }

    fn witness(&mut self, level: usize, witness: &Witness) {
        if witness.steps.is_empty() {
            return;
        }
        self.step(level, &witness.start);
        let is_inner = |index: usize| {
            index >= STEPS_AT_EACH_END && index + STEPS_AT_EACH_END < witness.steps.len()
        };
        let mut previous = 0;
        for (index, step) in witness.steps.iter().enumerate() {
            if is_inner(index) && !self.trace {
                continue;
            }
            if step.number > previous + 1 {
                let gap = counted(step.number - previous - 1, "step");
                self.line(level, FAINT, &format!("     ({gap} left out)"));
            }
            if witness.loop_start == Some(index as u32) {
                self.line(level, FAINT, "     (from here, again and again)");
            }
            self.step(level, step);
            previous = step.number;
        }
    }

    fn step(&mut self, level: usize, step: &Step) {
        let after = situation(&step.states, &step.values);
        let text = format!("{:>3}. {}{after}", step.number, step.text);
        self.line(level, PLAIN, &text);
    }
}

fn at(location: &Option<Location>) -> String {
    (location.as_ref()).map_or_else(String::new, |location| format!(" ({location})"))
}

fn situation(states: &[String], values: &Values) -> String {
    let mut text = String::new();
    if !states.is_empty() {
        text += &format!("; in {}", states.join(", "));
    }
    let values: Vec<_> = (values.iter()).map(|(name, value)| format!("{name} = {value}")).collect();
    if !values.is_empty() {
        text += &format!("; {}", values.join(", "));
    }
    text
}
