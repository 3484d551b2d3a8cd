//! Reads units from their declarations, in the library or in the user's files.

use assay_report::{Place, Problem};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::memo::Goal;
use crate::{BinaryOp, ElementId, Expr, ExprKind, Kind, Model, Unit};

/// A level of a unit takes the stack of about this many levels of an expression.
const LEVEL_DEPTH: usize = 8;
const MAX_EXPONENT: i16 = 64;
const MAX_SCALE_BITS: u64 = 4096;

/// Units whose size the library misstates, with their size in coherent units. By its text a tonne
/// is a gram, an astronomical unit is 10^11 times too long, and a byte is one bit.
const ERRATA: [(&str, i64); 4] =
    [("tonne", 1000), ("astronomical unit", 149_597_870_691), ("byte", 8), ("octet", 8)];

const ANGLES: [(&str, i64); 3] =
    [("degree", 180), ("minute (angle)", 10_800), ("second (angle)", 648_000)];

#[derive(Clone)]
pub(crate) struct Measure {
    unit: Unit,
    /// The user's units in it that state no conversion, and whose scale is only taken to be one.
    unanchored: Vec<ElementId>,
}

impl From<Unit> for Measure {
    fn from(unit: Unit) -> Self {
        Measure { unit, unanchored: Vec::new() }
    }
}

fn bad_unit(message: impl Into<String>, place: Place) -> Problem {
    Problem::error("bad-unit", message, place)
}

impl Model {
    /// The unit that an expression such as `km/h` stands for.
    pub fn unit(&self, expr: &Expr) -> Result<Unit, Problem> {
        let measure = self.measure_of(expr)?;
        for &own in &measure.unanchored {
            if let Some(other) = self.comparable_unit(own) {
                let (own, other) = (self.path(own), self.path(other));
                let message = format!("the model does not say how `{own}` converts to `{other}`");
                return Err(bad_unit(message, expr.place)
                    .with_help(format!("give `{own}` a `unitConversion`")));
            }
        }
        Ok(measure.unit)
    }

    /// Whether this is a unit or a scale.
    pub fn is_unit(&self, id: ElementId) -> bool {
        let node = self.node(id);
        let is_reference =
            || self.descends_from(id, "MeasurementReferences", "ScalarMeasurementReference");
        let is_untyped = || node.syntax.value.is_some() && self.heritage(id).generals.is_empty();
        let is_made_of_units = || self.measure(id).is_some_and(|it| it.is_ok());
        node.is_usage() && (is_reference() || is_untyped() && is_made_of_units())
    }

    pub(crate) fn not_a_unit(&self, id: ElementId, place: Place) -> Problem {
        let mut problem =
            Problem::error("not-a-unit", format!("`{}` is not a unit", self.path(id)), place);
        let name = self.text(place);
        let mut namesakes = self.library_members_named(name).into_iter();
        if let Some(package) =
            namesakes.find(|&it| self.is_unit(it)).and_then(|it| self.element(it).owner)
        {
            let hidden = format!("{}::{name}", self.path(package));
            problem.message += &format!(", and it hides the unit `{hidden}`");
            problem.help = Some(format!("write `{hidden}`, or rename the feature"));
        }
        problem
    }

    /// A unit in use that one with no stated size could be compared with.
    fn comparable_unit(&self, own: ElementId) -> Option<ElementId> {
        let dimension_of = |id| Some(self.measure(id)?.as_ref().ok()?.unit.dimension);
        let dimension = dimension_of(own)?;
        let overlaps = |id| {
            dimension_of(id)
                .is_some_and(|it| (0..7).any(|base| it.0[base] != 0 && dimension.0[base] != 0))
        };
        let used = self.used_units.borrow().clone();
        used.into_iter().find(|&other| match self.measure(other) {
            Some(Ok(measure)) if measure.unanchored.is_empty() => overlaps(other),
            Some(Ok(measure)) => {
                let clashes = |&it: &ElementId| {
                    // Dollars and euros can be compared. Dollars and counts, which also have no dimension, cannot.
                    let is_alike =
                        !dimension.is_one() || self.details(it).types == self.details(own).types;
                    it != own && (overlaps(it) || (dimension_of(it) == Some(dimension) && is_alike))
                };
                measure.unanchored.iter().any(clashes)
            }
            _ => false,
        })
    }

