//! The shown file's elements as a tree, and a search of every file's by name.

use assay_report::editing::{Need, Reply, Symbol};
use leptos::html::Input;
use leptos::prelude::*;

use crate::state::Session;
use crate::view::menu::Menu;

const MOST_LISTED: usize = 500;

#[component]
pub fn Outline() -> impl IntoView {
    let Session { project, services, .. } = Session::current();
    let (is_open, sought) = (RwSignal::new(false), RwSignal::new(String::new()));
    let symbols = RwSignal::new(None::<Vec<Symbol>>);
    let field = NodeRef::<Input>::new();
    Effect::new(move || {
        symbols.set(None);
        sought.set(String::new());
        if is_open.get() {
            project.revision();
            _ = field.get_untracked().map(|it| it.focus());
            services.look_up(Need::Outline, move |reply| {
                if let Some(Reply::Outline(found)) = reply {
                    symbols.set(Some(found));
                }
            });
        }
    });
    let listed = Memo::new(move |_| {
        let (symbols, file) = (symbols.read(), project.shown_name());
        Some(matching(symbols.as_ref()?, sought.read().trim(), &file))
    });
    let go = move |symbol: &Symbol| project.reveal(symbol.location.clone(), true);
    let item = move |symbol: Symbol| {
        let Symbol { name, kind, depth, location } = symbol.clone();
        let is_here = location.file == untrack(|| project.shown_name());
        let file = if is_here { String::new() } else { location.file + ":" };
        view! {
            <li>
                <button style=format!("--depth: {depth}") on:click=move |_| go(&symbol)>
                    <span class="quiet">{kind}</span>
                    " "
                    <code>{name}</code>
                    " "
                    <span class="quiet">{format!("{file}{}", location.line)}</span>
                </button>
            </li>
        }
    };
    let note = move || match listed.read().as_ref().map(Vec::len) {
        None => Some("The model has not been read yet."),
        Some(0) => Some("Nothing has such a name."),
        Some(MOST_LISTED) => Some("There may be more. Type a name to find it."),
        Some(_) => None,
    };
    let choose_first = move |key: leptos::ev::KeyboardEvent| {
        let list = field.get_untracked().and_then(|it| it.next_element_sibling());
        let first = list.and_then(|it| it.query_selector("button").ok()?);
        if let Some(first) = first.filter(|_| key.key() == "Enter") {
            key.prevent_default();
            wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(first).click();
        }
    };

    view! {
        <Menu label="Outline" is_open>
            <div class="outline">
                <input
                    class="field"
                    aria-label="Find a name in any file"
                    placeholder="Find a name in any file"
                    node_ref=field
                    prop:value=sought
                    on:input:target=move |event| sought.set(event.target().value())
                    on:keydown=choose_first
                />
                <ul aria-label="Outline">
                    {move || listed.get().into_iter().flatten().map(item).collect_view()}
                </ul>
                {move || note().map(|note| view! { <p class="quiet">{note}</p> })}
            </div>
        </Menu>
    }
}

/// With nothing sought, the symbols of `file`. Otherwise those of any file, unnested, best first.
fn matching(symbols: &[Symbol], sought: &str, file: &str) -> Vec<Symbol> {
    if sought.is_empty() {
        let own = symbols.iter().filter(|it| it.location.file == file);
        return own.take(MOST_LISTED).cloned().collect();
    }
    let sought = sought.to_ascii_lowercase();
    let has = |it: &&Symbol| it.name.to_ascii_lowercase().contains(&sought);
    let (exact, partial): (Vec<_>, Vec<_>) =
        symbols.iter().filter(has).partition(|it| it.name.len() == sought.len());
    let found = exact.into_iter().chain(partial).take(MOST_LISTED);
    found.map(|it| Symbol { depth: 0, ..it.clone() }).collect()
}
