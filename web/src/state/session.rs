//! One visit to the page: what is open, what is selected, and the user's commands.

use assay_report::editing::{Need, Reply};
use assay_report::link::{Asked, Claimed, Link, LinkError};
use assay_report::{Budget, Request, Source};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::board::{Key, Origin};
use super::{Checker, Entry, Notices, Project, Services};
use crate::examples::{EXAMPLES, Example};
use crate::glue;
use crate::wording::Tone;

const MAX_FILE_MIB: f64 = 16.0;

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
    /// The entry whose answer is shown.
    pub selected: Memo<Option<Entry>>,
    selection: RwSignal<Selection>,
    /// The revision at which an example or a link was opened. Opened files take its place, unless
    /// it has been changed since.
    borrowed: StoredValue<Option<u32>>,
}

impl Session {
    /// Opens the link in the address, or else the first example.
    pub fn start() -> Self {
        let (project, notices) = (Project::default(), Notices::default());
        let checker = Checker::new(project, notices);
        let selection = RwSignal::default();
        let session = Session {
            project,
            checker,
            notices,
            services: Services::new(project, checker),
            selected: Memo::new(move |_| {
                choose(&checker.entries.read(), &selection.read(), project)
            }),
            selection,
            borrowed: StoredValue::default(),
        };
        untrack(|| {
            if !session.open_address() {
                session.open_example(&EXAMPLES[0]);
            }
        });
        Effect::new(move || session.settle_selection());
        Effect::new(move || {
            if session.borrowed.get_value() != Some(project.revision()) {
                forget_address();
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
        let request = Request {
            budget,
            engine: entry.engine.clone(),
            ..Request::of(entry.answer.question.clone())
        };
        self.checker.ask(Origin::Again, request);
        self.select(entry);
    }

    /// Writes `text` into the model as the last member of an element, as one undoable edit.
    #[allow(dead_code)]
    pub fn add_member(self, owner: String, text: String) {
        self.services.look_up(Need::Addition { owner, text }, move |reply| match reply {
            Some(Reply::Addition(Ok(edit))) => self.project.apply(vec![edit]),
            Some(Reply::Addition(Err(reason))) => self.notices.post(reason),
            _ => self.notices.post("nothing was added, as the model was not read: try again"),
        });
    }

    pub fn open_example(self, example: &Example) {
        forget_address();
        self.borrow(example.files());
    }

    /// Opens the link in the page's address, and tells whether there was a good one.
    pub fn open_address(self) -> bool {
        let hash = location().hash().unwrap_or_default();
        let Some(fragment) = hash.strip_prefix('#') else {
            return false;
        };
        let opened = Link::decode(fragment).map(|link| self.open_link(link));
        opened.map_err(|error| self.notices.post(error)).is_ok()
    }

    /// A link to the model and the selected question. It claims only a verdict on this very text.
    pub fn link(self) -> Result<String, LinkError> {
        let asked = self.selected.get().map(|entry| Asked {
            question: entry.answer.question.clone(),
            claimed: Claimed::of(&entry.answer).filter(|_| !self.is_out_of_date(&entry)),
            engine: entry.engine,
            budget: entry.budget,
        });
        let files = self.project.sources();
        // The query holds this visit's settings, which are no part of the question.
        let address = address();
        let page = address.split('?').next().unwrap_or_default();
        Ok(format!("{page}#{}", Link { asked, ..Link::to(files) }.encode()?))
    }

    pub fn open_files(self, files: web_sys::FileList) {
        // A drop's list is emptied when its event ends.
        let files: Vec<_> = (0..files.length()).filter_map(|at| files.get(at)).collect();
        leptos::task::spawn_local(async move {
            let mut sources: Vec<Source> = Vec::new();
            for file in files {
                match read(&file).await {
                    Ok(source) if sources.iter().any(|it| it.name == source.name) => {
                        let name = source.name;
                        (self.notices)
                            .post(format!("Only the first file named `{name}` was opened."));
                    }
                    Ok(source) => sources.push(source),
                    Err(message) => self.notices.post(message),
                }
            }
            if !sources.is_empty() {
                untrack(|| self.open_sources(sources));
            }
        });
    }

    fn open_sources(self, sources: Vec<Source>) {
        if self.borrowed.get_value() == Some(self.project.revision()) {
            self.project.replace(sources);
            self.checker.start_over();
        } else {
            self.project.add(sources);
        }
        self.selection.set(Selection::Worst);
    }

    fn open_link(self, link: Link) {
        self.borrow(link.files);
        if let Some(asked) = link.asked {
            let mut request = asked.request();
            // A link starts its search unasked, so it may not claim all of the machine's memory.
            request.budget.memory = request.budget.memory.min(Budget::default().memory);
            let origin = Origin::Link(asked.claimed.map(Box::new));
            let serial = self.checker.ask(origin, request);
            self.selection.set(Selection::Inquiry(serial));
        }
    }

    fn borrow(self, files: Vec<Source>) {
        self.project.replace(files);
        self.borrowed.set_value(Some(self.project.revision()));
        self.selection.set(Selection::Worst);
        self.checker.start_over();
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

async fn read(file: &web_sys::File) -> Result<Source, String> {
    let name = file.name();
    if file.size() > MAX_FILE_MIB * 1024.0 * 1024.0 {
        return Err(format!(
            "`{name}` is larger than {MAX_FILE_MIB} MiB, the most that the page opens"
        ));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| {
        let reason = glue::message_of(error);
        format!("`{name}` could not be read. If it is a folder, open the files in it. {reason}")
    })?;
    Source::decode(&name, &js_sys::Uint8Array::new(&buffer).to_vec())
}

/// The page's address, without a link.
fn address() -> String {
    let whole = location().href().unwrap_or_default();
    whole.split('#').next().unwrap_or_default().to_owned()
}

/// Takes a link out of the address bar, where it would pass for a link to the present text.
fn forget_address() {
    if location().hash().is_ok_and(|hash| !hash.is_empty())
        && let Ok(history) = window().history()
    {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address()));
    }
}
