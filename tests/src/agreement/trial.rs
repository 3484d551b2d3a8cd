//! One text of a random model, loaded, with the questions that are asked about it.

use std::collections::BTreeSet;

use assay_analysis::Workspace;
use assay_random::promela::QUEUE;
use assay_random::{Kind, Model, REACH, Style};
use assay_report::{
    Answer, Budget, Conclusion, End, Environment, Question, QuestionKind, Request, Severity, Values,
};

use crate::{Solving, by, load};

pub const BUDGET: Budget = Budget {
    runs: 400,
    states: 5_000,
    depth: 200,
    steps: 1_000_000,
    queue: QUEUE as u32,
    memory: 128,
    listed: 1_000,
    trace: 1_000,
    unroll: 10,
    smtlib: 0,
    solver_timeout_ms: 0,
    tool_timeout_ms: 0,
    timeout_ms: None,
};

/// How a run ends, in words that no style changes. Of an error, nothing else is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub is_error: bool,
    pub values: Vec<i32>,
    pub states: BTreeSet<usize>,
}

pub struct Trial<'m> {
    pub model: &'m Model,
    pub style: Style,
    pub workspace: Workspace,
}

impl<'m> Trial<'m> {
    pub fn new(model: &'m Model, style: Style) -> Result<Self, String> {
        let workspace = load(&model.sysml(style));
        match workspace.diagnostics().iter().find(|it| it.severity == Severity::Error) {
            Some(error) => Err(format!("{style:?} does not load: {}", error.message)),
            None => Ok(Trial { model, style, workspace }),
        }
    }

    /// Under the model's events, in a closed environment.
    pub fn closed(&self, kind: QuestionKind) -> Question {
        let mut question = Question::new(kind, self.style.subject());
        question.options.environment = Some(Environment::Closed);
        question.options.events = vec!["Go".to_owned(); self.model.reading.events];
        question.options.keep_expired = self.model.reading.keeps_expired;
        question
    }

    /// Of the model's own property: in the environment that it was drawn with, or with its inputs free.
    pub fn holds(&self) -> Question {
        let mut question = self.closed(QuestionKind::Holds);
        question.property = Some(self.style.property());
        if self.model.reading.is_open {
            question.options.environment = Some(Environment::Open);
            question.options.events = vec!["Go".to_owned()];
        }
        for (name, [least, most]) in self.inputs() {
            question.options.assume.push(format!("{name} >= {least} and {name} <= {most}"));
            question.options.free.push(name);
        }
        question
    }

    /// Every whole value of every input.
    pub fn sweep(&self) -> Question {
        let mut question = Question::new(QuestionKind::Sweep, self.style.subject());
        let list =
            |index| Vec::from_iter((-REACH..=REACH).map(|it| self.amount(it, index))).join(", ");
        let inputs = self.inputs().enumerate();
        question.options.ranges = inputs.map(|(index, (name, _))| (name, list(index))).collect();
        question
    }

    fn amount(&self, count: i32, turn: usize) -> String {
        if self.model.kind == Kind::Measures {
            self.style.length(count, turn)
        } else {
            count.to_string()
        }
    }

    fn inputs(&self) -> impl Iterator<Item = (String, [String; 2])> {
        let count = if self.model.kind.has_behaviour() { 0 } else { self.model.variables };
        (0..count).map(|it| {
            (self.style.variable(it), [self.amount(-REACH, it), self.amount(REACH, it + 2)])
        })
    }

    pub fn request(engine: &str, question: &Question) -> Request {
        let needs_solver = ["smt", "prove", "solve"].contains(&engine);
        let budget = Budget { solver_timeout_ms: if needs_solver { 1_000 } else { 0 }, ..BUDGET };
        Request { budget, ..by(engine, question.clone()) }
    }

    pub fn ask(&self, engine: &str, question: &Question) -> Result<Conclusion, String> {
        Ok(self.answer(Self::request(engine, question))?.conclusion)
    }

    /// An engine that catches its own fault gives no wrong verdict, but here it counts as one.
    pub fn answer(&self, request: Request) -> Result<Answer, String> {
        let mut report = self.workspace.answer(request, &mut Solving);
        let error = report.diagnostics.iter().find(|it| it.severity == Severity::Error);
        match (error, report.answers.pop()) {
            (Some(error), _) => Err(format!("{:?}: {}", self.style, error.message)),
            (_, Some(it)) if it.conclusion.standing.contains("fault in Assay") => {
                Err(it.conclusion.standing)
            }
            (_, answer) => answer.ok_or_else(|| "there is no answer".to_owned()),
        }
    }

    pub fn ending(&self, end: End, values: &Values, states: &[String]) -> Ending {
        if end == End::Error {
            return Ending { is_error: true, ..Ending::default() };
        }
        let bare = |name: &str| name.replace('\'', "");
        let value = |index| {
            let name = bare(&self.style.variable(index));
            let (_, value) =
                values.iter().find(|(it, _)| bare(it) == name).expect("each variable is listed");
            value.text.parse().expect("a variable is a whole number")
        };
        let is_active = |&id: &usize| {
            let name = bare(&self.style.state(id));
            states.iter().any(|it| bare(it).rsplit('.').next() == Some(&name))
        };
        Ending {
            is_error: false,
            values: (0..self.model.variables).map(value).collect(),
            states: self.model.states().into_iter().filter(is_active).collect(),
        }
    }

    pub fn endings(&self, found: &Conclusion) -> BTreeSet<Ending> {
        found.outcomes.iter().map(|it| self.ending(it.end, &it.values, &it.states)).collect()
    }
}
