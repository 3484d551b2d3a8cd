//! Which engines answer a question, and what they may spend.

use assay_report::{Budget, EngineChoice, Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{choice, filled, offers, text, whole};
use crate::state::Session;
use crate::wording::grouped;

const ENGINES: &[(&str, &str)] =
    &[("auto", "auto · Each in turn, as needed"), ("all", "all · Every one that can")];

const THOROUGH: &str = "thorough";
const EFFORTS: &[(&str, &str)] = &[("quick", "Quick, as while typing"), (THOROUGH, "Thorough")];

/// Each limit's label, and its place in a budget.
type Limit = (&'static str, fn(&mut Budget) -> &mut u32);

const LIMITS: [Limit; 11] = [
    ("States", |it| &mut it.states),
    ("Runs or rows", |it| &mut it.runs),
    ("Depth", |it| &mut it.depth),
    ("Steps a move", |it| &mut it.steps),
    ("Queue", |it| &mut it.queue),
    ("Memory, MiB", |it| &mut it.memory),
    ("Outcomes listed", |it| &mut it.listed),
    ("Steps listed", |it| &mut it.trace),
    ("Unroll", |it| &mut it.unroll),
    ("Solver, ms", |it| &mut it.solver_timeout_ms),
    ("Tool, ms", |it| &mut it.tool_timeout_ms),
];
const DEADLINE: &str = "Deadline, s";

#[derive(Clone, Copy)]
pub struct Fields {
    engine: RwSignal<String>,
    effort: RwSignal<String>,
    /// One that is left empty is as the effort has it.
    limits: [RwSignal<String>; LIMITS.len()],
    deadline: RwSignal<String>,
}

impl Fields {
    pub fn of(question: &Question, effort: Option<(EngineChoice, Budget)>) -> Self {
        let (engine, budget) = effort.unzip();
        let (engine, mut budget) = (engine.unwrap_or_default(), budget);
        let is_thorough = budget.is_some_and(|it| it.states >= Budget::default().states);
        let mut usual = usual_budget(question, &engine, is_thorough);
        let limit = |(_, place): Limit| {
            let own = budget.as_mut().map(|it| *place(it)).filter(|it| it != place(&mut usual));
            RwSignal::new(own.map(grouped).unwrap_or_default())
        };
        let limits = LIMITS.map(limit);
        let seconds = budget.and_then(|it| it.timeout_ms).map(|ms| f64::from(ms) / 1000.0);
        Fields {
            engine: RwSignal::new(engine.into()),
            effort: RwSignal::new(EFFORTS[usize::from(is_thorough)].0.to_owned()),
            limits,
            deadline: RwSignal::new(seconds.map(|it| it.to_string()).unwrap_or_default()),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>) -> AnyView {
        let reading = Session::current().checker.reading;
        let engines = Memo::new(move |_| {
            let reading = reading.read();
            let able =
                reading.engines.iter().filter(|it| it.questions.contains(&kind.get().to_string()));
            let named = able.map(|it| (it.name.clone(), it.name.clone()));
            Vec::from_iter(offers(ENGINES).into_iter().chain(named))
        });
        // An engine that the list no longer shows must not stay chosen.
        Effect::new(move || {
            if engines.read().iter().all(|(name, _)| *name != *self.engine.read_untracked()) {
                self.engine.set(EngineChoice::Auto.into());
            }
        });
        view! {
            <div class="wide pair">
                {choice("Engine", engines, self.engine)}
                {choice("Effort", offers(EFFORTS), self.effort)}
            </div>
        }
        .into_any()
    }

    pub fn limits_view(self, question: Signal<Question>) -> AnyView {
        let usual = Memo::new(move |_| self.usual(&question.read()));
        let limit = |(&(label, place), &value): (&Limit, &RwSignal<String>)| {
            text(label, Signal::derive(move || grouped(*place(&mut usual.get()))), value)
        };
        view! {
            <div class="wide limits">
                {LIMITS.iter().zip(&self.limits).map(limit).collect_view()}
                {text(DEADLINE, "None", self.deadline)}
            </div>
        }
        .into_any()
    }

    fn usual(self, question: &Question) -> Budget {
        usual_budget(question, &self.engine.get().into(), *self.effort.read() == THOROUGH)
    }

    pub fn chosen(self, question: &Question) -> Result<(EngineChoice, Budget), String> {
        let mut budget = self.usual(question);
        for ((label, place), field) in LIMITS.into_iter().zip(self.limits) {
            if let Some(limit) = whole(label, field)? {
                *place(&mut budget) = limit;
            }
        }
        budget.timeout_ms = filled(self.deadline).map(|it| milliseconds(&it)).transpose()?;
        Ok((self.engine.get().into(), budget))
    }
}

fn usual_budget(question: &Question, engine: &EngineChoice, is_thorough: bool) -> Budget {
    let (quick, thorough) = (Budget::quick(), Budget::default());
    let calls_for_solver = question.kind == QuestionKind::Solve
        || question.kind.is_of_design()
        || !question.options.free.is_empty()
        || !question.options.assume.is_empty()
        || question.options.solving.why
        || *engine != EngineChoice::Auto;
    match question.kind {
        _ if is_thorough => thorough,
        // A sweep's size is chosen by its ranges.
        QuestionKind::Sweep => Budget { runs: thorough.runs, memory: thorough.memory, ..quick },
        _ if calls_for_solver => Budget { solver_timeout_ms: thorough.solver_timeout_ms, ..quick },
        _ => quick,
    }
}

fn milliseconds(seconds: &str) -> Result<u32, String> {
    let read = seconds.parse::<f64>().ok().map(|it| (it * 1000.0).ceil());
    let read = read.filter(|it| (1.0..=f64::from(u32::MAX)).contains(it));
    read.map(|it| it as u32).ok_or_else(|| {
        format!("the deadline takes a number of seconds above 0, and not `{seconds}`")
    })
}
