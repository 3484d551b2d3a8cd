//! Resolves the names in an expression.

use assay_report::{Problem, Severity};
use assay_syntax::{self as syntax, ExprKind as Written, QualifiedName};
use num_bigint::BigInt;
use num_rational::BigRational;

use crate::lookup::Reach;
use crate::names::{Site, Stance, Want};
use crate::{BinaryOp, ElementId, Expr, ExprKind, Kind, Model, Name, Role};

/// The library features that stand for the surroundings of an expression.
pub(crate) const SURROUNDINGS: [(&str, &str); 3] = [
    ("self", "Base::Anything::self"),
    ("this", "Occurrences::Occurrence::this"),
    ("that", "Base::things::that"),
];

fn literal(written: &Written) -> ExprKind {
    let integer = |digits: &str| digits.parse::<BigInt>().unwrap_or_default();
    match written {
        Written::Boolean(value) => ExprKind::Boolean(*value),
        Written::Integer(digits) => ExprKind::Integer(integer(digits)),
        Written::Decimal { digits, exponent } => {
            let power = BigInt::from(10).pow(exponent.unsigned_abs());
            ExprKind::Decimal(match *exponent < 0 {
                true => BigRational::new(integer(digits), power),
                false => BigRational::from(integer(digits) * power),
            })
        }
        Written::String(text) => ExprKind::String(text.clone()),
        Written::Infinity => ExprKind::Infinity,
        _ => ExprKind::Null,
    }
}

impl Model {
    pub(crate) fn expr(&self, site: Site, written: &syntax::Expr, want: Want) -> Expr {
        let kind = self.agenda.deeper(1, || self.expr_kind(site, written, want));
        Expr { kind, place: self.place(site, written.span) }
    }

    pub(crate) fn value(&self, site: Site, written: &syntax::Expr) -> Expr {
        self.expr(site, written, Want::Value)
    }

    fn operand(&self, site: Site, written: &syntax::Expr, want: Want) -> Box<Expr> {
        Box::new(self.expr(site, written, want))
    }

    /// Only dispatches: its frame is on the stack once for each level of a long sum or chain.
    fn expr_kind(&self, site: Site, written: &syntax::Expr, want: Want) -> ExprKind {
        match &written.kind {
            Written::Name(name) => self.name_operand(site, name, want),
            Written::Member(base, name) => self.member_operand(site, base, name),
            Written::Binary(op, left, right) => self.binary(site, *op, [left, right], want),
            Written::Call(..)
            | Written::Arrow(..)
            | Written::Collect(..)
            | Written::Select(..)
            | Written::New(..) => self.invocation(site, written),
            Written::Classify(..) | Written::Extent(_) | Written::Metadata(_) => {
                self.reflection(site, &written.kind)
            }
            other => self.compound(site, other),
        }
    }

    fn binary(
        &self,
        site: Site,
        op: BinaryOp,
        [left, right]: [&syntax::Expr; 2],
        want: Want,
    ) -> ExprKind {
        let side = if want == Want::Unit { want } else { Want::Value };
        let left = self.operand(site, left, side);
        let side = if op == BinaryOp::Power { Want::Value } else { side };
        ExprKind::Binary(op, left, self.operand(site, right, side))
    }

    fn compound(&self, site: Site, written: &Written) -> ExprKind {
        let value = |operand| self.operand(site, operand, Want::Value);
        match written {
            Written::Unary(op, operand) => ExprKind::Unary(*op, value(operand)),
            Written::Conditional(test, yes, no) => {
                ExprKind::Conditional(value(test), value(yes), value(no))
            }
            Written::Sequence(items) => {
                ExprKind::Sequence(items.iter().map(|it| self.value(site, it)).collect())
            }
            Written::Index(items, index) => ExprKind::Index(value(items), value(index)),
            Written::Quantity(number, unit) => {
                ExprKind::Quantity(value(number), self.operand(site, unit, Want::Unit))
            }
            Written::Body(body) => ExprKind::Body(self.body_element(site, body)),
            other => literal(other),
        }
    }

    fn name_operand(&self, site: Site, written: &QualifiedName, want: Want) -> ExprKind {
        let surroundings =
            (want == Want::Value).then(|| self.surroundings(site, written)).flatten();
        let name = surroundings.or_else(|| self.resolve_name(site, written, want));
        if let Some(name) = name.as_ref().filter(|_| want == Want::Unit) {
            self.note_unit(site, written, name.target);
        }
        name.map_or(ExprKind::Invalid, ExprKind::Name)
    }

