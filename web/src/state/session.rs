//! One visit to the page: what is open, what is selected, and the user's commands.

mod linking;
mod opening;

use assay_report::editing::{Need, Reply};
use assay_report::{Budget, Request, Witness};
use leptos::ev;
use leptos::prelude::*;

use super::board::{Key, Origin};
use super::{Autosave, Checker, Entry, Notices, Project, Services, Stepper};
use crate::examples::EXAMPLES;
use crate::glue;
use crate::wording::Tone;

#[derive(Clone, Default, PartialEq)]
enum Selection {
    /// Whatever most needs a look, until the first answers are all in.
    #[default]
    Worst,
    /// The first answer to this inquiry, which may word the question in its own way.
    Inquiry(u32),
    Entry(Box<Key>),
}

#[derive(Clone, Copy)]
pub struct Session {
    pub project: Project,
    pub checker: Checker,
    pub notices: Notices,
    pub services: Services,
    pub autosave: Autosave,
    pub stepper: Stepper,
    /// The page is a frame in another. It shows fewer controls, and leaves saved work alone.
    pub is_embedded: bool,
    /// The entry whose answer is shown.
    pub selected: Memo<Option<Entry>>,
    selection: RwSignal<Selection>,
    opened: RwSignal<Option<linking::Opened>>,
}

impl Session {
    /// Opens the link in the address, or else the last work, or else the first example.
    pub fn start() -> Self {
        let (project, notices) = (Project::default(), Notices::default());
        let checker = Checker::new(project, notices);
        let (selection, is_embedded) = (RwSignal::default(), linking::is_embedded());
        let session = Session {
            project,
            checker,
            notices,
            services: Services::new(project, checker),
            autosave: Autosave::new(project, !is_embedded),
            stepper: Stepper::new(project, checker, notices),
            is_embedded,
            selected: Memo::new(move |_| {
                choose(&checker.entries.read(), &selection.read(), project)
            }),
            selection,
            opened: RwSignal::default(),
        };
        if !session.open_address() {
            match session.autosave.last() {
                Some(record) => session.open_saved(record),
                None => session.open_example(&EXAMPLES[0]),
            }
        }
        window_event_listener(ev::hashchange, move |_| _ = session.open_address());
        Effect::new(move || session.settle_selection());
        Effect::new(move || {
            if !project.is_borrowed() && !is_embedded {
                linking::forget_address();
            }
        });
        // The rest of the site must not compete with the first answers for the network.
        let is_kept = StoredValue::new(is_embedded);
        Effect::new(move || {
            if !is_kept.get_value() && !checker.is_busy() {
                is_kept.set_value(true);
                glue::keep_for_offline();
            }
        });
        session
    }

    pub fn current() -> Self {
        expect_context()
    }

    pub fn select(self, entry: &Entry) {
        self.selection.set(Selection::Entry(entry.key.clone().into()));
    }

    pub fn is_out_of_date(self, entry: &Entry) -> bool {
        entry.revision != self.project.revision()
    }

    /// Adds a question of the user's own to the list, and selects it.
    pub fn pose(self, request: Request) {
        let serial = self.checker.ask(Origin::Own, request);
        self.selection.set(Selection::Inquiry(serial));
    }

    pub fn ask_again(self, entry: &Entry, budget: Budget) {
        if entry.answer.plan.is_empty() && budget == entry.budget {
            // It never came to a plan, so it may stand for several questions about its subject.
            return self.checker.repeat(entry.inquiry);
        }
        let request = Request {
            budget,
            engine: entry.engine.clone(),
            ..Request::of(entry.answer.question.clone())
        };
        self.checker.ask(Origin::Again, request);
        self.select(entry);
    }

    /// Opens the selected answer's subject in the stepper, along one of its runs or from nothing.
    pub fn step_through(self, run: Option<&Witness>) {
        let Some(Entry { answer, budget, .. }) = self.selected.get_untracked() else { return };
        let question = answer.question.stepping(run);
        match question.options.stepping.iter().try_for_each(|it| it.check_size()) {
            Ok(()) => self.stepper.open(question, budget),
            Err(reason) => self.notices.post(reason),
        }
    }

    /// Writes `text` into the model as the last member of an element, as one undoable edit.
    pub fn add_member(self, owner: String, text: String) {
        self.services.look_up(Need::Addition { owner, text }, move |reply| match reply {
            Some(Reply::Addition(Ok(edit))) => self.project.apply(vec![edit]),
            Some(Reply::Addition(Err(reason))) => self.notices.post(reason),
            _ => self.notices.post("nothing was added, as the model was not read: try again"),
        });
    }

    /// Once chosen, an answer stays in view, even when an edit mends its fault.
    fn settle_selection(self) {
        if *self.selection.read() == Selection::Worst
            && !self.checker.is_busy()
            && let Some(entry) = self.selected.get()
        {
            self.select(&entry);
        }
    }
}

fn choose(entries: &[Entry], selection: &Selection, project: Project) -> Option<Entry> {
    let chosen = entries.iter().find(|entry| match selection {
        Selection::Worst => false,
        Selection::Inquiry(serial) => entry.inquiry == *serial,
        Selection::Entry(key) => entry.key == **key,
    });
    let worst = || {
        let shown = project.shown_name();
        entries.iter().min_by_key(|entry| {
            let is_elsewhere = (entry.answer.location.as_ref()).is_none_or(|it| it.file != shown);
            (is_elsewhere, Tone::of(&entry.answer))
        })
    };
    chosen.or_else(worst).cloned()
}
