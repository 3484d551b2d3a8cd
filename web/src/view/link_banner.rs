//! A link's verdict, as a claim, and whether this browser confirms it.

use assay_report::link::Comparison;
use leptos::prelude::*;

use super::prose::Prose;
use super::sign::Sign;
use crate::state::{LinkCheck, Session};
use crate::wording::{Tone, pairing};

#[component]
pub fn LinkBanner() -> impl IntoView {
    let checker = Session::current().checker;
    let check = Memo::new(move |_| checker.link_check());
    view! {
        <div role="status" aria-label="The link's claim">
            {move || check.get().map(banner)}
        </div>
    }
}

fn banner(LinkCheck { claimed, comparison }: LinkCheck) -> impl IntoView {
    let (tone, headline, detail) = match comparison {
        None => (Tone::Working, "Not yet checked.", "working it out again…".to_owned()),
        Some(Comparison::Confirmed) => {
            let replay = if claimed.witness.is_some() { ", and its witness replays" } else { "" };
            let detail = format!("the claim and its strength are the same{replay}");
            (Tone::Pass, "Confirmed in your browser.", detail)
        }
        Some(Comparison::Differs(ours)) => {
            (Tone::Fail, "Not confirmed.", format!("your browser finds: {}", pairing(ours)))
        }
        Some(Comparison::BadWitness(reason)) => {
            let detail = format!(
                "your browser finds the same, but the link's witness does not replay: {reason}"
            );
            (Tone::Fail, "Not confirmed.", detail)
        }
    };
    view! {
        <div class=format!("notice {}", tone.class())>
            <Sign tone />
            <p>
                {format!("This link claims: {}. ", pairing(claimed.verdict))}
                <strong>{headline}</strong> " " <Prose text=detail />
            </p>
        </div>
    }
}
