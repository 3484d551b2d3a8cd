//! The values that a signal from outside may carry.

use assay_model::{ElementId, ExprKind, Form, Role};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Expr, Lowered, ObjectId};

use super::System;
use crate::build::{FALSE, TRUE, UNSET};
use crate::declared::{Scalar, walk};
use crate::facts::{Listener, intern};
use crate::instances::WORLD;
use crate::term::{Denoted, Term};

/// The most payloads that are tried for one accept.
const MOST_PAYLOADS: usize = 256;

struct Samples {
    near: Vec<Value>,
    is_partial: bool,
}

impl System<'_, '_> {
    /// Every payload of a finite type, and samples of any other. Fields that nothing reads stay unknown.
    pub(super) fn payloads(&mut self, listener: Listener) -> Lowered<Vec<Term>> {
        let (model, at) = (self.structure.model, listener.payload);
        let place = model.place(at.feature);
        let Some(&signal) = self.payload_types(at.feature).first() else {
            return Ok(vec![Term::one(Base::Nothing, UNSET)]);
        };
        let is_read = self.structure.facts.read_payloads.contains(&at);
        let mut samples =
            Samples { near: self.constants_near(at.instance, is_read), is_partial: false };
        let mut values = Vec::new();
        // A special kind of signal matters if it can be told apart, or if it is of another kind too.
        let matters = |&each: &ElementId| is_read || model.details(each).specializes.len() > 1;
        for signal in
            [signal].into_iter().chain(model.specializations(signal).into_iter().filter(matters))
        {
            let all = self.values_of(signal, is_read, &mut samples, 0, place)?;
            values.extend(all.into_iter().take(if is_read { MOST_PAYLOADS } else { 1 }));
        }
        if is_read && samples.is_partial {
            let reason =
                format!("only some payloads of `{}` from outside were tried", model.label(signal));
            intern(&mut self.structure.program.approximations, reason);
        }
        Ok(values)
    }

    fn values_of(
        &mut self,
        ty: ElementId,
        is_read: bool,
        samples: &mut Samples,
        depth: u32,
        place: Place,
    ) -> Lowered<Vec<Term>> {
        let model = self.structure.model;
        let constant = |base: &Base, value| Term::one(base.clone(), Expr::Const(value));
        if model.is_variation(ty) {
            let mut values = Vec::new();
            for variant in self.structure.variants(ty)? {
                values.push(self.structure.value_of(variant, place)?);
            }
            return Ok(values);
        }
        let (base, least) = match (model.scalar(ty), model.dimension_of(ty)) {
            (Some(Scalar::Boolean), _) => {
                return Ok(vec![Term::boolean(FALSE), Term::boolean(TRUE)]);
            }
            (Some(Scalar::String), _) => (Base::Text, None),
            (_, Some(dimension)) => {
                (Base::Quantity(assay_model::Unit::coherent(dimension).into()), None)
            }
            (Some(Scalar::Positive), _) => (Base::Integer, Some(1)),
            (Some(Scalar::Natural), _) => (Base::Integer, Some(0)),
            (Some(Scalar::Integer), _) => (Base::Integer, None),
            (Some(Scalar::Real), _) => (Base::Real, None),
            (None, None) => return self.records_of(ty, is_read, samples, depth, place),
        };
        samples.is_partial = true;
        let fits = |value: &&Value| match (&base, value.as_i64()) {
            (Base::Text, _) => matches!(value, Value::Text(_)),
            (Base::Integer, whole) => {
                whole.is_some_and(|whole| least.is_none_or(|least| whole >= least))
            }
            _ => value.as_number().is_some(),
        };
        Ok(samples.near.iter().filter(fits).map(|value| constant(&base, value.clone())).collect())
    }

    fn records_of(
        &mut self,
        ty: ElementId,
        is_read: bool,
        samples: &mut Samples,
        depth: u32,
        place: Place,
    ) -> Lowered<Vec<Term>> {
        const DEEPEST: u32 = 3;
        let model = self.structure.model;
        let definition =
            model.ancestry(ty).into_iter().find(|&each| model.element(each).is_definition);
        // A field with no type could hold anything, and stays unknown.
        let Some(definition) =
            definition.or((depth == 0).then_some(ty)).filter(|_| depth <= DEEPEST)
        else {
            return Ok(vec![Term::one(Base::Nothing, UNSET)]);
        };
        samples.is_partial |= depth > 0 && !model.specializations(definition).is_empty();
        // A field may redefine the fields of its type.
        let is_plain = depth > 0 && model.fields(ty) == model.fields(definition);
        let definition = if is_plain { definition } else { ty };
        let mut combinations: Vec<Vec<(ElementId, Denoted)>> = vec![Vec::new()];
        for field in model.fields(definition).into_iter().filter(|_| is_read) {
            if model.value(field).is_some_and(|(_, value)| !value.is_default && !value.is_initial) {
                continue;
            }
            samples.is_partial |= model.multiplicity(field).is_some();
            let values = self.values_of(field, is_read, samples, depth + 1, place)?;
            samples.is_partial |= values.len() * combinations.len() > MOST_PAYLOADS;
            let extended = values.iter().flat_map(|value| {
                combinations.iter().map(move |earlier| {
                    [earlier.clone(), vec![(field, value.clone().into())]].concat()
                })
            });
            combinations = extended.take(MOST_PAYLOADS).collect();
        }
        let mut records = Vec::new();
        for fields in combinations {
            if self.structure.may_be_valid(definition, fields.clone(), place) {
                records.push(self.structure.new_record(WORLD, definition, fields, place)?);
            }
        }
        Ok(records)
    }

    /// A few plain values, and those at and around each literal in the guards beside an accept.
    fn constants_near(&self, accept: ObjectId, is_read: bool) -> Vec<Value> {
        let model = self.structure.model;
        let mut values =
            vec![Value::integer(0), Value::integer(1), Value::integer(-1), Value::text("")];
        let owner = self.structure.declaration(self.structure.instances.parent(accept));
        let siblings = if is_read { model.features(owner) } else { &[] };
        for &sibling in siblings.iter().filter(|&&each| model.role(each) == Role::Member) {
            let condition = match model.form(sibling).1 {
                Form::Transition(transition) => transition.guard.as_ref(),
                Form::Succession { guard: assay_model::Guard::If(condition), .. }
                | Form::If { condition, .. } => Some(condition),
                _ => None,
            };
            let mut add = |each: &assay_model::Expr| {
                let number = match &each.kind {
                    ExprKind::Integer(whole) => num_rational::BigRational::from(whole.clone()),
                    ExprKind::Decimal(ratio) => ratio.clone(),
                    ExprKind::String(text) => {
                        intern(&mut values, Value::text(text));
                        return;
                    }
                    _ => return,
                };
                for offset in [0, 1, -1] {
                    intern(&mut values, Value::exact(&number + num_bigint::BigInt::from(offset)));
                }
            };
            condition.into_iter().for_each(|condition| walk(condition, &mut add));
        }
        values
    }
}
