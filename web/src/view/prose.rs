//! A message of the report, set as a sentence.

use leptos::prelude::*;

use crate::wording::sentence;

/// What stands between backticks is set as code. All of it stays text.
#[component]
pub fn Prose(
    text: String,
    /// It is a phrase, and gets no capital and no full stop.
    #[prop(optional)]
    phrase: bool,
) -> impl IntoView {
    let text = if phrase { text } else { sentence(&text) };
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned().into_any(),
        _ => view! { <code>{piece.to_owned()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(piece).collect_view()
}
