//! Watches a walk for false properties, errors and deadlocked actions.

use assay_report::End;
use assay_runtime::Interpreter;
use assay_runtime::ir::{Clause, Fault, FaultKind, Property};

use super::ending::end_at;
use crate::evidence::{Basis, replay};
use crate::walk::{Coverage, Rest, Turn, Walk};
use crate::{Ruling, Task};

#[derive(Clone, Debug, PartialEq)]
pub enum Judged {
    /// No clause's assumption holds here.
    Inapplicable,
    True,
    Fault(Fault),
    False,
}

impl Judged {
    #[inline]
    pub fn of(interpreter: &mut Interpreter, clause: &Clause) -> Judged {
        let applies = (clause.assumption).map_or(Ok(true), |it| interpreter.test(it));
        match applies.map(|applies| applies.then(|| interpreter.test(clause.test))) {
            Ok(None) => Judged::Inapplicable,
            Ok(Some(Ok(true))) => Judged::True,
            Ok(Some(Ok(false))) => Judged::False,
            Ok(Some(Err(fault))) | Err(fault) => Judged::Fault(fault),
        }
    }

    fn gravity(&self) -> u8 {
        match self {
            Judged::Inapplicable => 0,
            Judged::True => 1,
            Judged::Fault(fault) if fault.kind != FaultKind::Error => 2,
            Judged::Fault(_) => 3,
            Judged::False => 4,
        }
    }
}

/// A property at the loaded state: the gravest of its clauses.
#[inline]
pub fn judge(interpreter: &mut Interpreter, property: &Property) -> Judged {
    let mut gravest = Judged::Inapplicable;
    for clause in property.clauses.iter().flatten() {
        let judged = Judged::of(interpreter, clause);
        if judged.gravity() > gravest.gravity() {
            gravest = judged;
        }
    }
    gravest
}

/// Where a walk saw something wrong, and how far it had got.
pub struct Sighting<Spot> {
    spot: Spot,
    /// The move from there that ended in an error.
    turn: Option<Turn>,
    coverage: Coverage,
}

impl<Spot> Sighting<Spot> {
    pub fn here<'a>(walk: &mut impl Walk<'a, Spot = Spot>, turn: Option<Turn>) -> Self {
        Sighting { spot: walk.spot(), turn, coverage: walk.cursor().coverage.clone() }
    }

    pub fn rule<'a>(
        &self,
        task: Task,
        walk: &mut impl Walk<'a, Spot = Spot>,
        property: Option<&Property>,
    ) -> Ruling {
        let route = walk.route(&self.spot).then(self.turn.as_ref());
        let inputs = walk.inputs(&self.spot);
        let task = Task { inputs: inputs.as_deref().unwrap_or(task.inputs), ..task };
        let found =
            replay(task, &route, task.listed_steps()).and_then(|it| it.counterexample(property));
        let coverage = &self.coverage;
        Ruling::witnessed(&Basis { task, coverage }, found)
    }
}

pub struct Watch<'p, Spot> {
    pub property: &'p Property,
    pub has_applied: bool,
    /// The first fault that left it unjudged somewhere.
    pub unknown: Option<Fault>,
    /// The error at its sighting, if it was not false there.
    pub error: Option<Fault>,
    /// Where it was first false, or in error.
    pub sighting: Option<Sighting<Spot>>,
}

pub struct Vigil<'p, Spot> {
    pub watches: Vec<Watch<'p, Spot>>,
    /// The first error or deadlock of the behaviour itself.
    pub defect: Option<Sighting<Spot>>,
}

impl<'p, Spot> Vigil<'p, Spot> {
    pub fn new(properties: &[&'p Property]) -> Self {
        let watch = |&property| Watch {
            property,
            has_applied: false,
            unknown: None,
            error: None,
            sighting: None,
        };
        Vigil { watches: properties.iter().map(watch).collect(), defect: None }
    }

    /// Whether there is nothing more to look for.
    pub fn is_over(&self) -> bool {
        match self.watches.as_slice() {
            [] => self.defect.is_some(),
            watches => watches.iter().all(|watch| watch.sighting.is_some()),
        }
    }

    /// Gives how a run ends at this visit, if one does.
    #[inline]
    pub fn observe<'a>(
        &mut self,
        walk: &mut impl Walk<'a, Spot = Spot>,
        rest: Rest,
    ) -> Option<End> {
        let end = end_at(walk, rest).and_then(|end| match end {
            Ok(end) => Some(end),
            Err(fault) => {
                walk.stop_at(&fault);
                (fault.kind == FaultKind::Error).then_some(End::Error)
            }
        });
        if self.defect.is_none() {
            let turn = walk.cursor().errors.first().map(|(turn, _)| turn.clone());
            if turn.is_some() || matches!(end, Some(End::Deadlock | End::Error)) {
                self.defect = Some(Sighting::here(walk, turn));
            }
        }
        if rest != Rest::BeforeStart {
            for watch in &mut self.watches {
                watch.observe(walk);
            }
        }
        end
    }
}

impl<Spot> Watch<'_, Spot> {
    #[inline]
    fn observe<'a>(&mut self, walk: &mut impl Walk<'a, Spot = Spot>) {
        // Running into a limit is slow, and once is enough to leave the property undecided.
        let is_too_costly = |fault: &Fault| matches!(fault.kind, FaultKind::Limit(_));
        if self.sighting.is_some() || self.unknown.as_ref().is_some_and(is_too_costly) {
            return;
        }
        match judge(walk.interpreter(), self.property) {
            Judged::Inapplicable => {}
            Judged::True => self.has_applied = true,
            Judged::Fault(fault) if fault.kind != FaultKind::Error => {
                if walk.interpreter().was_interrupted() {
                    walk.stop_at(&fault);
                }
                // In another order, it might have been false before it came to this.
                walk.cursor().coverage.needs_every_order |= is_too_costly(&fault);
                self.unknown = Some(fault);
            }
            Judged::Fault(fault) => {
                (self.error, self.sighting) = (Some(fault), Some(Sighting::here(walk, None)));
            }
            Judged::False => self.sighting = Some(Sighting::here(walk, None)),
        }
    }
}
