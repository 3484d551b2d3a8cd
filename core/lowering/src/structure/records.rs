//! Records: structured values that are copied, such as a message or the result of `new`.

use assay_model::{Argument, BinaryOp, ElementId, Role};
use assay_report::Place;
use assay_runtime::ir::{
    Base, Block, Class, Expr, FaultKind, Lowered, ObjectId, Op, Refusal, Shape, ShapeId,
};

use super::{Scope, Structure};
use crate::build::{self, UNSET};
use crate::declared::Nature;
use crate::facts::widen;
use crate::instances::{Location, WORLD};
use crate::term::{Denoted, Term};

const COMPLEX: &str = "ScalarValues::Complex";

impl Structure<'_> {
    pub(super) fn construct(
        &mut self,
        scope: Scope,
        definition: ElementId,
        arguments: &[Argument],
        place: Place,
    ) -> Lowered<Term> {
        let fields = self.model.fields(definition);
        let arguments = self.arguments(scope, definition, &fields, arguments)?;
        let owner = match self.model.featuring(definition) {
            Some(owner) => self.instances_of(scope, owner, place)?,
            None => Denoted::Instances(Vec::new()),
        };
        let parent = match owner {
            Denoted::Instances(owners) => owners.first().copied(),
            Denoted::Value(_) => None,
        };
        self.new_record(parent.unwrap_or(WORLD), definition, arguments, place)
    }

    /// A record with some fields given, and the rest as the definition says.
    pub fn new_record(
        &mut self,
        parent: ObjectId,
        definition: ElementId,
        arguments: Vec<(ElementId, Denoted)>,
        place: Place,
    ) -> Lowered<Term> {
        self.inline(parent, definition, arguments, place, |this, instance| {
            this.snapshot(instance, place)
        })
    }

    /// False if a value with these fields is sure to break what its definition asserts.
    pub fn may_be_valid(
        &mut self,
        definition: ElementId,
        fields: Vec<(ElementId, Denoted)>,
        place: Place,
    ) -> bool {
        let holds = self.inline(WORLD, definition, fields, place, |this, instance| {
            Ok(Term::boolean(build::all(
                this.assertions(instance)?.into_iter().map(|(_, holds)| holds),
            )))
        });
        !holds.is_ok_and(|holds| holds.expr == build::FALSE)
    }

    /// The present values of an instance's features, as a record.
    pub(super) fn snapshot(&mut self, instance: ObjectId, place: Place) -> Lowered<Term> {
        if self.copying.contains(&instance) {
            return Err(Refusal::unsupported(
                format!("`{}` as a value: it refers to itself", self.shown(instance)),
                place,
            ));
        }
        self.copying.push(instance);
        let record = self.copy(instance, place);
        self.copying.pop();
        record
    }

    fn copy(&mut self, instance: ObjectId, place: Place) -> Lowered<Term> {
        let definition = self.record_definition(self.declaration(instance));
        let mut fields = Vec::new();
        for feature in self.model.fields(definition) {
            let at = self.location(instance, feature).unwrap_or(Location { instance, feature });
            fields.push(self.read_value(at)?.map(build::allowing_unset));
        }
        self.record(definition, fields, place)
    }

    /// A copy may lack a field's value, but then it can be compared only with itself or with `null`.
    pub(super) fn unknown_in_comparison(
        &mut self,
        left: &Denoted,
        right: &Denoted,
        place: Place,
    ) -> Lowered<Option<Expr>> {
        let is_null = |operand: &Denoted| match operand {
            Denoted::Instances(instances) => instances.is_empty(),
            Denoted::Value(term) => term.expr == build::null(),
        };
        if left.is_same(right) || is_null(left) || is_null(right) {
            return Ok(None);
        }
        Ok(self.unknown_field(left, place)?.or(self.unknown_field(right, place)?))
    }

    /// The fault of a field that has no value.
    fn unknown_field(&mut self, whole: &Denoted, place: Place) -> Lowered<Option<Expr>> {
        let Denoted::Instances(instances) = whole else { return Ok(None) };
        for &instance in instances {
            let declaration = self.declaration(instance);
            if self.nature(instance) != Nature::Data
                || self.model.role(declaration) == Role::Variant
            {
                continue;
            }
            for feature in self.model.fields(declaration) {
                let unknown = match self.read(Location { instance, feature })? {
                    Denoted::Value(Term { expr: fault @ Expr::Fail(_), .. }) => Some(fault),
                    field => self.nested(place, |this| this.unknown_field(&field, place))?,
                };
                if unknown.is_some() {
                    return Ok(unknown);
                }
            }
        }
        Ok(None)
    }

    /// The most general declaration that has the same fields, so that equal values have one shape.
    fn record_definition(&self, declaration: ElementId) -> ElementId {
        if self.model.element(declaration).is_definition {
            return declaration;
        }
        let count = self.model.fields(declaration).len();
        let is_same = |&each: &ElementId| {
            self.model.element(each).is_definition && self.model.fields(each).len() == count
        };
        self.model.ancestry(declaration).into_iter().find(is_same).unwrap_or(declaration)
    }

    fn record(&mut self, definition: ElementId, fields: Vec<Term>, place: Place) -> Lowered<Term> {
        let shape = self.facts.shape(definition, fields.len());
        let mut operands = Vec::new();
        for (position, field) in fields.into_iter().enumerate() {
            let ty = widen(
                &mut self.facts.shapes[shape.index()].1[position],
                &field.weak_type(),
                place,
            )?;
            operands.push(self.convert(field, &ty.base, place)?);
        }
        let base = Base::Instance(vec![Class::Record(shape)]);
        Ok(Term::one(base, build::apply(Op::Record(shape), operands, place)))
    }

    fn field_position(&self, shape: ShapeId, feature: ElementId, place: Place) -> Lowered<usize> {
        let definition = self.facts.shapes[shape.index()].0;
        let field = (self.model.counterpart(definition, feature))
            .or_else(|| self.model.member(definition, self.model.name(feature)?));
        let position = field
            .and_then(|field| self.model.fields(definition).iter().position(|&each| each == field));
        position.ok_or_else(|| {
            let (name, owner) = (self.model.label(feature), self.model.label(definition));
            Refusal::unsupported(
                format!("`{name}` of a copied `{owner}`, which holds only attributes and parts"),
                place,
            )
        })
    }

    fn field_at(&self, record: Expr, shape: ShapeId, position: usize, place: Place) -> Term {
        Term {
            expr: build::apply(Op::Field(position as u32), vec![record], place),
            ty: self.facts.shapes[shape.index()].1[position].clone(),
        }
    }

    pub(super) fn field(
        &mut self,
        record: Expr,
        shape: ShapeId,
        feature: ElementId,
        place: Place,
    ) -> Lowered<Term> {
        let field =
            self.field_at(record, shape, self.field_position(shape, feature, place)?, place);
        let name = self.model.excerpt(place);
        let fault = build::fault(
            FaultKind::Unvalued(name.clone()),
            format!("`{name}` has no value"),
            place,
        );
        Ok(field.map(|expr| match expr {
            UNSET => Expr::Fail(fault),
            constant @ Expr::Const(_) => constant,
            other => Expr::Require(other.into(), fault),
        }))
    }

    /// A copy of the record with one field changed.
    pub(super) fn with_field(
        &mut self,
        record: Term,
        shape: ShapeId,
        feature: ElementId,
        value: Term,
        place: Place,
    ) -> Lowered<Term> {
        let (definition, types) = self.facts.shapes[shape.index()].clone();
        let is_derived = |&field: &ElementId| {
            self.model.value(field).is_some_and(|(_, value)| !value.is_default && !value.is_initial)
        };
        if self.model.fields(definition).iter().any(is_derived) {
            return Err(Refusal::unsupported(
                "an assignment to one field of a copied value that has derived fields",
                place,
            ));
        }
        let changed = self.field_position(shape, feature, place)?;
        let mut statements = Block::new();
        let old = self.hold(record.expr, &mut statements);
        let mut fields: Vec<_> = (0..types.len())
            .map(|position| self.field_at(old.clone(), shape, position, place))
            .collect();
        fields[changed] = value;
        Ok(self.record(definition, fields, place)?.map(|expr| build::after(statements, expr)))
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        let shape = |(definition, types): &(ElementId, Vec<_>)| {
            let names = match self.model.library(COMPLEX) == Some(*definition) {
                true => vec!["re".to_owned(), "im".to_owned()],
                false => self
                    .model
                    .fields(*definition)
                    .into_iter()
                    .map(|field| self.model.label(field))
                    .collect(),
            };
            Shape {
                name: self.model.label(*definition),
                fields: names.into_iter().zip(types.iter().cloned()).collect(),
            }
        };
        self.facts.shapes.iter().map(shape).collect()
    }

    pub(super) fn complex(&mut self, real: Term, imaginary: Term, place: Place) -> Lowered<Term> {
        let definition = self
            .model
            .library(COMPLEX)
            .ok_or_else(|| Refusal::unsupported("complex numbers", place))?;
        self.record(definition, vec![real, imaginary], place)
    }

    pub(super) fn complex_shape(&self, term: &Term) -> Option<ShapeId> {
        match &term.ty.base {
            Base::Instance(classes) => match classes[..] {
                [Class::Record(shape)] => (self.model.library(COMPLEX)
                    == Some(self.facts.shapes[shape.index()].0))
                .then_some(shape),
                _ => None,
            },
            _ => None,
        }
    }

    /// The real and imaginary parts of any number.
    pub(super) fn complex_parts(
        &mut self,
        term: &Term,
        statements: &mut Block,
        place: Place,
    ) -> [Term; 2] {
        let value = self.hold(term.expr.clone(), statements);
        match self.complex_shape(term) {
            Some(shape) => {
                [0, 1].map(|position| self.field_at(value.clone(), shape, position, place))
            }
            None => [term.clone().map(|_| value), Term::integer(0)],
        }
    }

    /// `None` unless an operand is complex.
    pub(super) fn complex_arithmetic(
        &mut self,
        op: BinaryOp,
        left: &Term,
        right: &Term,
        place: Place,
    ) -> Lowered<Option<Term>> {
        use BinaryOp::{Add, Divide, Multiply, Subtract};
        if self.complex_shape(left).or(self.complex_shape(right)).is_none() {
            return Ok(None);
        }
        let mut statements = Block::new();
        let [a, b] = self.complex_parts(left, &mut statements, place);
        let [c, d] = self.complex_parts(right, &mut statements, place);
        let mut of =
            |op, left: &Term, right: &Term| self.arithmetic(op, left.clone(), right.clone(), place);
        let (real, imaginary) = match op {
            Add | Subtract => (of(op, &a, &c)?, of(op, &b, &d)?),
            Multiply | Divide => {
                let (ac, bd, bc, ad) = (
                    of(Multiply, &a, &c)?,
                    of(Multiply, &b, &d)?,
                    of(Multiply, &b, &c)?,
                    of(Multiply, &a, &d)?,
                );
                if op == Multiply {
                    (of(Subtract, &ac, &bd)?, of(Add, &bc, &ad)?)
                } else {
                    let (cc, dd) = (of(Multiply, &c, &c)?, of(Multiply, &d, &d)?);
                    let (norm, real, imaginary) =
                        (of(Add, &cc, &dd)?, of(Add, &ac, &bd)?, of(Subtract, &bc, &ad)?);
                    (of(Divide, &real, &norm)?, of(Divide, &imaginary, &norm)?)
                }
            }
            _ => {
                return Err(Refusal::unsupported("this operator on complex numbers", place));
            }
        };
        Ok(Some(self.complex(real, imaginary, place)?.map(|expr| build::after(statements, expr))))
    }
}
