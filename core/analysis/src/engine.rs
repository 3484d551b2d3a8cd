//! The contract that every analysis meets, and the registry of those that do.

use assay_report::{Budget, Listing, Question, QuestionKind, Strength};
use assay_runtime::ir::Program;
use serde::{Deserialize, Serialize};

use crate::engines::{Check, Explore, Prove, Run, Smt, Solve, Structure, Sweep};
use crate::hunting::{Cover, Hunt, Sequences};
use crate::split::{Share, Yield};
use crate::{Host, Ruling, Task};

pub trait Engine {
    fn describe(&self) -> Description;

    /// What it lacks on every host. It is then listed as such, and refuses every question.
    fn lack(&self) -> Option<String> {
        None
    }

    /// Whether it can do nothing without `Task::solver`.
    fn needs_solver(&self) -> bool {
        false
    }

    /// Whether it does better with a solver, though it runs without one.
    fn may_use_solver(&self, _question: &Question, _program: &Program, _budget: Budget) -> bool {
        false
    }

    /// Whether it answers for every value of the inputs that a question leaves free.
    fn frees_inputs(&self) -> bool {
        false
    }

    /// Whether it judges a property that has no clauses. No other engine is ever given one.
    fn judges_runs(&self) -> bool {
        false
    }

    /// Where `auto` tries it, lowest first. `None` leaves it out of the plan unless it is named.
    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8>;

    /// How long `auto` keeps it in the plan.
    fn need(&self, _question: &Question) -> Need {
        match self.describe().authority {
            Strength::Proved => Need::UntilSettled,
            _ => Need::UntilAnswered,
        }
    }

    /// Says, before any work, why it cannot answer a kind of question that it describes.
    fn covers(&self, _kind: QuestionKind, _program: &Program) -> Result<(), String> {
        Ok(())
    }

    /// One ruling for each property of a `holds` task, and otherwise one.
    fn run(&self, task: &Task) -> Vec<Ruling>;

    /// Does one job's share of `run`. The shares must come to the same rulings as the whole.
    fn share(&self, task: &Task, _share: &Share) -> Yield {
        Yield::Rulings(self.run(task))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Need {
    /// Until another engine has any verdict.
    UntilAnswered,
    /// Until another has a proof or a witness, since it could still find one.
    UntilSettled,
    /// The same, and also after a complete search to the depth bound, since it may prove the rest.
    UntilClosed,
    /// The question wants its evidence too.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    pub name: &'static str,
    pub summary: &'static str,
    pub questions: &'static [QuestionKind],
    /// The strongest universal claim that it can earn.
    pub authority: Strength,
    pub bounds: &'static [&'static str],
}

#[derive(Default)]
pub struct Registry {
    /// In name order.
    engines: Vec<Box<dyn Engine>>,
}

impl Registry {
    pub fn standard() -> Self {
        Registry {
            engines: vec![
                Box::new(Check),
                Box::new(Cover),
                Box::new(Explore),
                Box::new(Hunt),
                Box::new(Prove),
                Box::new(Run),
                Box::new(Sequences),
                Box::new(Smt),
                Box::new(Solve),
                Box::new(Structure),
                Box::new(Sweep),
            ],
        }
    }

    /// A second engine of one name is an error, never a replacement.
    pub fn register(&mut self, engine: Box<dyn Engine>) -> Result<(), String> {
        let name = engine.describe().name;
        match (self.engines).binary_search_by_key(&name, |known| known.describe().name) {
            Ok(_) => Err(format!("an engine named `{name}` is already registered")),
            Err(position) => {
                self.engines.insert(position, engine);
                Ok(())
            }
        }
    }

    pub fn descriptions(&self) -> Vec<Description> {
        self.engines().map(Engine::describe).collect()
    }

    pub fn listings(&self, host: &mut dyn Host) -> Vec<Listing> {
        let no_solver = host.solver().err();
        let listing = |engine: &dyn Engine| {
            let Description { name, summary, questions, authority, bounds } = engine.describe();
            let lack =
                engine.lack().or_else(|| no_solver.clone().filter(|_| engine.needs_solver()));
            Listing {
                name: name.to_owned(),
                summary: summary.to_owned(),
                questions: questions.iter().map(ToString::to_string).collect(),
                authority,
                bounds: bounds.iter().map(ToString::to_string).collect(),
                status: lack.unwrap_or_else(|| Listing::READY.to_owned()),
            }
        };
        self.engines().map(listing).collect()
    }

    pub(crate) fn engines(&self) -> impl Iterator<Item = &dyn Engine> {
        self.engines.iter().map(Box::as_ref)
    }

    pub(crate) fn find(&self, name: &str) -> Result<&dyn Engine, String> {
        let found = self.engines().find(|engine| engine.describe().name == name);
        found.ok_or_else(|| {
            if name.starts_with("tool:") {
                return format!("`{name}` answers only the steps that name it in `ToolExecution`");
            }
            let names: Vec<_> = self.engines().map(|it| it.describe().name).collect();
            let names = names.join(", ");
            format!("there is no engine `{name}`: choose one of auto, all, {names}")
        })
    }
}
