//! What a solver adds to an answer.

use assay_report::solving::{Audit, Configurations, Conflict, Currency, Edge, Fact, Why};
use assay_report::{Conclusion, Values};

use super::Tone::{Bad, Doubtful, Faint, Good, Plain};
use super::{Outline, at};

impl Outline {
    pub(super) fn solving(&mut self, conclusion: &Conclusion) {
        let solving = &conclusion.solving;
        if let Some(witness) = &conclusion.witness
            && !solving.optima.is_empty()
        {
            self.line(1, Plain, &format!("solution: {}", assignments(&witness.inputs)));
        }
        solving.edges.iter().for_each(|it| self.edge(it));
        solving.conflict.iter().for_each(|it| self.conflict(it));
        solving.configurations.iter().for_each(|it| self.configurations(it));
        solving.why.iter().filter(|_| !conclusion.is_against()).for_each(|it| self.why(it));
        solving.evidence.iter().for_each(|it| self.audit(it));
    }

    fn edge(&mut self, edge: &Edge) {
        let others = match edge.others.is_empty() {
            true => String::new(),
            false => format!(", with {}", assignments(&edge.others)),
        };
        self.line(1, Plain, &format!("edge: {edge}{others}"));
    }

    fn conflict(&mut self, conflict: &Conflict) {
        self.line(1, Plain, &format!("conflict ({}):", conflict.quality()));
        self.facts(&conflict.conditions);
    }

    fn configurations(&mut self, configurations: &Configurations) {
        self.line(1, Plain, &format!("{configurations}:"));
        configurations.mixes.iter().for_each(|mix| self.line(2, Plain, &assignments(mix)));
    }

    fn why(&mut self, why: &Why) {
        if let Some(summary) = why.summary() {
            self.line(1, Plain, &format!("why: {summary}"));
            self.facts(&why.used);
        }
        if self.trace && why.is_proved && !why.unused.is_empty() {
            self.line(1, Faint, "read, and not needed:");
            self.facts(&why.unused);
        }
    }

    pub(super) fn facts(&mut self, facts: &[Fact]) {
        for Fact { name, text, location } in facts {
            self.line(2, Plain, &format!("{name}: {text}{}", at(location)));
        }
    }

    fn audit(&mut self, audit: &Audit) {
        let style = match audit.status {
            Currency::Current => Good,
            Currency::Stale => Bad,
            Currency::Unchecked => Doubtful,
        };
        self.headed(1, (audit.status.word(), style), &audit.reason);
        for change in &audit.moved {
            self.line(2, Plain, &format!("{change}{}", at(&change.location)));
        }
    }
}

fn assignments(values: &Values) -> String {
    Vec::from_iter(values.iter().map(|(name, value)| format!("{name} = {value}"))).join(", ")
}