    /// A long product leans left, so its factors are gathered without recursion.
    fn measure_of(&self, expr: &Expr) -> Result<Measure, Problem> {
        let (mut first, mut factors) = (expr, Vec::new());
        while let ExprKind::Binary(op @ (BinaryOp::Multiply | BinaryOp::Divide), left, right) =
            &first.kind
        {
            factors.push((*op, &**right));
            first = left;
        }
        let mut measure = self.agenda.deeper(LEVEL_DEPTH, || match &first.kind {
            ExprKind::Binary(BinaryOp::Power, base, exponent) => {
                self.power(self.factor(base)?, exponent)
            }
            _ if factors.is_empty() => self.named_measure(first),
            _ => self.factor(first),
        })?;
        for (op, factor) in factors.into_iter().rev() {
            let factor = self.agenda.deeper(LEVEL_DEPTH, || self.factor(factor))?;
            measure = product(op, bounded(measure, expr.place)?, factor);
        }
        bounded(measure, expr.place)
    }

    fn factor(&self, expr: &Expr) -> Result<Measure, Problem> {
        let measure = self.measure_of(expr)?;
        if measure.unit.offset.is_zero() {
            return Ok(measure);
        }
        let message = format!(
            "`{}` has a zero of its own, so it cannot be part of another unit",
            self.text(expr.place)
        );
        Err(bad_unit(message, expr.place).with_help("use a unit of difference, such as `K`"))
    }

    fn named_measure(&self, expr: &Expr) -> Result<Measure, Problem> {
        let not_a_unit =
            || bad_unit(format!("`{}` is not a unit", self.text(expr.place)), expr.place);
        match (&expr.kind, expr.target()) {
            (_, Some(id)) if !self.is_unit(id) => Err(self.not_a_unit(id, expr.place)),
            (_, Some(id)) => match self.measure(id) {
                Some(measure) => measure.clone().map_err(|message| bad_unit(message, expr.place)),
                None => {
                    Err(bad_unit(format!("`{}` is defined by itself", self.path(id)), expr.place))
                }
            },
            (ExprKind::Integer(number), _) if number.is_one() => Ok(Unit::one().into()),
            (ExprKind::Invalid, _) => {
                Err(self.problem_at(expr.place).cloned().unwrap_or_else(not_a_unit))
            }
            _ => Err(not_a_unit()),
        }
    }

    fn power(&self, base: Measure, exponent: &Expr) -> Result<Measure, Problem> {
        let small =
            |it: &BigInt| it.to_i16().filter(|it| (-MAX_EXPONENT..=MAX_EXPONENT).contains(it));
        let unit = self
            .constant(exponent)
            .and_then(|it| base.unit.pow(small(it.numer())?).root(small(it.denom())?));
        let message = format!(
            "a unit's exponent must be a constant of at most {MAX_EXPONENT} that leaves whole powers"
        );
        Ok(Measure { unit: unit.ok_or_else(|| bad_unit(message, exponent.place))?, ..base })
    }

    pub(crate) fn measure(&self, id: ElementId) -> Option<&Result<Measure, String>> {
        let work = || Box::new(self.declared_measure(id));
        self.memo((Goal::Measure, id), &self.node(id).memos.measure, work).map(|it| &**it)
    }

