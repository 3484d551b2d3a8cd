//! What an answer claims, and how strong the evidence is.

use serde::{Deserialize, Serialize};

words! {
    pub enum Claim {
        Value = "value",
        Table = "table",
        /// What the model declares, with nothing run.
        Inventory = "inventory",
        Outcomes = "outcomes",
        Findings = "findings",
        Holds = "holds",
        Violated = "violated",
        Sensitive = "sensitive",
        Vacuous = "vacuous",
        Covered = "covered",
        Uncovered = "uncovered",
        /// No simulation relation exists.
        Unmatched = "unmatched",
        Satisfiable = "satisfiable",
        Unsatisfiable = "unsatisfiable",
        Optimum = "optimum",
        Unbounded = "unbounded",
        /// A run ended in an error.
        Failed = "failed",
        None = "none",
    }
}

words! {
    pub enum Strength {
        Proved = "proved",
        Bounded = "bounded",
        Witnessed = "witnessed",
        Observed = "observed",
        NotCovered = "not-covered",
    }
}

impl Strength {
    /// What the word means, for a reader who has never used a model checker.
    pub fn explanation(self) -> &'static str {
        match self {
            Strength::Proved => {
                "True in every case that the question left open. No limit cut the search short."
            }
            Strength::Bounded => {
                "True in every case within the stated limits. Beyond them, nothing is known."
            }
            Strength::Witnessed => {
                "One concrete run shows it, and that run was replayed from the start."
            }
            Strength::Observed => "True of the runs that were made. Other runs may differ.",
            Strength::NotCovered => "Nothing is claimed either way. The reason says why.",
        }
    }
}

/// How much of what a question left open stands behind a universal claim. Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Extent {
    Observed,
    Bounded,
    Proved,
}

/// A claim with a strength that it can have. No other pairing can be written or read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Pairing", into = "Pairing")]
pub enum Verdict {
    Value,
    Table,
    Inventory,
    Outcomes(Extent),
    Findings(Extent),
    Holds(Extent),
    Vacuous(Extent),
    Violated,
    Sensitive,
    Failed,
    Covered,
    /// A claim of absence, so it is proved or not made.
    Uncovered,
    /// The method is incomplete, so this decides nothing against the model.
    Unmatched,
    Satisfiable,
    Unsatisfiable,
    Optimum,
    Unbounded,
    #[default]
    NotCovered,
}

impl Verdict {
    pub fn claim(self) -> Claim {
        match self {
            Verdict::Value => Claim::Value,
            Verdict::Table => Claim::Table,
            Verdict::Inventory => Claim::Inventory,
            Verdict::Unmatched => Claim::Unmatched,
            Verdict::Sensitive => Claim::Sensitive,
            Verdict::Outcomes(_) => Claim::Outcomes,
            Verdict::Findings(_) => Claim::Findings,
            Verdict::Holds(_) => Claim::Holds,
            Verdict::Vacuous(_) => Claim::Vacuous,
            Verdict::Violated => Claim::Violated,
            Verdict::Failed => Claim::Failed,
            Verdict::Covered => Claim::Covered,
            Verdict::Uncovered => Claim::Uncovered,
            Verdict::Satisfiable => Claim::Satisfiable,
            Verdict::Unsatisfiable => Claim::Unsatisfiable,
            Verdict::Optimum => Claim::Optimum,
            Verdict::Unbounded => Claim::Unbounded,
            Verdict::NotCovered => Claim::None,
        }
    }

    pub fn strength(self) -> Strength {
        match (self, self.extent()) {
            (Verdict::NotCovered, _) => Strength::NotCovered,
            (_, Some(Extent::Proved)) => Strength::Proved,
            (_, Some(Extent::Bounded)) => Strength::Bounded,
            (_, Some(Extent::Observed))
            | (Verdict::Value | Verdict::Table | Verdict::Inventory, _) => Strength::Observed,
            (_, None) => Strength::Witnessed,
        }
    }

    /// `Some` for a universal claim.
    pub fn extent(self) -> Option<Extent> {
        match self {
            Verdict::Outcomes(extent)
            | Verdict::Findings(extent)
            | Verdict::Holds(extent)
            | Verdict::Vacuous(extent) => Some(extent),
            Verdict::Uncovered
            | Verdict::Unmatched
            | Verdict::Unsatisfiable
            | Verdict::Optimum
            | Verdict::Unbounded => Some(Extent::Proved),
            _ => None,
        }
    }

    /// Whether it rests on one run, or one set of values, that the interpreter has confirmed.
    pub fn is_witnessed(self) -> bool {
        self.strength() == Strength::Witnessed
    }

    /// Whether a replayed run decides the question against the model.
    pub fn is_against(self) -> bool {
        matches!(self, Verdict::Violated | Verdict::Sensitive | Verdict::Failed)
    }

    pub fn new(claim: Claim, strength: Strength) -> Option<Verdict> {
        let universal = [Extent::Observed, Extent::Bounded, Extent::Proved].map(|extent| {
            [Self::Outcomes, Self::Findings, Self::Holds, Self::Vacuous].map(|make| make(extent))
        });
        let witnessed =
            [Self::Violated, Self::Sensitive, Self::Failed, Self::Covered, Self::Satisfiable];
        let proved =
            [Self::Uncovered, Self::Unmatched, Self::Unsatisfiable, Self::Optimum, Self::Unbounded];
        [Self::Value, Self::Table, Self::Inventory, Self::NotCovered]
            .into_iter()
            .chain(witnessed)
            .chain(proved)
            .chain(universal.into_iter().flatten())
            .find(|verdict| verdict.claim() == claim && verdict.strength() == strength)
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Pairing {
    claim: Claim,
    strength: Strength,
}

impl From<Verdict> for Pairing {
    fn from(verdict: Verdict) -> Self {
        Pairing { claim: verdict.claim(), strength: verdict.strength() }
    }
}

impl TryFrom<Pairing> for Verdict {
    type Error = String;

    fn try_from(Pairing { claim, strength }: Pairing) -> Result<Self, String> {
        Verdict::new(claim, strength)
            .ok_or_else(|| format!("the claim `{claim}` cannot have the strength `{strength}`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(claim: &str, strength: &str) -> Option<Verdict> {
        serde_json::from_value(serde_json::json!({ "claim": claim, "strength": strength })).ok()
    }

    #[test]
    fn a_right_pairing_is_read() {
        let bounded = Verdict::Holds(Extent::Bounded);
        assert_eq!(read("holds", "bounded"), Some(bounded));
        assert_eq!(read("violated", "witnessed"), Some(Verdict::Violated));
        assert_eq!(read("uncovered", "proved"), Some(Verdict::Uncovered));
        assert_eq!(read("none", "not-covered"), Some(Verdict::NotCovered));
    }

    #[test]
    fn no_two_strengths_are_explained_alike() {
        use Strength::*;
        let all = [Proved, Bounded, Witnessed, Observed, NotCovered].map(Strength::explanation);
        assert_eq!(std::collections::BTreeSet::from(all).len(), all.len());
    }

    #[test]
    fn a_wrong_pairing_is_refused() {
        assert_eq!(read("holds", "witnessed"), None);
        assert_eq!(read("violated", "proved"), None);
        assert_eq!(read("value", "proved"), None);
        assert_eq!(read("uncovered", "bounded"), None);
        assert_eq!(read("none", "observed"), None);
    }
}
