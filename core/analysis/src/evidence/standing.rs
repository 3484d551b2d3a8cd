//! The standing line, the bounds and the reason: all that a verdict rests on, in words.

use std::collections::BTreeSet;

use assay_report::{Bound, End, Environment, Extent, Verdict, Witness, counted};
use assay_runtime::ir::{Fault, FaultKind, Limit, NoteKind};

use super::inputs::freedom_phrases;
use super::listed;
use crate::Task;
use crate::walk::{Coverage, Cut, Method};

pub struct Basis<'a> {
    pub task: Task<'a>,
    pub coverage: &'a Coverage,
}

impl Basis<'_> {
    pub fn standing(&self, verdict: Verdict) -> String {
        let (coverage, stats) = (self.coverage, self.coverage.stats);
        let scope = match (verdict.extent(), coverage.method, coverage.searched_depth) {
            (Some(Extent::Proved), ..) => " over schedules".to_owned(),
            (Some(Extent::Bounded), method, Some(depth))
                if method.is_nearest_first() && !self.is_only_at_horizon() =>
            {
                format!(" to depth {depth}")
            }
            _ => String::new(),
        };
        let mut parts = vec![match coverage.method {
            Method::States => stats.to_string(),
            Method::Runs => counted(stats.runs, "linearization"),
            Method::Symbolic { induction: Some(k) } => format!("by k-induction, with k = {k}"),
            Method::Symbolic { .. } if coverage.is_closed() => {
                format!("by a solver: no run has more than {}", counted(stats.depth, "move"))
            }
            Method::Symbolic { .. } => "by a solver".to_owned(),
            Method::OneRun(_) if !self.task.question.options.replay.is_empty() => {
                match self.task.is_claim {
                    true => "the run of a witness file",
                    false => "the run of a witness file that names no property, so only asserted constraints were judged",
                }
                .to_owned()
            }
            Method::OneRun(_) if self.task.program().ending.is_none() => {
                "one evaluation".to_owned()
            }
            Method::OneRun(_) if coverage.choices == 0 => {
                "one run, with no choice to make".to_owned()
            }
            Method::OneRun(policy) => format!(
                "one run under `{policy}`, which made {}, so other runs may differ",
                counted(coverage.choices, "choice"),
            ),
        }];
        parts.retain(|part| !part.is_empty());
        parts.extend(self.reduction().map(str::to_owned));
        let reached = self.bounds().into_iter().filter(|bound| bound.reached);
        parts.extend(reached.map(|bound| format!("the {} bound was reached", bound.name)));
        if !coverage.left_out.is_empty() {
            parts.push(format!("{} cannot matter", listed(&coverage.left_out)));
        }
        parts.extend(self.task.program().approximations.iter().cloned());
        parts.extend(self.environment());
        parts.extend(self.assumptions(coverage));
        let (claim, strength) = (verdict.claim(), verdict.strength());
        format!("{claim} ({strength}{scope}: {})", parts.join("; "))
    }

    /// `replayed` covers the witness alone.
    pub fn witness_standing(
        &self,
        verdict: Verdict,
        end: Option<End>,
        replayed: &Coverage,
        witness: &Witness,
    ) -> String {
        let mut parts = vec!["replayed in the interpreter".to_owned()];
        // Reduction only reorders the moves to a deadlock, but may put others before anything else.
        if self.coverage.is_reduced && end != Some(End::Deadlock) {
            parts.push("found with partial-order reduction, so a shorter run may exist".to_owned());
        } else if self.coverage.method.is_nearest_first() && self.coverage.cuts.is_empty() {
            parts.push("a shortest run".to_owned());
        }
        let signals = Vec::from_iter(BTreeSet::from_iter(witness.events.iter().cloned()));
        parts.extend(match signals.as_slice() {
            [] if self.task.question.environment() == Environment::Open => {
                self.environment().map(|_| "needs no signal from outside".to_owned())
            }
            [] => self.environment(),
            signals => Some(format!("needs an environment that sends {}", listed(signals))),
        });
        parts.extend(self.assumptions(replayed));
        format!("{} (witnessed: {})", verdict.claim(), parts.join("; "))
    }

    fn reduction(&self) -> Option<&'static str> {
        let Coverage { method, is_reduced, forgets, .. } = *self.coverage;
        (method == Method::States).then_some(match (is_reduced, forgets) {
            (true, true) => "with partial-order reduction, and without dead values",
            (true, false) => "with partial-order reduction",
            (false, true) => "no reduction but of dead values",
            (false, false) => "no reduction",
        })
    }

    fn is_only_at_horizon(&self) -> bool {
        (self.coverage.cuts.keys()).all(|&cut| cut == Cut::Move(Limit::Horizon))
    }

    pub fn environment(&self) -> Option<String> {
        let (question, program) = (self.task.question, self.task.program());
        program.ending?;
        Some(match question.environment() {
            Environment::Closed if question.options.events.is_empty() => {
                "environment closed".to_owned()
            }
            Environment::Closed => {
                format!("environment closed, sending {}", listed(&question.options.events))
            }
            Environment::Open if program.offered.is_empty() => {
                "environment open, with nothing to send".to_owned()
            }
            Environment::Open => format!(
                "environment open: it may send {} whenever nothing is queued or due",
                listed(&program.offered),
            ),
        })
    }

    pub fn assumptions(&self, coverage: &Coverage) -> Vec<String> {
        let options = &self.task.question.options;
        let saw = |kind| (coverage.notes_seen(self.task.program())).any(|seen| *seen == kind);
        let is_set =
            !options.set.is_empty() || !options.args.is_empty() || !options.ranges.is_empty();
        let has_behaviour = self.task.program().ending.is_some();
        let is_free = !self.task.program().freedom.inputs.is_empty();
        let applicable = [
            (!is_set && !is_free, "inputs as written"),
            (is_set && !is_free, "inputs as given"),
            (options.statements_written && has_behaviour, "statements in written order"),
            (saw(NoteKind::Discarded), "a message that no state accepts was discarded"),
            (saw(NoteKind::KeptMessage), "`--unaccepted keep` kept a message queued"),
            (saw(NoteKind::KeptTimer), "`--expired keep` let a timer fire late"),
            (saw(NoteKind::LeftSystem), "a message left through a port that leads nowhere"),
            (coverage.is_rounded, "it rests on rounded values"),
        ];
        let phrases = applicable.into_iter().filter(|(applies, _)| *applies);
        let horizon = options.horizon.iter().map(|it| format!("horizon {it}"));
        let phrases = phrases.map(|(_, phrase)| phrase.to_owned());
        let tools = crate::tools::grounds(self.task.program()).map(|grounds| {
            match coverage.method.is_symbolic() {
                true => "any outputs from tools, which are taken to answer".to_owned(),
                false => grounds,
            }
        });
        freedom_phrases(&self.task).into_iter().chain(phrases).chain(horizon).chain(tools).collect()
    }

    /// Those that the walk ran under, and any other that it reached.
    pub fn bounds(&self) -> Vec<Bound> {
        let (budget, limits) = (self.task.budget, self.task.limits());
        let (method, program) = (self.coverage.method, self.task.program());
        let has_behaviour = program.ending.is_some();
        let has_horizon = self.task.question.options.horizon.is_some();
        let table = [
            (
                "runs",
                Cut::Runs,
                Some(budget.runs),
                method == Method::Runs || self.task.grid.is_some(),
            ),
            (
                "states",
                Cut::States,
                Some(budget.states),
                matches!(method, Method::States | Method::Runs),
            ),
            ("unroll", Cut::Unroll, Some(budget.unroll), method.is_symbolic()),
            ("depth", Cut::Depth, Some(budget.depth), has_behaviour),
            ("steps", Cut::Move(Limit::Steps), Some(budget.steps), true),
            ("queue", Cut::Move(Limit::Queue), Some(budget.queue), !program.queues.is_empty()),
            ("memory", Cut::Memory, Some(budget.memory), method == Method::States),
            ("timeout", Cut::Time, budget.timeout_ms, budget.timeout_ms.is_some()),
            ("horizon", Cut::Move(Limit::Horizon), None, has_horizon),
            ("calls", Cut::Move(Limit::Calls), Some(limits.calls), false),
            ("size", Cut::Move(Limit::Size), Some(limits.size), false),
            ("branches", Cut::Move(Limit::Branches), Some(limits.branches), false),
            ("performances", Cut::Move(Limit::Performances), Some(1), false),
        ];
        let bound = |(name, cut, limit, applies): (&str, Cut, Option<u32>, bool)| {
            let reached = self.coverage.cuts.contains_key(&cut);
            (applies || reached).then(|| Bound {
                name: name.to_owned(),
                limit: limit.map(u64::from),
                reached,
            })
        };
        table.into_iter().filter_map(bound).collect()
    }

    /// The fault that kept the walk from settling the question.
    pub fn obstacle(&self) -> Option<&Fault> {
        let cut = || self.coverage.cuts[&self.coverage.shortfall()?].as_ref();
        self.coverage.unknown.as_ref().or_else(cut)
    }

    /// Why the question is still open, with the way out.
    pub fn reason(&self) -> Option<String> {
        let budget = self.task.budget;
        if let Some(fault) = self.obstacle() {
            let way_out = match &fault.kind {
                FaultKind::Unvalued(name) => format!("; give it a value, as in --set {name}=…"),
                FaultKind::Limit(Limit::Steps) => "; if it does end, raise --steps".to_owned(),
                FaultKind::Limit(Limit::Queue) => "; raise --queue".to_owned(),
                _ => String::new(),
            };
            return Some(format!("{}{way_out}", fault.message));
        }
        let Some(cut) = self.coverage.shortfall() else {
            return self.task.program().approximations.first().cloned();
        };
        let gave_up = |amount, option| format!("the search stopped at {amount}; raise {option}");
        Some(match cut {
            Cut::States => gave_up(counted(budget.states, "state"), "--states"),
            Cut::Unroll => {
                gave_up(format!("runs of {}", counted(budget.unroll, "move")), "--unroll")
            }
            Cut::Runs => gave_up(counted(budget.runs, "run"), "--runs"),
            Cut::Memory => format!(
                "the search stopped at {} MiB of memory, or at all that it could get; raise --memory",
                budget.memory
            ),
            Cut::Cycle => "a run can go round for ever, so runs cannot be counted".to_owned(),
            Cut::Depth => format!(
                "a run had not ended after {}, and may never end; if it does, raise --depth",
                counted(budget.depth, "move"),
            ),
            Cut::Time | Cut::Move(_) => "time ran out; raise --timeout".to_owned(),
        })
    }
}
