//! The statements of a calc or a case. A calc is a function, so they run in written order.

use assay_model::{ElementId, Form, Kind};
use assay_runtime::ir::{Block, Expr, Lowered, ObjectId, Refusal, Stmt};

use super::build::{self, FALSE, TRUE};
use super::declared::Nature;
use super::graph::Graph;
use super::instances::Location;
use super::structure::Structure;
use super::term::Term;

/// Appends the body to an instance that is being lowered `in_order`.
pub fn calc_body(structure: &mut Structure, instance: ObjectId) -> Lowered<()> {
    let (model, declaration) = (structure.model, structure.declaration(instance));
    let graph = Graph::of_action(model, declaration)?;
    if !graph.is_plain() {
        let construct = "guards, control nodes or a cycle of successions in a calc or a case";
        return Err(Refusal::unsupported(construct, model.place(declaration)));
    }
    let mut steps = graph.in_order().into_iter().map(|step| graph.steps[step]);
    let features = model.0.features(declaration);
    for &feature in features {
        if let Some(step) = graph.steps.contains(&feature).then(|| steps.next()).flatten() {
            for performance in structure.performances(instance, step)? {
                let statements = statement(structure, performance)?;
                structure.append(instance, statements);
            }
        } else if !model.is_output(feature) {
            take_value(structure, Location { instance, feature });
        }
    }
    if let Some((_, call)) = structure.tool_call(instance)? {
        structure.append(instance, call);
    }
    for &feature in features.iter().filter(|&&feature| {
        model.is_output(feature) && model.element(declaration).kind == Kind::Action
    }) {
        take_value(structure, Location { instance, feature });
    }
    Ok(())
}

/// Fixes a feature's value, or a calc usage's inputs, at this point. Whatever reads it meets any refusal.
fn take_value(structure: &mut Structure, at: Location) {
    if structure.model.is_pin_or_local(at.feature) {
        let _ = structure.read(at);
    } else if structure.model.nature(at.feature) == Nature::Calc {
        for instance in structure.instances_at(at).unwrap_or_default() {
            for feature in structure.model.inputs(at.feature) {
                let _ = structure.read(Location { instance, feature });
            }
        }
    }
}

fn statement(structure: &mut Structure, step: ObjectId) -> Lowered<Block> {
    structure.check_executable(step)?;
    let lower = |structure: &mut Structure| {
        let effect = effect(structure, step)?;
        structure.append(step, effect);
        calc_body(structure, step)?;
        check_assertions(structure, step)
    };
    let place = structure.place(step);
    Ok(structure.nested(place, |structure| structure.in_order(step, lower))?.0)
}

/// As the step ends. Those in the steps of the subject are its properties instead.
fn check_assertions(structure: &mut Structure, step: ObjectId) -> Lowered<()> {
    let call = structure.instances.upwards(step).find(|&it| structure.nature(it).is_callable());
    if call.map(|it| structure.declaration(it)) == Some(structure.declaration(structure.subject)) {
        return Ok(());
    }
    let checked = structure.unless_broken(step, Term::boolean(TRUE))?.expr;
    if checked != TRUE {
        let local = structure.local();
        structure.append(step, vec![Stmt::SetLocal(local, checked)]);
    }
    Ok(())
}

fn block(structure: &mut Structure, owner: ObjectId, body: ElementId) -> Lowered<Block> {
    let body = structure.child(owner, body)?;
    statement(structure, body)
}

fn effect(structure: &mut Structure, step: ObjectId) -> Lowered<Block> {
    let (scope, form) = structure.statement(step);
    let place = structure.place(step);
    Ok(match form {
        Form::Plain => Block::new(),
        Form::Assign { target, value } => structure.assignment(scope, target, value)?,
        Form::If { condition, then, otherwise } => {
            let condition = structure.condition(scope, condition)?;
            let then = block(structure, step, *then)?;
            let otherwise = otherwise.map(|body| block(structure, step, body)).transpose()?;
            vec![Stmt::If(condition, then, otherwise.unwrap_or_default())]
        }
        Form::Loop { condition, body, until } => {
            let condition =
                condition.as_ref().map_or(Ok(TRUE), |each| structure.condition(scope, each))?;
            let mut body = block(structure, step, *body)?;
            let Some(until) = until else {
                return Ok(vec![Stmt::While(condition, body, place)]);
            };
            let ended = structure.local();
            body.push(Stmt::SetLocal(ended, structure.condition(scope, until)?));
            let goes_on = build::and(build::not(Expr::Local(ended)), condition);
            vec![Stmt::SetLocal(ended, FALSE), Stmt::While(goes_on, body, place)]
        }
        Form::For { variable, collection, body } => {
            let (collection, element) = (structure.term(scope, collection)?, structure.local());
            let at = Location { instance: step, feature: *variable };
            structure.give(at, Term::one(collection.ty.base, Expr::Local(element)));
            vec![Stmt::ForEach(element, collection.expr, block(structure, step, *body)?)]
        }
        _ => {
            return Err(Refusal::unsupported(
                "`send`, `accept` or `terminate` in a calc or a case",
                place,
            ));
        }
    })
}
