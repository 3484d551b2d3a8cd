//! Keeps the answers in step with the text.

use std::collections::BTreeMap;
use std::time::Duration;

use assay_report::editing::Query;
use assay_report::hunting::Freeable;
use assay_report::protocol::{InquiryId, Loaded, ToolModule};
use assay_report::{Activity, Diagnostic, Listing, Report, Request};
use leptos::prelude::*;

use super::board::{Board, Origin};
use super::{Entry, LinkCheck, Notice, Notices, Project, jobs};
use crate::crew::{Crew, Heard, Looker};

const TYPING_PAUSE: Duration = Duration::from_millis(250);

/// What reading one revision of the text gave.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub revision: u32,
    pub diagnostics: Vec<Diagnostic>,
    pub subjects: Vec<String>,
    pub freeable: BTreeMap<String, Vec<Freeable>>,
    pub engines: Vec<Listing>,
}

type Follower = Box<dyn FnOnce(Option<Report>)>;

#[derive(Clone, Copy)]
pub struct Checker {
    project: Project,
    notices: Notices,
    crew: StoredValue<Option<Crew>, LocalStorage>,
    board: RwSignal<Board>,
    pub reading: RwSignal<Reading>,
    pub entries: Memo<Vec<Entry>>,
    /// What fraction of the solver has arrived, while it is being loaded.
    pub solver_arrived: RwSignal<Option<f64>>,
    jobs: RwSignal<u32>,
    tools: RwSignal<Vec<ToolModule>>,
    /// Who waits for an inquiry's last report, by its serial number.
    followers: StoredValue<BTreeMap<u32, Follower>, LocalStorage>,
    /// The revision that the coordinator was last sent. `None` while there is no coordinator.
    loaded: StoredValue<Option<u32>>,
    /// The revision that cost a coordinator. If it costs another, it is not tried a third time.
    fatal: StoredValue<Option<u32>>,
    /// What was said of the last coordinator to be lost, until another is given a text.
    loss: StoredValue<Option<Notice>>,
    /// Checking ended early and left questions unasked.
    interrupted: RwSignal<bool>,
}

impl Checker {
    pub fn new(project: Project, notices: Notices) -> Self {
        let board = RwSignal::new(Board::default());
        let checker = Checker {
            project,
            notices,
            crew: StoredValue::new_local(None),
            board,
            reading: RwSignal::default(),
            entries: Memo::new(move |_| board.read().entries()),
            solver_arrived: RwSignal::default(),
            jobs: RwSignal::new(jobs::initial(notices)),
            tools: RwSignal::default(),
            followers: StoredValue::new_local(BTreeMap::new()),
            loaded: StoredValue::default(),
            fatal: StoredValue::default(),
            loss: StoredValue::default(),
            interrupted: RwSignal::default(),
        };
        let crew = Crew::new(checker.jobs.get_untracked(), move |heard| checker.hear(heard));
        checker.crew.set_value(Some(crew));
        Effect::new(move || {
            let revision = project.revision();
            let after_pause = move || {
                if checker.revision() == revision
                    && checker.board.read_untracked().is_behind(revision)
                {
                    checker.sync();
                }
            };
            set_timeout(after_pause, TYPING_PAUSE);
        });
        checker
    }

    pub fn is_busy(self) -> bool {
        let board = self.board.read();
        board.is_busy() || board.is_behind(self.project.revision())
    }

    /// A question that is asked after a stop does not bring the other answers up to date.
    pub fn is_interrupted(self) -> bool {
        let is_out_of_date = |entry: &Entry| entry.revision != self.project.revision();
        self.interrupted.get() || !self.is_busy() && self.entries.read().iter().any(is_out_of_date)
    }

    pub fn link_check(self) -> Option<LinkCheck> {
        self.board.read().link_check(self.project.revision())
    }

    /// How many jobs run at once.
    pub fn jobs(self) -> u32 {
        self.jobs.get()
    }

    pub fn set_jobs(self, jobs: u32) {
        self.jobs.set(jobs);
        self.crew().set_lanes(jobs);
        jobs::remember(jobs);
    }

    pub fn tools(self) -> Vec<ToolModule> {
        self.tools.get()
    }

    /// Any answer may rest on a tool, so all is asked again.
    pub fn change_tools(self, change: impl FnOnce(&mut Vec<ToolModule>)) {
        self.tools.update(change);
        self.crew().equip(self.tools.get_untracked());
        self.loaded.set_value(None);
        self.check_again();
    }

    /// The jobs that are out.
    pub fn work(self) -> Vec<Activity> {
        self.board.read().work().map(|(_, activity)| activity.clone()).collect()
    }

    /// The jobs that are out for an entry's subject.
    pub fn work_on(self, entry: &Entry) -> Vec<Activity> {
        let (board, subject) = (self.board.read(), &entry.answer.question.subject);
        let work = board.work().filter(|(by, it)| *by == entry.inquiry && it.subject == *subject);
        work.map(|(_, activity)| activity.clone()).collect()
    }

    /// Starts on another model, with nothing kept of the last.
    pub fn start_over(self) {
        self.reading.set(Reading::default());
        self.board.write().reset(self.revision());
        self.sync();
    }

    /// Returns the inquiry's serial number.
    pub fn ask(self, origin: Origin, request: Request) -> u32 {
        let serial = self.board.write().add(origin, request, self.revision());
        self.sync();
        serial
    }

