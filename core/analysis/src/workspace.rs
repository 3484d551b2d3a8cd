//! A loaded model, and the running of jobs on it.

mod catalogue;
mod preparation;

use std::cell::RefCell;
use std::rc::Rc;

use assay_model::Model;
use assay_report::{Budget, Diagnostic, EngineChoice, Report, Request, Source};

use crate::evidence::confirm;
use crate::job::{Product, Topic, Work};
use crate::locator::Locator;
use crate::prepared::Prepared;
use crate::survey::survey;
use crate::tools::ToolLog;
use crate::transcript::transcribed;
use crate::{Coordinator, Event, Host, Job, JobResult, Registry};

pub struct Workspace {
    pub(crate) model: Model,
    pub(crate) registry: Registry,
    sources: Vec<Source>,
    is_strict: bool,
    last: RefCell<Option<(Topic, Budget, Rc<Prepared>)>>,
}

impl Workspace {
    pub fn load(sources: Vec<Source>, strict: bool) -> Self {
        Workspace {
            model: Model::load(&sources, strict),
            registry: Registry::standard(),
            sources,
            is_strict: strict,
            last: RefCell::default(),
        }
    }

    pub fn with_registry(self, registry: Registry) -> Self {
        Workspace { registry, ..self }
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let locator = self.locator();
        (self.model.problems().iter().map(|it| locator.diagnose(it))).collect()
    }

    /// Answers a request on this thread.
    pub fn answer(&self, request: Request, host: &mut dyn Host) -> Report {
        let mut coordinator = Coordinator::new(self, request);
        while let Some(job) = coordinator.next_job() {
            let (job, result) = (job.id, self.run(&job, host));
            coordinator.handle(Event::Finished { job, result });
        }
        coordinator.report()
    }

    pub fn run(&self, job: &Job, host: &mut dyn Host) -> JobResult {
        let mut log = ToolLog::default();
        let product = match &job.work {
            Work::Survey { engine, is_verify } => {
                Product::Survey(survey(self, &job.topic, job.budget, engine, *is_verify))
            }
            Work::Answer { engine, judged, share } => (self.registry.find(engine))
                .and_then(|it| {
                    self.with_task(job, judged, host, &mut log, |task| {
                        transcribed(task, |task| it.share(task, share))
                    })
                })
                .map_or_else(Product::Fault, Product::Yield),
            Work::Replay { witness, judged } => Product::Replay(
                self.with_task(job, judged, host, &mut log, |it| confirm(it, witness)).flatten(),
            ),
        };
        JobResult(product, log)
    }

    pub(crate) fn locator(&self) -> Locator<'_> {
        Locator::new(&self.model, &self.sources)
    }

    pub(crate) fn check_engine(&self, choice: &EngineChoice) -> Result<(), String> {
        match choice {
            EngineChoice::Named(name) => self.registry.find(name).map(drop),
            EngineChoice::Auto | EngineChoice::All => Ok(()),
        }
    }
}
