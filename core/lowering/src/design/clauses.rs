//! The clauses of a requirement, and where each comes from.

use assay_model::{ElementId, Expr, Form, Kind, Model, Role};
use assay_report::design::{ClauseRole, Contract, ContractClause};
use assay_report::{Location, Place};
use assay_runtime::ir::{Inherited, Lowered, Refusal};
use rustc_hash::FxHashSet;

use crate::declared::{Declared, Memo, Nature};

/// The roles in which a constraint or requirement is demanded by its owner.
pub const GUARANTEEING: &[Role] = &[Role::Require, Role::Verify, Role::Frame, Role::Member];

/// Nested requirements multiply, and one may contain itself.
const MOST_CLAUSES: usize = 5_000;

#[derive(Clone)]
pub struct Stipulation {
    pub role: ClauseRole,
    name: String,
    /// Of the condition, or of the clause if that is in prose.
    place: Place,
    is_formal: bool,
    /// The requirement that declares it, if that is another.
    pub origin: Option<ElementId>,
    /// It came through `:>`, and not just from the definition of a usage.
    is_inherited: bool,
    /// The requirement whose clause it takes the place of.
    pub redefines: Option<ElementId>,
}

/// The subject itself, or the requirements that a package declares, or those that a part has.
pub fn contracts(
    model: &Model,
    subject: ElementId,
    locate: &dyn Fn(Place) -> Location,
) -> Lowered<Vec<Contract>> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    let clause = |it: Stipulation| ContractClause {
        role: it.role,
        name: it.name,
        text: it.is_formal.then(|| model.one_line(it.place)),
        inherited_from: it.origin.map(|origin| model.label(origin)),
        redefines: it.redefines.map(|general| model.label(general)),
        location: locate(it.place),
    };
    let contract = |requirement| {
        Ok(Contract {
            name: model.qualified_name(requirement),
            subject: model
                .with_role(requirement, Role::Subject)
                .next()
                .map(|it| model.typed_label(it)),
            clauses: model.stipulations(requirement)?.into_iter().map(clause).collect(),
            location: locate(model.place(requirement)),
        })
    };
    model.requirements_of(subject).into_iter().map(contract).collect()
}

impl<'m> Declared<'m> {
    pub fn is_requirement(self, element: ElementId) -> bool {
        matches!(self.element(element).kind, Kind::Requirement | Kind::Concern)
    }

    /// The constraints and requirements that play one of these roles in another.
    pub fn clauses(self, owner: ElementId, roles: &[Role]) -> Vec<ElementId> {
        let is_clause = |&feature: &ElementId| {
            let (element, role) = (self.element(feature), self.inherited_role(feature));
            // A plain constraint in a requirement is only there to be named by others.
            let is_demanded = role != Role::Member
                || self.is_asserted(feature)
                || (element.kind == Kind::Requirement
                    && !element.modifiers.is_reference
                    && element.direction.is_none());
            roles.contains(&role) && is_demanded && self.nature(feature) == Nature::Check
        };
        self.features(owner).iter().copied().filter(is_clause).collect()
    }

    /// The conditions that a constraint states or inherits, each with the declaration that has it.
    /// A clause that states its own takes the place of the clause that it redefines.
    pub fn conditions(self, check: ElementId) -> Vec<(ElementId, &'m Expr)> {
        let stated = |owner| Some((owner, self.0.details(owner).result.as_ref()?));
        let restated = |clause| {
            let redefined = self.0.redefined(clause);
            let others = self.0.supertypes(clause).iter().filter(|it| !redefined.contains(it));
            let own =
                FxHashSet::from_iter(others.flat_map(|&it| self.ancestry(it)).chain([clause]));
            let owners = self.ancestry(check).into_iter().filter(|it| own.contains(it));
            Some(Vec::from_iter(owners.filter_map(stated))).filter(|it| !it.is_empty())
        };
        let lineage = self.lineage(check);
        let is_redefining_clause =
            lineage.len() > 1 && matches!(self.inherited_role(check), Role::Require | Role::Assume);
        (lineage.into_iter().filter(|_| is_redefining_clause).find_map(restated))
            .unwrap_or_else(|| self.ancestry(check).into_iter().filter_map(stated).collect())
    }

    /// In written order, with the clauses of nested requirements in their places.
    pub fn stipulations(self, requirement: ElementId) -> Lowered<Vec<Stipulation>> {
        let whole = Stipulation {
            role: ClauseRole::Guarantee,
            name: String::new(),
            place: self.place(requirement),
            is_formal: true,
            origin: None,
            is_inherited: false,
            redefines: None,
        };
        let (mut found, mut pending) = (Vec::new(), vec![(requirement, whole)]);
        for _ in 0..MOST_CLAUSES {
            let Some((check, outer)) = pending.pop() else { return Ok(found) };
            if let Some(flaw) = self.flaw_beneath(check) {
                return Err(Refusal::from_error(flaw));
            }
            let conditions = self.conditions(check);
            let inner = self.clauses(check, &[&[Role::Assume], GUARANTEEING].concat());
            if conditions.is_empty() && inner.is_empty() && check != requirement {
                found.push(Stipulation { is_formal: false, ..outer.clone() });
            }
            let own =
                conditions.iter().map(|(_, it)| Stipulation { place: it.place, ..outer.clone() });
            found.extend(own);
            pending
                .extend(inner.into_iter().rev().map(|it| (it, self.nested_in(&outer, check, it))));
        }
        let construct =
            format!("a requirement that contains itself, or over {MOST_CLAUSES} clauses");
        Err(Refusal::unsupported(construct, self.place(requirement)))
    }

