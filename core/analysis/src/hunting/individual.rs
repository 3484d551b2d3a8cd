//! A catch as a thing in its own right: a tree of parts, the score of each property, and SysML text
//! that is loaded afresh to see that it fails in the same way.

mod text;

use assay_lowering::{Setup, lower};
use assay_model::{ElementId, Model};
use assay_report::hunting::{Individual, Part, Score};
use assay_report::{Options, Question, Severity, Source, Values};

use super::bench::{Target, judge_along, settle};
use super::freeable::feature_named;
use crate::evidence::{Basis, replay};
use crate::locator::Locator;
use crate::prepared::Prepared;
use crate::task::is_condition;
use crate::walk::{Coverage, Method, OneRun, Route};
use crate::{Ruling, Task};

/// Gives a witnessed ruling its individual. The task has the witness's inputs.
pub fn identify(task: Task, target: Target, ruling: &mut Ruling) {
    let witness = ruling.evidence.witness.as_ref().filter(|_| ruling.verdict().is_against());
    let Some((witness, Ok(route))) = witness.map(|it| (it, it.schedule.parse::<Route>())) else {
        return;
    };
    let (subject, text) = text::declaration(task, witness, &ruling.evidence.summary);
    let is_own_property = is_condition(task.model.element(task.setup.subject).kind);
    let asked = task.question.options.clone();
    let question = Question {
        subject,
        property: target.filter(|_| !is_own_property).map(|it| it.name.clone()),
        options: Options {
            set: Vec::new(),
            free: Vec::new(),
            assume: Vec::new(),
            solving: Default::default(),
            hunting: Default::default(),
            ..asked
        },
        ..task.question.clone()
    };
    ruling.evidence.hunting.individual = Some(Box::new(Individual {
        parts: parts(task, &ruling.evidence.values),
        scores: scores(task, &route),
        doubt: recheck(task, &text, &question, &route, ruling).err(),
        text,
        question,
    }));
}

fn scores(task: Task, route: &Route) -> Vec<Score> {
    let properties = task.program().properties.iter().filter(|it| it.clauses.is_ok());
    let targets = Vec::from_iter(properties.map(Some));
    let mut walk = match route {
        Route::Turns(turns) => OneRun::along(task, turns.clone()),
        Route::Policy(policy, _) => OneRun::under(task, *policy),
    };
    let judged = targets.iter().flatten().zip(judge_along(&mut walk, &targets, |_| {}));
    judged.map(|(property, it)| Score { name: property.name.clone(), truth: it.truth }).collect()
}

fn parts(task: Task, values: &Values) -> Vec<Part> {
    let (model, subject) = (task.model, task.setup.subject);
    let kind = Some(model.qualified_name(subject));
    let mut parts =
        vec![Part { id: text::NAME.to_owned(), owner: None, kind, values: Values::new() }];
    let mut features = vec![Some(subject)];
    let mut part_at = |path: &[&str], parts: &mut Vec<Part>| {
        path.iter().fold(0, |outer, segment| {
            let id = format!("{}.{segment}", parts[outer].id);
            parts.iter().rposition(|it| it.id == id).unwrap_or_else(|| {
                let name = text::split_index(segment).0;
                let feature = features[outer].and_then(|it| feature_named(model, it, name));
                let (owner, kind) = (Some(parts[outer].id.clone()), type_name(model, feature));
                features.push(feature);
                parts.push(Part { id, owner, kind, values: Values::new() });
                parts.len() - 1
            })
        })
    };
    for (name, value) in values {
        let path = Vec::from_iter(name.split('.'));
        let inside = format!("{name}.");
        // A variation point has its variant for a value.
        if values.range(inside.clone()..).next().is_some_and(|(it, _)| it.starts_with(&inside)) {
            let part = part_at(&path, &mut parts);
            parts[part].kind = Some(value.text.clone());
        } else if let Some((last, owners)) = path.split_last() {
            let part = part_at(owners, &mut parts);
            parts[part].values.insert((*last).to_owned(), value.clone());
        }
    }
    parts
}

fn type_name(model: &Model, feature: Option<ElementId>) -> Option<String> {
    let mut types = model.lineage(feature?).into_iter().flat_map(|it| &model.details(it).types);
    model.name(*types.next()?).map(str::to_owned)
}

/// Loads the text beside the model, and asks its question with nothing free.
fn recheck(
    task: Task,
    text: &str,
    question: &Question,
    route: &Route,
    ruling: &Ruling,
) -> Result<(), String> {
    let own = Source { name: format!("{}.sysml", text::NAME), text: text.to_owned() };
    let sources = &[task.model.sources(), &[own]].concat();
    let model = &Model::load(sources, false);
    let errors = model.problems().iter().filter(|it| it.severity == Severity::Error);
    if let Some(error) = errors.rev().find(|it| it.place.file.0 as usize + 1 == sources.len()) {
        return Err(format!("its text does not load: {}", error.message));
    }
    let setup = Setup {
        subject: model.find(&question.subject)?,
        owners: Vec::new(),
        settings: Vec::new(),
        free: Vec::new(),
        assumptions: Vec::new(),
        frees_variants: false,
        solving: Default::default(),
        properties: Vec::from_iter(question.property.clone()),
        is_strict: false,
        ..task.setup.clone()
    };
    let program = lower(model, &setup).map_err(|it| it.problem.message)?;
    let Prepared { setup, system, names, .. } = &Prepared::of(program, setup, None);
    let target = system.program().properties.first();
    target
        .and_then(|it| it.clauses.as_ref().err())
        .map_or(Ok(()), |it| Err(it.problem.message.clone()))?;
    let (locator, properties) = (Locator::new(model, sources), target.as_slice());
    let locate = &|place| locator.locate(place);
    let task =
        Task { question, system, names, model, setup, properties, locate, inputs: &[], ..task };

    // A constraint that is itself the subject takes the individual's name, and keeps its text.
    let failure = |it: &Ruling| {
        let texts = it.evidence.clauses.iter().map(|clause| clause.text.clone());
        (it.verdict(), Vec::from_iter(texts))
    };
    let is_same = |again: &Ruling| failure(again) == failure(ruling);
    let basis = Basis { task, coverage: &Coverage::new(Method::Runs, system.program()) };
    let replayed = replay(task, route, 0).and_then(|it| it.counterexample(target));
    // With constants for inputs, the moves may be numbered in another way.
    if is_same(&Ruling::witnessed(&basis, replayed)) {
        return Ok(());
    }
    let again = settle(task).remove(0);
    is_same(&again).then_some(()).ok_or(format!("as text, {}", again.evidence.summary))
}
