//! What a user may choose to free, read from the declarations alone.

use std::collections::VecDeque;

use assay_model::{ElementId, Expr, ExprKind, Kind, Model, Role, quoted};
use assay_report::hunting::Freeable;

/// Of one subject: the attributes that are listed, and the parts that are looked into.
const MOST_LISTED: usize = 200;
const MOST_PARTS: usize = 200;

pub fn feature_named(model: &Model, owner: ElementId, name: &str) -> Option<ElementId> {
    model.features(owner).iter().copied().find(|&it| model.name(it) == Some(name))
}

/// The subject's own come first, and then those of its parts, nearest first.
pub fn freeable(model: &Model, subject: ElementId) -> Vec<Freeable> {
    let mut pending = VecDeque::from([(String::new(), vec![subject])]);
    let (mut found, mut parts) = (Vec::new(), 0);
    while let Some((prefix, owners)) = pending.pop_front().filter(|_| found.len() < MOST_LISTED) {
        for &feature in model.features(owners[owners.len() - 1]) {
            let element = model.element(feature);
            let is_plain = element.role == Role::Member && !element.in_library;
            let Some(name) = model.name(feature).filter(|_| is_plain && !is_choice(model, feature))
            else {
                continue;
            };
            let path = format!("{prefix}{}", quoted(name));
            let lineage = model.lineage(feature);
            let value = lineage.iter().find_map(|&it| model.details(it).value.as_ref());
            if is_scalar(model, feature) {
                let is_input = element.direction != Some(assay_model::Direction::Out);
                if is_input && value.is_none_or(|it| is_literal(model, &it.expr)) {
                    let written = value.map(|it| model.text(it.expr.place).to_owned());
                    found.push(Freeable { path, written });
                }
            } else if matches!(
                element.kind,
                Kind::Part | Kind::Item | Kind::Attribute | Kind::State
            ) && value.is_none()
                && !element.modifiers.is_reference
                && !owners.contains(&feature)
                && parts < MOST_PARTS
            {
                parts += 1;
                pending.push_back((path + ".", [&owners[..], &[feature]].concat()));
            }
        }
    }
    found.truncate(MOST_LISTED);
    found
}

fn types(model: &Model, feature: ElementId) -> impl Iterator<Item = ElementId> {
    model.lineage(feature).into_iter().flat_map(|it| model.details(it).types.iter().copied())
}

/// A variation point is free without being named.
fn is_choice(model: &Model, feature: ElementId) -> bool {
    let mut declarations = types(model, feature).chain([feature]).map(|it| model.element(it));
    declarations.any(|it| it.modifiers.is_variation && it.kind != Kind::Enumeration)
}

/// A number, a quantity, a Boolean or a literal of an enumeration.
fn is_scalar(model: &Model, feature: ElementId) -> bool {
    let is = |name| model.library(name).is_some_and(|it| model.specializes(feature, it));
    let is_untyped = || {
        types(model, feature).all(|it| model.element(it).in_library) && !is("ScalarValues::String")
    };
    matches!(model.element(feature).kind, Kind::Attribute | Kind::Reference | Kind::Enumeration)
        && (is("ScalarValues::Real")
            || is("ScalarValues::Boolean")
            || model.dimension_of(feature).is_some()
            || types(model, feature).any(|it| model.element(it).kind == Kind::Enumeration)
            || is_untyped() && model.members(feature).is_empty())
}

fn is_literal(model: &Model, mut expr: &Expr) -> bool {
    while let ExprKind::Unary(_, inner) | ExprKind::Quantity(inner, _) = &expr.kind {
        expr = inner;
    }
    matches!(expr.kind, ExprKind::Boolean(_) | ExprKind::Integer(_) | ExprKind::Decimal(_))
        || expr.target().is_some_and(|it| model.element(it).role == Role::Variant)
}