    fn nested_in(self, outer: &Stipulation, check: ElementId, clause: ElementId) -> Stipulation {
        let origin = self.owner(clause).filter(|&owner| owner != check);
        let is_general = |origin| {
            let ancestry = self.ancestry(check).into_iter();
            let generals = ancestry.flat_map(|each| &self.0.details(each).specializes);
            generals.filter_map(Expr::target).any(|general| self.specializes(general, origin))
        };
        let is_inherited = origin.is_some_and(is_general);
        let is_outer_origin = outer.is_inherited || outer.origin.is_some() && !is_inherited;
        let redefined = self.redefined(clause).iter().filter(|&&it| !self.element(it).in_library);
        let names = [outer.name.as_str(), self.name(clause).unwrap_or_default()];
        Stipulation {
            role: match self.inherited_role(clause) {
                Role::Assume => ClauseRole::Assumption,
                _ => outer.role,
            },
            name: Vec::from_iter(names.into_iter().filter(|it| !it.is_empty())).join("."),
            place: self.place(clause),
            is_formal: true,
            origin: if is_outer_origin { outer.origin } else { origin },
            is_inherited: outer.is_inherited || is_inherited,
            redefines: redefined.filter_map(|&it| self.owner(it)).next().or(outer.redefines),
        }
    }

    /// Those that a verdict on the requirement covers, though they are written in a more general one.
    pub fn inherited_clauses(self, check: ElementId) -> Vec<Inherited> {
        let inherited = |it: Stipulation| {
            let from = self.label(it.origin.filter(|_| it.is_inherited)?);
            Some(Inherited { role: it.role, place: it.place, from })
        };
        let all = self.is_requirement(check).then(|| self.stipulations(check).ok()).flatten();
        all.into_iter().flatten().filter_map(inherited).collect()
    }

    pub fn requirements_of(self, subject: ElementId) -> Vec<ElementId> {
        if self.nature(subject) == Nature::Check {
            return vec![subject];
        }
        let is_package = self.element(subject).kind == Kind::Package;
        let mut holders = vec![subject];
        let mut seen = FxHashSet::default();
        let mut position = 0;
        while let Some(&holder) = holders.get(position).filter(|_| !is_package) {
            let features = self.features(holder).iter().copied();
            let parts = features.filter(|&it| self.is_composite_part(it));
            let generals =
                self.ancestry(holder).into_iter().filter(|&it| !self.element(it).in_library);
            holders.extend(parts.chain(generals).filter(|&it| it != subject && seen.insert(it)));
            position += 1;
        }
        let is_by_holder =
            |&it: &ElementId| self.satisfier_of(it).is_some_and(|by| holders.contains(&by));
        let satisfied = self.satisfactions().into_iter().filter(is_by_holder);
        let is_outermost = |&each: &ElementId| {
            let owner = self.featuring(each).filter(|_| !self.element(each).is_definition);
            self.is_requirement(each) && owner.is_none_or(|it| self.nature(it) != Nature::Check)
        };
        let declared = self.declared_within(&holders).into_iter().filter(is_outermost);
        seen.clear();
        let all = declared.chain(satisfied).map(|each| self.required_by(each));
        all.filter(|&each| seen.insert(each)).collect()
    }

    /// The `R` of a plain `satisfy R`. Anything else stands for itself.
    pub fn required_by(self, element: ElementId) -> ElementId {
        let details = self.details(element);
        let is_plain =
            matches!(details.form, Form::Satisfy { .. }) && self.members(element).is_empty();
        details.references.as_ref().and_then(Expr::target).filter(|_| is_plain).unwrap_or(element)
    }

    /// Such as `assume v >= 20; require draw <= 15`.
    pub fn clause_texts(self, requirement: ElementId) -> String {
        let text = |it: Stipulation| {
            let verb = if it.role == ClauseRole::Assumption { "assume" } else { "require" };
            format!("{verb} {}", self.excerpt(it.place))
        };
        let all = self.stipulations(requirement).unwrap_or_default();
        let texts = Vec::from_iter(all.into_iter().map(text));
        if texts.is_empty() { "in prose".to_owned() } else { texts.join("; ") }
    }

    /// The whole text at a place, on one line.
    pub fn one_line(self, place: Place) -> String {
        Vec::from_iter(self.text(place).split_whitespace()).join(" ")
    }

    /// Such as `v : Vehicle`.
    fn typed_label(self, feature: ElementId) -> String {
        let types = self.lineage(feature).into_iter().flat_map(|it| &self.0.details(it).types);
        let names = [feature].into_iter().chain(types.copied().take(1)).map(|it| self.label(it));
        Vec::from_iter(names).join(" : ")
    }
}