    fn declared_measure(&self, id: ElementId) -> Result<Measure, String> {
        let node = self.node(id);
        if let Some(flaw) = self.flaw(id) {
            return Err(format!("the unit `{}` has an error: {}", self.path(id), flaw.message));
        }
        if self.is_variable(id) {
            return Err(format!(
                "`{}` may stand for different units, and only a fixed one can be used",
                self.path(id)
            ));
        }
        let mut measure = if let Some(conversion) = self.conversion(id) {
            let (reference, factor) = conversion?;
            let mut measure = self.factor(reference).map_err(|it| it.message)?;
            measure.unit.scale *= factor;
            measure
        } else if self.descends_from(id, "MeasurementReferences", "MeasurementScale") {
            self.scale(id).ok_or_else(|| {
                format!(
                    "the scale `{}` does not say where its zero lies in another unit",
                    self.path(id)
                )
            })?
        } else {
            match self.value_of(id) {
                // As in `gallon = 231 * 'in'^3`. An attribute with no type that is so written is a quantity.
                Some(Expr { kind: ExprKind::Binary(BinaryOp::Multiply, count, unit), .. })
                    if !node.syntax.types.is_empty()
                        && let Some(count) =
                            self.constant(count).filter(|count| *count > BigRational::zero()) =>
                {
                    let mut measure = self.factor(unit).map_err(|it| it.message)?;
                    measure.unit.scale *= count;
                    measure
                }
                Some(value)
                    if matches!(
                        value.kind,
                        ExprKind::Name(_) | ExprKind::Binary(..) | ExprKind::Member(..)
                    ) =>
                {
                    self.measure_of(value).map_err(|it| it.message)?
                }
                // A made-up unit has brackets around its value, so that its names resolve as units.
                Some(Expr { kind: ExprKind::Quantity(_, unit), .. })
                    if node.element.in_library && node.syntax.types.is_empty() =>
                {
                    self.measure_of(unit).map_err(|it| it.message)?
                }
                _ => self.base_measure(id)?,
            }
        };
        let erratum = ERRATA
            .iter()
            .find(|(name, _)| node.element.in_library && node.written_name() == Some(name));
        if let Some(&(_, size)) = erratum {
            measure.unit.scale = BigRational::from_integer(size.into());
        }
        // The library rounds these to seven digits, so that the cosine of a right angle is 2e-7.
        let parts_of_half_turn = ANGLES
            .iter()
            .find(|(name, _)| node.element.in_library && node.written_name() == Some(name));
        if let Some((&(_, parts), pi)) =
            parts_of_half_turn.zip(BigRational::from_float(std::f64::consts::PI))
        {
            measure.unit.scale = pi / BigInt::from(parts);
        }
        let symbol = node.element.short_name.as_deref().or(node.written_name());
        measure.unit.symbols =
            Vec::from_iter(symbol.filter(|&it| it != "one").map(|it| (it.to_owned(), 1)));
        Ok(measure)
    }

    /// The unit that `id` is stated in terms of, and how many of that it is.
    fn conversion(&self, id: ElementId) -> Option<Result<(&Expr, BigRational), String>> {
        let conversion = self.member(id, "unitConversion")?;
        let reference = self.value_in(conversion, "referenceUnit")?;
        let prefix = self.value_in(conversion, "prefix").and_then(Expr::target);
        let factor = self
            .value_in(prefix.unwrap_or(conversion), "conversionFactor")
            .and_then(|it| self.constant(it));
        Some(match factor.filter(Signed::is_positive) {
            Some(factor) => Ok((reference, factor)),
            None => Err(format!(
                "the conversion factor of `{}` is not a positive constant",
                self.path(id)
            )),
        })
    }

    /// A scale whose zero is fixed by a point on another scale, or by a quantity.
    fn scale(&self, id: ElementId) -> Option<Measure> {
        let mut measure = self.measure_of(self.value_in(id, "unit")?).ok()?;
        let (own, number, other) = self.shared_point(id).or_else(|| self.origin(id))?;
        let other = self.measure_of(other).ok()?.unit;
        measure.unit.offset = number * other.scale + other.offset - own * &measure.unit.scale;
        let is_linear = self.descends_from(id, "MeasurementReferences", "IntervalScale");
        (is_linear && other.dimension == measure.unit.dimension).then_some(measure)
    }

