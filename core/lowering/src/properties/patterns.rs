//! Lowers a property pattern, from an annotation or from the question.

use assay_model::{ElementId, ExprKind};
use assay_report::temporal::{AtomKind, Pattern, PropertyPattern, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{
    Clause, Expr, Formula, Lowered, Meaning, Miss, Monitored, ObjectId, Property, Refusal,
    RefusalKind, StateId, Temporal, Vocabulary,
};

use super::formulas::{self, Draft};
use super::wording::{self, Wording};
use super::{Candidate, Properties, Sort};
use crate::build;
use crate::declared::{Declared, Nature};
use crate::structure::{Scope, Structure};

/// Where a pattern or an assumption is written.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// What carries the annotation. `None` for the question.
    pub annotated: Option<ObjectId>,
    pub place: Place,
}

pub(super) fn malformed(message: impl Into<String>, place: Place) -> Refusal {
    Refusal::invalid("malformed-property", message, place)
}

impl Properties<'_, '_> {
    /// The patterns with which an instance is annotated. It exists where `applies` holds.
    pub(super) fn annotations(&self, instance: ObjectId, applies: &Expr) -> Vec<Candidate> {
        let model = self.structure.model;
        let is_optional =
            *applies != build::TRUE && self.structure.nature(instance) == Nature::Object;
        let candidate = |annotation| match is_optional {
            true => {
                let construct = "a pattern of a part that is not always there";
                self.refused(annotation, Refusal::unsupported(construct, model.place(annotation)))
            }
            false => self.annotated(instance, annotation),
        };
        let ancestry = model.ancestry(self.structure.declaration(instance)).into_iter();
        ancestry.flat_map(|each| model.property_patterns(each)).map(candidate).collect()
    }

    /// Those of the constraints and requirements among the candidates, each asserted if its carrier is.
    pub(super) fn annotations_of_checks(&self, candidates: &[Candidate]) -> Vec<Candidate> {
        let mut found = Vec::new();
        for &Candidate { ref kind, is_asserted, .. } in candidates {
            if let Sort::Check(check, _) = *kind {
                let patterns = self.annotations(check, &build::TRUE).into_iter();
                found.extend(patterns.map(|pattern| Candidate { is_asserted, ..pattern }));
            }
        }
        found
    }

    fn annotated(&self, instance: ObjectId, annotation: ElementId) -> Candidate {
        let (structure, model) = (&*self.structure, self.structure.model);
        let place = model.place(annotation);
        let read = model.cells(annotation).and_then(|cells| {
            let cells = cells.iter().map(|(name, value)| (name.as_str(), value.as_str()));
            PropertyPattern::from_cells(cells).map_err(|why| not_a_pattern(&why, place))
        });
        let written = match read {
            Ok(written) => written,
            Err(refusal) => return self.refused(annotation, refusal),
        };
        let is_nested = structure.instances.is_within(instance, structure.subject);
        let owner = Some(structure.path(instance)).filter(|path| is_nested && !path.is_empty());
        let name = match (&model.element(annotation).declared_name, owner) {
            (Some(_), None) => model.qualified_name(annotation),
            (Some(name), Some(owner)) => format!("{owner}.{name}"),
            (None, None) => written.to_string(),
            (None, Some(owner)) => format!("{owner}: {written}"),
        };
        let kind = Sort::Pattern(instance, written.into());
        Candidate { name, declaration: annotation, is_asserted: true, kind }
    }

    /// `None` if the text is no pattern. A formula over atoms is to hold always.
    pub(super) fn asked_pattern(&mut self, text: &str) -> Option<Property> {
        let place = self.structure.place(self.structure.subject);
        let written = match PropertyPattern::is_meant_by(text) {
            true => text.parse(),
            false if wording::has_atom(text) => {
                PropertyPattern::from_cells([("pattern", "universality"), ("p", text)])
            }
            false => return None,
        };
        let written = written.map_err(|why| not_a_pattern(&why, place));
        Some(self.pattern(text.to_owned(), written, None, place))
    }

