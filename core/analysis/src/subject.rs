//! The subject of a question that names none.

use assay_lowering::scopes_for;
use assay_report::{Ask, Diagnostic, QuestionKind, counted};

use crate::Workspace;
use crate::evidence::listed;

/// The most subjects that a message lists.
const CANDIDATES_LISTED: usize = 30;

pub(crate) fn name_subjects(workspace: &Workspace, ask: &mut Ask) -> Result<(), Box<Diagnostic>> {
    if let Ask::Questions(questions) = ask {
        for question in questions.iter_mut().filter(|it| it.subject.is_empty()) {
            question.subject = match &question.options.expression {
                Some(text) => only_scope(workspace, text)?,
                None => only_candidate(workspace, question.kind, question.property.is_some())?,
            };
        }
    }
    Ok(())
}

fn only_scope(workspace: &Workspace, expression: &str) -> Result<String, Box<Diagnostic>> {
    let scopes = scopes_for(&workspace.model, expression).into_iter();
    let mut names = Vec::from_iter(scopes.map(|it| workspace.model.qualified_name(it)));
    if names.len() == 1 {
        return Ok(names.remove(0));
    }
    let message = format!("the expression has different meanings in {}", listed(&names));
    let help = Some("qualify its names".to_owned());
    Err(Box::new(Diagnostic { help, ..Diagnostic::error("missing-subject", message) }))
}

fn only_candidate(
    workspace: &Workspace,
    kind: QuestionKind,
    has_property: bool,
) -> Result<String, Box<Diagnostic>> {
    // A property that comes with the question can be asked of anything that runs.
    let mut candidates = workspace.candidates(match kind {
        QuestionKind::Holds | QuestionKind::Solve if has_property => QuestionKind::Run,
        kind => kind,
    });
    // Each that a question about a design applies to has been asked by now, unless an option rules it out.
    candidates.retain(|_| !kind.is_of_design());
    let count = candidates.len();
    let message = match count {
        0 if kind.is_of_design() => format!("the model has nothing that this `{kind}` applies to"),
        0 => format!("the model states nothing that `{kind}` applies to"),
        1 => return Ok(candidates.remove(0)),
        _ => format!("`{kind}` applies to {}", counted(count, "subject")),
    };
    let mut help = "name one with --subject".to_owned();
    if count > CANDIDATES_LISTED {
        candidates.truncate(CANDIDATES_LISTED);
        candidates.push(format!("or {} more", count - CANDIDATES_LISTED));
    }
    if count > 0 {
        help += &format!(": {}", candidates.join(", "));
    }
    Err(Box::new(Diagnostic { help: Some(help), ..Diagnostic::error("missing-subject", message) }))
}
