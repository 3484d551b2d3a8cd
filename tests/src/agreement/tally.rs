//! What was drawn, what came of it, and what was compared.

use std::collections::BTreeMap;
use std::fmt;

use assay_random::Model;
use assay_report::{Conclusion, Extent, Verdict};

/// What came of a model's own property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Proved, or true in every row of a sweep.
    Holds,
    /// A violation, a deadlock or an error.
    Fails,
    Vacuous,
    /// No violation, within a bound that was reached.
    Bounded,
    Refused,
}

impl Fate {
    pub fn of(found: &Conclusion) -> Fate {
        match found.verdict {
            _ if found.is_against() => Fate::Fails,
            Verdict::Holds(Extent::Proved) => Fate::Holds,
            Verdict::Vacuous(Extent::Proved) => Fate::Vacuous,
            Verdict::NotCovered => Fate::Refused,
            _ => Fate::Bounded,
        }
    }
}

type Fates = [u64; 5];

#[derive(Default)]
pub struct Tally {
    kinds: BTreeMap<String, Fates>,
    constructs: BTreeMap<String, Fates>,
    comparisons: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub fn model(&mut self, model: &Model, fate: Fate) {
        self.kinds.entry(format!("{:?}", model.kind)).or_default()[fate as usize] += 1;
        for &construct in &model.constructs {
            self.constructs.entry(construct.to_owned()).or_default()[fate as usize] += 1;
        }
    }

    /// Counts a comparison only where it could have failed.
    pub fn compared(&mut self, what: &'static str, could_differ: bool) {
        *self.comparisons.entry(what).or_default() += u64::from(could_differ);
    }

    pub fn comparisons(&self) -> &BTreeMap<&'static str, u64> {
        &self.comparisons
    }

    fn all(&self) -> Fates {
        std::array::from_fn(|fate| self.kinds.values().map(|it| it[fate]).sum())
    }

    pub fn share(&self, fate: Fate) -> f64 {
        self.all()[fate as usize] as f64 / self.all().iter().sum::<u64>() as f64
    }
}

/// As Markdown tables.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.kinds.is_empty() {
            self.write_fates(f)?;
        }
        writeln!(f, "| Compared | Times |\n|---|---|")?;
        self.comparisons.iter().try_for_each(|(what, times)| writeln!(f, "| {what} | {times} |"))
    }
}

impl Tally {
    fn write_fates(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "| Models | Count | Hold | Fail | Vacuous | Bounded | Refused |\n{}|",
            "|---".repeat(7)
        )?;
        let all = ("All".to_owned(), self.all());
        for (name, fates) in
            [(&all.0, &all.1)].into_iter().chain(&self.kinds).chain(&self.constructs)
        {
            let count = fates.iter().sum::<u64>();
            let shares = fates.map(|it| format!("{:.1}%", 100.0 * it as f64 / count as f64));
            writeln!(f, "| {name} | {count} | {} |", shares.join(" | "))?;
        }
        writeln!(f)
    }
}
