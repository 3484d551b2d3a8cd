//! Free numbers and Booleans.

use assay_model::{Dimension, Unit};
use assay_runtime::Value;
use assay_runtime::ir::{Base, InputRange, Lowered, Refusal, Type};

use super::Draft;
use crate::declared::{Nature, Scalar};
use crate::instances::Location;
use crate::structure::Structure;
use crate::term::{Denoted, Term};

impl Structure<'_> {
    /// The declared type gives the range, and the written value the unit.
    pub(super) fn scalar(&mut self, draft: Draft, written: Option<Denoted>) -> Lowered<Term> {
        let (at, place) = (draft.at, self.model.place(draft.at.feature));
        let refusal = |reason: &str, help: &str| {
            let message = format!("`{}` cannot be left free: {reason}", draft.name);
            Err(Refusal::invalid("not-freeable", message, place).with_help(help))
        };
        if self.model.nature(at.feature) != Nature::Scalar {
            let help = format!("name its attributes, as in `{}.mass`", draft.name);
            return refusal("it is no number, Boolean, enumeration or variation", &help);
        }
        let written = written.and_then(|denoted| self.value_of(denoted, place).ok());
        let is_one = self.bounds(at)?.is_none_or(|it| (it.lower, it.upper) == (1, Some(1)));
        if !is_one || written.as_ref().is_some_and(|term| term.ty.many) {
            return refusal("it may have several values, or none", "free an attribute with one");
        }
        let Some((base, range)) = self.range_of(at, written.as_ref()) else {
            let help =
                "declare it a `Real`, an `Integer`, a `Boolean`, a quantity or an enumeration";
            return refusal("its type has no range to search", help);
        };
        let written = written.and_then(|term| term.constant().cloned());
        let written = written.filter(|value| !Value::is_rounded(value));
        Ok(self.add_input(draft, Type::one(base), range, written))
    }

    fn range_of(&self, at: Location, written: Option<&Term>) -> Option<(Base, InputRange)> {
        let written = written.map_or(Base::Nothing, |term| term.weak_type().base);
        let dimension = self.model.dimension_of(at.feature);
        let number = |bare| match (&written, dimension) {
            (Base::Quantity(_), _) => written.clone(),
            (Base::Nothing, Some(dimension)) if dimension != Dimension::default() => {
                Base::Quantity(Unit::coherent(dimension).into())
            }
            _ => bare,
        };
        let whole = |least| Some((number(Base::Integer), InputRange::Whole { least }));
        match (self.model.scalar(at.feature), &written) {
            (Some(Scalar::Boolean), _) | (None, Base::Boolean) => {
                Some((Base::Boolean, InputRange::Boolean))
            }
            (Some(Scalar::Positive), _) => whole(Some(1)),
            (Some(Scalar::Natural), _) => whole(Some(0)),
            (Some(Scalar::Integer), _) => whole(None),
            (Some(Scalar::Real), _) | (None, Base::Integer | Base::Real | Base::Quantity(_)) => {
                Some((number(Base::Real), InputRange::Real))
            }
            (None, Base::Nothing) => dimension.map(|_| (number(Base::Real), InputRange::Real)),
            _ => None,
        }
    }
}
