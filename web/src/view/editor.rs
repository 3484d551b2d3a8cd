//! The text editor, with the shown file's diagnostics and verdicts.

mod glue;
mod outline;

use std::collections::BTreeMap;

use assay_report::{Answer, Diagnostic};
use leptos::html::Div;
use leptos::prelude::*;
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use super::sign::Sign;
use crate::glue::plain;
use crate::state::{Emphasis, Entry, Services, Session};
use crate::wording::{Tone, asking, gist, unqualified};

pub use outline::Outline;

const TONES: [Tone; 6] =
    [Tone::Fail, Tone::Warn, Tone::Open, Tone::Pass, Tone::Plain, Tone::Working];

#[component]
pub fn Editor() -> impl IntoView {
    let session = Session::current();
    let (parent, signs) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    Effect::new(move || {
        if let (Some(parent), Some(signs)) = (parent.get(), signs.get()) {
            follow(session, glue::Editor::new(&parent, plain(&callbacks(session))), signs.into());
        }
    });
    let is_out_of_date =
        move || session.checker.entries.read().iter().any(|it| session.is_out_of_date(it));
    let sign = |tone: Tone| view! { <span class=tone.class()><Sign tone /></span> };
    view! {
        <div class="editor" class:out-of-date-verdicts=is_out_of_date node_ref=parent></div>
        // The gutter copies these.
        <div hidden node_ref=signs>{TONES.map(sign)}</div>
    }
}

fn callbacks(session @ Session { project, checker, services, .. }: Session) -> glue::Page {
    let selected = move |position: usize| {
        let entry = checker.entries.read_untracked().get(position).cloned();
        entry.inspect(|entry| session.select(entry));
    };
    let jumped = move |place| project.reveal(from_value(place).expect("it came from us"), true);
    let look_up = move |need, on_reply: js_sys::Function| {
        let reply = move |reply| _ = on_reply.call1(&JsValue::NULL, &plain(&reply));
        services.look_up(from_value(need).expect("the editor knows the needs"), reply);
    };
    glue::Page {
        edited: Closure::<dyn Fn(_, _)>::new(move |id, text| project.edit(id, text))
            .into_js_value(),
        selected: Closure::<dyn Fn(_)>::new(selected).into_js_value(),
        jumped: Closure::<dyn Fn(JsValue)>::new(jumped).into_js_value(),
        look_up: Closure::<dyn Fn(JsValue, _)>::new(look_up).into_js_value(),
    }
}

/// Keeps the editor on the shown file, with its marks, and at the place last asked for.
///
/// Marks for older text stay until newer ones come: the editor moves them along with the text.
fn follow(session: Session, editor: glue::Editor, signs: web_sys::HtmlElement) {
    let Session { project, checker, services, .. } = session;
    let editor = StoredValue::new_local(editor);
    // Effects run in no set order, so each first makes sure of the file. It gives that file's name.
    let shown = Memo::new(move |_| (project.shown(), project.shown_name()));
    let show = move || {
        let (id, name) = shown.get();
        untrack(|| {
            project.with_file(id, |it| editor.read_value().show(id, &name, &it.source.text))
        });
        name
    };
    Effect::new(move || {
        let (file, reading) = (show(), checker.reading.read());
        if reading.revision == untrack(|| project.revision()) {
            let diagnostics = reading.diagnostics.iter();
            let problems: Vec<_> =
                diagnostics.filter_map(|it| problem(it, &file, services)).collect();
            editor.read_value().set_problems(plain(&problems));
        }
    });
    Effect::new(move || {
        let (file, entries) = (show(), checker.entries.read());
        if untrack(|| entries.iter().all(|it| !session.is_out_of_date(it))) {
            editor.read_value().set_verdicts(plain(&verdicts(&entries, &file, &signs)));
        }
    });
    let emphasised = Memo::new(move |_| {
        [Emphasis::Fact, Emphasis::CurrentLine].map(|it| project.emphasised(it))
    });
    Effect::new(move || {
        show();
        let [facts, lines] = &*emphasised.read();
        editor.read_value().emphasise(plain(facts), plain(lines));
    });
    Effect::new(move || {
        if let Some(reveal) = project.revealed() {
            untrack(show);
            editor.read_value().reveal(plain(&reveal.location), reveal.takes_focus);
        }
    });
    Effect::new(move || {
        for edits in project.take_unapplied() {
            untrack(show);
            editor.read_value().apply(plain(&edits));
        }
    });
}

fn problem<'a>(it: &'a Diagnostic, file: &str, services: Services) -> Option<glue::Problem<'a>> {
    Some(glue::Problem {
        place: it.location.as_ref().filter(|location| location.file == file)?,
        severity: it.severity,
        message: &it.message,
        help: it.help.as_deref(),
        fix: services.fix_for(it).filter(|_| services.are_fixes_current()),
    })
}

/// One for each line that has answers. It shows and selects the one that most needs a look.
fn verdicts(entries: &[Entry], file: &str, signs: &web_sys::HtmlElement) -> Vec<glue::Verdict> {
    let mut lines = BTreeMap::<u32, Vec<(Tone, usize)>>::new();
    for (position, Entry { answer, .. }) in entries.iter().enumerate() {
        if let Some(location) = answer.location.as_ref().filter(|it| it.file == file) {
            lines.entry(location.line).or_default().push((Tone::of(answer), position));
        }
    }
    let verdict = |(line, answers): (u32, Vec<(Tone, usize)>)| {
        let &(tone, position) = answers.iter().min()?;
        let titles: Vec<_> = answers.iter().map(|&(_, at)| title(&entries[at].answer)).collect();
        let sign = signs.children().item(TONES.iter().position(|it| *it == tone)? as u32)?;
        let (title, entry) = (titles.join("\n"), position as u32);
        Some(glue::Verdict { line, sign: sign.into(), title, entry })
    };
    lines.into_iter().filter_map(verdict).collect()
}

fn title(answer: &Answer) -> String {
    match &answer.question.property {
        Some(property) => format!("{}: {}", unqualified(property), gist(answer)),
        None => format!("{} {}", asking(answer.question.kind), gist(answer)),
    }
}