    /// A number on the scale `id`, and the same point as a number in another unit.
    fn shared_point(&self, id: ElementId) -> Option<(BigRational, BigRational, &Expr)> {
        let mapping = self.value_in(id, "quantityValueMapping")?.target()?;
        let number = |point: &Expr| self.constant(self.value_in(point.target()?, "num")?);
        let reference = self.value_in(mapping, "referenceQuantityValue")?;
        let ExprKind::Member(other, _) = &reference.kind else {
            return None;
        };
        Some((number(self.value_in(mapping, "mappedQuantityValue")?)?, number(reference)?, other))
    }

    fn origin(&self, id: ElementId) -> Option<(BigRational, BigRational, &Expr)> {
        let placement = self.feature_in(id, self.member(id, "transformation")?)?;
        let origin = self.value_in(placement, "origin")?;
        match &origin.target().map_or(Some(origin), |it| self.value_of(it))?.kind {
            ExprKind::Quantity(number, unit) => {
                Some((BigRational::zero(), self.constant(number)?, unit))
            }
            _ => None,
        }
    }

    /// Whether it is a feature that may stand for one unit here and another there.
    fn is_variable(&self, id: ElementId) -> bool {
        let node = self.node(id);
        let is_in_package =
            node.element.owner.is_none_or(|it| self.element(it).kind == Kind::Package);
        let is_redefined = || self.declared().any(|it| self.redefined(it).contains(&id));
        node.element.direction.is_some()
            || node.syntax.value.as_ref().is_some_and(|it| it.is_initial)
            || !is_in_package && (node.element.in_library || is_redefined())
    }

    /// A unit that is stated in terms of no other.
    fn base_measure(&self, id: ElementId) -> Result<Measure, String> {
        if !self.descends_from(id, "MeasurementReferences", "MeasurementUnit") {
            return Err(format!("`{}` is not a unit", self.path(id)));
        }
        let mut unit = Unit::coherent(self.dimension_of(id).unwrap_or_default());
        if !self.element(id).in_library {
            // A factor with no unit to refer to, as a percentage has, is one of the coherent unit.
            let conversion = self.member(id, "unitConversion");
            let Some(factor) = conversion.and_then(|it| self.value_in(it, "conversionFactor"))
            else {
                return Ok(Measure { unit, unanchored: vec![id] });
            };
            let unclear = || {
                format!("the conversion factor of `{}` is not a positive constant", self.path(id))
            };
            unit.scale = self.constant(factor).filter(Signed::is_positive).ok_or_else(unclear)?;
            return Ok(unit.into());
        }
        // The kilogram is the coherent unit, yet the library states it in terms of the gram.
        let kilogram = self.library("SI::kg").and_then(|it| self.conversion(it)?.ok());
        if let Some((_, factor)) = kilogram.filter(|(gram, _)| gram.target() == Some(id)) {
            unit.scale = factor.recip();
        }
        Ok(unit.into())
    }
}

fn bounded(measure: Measure, place: Place) -> Result<Measure, Problem> {
    let Unit { dimension, scale, symbols, .. } = &measure.unit;
    let mut exponents = dimension.0.iter().chain(symbols.iter().map(|(_, power)| power));
    if exponents.any(|it| !(-MAX_EXPONENT..=MAX_EXPONENT).contains(it))
        || scale.numer().bits().max(scale.denom().bits()) > MAX_SCALE_BITS
    {
        return Err(bad_unit("this unit is too large to work with", place));
    }
    Ok(measure)
}

fn product(op: BinaryOp, mut left: Measure, right: Measure) -> Measure {
    left.unit = if op == BinaryOp::Divide {
        left.unit.per(&right.unit)
    } else {
        left.unit.times(&right.unit)
    };
    left.unanchored.extend(right.unanchored);
    left.unanchored.sort();
    left.unanchored.dedup();
    left
}
