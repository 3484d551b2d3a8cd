//! The ranges of a sweep, and the features that it tabulates or that `sensitive` compares.

use std::collections::BTreeSet;

use assay_report::{Question, QuestionKind};
use leptos::prelude::*;

use super::fields::{filled, split, suggesting, text, whole, wide};
use crate::state::Session;

#[derive(Clone, Copy)]
pub struct Fields {
    ranges: RwSignal<Vec<Range>>,
    samples: RwSignal<String>,
    seed: RwSignal<String>,
    features: RwSignal<String>,
    /// Of the signals of ranges that are added later.
    owner: StoredValue<Option<Owner>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Range {
    name: RwSignal<String>,
    values: RwSignal<String>,
}

impl Fields {
    pub fn of(Question { options, .. }: &Question) -> Self {
        let range = |(name, values): &(String, String)| Range {
            name: RwSignal::new(name.clone()),
            values: RwSignal::new(values.clone()),
        };
        let mut ranges = Vec::from_iter(options.ranges.iter().map(range));
        ranges.extend(ranges.is_empty().then(Range::default));
        let of_sample = |number: Option<u64>| number.map(|it| it.to_string()).unwrap_or_default();
        Fields {
            ranges: RwSignal::new(ranges),
            samples: RwSignal::new(of_sample(options.samples.map(u64::from))),
            seed: RwSignal::new(of_sample(options.samples.and(Some(options.seed)))),
            features: RwSignal::new(options.features.join(", ")),
            owner: StoredValue::new(Owner::current()),
        }
    }

    pub fn view(self, kind: Signal<QuestionKind>, subject: RwSignal<String>) -> AnyView {
        let session = Session::current();
        let names = Signal::derive(move || known_features(session, subject.read().trim()));
        let features = move |hint| wide(suggesting("Features", hint, self.features, names));
        let fields = move || match kind.get() {
            QuestionKind::Sensitive => vec![features("The values to compare: x, y. Empty: all")],
            QuestionKind::Sweep => vec![
                self.ranges_view(),
                text("Samples", "Empty: the whole grid", self.samples),
                text("Sample seed", "0", self.seed),
                features("The values to tabulate: x, y. Empty: all that vary"),
            ],
            _ => Vec::new(),
        };
        fields.into_any()
    }

    fn ranges_view(self) -> AnyView {
        let add = move |_| {
            let range = self.owner.get_value().map(|owner| owner.with(Range::default));
            self.ranges.write().extend(range);
        };
        let row = move |range: Range| {
            let number =
                move || 1 + self.ranges.read().iter().take_while(|it| **it != range).count();
            view! {
                <div class="range">
                    <span>{move || if number() == 1 { "Vary" } else { "and" }}</span>
                    <input
                        class="field"
                        spellcheck="false"
                        list="suggestions-Features"
                        aria-label=move || format!("Input {}", number())
                        placeholder="An input: battery.mass"
                        bind:value=range.name
                    />
                    <span>"over"</span>
                    <input
                        class="field"
                        spellcheck="false"
                        aria-label=move || format!("Range {}", number())
                        placeholder="1..9:0.5 [kg], or a list: 1, 2, 5"
                        bind:value=range.values
                    />
                    <button
                        class="dismiss"
                        type="button"
                        aria-label=move || format!("Remove range {}", number())
                        disabled=move || self.ranges.read().len() == 1
                        on:click=move |_| self.ranges.write().retain(|it| *it != range)
                    >
                        "×"
                    </button>
                </div>
            }
        };
        wide(view! {
            <For each=move || self.ranges.get() key=|range| *range children=row />
            <p class="note">
                <button class="link" type="button" on:click=add>
                    "Add a range"
                </button>
                " to make a grid."
            </p>
        })
    }

    pub fn write(self, Question { kind, options, .. }: &mut Question) -> Result<(), String> {
        if matches!(kind, QuestionKind::Sensitive | QuestionKind::Sweep) {
            options.features = split(self.features, ',');
        }
        if *kind != QuestionKind::Sweep {
            return Ok(());
        }
        for range in self.ranges.get() {
            match (filled(range.name), filled(range.values)) {
                (Some(name), Some(values)) => options.ranges.push((name, values)),
                (Some(name), None) => return Err(format!("give `{name}` a range, as in `1..9:2`")),
                (None, Some(values)) => {
                    return Err(format!("name the input that takes `{values}`"));
                }
                (None, None) => {}
            }
        }
        if options.ranges.is_empty() {
            return Err("a sweep needs an input to vary, and its range".to_owned());
        }
        options.samples = whole("Samples", self.samples)?;
        if options.samples.is_some() {
            options.seed = whole("Sample seed", self.seed)?.unwrap_or_default();
        }
        Ok(())
    }
}

/// The names of the values that any answer about the subject has shown.
fn known_features(session: Session, subject: &str) -> Vec<String> {
    let mut names = BTreeSet::new();
    for entry in session.checker.entries.read().iter().filter(|it| it.key.0.subject == subject) {
        let conclusion = &entry.answer.conclusion;
        let of_outcomes = conclusion.outcomes.iter().map(|it| &it.values);
        names.extend(of_outcomes.chain([&conclusion.values]).flat_map(|it| it.keys().cloned()));
    }
    Vec::from_iter(names)
}
