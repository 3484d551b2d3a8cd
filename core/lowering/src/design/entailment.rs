//! Lowers the claim that some contracts come to another, as the clauses of one property.
//!
//! Each contract is read as "its assumptions imply its guarantees". Under the parent's assumptions,
//! the others must discharge a contract's assumptions, and all together must give the parent's
//! guarantees. No contract helps to discharge its own, so two cannot prove each other.

use assay_model::{Form, Kind, Role};
use assay_report::counted;
use assay_runtime::ir::{
    Clause, Decomposition, Duty, Expr, Ground, Lowered, ObjectId, Program, Property, Refusal,
    RefusalKind,
};

use crate::build::{self, TRUE};
use crate::declared::Nature;
use crate::facts::intern;
use crate::instances::Location;
use crate::properties::{Held, Properties};
use crate::structure::{Obligation, Structure};
use crate::term::{Denoted, Term};

pub struct Entailment {
    pub parent: ObjectId,
    pub contracts: Vec<Held>,
    /// The part that all of them are about.
    pub whole: Option<ObjectId>,
    /// Each contract has an input that withdraws it, and only the guarantees are judged.
    pub may_fail: bool,
}

/// Something that is taken to be true.
struct Premise {
    /// The position of the contract that it is a piece of.
    contract: Option<usize>,
    truth: Expr,
    /// It is in prose, or cannot be lowered.
    is_unknown: bool,
}

impl Entailment {
    pub fn lower(&self, properties: &mut Properties) -> Lowered<()> {
        let names = properties.structure.contract_names(&self.contracts);
        let mut premises = self.premises(properties, &names)?;
        // Read last, what is unknown cannot spoil a proof that does without it.
        premises.sort_by_key(|it| it.is_unknown);
        let given = |applies: Expr, except: Option<usize>| {
            let others =
                premises.iter().filter(|it| it.contract.is_none() || it.contract != except);
            build::all([applies].into_iter().chain(others.map(|it| it.truth.clone())))
        };
        let guarantees = properties.structure.sound_obligations(self.parent)?;
        if let Some(refusal) = guarantees.iter().find_map(|it| it.test.as_ref().err())
            && guarantees.iter().all(|it| it.test.is_err())
        {
            return Err(refusal.clone());
        }
        let parent_applies = build::any(guarantees.iter().map(|it| it.assumption.clone()));
        let (mut clauses, mut duties) = (Vec::new(), Vec::new());
        for (position, held) in self.contracts.iter().enumerate().filter(|_| !self.may_fail) {
            let applies = build::all([held.applies.clone(), parent_applies.clone()]);
            for assumed in properties.structure.checks(held.check, &[Role::Assume])? {
                for piece in properties.structure.sound_obligations(assumed)? {
                    let applies = build::all([applies.clone(), piece.assumption.clone()]);
                    clauses.push(clause(properties, piece, given(applies, Some(position))));
                    duties.push(Duty::Assumption(position));
                }
            }
        }
        for guarantee in guarantees {
            let is_redefined = self.is_redefined(properties.structure, &guarantee);
            let applies = given(guarantee.assumption.clone(), None);
            clauses.push(clause(properties, guarantee, applies));
            duties.push(Duty::Guarantee { is_redefined });
        }
        self.record(properties.structure, names, clauses, duties)
    }

    /// The design's asserted constraints, and the contracts.
    fn premises(&self, properties: &mut Properties, names: &[String]) -> Lowered<Vec<Premise>> {
        let mut axioms =
            self.whole.map_or(Ok(Vec::new()), |whole| properties.held_within(whole))?;
        let structure = &mut *properties.structure;
        // What is asserted of a time slice is not true at other times.
        let is_passing = |held: &Held| {
            let mut around = structure.instances.upwards(held.check);
            around.any(|it| structure.wholes(it).next().is_some())
        };
        axioms.retain(|it| structure.is_axiom(it) && !is_passing(it));
        if !axioms.is_empty() {
            let reading = format!("given {}", counted(axioms.len(), "asserted constraint"));
            structure.program.freedom.readings.push(reading);
        }
        let axioms = axioms.iter().map(|held| (None, held));
        let contracts = self.contracts.iter().enumerate().map(|(at, held)| (Some(at), held));
        let mut premises = Vec::new();
        for (contract, held) in axioms.chain(contracts) {
            let mut binds = held.applies.clone();
            if let Some(position) = contract.filter(|_| self.may_fail) {
                let fails = structure.free_flag(held.check, failing(&names[position]));
                binds = build::and(build::not(fails.expr), binds);
            }
            for Obligation { assumption, test, place, .. } in
                structure.sound_obligations(held.check)?
            {
                let is_unknown = test.is_err() || matches!(assumption, Expr::Fail(_));
                let test = Term::deferred(test.map(Term::boolean)).expr;
                let truth = build::choose(build::and(binds.clone(), assumption), test, TRUE);
                let function = structure.function(structure.check_name(held.check), truth);
                premises.push(Premise {
                    contract,
                    truth: Expr::Call(function, Vec::new(), place),
                    is_unknown,
                });
            }
        }
        Ok(premises)
    }

    /// Whether a contract has a clause of its own in the place of this one of the parent's.
    fn is_redefined(&self, structure: &Structure, guarantee: &Obligation) -> bool {
        let clause = structure.declaration(guarantee.constraint);
        self.contracts.iter().any(|held| {
            let own = structure.model.feature_in(structure.declaration(held.check), clause);
            own.is_some_and(|own| own != clause)
        })
    }

