//! A loaded model, and the running of jobs on it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use assay_lowering::{Setup, lower, stated_subjects};
use assay_model::{ElementId, Kind, Model};
use assay_report::hunting::Freeable;
use assay_report::{
    Budget, Diagnostic, EngineChoice, Environment, Question, QuestionKind, Report, Request, Source,
    Step, Verdict, Witness,
};
use assay_runtime::ir::{Program, Property, Refusal};

use crate::evidence::{Basis, read_inputs, replay};
use crate::hunting::freeable;
use crate::job::{Product, Topic, Work};
use crate::locator::Locator;
use crate::prepared::Prepared;
use crate::survey::survey;
use crate::task::is_condition;
use crate::tools::{Caller, ToolLog};
use crate::transcript::transcribed;
use crate::walk::{Coverage, Method, Route};
use crate::{Coordinator, Event, Host, Job, JobResult, Registry, Ruling, Task, design, temporal};

/// The parts and machines, beyond those that state a question, whose attributes are listed.
const MOST_OFFERED: usize = 300;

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

    /// The elements that `verify` asks about, in written order.
    pub fn subjects(&self) -> Vec<String> {
        let stated = stated_subjects(&self.model).into_iter();
        stated.map(|it| self.model.qualified_name(it)).collect()
    }

    /// What a question may free, by the name of each of those, and of each other part and machine.
    pub fn freeable(&self) -> BTreeMap<String, Vec<Freeable>> {
        let others = self.in_packages(&[Kind::Part, Kind::State]).take(MOST_OFFERED);
        let all = stated_subjects(&self.model).into_iter().chain(others);
        all.map(|it| (self.model.qualified_name(it), freeable(&self.model, it))).collect()
    }

    /// The subjects that a kind of question suits. This lowers each of them.
    pub fn candidates(&self, kind: QuestionKind) -> Vec<String> {
        let suits = |&subject: &ElementId| {
            lower(&self.model, &Setup::new(subject)).map_or(true, |program| match kind {
                QuestionKind::Run | QuestionKind::Sweep => true,
                QuestionKind::Holds | QuestionKind::Solve => !program.properties.is_empty(),
                _ => program.ending.is_some(),
            })
        };
        let mut subjects = stated_subjects(&self.model);
        if matches!(kind, QuestionKind::Run | QuestionKind::Sweep) {
            subjects
                .extend(self.runnable().filter(|it| !subjects.contains(it)).collect::<Vec<_>>());
        }
        subjects.retain(suits);
        subjects.iter().map(|&it| self.model.qualified_name(it)).collect()
    }

    /// The calcs and constraints of the user's packages, which can be run though they state nothing.
    fn runnable(&self) -> impl Iterator<Item = ElementId> {
        self.in_packages(&[Kind::Calc, Kind::Constraint])
    }

    fn in_packages(&self, kinds: &'static [Kind]) -> impl Iterator<Item = ElementId> {
        let mut pending: Vec<_> = self.model.roots().iter().rev().copied().collect();
        let walk = std::iter::from_fn(move || {
            let element = pending.pop()?;
            if self.model.element(element).kind == Kind::Package {
                pending.extend(self.model.members(element).iter().rev());
            }
            Some(element)
        });
        walk.filter(|&it| kinds.contains(&self.model.element(it).kind))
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

    pub(crate) fn setup(&self, topic: &Topic, budget: Budget) -> Result<Setup, String> {
        let options = &topic.question.options;
        options.stepping.iter().try_for_each(|it| it.check_size())?;
        let subject = self.model.find(&topic.question.subject)?;
        let study = design::study(&self.model, &topic.question, subject)?;
        Ok(Setup {
            subject,
            has_failures: options.design.failures
                || topic.question.kind == QuestionKind::FaultTree && study.is_none(),
            study,
            owners: self.model.owners_in(&topic.question.subject),
            settings: options.set.clone(),
            varied: Vec::new(),
            free: options.free.clone(),
            assumptions: options.assume.clone(),
            is_solving: topic.question.kind == QuestionKind::Solve,
            frees_variants: topic.question.kind == QuestionKind::Holds,
            released: Vec::new(),
            has_monitors: matches!(
                topic.question.kind,
                QuestionKind::Holds | QuestionKind::Run | QuestionKind::Sweep
            ),
            temporal: options.temporal.clone(),
            solving: options.solving.clone(),
            arguments: options.args.clone(),
            expression: options.expression.clone(),
            properties: topic.properties.clone(),
            watches: options.stepping.iter().flat_map(|it| it.watches.clone()).collect(),
            draws_flow: options.stepping.is_some(),
            events: options.events.clone(),
            is_open: topic.question.environment() == Environment::Open,
            horizon: options.horizon.clone(),
            statements_as_written: options.statements_written,
            keep_expired: options.keep_expired,
            keep_unaccepted: options.keep_unaccepted,
            queue_capacity: budget.queue,
            is_strict: self.is_strict,
        })
    }

    pub(crate) fn prepare(
        &self,
        setup: Setup,
        topic: &Topic,
        budget: Budget,
    ) -> Result<Rc<Prepared>, Refusal> {
        // Only a sweep is prepared from more than its setup.
        let is_sweep = |it: &Topic| it.question.kind == QuestionKind::Sweep;
        if let Some((known, spent, prepared)) = &*self.last.borrow()
            && prepared.setup == setup
            && (!is_sweep(known) && !is_sweep(topic) || (known, *spent) == (topic, budget))
        {
            return Ok(Rc::clone(prepared));
        }
        let prepared = Rc::new(Prepared::new(&self.model, setup, topic, budget)?);
        self.last.replace(Some((topic.clone(), budget, Rc::clone(&prepared))));
        Ok(prepared)
    }

    fn with_task<T>(
        &self,
        job: &Job,
        judged: &[String],
        host: &mut dyn Host,
        log: &mut ToolLog,
        work: impl FnOnce(&Task) -> T,
    ) -> Result<T, String> {
        let question = &job.topic.question;
        let setup = self.setup(&job.topic, job.budget)?;
        let prepared =
            self.prepare(setup, &job.topic, job.budget).map_err(|it| it.problem.message)?;
        let Prepared { setup, system, names, grid } = &*prepared;
        let is_claim = setup.expression.is_none()
            && (!setup.properties.is_empty()
                || is_condition(self.model.element(setup.subject).kind));
        let crew = host.crew();
        let (host, locator) = (RefCell::new(host), self.locator());
        let limit = job.budget.timeout_ms;
        let inputs = match &question.options.solving.inputs {
            none if none.is_empty() => Vec::new(),
            texts => read_inputs(system.program(), texts)?,
        };
        let tools = Caller::new(&self.model, system.program(), &host, job.budget);
        let done = work(&Task {
            question,
            budget: job.budget,
            system,
            properties: &watched(system.program(), question, judged, is_claim)?,
            inputs: &inputs,
            is_claim,
            model: &self.model,
            setup,
            grid: grid.as_ref(),
            names,
            locate: &|place| locator.locate(place),
            progress: &|stats| host.borrow_mut().progress(stats),
            elapsed_ms: &|| host.borrow().elapsed_ms(),
            crew: &*crew,
            tools: &tools,
            open_solver: &|| host.borrow_mut().solver(),
            is_late: &|| {
                let host = host.borrow();
                host.is_stopped() || limit.is_some_and(|limit| host.elapsed_ms() >= limit.into())
            },
        });
        *log = tools.into_log();
        Ok(done)
    }
}

