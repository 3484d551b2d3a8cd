//! The one coordinator of both hosts. It never blocks: events go in, jobs come out, and results are
//! folded in plan order, so the report does not depend on which job finishes first.

use std::collections::BTreeMap;

use assay_report::{
    Activity, Ask, Diagnostic, EngineChoice, Question, QuestionKind, Report, Request, Severity,
    Stats, Verdict,
};
use rustc_hash::FxHashSet;

use crate::hunting::questions_of_verify;
use crate::job::{Product, Survey, Topic, Work};
use crate::plan::{Attempt, LATE, Plan, Replaying};
use crate::split::{Part, Share, Split, Yield};
use crate::subject::name_subjects;
use crate::{Event, Job, JobId, JobResult, Pace, Ruling, Workspace, design};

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

/// An attempt that goes on in many jobs.
struct Shared {
    lead: JobId,
    topic: Topic,
    engine: String,
    judged: Vec<String>,
    /// `None` until the first job is done.
    split: Option<Box<Split>>,
}

/// The questions of one topic.
struct Group {
    topic: Topic,
    is_surveyed: bool,
    diagnostics: Vec<Diagnostic>,
    plans: Vec<Plan>,
    shared: Vec<Shared>,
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
        let group = |topic| Group {
            topic,
            is_surveyed: false,
            diagnostics: Vec::new(),
            plans: Vec::new(),
            shared: Vec::new(),
        };
        Coordinator {
            request,
            diagnostics,
            groups: topics.into_iter().map(group).collect(),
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
        if !group.shared.iter().any(|it| it.lead == lead) {
            self.running.retain(|_, out| out.lead != lead);
        }
    }

    /// Keeps what is finished, and marks the rest with how far it got.
    pub fn cancel(&mut self) {
        self.running.clear();
        self.next_survey = self.groups.len();
        for group in &mut self.groups {
            if !group.is_surveyed {
                group.adopt(Survey::failed(&group.topic, STOPPED), &self.request);
            }
            group.shared.clear();
            group.plans.iter_mut().for_each(|plan| plan.cancel(0, STOPPED));
        }
    }

    pub fn is_finished(&self) -> bool {
        let is_finished =
            |group: &Group| group.is_surveyed && group.plans.iter().all(Plan::is_finished);
        self.running.is_empty() && self.groups.iter().all(is_finished)
    }

    /// What is known so far. The host fills in the cost.
    pub fn report(&self) -> Report {
        let lowering = self.groups.iter().flat_map(|group| &group.diagnostics);
        let mut seen = FxHashSet::default();
        let mut diagnostics: Vec<_> = (self.diagnostics.iter().chain(lowering))
            .filter(|&diagnostic| seen.insert(diagnostic))
            .cloned()
            .collect();
        let plans = self.groups.iter().flat_map(|group| &group.plans);
        let answers: Vec<_> = plans.map(|plan| plan.answer(self.is_verify())).collect();
        let has_errors = diagnostics.iter().any(|it| it.severity == Severity::Error);
        if self.is_verify() && self.is_finished() && answers.is_empty() && !has_errors {
            let message = "the model states no constraint, requirement, case or behaviour to check";
            diagnostics.push(Diagnostic {
                severity: Severity::Warning,
                ..Diagnostic::error("nothing-to-verify", message)
            });
        }
        let mut work = Vec::from_iter(self.running.values().map(|it| it.activity.clone()));
        work.sort_by_key(|activity| activity.worker);
        Report { work, ..Report::new(diagnostics, answers) }
    }

    fn is_verify(&self) -> bool {
        matches!(self.request.ask, Ask::Verify(_))
    }

    fn progress(&mut self, job: JobId, stats: Stats) {
        if let Some(out) = self.running.get_mut(&job) {
            out.activity.stats = stats;
            let group = &mut self.groups[out.group];
            let split = group.shared.iter().find(|it| it.lead == out.lead);
            let split = split.and_then(|it| it.split.as_ref());
            if split.is_none_or(|split| split.is_ending()) {
                group.advance(out.lead, stats);
            }
        }
    }
}

fn topics(workspace: &Workspace, ask: &Ask) -> Result<Vec<Topic>, Vec<Diagnostic>> {
    let questions = match ask {
        Ask::Validate => Vec::new(),
        Ask::Questions(questions) => questions.clone(),
        Ask::Verify(options) => {
            [questions_of_verify(workspace, options)?, design::stated(&workspace.model, options)]
                .concat()
        }
    };
    let mut topics: Vec<Topic> = Vec::new();
    for mut question in questions {
        let properties = Vec::from_iter(question.property.take());
        let can_share = question.kind == QuestionKind::Holds && !properties.is_empty();
        match topics.last_mut() {
            Some(last) if can_share && last.question == question && !last.properties.is_empty() => {
                last.properties.extend(properties);
            }
            _ => topics.push(Topic { question, properties }),
        }
    }
    Ok(topics)
}

impl Group {
    fn adopt(&mut self, survey: Survey, request: &Request) {
        let plan = |planned| Plan::new(planned, request.replay.is_some());
        self.is_surveyed = true;
        self.diagnostics = survey.diagnostics;
        self.plans = survey.questions.into_iter().map(plan).collect();
    }