    pub(super) fn pattern(
        &mut self,
        name: String,
        written: Lowered<PropertyPattern>,
        annotated: Option<ObjectId>,
        place: Place,
    ) -> Property {
        let site = Site { annotated, place };
        let (clauses, temporal) = match written.and_then(|it| self.structure.monitored(it, site)) {
            Ok(pattern) => {
                (self.invariant(&name, &pattern, place), Some(Temporal::Pattern(pattern.into())))
            }
            Err(refusal) => (Err(refusal), None),
        };
        Property { name, place, is_asserted: true, clauses, temporal, inherited: Vec::new() }
    }

    fn invariant(&mut self, name: &str, pattern: &Monitored, place: Place) -> Lowered<Vec<Clause>> {
        let (written, text) = (&pattern.written, pattern.written.condition(Role::P));
        let (true, &Formula::Test(p)) = (pattern.is_invariant(), pattern.condition(Role::P)) else {
            return Err(needs_graph(&format!("this `{}`", written.pattern), place));
        };
        let (test, text) = match written.pattern {
            Pattern::Universality => (p, text.to_owned()),
            _ => {
                let absent = build::not(Expr::Call(p, Vec::new(), place));
                (self.structure.function(written.to_string(), absent), format!("not ({text})"))
            }
        };
        let name = name.to_owned();
        Ok(vec![Clause { name, text, place, assumption: None, test, operands: Vec::new() }])
    }
}

fn not_a_pattern(why: &str, place: Place) -> Refusal {
    malformed(format!("the property is malformed: {why}"), place)
}

/// Why a property is no invariant.
pub(super) fn needs_graph(what: &str, place: Place) -> Refusal {
    let message = format!("only `holds` by the engine `check` can judge {what}");
    let problem = Problem::warning("unsupported", message, place).into();
    Refusal { kind: RefusalKind::Unsupported, problem }
}

