//! What the name under the cursor stands for: its type, value and unit, and where it is declared.

use assay_model::{Direction, ElementId, Expr, ExprKind, Kind, Model, Name, Role, Unit, quoted};
use assay_report::editing::{Cursor, Description};
use assay_report::{Budget, Question, QuestionKind, Request, Verdict};
use assay_syntax::TokenKind;
use num_traits::{One, ToPrimitive, Zero};

use super::document::Document;
use super::kind_of;
use crate::{Untimed, Workspace};

/// The model's worker evaluates a value itself, so it gives up on any that takes real work.
const MOST_STEPS: u32 = 20_000;
const LONGEST_VALUE: usize = 200;

pub fn describe(workspace: &Workspace, cursor: &Cursor) -> Option<Description> {
    let model = &workspace.model;
    let document = Document::named(model, &cursor.file)?;
    let at = document.lines.offset(cursor.line, cursor.column)?;
    let mut names = document.tokens.iter().filter(|it| it.kind == TokenKind::Name);
    let span = names.rfind(|it| it.span.start <= at).filter(|it| at <= it.span.end)?.span;
    let target = model.named_at(document.place(span))?;
    // In `:>> mass = 2 [kg]` the new value is of interest, while the name leads to the old feature.
    let id = model.borrower_at(document.place(span)).unwrap_or(target);

    let facts = value(workspace, id).into_iter().chain(measures(model, id));
    let declared = model.element(target);
    let mut lineage = model.lineage(id).into_iter();
    Some(Description {
        location: document.locate(span),
        signature: signature(model, id),
        owner: model.element(id).owner.map(|owner| model.qualified_name(owner)),
        facts: facts.map(|(label, text)| (label.to_owned(), text)).collect(),
        doc: lineage.find_map(|it| model.prose(it)).map(str::to_owned),
        definition: (!declared.in_library).then(|| workspace.locator().locate(declared.name_place)),
    })
}

fn signature(model: &Model, id: ElementId) -> String {
    let (element, details) = (model.element(id), model.details(id));
    let kind = match (element.role, element.direction) {
        (Role::Subject, _) => "subject".to_owned(),
        (Role::Return, _) => "return".to_owned(),
        (_, Some(direction)) => format!("{direction:?}").to_lowercase(),
        (_, None) => kind_of(element),
    };
    let mut signature = format!("{kind} {}", name_of(model, id));
    if element.kind == Kind::Calc {
        let features = model.features(id).iter().copied();
        let inputs =
            features.clone().filter(|&it| model.element(it).direction == Some(Direction::In));
        let inputs: Vec<_> = inputs.map(|it| name_of(model, it) + &typing(model, it)).collect();
        let result = features.clone().find(|&it| model.element(it).role == Role::Return);
        let result = result.map(|it| typing(model, it)).unwrap_or_default();
        return format!("{signature}({}){result}", inputs.join(", "));
    }
    signature += &typing(model, id);
    if let Some(multiplicity) = &details.multiplicity {
        let bounds = multiplicity.lower.iter().chain([&multiplicity.upper]);
        let bounds: Vec<_> = bounds.map(|it| model.text(it.place)).collect();
        signature += &format!("[{}]", bounds.join(".."));
    }
    let generals: Vec<_> = details.specializes.iter().map(|it| model.text(it.place)).collect();
    if !generals.is_empty() {
        signature += &format!(" :> {}", generals.join(", "));
    }
    signature
}

fn name_of(model: &Model, id: ElementId) -> String {
    quoted(model.name(id).unwrap_or_default()).into_owned()
}

/// As in ` : Real`: the nearest types that a usage states or inherits from the user's text.
pub fn typing(model: &Model, id: ElementId) -> String {
    let is_told = |&it: &ElementId| !model.element(it).is_definition && !is_implied(model, id, it);
    let usages = model.lineage(id).into_iter().filter(is_told);
    let types = usages.map(|it| &model.details(it).types).find(|types| !types.is_empty());
    let names: Vec<_> = types.into_iter().flatten().map(|&it| name_of(model, it)).collect();
    if names.is_empty() { String::new() } else { format!(" : {}", names.join(", ")) }
}

/// Every part is one of `Parts::parts`, which says nothing about it. `ISQ::mass` does.
fn is_implied(model: &Model, id: ElementId, general: ElementId) -> bool {
    general != id && model.element(general).in_library && model.dimension_of(general).is_none()
}

/// The value in the element that declares the feature, before anything has happened.
fn value(workspace: &Workspace, id: ElementId) -> Option<(&'static str, String)> {
    let model = &workspace.model;
    let element = model.element(id);
    let is_data = matches!(element.kind, Kind::Attribute | Kind::Reference);
    if !is_data || element.is_definition || model.is_unit(id) {
        return None;
    }
    let written = model.lineage(id).into_iter().find_map(|it| model.details(it).value.as_ref())?;
    let request = Request {
        budget: Budget { depth: 0, steps: MOST_STEPS, ..Budget::quick() },
        ..Request::of(Question::new(QuestionKind::Run, model.qualified_name(id)))
    };
    let conclusion = workspace.answer(request, &mut Untimed).answers.pop()?.conclusion;
    let value = conclusion.values.get("result").filter(|_| conclusion.verdict == Verdict::Value)?;
    let mut text = value.to_string();
    if let Some((cut, _)) = text.char_indices().nth(LONGEST_VALUE) {
        text.replace_range(cut.., "…");
    }
    let label = match (written.is_initial, written.is_default) {
        (true, _) => "Starts as",
        (_, true) => "Default",
        _ => "Value",
    };
    Some((label, text))
}

/// The dimension of a quantity or a unit, and a unit's size in SI.
fn measures(model: &Model, id: ElementId) -> Vec<(&'static str, String)> {
    let name = Name { target: id, qualifiers: Vec::new(), found_in: None };
    let named = Expr { kind: ExprKind::Name(name), place: model.element(id).name_place };
    let unit = model.is_unit(id).then(|| model.unit(&named).ok()).flatten();
    let dimension = unit.as_ref().map(|it| it.dimension).or_else(|| model.dimension_of(id));
    let Some(dimension) = dimension.filter(|it| !it.is_one()) else {
        return Vec::new();
    };
    let coherent = Unit::coherent(dimension);
    let size = unit.filter(|it| !it.scale.is_one() && it.offset.is_zero());
    match size.and_then(|it| it.scale.to_f64()) {
        Some(scale) => {
            vec![("Measures", dimension.to_string()), ("Equals", format!("{scale} [{coherent}]"))]
        }
        None => vec![("Measures", format!("{dimension} [{coherent}]"))],
    }
}
