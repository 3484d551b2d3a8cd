//! Questions about how a design fits together: contracts, refinement, signatures and fault trees.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::solving::Fact;
use crate::{Location, counted, is_default};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct DesignOptions {
    /// The requirement or machine that is refined, or the requirement at the top of a fault tree.
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<String>,
    /// `refine` follows only this kind of relation.
    #[serde(skip_serializing_if = "is_default")]
    pub via: Option<Via>,
    /// The most failures in a cut set. `None` leaves it to the model's `FaultHypothesis`.
    #[serde(skip_serializing_if = "is_default")]
    pub max_order: Option<u32>,
    /// In `run`, each `#failureMode` flag may turn true at any moment.
    #[serde(skip_serializing_if = "is_default")]
    pub failures: bool,
}

words! {
    pub enum Via {
        Specialisation = "specialisation",
        Derivation = "derivation",
        Refinement = "refinement",
        /// The contracts of a system's parts, against its own.
        Composition = "composition",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Design {
    #[serde(skip_serializing_if = "is_default")]
    pub contracts: Vec<Contract>,
    #[serde(skip_serializing_if = "is_default")]
    pub refinement: Option<Box<Refinement>>,
    #[serde(skip_serializing_if = "is_default")]
    pub simulation: Option<Box<Simulation>>,
    #[serde(skip_serializing_if = "is_default")]
    pub signature: Option<Box<Signature>>,
    /// Its cut sets are the findings.
    #[serde(skip_serializing_if = "is_default")]
    pub fault_tree: Option<Box<FaultTree>>,
}

/// A requirement, as assumptions and guarantees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Contract {
    pub name: String,
    /// Such as `v : Vehicle`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    pub clauses: Vec<ContractClause>,
    pub location: Location,
}

impl Contract {
    /// Such as `2 guarantees: 1 declared, 1 inherited from `MassLimit``.
    pub fn tally(&self, role: ClauseRole) -> Option<String> {
        let mut origins: Vec<(&Option<String>, usize)> = vec![(&None, 0)];
        for clause in self.clauses.iter().filter(|it| it.role == role) {
            match origins.iter_mut().find(|(origin, _)| **origin == clause.inherited_from) {
                Some((_, count)) => *count += 1,
                None => origins.push((&clause.inherited_from, 1)),
            }
        }
        let total: usize = origins.iter().map(|(_, count)| count).sum();
        let share = |(origin, count): &(&Option<String>, usize)| match origin {
            None => format!("{count} declared"),
            Some(origin) => format!("{count} inherited from `{origin}`"),
        };
        let shares = Vec::from_iter(origins.iter().filter(|(_, count)| *count > 0).map(share));
        match (total, origins.len()) {
            (0, _) => None,
            (_, 1) => Some(counted(total, role.word())),
            _ => Some(format!("{}: {}", counted(total, role.word()), shares.join(", "))),
        }
    }

    pub fn summary(&self) -> String {
        let tallies = Vec::from_iter(ClauseRole::ALL.iter().filter_map(|&it| self.tally(it)));
        if tallies.is_empty() { "no formal clause".to_owned() } else { tallies.join("; ") }
    }
}

words! {
    pub enum ClauseRole {
        Assumption = "assumption",
        Guarantee = "guarantee",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ContractClause {
    pub role: ClauseRole,
    /// Dotted for a clause of a nested requirement. Empty if it has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// As written. `None` for a clause in prose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The requirement that declares it, if that is another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inherited_from: Option<String>,
    /// The requirement whose clause it takes the place of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub redefines: Option<String>,
    pub location: Location,
}

impl ContractClause {
    /// Where it comes from, unless it is simply declared.
    pub fn origin(&self) -> Option<String> {
        let inherited = self.inherited_from.iter().map(|it| format!("inherited from `{it}`"));
        let redefines = self.redefines.iter().map(|it| format!("redefines that of `{it}`"));
        let phrases = Vec::from_iter(inherited.chain(redefines));
        (!phrases.is_empty()).then(|| phrases.join(", "))
    }
}

/// What was weighed, to decide whether some contracts come to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Refinement {
    /// The contracts that were taken to hold.
    pub contracts: Vec<Fact>,
    /// Theirs. Each must follow from the parent's assumptions and the other contracts.
    pub assumptions: Vec<Fact>,
    /// The parent's. Each must follow from the contracts.
    pub guarantees: Vec<Fact>,
    /// Connections, which say nothing of values.
    pub not_encoded: Vec<Fact>,
}

impl Refinement {
    /// Those that are not empty, each under its heading.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[Fact])> {
        let lists = [
            ("taken to hold", &self.contracts),
            ("assumptions to discharge", &self.assumptions),
            ("guarantees to meet", &self.guarantees),
            ("not encoded, since a `connect` is no equality", &self.not_encoded),
        ];
        lists.into_iter().filter(|(_, it)| !it.is_empty()).map(|(title, it)| (title, &it[..]))
    }
}

/// A stutter simulation of the subject by its parent, or the lack of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Simulation {
    /// The states that both have.
    pub shared: Vec<String>,
    /// How many pairs the relation has.
    pub pairs: u64,
    /// At most `Budget::listed` of them, and none that reads like another.
    #[serde(skip_serializing_if = "is_default")]
    pub relation: Vec<Pair>,
    /// From here, the parent cannot match the last step of the witness.
    #[serde(skip_serializing_if = "is_default")]
    pub broken: Option<Pair>,
}

/// The active leaf states of each machine. There are none before the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Pair {
    pub subject: Vec<String>,
    pub parent: Vec<String>,
}

impl Pair {
    pub fn sides(&self) -> [String; 2] {
        [&self.subject, &self.parent].map(|states| match states.as_slice() {
            [] => "the start".to_owned(),
            states => states.join(" + "),
        })
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({})", self.sides().join(", "))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Signature {
    pub ports: Vec<Port>,
    /// Connections, interfaces, flows and bindings.
    pub connections: u64,
    /// The parts that have ports, and say nothing of what lies between them. They are not judged.
    pub opaque: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Port {
    /// Dotted, from the subject.
    pub name: String,
    pub direction: PortDirection,
    pub wiring: Wiring,
    /// The other ports of its part that may influence it. `None` for an input, and in an opaque part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<Vec<String>>,
    pub location: Location,
}

words! {
    pub enum PortDirection {
        In = "in",
        Out = "out",
        InOut = "inout",
        Undirected = "undirected",
    }
}

words! {
    pub enum Wiring {
        Connected = "connected",
        Dangling = "dangling",
        /// It is the subject's own, so what lies outside it is not known.
        Boundary = "boundary",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct FaultTree {
    /// The top event, as a phrase.
    pub top: String,
    /// The contracts or failure modes that may fail.
    pub events: Vec<Fact>,
    pub max_order: u32,
    /// How many were found. At most `Budget::listed` are findings, the smallest first.
    pub cut_sets: u64,
    /// One for each set that was tried, and for contracts one more, against vacuity.
    pub queries: u64,
}
