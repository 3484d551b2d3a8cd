//! The shape that goes with each tone, so that colour is never the only sign.

use leptos::prelude::*;

use crate::wording::Tone;

const RING: &str = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13";

/// Words beside it say the same, so screen readers skip it.
#[component]
pub fn Sign(tone: Tone) -> impl IntoView {
    let (outline, mark) = match tone {
        Tone::Fail => ("M2 2h12v12H2z", "M5.5 5.5l5 5m0-5l-5 5"),
        Tone::Warn => ("M8 1.8L14.8 14H1.2z", "M8 6.3v3.2m0 2.2v.1"),
        Tone::Open => (RING, "M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5q-.9.5-.9 1.2m0 2.2v.1"),
        Tone::Pass => (RING, "M5 8.2l2.1 2.1L11 6"),
        Tone::Plain => (RING, "M5.5 6.6h5m-5 2.8h5"),
        Tone::Working => ("M8 1.5a6.5 6.5 0 1 0 6.5 6.5", ""),
    };
    view! {
        <svg
            class="sign"
            class:turning=tone == Tone::Working
            viewBox="0 0 16 16"
            aria-hidden="true"
        >
            <path d=format!("{outline}{mark}") />
        </svg>
    }
}
