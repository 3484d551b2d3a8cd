//! The request that a command spells.

use assay_report::{Ask, Options, Question, QuestionKind, Request, WitnessFile};

use crate::arguments::{Analysis, Asked, Command};

impl Command {
    /// The only error is that of `read_witness`.
    pub fn request(
        &self,
        read_witness: &dyn Fn(&str) -> Result<WitnessFile, String>,
    ) -> Result<Request, String> {
        let Some(analysis) = self.analysis() else {
            return Ok(Request { ask: Ask::Validate, ..Request::default() });
        };
        let replayed = analysis.replayed().map(read_witness).transpose()?;
        let ask = match (self.question(), replayed) {
            (None, file) => Ask::Verify(verifying(analysis, file).into()),
            (Some((kind, asked)), Some(file)) => Ask::Questions(vec![replaying(file, kind, asked)]),
            (Some((kind, asked)), None) => Ask::Questions(questions(kind, asked)),
        };
        let engine = analysis.engine.clone().into();
        Ok(Request { ask, engine, budget: analysis.budget(), replay: None })
    }
}

/// The moves go with the request, so that the survey can say that `verify` replays nothing.
fn verifying(analysis: &Analysis, file: Option<WitnessFile>) -> Options {
    Options { replay: file.map_or_else(Vec::new, |file| file.moves), ..analysis.options() }
}

fn questions(kind: QuestionKind, asked: &Asked) -> Vec<Question> {
    let subject = asked.subject.clone().unwrap_or_default();
    let question =
        |property| Question { kind, subject: subject.clone(), property, options: asked.options() };
    match asked.property.as_slice() {
        [] => vec![question(None)],
        named => named.iter().cloned().map(Some).map(question).collect(),
    }
}

/// The witness's own question, with what the command line says in place of what the file does.
fn replaying(file: WitnessFile, kind: QuestionKind, asked: &Asked) -> Question {
    let (saved, given) = (file.into_question(), asked.options());
    let mut options = saved.options;
    options.set.retain(|(name, _)| given.set.iter().all(|(other, _)| name != other));
    options.set.extend(given.set);
    if !given.args.is_empty() {
        options.args = given.args;
    }
    let subject = asked.subject.clone().unwrap_or(saved.subject);
    Question {
        kind,
        subject,
        property: asked.property.first().cloned().or(saved.property),
        options,
    }
}
