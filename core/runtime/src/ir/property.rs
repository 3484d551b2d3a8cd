//! What is claimed of a subject.

mod monitor;
mod vocabulary;

use std::collections::BTreeMap;

use assay_report::design::ClauseRole;
use assay_report::temporal::{Assumption, Pattern, PropertyPattern, Role, Scope};
use assay_report::{Place, counted};

pub use self::monitor::{Bearing, Monitor};
pub use self::vocabulary::{Acceptance, ActionStep, Meaning, Miss, Vocabulary};
use super::{FunctionId, NoteId, Observable, Refusal, VariableId};

#[derive(Clone, Debug)]
pub struct Property {
    /// Unique in the program. `Setup::properties` takes it back.
    pub name: String,
    pub place: Place,
    /// The model claims that it holds, or the user asked.
    pub is_asserted: bool,
    /// The whole property as an invariant, or why it is none: violated where a clause applies and
    /// is false, and vacuous if none ever applies.
    pub clauses: Result<Vec<Clause>, Refusal>,
    /// The whole property as one of runs. Where there are clauses too, the two mean the same.
    pub temporal: Option<Temporal>,
    pub inherited: Vec<Inherited>,
}

/// A clause that a requirement has from a more general one.
#[derive(Clone, Debug)]
pub struct Inherited {
    pub role: ClauseRole,
    pub place: Place,
    pub from: String,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub name: String,
    /// As written.
    pub text: String,
    pub place: Place,
    /// The clause applies where this holds.
    pub assumption: Option<FunctionId>,
    pub test: FunctionId,
    /// The values that explain a failure.
    pub operands: Vec<Observable>,
}

#[derive(Clone, Debug)]
pub enum Temporal {
    Pattern(Box<Monitored>),
    /// As in CTL, from the start. It is vacuous unless `applies` holds there.
    Branching {
        formula: Formula,
        applies: Formula,
    },
}

/// A pattern, with its conditions lowered.
#[derive(Clone, Debug)]
pub struct Monitored {
    pub written: PropertyPattern,
    /// By `Role`. None has a quantifier, and those that the pattern does not take are never true.
    pub conditions: [Formula; 4],
    /// Empty unless the pattern is one of liveness.
    pub fairness: Vec<Fair>,
    /// Holds the pattern's `Monitor` in each state, for the property's clauses to read.
    pub variable: Option<VariableId>,
}

/// Lowering keeps it shallow.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula<Leaf = FunctionId> {
    /// Of the configuration.
    Test(Leaf),
    /// The step that led here passed one of these notes.
    Step(Vec<NoteId>),
    Not(Box<Self>),
    /// From left to right, as far as is needed, as `Any` is.
    All(Vec<Self>),
    Any(Vec<Self>),
    /// Here, or in some configuration that can be reached from here.
    Possibly(Box<Self>),
}

/// What no run puts off for ever.
#[derive(Clone, Debug)]
pub struct Fair {
    pub assumption: Assumption,
    /// It comes from the model, and not from the question.
    pub is_stated: bool,
    /// Each is owed on its own, and is done by a move that passes any of its notes.
    pub duties: Vec<Vec<NoteId>>,
}

impl Property {
    /// Whether some engine can judge it.
    pub fn is_lowered(&self) -> bool {
        self.clauses.is_ok() || self.temporal.is_some()
    }

    /// Such as `with 1 guarantee inherited from `MassLimit``.
    pub fn inheritance(&self) -> Option<String> {
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for Inherited { role, from, .. } in &self.inherited {
            *counts.entry((from, role)).or_default() += 1;
        }
        let phrase = |((from, role), count): ((&String, &ClauseRole), usize)| {
            format!("{} inherited from `{from}`", counted(count, role.word()))
        };
        let phrases = Vec::from_iter(counts.into_iter().map(phrase));
        (!phrases.is_empty()).then(|| format!("with {}", phrases.join(" and ")))
    }

