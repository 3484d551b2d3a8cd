//! From a job's topic to the task that an engine receives.

use std::cell::RefCell;
use std::rc::Rc;

use assay_lowering::Setup;
use assay_report::{Budget, Environment, Question, QuestionKind};
use assay_runtime::ir::{Program, Property, Refusal};

use super::Workspace;
use crate::evidence::read_inputs;
use crate::job::Topic;
use crate::prepared::Prepared;
use crate::task::is_condition;
use crate::tools::{Caller, ToolLog};
use crate::{Host, Job, Task, design};

impl Workspace {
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

    pub(super) fn with_task<T>(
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
