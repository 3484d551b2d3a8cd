//! What the tests, the benchmark and the referees share.

pub mod agreement;
pub mod corpus;
pub mod families;
pub mod peers;
pub mod pool;
pub mod reduction;

pub use assay::z3::Solving;
use assay_analysis::Workspace;
use assay_report::{Answer, Question, Report, Request, Severity, Source, Values};

pub fn load(text: &str) -> Workspace {
    let source = Source { name: "model.sysml".to_owned(), text: text.to_owned() };
    Workspace::load(vec![source], false)
}

pub fn report(text: &str, request: Request) -> Report {
    load(text).answer(request, &mut Solving)
}

pub fn verify(text: &str) -> Report {
    report(text, Request::default())
}

/// The one answer to a request about a model that has no error.
#[track_caller]
pub fn answer(text: &str, request: Request) -> Answer {
    let mut report = report(text, request);
    report.diagnostics.retain(|it| it.severity == Severity::Error);
    assert_eq!(report.diagnostics, [], "the model has errors");
    assert_eq!(report.answers.len(), 1, "{:#?}", report.answers);
    report.answers.remove(0)
}

#[track_caller]
pub fn ask(text: &str, question: Question) -> Answer {
    answer(text, Request::of(question))
}

/// A request for one engine: `auto`, `all` or a name.
pub fn by(engine: &str, question: Question) -> Request {
    Request { engine: engine.to_owned().into(), ..Request::of(question) }
}

/// Such as `mass = 3 [kg], x = 1`.
pub fn written(values: &Values) -> String {
    let entries = values.iter().map(|(name, it)| format!("{name} = {it}"));
    entries.collect::<Vec<_>>().join(", ")
}
