//! Units and dimensions. Expected sizes are the SI's and the legal definitions.

use assay_model::{Dimension, ExprKind, Unit};
use assay_report::Problem;

use crate::*;

fn unit_in(model: &Model, text: &str) -> Result<Unit, Problem> {
    let expr = model.expression(model.find("P").ok(), &format!("1 [{text}]"))?;
    let ExprKind::Quantity(_, unit) = &expr.kind else { panic!() };
    model.unit(unit)
}

#[track_caller]
fn unit(text: &str) -> Unit {
    unit_in(&load(""), text).unwrap()
}

#[test]
fn units_have_their_exact_size_in_coherent_units() {
    let model = load("");
    for (text, scale, coherent) in [
        ("kg", "1", "kg"),
        ("g", "1/1000", "kg"),
        ("mg", "1/1000000", "kg"),
        ("tonne", "1000", "kg"),
        ("km/h", "5/18", "m/s"),
        ("d", "86400", "s"),
        ("ms", "1/1000", "s"),
        ("us", "1/1000000", "s"),
        ("L", "1/1000", "m^3"),
        ("kN*m", "1000", "J"),
        ("kWh", "3600000", "J"),
        ("'W*h'", "3600", "J"),
        ("mAh", "18/5", "C"),
        ("kPa", "1000", "Pa"),
        ("MHz", "1000000", "1/s"),
        ("1/min", "1/60", "1/s"),
        ("Mbit/s", "1000000", "1/s"),
        ("KiB", "8192", "1"),
        ("ft", "381/1250", "m"),
        ("'°F'", "5/9", "K"),
        ("(cm^2)^(1/2)", "1/100", "m"),
        ("g*m**-3", "1/1000", "kg/m^3"),
        ("V/A", "1", "Ω"),
    ] {
        let unit = unit_in(&model, text).unwrap();
        let found = (unit.scale.to_string(), Unit::coherent(unit.dimension).to_string());
        assert_eq!(found, (scale.to_owned(), coherent.to_owned()), "{text}");
    }
}

#[test]
fn temperature_scales_have_an_offset_and_differences_have_none() {
    let offsets = ["'°C_abs'", "'°F_abs'", "'°C'"].map(|it| unit(it).offset.to_string());
    // 273.15 K, and 459.67 * 5/9 K.
    assert_eq!(offsets, ["5463/20", "45967/180", "0"]);
    assert!(unit_in(&load(""), "'°C_abs'/s").is_err());
}

#[test]
fn a_user_declares_units_by_conversion_or_by_value() {
    let model = clean(
        "package P { private import SI::*; private import MeasurementReferences::*;
             attribute <nmi> mile : LengthUnit { :>> unitConversion : ConversionByConvention {
                 :>> referenceUnit = m; :>> conversionFactor = 1852; } }
             attribute kn = nmi / h;
             attribute <dK> shifted : IntervalScale { :>> unit = K;
                 :>> transformation : CoordinateFramePlacement { :>> origin = 10 [K]; } } }",
    );
    let knot = unit_in(&model, "kn").unwrap();
    assert_eq!((knot.scale.to_string(), knot.to_string()), ("463/900".into(), "kn".into()));
    assert_eq!(unit_in(&model, "dK").unwrap().offset.to_string(), "10");
}

#[test]
fn a_unit_of_unknown_size_serves_until_it_could_meet_another() {
    let model = clean(
        "package P { attribute rod : ISQ::LengthUnit;
             attribute USD : MeasurementReferences::SimpleUnit; attribute EUR : MeasurementReferences::SimpleUnit; }",
    );
    for text in ["rod/s", "USD/kg"] {
        assert!(unit_in(&model, text).is_ok());
    }
    assert_eq!(
        unit_in(&model, "rod/km").unwrap_err().message,
        "the model does not say how `P::rod` converts to `SI::kilometre`"
    );
    assert!(unit_in(&model, "EUR").is_err());
}

#[test]
fn a_feature_that_may_hold_any_unit_is_refused() {
    let model = clean(
        "package P { attribute x : ISQ::LengthValue; calc c { in u : ISQ::LengthUnit; }
             part def A { attribute u : ISQ::LengthUnit default SI::m; } part a : A { :>> u = SI::km; } }",
    );
    for text in ["x.mRef", "c.u", "A::u"] {
        assert!(
            unit_in(&model, text).unwrap_err().message.contains("may stand for different units"),
            "{text}"
        );
    }
}

#[test]
fn a_feature_that_hides_a_unit_is_named_with_it() {
    let model = load("package P { private import SI::*; attribute m = 2; attribute h = 5 [m]; }");
    assert_eq!(problems(&model), ["not-a-unit m"]);
    assert_eq!(
        unit_in(&model, "m").unwrap_err().message,
        "`P::m` is not a unit, and it hides the unit `SI::m`"
    );
}

#[test]
fn what_is_no_unit_is_refused() {
    let model = clean(
        "package P { attribute a : ISQ::LengthUnit = b; attribute b : ISQ::LengthUnit = a; }",
    );
    for text in [
        "a",
        "2",
        "m + m",
        "m^0.5",
        "m^99999",
        "((km^60)^60)^60",
        "m^(1/0)",
        "kkg",
        "'a*)'",
        "Time::UTC",
    ] {
        assert!(unit_in(&model, text).is_err(), "{text}");
    }
}

#[test]
fn quantity_types_and_their_features_have_a_dimension() {
    let model = clean(
        "private import ISQ::*; attribute a : MassValue; attribute b :> speed; attribute c : ScalarValues::Real :> power;
         attribute d : AngularMeasureValue; attribute e : Time::TimeInstantValue; attribute f : MassFlowRateValue;
         attribute g : ScalarValues::Real; attribute h : Quantities::ScalarQuantityValue;",
    );
    let words = ["a", "b", "c", "d", "e", "f", "g", "h"]
        .map(|it| model.dimension_of(id(&model, it)).map(|it| it.to_string()).unwrap_or_default());
    assert_eq!(words, ["mass", "speed", "power", "number", "time", "mass per time", "", ""]);
    assert!(model.is_unit(model.library("SI::kg").unwrap()) && !model.is_unit(id(&model, "a")));
}

#[test]
fn units_multiply_divide_and_take_roots() {
    assert_eq!(unit("kg").times(&unit("m").pow(2)).to_string(), "kg*m^2");
    assert_eq!(unit("W").per(&unit("m*K")).to_string(), "W/(m*K)");
    assert_eq!(unit("km/h").times(&unit("h")), unit("km"));
    assert_eq!(unit("m").per(&unit("m")), Unit::one());
    assert_eq!(unit("km^2").root(2), Some(unit("km")));
    assert_eq!(unit("J/kg").root(2), Some(unit("m/s")));
    assert_eq!((unit("m").root(2), unit("km*m").root(2), unit("m").root(0)), (None, None, None));
    assert_eq!(
        Dimension([1, 0, -3, 0, 1, 0, 0]).to_string(),
        "length times temperature per time cubed"
    );
}
