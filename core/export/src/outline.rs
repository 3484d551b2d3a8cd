//! An answer as indented lines, which the terminal and the exports each set in their own way.
//! The plain sentence comes first, the standing second, and then the evidence.

mod design;
mod hunting;
mod solving;
mod temporal;

use assay_report::{
    Answer, Conclusion, Location, Outcome, PlanStatus, Remark, Sensitivity, Step, Values, Verdict,
    Witness, counted,
};

use self::Tone::{Bad, Doubtful, Faint, Good, Plain};

/// In brief, a long witness shows this many steps at each end.
const STEPS_AT_EACH_END: usize = 12;

/// In brief, a long table shows this many rows at each end.
const ROWS_AT_EACH_END: usize = 20;

/// Its texts are as the model has them: whoever shows one must escape it.
pub struct Outline {
    pub entries: Vec<Entry>,
    trace: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Brief,
    /// Every witness, and every row, at length.
    Long,
}

pub enum Entry {
    /// The tone is that of the label, if there is one.
    Line {
        level: usize,
        label: Option<String>,
        tone: Tone,
        text: String,
    },
    Table {
        header: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Good,
    Bad,
    Doubtful,
}

/// Such as `3 answers: holds 2, violated 1`.
pub fn tally(answers: &[Answer]) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for answer in answers {
        let (word, _) = heading(answer);
        match counts.iter_mut().find(|(known, _)| *known == word) {
            Some((_, count)) => *count += 1,
            None => counts.push((word, 1)),
        }
    }
    let parts: Vec<_> = (counts.iter()).map(|(word, count)| format!("{word} {count}")).collect();
    format!("{}: {}", counted(answers.len(), "answer"), parts.join(", "))
}

pub(crate) fn heading(answer: &Answer) -> (&'static str, Tone) {
    let conclusion = &answer.conclusion;
    let word = conclusion.verdict.claim().word();
    match (conclusion.verdict, answer.remark) {
        (_, Some(Remark::NeedsInput)) => ("needs input", Doubtful),
        (_, Some(Remark::NotPerformed)) => ("not performed", Doubtful),
        (Verdict::NotCovered, _) => ("not covered", Doubtful),
        _ if answer.is_against() => (word, Bad),
        _ if conclusion.is_decided() && conclusion.findings.is_empty() => (word, Good),
        _ => (word, Doubtful),
    }
}

impl Outline {
    pub fn of(answer: &Answer, detail: Detail) -> Self {
        let mut outline = Outline { entries: Vec::new(), trace: detail == Detail::Long };
        outline.answer(answer);
        outline
    }

    pub(crate) fn plain_lines(&self) -> Vec<String> {
        let lines = |entry: &Entry| match entry {
            Entry::Line { level, label, text, .. } => {
                let label = String::from_iter(label.iter().map(|label| format!("{label}: ")));
                vec![format!("{}{label}{text}", "  ".repeat(*level))]
            }
            Entry::Table { header, rows } => [header]
                .into_iter()
                .chain(rows)
                .map(|row| format!("  {}", row.join("\t")))
                .collect(),
        };
        self.entries.iter().flat_map(lines).collect()
    }

    fn line(&mut self, level: usize, tone: Tone, text: &str) {
        self.entries.push(Entry::Line { level, label: None, tone, text: text.to_owned() });
    }

    fn headed(&mut self, level: usize, (word, tone): (&str, Tone), text: &str) {
        let (label, text) = (Some(word.to_owned()), text.to_owned());
        self.entries.push(Entry::Line { level, label, tone, text });
    }