impl Structure<'_> {
    fn monitored(&mut self, written: PropertyPattern, site: Site) -> Lowered<Monitored> {
        if let Some((_, refusal)) = &self.withheld {
            return Err(refusal.clone());
        }
        let mut conditions = [Formula::NEVER; 4];
        for role in written.roles() {
            let text = written.condition(role);
            let cannot_read =
                |why| malformed(format!("`{role}` cannot be read: {why}"), site.place);
            let draft = self.worded(wording::read(text).map_err(cannot_read)?, site)?;
            if written.pattern == Pattern::Recovery && draft.notes().next().is_some() {
                let message =
                    "`recovery` leads to a configuration, so it takes no `trigger` or `fires`";
                return Err(malformed(message, site.place));
            }
            // As with a constraint, an output that has no value yet breaks nothing.
            let draft = match (written.pattern, role) {
                (Pattern::Universality, Role::P) => formulas::implies(self.can_read(&draft), draft),
                _ => formulas::all([self.can_read(&draft), draft]),
            };
            conditions[role as usize] = self.formula(text, draft);
        }
        Ok(Monitored { written, conditions, fairness: Vec::new(), variable: None })
    }

    fn worded(&mut self, wording: Wording, site: Site) -> Lowered<Draft> {
        let mut each = |parts: Vec<Wording>| -> Lowered<Vec<Draft>> {
            parts.into_iter().map(|part| self.worded(part, site)).collect()
        };
        Ok(match wording {
            Wording::And(parts) => formulas::all(each(parts)?),
            Wording::Or(parts) => formulas::any(each(parts)?),
            Wording::Implies(parts) => match <[Draft; 2]>::try_from(each(parts)?) {
                Ok([condition, consequence]) => formulas::implies(condition, consequence),
                Err(_) => return Err(malformed("a chain of `implies` needs brackets", site.place)),
            },
            Wording::Not(inner) => formulas::not(self.worded(*inner, site)?),
            Wording::Expression(text) => Formula::Test(self.expression_at(text, site)?),
            Wording::Atom(kind, name) => match self.meaning(kind, name, site)? {
                Meaning::State(state) => Formula::Test(self.is_in(state, kind == AtomKind::Node)),
                Meaning::Step(step) => {
                    let places = self.program.chart.steps[step].places.iter();
                    Formula::Test(build::any(places.copied().map(build::is_marked)))
                }
                Meaning::Move(notes) => Formula::Step(notes),
            },
        })
    }

    fn is_in(&self, state: StateId, is_leaf: bool) -> Expr {
        let states = &self.program.chart.states;
        let is_active = |(variable, value)| build::is(variable, value);
        let children = states.iter().filter(|it| is_leaf && it.parent == Some(state));
        let is_inside = build::any(children.map(|child| is_active(child.active_when)));
        build::all([is_active(states[state.index()].active_when), build::not(is_inside)])
    }

    fn expression_at(&mut self, text: &str, site: Site) -> Lowered<Expr> {
        let instance = site.annotated.unwrap_or(self.subject);
        let lexical = Some(self.declaration(instance));
        let written = self.model.expression(lexical, text).map_err(|it| Refusal::from_error(&it));
        let lowered = written.and_then(|it| self.condition(Scope { instance, lexical }, &it));
        lowered.map_err(|mut refusal| {
            if site.annotated.is_some() {
                refusal.problem.place = site.place;
            }
            refusal
        })
    }

    /// An annotation's names are sought in its own behaviour first, and then further and further out.
    pub(super) fn meaning(&self, kind: AtomKind, name: &str, site: Site) -> Lowered<Meaning> {
        let (vocabulary, model) = (Vocabulary::of(&self.program), self.model);
        let mut around =
            Vec::from_iter(site.annotated.iter().flat_map(|&it| self.instances.upwards(it)));
        let behaviour = around.iter().rposition(|&it| self.nature(it).is_behaviour());
        around.drain(..behaviour.unwrap_or(0));
        let find = |name: &str| {
            let inside =
                |&outer| vocabulary.find(kind, name, &|it| self.instances.is_within(it, outer));
            let is_final =
                |found: &Result<_, Miss>| found.as_ref().err().is_none_or(|it| it.is_ambiguous);
            let found = around.iter().map(inside).find(is_final);
            found.unwrap_or_else(|| vocabulary.find(kind, name, &|_| true))
        };
        find(name).or_else(|miss| {
            let qualified = model.find(name).ok().filter(|_| name.contains("::"));
            let found = qualified.and_then(|element| match kind {
                AtomKind::Trigger => find(&model.label(element)).ok(),
                _ => {
                    vocabulary.declared(kind, [model.place(element), model.element(element).place])
                }
            });
            let code = if miss.is_ambiguous { "ambiguous-atom" } else { "unknown-atom" };
            found.ok_or_else(|| {
                Refusal::invalid(code, miss.message, site.place).with_help(miss.help)
            })
        })
    }
}

impl Declared<'_> {
    /// The annotations of one of Assay's kinds. A model may bring its own definition of it.
    pub fn annotations_named(self, declaration: ElementId, kind: &str) -> Vec<ElementId> {
        let is_of_kind = |&annotation: &ElementId| {
            let types = self.details(annotation).types.iter();
            types.flat_map(|&ty| self.ancestry(ty)).any(|ty| self.name(ty) == Some(kind))
        };
        self.metadata(declaration).into_iter().filter(is_of_kind).collect()
    }

    /// Whether a feature, or one that it redefines, has such an annotation.
    pub fn is_annotated(self, feature: ElementId, kind: &str) -> bool {
        self.lineage(feature).into_iter().any(|each| !self.annotations_named(each, kind).is_empty())
    }

    /// The names and the texts of an annotation's values.
    pub fn cells(self, annotation: ElementId) -> Lowered<Vec<(String, String)>> {
        if let Some(flaw) = self.flaw_beneath(annotation) {
            return Err(Refusal::from_error(flaw));
        }
        let cell = |&feature: &ElementId| {
            let (owner, value) = self.value(feature)?;
            let (name, place) = (self.label(feature), value.expr.place);
            (!self.element(owner).in_library).then(|| match &value.expr.kind {
                ExprKind::String(text) => Ok((name, text.clone())),
                ExprKind::Integer(count) => Ok((name, count.to_string())),
                _ => Err(malformed(format!("`{name}` must be a string or a count"), place)),
            })
        };
        self.features(annotation).iter().filter_map(cell).collect()
    }
}
