//! The questions of one topic, and which of them share a job.

use assay_report::{
    Answer, Diagnostic, End, EngineChoice, Question, QuestionKind, Request, Stats, Verdict,
};

use crate::job::{Survey, Topic, Work};
use crate::plan::{Attempt, LATE, Plan, Replaying};
use crate::split::{Part, Share, Split, Yield};
use crate::{JobId, Pace, Ruling};

pub struct Group {
    pub topic: Topic,
    pub is_surveyed: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub plans: Vec<Plan>,
    shared: Vec<Shared>,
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

impl Group {
    pub fn new(topic: Topic) -> Self {
        let (diagnostics, plans, shared) = Default::default();
        Group { topic, is_surveyed: false, diagnostics, plans, shared }
    }

    pub fn is_finished(&self) -> bool {
        self.is_surveyed && self.plans.iter().all(Plan::is_finished)
    }

    /// Whether the attempt that this job leads still wants its jobs.
    pub fn is_working_on(&self, lead: JobId) -> bool {
        self.shared.iter().any(|it| it.lead == lead)
    }

    /// Keeps what is finished, and marks the rest with how far it got.
    pub fn cancel(&mut self, reason: &str, request: &Request) {
        if !self.is_surveyed {
            self.adopt(Survey::failed(&self.topic, reason), request);
        }
        self.shared.clear();
        self.plans.iter_mut().for_each(|plan| plan.cancel(0, reason));
    }

    /// While an attempt is split, its progress is that of the parts that are done.
    pub fn progress(&mut self, lead: JobId, stats: Stats) {
        let split = self.shared.iter().find(|it| it.lead == lead).and_then(|it| it.split.as_ref());
        if split.is_none_or(|split| split.is_ending()) {
            self.advance(lead, stats);
        }
    }

    pub fn answers(&self, is_verify: bool) -> Vec<Answer> {
        let answers = Vec::from_iter(self.plans.iter().map(|plan| plan.answer(is_verify)));
        match answers.split_last() {
            Some((last, others)) if is_verify && only_repeats(last, others) => others.to_vec(),
            _ => answers,
        }
    }

    pub fn adopt(&mut self, survey: Survey, request: &Request) {
        let plan = |planned| Plan::new(planned, request.replay.is_some());
        self.is_surveyed = true;
        self.diagnostics = survey.diagnostics;
        self.plans = survey.questions.into_iter().map(plan).collect();
    }

    /// Starts the first attempt that is ready, with those of other properties that can share it.
    /// With none, goes on with one that has started.
    pub fn start(
        &mut self,
        job: JobId,
        request: &Request,
        pace: Pace,
    ) -> Option<(JobId, Topic, Work)> {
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

    pub fn take(&mut self, lead: JobId, job: JobId, result: Yield, request: &Request) {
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

    pub fn needs_solver(&mut self, lead: JobId) -> bool {
        self.attempts_of(lead).any(|(plan, position)| plan.attempts[position].0.needs_solver)
    }

    fn topic_of(&self, plan: &Plan) -> Topic {
        Topic {
            question: Question { property: None, ..plan.planned.question.clone() },
            properties: self.topic.properties.clone(),
        }
    }

    pub fn attempts_of(&mut self, job: JobId) -> impl Iterator<Item = (&mut Plan, usize)> {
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

    pub fn replayed(&mut self, job: JobId, shown: &Result<Option<Verdict>, String>) {
        for plan in &mut self.plans {
            if plan.replay == Some(Replaying::Running(job)) {
                plan.replay = Some(Replaying::Done(shown.clone()));
            }
        }
    }

    /// A fault stops the plan, and is an error. Questions that shared the job try again one by one, so that a crash costs one answer.
    pub fn crash(&mut self, job: JobId, reason: &str) {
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

/// Whether the run of a case says only that some properties are false, as their own answers do.
fn only_repeats(run: &Answer, others: &[Answer]) -> bool {
    let found = &run.conclusion;
    let is_told =
        |name| others.iter().any(|it| !it.advisory && it.conclusion.violated.contains(name));
    run.question.kind == QuestionKind::Run
        && found.verdict == Verdict::Violated
        && !matches!(found.end, Some(End::Deadlock | End::Error))
        && found.findings.is_empty()
        && !found.violated.is_empty()
        && found.violated.iter().all(is_told)
}
