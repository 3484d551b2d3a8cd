//! The one coordinator of both hosts. It never blocks: events go in, jobs come out, and results are
//! folded in plan order, so the report does not depend on which job finishes first.

mod group;
mod topics;

use std::collections::BTreeMap;

use assay_report::{
    Activity, Answer, Ask, Diagnostic, QuestionKind, Report, Request, Severity, Stats, Verdict,
};
use rustc_hash::FxHashSet;

use self::group::Group;
use self::topics::topics;
use crate::job::{Product, Survey, Work};
use crate::plan::LATE;
use crate::subject::name_subjects;
use crate::{Event, Job, JobId, JobResult, Pace, Workspace, design};

const STOPPED: &str = "the work was stopped";

pub struct Coordinator {
    request: Request,
    diagnostics: Vec<Diagnostic>,
    groups: Vec<Group>,
    /// The groups before this one have had their survey handed out.
    next_survey: usize,
    running: BTreeMap<JobId, Out>,
    issued: u32,
    pace: Pace,
    elapsed_ms: u64,
}

/// A job that is out.
struct Out {
    group: usize,
    /// The first job of its attempt, by which the plans know it.
    lead: JobId,
    activity: Activity,
}

impl Coordinator {
    pub fn new(workspace: &Workspace, mut request: Request) -> Self {
        let mut diagnostics = workspace.diagnostics();
        if let Ask::Questions(questions) = &mut request.ask {
            let asked = std::mem::take(questions).into_iter();
            questions.extend(asked.flat_map(|it| design::expand(&workspace.model, it)));
        }
        if let Err(missing) = name_subjects(workspace, &mut request.ask) {
            diagnostics.push(*missing);
            request.ask = Ask::Validate;
        }
        let mut topics = topics(workspace, &request.ask).unwrap_or_else(|errors| {
            diagnostics.extend(errors);
            Vec::new()
        });
        if let Err(message) = workspace.check_engine(&request.engine) {
            diagnostics.push(Diagnostic::error("unknown-engine", message));
            topics.clear();
        }
        Coordinator {
            request,
            diagnostics,
            groups: topics.into_iter().map(Group::new).collect(),
            next_survey: 0,
            running: BTreeMap::new(),
            issued: 0,
            pace: Pace::of(1),
            elapsed_ms: 0,
        }
    }

    pub fn with_pace(self, pace: Pace) -> Self {
        Coordinator { pace, ..self }
    }

    /// Tells it the time since the request was made. Past the deadline no further engine starts,
    /// and those at work end by themselves.
    pub fn tick(&mut self, elapsed_ms: u64) {
        self.elapsed_ms = elapsed_ms;
        if self.request.budget.timeout_ms.is_some_and(|limit| elapsed_ms >= limit.into()) {
            for group in &mut self.groups[self.next_survey..] {
                group.adopt(Survey::failed(&group.topic, LATE), &self.request);
            }
            self.next_survey = self.groups.len();
            let plans = self.groups.iter_mut().flat_map(|group| &mut group.plans);
            plans.for_each(|plan| plan.expire(LATE));
        }
    }

    /// `None` while nothing is ready. Surveys go first, so that the questions are soon all known.
    pub fn next_job(&mut self) -> Option<Job> {
        let (id, request) = (JobId(self.issued), &self.request);
        let (group, (lead, topic, work)) = match self.groups.get(self.next_survey) {
            Some(group) => {
                let work =
                    Work::Survey { engine: request.engine.clone(), is_verify: self.is_verify() };
                self.next_survey += 1;
                (self.next_survey - 1, (id, group.topic.clone(), work))
            }
            None => (self.groups.iter_mut().enumerate())
                .find_map(|(index, group)| Some((index, group.start(id, request, self.pace)?)))?,
        };
        self.issued += 1;
        let (engine, task) = match &work {
            Work::Survey { .. } => (None, "planning".to_owned()),
            Work::Answer { engine, share, .. } => (Some(engine.clone()), share.part.task()),
            Work::Replay { .. } => (None, "replaying a witness".to_owned()),
        };
        let is_free = |worker: &u32| self.running.values().all(|it| it.activity.worker != *worker);
        let (worker, subject) = ((0..).find(is_free)?, topic.question.subject.clone());
        let activity = Activity { worker, subject, engine, task, stats: Stats::default() };
        let needs_solver = self.groups[group].needs_solver(lead);
        self.running.insert(id, Out { group, lead, activity });
        Some(Job {
            id,
            elapsed_ms: self.elapsed_ms,
            needs_solver,
            topic,
            budget: request.budget,
            work,
        })
    }

