//! The workbench page. It holds the text and shows reports: workers do all the computing.

mod advice;
#[path = "../../workers/src/codec.rs"]
mod codec;
mod crew;
mod examples;
mod glue;
mod saving;
mod state;
mod view;
mod wording;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(view::Workbench);
}
