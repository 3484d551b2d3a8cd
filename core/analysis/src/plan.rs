//! One question's way through its engines.

use assay_report::{
    Answer, Conclusion, EngineResult, Extent, PlanStatus, PlanStep, Progress, QuestionKind, Replay,
    Stats, Verdict,
};

use crate::compose::compose;
use crate::hunting::gather;
use crate::job::{Candidate, Planned};
use crate::task::about;
use crate::tools::ToolLog;
use crate::{JobId, Need, Ruling};

pub(crate) const LATE: &str = "time ran out";

pub(crate) struct Plan {
    pub planned: Planned,
    pub attempts: Vec<(Candidate, Attempt)>,
    /// A job that it shared has crashed, so it shares no other.
    pub is_alone: bool,
    /// Of the witness that came with the request.
    pub replay: Option<Replaying>,
    pub tools: ToolLog,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Attempt {
    Refused(String),
    Waiting,
    Running(JobId, Stats),
    Done(Box<Ruling>),
    Cancelled(String),
    NotNeeded,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Replaying {
    Waiting,
    Running(JobId),
    Done(Result<Option<Verdict>, String>),
}

impl Plan {
    pub fn new(planned: Planned, has_witness: bool) -> Self {
        let attempt = |candidate: &Candidate| {
            let attempt = (candidate.refusal.clone()).map_or(Attempt::Waiting, Attempt::Refused);
            (candidate.clone(), attempt)
        };
        let replay = has_witness.then(|| match &planned.plan {
            Ok(_) => Replaying::Waiting,
            Err(_) => Replaying::Done(Err("the subject cannot be run".to_owned())),
        });
        Plan {
            attempts: planned.plan.iter().flatten().map(attempt).collect(),
            planned,
            is_alone: false,
            replay,
            tools: ToolLog::default(),
        }
    }

    /// The attempt that may start now.
    pub fn ready(&self, is_parallel: bool) -> Option<usize> {
        let is_busy = |(_, attempt): &(_, Attempt)| matches!(attempt, Attempt::Running(..));
        let waiting = (self.attempts.iter()).position(|(_, attempt)| *attempt == Attempt::Waiting);
        waiting.filter(|_| is_parallel || !self.attempts.iter().any(is_busy))
    }

    /// Under `auto`, drops the engines that could not improve on a ruling.
    pub fn prune(&mut self, ruling: &Ruling) {
        let verdict = ruling.verdict();
        // A bad outcome decides the question, and the others are still wanted.
        let is_listing = self.planned.question.kind == QuestionKind::Outcomes;
        let is_decided =
            verdict.extent() == Some(Extent::Proved) || verdict.is_witnessed() && !is_listing;
        let is_settled = is_decided || ruling.is_exhaustive;
        for (candidate, attempt) in &mut self.attempts {
            let could_help = match candidate.need {
                Need::UntilAnswered => !is_settled && verdict == Verdict::NotCovered,
                Need::UntilSettled => !is_settled,
                Need::UntilClosed => !is_settled || !is_decided && ruling.has_reached("depth"),
                Need::Always => true,
            };
            if *attempt == Attempt::Waiting && !could_help {
                *attempt = Attempt::NotNeeded;
            }
        }
    }

    /// Cancels the engines that have not started.
    pub fn expire(&mut self, reason: &str) {
        for (_, attempt) in self.attempts.iter_mut().filter(|(_, it)| *it == Attempt::Waiting) {
            *attempt = Attempt::Cancelled(reason.to_owned());
        }
    }

    /// Cancels the engines from this place in the plan on.
    pub fn cancel(&mut self, first: usize, reason: &str) {
        for (_, attempt) in &mut self.attempts[first..] {
            *attempt = match attempt {
                Attempt::Running(_, stats) => Attempt::Cancelled(after(reason, *stats)),
                Attempt::Waiting => Attempt::Cancelled(reason.to_owned()),
                _ => continue,
            };
        }
        if let Some(replay @ (Replaying::Waiting | Replaying::Running(_))) = &mut self.replay {
            *replay = Replaying::Done(Err(reason.to_owned()));
        }
    }

    pub fn is_finished(&self) -> bool {
        let is_open =
            |(_, it): &(_, Attempt)| matches!(it, Attempt::Waiting | Attempt::Running(..));
        !self.attempts.iter().any(is_open) && matches!(self.replay, None | Some(Replaying::Done(_)))
    }

    pub fn answer(&self, is_verify: bool) -> Answer {
        let mut rulings: Vec<_> = (self.attempts.iter())
            .filter_map(|(candidate, attempt)| match attempt {
                Attempt::Done(ruling) => Some((candidate.engine.as_str(), Ruling::clone(ruling))),
                _ => None,
            })
            .collect();
        let smtlib = rulings.iter().flat_map(|(_, it)| it.evidence.smtlib.clone()).collect();
        let composed = compose(&mut rulings).map(|best| gather(best, &rulings));
        let mut plan: Vec<_> = (self.attempts.iter()).map(|it| step(it, &rulings)).collect();
        let mut ruling = composed.unwrap_or_else(|| self.unanswered(&plan));
        if ruling.verdict() != Verdict::NotCovered {
            self.planned.inheritance.iter().for_each(|ground| ruling.add_ground(ground));
        }
        let mut conclusion = Conclusion { smtlib, ..ruling.conclusion() };
        plan.extend(self.tools.steps());
        self.tools.qualify(&mut conclusion);
        self.name_topic(&mut conclusion);
        let remark = ruling.remark.or(self.planned.remark);
        Answer {
            question: self.planned.question.clone(),
            location: self.planned.location.clone(),
            remark,
            advisory: is_verify && remark.is_some(),
            replay: self.replayed(conclusion.verdict),
            progress: (!self.is_finished()).then(|| self.progress()),
            results: rulings.into_iter().map(result).collect(),
            plan,
            conclusion,
        }
    }

    fn unanswered(&self, plan: &[PlanStep]) -> Ruling {
        match (&self.planned.plan, plan.iter().find_map(|it| it.reason.as_ref())) {
            (Err(refusal), _) => Ruling::clone(refusal),
            _ if !self.is_finished() => Ruling::not_covered("the work is not finished"),
            (_, Some(reason)) => Ruling::not_covered(reason),
            (_, None) => Ruling::not_covered("no engine answers this question"),
        }
    }

    /// A sentence stands alone, so one that gives only a reason is told what it is about.
    fn name_topic(&self, conclusion: &mut Conclusion) {
        if let Some(reason) = conclusion.summary.strip_prefix("no answer: ") {
            let question = &self.planned.question;
            let subject = question.options.expression.as_ref().unwrap_or(&question.subject);
            let topic = about(subject, question.property.as_deref());
            conclusion.summary = format!("no answer for {topic}: {reason}");
        }
    }

    fn progress(&self) -> Progress {
        let running = self.attempts.iter().find_map(|(candidate, attempt)| match attempt {
            Attempt::Running(_, stats) => {
                Some(Progress { engine: Some(candidate.engine.clone()), stats: *stats })
            }
            _ => None,
        });
        running.unwrap_or_default()
    }

    fn replayed(&self, verdict: Verdict) -> Option<Replay> {
        let reason = match self.replay.as_ref()? {
            Replaying::Waiting | Replaying::Running(_) => return None,
            Replaying::Done(Err(reason)) => Some(reason.clone()),
            Replaying::Done(Ok(shown)) => (verdict.is_witnessed() && *shown != Some(verdict))
                .then(|| "the witness replays, and does not show the verdict".to_owned()),
        };
        Some(Replay { confirmed: reason.is_none(), reason })
    }
}

fn after(reason: &str, stats: Stats) -> String {
    match stats.to_string().as_str() {
        "" => reason.to_owned(),
        stats => format!("{reason} after {stats}"),
    }
}

/// `rulings` are as composition left them.
fn step((candidate, attempt): &(Candidate, Attempt), rulings: &[(&str, Ruling)]) -> PlanStep {
    let ruling = rulings.iter().find(|(engine, _)| *engine == candidate.engine);
    let (status, reason) = match (attempt, ruling) {
        (_, Some((_, it))) if it.is_late() => {
            (PlanStatus::Cancelled, Some(after(LATE, it.evidence.stats)))
        }
        (_, Some((_, it))) if it.verdict() == Verdict::NotCovered => {
            (PlanStatus::NotCovered, it.evidence.reason.clone())
        }
        (Attempt::Done(_), _) => (PlanStatus::Answered, None),
        (Attempt::Refused(reason), _) => (PlanStatus::Refused, Some(reason.clone())),
        (Attempt::Cancelled(reason), _) => (PlanStatus::Cancelled, Some(reason.clone())),
        (Attempt::Waiting, _) => (PlanStatus::Waiting, None),
        (Attempt::Running(..), _) => (PlanStatus::Running, None),
        (Attempt::NotNeeded, _) => (PlanStatus::NotNeeded, None),
    };
    PlanStep { engine: candidate.engine.clone(), status, reason }
}

fn result((engine, ruling): (&str, Ruling)) -> EngineResult {
    EngineResult {
        engine: engine.to_owned(),
        verdict: ruling.verdict(),
        standing: ruling.evidence.standing,
        reason: ruling.evidence.reason,
        bounds: ruling.evidence.bounds,
        witness: ruling.evidence.witness,
        stats: ruling.evidence.stats,
    }
}
