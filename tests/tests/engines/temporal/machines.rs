//! Small random machines, and what patterns mean on their runs, read straight from the definitions.

use std::ops::Range;

use assay_random::Dice;
use assay_report::Witness;
use assay_report::temporal::{Fairness, Pattern, PropertyPattern, Role, Scope};

const SIGNALS: [&str; 2] = ["Go", "Stop"];

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub source: usize,
    pub target: usize,
    pub signal: Option<usize>,
}

/// It has no data, so its configurations are its states. It starts in the first.
#[derive(Debug)]
pub struct Machine {
    pub states: usize,
    pub transitions: Vec<Transition>,
}

/// The transitions that it fires. One that `repeats` goes round those from that position for ever.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub fired: Vec<usize>,
    pub repeats: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Condition {
    In(Vec<usize>),
    Fires(usize),
    Trigger(usize),
    Not(Box<Condition>),
    Or(Box<[Condition; 2]>),
}

impl Machine {
    pub fn random(dice: &mut Dice, most_states: usize) -> Self {
        let (states, mut transitions) = (2 + dice.below(most_states - 1), Vec::new());
        for source in 0..states {
            let is_triggered = dice.below(3) == 0;
            for _ in 0..[0, 1, 1, 2, 2, 2][dice.below(6)].max(usize::from(source == 0)) {
                let signal = is_triggered.then(|| dice.below(SIGNALS.len()));
                let target =
                    if dice.below(3) == 0 { (source + 1) % states } else { dice.below(states) };
                transitions.push(Transition { source, target, signal });
            }
        }
        Machine { states, transitions }
    }

    pub fn text(&self, name: &str) -> String {
        let states = (0..self.states).map(|state| format!("state s{state};"));
        let transitions = self.transitions.iter().enumerate().map(|(index, it)| {
            let trigger = it.signal.map_or(String::new(), |it| format!("accept {}", SIGNALS[it]));
            format!("transition t{index} first s{} {trigger} then s{};", it.source, it.target)
        });
        format!(
            "state def {name} {{ entry; then s0; {} }}\n",
            String::from_iter(states.chain(transitions))
        )
    }

    pub fn out_of(&self, state: usize) -> Vec<usize> {
        (0..self.transitions.len()).filter(|&it| self.transitions[it].source == state).collect()
    }

    pub fn state_after(&self, fired: &[usize]) -> usize {
        fired.last().map_or(0, |&last| self.transitions[last].target)
    }

    /// `[a][b]` says that there is a way of no steps or more from `a` to `b`.
    pub fn closure(&self) -> Vec<Vec<bool>> {
        let mut ways = vec![vec![false; self.states]; self.states];
        (0..self.states).for_each(|state| ways[state][state] = true);
        for _ in 0..self.states {
            for (from, step) in
                (0..self.states).flat_map(|from| self.transitions.iter().map(move |it| (from, it)))
            {
                ways[from][step.target] |= ways[from][step.source];
            }
        }
        ways
    }

    /// Every run of at most so many steps, shortest first.
    pub fn beginnings(&self, most_steps: usize) -> Vec<Run> {
        let (mut runs, mut next) = (vec![Run::default()], 0);
        while let Some(run) = runs.get(next).filter(|it| it.fired.len() < most_steps).cloned() {
            let longer = |it| Run { fired: [&run.fired[..], &[it]].concat(), repeats: None };
            runs.extend(self.out_of(self.state_after(&run.fired)).into_iter().map(longer));
            next += 1;
        }
        runs
    }

    /// Each way in which a beginning is a whole run.
    pub fn whole_runs(&self, beginning: &Run) -> Vec<Run> {
        let repeats = (0..beginning.fired.len()).map(Some).chain([None]);
        let runs = repeats.map(|repeats| Run { repeats, ..beginning.clone() });
        runs.filter(|run| self.is_whole(run)).collect()
    }

