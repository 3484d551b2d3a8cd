//! "Find violations": the form, and what the hunts of one subject's properties show together.

mod finder;
mod individual;
mod mixes;
mod ranges;
mod scoreboard;

use std::sync::Arc;

use assay_report::Answer;
use assay_report::hunting::{Hunting, Truth};
use leptos::prelude::*;

use super::answer::section;
use crate::state::{Entry, Session};
use crate::wording::Tone;
pub use finder::Finding;
use scoreboard::Catch;

/// The answer in view, and the others that differ from it only in their property.
#[derive(Clone, Copy)]
struct Family {
    entries: Memo<Vec<Entry>>,
    /// The one that the reader has chosen.
    catch: RwSignal<Option<Catch>>,
}

impl Family {
    fn answers(self) -> Vec<Arc<Answer>> {
        self.entries.read().iter().map(|it| it.answer.clone()).collect()
    }
}

pub fn sections(answer: &Answer) -> AnyView {
    if answer.conclusion.hunting == Hunting::default() {
        return ().into_any();
    }
    let (all, asked) = (Session::current().checker.entries, answer.question.clone());
    let entries = Memo::new(move |_| {
        let is_akin = |Entry { key: (it, _), .. }: &&Entry| {
            (it.kind, &it.subject, &it.options) == (asked.kind, &asked.subject, &asked.options)
        };
        all.read().iter().filter(is_akin).cloned().collect()
    });
    let family = Family { entries, catch: RwSignal::new(Catch::of(answer)) };
    let Hunting { domains, census, .. } = &answer.conclusion.hunting;
    let (has_domains, census) = (!domains.is_empty(), census.clone());
    let individual = move || {
        let individual = family.catch.read().as_ref().and_then(|it| it.individual.clone());
        section("Individual", individual.map(individual::view))
    };
    view! {
        {move || section("Scoreboard", scoreboard::view(family))}
        {move || section("Ranges", has_domains.then(|| ranges::view(family)))}
        {move || section("Mixes", census.clone().map(|census| mixes::view(family, census)))}
        {individual}
    }
    .into_any()
}

fn tone(truth: Truth) -> Tone {
    match truth {
        Truth::True => Tone::Pass,
        Truth::False | Truth::Error => Tone::Fail,
        Truth::Vacuous => Tone::Plain,
        Truth::Unknown => Tone::Open,
    }
}

fn word(truth: Truth) -> &'static str {
    match truth {
        Truth::True => "holds",
        Truth::False => "fails",
        Truth::Error => "error",
        Truth::Vacuous => "does not apply",
        Truth::Unknown => "unknown",
    }
}
