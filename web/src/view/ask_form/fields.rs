//! Labelled controls, and the reading of what is typed into them.

use std::str::FromStr;

use assay_report::temporal::split_outside_brackets;
use leptos::prelude::*;

/// The value of an option of a `choice`, and the words that it shows.
pub type Offer = (String, String);

pub fn text(
    label: &'static str,
    hint: impl Into<Signal<String>>,
    value: RwSignal<String>,
) -> AnyView {
    labelled(label, input(hint.into(), value, None).into_any())
}

/// A `text` that suggests names as they are typed. No other has its `label`.
pub fn suggesting(
    label: &'static str,
    hint: &'static str,
    value: RwSignal<String>,
    names: Signal<Vec<String>>,
) -> AnyView {
    let list = format!("suggestions-{}", label.replace(' ', "-"));
    let option = |name| view! { <option value=name></option> };
    view! {
        {labelled(label, input(hint.into(), value, Some(list.clone())).into_any())}
        <datalist id=list>{move || names.get().into_iter().map(option).collect_view()}</datalist>
    }
    .into_any()
}

fn input(hint: Signal<String>, value: RwSignal<String>, list: Option<String>) -> impl IntoView {
    view! {
        <input
            class="field"
            spellcheck="false"
            autocomplete="off"
            list=list
            placeholder=hint
            bind:value=value
        />
    }
}

pub fn choice(
    label: &'static str,
    offers: impl Into<Signal<Vec<Offer>>>,
    value: RwSignal<String>,
) -> AnyView {
    labelled(label, select(None, offers.into(), value))
}

/// A `choice` with no visible label. Outside any label, it needs a `name`.
pub fn select(
    name: Option<String>,
    offers: Signal<Vec<Offer>>,
    value: RwSignal<String>,
) -> AnyView {
    let option = move |(key, words): Offer| {
        let own = key.clone();
        view! {
            <option value=key prop:selected=move || *value.read() == own>
                {words}
            </option>
        }
    };
    view! {
        <select
            class="field"
            aria-label=name
            on:change:target=move |event| value.set(event.target().value())
        >
            {move || offers.get().into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}

pub fn offers(pairs: &[(&str, &str)]) -> Vec<Offer> {
    pairs.iter().map(|&(key, words)| (key.to_owned(), words.to_owned())).collect()
}

pub fn toggle(label: &'static str, is_on: RwSignal<bool>) -> AnyView {
    view! {
        <label class="toggle">
            <input type="checkbox" bind:checked=is_on />
            {label}
        </label>
    }
    .into_any()
}

pub fn labelled(label: &'static str, control: AnyView) -> AnyView {
    view! {
        <label class="labelled">
            <span>{label}</span>
            {control}
        </label>
    }
    .into_any()
}

/// Takes the whole width of the form.
pub fn wide(content: impl IntoView + 'static) -> AnyView {
    view! { <div class="wide">{content.into_any()}</div> }.into_any()
}

/// The pieces of a list. A separator in brackets or quotes separates nothing.
pub fn split(list: RwSignal<String>, separator: char) -> Vec<String> {
    let list = list.get();
    split_outside_brackets(&list, &[separator]).into_iter().map(str::to_owned).collect()
}

/// `None` for a field that is left empty.
pub fn filled(field: RwSignal<String>) -> Option<String> {
    Some(field.read().trim().to_owned()).filter(|text| !text.is_empty())
}

/// A whole number, perhaps with its thousands marked. `None` for a field that is left empty.
pub fn whole<T: FromStr>(label: &str, field: RwSignal<String>) -> Result<Option<T>, String> {
    let read = |text: String| {
        let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
        let digits = if is_grouped { text.replace(',', "") } else { text.clone() };
        digits.parse().map_err(|_| match digits.bytes().all(|it| it.is_ascii_digit()) {
            true => format!("`{text}` is too large for {label}"),
            false => format!("{label} takes a whole number, and `{text}` is none"),
        })
    };
    filled(field).map(read).transpose()
}