    /// Asks, and hands over the last report, or `None` if the inquiry is dropped first.
    pub fn follow(
        self,
        origin: Origin,
        request: Request,
        on_finished: impl FnOnce(Option<Report>) + 'static,
    ) -> u32 {
        let serial = self.ask(origin, request);
        self.followers.write_value().insert(serial, Box::new(on_finished));
        serial
    }

    /// Asks without a line on the list. An edit drops the inquiry.
    pub fn consult(
        self,
        request: Request,
        on_finished: impl FnOnce(Option<Report>) + 'static,
    ) -> u32 {
        self.follow(Origin::Aside, request, on_finished)
    }

    pub fn look_up(self, query: &Query, looker: Looker) {
        self.crew().look_up(query, looker);
    }

    pub fn withdraw(self, serial: u32) {
        let running = self.board.write().remove(serial);
        running.into_iter().for_each(|id| self.crew().stop(id));
        self.gather_diagnostics();
        self.release_followers();
    }

    pub fn repeat(self, serial: u32) {
        let running = self.board.write().repeat(serial);
        running.into_iter().for_each(|id| self.crew().stop(id));
        self.sync();
    }

    pub fn check_again(self) {
        self.board.write().reopen();
        self.sync();
    }

    pub fn stop(self) {
        let crew = self.crew();
        if crew.is_reading() || self.loaded.get_value() != Some(self.revision()) {
            // A coordinator that is still reading would not hear a request to stop.
            crew.dismiss();
            self.abandon("you stopped it");
        } else {
            self.interrupted.set(true);
            let sent = self.board.read_untracked().sent();
            sent.into_iter().for_each(|id| crew.stop(id));
        }
    }

    /// Sends the coordinator what it lacks: the latest text, and the inquiries about it.
    fn sync(self) {
        let (crew, revision) = (self.crew(), self.revision());
        if self.loaded.get_value() != Some(revision) {
            if crew.is_reading() {
                // Texts must not queue up behind a slow one. Its reply brings us here again.
                return;
            }
            self.loaded.set_value(Some(revision));
            self.tell_of_loss(None);
            self.board.write().restart(revision);
            crew.load(self.project.sources());
        }
        self.interrupted.set(false);
        for (id, request) in self.board.write().take_unsent() {
            crew.ask(id, &request);
        }
        self.release_followers();
    }

    /// Tells those whose inquiries were dropped that no report will come.
    fn release_followers(self) {
        let waiting = std::mem::take(&mut *self.followers.write_value());
        let (kept, released): (BTreeMap<_, _>, _) = waiting
            .into_iter()
            .partition(|(serial, _)| self.board.read_untracked().is_open(*serial));
        self.followers.set_value(kept);
        released.into_values().for_each(|follower| follower(None));
    }

    fn hear(self, heard: Heard) {
        match heard {
            Heard::Loaded(Loaded { diagnostics, subjects, freeable, engines }) => {
                let revision = self.revision();
                if self.loaded.get_value() == Some(revision) {
                    self.reading.set(Reading {
                        revision,
                        diagnostics,
                        subjects,
                        freeable,
                        engines,
                    });
                    self.gather_diagnostics();
                } else {
                    self.sync();
                }
            }
            Heard::Report { inquiry, report, finished } => self.record(inquiry, report, finished),
            Heard::Solver(arrived) => self.solver_arrived.set(arrived),
            Heard::CoordinatorLost(reason) => self.recover(&reason),
        }
    }

    fn record(self, inquiry: InquiryId, report: Report, finished: bool) {
        let serial = self.board.read_untracked().serial_of(inquiry).filter(|_| finished);
        let follower = serial.and_then(|serial| self.followers.write_value().remove(&serial));
        let follower = follower.map(|follower| (follower, report.clone()));
        self.board.write().record(inquiry, report, finished);
        self.gather_diagnostics();
        if let Some((follower, report)) = follower {
            follower(Some(report));
        }
    }

    /// Preparing a subject to run can find faults that reading it did not.
    fn gather_diagnostics(self) {
        let found = self.board.read_untracked().diagnostics();
        if let Some(found) = found.filter(|it| *it != self.reading.read_untracked().diagnostics) {
            self.reading.write().diagnostics = found;
        }
    }

    fn recover(self, reason: &str) {
        let revision = Some(self.revision());
        let is_repeated = std::mem::replace(&mut *self.fatal.write_value(), revision) == revision;
        self.loaded.set_value(None);
        let outlook = if is_repeated {
            self.abandon("the worker that reads the model stopped");
            "It is the second time for this text, so checking waits for your next edit"
        } else {
            self.sync();
            "A new one has taken over"
        };
        self.tell_of_loss(Some(format!(
            "The worker that reads the model stopped: {reason}. {outlook}. Your text is untouched."
        )));
    }

    fn tell_of_loss(self, message: Option<String>) {
        let told = message.clone().map(Notice);
        let earlier = std::mem::replace(&mut *self.loss.write_value(), told);
        earlier.iter().for_each(|notice| self.notices.dismiss(notice));
        message.into_iter().for_each(|message| self.notices.post(message));
    }

    fn abandon(self, reason: &str) {
        self.loaded.set_value(None);
        self.interrupted.set(true);
        self.board.write().restart(self.revision());
        self.board.write().abandon(reason);
        self.release_followers();
    }

    fn revision(self) -> u32 {
        untrack(|| self.project.revision())
    }

    fn crew(self) -> Crew {
        self.crew.get_value().expect("`new` makes the crew")
    }
}