fn watched<'p>(
    program: &'p Program,
    question: &Question,
    judged: &[String],
    is_claim: bool,
) -> Result<Vec<&'p Property>, String> {
    let lowered = || program.properties.iter().filter(|it| it.clauses.is_ok());
    let find = |name: &String| {
        let found = program.properties.iter().find(|it| it.is_lowered() && it.name == *name);
        found.ok_or_else(|| format!("the subject has no property `{name}`"))
    };
    match question.kind {
        QuestionKind::Run => Ok(lowered().filter(|it| it.is_asserted || is_claim).collect()),
        QuestionKind::Solve | QuestionKind::Consistency | QuestionKind::Sweep => {
            Ok(lowered().collect())
        }
        _ if program.design.decomposition.is_some() => Ok(lowered().collect()),
        _ => judged.iter().map(find).collect(),
    }
}

/// Replays a witness that came from elsewhere, and gives the verdict that it witnesses.
fn confirm(task: &Task, claimed: &Witness) -> Result<Option<Verdict>, String> {
    let route: Route = claimed.schedule.parse()?;
    if route.turns() > task.budget.depth as usize + 2 {
        return Err("the witness is longer than the depth bound".to_owned());
    }
    let inputs = &read_inputs(task.program(), &claimed.input_texts())?;
    let task = &Task { inputs, ..*task };
    let mut verdict = None;
    let properties = task.properties.iter().copied().map(Some).chain([None]);
    for property in properties {
        let replayed = replay(*task, &route, task.listed_steps())?;
        compare(claimed, replayed.witness())?;
        if matches!(task.question.kind, QuestionKind::Solve | QuestionKind::Consistency) {
            return Ok(Some(Ruling::satisfied(*task, Vec::new()).verdict()));
        }
        let coverage = &Coverage::new(Method::Runs, task.program());
        let basis = Basis { task: *task, coverage };
        let shown = Ruling::witnessed(&basis, replayed.counterexample(property)).verdict();
        let of_runs =
            || temporal::confirm(*task, property.filter(|it| !it.is_invariant())?, claimed);
        verdict = verdict.or_else(of_runs).or(shown.is_witnessed().then_some(shown));
    }
    Ok(verdict)
}

/// Wording and places may change from one version to the next. What a step does may not.
fn compare(claimed: &Witness, actual: &Witness) -> Result<(), String> {
    if claimed.length() != actual.length() || claimed.events != actual.events {
        return Err("the witness's steps are not those of its schedule".to_owned());
    }
    let is_true = |step: &Step| {
        let mut steps = [&actual.start].into_iter().chain(&actual.steps);
        steps.any(|it| {
            (it.number, &it.states, &it.values) == (step.number, &step.states, &step.values)
        })
    };
    let mut steps = [&claimed.start].into_iter().chain(&claimed.steps);
    match steps.find(|step| !is_true(step)) {
        Some(step) => Err(format!("step {} of the witness replays differently", step.number)),
        None => Ok(()),
    }
}
