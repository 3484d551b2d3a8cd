//! The frame in which a drawing is panned, zoomed and saved. The other half is `web/js/viewport.ts`.

use leptos::html::{Div, Figure};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDivElement, HtmlElement};

use crate::glue;
use crate::view::answer::SaveButton;

const ZOOM_STEP: f64 = 1.25;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    fn steer(frame: &HtmlElement);
    fn zoom(frame: &HtmlElement, factor: f64);
    fn fit(frame: &HtmlElement);

    #[wasm_bindgen(js_name = exportSvg, catch)]
    fn export_svg(frame: &HtmlElement) -> Result<String, JsValue>;
}

/// The drawing in a frame, as the text of a file.
pub fn exported_svg(frame: Option<HtmlDivElement>) -> Result<String, String> {
    export_svg(&frame.ok_or("there is no drawing")?.into()).map_err(glue::message_of)
}

#[component]
pub fn Viewport(drawing: AnyView, legend: AnyView, ending: &'static str) -> impl IntoView {
    let (figure, frame) = (NodeRef::<Figure>::new(), NodeRef::<Div>::new());
    frame.on_load(|frame| steer(&frame));
    let control = move |label: &'static str, sign: &'static str, act: fn(&HtmlElement)| {
        view! {
            <button
                class="control"
                aria-label=label
                title=label
                on:click=move |_| _ = frame.get().inspect(|frame| act(frame))
            >
                {sign}
            </button>
        }
    };
    let enlarge = move |_| match document().fullscreen_element() {
        Some(_) => document().exit_fullscreen(),
        None => _ = figure.get().map(|figure| figure.request_fullscreen()),
    };
    view! {
        <figure class="diagram" node_ref=figure>
            <div class="tools">
                {control("Zoom out", "−", |frame| zoom(frame, 1.0 / ZOOM_STEP))}
                {control("Zoom in", "+", |frame| zoom(frame, ZOOM_STEP))}
                {control("Fit", "Fit", fit)}
                <button class="control" hidden=!document().fullscreen_enabled() on:click=enlarge>
                    "Full screen"
                </button>
                <SaveButton label="Save SVG" ending content=move |()| exported_svg(frame.get()) />
            </div>
            <div class="scroller" tabindex="0" role="group" aria-label="Drawing" node_ref=frame>
                {drawing}
            </div>
            {legend}
        </figure>
    }
}
