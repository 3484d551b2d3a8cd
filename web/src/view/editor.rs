//! The text editor, with the shown file's diagnostics.

use assay_report::{Diagnostic, Location, Severity};
use leptos::html::Div;
use leptos::prelude::*;
use serde::Serialize;
use wasm_bindgen::closure::Closure;

use crate::glue;
use crate::state::Session;

#[derive(Serialize)]
struct Mark<'a> {
    range: &'a Location,
    severity: Severity,
    message: String,
}

#[component]
pub fn Editor() -> impl IntoView {
    let session = Session::current();
    let parent = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(parent) = parent.get() {
            let on_edit = move |id: u32, text: String| session.project.edit(id, text);
            let on_edit = Closure::<dyn Fn(u32, String)>::new(on_edit).into_js_value();
            follow(session, glue::Editor::new(&parent, on_edit));
        }
    });
    view! { <div class="editor" node_ref=parent></div> }
}

/// Keeps the editor on the shown file, with its marks, and at the place last asked for.
fn follow(Session { project, checker, .. }: Session, editor: glue::Editor) {
    let editor = StoredValue::new_local(editor);
    let show = move |id| {
        untrack(|| project.with_file(id, |file| editor.read_value().show(id, &file.source.text)));
    };
    Effect::new(move || {
        show(project.shown());
        let reading = checker.reading.read();
        // Older marks stay until newer ones come: the editor moves them along with the text.
        untrack(|| {
            if reading.revision == project.revision() {
                let marks = marks(&reading.diagnostics, &project.shown_name());
                editor.read_value().mark(glue::plain(&marks));
            }
        });
    });
    Effect::new(move || {
        if let Some(reveal) = project.revealed() {
            show(untrack(|| project.shown()));
            (editor.read_value()).reveal(glue::plain(&reveal.location), reveal.takes_focus);
        }
    });
}

fn marks<'a>(diagnostics: &'a [Diagnostic], file: &str) -> Vec<Mark<'a>> {
    let mark = |diagnostic: &'a Diagnostic| {
        Some(Mark {
            range: diagnostic.location.as_ref().filter(|it| it.file == file)?,
            severity: diagnostic.severity,
            message: match &diagnostic.help {
                Some(help) => format!("{}\n{help}", diagnostic.message),
                None => diagnostic.message.clone(),
            },
        })
    };
    diagnostics.iter().filter_map(mark).collect()
}
