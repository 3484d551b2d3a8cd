//! Minimal cut sets: sets of failures by rising order, leaving out each superset of one that is found.

use assay_report::design::FaultTree;
use assay_report::solving::Fact;
use assay_report::{Bound, Conclusion, Extent, Finding, FindingCode, Verdict, Witness, counted};

use crate::{Ruling, Task};

const USUAL_ORDER: u32 = 2;
/// The most cut sets that a summary names.
const SETS_NAMED: usize = 6;

/// Whether some failures, given by position, are enough for the top event.
pub enum Trial {
    Breaks(Box<Witness>),
    Withstands,
    Undecided(Box<Ruling>),
}

pub struct Enumeration<'a> {
    task: Task<'a>,
    events: Vec<Fact>,
    max_order: u32,
    cut_sets: Vec<Vec<usize>>,
    /// Of the first cut sets.
    witnesses: Vec<Witness>,
    queries: u64,
    /// Those that were no trial of a set.
    other_queries: u64,
    /// Some set beyond the order bound could still be a minimal cut set.
    has_more: bool,
    /// The first trial that was left open. No higher order is tried, since its sets might not be minimal.
    undecided: Option<Box<Ruling>>,
}

impl<'a> Enumeration<'a> {
    pub fn new(
        task: Task<'a>,
        events: Vec<Fact>,
        mut try_set: impl FnMut(&[usize]) -> Trial,
    ) -> Self {
        let stated = task.question.options.design.max_order.or(task.program().design.max_order);
        let mut this = Enumeration {
            task,
            events,
            max_order: stated.unwrap_or(USUAL_ORDER),
            cut_sets: Vec::new(),
            witnesses: Vec::new(),
            queries: 0,
            other_queries: 0,
            has_more: false,
            undecided: None,
        };
        let mut survivors = Vec::from_iter(this.tried(Vec::new(), &mut try_set));
        for order in 1.. {
            let mut larger = Vec::new();
            for set in survivors.iter().filter(|_| this.undecided.is_none()).collect::<Vec<_>>() {
                for event in set.last().map_or(0, |last| last + 1)..this.events.len() {
                    let set = [set.as_slice(), &[event]].concat();
                    if this.cut_sets.iter().any(|cut| cut.iter().all(|it| set.contains(it))) {
                        continue;
                    }
                    if order > this.max_order || this.is_spent() {
                        this.has_more = true;
                        return this;
                    }
                    larger.extend(this.tried(set, &mut try_set));
                }
            }
            if larger.is_empty() {
                break;
            }
            survivors = larger;
        }
        this
    }

    pub fn count_query(&mut self) {
        self.other_queries += 1;
    }

    /// Gives the set back if it is no cut set.
    fn tried(
        &mut self,
        set: Vec<usize>,
        try_set: &mut impl FnMut(&[usize]) -> Trial,
    ) -> Option<Vec<usize>> {
        self.queries += 1;
        match try_set(&set) {
            Trial::Withstands => return Some(set),
            Trial::Undecided(ruling) => _ = self.undecided.get_or_insert(ruling),
            Trial::Breaks(witness) => {
                self.cut_sets.push(set);
                if self.witnesses.len() < self.task.budget.listed.max(1) as usize {
                    self.witnesses.push(*witness);
                }
            }
        }
        None
    }

    fn is_spent(&mut self) -> bool {
        let reason = if self.queries >= self.task.budget.runs.into() {
            format!(
                "the search stopped at {} of failures; raise --runs",
                counted(self.queries, "set")
            )
        } else if (self.task.is_late)() {
            "time ran out; raise --timeout".to_owned()
        } else {
            return false;
        };
        self.undecided.get_or_insert_with(|| Ruling::not_covered(reason).into());
        true
    }

    /// `extent` is that of the weakest trial that withstood. `top` says what each cut set brings about.
    pub fn rule(
        self,
        top: String,
        extent: Extent,
        mut grounds: Vec<String>,
        mut bounds: Vec<Bound>,
    ) -> Ruling {
        let (order, count) = (self.max_order, self.cut_sets.len());
        let (extent, reason) = match &self.undecided {
            Some(ruling) if count == 0 => return Ruling::clone(ruling),
            Some(ruling) => (Extent::Observed, ruling.evidence.reason.clone()),
            None if self.has_more => (extent.min(Extent::Bounded), None),
            None => (extent, None),
        };
        let beyond = match (&reason, self.has_more) {
            (Some(_), _) => "there may be others",
            (None, true) => "higher orders were not explored",
            (None, false) => "no higher order can add one",
        };
        let limits = "failures are permanent, and the order in which they occur is not analysed";
        let mut named =
            Vec::from_iter(self.cut_sets.iter().take(SETS_NAMED).map(|it| self.braced(it)));
        named.extend((count > SETS_NAMED).then(|| format!("and {} more", count - SETS_NAMED)));
        let found = match count {
            0 => format!("no cut set up to order {order}"),
            _ => format!(
                "{} up to order {order}: {}",
                counted(count, "minimal cut set"),
                named.join(", ")
            ),
        };
        let verdict = Verdict::Findings(extent);
        let effort = format!(
            "{} of {} tried",
            counted(self.queries, "set"),
            counted(self.events.len(), "possible failure")
        );
        grounds.splice(0..0, [format!("up to order {order}"), effort, limits.to_owned()]);
        bounds.push(Bound {
            name: Bound::MAX_ORDER.to_owned(),
            limit: Some(order.into()),
            reached: self.has_more && reason.is_none(),
        });
        let findings = self.cut_sets.iter().zip(&self.witnesses);
        let mut evidence = Conclusion {
            summary: format!("{} has {found}; {beyond}; {limits}", self.task.subject()),
            standing: format!(
                "{} ({}: {})",
                verdict.claim(),
                verdict.strength(),
                grounds.join("; ")
            ),
            findings: findings.map(|(set, witness)| self.finding(set, witness, &top)).collect(),
            reason,
            bounds,
            ..Conclusion::default()
        };
        let (events, queries) = (self.events, self.queries + self.other_queries);
        evidence.design.fault_tree = Some(
            FaultTree { top, events, max_order: order, cut_sets: count as u64, queries }.into(),
        );
        Ruling::claimed(verdict, evidence)
    }

    fn braced(&self, set: &[usize]) -> String {
        let names = Vec::from_iter(set.iter().map(|&it| format!("`{}`", self.events[it].name)));
        format!("{{{}}}", names.join(", "))
    }

    fn finding(&self, set: &[usize], witness: &Witness, top: &str) -> Finding {
        let lead = match set.len() {
            0 => "with no failure at all".to_owned(),
            1 => format!("a single point of failure: with {}", self.braced(set)),
            order => format!("order {order}: with {}", self.braced(set)),
        };
        Finding {
            code: FindingCode::CutSet,
            message: format!("{lead}, {top}"),
            elements: set.iter().map(|&it| self.events[it].name.clone()).collect(),
            location: set.first().and_then(|&it| self.events[it].location.clone()),
            witness: Some(witness.clone()),
        }
    }
}