    /// Starts the first attempt that is ready, with those of other properties that can share it.
    /// With none, goes on with one that has started.
    fn start(&mut self, job: JobId, request: &Request, pace: Pace) -> Option<(JobId, Topic, Work)> {
        let is_parallel = request.engine == EngineChoice::All;
        let ready = |(index, plan): (usize, &Plan)| Some((index, plan.ready(is_parallel)?));
        let Some((first, position)) = self.plans.iter().enumerate().find_map(ready) else {
            let replay = self.start_replay(job, request).map(|(topic, work)| (job, topic, work));
            return replay.or_else(|| self.shared.iter_mut().find_map(|it| it.next(job, pace)));
        };
        let leader = &self.plans[first];
        let topic = self.topic_of(leader);
        let engine = leader.attempts[position].0.engine.clone();
        let is_shared = |plan: &Plan| judged(plan).is_some() && !plan.is_alone;
        let end = if is_shared(leader) { self.plans.len() } else { first + 1 };
        let mut names = Vec::new();
        for (offset, plan) in self.plans[first..end].iter_mut().enumerate() {
            if offset == 0 || is_shared(plan) && plan.ready(is_parallel) == Some(position) {
                plan.attempts[position].1 = Attempt::Running(job, Stats::default());
                names.extend(judged(plan));
            }
        }
        let shared = Shared { lead: job, topic, engine, judged: names, split: None };
        let first = shared.job(Share { pace, part: Part::First });
        self.shared.push(shared);
        Some(first)
    }

    fn take(&mut self, lead: JobId, job: JobId, result: Yield, request: &Request) {
        let Some(shared) = self.shared.iter_mut().find(|it| it.lead == lead) else {
            return;
        };
        match (result, &mut shared.split) {
            (Yield::Rulings(rulings), _) => return self.rule(lead, rulings, request),
            (Yield::Split(first), split) => *split = Some(first),
            (part, Some(split)) => split.take(job, part),
            (_, None) => {}
        }
        let Some(split) = &mut shared.split else {
            return self.crash(lead, "the engine gave no ruling");
        };
        match (split.stats(), split.conclude()) {
            (_, Some(rulings)) => self.rule(lead, rulings, request),
            (stats, None) => self.advance(lead, stats),
        }
    }

    fn advance(&mut self, lead: JobId, stats: Stats) {
        for (plan, position) in self.attempts_of(lead) {
            plan.attempts[position].1 = Attempt::Running(lead, stats);
        }
    }

    fn start_replay(&mut self, job: JobId, request: &Request) -> Option<(Topic, Work)> {
        let witness = request.replay.as_ref()?;
        let index = (self.plans.iter()).position(|plan| plan.replay == Some(Replaying::Waiting))?;
        self.plans[index].replay = Some(Replaying::Running(job));
        let work = Work::Replay {
            witness: Box::new(witness.clone()),
            judged: Vec::from_iter(judged(&self.plans[index])),
        };
        Some((self.topic_of(&self.plans[index]), work))
    }

    fn needs_solver(&mut self, lead: JobId) -> bool {
        self.attempts_of(lead).any(|(plan, position)| plan.attempts[position].0.needs_solver)
    }

    fn topic_of(&self, plan: &Plan) -> Topic {
        Topic {
            question: Question { property: None, ..plan.planned.question.clone() },
            properties: self.topic.properties.clone(),
        }
    }

    fn attempts_of(&mut self, job: JobId) -> impl Iterator<Item = (&mut Plan, usize)> {
        self.plans.iter_mut().filter_map(move |plan| {
            let is_of_job =
                |(_, it): &(_, Attempt)| matches!(it, Attempt::Running(id, _) if *id == job);
            let position = plan.attempts.iter().position(is_of_job)?;
            Some((plan, position))
        })
    }

    fn rule(&mut self, job: JobId, rulings: Vec<Ruling>, request: &Request) {
        if rulings.len() < self.attempts_of(job).count() {
            return self.crash(job, "the engine gave no ruling");
        }
        self.shared.retain(|it| it.lead != job);
        for ((plan, position), ruling) in self.attempts_of(job).zip(rulings) {
            if ruling.is_late() {
                plan.expire(LATE);
            }
            if request.engine == EngineChoice::Auto {
                plan.prune(&ruling);
            }
            plan.attempts[position].1 = Attempt::Done(Box::new(ruling));
        }
    }

    fn replayed(&mut self, job: JobId, shown: &Result<Option<Verdict>, String>) {
        for plan in &mut self.plans {
            if plan.replay == Some(Replaying::Running(job)) {
                plan.replay = Some(Replaying::Done(shown.clone()));
            }
        }
    }

    /// A fault stops the plan, and is an error. Questions that shared the job try again one by one, so that a crash costs one answer.
    fn crash(&mut self, job: JobId, reason: &str) {
        self.replayed(job, &Err(reason.to_owned()));
        self.shared.retain(|it| it.lead != job);
        let sharers = self.attempts_of(job).count();
        let was_shared = sharers > 1;
        if sharers == 1 {
            let message = format!("the work on `{}` failed: {reason}", self.topic.question.subject);
            self.diagnostics.push(Diagnostic::error("engine-fault", message));
        }
        for (plan, position) in self.attempts_of(job) {
            if was_shared {
                plan.is_alone = true;
                plan.attempts[position].1 = Attempt::Waiting;
            } else {
                plan.attempts[position].1 = Attempt::Done(Box::new(Ruling::not_covered(reason)));
                plan.cancel(position, "an earlier engine had a fault");
            }
        }
    }
}

impl Shared {
    fn job(&self, share: Share) -> (JobId, Topic, Work) {
        let (engine, judged) = (self.engine.clone(), self.judged.clone());
        (self.lead, self.topic.clone(), Work::Answer { engine, judged, share })
    }

    fn next(&mut self, job: JobId, pace: Pace) -> Option<(JobId, Topic, Work)> {
        let part = self.split.as_mut()?.next(job)?;
        Some(self.job(Share { pace, part }))
    }
}

/// The property that an engine is to judge for this plan.
fn judged(plan: &Plan) -> Option<String> {
    let question = &plan.planned.question;
    (question.property.clone()).filter(|_| question.kind == QuestionKind::Holds)
}
