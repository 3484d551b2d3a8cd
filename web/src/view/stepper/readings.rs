//! The properties, values and watched expressions where the run stands.

use assay_report::Values;
use assay_report::hunting::Truth;
use assay_report::stepping::{PropertyHere, Watch};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::state::{Scene, Session, Stepper};
use crate::view::answer::values::shown;
use crate::view::prose::Prose;
use crate::view::sign::Sign;
use crate::wording::{Tone, unqualified};

#[component]
pub fn Readings() -> impl IntoView {
    let stepper = Session::current().stepper;
    let typed = RwSignal::new(String::new());
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        let expression = std::mem::take(&mut *typed.write());
        if !expression.trim().is_empty() {
            stepper.watch(expression.trim().to_owned());
        }
    };
    let rows = move || {
        let scene = stepper.scene.get();
        let properties = scene.standpoint.properties.iter().map(property);
        let watches = scene.standpoint.watches.iter().map(|it| watch(it, stepper));
        Vec::from_iter(properties.chain(watches).chain(values(&scene)))
    };
    view! {
        <section aria-label="Values">
            <h3>"Values"</h3>
            <ul class="list readings" tabindex="0" aria-label="Readings">{rows}</ul>
            <form on:submit=add>
                <input
                    class="field"
                    aria-label="Watch an expression"
                    placeholder="Watch an expression (Enter adds it)"
                    spellcheck="false"
                    bind:value=typed
                />
            </form>
        </section>
    }
}

fn property(PropertyHere { name, truth }: &PropertyHere) -> AnyView {
    let (tone, word) = match truth {
        Truth::True => (Tone::Pass, "true here"),
        Truth::False => (Tone::Fail, "false here"),
        Truth::Error => (Tone::Fail, "an error here"),
        Truth::Vacuous => (Tone::Plain, "does not apply here"),
        Truth::Unknown => (Tone::Open, "unknown here"),
    };
    let verdict =
        view! { <span class=format!("truth {}", tone.class())><Sign tone />{word}</span> };
    row(unqualified(name), verdict.into_any(), false)
}

fn watch(watch: &Watch, stepper: Stepper) -> AnyView {
    let value = match (&watch.error, &watch.value) {
        (Some(error), _) => {
            view! { <span class="fault"><Prose text=error.clone() phrase=true /></span> }.into_any()
        }
        (None, value) => code(value.as_ref().map_or("no value yet".to_owned(), shown)),
    };
    let expression = watch.expression.clone();
    let remove = view! {
        <button
            class="dismiss"
            aria-label=format!("Stop watching {}", watch.expression)
            on:click=move |_| stepper.unwatch(&expression)
        >
            "×"
        </button>
    };
    row(&watch.expression, (value, remove).into_any(), watch.has_changed)
}

fn values(scene: &Scene) -> Vec<AnyView> {
    let Some((last, earlier)) = scene.made().split_last() else { return Vec::new() };
    let before = Values::from_iter(earlier.iter().flat_map(|step| step.values.clone()));
    let mut now = before.clone();
    now.extend(last.values.clone());
    let has_moved = earlier.last().is_some_and(|it| it.states != last.states);
    let states =
        (!last.states.is_empty()).then(|| row("in state", code(last.states.join(", ")), has_moved));
    let value = |(name, value): (&String, _)| {
        let has_changed = !earlier.is_empty() && last.values.contains_key(name);
        let was = before.get(name).filter(|_| has_changed).map(|it| format!("was {}", shown(it)));
        let was = was.map(|text| view! { " " <code class="quiet">{text}</code> });
        row(name, (code(shown(value)), was).into_any(), has_changed)
    };
    states.into_iter().chain(now.iter().map(value)).collect()
}

fn code(text: String) -> AnyView {
    view! { <code>{text}</code> }.into_any()
}

fn row(name: &str, reading: AnyView, has_changed: bool) -> AnyView {
    view! {
        <li class:changed=has_changed>
            <code class="quiet">{name.to_owned()}</code>
            " "
            <span>{reading}</span>
        </li>
    }
    .into_any()
}
