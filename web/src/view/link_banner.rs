//! A link's verdict, as a claim, and whether this browser confirms it.

use assay_report::link::Comparison;
use assay_report::{Budget, Verdict, counted};
use leptos::prelude::*;

use super::prose::Prose;
use super::sign::Sign;
use crate::state::{LinkCheck, Session};
use crate::wording::{Tone, pairing};

#[component]
pub fn LinkBanner() -> impl IntoView {
    let session = Session::current();
    let standing = Memo::new(move |_| {
        let check = session.checker.link_check()?;
        Some((session.withheld_budget(&check), check))
    });
    let banner = move |(withheld, check): (Option<Budget>, LinkCheck)| {
        let (tone, headline, detail) = match withheld {
            Some(budget) => (Tone::Open, "Not yet checked.", request_for(budget)),
            None => judgement(&check),
        };
        let grant = view! {
            <button class="button" on:click=move |_| session.grant_budget()>
                "Run the link's search"
            </button>
        };
        view! {
            <div class=format!("notice {}", tone.class())>
                <Sign tone />
                <p>
                    {format!("This link claims: {}. ", pairing(check.claimed.verdict))}
                    <strong>{headline}</strong> " " <Prose text=detail />
                </p>
                {withheld.and(Some(grant))}
            </div>
        }
    };
    view! {
        <div role="status" aria-label="The link's claim">
            {move || standing.get().map(banner)}
        </div>
    }
}

fn judgement(LinkCheck { claimed, comparison }: &LinkCheck) -> (Tone, &'static str, String) {
    match comparison {
        None => (Tone::Working, "Not yet checked.", "working it out again".to_owned()),
        Some(Comparison::Confirmed) => {
            let replay = if claimed.witness.is_some() { ", and its witness replays" } else { "" };
            let detail = format!("the claim and its strength are the same{replay}");
            (Tone::Pass, "Confirmed in your browser.", detail)
        }
        Some(Comparison::Differs(Verdict::NotCovered)) => {
            (Tone::Warn, "Not confirmed.", "your browser reached no answer".to_owned())
        }
        Some(Comparison::Differs(ours)) if ours.claim() == claimed.verdict.claim() => {
            let detail = format!("your browser finds the same, but as {}", ours.strength());
            (Tone::Warn, "Not confirmed.", detail)
        }
        Some(Comparison::Differs(ours)) => {
            (Tone::Fail, "Not confirmed.", format!("your browser finds: {}", pairing(*ours)))
        }
        Some(Comparison::BadWitness(reason)) => {
            let detail = format!(
                "your browser finds the same, but the link's witness does not replay: {reason}"
            );
            (Tone::Fail, "Not confirmed.", detail)
        }
    }
}

fn request_for(budget: Budget) -> String {
    format!(
        "a quick search could not settle it. The link asks for up to {}, {} of {} and {} MiB{}",
        counted(budget.states, "state"),
        counted(budget.runs, "run"),
        counted(budget.depth, "move"),
        budget.memory,
        if budget.solver_timeout_ms > 0 { ", and may download the solver" } else { "" },
    )
}
