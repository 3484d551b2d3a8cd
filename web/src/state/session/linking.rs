//! Opening links, and making them.

use assay_report::link::{self, Address, Asked, Comparison, Link, LinkError};
use assay_report::{Budget, Request, counted};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::{Selection, Session};
use crate::saving::save_file;
use crate::state::LinkCheck;
use crate::state::board::Origin;

/// Each gets a tab, and a short link can name enough of them to freeze the page.
const MOST_FILES: usize = 5_000;

/// What a link brought besides its files. It is about that very text, so an edit ends it.
#[derive(Clone)]
pub struct Opened {
    revision: u32,
    /// The question, and the inquiry that asks it with less than its budget.
    withheld: Option<(Asked, u32)>,
}

impl Session {
    /// Opens the link in the page's address, and tells whether there was a good one.
    pub fn open_address(self) -> bool {
        let hash = location().hash().unwrap_or_default();
        let Some(fragment) = hash.strip_prefix('#') else {
            return false;
        };
        let link = Link::decode(fragment).map_err(|error| self.notices.post(error));
        link.is_ok_and(|link| self.open_link(link))
    }

    /// The budget that the link asks for, if its claim cannot be judged with less.
    pub fn withheld_budget(self, check: &LinkCheck) -> Option<Budget> {
        let (asked, serial) = self.opened()?.withheld?;
        let entries = self.checker.entries.read();
        let mut answers = entries.iter().filter(|it| it.inquiry == serial).peekable();
        let is_final = answers.peek().is_some() && answers.all(|it| link::is_final(&it.answer));
        // A witness may only be too long for the smaller budget.
        let is_doubtful = matches!(check.comparison.as_ref()?, Comparison::BadWitness(_));
        (!is_final || is_doubtful).then(|| granted(asked.budget))
    }

    pub fn grant_budget(self) {
        let withheld = self.opened.write().as_mut().and_then(|opened| opened.withheld.take());
        if let Some((asked, serial)) = withheld {
            self.checker.withdraw(serial);
            self.ask_for_link(&asked, granted(asked.budget));
        }
    }

    /// A link to the model and the selected question. It claims only a verdict on this very text.
    pub fn link(self) -> Link {
        let asked = self.selected.get().map(|entry| {
            let asked = Asked::of(&entry.answer, entry.engine.clone(), entry.budget);
            Asked { claimed: asked.claimed.filter(|_| !self.is_out_of_date(&entry)), ..asked }
        });
        Link { files: self.project.sources(), asked, stepping: self.stepper.question() }
    }

    pub fn address(self) -> Result<Address, LinkError> {
        Address::new(&location().href().unwrap_or_default(), &self.link())
    }

    pub fn download_link(self) {
        let name = format!("{}.{}", self.download_name(), link::EXTENSION);
        save_file(&name, &self.link().to_file().into());
    }

    /// Tells whether it was opened.
    pub(super) fn open_link(self, Link { files, asked, stepping }: Link) -> bool {
        if files.len() > MOST_FILES {
            let (held, most) = (counted(files.len(), "file"), counted(MOST_FILES, "file"));
            self.notices.post(format!("this link holds {held}, and the page opens at most {most}"));
            return false;
        }
        self.switch(|| self.project.borrow(files));
        let withheld = asked.and_then(|asked| {
            let budget = asked.unasked_budget();
            let serial = self.ask_for_link(&asked, budget);
            (budget != asked.budget).then_some((asked, serial))
        });
        let revision = untrack(|| self.project.revision());
        self.opened.set(Some(Opened { revision, withheld }));
        if let Some(question) = stepping {
            self.stepper.open(question, Budget::quick());
        }
        true
    }

    fn opened(self) -> Option<Opened> {
        self.opened.get().filter(|opened| opened.revision == self.project.revision())
    }

    /// Returns the inquiry's serial number.
    fn ask_for_link(self, asked: &Asked, budget: Budget) -> u32 {
        let origin = Origin::Link(asked.claimed.clone().map(Box::new));
        let serial = self.checker.ask(origin, Request { budget, ..asked.request() });
        self.selection.set(Selection::Inquiry(serial));
        serial
    }
}

/// Even with a click, a link may not claim all of the machine's memory.
fn granted(budget: Budget) -> Budget {
    Budget { memory: budget.memory.min(Budget::default().memory), ..budget }
}

pub fn is_embedded() -> bool {
    let query = location().search().unwrap_or_default();
    query.split(['?', '&']).any(|it| it.split('=').next() == Some(Address::EMBED))
}

/// Takes a link out of the address bar, where it would pass for a link to the present text.
pub fn forget_address() {
    if let Some((page, _)) = location().href().unwrap_or_default().split_once('#')
        && let Ok(history) = window().history()
    {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(page));
    }
}