    fn answer(&mut self, answer: &Answer) {
        let conclusion = &answer.conclusion;
        self.headed(0, heading(answer), &conclusion.summary);
        self.line(1, Plain, &format!("standing: {}", conclusion.standing));
        if conclusion.verdict != Verdict::NotCovered
            && let Some(reason) = &conclusion.reason
        {
            self.line(1, Plain, &format!("reason: {reason}"));
        }
        if answer.remark == Some(Remark::NotAsserted) {
            self.line(1, Plain, "note: the model does not assert this property");
        }
        if let Some(location) = conclusion.cause.as_ref().or(answer.location.as_ref()) {
            self.line(1, Faint, &format!("at: {location}"));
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
            self.line(1, Faint, &format!("plan: {}", steps.join(", ")));
        }
        let bounds: Vec<_> = (answer.conclusion.bounds.iter()).map(ToString::to_string).collect();
        if !bounds.is_empty() {
            self.line(1, Faint, &format!("bounds: {}", bounds.join(", ")));
        }
        if answer.results.len() > 1 {
            for result in &answer.results {
                self.line(1, Faint, &format!("{}: {}", result.engine, result.standing));
            }
        }
    }

    fn evidence(&mut self, conclusion: &Conclusion) {
        for clause in &conclusion.clauses {
            let at = at(&clause.location);
            let origin = String::from_iter(
                clause.inherited_from.iter().map(|it| format!(", inherited from `{it}`")),
            );
            self.headed(1, ("false", Bad), &format!("{}{origin}{at}", clause.text));
            self.values(2, &clause.values);
        }
        if let Some(witness) = &conclusion.witness {
            self.witness(1, witness);
        }
        if conclusion.clauses.is_empty() || self.trace {
            if !conclusion.states.is_empty() {
                let states = conclusion.states.join(", ");
                self.line(1, Plain, &format!("states: {states}"));
            }
            if !conclusion.values.is_empty() {
                self.line(1, Plain, "values:");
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
        self.design(conclusion);
        for finding in &conclusion.findings {
            let text = format!("{}{}", finding.message, at(&finding.location));
            self.headed(1, (finding.code.word(), Doubtful), &text);
            if let Some(witness) = &finding.witness {
                self.witness(2, witness);
                if witness.is_only_values() && self.trace {
                    self.values(2, &witness.inputs);
                }
            }
        }
    }

    fn sensitivity(&mut self, Sensitivity { feature, runs, parts_at }: &Sensitivity) {
        let [one, other] = runs.each_ref().map(|run| &run.value);
        let text = format!("{one} or {other}; the runs part at step {parts_at}");
        self.line(1, Bad, &format!("{feature}: {text}"));
        for run in runs {
            self.line(2, Plain, &format!("to {}:", run.value));
            self.witness(2, &run.witness);
        }
    }

    fn table(&mut self, Conclusion { columns, rows, .. }: &Conclusion) {
        if rows.is_empty() {
            return;
        }
        let end = if self.trace { rows.len() } else { ROWS_AT_EACH_END };
        let gap = end..rows.len().saturating_sub(end);
        let mut shown = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if !gap.contains(&index) {
                let reason = row.reason.iter().map(|reason| format!(": {reason}"));
                let status = row.status.to_string() + &String::from_iter(reason);
                shown.push(row.cells.iter().map(ToString::to_string).chain([status]).collect());
            } else if index == gap.start {
                shown.push(vec!["…".to_owned()]);
            }
        }
        let header = columns.iter().map(ToString::to_string).chain(["status".into()]).collect();
        self.entries.push(Entry::Table { header, rows: shown });
        if !gap.is_empty() {
            let rows = counted(gap.len(), "row");
            self.line(1, Faint, &format!(" ({rows} left out; see --csv or --trace)"));
        }
    }

    fn values(&mut self, level: usize, values: &Values) {
        for (name, value) in values {
            self.line(level, Plain, &format!("{name} = {value}"));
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
        self.line(1, Plain, &text);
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
                self.line(level, Faint, &format!("     ({gap} left out)"));
            }
            if witness.loop_start == Some(index as u32) {
                self.line(level, Faint, "     (from here, again and again)");
            }
            self.step(level, step);
            previous = step.number;
        }
    }

    fn step(&mut self, level: usize, step: &Step) {
        let after = situation(&step.states, &step.values);
        let text = format!("{:>3}. {}{after}", step.number, step.text);
        self.line(level, Plain, &text);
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