    pub fn pattern(&self) -> Option<&Monitored> {
        match &self.temporal {
            Some(Temporal::Pattern(pattern)) => Some(pattern),
            _ => None,
        }
    }

    /// Whether each configuration can be judged on its own, with no monitor.
    pub fn is_invariant(&self) -> bool {
        self.temporal.is_none() || self.pattern().is_some_and(Monitored::is_invariant)
    }

    /// What a search that keeps its own monitors must be able to evaluate.
    pub fn functions(&self) -> Vec<FunctionId> {
        let clauses = self.clauses.iter().flatten().filter(|_| self.is_invariant());
        let tests = clauses.flat_map(|it| it.assumption.into_iter().chain([it.test]));
        tests.chain(self.formulas().into_iter().flat_map(Formula::tests)).collect()
    }

    pub fn formulas(&self) -> Vec<&Formula> {
        match &self.temporal {
            None => Vec::new(),
            Some(Temporal::Pattern(pattern)) => pattern.conditions.iter().collect(),
            Some(Temporal::Branching { formula, applies }) => vec![formula, applies],
        }
    }
}

impl Monitored {
    /// A pattern with no scope and no condition but `p`.
    pub fn globally(pattern: Pattern, text: String, p: Formula) -> Self {
        let mut written = PropertyPattern::new(pattern, Scope::Globally);
        written.conditions[Role::P as usize] = text;
        let conditions = [p, Formula::NEVER, Formula::NEVER, Formula::NEVER];
        Monitored { written, conditions, fairness: Vec::new(), variable: None }
    }

    pub fn condition(&self, role: Role) -> &Formula {
        &self.conditions[role as usize]
    }

    /// Whether only a finite run can violate it, and any other keeps it.
    pub fn is_safety(&self) -> bool {
        use Pattern::{Absence, BoundedExistence, Precedence, Universality};
        matches!(self.written.pattern, Absence | Universality | BoundedExistence | Precedence)
    }

    pub fn is_recovery(&self) -> bool {
        self.written.pattern == Pattern::Recovery
    }

    pub fn is_invariant(&self) -> bool {
        matches!(self.written.pattern, Pattern::Absence | Pattern::Universality)
            && self.written.scope == Scope::Globally
            && matches!(self.condition(Role::P), Formula::Test(_))
    }
}

impl<Leaf> Formula<Leaf> {
    pub const NEVER: Self = Formula::Any(Vec::new());

    /// Itself, and all the formulas inside it, each before its own parts.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let formula = pending.pop()?;
            match formula {
                Formula::Test(_) | Formula::Step(_) => {}
                Formula::Not(inner) | Formula::Possibly(inner) => pending.push(inner),
                Formula::All(parts) | Formula::Any(parts) => pending.extend(parts.iter().rev()),
            }
            Some(formula)
        })
    }

    /// Those that its `Step`s look for.
    pub fn notes(&self) -> impl Iterator<Item = NoteId> {
        self.parts().flat_map(|part| match part {
            Formula::Step(notes) => notes.clone(),
            _ => Vec::new(),
        })
    }

    /// Works out the connectives. `atom` gives the truth of a `Test`, a `Step` or a `Possibly`.
    pub fn holds<E>(&self, atom: &mut impl FnMut(&Self) -> Result<bool, E>) -> Result<bool, E> {
        let (parts, decisive) = match self {
            Formula::Not(inner) => return Ok(!inner.holds(atom)?),
            Formula::All(parts) => (parts, false),
            Formula::Any(parts) => (parts, true),
            _ => return atom(self),
        };
        for part in parts {
            if part.holds(atom)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }
}

impl Formula {
    pub fn tests(&self) -> impl Iterator<Item = FunctionId> {
        self.parts().filter_map(|part| match part {
            Formula::Test(test) => Some(*test),
            _ => None,
        })
    }
}
