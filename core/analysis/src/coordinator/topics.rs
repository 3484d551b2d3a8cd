//! The topics that a request stands for. Each is lowered once.

use assay_lowering::{Setup, lower, lower_domain, stated_subjects};
use assay_report::solving::SolvingOptions;
use assay_report::{Ask, Diagnostic, Options, Question, QuestionKind};

use crate::job::Topic;
use crate::{Workspace, design};

pub fn topics(workspace: &Workspace, ask: &Ask) -> Result<Vec<Topic>, Vec<Diagnostic>> {
    let questions = match ask {
        Ask::Validate => Vec::new(),
        Ask::Questions(questions) => questions.clone(),
        Ask::Verify(options) => {
            [questions_of_verify(workspace, options)?, design::stated(&workspace.model, options)]
                .concat()
        }
    };
    let mut topics: Vec<Topic> = Vec::new();
    for mut question in questions {
        let properties = Vec::from_iter(question.property.take());
        let can_share = question.kind == QuestionKind::Holds && !properties.is_empty();
        match topics.last_mut() {
            Some(last) if can_share && last.question == question && !last.properties.is_empty() => {
                last.properties.extend(properties);
            }
            _ => topics.push(Topic { question, properties }),
        }
    }
    Ok(topics)
}

/// One for each subject, with those of the free paths and assumptions that mean something there.
/// One that means nothing anywhere is an error.
fn questions_of_verify(
    workspace: &Workspace,
    options: &Options,
) -> Result<Vec<Question>, Vec<Diagnostic>> {
    let model = &workspace.model;
    let question = |subject| {
        let (mut options, setup) = (options.clone(), Setup::new(subject));
        let is_feature = |path: &String| lower_domain(model, &setup, path, &[]).is_ok();
        options.free.retain(|path| path == SolvingOptions::ALL_UNVALUED || is_feature(path));
        options.assume.retain(|text| {
            let (free, assumptions) = (options.free.clone(), vec![text.clone()]);
            let lowered = lower(model, &Setup { free, assumptions, ..setup.clone() });
            !lowered.is_err_and(|refusal| refusal.problem.code == "unknown-name")
        });
        options.hunting.always_hunt |= !options.free.is_empty();
        Question { options, ..Question::new(QuestionKind::Holds, model.qualified_name(subject)) }
    };
    let questions = Vec::from_iter(stated_subjects(model).into_iter().map(question));
    let unused = |of: fn(&Options) -> &Vec<String>, complaint: &str| {
        let is_used = |it: &String| questions.iter().any(|asked| of(&asked.options).contains(it));
        let error = |it| Diagnostic::error("unknown-name", format!("`{it}` {complaint}"));
        Vec::from_iter(of(options).iter().filter(|it| !is_used(it)).map(error))
    };
    let errors = [
        unused(|it| &it.free, "is a feature of no subject, so it cannot be freed"),
        unused(|it| &it.assume, "has a name that no subject knows, so it cannot be assumed"),
    ]
    .concat();
    if errors.is_empty() { Ok(questions) } else { Err(errors) }
}
