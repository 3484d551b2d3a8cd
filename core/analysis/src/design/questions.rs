//! Which questions about a design a request stands for, and what each has lowered.

use assay_lowering::design::{Study, Topic, has_failure_modes, topics};
use assay_model::{ElementId, Model};
use assay_report::design::{DesignOptions, Via};
use assay_report::{Options, Question, QuestionKind};

use crate::task::is_condition;

const STATED: [QuestionKind; 2] = [QuestionKind::Refine, QuestionKind::FaultTree];

/// Those that `verify` asks. What it frees and assumes is meant for the properties.
pub fn stated(model: &Model, options: &Options) -> Vec<Question> {
    let (free, assume, solving, hunting) = Default::default();
    let options = Options { free, assume, solving, hunting, ..options.clone() };
    let of_kind = |kind| {
        let asked = Question { options: options.clone(), ..Question::new(kind, "") };
        topics(model, kind, true).into_iter().map(move |topic| about(model, &asked, &topic))
    };
    STATED.into_iter().flat_map(of_kind).collect()
}

/// Whether the model claims what a stated question asks.
pub fn is_asserted(model: &Model, question: &Question) -> bool {
    let topics = topics(model, question.kind, true);
    topics.iter().any(|topic| topic.is_asserted && about(model, question, topic) == *question)
}

/// A question that leaves its subject or its parent open is one for each that the model has.
pub fn expand(model: &Model, question: Question) -> Vec<Question> {
    let DesignOptions { parent, via, .. } = &question.options.design;
    let subject = model.find(&question.subject).ok();
    let is_complete = match (question.kind, subject) {
        (kind, _) if !kind.is_of_design() => true,
        (_, None) => !question.subject.is_empty(),
        (QuestionKind::Refine, _) => parent.is_some(),
        (QuestionKind::FaultTree, Some(it)) => parent.is_some() || has_failure_modes(model, it),
        _ => true,
    };
    let parent = parent.as_ref().map(|name| model.find(name).ok());
    if is_complete || parent == Some(None) {
        return vec![question];
    }
    let general = |topic: &Topic| topic.parent.or_else(|| model.find(&topic.subject).ok());
    let mut found = topics(model, question.kind, false);
    found.retain(|it| {
        via.is_none_or(|via| it.via == Some(via)) && parent.is_none_or(|p| p == general(it))
    });
    // In a chain, a requirement is asked about as the one that is refined only if it refines none.
    let is_child = |topic: &&Topic| subject.is_none_or(|it| topic.children.contains(&it));
    let is_joint =
        |topic: &&Topic| topic.parent.is_none() && via.is_some() && general(topic) == subject;
    let is_parent = |topic: &&Topic| general(topic) == subject;
    let tests: [&dyn Fn(&&Topic) -> bool; 3] = [&is_joint, &is_child, &is_parent];
    let mut chosen = tests[usize::from(subject.is_none())..].iter().map(|test| {
        Vec::from_iter(found.iter().filter(test).map(|topic| about(model, &question, topic)))
    });
    chosen.find(|it| !it.is_empty()).unwrap_or_else(|| vec![question.clone()])
}

fn about(model: &Model, asked: &Question, topic: &Topic) -> Question {
    let mut question = Question { subject: topic.subject.clone(), ..asked.clone() };
    if STATED.contains(&asked.kind) {
        question.options.design.parent = topic.parent.map(|it| model.qualified_name(it));
    }
    question.options.design.via = topic.via.or(asked.options.design.via);
    question
}

/// `None` where the subject's behaviour is to be lowered.
pub fn study(
    model: &Model,
    question: &Question,
    subject: ElementId,
) -> Result<Option<Study>, String> {
    let DesignOptions { parent, via, .. } = &question.options.design;
    let is_contract = |it| is_condition(model.element(it).kind);
    let parent = || parent.as_ref().map(|name| model.find(name)).transpose();
    let name = &question.subject;
    Ok(match question.kind {
        QuestionKind::Contracts | QuestionKind::Signature => Some(Study::Inventory),
        QuestionKind::Consistency => Some(Study::Consistency),
        QuestionKind::Refine => match parent()? {
            Some(parent) if parent == subject => return Err(format!("`{name}` is its own parent")),
            Some(parent) if is_contract(subject) => {
                Some(Study::Refinement { parent, children: vec![subject] })
            }
            Some(top) if is_contract(top) => Some(Study::Composition { top, may_fail: false }),
            Some(_) => None,
            None => {
                Some(Study::Refinement { parent: subject, children: joint(model, question, *via)? })
            }
        },
        QuestionKind::FaultTree => match parent()? {
            Some(top) if is_contract(top) => Some(Study::Composition { top, may_fail: true }),
            Some(_) => {
                return Err("the parent of a fault tree is the requirement at its top".to_owned());
            }
            None if has_failure_modes(model, subject) => None,
            None => {
                return Err(format!(
                    "`{name}` has no `#failureMode` flag, and no requirement that rests on those of parts"
                ));
            }
        },
        _ => None,
    })
}

/// The requirements that together refine the subject.
fn joint(model: &Model, question: &Question, via: Option<Via>) -> Result<Vec<ElementId>, String> {
    let subject = model.find(&question.subject);
    let is_meant =
        |it: &Topic| it.parent.is_none() && it.via == via && model.find(&it.subject) == subject;
    let topic = topics(model, QuestionKind::Refine, true).into_iter().find(is_meant);
    let topic =
        topic.or_else(|| topics(model, QuestionKind::Refine, false).into_iter().find(is_meant));
    topic.map(|it| it.children).ok_or_else(|| {
        let by = via.map_or_else(String::new, |via| format!(" by {via}"));
        format!(
            "the model relates `{}` to nothing{by}; name a parent with --parent",
            question.subject
        )
    })
}