    fn record(
        &self,
        structure: &mut Structure,
        names: Vec<String>,
        clauses: Vec<Clause>,
        duties: Vec<Duty>,
    ) -> Lowered<()> {
        let parent = structure.model.label(structure.declaration(self.parent));
        let ground = |(name, held): (String, &Held)| Ground {
            name,
            text: structure.model.clause_texts(structure.declaration(held.check)),
            place: structure.place(held.check),
        };
        let contracts = names.into_iter().zip(&self.contracts).map(ground).collect();
        let not_encoded = self.whole.map_or(Ok(Vec::new()), |it| structure.bare_connections(it))?;
        structure.program.properties = vec![Property {
            name: parent.clone(),
            place: structure.place(self.parent),
            is_asserted: true,
            clauses: Ok(clauses),
            temporal: None,
            inherited: structure.model.inherited_clauses(structure.declaration(self.parent)),
        }];
        structure.program.design.decomposition =
            Some(Decomposition { parent, contracts, duties, withdrawals: Vec::new(), not_encoded });
        Ok(())
    }
}

fn clause(properties: &mut Properties, obligation: Obligation, applies: Expr) -> Clause {
    let Obligation { constraint, test, written, place, .. } = obligation;
    let test = Term::deferred(test.map(Term::boolean)).expr;
    properties.clause(properties.structure.check_name(constraint), applies, test, written, place)
}

/// The name of the input that withdraws a contract.
fn failing(contract: &str) -> String {
    format!("{contract} (fails)")
}

/// Comes once the inputs are in their order.
pub fn find_withdrawals(program: &mut Program) {
    let inputs = &program.freedom.inputs;
    if let Some(Decomposition { contracts, withdrawals, .. }) = &mut program.design.decomposition {
        let input = |it: &Ground| {
            inputs
                .iter()
                .position(|input| (&input.name, input.place) == (&failing(&it.name), it.place))
        };
        *withdrawals = contracts.iter().filter_map(input).collect();
    }
}

impl<'a> Structure<'a> {
    /// Whether it is a constraint that the model asserts, in more than prose.
    pub fn is_axiom(&self, held: &Held) -> bool {
        let declaration = self.declaration(held.check);
        held.is_asserted
            && !self.model.is_requirement(declaration)
            && self.model.is_formal(declaration)
    }

    /// As `obligations`, unless one of them has an error.
    fn sound_obligations(&mut self, check: ObjectId) -> Lowered<Vec<Obligation<'a>>> {
        let obligations = self.obligations(check)?;
        let mut refusals = obligations.iter().filter_map(|it| it.test.as_ref().err());
        let invalid: Option<Refusal> = refusals.find(|it| it.kind == RefusalKind::Invalid).cloned();
        invalid.map_or(Ok(obligations), Err)
    }

    /// The part that a requirement is about, if it is about one.
    pub fn part_under(&mut self, check: ObjectId) -> Option<ObjectId> {
        let subject = self.model.with_role(self.declaration(check), Role::Subject).next();
        let parts = match (self.satisfier(check).ok()?, subject) {
            (Some(Denoted::Instances(parts)), _) => parts,
            (_, Some(feature)) => self.instances_at(Location { instance: check, feature }).ok()?,
            _ => Vec::from_iter(self.performer(check)),
        };
        parts.first().copied()
    }

    /// Each by its own name, and with its part's where that is not enough.
    pub fn contract_names(&mut self, contracts: &[Held]) -> Vec<String> {
        let labels =
            Vec::from_iter(contracts.iter().map(|it| self.model.label(self.declaration(it.check))));
        let mut names: Vec<String> = Vec::new();
        for (label, held) in labels.iter().zip(contracts) {
            let is_shared = labels.iter().filter(|it| *it == label).count() > 1;
            let name = match self.part_under(held.check).filter(|_| is_shared) {
                Some(part) => format!("{label} of {}", self.shown(part)),
                None => label.clone(),
            };
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let unique = [name.clone()].into_iter().chain(numbered).find(|it| !names.contains(it));
            names.extend(unique);
        }
        names
    }

    /// The connectors that join parts or ports, and carry no value from one feature to another.
    fn bare_connections(&mut self, whole: ObjectId) -> Lowered<Vec<Ground>> {
        let model = self.model;
        let carries = |connector| match (model.element(connector).kind, model.form(connector).1) {
            (Kind::Binding, _) => true,
            (Kind::Flow, Form::Flow { to: Some(to), .. }) => to
                .target()
                .is_some_and(|it| !matches!(model.nature(it), Nature::Port | Nature::Object)),
            _ => false,
        };
        let bare = |part| {
            model.0.features(part).iter().copied().filter(move |&it| {
                model.nature(it) == Nature::Connector
                    && !model.element(it).in_library
                    && !carries(it)
                    && !model.features(it).iter().any(|&inner| carries(inner))
            })
        };
        let mut found = Vec::new();
        for (part, _) in self.parts_that(whole, |part| bare(part).next().is_some())? {
            for connector in bare(self.declaration(part)) {
                let name = model.name(connector).unwrap_or("connection").to_owned();
                let text = model.excerpt(model.element(connector).place);
                intern(&mut found, Ground { name, text, place: model.place(connector) });
            }
        }
        Ok(found)
    }
}
