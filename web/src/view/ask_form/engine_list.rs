//! Every engine: what it answers, the most that it can claim, and whether it is ready.

use leptos::prelude::*;

use crate::state::Session;
use crate::view::prose::Prose;

pub fn view() -> AnyView {
    let reading = Session::current().checker.reading;
    let rows = move || {
        let rows = reading.read().engines.clone().into_iter().map(|engine| {
            view! {
                <tr>
                    <th scope="row">
                        <code>{engine.name}</code>
                    </th>
                    <td>
                        <Prose text=engine.summary />
                    </td>
                    <td>{engine.questions.join(", ")}</td>
                    <td title=engine.authority.explanation()>{engine.authority.word()}</td>
                    <td>
                        <Prose text=engine.status phrase=true />
                    </td>
                </tr>
            }
        });
        rows.collect_view()
    };
    let heading = |words| view! { <th scope="col">{words}</th> };
    view! {
        <div class="wide scroller" tabindex="0" role="group" aria-label="Engines">
            <table class="engines">
                <thead>
                    <tr>{["Engine", "Method", "Answers", "At best", "Status"].map(heading)}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}