    pub fn is_whole(&self, Run { fired, repeats }: &Run) -> bool {
        let last = self.state_after(fired);
        match repeats {
            Some(first) => self.state_after(&fired[..*first]) == last,
            None => self.out_of(last).iter().all(|&it| self.transitions[it].signal.is_some()),
        }
    }

    /// Each duty is a set of transitions, one of which is to fire.
    pub fn is_fair(&self, run: &Run, duties: &[Vec<usize>], fairness: Fairness) -> bool {
        let cycle = &run.fired[run.repeats.unwrap_or(run.fired.len())..];
        let visited = cycle.iter().map(|&it| self.transitions[it].target);
        let visited = Vec::from_iter(visited.chain([self.state_after(&run.fired)]));
        duties.iter().all(|duty| {
            let offers =
                |state: &usize| duty.iter().any(|&it| self.transitions[it].source == *state);
            let is_owed = match fairness {
                Fairness::Weak => visited.iter().all(offers),
                Fairness::Strong => visited.iter().any(offers),
            };
            !is_owed || duty.iter().any(|it| cycle.contains(it))
        })
    }

    /// A member of `--fair`, with its duties.
    pub fn random_assumption(&self, dice: &mut Dice) -> (String, Vec<Vec<usize>>) {
        let index = dice.below(self.transitions.len());
        let Transition { source, signal, .. } = self.transitions[index];
        match (dice.below(3), signal) {
            (0, _) => (format!("transition t{index}"), vec![vec![index]]),
            (1, Some(it)) => {
                let triggered =
                    (0..self.transitions.len()).filter(|&it| self.transitions[it].signal == signal);
                (format!("trigger {}", SIGNALS[it]), vec![triggered.collect()])
            }
            _ => (
                format!("state s{source}"),
                self.out_of(source).into_iter().map(|it| vec![it]).collect(),
            ),
        }
    }

    pub fn random_condition(&self, dice: &mut Dice) -> Condition {
        let index = dice.below(self.transitions.len());
        match (dice.below(10), self.transitions[index].signal) {
            (0, _) => Condition::Fires(index),
            (1, Some(signal)) => Condition::Trigger(signal),
            (2, _) => Condition::Not(self.random_condition(dice).into()),
            (3, _) => Condition::Or([(); 2].map(|()| self.random_condition(dice)).into()),
            _ => Condition::In((0..=dice.below(2)).map(|_| dice.below(self.states)).collect()),
        }
    }

    fn is_true(&self, condition: &Condition, fired: &[usize]) -> bool {
        match condition {
            Condition::In(states) => states.contains(&self.state_after(fired)),
            Condition::Fires(transition) => fired.last() == Some(transition),
            Condition::Trigger(it) => {
                fired.last().is_some_and(|&last| self.transitions[last].signal == Some(*it))
            }
            Condition::Not(inner) => !self.is_true(inner, fired),
            Condition::Or(parts) => parts.iter().any(|part| self.is_true(part, fired)),
        }
    }
}

impl Run {
    pub fn of(witness: &Witness) -> Self {
        let fired = witness.steps.iter().map(|step| step.transitions[0] as usize);
        Run { fired: fired.collect(), repeats: witness.loop_start.map(|it| it as usize) }
    }
}

impl Condition {
    pub fn text(&self) -> String {
        match self {
            Condition::In(states) => {
                Vec::from_iter(states.iter().map(|it| format!("state s{it}"))).join(" or ")
            }
            Condition::Fires(transition) => format!("fires t{transition}"),
            Condition::Trigger(signal) => format!("trigger {}", SIGNALS[*signal]),
            Condition::Not(inner) => format!("not ({})", inner.text()),
            Condition::Or(parts) => format!("{} or {}", parts[0].text(), parts[1].text()),
        }
    }
}

/// How often a cycle is written out. What is owed before the last two turns, and not paid, never is.
const TURNS: usize = 5;

