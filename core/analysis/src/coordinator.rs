//! The one coordinator of both hosts. It never blocks: events go in, jobs come out, and results are
//! folded in plan order, so the report does not depend on which job finishes first.

use std::collections::BTreeMap;

use assay_report::{
    Ask, Diagnostic, EngineChoice, Question, QuestionKind, Report, Request, Severity, Stats,
    Verdict,
};
use rustc_hash::FxHashSet;

use crate::job::{Product, Survey, Topic, Work};
use crate::plan::{Attempt, Plan, Replaying};
use crate::{Event, Job, JobId, Ruling, Workspace};

const STOPPED: &str = "the work was stopped";

pub struct Coordinator {
    request: Request,
    diagnostics: Vec<Diagnostic>,
    groups: Vec<Group>,
    /// The groups before this one have had their survey handed out.
    next_survey: usize,
    /// The group of each job that is out.
    running: BTreeMap<JobId, usize>,
    issued: u32,
}

/// The questions of one topic.
struct Group {
    topic: Topic,
    is_surveyed: bool,
    diagnostics: Vec<Diagnostic>,
    plans: Vec<Plan>,
}

impl Coordinator {
    pub fn new(workspace: &Workspace, request: Request) -> Self {
        let mut diagnostics = workspace.diagnostics();
        let mut topics = topics(workspace, &request.ask);
        if let Err(message) = workspace.check_engine(&request.engine) {
            diagnostics.push(Diagnostic::error("unknown-engine", message));
            topics.clear();
        }
        let group =
            |topic| Group { topic, is_surveyed: false, diagnostics: Vec::new(), plans: Vec::new() };
        Coordinator {
            request,
            diagnostics,
            groups: topics.into_iter().map(group).collect(),
            next_survey: 0,
            running: BTreeMap::new(),
            issued: 0,
        }
    }

    /// `None` while nothing is ready. Surveys go first, so that the questions are soon all known.
    pub fn next_job(&mut self) -> Option<Job> {
        let (id, request) = (JobId(self.issued), &self.request);
        let (index, (topic, work)) = match self.groups.get(self.next_survey) {
            Some(group) => {
                let work =
                    Work::Survey { engine: request.engine.clone(), is_verify: self.is_verify() };
                self.next_survey += 1;
                (self.next_survey - 1, (group.topic.clone(), work))
            }
            None => (self.groups.iter_mut().enumerate())
                .find_map(|(index, group)| Some((index, group.start(id, request)?)))?,
        };
        self.issued += 1;
        self.running.insert(id, index);
        Some(Job { id, topic, budget: request.budget, work })
    }

    /// An event of a job that is no longer out is ignored.
    pub fn handle(&mut self, event: Event) {
        let (job, outcome) = match event {
            Event::Progress { job, stats } => return self.progress(job, stats),
            Event::Finished { job, result } => (job, Ok(result.0)),
            Event::Crashed { job, message } => (job, Err(format!("its worker crashed: {message}"))),
        };
        let Some(index) = self.running.remove(&job) else {
            return;
        };
        let (group, request) = (&mut self.groups[index], &self.request);
        match outcome {
            Ok(Product::Survey(survey)) => group.adopt(survey, request),
            Ok(Product::Rulings(rulings)) => group.rule(job, rulings, request),
            Ok(Product::Replay(shown)) => group.replayed(job, &shown),
            Err(reason) if group.is_surveyed => group.crash(job, &reason),
            Err(reason) => group.adopt(Survey::failed(&group.topic, &reason), request),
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
            group.plans.iter_mut().for_each(|plan| plan.cancel(STOPPED));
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
        Report::new(diagnostics, answers)
    }

    fn is_verify(&self) -> bool {
        matches!(self.request.ask, Ask::Verify(_))
    }

    fn progress(&mut self, job: JobId, stats: Stats) {
        if let Some(&index) = self.running.get(&job) {
            for (plan, position) in self.groups[index].attempts_of(job) {
                plan.attempts[position].1 = Attempt::Running(job, stats);
            }
        }
    }
}

fn topics(workspace: &Workspace, ask: &Ask) -> Vec<Topic> {
    let questions = match ask {
        Ask::Validate => Vec::new(),
        Ask::Questions(questions) => questions.clone(),
        Ask::Verify(options) => (workspace.subjects().into_iter())
            .map(|subject| Question {
                options: options.clone(),
                ..Question::new(QuestionKind::Holds, subject)
            })
            .collect(),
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
    topics
}

impl Group {
    fn adopt(&mut self, survey: Survey, request: &Request) {
        let plan = |planned| Plan::new(planned, request.replay.is_some());
        self.is_surveyed = true;
        self.diagnostics = survey.diagnostics;
        self.plans = survey.questions.into_iter().map(plan).collect();
    }

    /// Starts the first attempt that is ready, with those of other properties that can share it.
    fn start(&mut self, job: JobId, request: &Request) -> Option<(Topic, Work)> {
        let is_parallel = request.engine == EngineChoice::All;
        let ready = |(index, plan): (usize, &Plan)| Some((index, plan.ready(is_parallel)?));
        let Some((first, position)) = self.plans.iter().enumerate().find_map(ready) else {
            return self.start_replay(job, request);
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
        Some((topic, Work::Answer { engine, judged: names }))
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
        let mut rulings = rulings.into_iter();
        for (plan, position) in self.attempts_of(job) {
            let ruling = (rulings.next())
                .unwrap_or_else(|| Ruling::not_covered("the engine gave no ruling"));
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

    /// Questions that shared the job try again one by one, so that a crash costs one answer.
    fn crash(&mut self, job: JobId, reason: &str) {
        self.replayed(job, &Err(reason.to_owned()));
        let was_shared = self.attempts_of(job).count() > 1;
        for (plan, position) in self.attempts_of(job) {
            if was_shared {
                plan.is_alone = true;
                plan.attempts[position].1 = Attempt::Waiting;
            } else {
                plan.attempts[position].1 = Attempt::Done(Box::new(Ruling::not_covered(reason)));
                plan.cancel("an earlier engine's worker crashed");
            }
        }
    }
}

/// The property that an engine is to judge for this plan.
fn judged(plan: &Plan) -> Option<String> {
    let question = &plan.planned.question;
    (question.property.clone()).filter(|_| question.kind == QuestionKind::Holds)
}
