//! The runs of `explore`, handed out as stretches between prefixes.
//!
//! A job only counts its stretch, and notes where it first saw each thing. One last job goes by
//! those landmarks in plan order, and then on from the first stretch that holds a cut. So it rules
//! exactly as one search from the start would, however the stretches were drawn.

use std::collections::{BTreeMap, VecDeque};

use assay_report::{Budget, Stats};
use serde::{Deserialize, Serialize};

use super::{Pace, Part, SLICES};
use crate::JobId;
use crate::walk::{Count, Course, Landmark, Prefix, Traces};

/// Past this many bytes of landmarks, the last job is left to do the rest.
const MOST_BYTES: u64 = 32 << 20;

/// The visits from one prefix up to another, in plan order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub from: Prefix,
    pub until: Option<Prefix>,
}

/// What a job saw of the beginning of a stretch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub count: Count,
    pub sights: Vec<Sight>,
    pub traces: Traces,
    /// By property, whether it was refuted.
    pub refuted: Vec<bool>,
    /// Where the stretches that make up the rest begin.
    pub rest: Vec<Prefix>,
    /// It met something that only a search in plan order can account for.
    pub is_irregular: bool,
}

/// A landmark, with names that are the same in any job that sees the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub landmark: Landmark,
    /// The ways in which runs end there.
    pub endings: Option<String>,
    /// The cuts and judgements so far, if this visit added to them.
    pub news: Option<String>,
    pub bytes: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum State {
    Waiting,
    Running(JobId),
    Done(Digest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunQueue {
    budget: Budget,
    pace: Pace,
    /// Those that are not folded yet.
    stretches: VecDeque<(Stretch, State)>,
    course: Course,
    /// By name, the landmark that stands for it.
    known: BTreeMap<String, u32>,
    refuted: Vec<bool>,
    bytes: u64,
    /// Its last job is out.
    pub(super) is_closed: bool,
}

impl RunQueue {
    pub fn new(budget: Budget, pace: Pace, first: Digest) -> Self {
        let mut queue = RunQueue {
            budget,
            pace,
            stretches: VecDeque::from([(Stretch::default(), State::Waiting)]),
            course: Course::default(),
            known: BTreeMap::new(),
            refuted: vec![false; first.refuted.len()],
            bytes: 0,
            is_closed: false,
        };
        queue.place(0, first);
        queue
    }

    /// The course of the last job, once every stretch before it is folded.
    pub fn last(&mut self) -> Option<Course> {
        let head = self.stretches.front();
        if self.is_closed || head.is_some_and(|(_, state)| !matches!(state, State::Done(_))) {
            return None;
        }
        self.is_closed = true;
        let from = head.map(|(stretch, _)| stretch.from.clone());
        let landmarks = std::mem::take(&mut self.course.landmarks);
        self.stretches.clear();
        Some(Course { from, landmarks, ..self.course.clone() })
    }

    /// The least stretch that waits. One that is not the first may turn out to lie past a cut.
    pub fn next(&mut self, job: JobId) -> Option<Part> {
        if let Some(course) = self.last() {
            return Some(Part::Last(course));
        }
        let index = self.stretches.iter().position(|(_, state)| *state == State::Waiting)?;
        let slice = u64::from(self.pace.slice());
        let spent = |(_, state): &(Stretch, State)| match state {
            State::Waiting => 0,
            State::Running(_) => slice,
            State::Done(digest) => digest.count.visits.max(digest.count.runs),
        };
        let ahead: u64 = self.stretches.iter().map(spent).sum();
        let mut before = self.course.count;
        let is_past_cut = self.stretches.iter().take(index).any(|(_, state)| {
            let State::Done(digest) = state else { return false };
            before = before.then(digest.count);
            digest.is_irregular || self.is_spent(before)
        });
        let room = slice * (u64::from(self.pace.jobs) * u64::from(SLICES) - 2);
        if index > 0 && (is_past_cut || ahead > room) {
            return None;
        }
        let (stretch, state) = &mut self.stretches[index];
        *state = State::Running(job);
        Some(Part::Runs(stretch.clone()))
    }

    pub fn take(&mut self, job: JobId, digest: Digest) {
        if let Some(index) = self.stretches.iter().position(|it| it.1 == State::Running(job)) {
            self.place(index, digest);
        }
    }

    pub fn stats(&self) -> Stats {
        let Count { runs, moves, depth, .. } = self.course.count;
        Stats { runs, moves, depth, ..Stats::default() }
    }

    fn place(&mut self, index: usize, mut digest: Digest) {
        let mut until = self.stretches[index].0.until.take();
        for from in std::mem::take(&mut digest.rest).into_iter().rev() {
            let until = until.replace(from.clone());
            self.stretches.insert(index + 1, (Stretch { from, until }, State::Waiting));
        }
        self.stretches[index].1 = State::Done(digest);
        while let Some((_, State::Done(digest))) = self.stretches.front()
            && !self.holds_cut(digest)
            && let Some((_, State::Done(digest))) = self.stretches.pop_front()
        {
            self.fold(digest);
        }
    }

    fn is_spent(&self, count: Count) -> bool {
        count.runs >= self.budget.runs.into() || count.visits > self.budget.states.into()
    }

    fn holds_cut(&self, digest: &Digest) -> bool {
        let is_new = |it: &&Sight| {
            it.endings.iter().chain(&it.news).any(|name| !self.known.contains_key(name))
        };
        let bytes: u64 = digest.sights.iter().filter(is_new).map(|it| it.bytes).sum();
        let mut refuted = self.refuted.iter().zip(&digest.refuted).map(|(old, new)| old | new);
        digest.is_irregular
            || self.is_spent(self.course.count.then(digest.count))
            || self.bytes + bytes > MOST_BYTES.min(u64::from(self.budget.memory) << 20)
            || !self.refuted.is_empty() && refuted.all(|it| it)
    }

    fn fold(&mut self, digest: Digest) {
        let course = &mut self.course;
        for Sight { mut landmark, endings, news, bytes } in digest.sights {
            let index = course.landmarks.len() as u32;
            let mut first = |name| *self.known.entry(name).or_insert(index);
            let (endings, news) = (endings.map(&mut first), news.map(&mut first));
            if let Some(earlier) = endings.filter(|&it| it != index) {
                course.landmarks[earlier as usize].weight += std::mem::take(&mut landmark.weight);
            }
            if endings == Some(index) || news == Some(index) {
                landmark.before = course.count.then(landmark.before);
                course.landmarks.push_back(landmark);
                self.bytes += bytes;
            }
        }
        course.count = course.count.then(digest.count);
        course.traces.join(&digest.traces);
        self.refuted.iter_mut().zip(digest.refuted).for_each(|(old, new)| *old |= new);
    }
}