/// A pattern, and the truth of its conditions at each observation of one run.
pub struct Reading<'p> {
    written: &'p PropertyPattern,
    truths: Vec<[bool; 4]>,
    /// The observations that have their whole future written out.
    settled: usize,
}

impl<'p> Reading<'p> {
    pub fn of(
        machine: &Machine,
        written: &'p PropertyPattern,
        conditions: &[Condition; 4],
        run: &Run,
    ) -> Self {
        let cycle = &run.fired[run.repeats.unwrap_or(run.fired.len())..];
        let fired = [run.fired.clone(), cycle.repeat(TURNS - 1)].concat();
        let truths = |steps| conditions.each_ref().map(|it| machine.is_true(it, &fired[..steps]));
        let settled = fired.len() + 1 - 2 * cycle.len();
        Reading { written, truths: (0..=fired.len()).map(truths).collect(), settled }
    }

    fn is(&self, role: Role, at: usize) -> bool {
        self.truths[at][role as usize]
    }

    /// Those that count, each with whether its `r` has come.
    fn segments(&self) -> Vec<(Range<usize>, bool)> {
        let (scope, length) = (self.written.scope, self.truths.len());
        let closes = |at: usize| scope.takes(Role::R) && self.is(Role::R, at);
        let opens = |at: usize| match scope {
            Scope::Globally | Scope::Before => at == 0,
            _ => self.is(Role::Q, at) && !closes(at),
        };
        let (mut segments, mut from) = (Vec::new(), 0);
        while let Some(start) = (from..length).find(|&at| opens(at)) {
            let end = (start..length).find(|&at| closes(at));
            segments.push((start..end.unwrap_or(length), end.is_some()));
            from = end.unwrap_or(length) + 1;
        }
        segments.retain(|(_, is_closed)| *is_closed || !scope.needs_closing());
        segments
    }

    /// Whether something that is owed at one of the first so many observations is not paid in the segment.
    fn has_debt(&self, segment: &Range<usize>, before: usize) -> bool {
        let is_unpaid =
            |role, at: usize| at < before && !(at..segment.end).any(|later| self.is(role, later));
        let owes_again = self.written.scope.takes(Role::Q) && self.written.scope.takes(Role::R);
        match self.written.pattern {
            Pattern::Existence => {
                let again = segment.clone().filter(|&at| owes_again && self.is(Role::Q, at));
                again.chain([segment.start]).any(|at| is_unpaid(Role::P, at))
            }
            Pattern::Response => {
                segment.clone().any(|at| self.is(Role::P, at) && is_unpaid(Role::S, at))
            }
            _ => false,
        }
    }

    /// Whether the run is a violation, or a cover, however it goes on.
    pub fn has_breach(&self) -> bool {
        self.segments().into_iter().any(|(segment, is_closed)| {
            let mut p = segment.clone().filter(|&at| self.is(Role::P, at));
            match self.written.pattern {
                Pattern::Absence | Pattern::Cover => p.next().is_some(),
                Pattern::Universality => p.count() < segment.len(),
                Pattern::BoundedExistence => {
                    p.filter(|&at| at == segment.start || !self.is(Role::P, at - 1)).count()
                        > self.written.n as usize
                }
                Pattern::Precedence => {
                    p.any(|at| !(segment.start..=at).any(|it| self.is(Role::S, it)))
                }
                _ => is_closed && self.has_debt(&segment, usize::MAX),
            }
        })
    }

    /// Of a whole run.
    pub fn never_pays(&self) -> bool {
        self.segments().iter().any(|(segment, _)| self.has_debt(segment, self.settled))
    }

    pub fn is_put_to_the_test(&self) -> bool {
        let needs_p = matches!(self.written.pattern, Pattern::Precedence | Pattern::Response);
        self.segments()
            .into_iter()
            .any(|(mut segment, _)| !needs_p || segment.any(|at| self.is(Role::P, at)))
    }
}
