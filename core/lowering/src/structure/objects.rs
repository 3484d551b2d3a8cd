//! Objects as values: their features, and tests of their types.

use assay_model::{ClassifyOp, ElementId, Role};
use assay_report::Place;
use assay_runtime::ir::{Base, Block, Class, Expr, Iteration, Lowered, ObjectId, Op, Refusal};

use super::Structure;
use crate::build::{self, FALSE, TRUE};
use crate::declared::{Nature, Scalar};
use crate::instances::{Location, WORLD};
use crate::term::{Denoted, Term};

impl Structure<'_> {
    pub fn value_of(&mut self, denoted: Denoted, place: Place) -> Lowered<Term> {
        let instances = match denoted {
            Denoted::Value(term) => return Ok(term),
            Denoted::Instances(instances) => instances,
        };
        let values = instances
            .into_iter()
            .map(|instance| self.nested(place, |this| this.instance_value(instance, place)));
        let values = values.collect::<Lowered<_>>()?;
        self.sequence(values, place)
    }

    fn instance_value(&mut self, instance: ObjectId, place: Place) -> Lowered<Term> {
        let declaration = self.declaration(instance);
        let element = self.model.element(declaration);
        match self.nature(instance) {
            Nature::Calc | Nature::Check => self.result(instance),
            _ if element.is_definition && instance != self.subject => {
                let message = format!(
                    "`{}` is a definition, and a value is needed",
                    self.model.label(declaration)
                );
                Err(Refusal::invalid("type-mismatch", message, place))
            }
            _ if element.role == Role::Variant && !self.instances.in_frame(instance) => {
                Ok(Term::object(instance))
            }
            nature if nature.is_value() || self.instances.in_frame(instance) => {
                self.snapshot(instance, place)
            }
            _ => Ok(Term::object(instance)),
        }
    }

    pub fn member(
        &mut self,
        holder: Denoted,
        feature: ElementId,
        place: Place,
    ) -> Lowered<Denoted> {
        match holder {
            Denoted::Instances(instances) => {
                let parts =
                    instances.into_iter().map(|instance| self.member_of(instance, feature, place));
                let parts = parts.collect::<Lowered<_>>()?;
                self.concatenate(parts, place)
            }
            Denoted::Value(term) => Ok(self.member_of_value(term, feature, place)?.into()),
        }
    }

    fn member_of(
        &mut self,
        instance: ObjectId,
        feature: ElementId,
        place: Place,
    ) -> Lowered<Denoted> {
        let element = self.model.element(feature);
        if element.is_definition {
            return Ok(Denoted::Instances(vec![self.child(instance, feature)?]));
        }
        if element.role == Role::Variant {
            let is_of_definition = self
                .model
                .owner(feature)
                .is_some_and(|owner| self.model.element(owner).is_definition);
            let instance = if is_of_definition { WORLD } else { instance };
            return self.read(Location { instance, feature });
        }
        if element.in_library && self.model.name(feature) == Some("self") {
            return Ok(Denoted::Instances(vec![instance]));
        }
        let at = self.location(instance, feature);
        let at = at.ok_or_else(|| self.no_such_feature(instance, feature, place))?;
        if self.is_magnitude(at.feature)
            && self.nature(instance) == Nature::Scalar
            && let Denoted::Value(number) = self.itself(instance)?
        {
            return Ok(self.member_of_value(number, feature, place)?.into());
        }
        self.check_one_heir(at, feature, place)?;
        let denoted = self.read(at)?;
        if let Denoted::Instances(instances) = &denoted {
            self.warn_of_open_size(at, instances)?;
        }
        Ok(denoted)
    }

    pub(super) fn no_such_feature(
        &self,
        instance: ObjectId,
        feature: ElementId,
        place: Place,
    ) -> Refusal {
        let message =
            format!("`{}` has no feature `{}`", self.shown(instance), self.model.label(feature));
        Refusal::invalid("unknown-name", message, place)
    }

    fn is_magnitude(&self, feature: ElementId) -> bool {
        self.model.element(feature).in_library && self.model.name(feature) == Some("num")
    }

    fn member_of_value(&mut self, holder: Term, feature: ElementId, place: Place) -> Lowered<Term> {
        match holder.ty.base.clone() {
            Base::Nothing => Ok(holder),
            base if self.is_magnitude(feature) && base.may_be_number() => {
                let mut magnitude = holder;
                magnitude.ty.base = Base::Real;
                Ok(magnitude)
            }
            Base::Instance(classes) => {
                self.by_class(holder, &classes, place, |this, class, value| {
                    let member = match class {
                        Class::Object(instance) => this.member_of(instance, feature, place)?,
                        Class::Record(shape) => return this.field(value, shape, feature, place),
                    };
                    this.value_of(member, place)
                })
            }
            other => {
                let construct =
                    format!("the feature `{}` of {}", self.model.label(feature), other.describe());
                Err(Refusal::unsupported(construct, place))
            }
        }
    }

    /// Lowers something once for each class that a value may have, and picks among them at run time.
    pub(super) fn by_class(
        &mut self,
        holder: Term,
        classes: &[Class],
        place: Place,
        mut lower: impl FnMut(&mut Self, Class, Expr) -> Lowered<Term>,
    ) -> Lowered<Term> {
        let mut statements = Block::new();
        let element = holder.ty.many.then(|| self.local());
        let value = match element {
            Some(element) => Expr::Local(element),
            None => self.hold(holder.expr.clone(), &mut statements),
        };
        let arms = match classes {
            [class] => vec![lower(self, *class, value.clone())?],
            _ => classes
                .iter()
                .map(|&class| Term::deferred(lower(self, class, value.clone())))
                .collect(),
        };
        let (mut ty, arms) = self.unify(arms, place)?;
        let mut expr = pick(&value, classes, arms);
        // With one class no test reads the value, and yet it may be missing.
        if classes.len() == 1 && element.is_none() && matches!(value, Expr::Require(..)) {
            self.evaluate_first(value, &mut statements);
        }
        if let Some(element) = element {
            expr = Expr::Iterate(Iteration::Collect, element, holder.expr.into(), expr.into());
            ty.many = true;
        }
        Ok(Term { expr: build::after(statements, expr), ty })
    }

    fn evaluate_first(&mut self, value: Expr, statements: &mut Block) {
        let local = self.local();
        statements.push(assay_runtime::ir::Stmt::SetLocal(local, value));
    }

    pub fn class_declaration(&self, class: Class) -> ElementId {
        match class {
            Class::Object(instance) => self.declaration(instance),
            Class::Record(shape) => self.facts.shapes[shape.index()].0,
        }
    }

    pub(super) fn classify(
        &mut self,
        op: ClassifyOp,
        operand: Denoted,
        class: ElementId,
        place: Place,
    ) -> Lowered<Denoted> {
        let exactly = op == ClassifyOp::HasType;
        if let (ClassifyOp::As, Denoted::Instances(instances)) = (op, &operand)
            && !instances.iter().any(|&each| self.nature(each).is_callable())
        {
            let fits = |&each: &ObjectId| self.is_of(self.declaration(each), class, false);
            return Ok(Denoted::Instances(instances.iter().copied().filter(fits).collect()));
        }
        if let Denoted::Instances(instances) = &operand
            && let [instance] = instances[..]
            && self.may_yet_be(instance, class)
        {
            let at = Location {
                instance: self.instances.parent(instance),
                feature: self.declaration(instance),
            };
            return Ok(Term::boolean(Expr::Fail(self.unvalued(at))).into());
        }
        let operand = self.value_of(operand, place)?;
        let element = self.local();
        let test = self.type_test(&operand.ty.base, Expr::Local(element), class, exactly, place)?;
        let iterate = |kind, test: Expr| {
            Expr::Iterate(kind, element, operand.expr.clone().into(), test.into())
        };
        Ok(match op {
            ClassifyOp::As if test == TRUE => operand.into(),
            ClassifyOp::As => {
                Term::many(operand.ty.base.clone(), iterate(Iteration::Select, test)).into()
            }
            ClassifyOp::At => {
                Term::boolean(build::not(iterate(Iteration::ForAll, build::not(test)))).into()
            }
            _ => Term::boolean(iterate(Iteration::ForAll, test)).into(),
        })
    }

    /// A part of a definition that is an `Engine` may be a `Diesel` in one usage, and not in another.
    fn may_yet_be(&self, instance: ObjectId, class: ElementId) -> bool {
        let (declaration, root) = (self.declaration(instance), self.instances.root(instance));
        let types = &self.model.details(declaration).types;
        root != instance
            && self.model.element(self.declaration(root)).is_definition
            && self.model.role(declaration) != Role::Variant
            && !self.model.specializes(declaration, class)
            && !types.is_empty()
            && types.iter().all(|&ty| self.model.specializes(class, ty))
    }

    fn type_test(
        &mut self,
        base: &Base,
        value: Expr,
        class: ElementId,
        exactly: bool,
        place: Place,
    ) -> Lowered<Expr> {
        let test = |op| build::total(op, [value.clone()]);
        let at_least = |least: i64| {
            build::and(
                test(Op::IsInteger),
                build::total(Op::LessOrEqual, [build::number(least), value.clone()]),
            )
        };
        Ok(match (base, self.model.scalar(class)) {
            (Base::Instance(classes), _) => {
                let fitting = classes
                    .iter()
                    .filter(|&&each| self.is_of(self.class_declaration(each), class, exactly));
                let tests: Vec<_> = fitting.map(|&each| test(Op::Is(each))).collect();
                if tests.len() == classes.len() { TRUE } else { build::any(tests) }
            }
            (Base::Quantity(_), None) | (Base::Nothing, _) if self.carries(base, class) => TRUE,
            (Base::Quantity(_), _) => FALSE,
            _ if !self.model.element(class).in_library => {
                return Err(Refusal::unsupported(
                    "a test of a scalar against a type of the model's own",
                    place,
                ));
            }
            (_, Some(Scalar::Boolean)) => test(Op::IsBoolean),
            (_, Some(Scalar::String)) => test(Op::IsText),
            (_, Some(Scalar::Positive)) => at_least(1),
            (_, Some(Scalar::Natural)) => at_least(0),
            (_, Some(Scalar::Integer)) => test(Op::IsInteger),
            (_, Some(Scalar::Real)) if exactly => {
                build::and(test(Op::IsNumber), build::not(test(Op::IsInteger)))
            }
            (_, Some(Scalar::Real)) => test(Op::IsNumber),
            (_, None) => Expr::Const(assay_runtime::Value::Boolean(self.carries(base, class))),
        })
    }

    fn is_of(&self, declaration: ElementId, class: ElementId, exactly: bool) -> bool {
        match exactly {
            true => declaration == class || self.model.details(declaration).types.contains(&class),
            false => self.model.specializes(declaration, class),
        }
    }

    /// Whether each value of this kind is of the type.
    pub fn carries(&self, base: &Base, class: ElementId) -> bool {
        let is = |name| {
            self.model.library(name).is_some_and(|scalar| self.model.specializes(scalar, class))
        };
        let scalar = self.model.scalar(class);
        match base {
            Base::Nothing => true,
            Base::Instance(classes) => classes
                .iter()
                .all(|&each| self.model.specializes(self.class_declaration(each), class)),
            Base::Boolean => scalar == Some(Scalar::Boolean) || is("ScalarValues::Boolean"),
            Base::Text => scalar == Some(Scalar::String) || is("ScalarValues::String"),
            Base::Integer => {
                !matches!(scalar, None | Some(Scalar::Boolean | Scalar::String))
                    || is("ScalarValues::Integer")
            }
            Base::Real => scalar == Some(Scalar::Real) || is("ScalarValues::Real"),
            Base::Quantity(unit) => {
                self.model.dimension_of(class) == Some(unit.dimension)
                    || is("Quantities::ScalarQuantityValue")
            }
            Base::Mixed => is("Base::Anything"),
        }
    }

    /// `all T`, which is known only for an enumeration or a variation.
    pub(super) fn extent(&mut self, class: ElementId, place: Place) -> Lowered<Denoted> {
        match self.variants(class)? {
            none if none.is_empty() => Err(Refusal::unsupported(
                "`all` of anything but an enumeration or a variation",
                place,
            )),
            variants => self.concatenate(variants, place),
        }
    }

    pub fn variants(&mut self, class: ElementId) -> Lowered<Vec<Denoted>> {
        let model = self.model;
        let members = model.ancestry(class).into_iter().flat_map(|owner| model.0.members(owner));
        let variants = members.filter(|&&member| model.role(member) == Role::Variant);
        variants.map(|&feature| self.read(Location { instance: WORLD, feature })).collect()
    }
}

/// The arm of the value's class.
fn pick(value: &Expr, classes: &[Class], mut arms: Vec<Expr>) -> Expr {
    // A short chain of tests is cheapest. A long one is halved, to keep the tree shallow.
    let split = if arms.len() > 16 { arms.len() / 2 } else { 1 };
    if arms.len() <= 1 {
        return arms.pop().unwrap_or_else(build::null);
    }
    let later = arms.split_off(split);
    let (first, rest) = classes.split_at(split);
    let is_first =
        build::any(first.iter().map(|&class| build::total(Op::Is(class), [value.clone()])));
    build::choose(is_first, pick(value, first, arms), pick(value, rest, later))
}
