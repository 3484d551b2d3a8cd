//! The fairness that would exclude a lasso, where the lasso only puts off something that it could do.

use std::collections::BTreeSet;

use assay_report::temporal::{Assumption, AtomKind, Fairness, Suggestion};
use assay_runtime::ir::{Fair, Monitored, NoteId, NoteKind, Vocabulary};

use super::atoms::Spelling;
use super::endless::{Endless, Runs};
use super::product::Product;
use super::search::Search;
use crate::walk::Label;

/// Each one that is tried costs a search for fair cycles.
const MOST_TRIED: usize = 8;
const MOST_LISTED: usize = 3;

pub fn suggestions(
    search: &Search,
    pattern: &Monitored,
    product: &Product,
    lasso: &Endless,
) -> Vec<Suggestion> {
    let (graph, deeds) = (search.walk.graph(), search.walk.deeds());
    let notes = |deed: u32| deeds[deed as usize].iter().copied();
    let taken = BTreeSet::from_iter(lasso.cycle.iter().flat_map(|edge| notes(edge.deed)));
    let nodes = lasso.cycle.iter().map(|edge| edge.target).chain([lasso.node]);
    let edges = nodes.flat_map(|node| graph.edges(product.nodes[node as usize].state));
    let offered = BTreeSet::from_iter(edges.flat_map(|edge| {
        notes(edge.deed).map(move |note| (note, edge.label.has(Label::ENVIRONMENT)))
    }));
    let vocabulary = Vocabulary::of(search.task.program());
    let adviser = Adviser { search, pattern, product, lasso, taken, vocabulary };
    let mut found: Vec<Suggestion> = Vec::new();
    for (note, is_from_outside) in offered.into_iter().filter(|(it, _)| !adviser.taken.contains(it))
    {
        let members = adviser.members(note, is_from_outside);
        let is_known =
            |(kind, name): &(_, String)| found.iter().any(|it| it.starved == spelled(*kind, name));
        if found.len() < MOST_TRIED && !members.iter().any(is_known) {
            found.extend(members.into_iter().find_map(|(kind, name)| adviser.suggest(kind, &name)));
        }
    }
    found.sort_by_key(|suggestion| !suggestion.suffices);
    found.truncate(MOST_LISTED);
    found
}

fn spelled(kind: AtomKind, name: &str) -> String {
    format!("{} {name}", if kind == AtomKind::Fires { "transition" } else { kind.word() })
}

struct Adviser<'r, 'a> {
    search: &'r Search<'a>,
    pattern: &'r Monitored,
    product: &'r Product<'r, 'a>,
    lasso: &'r Endless,
    /// The notes that the lasso's cycle passes.
    taken: BTreeSet<NoteId>,
    vocabulary: Vocabulary<'a>,
}

impl Adviser<'_, '_> {
    /// What could be treated fairly so that a move with this note is made, the most natural first.
    fn members(&self, note: NoteId, is_from_outside: bool) -> Vec<(AtomKind, String)> {
        let (task, program) = (&self.search.task, self.search.task.program());
        let (chart, spelling) = (&program.chart, Spelling(task));
        let fired = |note: NoteId| match program.notes[note.index()].kind {
            NoteKind::Fired(id) => Some(&chart.transitions[id.index()]),
            _ => None,
        };
        let Some(transition) = fired(note) else {
            let acceptance = chart.acceptances.iter().find(|it| it.note == note && is_from_outside);
            let step = chart.steps.iter().find(|it| it.notes.contains(&note) && !is_from_outside);
            let trigger = acceptance.map(|it| (AtomKind::Trigger, Spelling::name(&it.signal)));
            return Vec::from_iter(
                trigger.or(step.map(|it| (AtomKind::Node, Spelling::name(&it.name)))),
            );
        };
        let is_choice =
            self.taken.iter().filter_map(|&it| fired(it)).any(|it| it.source == transition.source);
        let wider = match is_from_outside {
            true => Spelling::signal(transition).map(|signal| (AtomKind::Trigger, signal)),
            false => is_choice.then(|| (AtomKind::State, spelling.state(transition.source))),
        };
        wider.into_iter().chain([(AtomKind::Fires, spelling.transition(transition))]).collect()
    }

    /// The weakest that suffices, or else the weakest that excludes the lasso.
    fn suggest(&self, kind: AtomKind, name: &str) -> Option<Suggestion> {
        let (search, options) = (self.search, &self.search.task.question.options.temporal);
        let duties = self.vocabulary.duties(self.vocabulary.find(kind, name, &|_| true).ok()?);
        let starved = spelled(kind, name);
        let mut fair = options.fair.clone();
        if !self.pattern.fairness.iter().any(|it| !it.is_stated && it.assumption.fair == starved) {
            fair.push(starved.clone());
        }
        let under = |&fairness: &Fairness| {
            let assumption = Assumption { fair: starved.clone(), fairness };
            let mut all = self.pattern.fairness.clone();
            all.push(Fair { assumption, is_stated: false, duties: duties.clone() });
            // One strength goes for all that the question assumes.
            all.iter_mut()
                .filter(|it| !it.is_stated)
                .for_each(|it| it.assumption.fairness = fairness);
            let runs = Runs::new(search, Some(self.product), &all);
            (!runs.is_fair(self.lasso)).then(|| {
                let suffices = self.suffices(&runs);
                Suggestion { starved: starved.clone(), fair: fair.clone(), fairness, suffices }
            })
        };
        let strengths = Fairness::ALL.iter().filter(|&&it| Some(it) >= options.fairness);
        strengths.filter_map(under).min_by_key(|suggestion| !suggestion.suffices)
    }

    fn suffices(&self, runs: &Runs) -> bool {
        let (search, product) = (self.search, self.product);
        let is_in_debt =
            |node: u32| product.nodes[node as usize].monitor.is_in_debt(&self.pattern.written);
        search.is_closed()
            && search.defect.is_none()
            && product.cut.is_none()
            && !product.is_unknown
            && runs.within(is_in_debt).is_none()
            && !search.walk.has_timelock()
    }
}