    /// `self`, `this` or `that`, always as the library's most general feature of that name.
    fn surroundings(&self, site: Site, written: &QualifiedName) -> Option<Name> {
        let [name] = &written.segments[..] else {
            return None;
        };
        let (_, path) = SURROUNDINGS.iter().find(|(word, _)| *word == name.text)?;
        if self.in_scope(site, &name.text, Want::Value, Reach::Written).is_some() {
            return None;
        }
        let mut scopes = self.scopes(site.element).skip(usize::from(site.stance != Stance::Inside));
        let is_statement = |id| !matches!(self.node(id).syntax.form, syntax::Form::Plain);
        let found_in = scopes.find(|&it| !is_statement(it) && self.element(it).role != Role::Body);
        let found_in =
            found_in.filter(|&it| self.element(it).kind != Kind::Package).unwrap_or(site.element);
        Some(Name { target: self.library(path)?, qualifiers: Vec::new(), found_in: Some(found_in) })
    }

    fn member_operand(&self, site: Site, base: &syntax::Expr, name: &QualifiedName) -> ExprKind {
        let base = self.operand(site, base, Want::Value);
        match &name.segments[..] {
            [name] => self.member_of(site, base, name),
            _ => self.qualified_member_of(site, base, name),
        }
    }

    fn member_of(&self, site: Site, base: Box<Expr>, name: &syntax::Name) -> ExprKind {
        let Some(member) = self.feature_after_dot(site, &base, name) else {
            return ExprKind::Invalid;
        };
        match base.kind {
            // A package or an enumeration has no instance to take a feature from.
            ExprKind::Name(mut name) if self.is_only_a_namespace(name.target) => {
                name.qualifiers.push(name.target);
                ExprKind::Name(Name { target: member, ..name })
            }
            _ => ExprKind::Member(base, member),
        }
    }

    /// `a.T::b`, a feature of `a`, or `a.b::v`, a variant of one.
    fn qualified_member_of(
        &self,
        site: Site,
        base: Box<Expr>,
        written: &QualifiedName,
    ) -> ExprKind {
        let member = |owner| self.member_from(site, owner, &written.segments[0]).ok();
        let name = match self.origins(&base).into_iter().find_map(member) {
            Some(first) => {
                let name = self.follow_qualifiers(site, first, None, &written.segments[1..]);
                name.map_err(|miss| self.report_miss(site, miss)).ok()
            }
            None => self.resolve_name(site, written, Want::Feature),
        };
        match name {
            Some(name) if self.node(name.target).is_feature() || base.target().is_none() => {
                ExprKind::Member(base, name.target)
            }
            Some(name) => ExprKind::Name(name),
            None => ExprKind::Invalid,
        }
    }

    fn is_only_a_namespace(&self, id: ElementId) -> bool {
        let element = self.element(id);
        element.kind == Kind::Package || element.kind == Kind::Enumeration && element.is_definition
    }

    fn reflection(&self, site: Site, written: &Written) -> ExprKind {
        let target = |name, want| self.resolve_name(site, name, want).map(|it| it.target);
        let kind = match written {
            Written::Classify(op, operand, class) => {
                let operand = operand.as_ref().map(|it| self.operand(site, it, Want::Value));
                target(class, Want::Type).map(|class| ExprKind::Classify(*op, operand, class))
            }
            Written::Extent(class) => target(class, Want::Type).map(ExprKind::Extent),
            Written::Metadata(element) => target(element, Want::Namespace).map(ExprKind::Metadata),
            _ => None,
        };
        kind.unwrap_or(ExprKind::Invalid)
    }

    fn body_element(&self, site: Site, body: &syntax::Declaration) -> ElementId {
        let place = self.place(site, body.span);
        if let Some(&known) = self.bodies.borrow().get(&place) {
            return known;
        }
        // In a value, the names of the feature's own type must not hide those around it.
        let node = self.node(site.element);
        let is_inside = site.stance == Stance::Inside || !node.body().names.is_empty();
        let scope = if is_inside { Some(site.element) } else { node.scope };
        let id = self.declare(body.clone(), scope, place.file);
        self.bodies.borrow_mut().insert(place, id);
        id
    }

    /// Remembers a name in the place of a unit, and warns where it hides the unit that was meant.
    fn note_unit(&self, site: Site, written: &QualifiedName, target: ElementId) {
        if self.element(site.element).in_library {
            return;
        }
        if !self.used_units.borrow().contains(&target) {
            self.used_units.borrow_mut().push(target);
        }
        if !self.element(target).in_library && !self.is_unit(target) {
            let place = self.place(site, written.span);
            let problem = self.not_a_unit(target, place);
            if problem.help.is_some() {
                let severity = Severity::Warning;
                self.report(site.element, Problem { severity, ..problem });
            }
        }
    }
}
