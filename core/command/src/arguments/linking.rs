//! The options of `link`.

use std::path::PathBuf;

use assay_report::QuestionKind;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Asked;

#[derive(Args)]
pub struct Linking {
    /// What to ask [default: `holds` if a subject, a property or an input is given, and otherwise
    /// the model's own question that most needs a look]
    #[arg(long, value_name = "KIND", value_parser = kinds())]
    question: Option<QuestionKind>,
    /// Where the workbench is served
    #[arg(long, value_name = "URL", default_value = "http://localhost:8080/")]
    pub site: String,
    /// Print the verdict and the link as Markdown
    #[arg(long, group = "form")]
    pub markdown: bool,
    /// Print an HTML frame that shows the link
    #[arg(long, group = "form")]
    pub embed: bool,
    /// Save the link as a .assay file, for a model too large for an address
    #[arg(long, value_name = "FILE", group = "form")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub asked: Asked,
}

impl Linking {
    /// `None` for the questions that the model states.
    pub fn kind(&self) -> Option<QuestionKind> {
        let asked = &self.asked;
        let is_particular = asked.subject.is_some()
            || !asked.property.is_empty()
            || asked.options() != asked.analysis.options();
        self.question.or(is_particular.then_some(QuestionKind::Holds))
    }
}

fn kinds() -> impl TypedValueParser<Value = QuestionKind> {
    let kinds = || QuestionKind::ALL.iter().copied();
    PossibleValuesParser::new(kinds().map(QuestionKind::word))
        .map(move |word| kinds().find(|it| it.word() == word).expect("it is one of the words"))
}