    /// An event of a job that is no longer out is ignored.
    pub fn handle(&mut self, event: Event) {
        let (job, outcome) = match event {
            Event::Progress { job, stats } => return self.progress(job, stats),
            Event::Finished { job, result: JobResult(product, tools) } => {
                if let Some(out) = self.running.get(&job) {
                    let plans = self.groups[out.group].attempts_of(out.lead);
                    plans.for_each(|(plan, _)| plan.tools.merge(&tools));
                }
                (job, Ok(product))
            }
            Event::Crashed { job, message } => (job, Err(format!("its worker crashed: {message}"))),
        };
        let Some(Out { group, lead, .. }) = self.running.remove(&job) else {
            return;
        };
        let (group, request) = (&mut self.groups[group], &self.request);
        match outcome {
            Ok(Product::Survey(survey)) => group.adopt(survey, request),
            Ok(Product::Yield(result)) => group.take(lead, job, result, request),
            Ok(Product::Replay(shown)) => group.replayed(job, &shown),
            Ok(Product::Fault(reason)) | Err(reason) if group.is_surveyed => {
                group.crash(lead, &reason)
            }
            Ok(Product::Fault(reason)) | Err(reason) => {
                group.adopt(Survey::failed(&group.topic, &reason), request)
            }
        }
        if !group.is_working_on(lead) {
            self.running.retain(|_, out| out.lead != lead);
        }
    }

    /// Keeps what is finished, and marks the rest with how far it got.
    pub fn cancel(&mut self) {
        self.running.clear();
        self.next_survey = self.groups.len();
        self.groups.iter_mut().for_each(|group| group.cancel(STOPPED, &self.request));
    }

    pub fn is_finished(&self) -> bool {
        self.running.is_empty() && self.groups.iter().all(Group::is_finished)
    }

    /// What is known so far. The host fills in the cost.
    pub fn report(&self) -> Report {
        let lowering = self.groups.iter().flat_map(|group| &group.diagnostics);
        let mut seen = FxHashSet::default();
        let mut diagnostics: Vec<_> = (self.diagnostics.iter().chain(lowering))
            .filter(|&diagnostic| seen.insert(diagnostic))
            .cloned()
            .collect();
        let answers =
            Vec::from_iter(self.groups.iter().flat_map(|it| it.answers(self.is_verify())));
        if self.is_finished() && diagnostics.iter().all(|it| it.severity != Severity::Error) {
            diagnostics.extend(self.warning(&answers));
        }
        let mut work = Vec::from_iter(self.running.values().map(|it| it.activity.clone()));
        work.sort_by_key(|activity| activity.worker);
        Report { work, ..Report::new(diagnostics, answers) }
    }

    /// Of something that the request asked for, and that came to nothing.
    fn warning(&self, answers: &[Answer]) -> Option<Diagnostic> {
        let assumes_fairness = |it: &Answer| !it.question.options.temporal.fair.is_empty();
        let may_rest_on_fairness = |Answer { question, conclusion, remark, .. }: &Answer| {
            let is_open = conclusion.verdict == Verdict::NotCovered && remark.is_none();
            !conclusion.temporal.fairness.is_empty()
                || question.kind == QuestionKind::Holds && is_open
        };
        let (code, message) = if self.is_verify() && answers.is_empty() {
            (
                "nothing-to-verify",
                "the model states no constraint, requirement, case or behaviour to check",
            )
        } else if answers.iter().any(assumes_fairness) && !answers.iter().any(may_rest_on_fairness)
        {
            (
                "unused-fairness",
                "fairness changes nothing here: no `existence` or `response` was judged",
            )
        } else {
            return None;
        };
        Some(Diagnostic { severity: Severity::Warning, ..Diagnostic::error(code, message) })
    }

    fn is_verify(&self) -> bool {
        matches!(self.request.ask, Ask::Verify(_))
    }

    fn progress(&mut self, job: JobId, stats: Stats) {
        if let Some(out) = self.running.get_mut(&job) {
            out.activity.stats = stats;
            self.groups[out.group].progress(out.lead, stats);
        }
    }
}
