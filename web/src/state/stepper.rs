//! A run that the user makes by hand. It is kept as the names of its moves, so it outlasts edits.

use std::sync::Arc;
use std::time::Duration;

use assay_report::stepping::{Standpoint, Stepping};
use assay_report::{Budget, Diagram, Question, QuestionKind, Report, Request, Step};
use leptos::prelude::*;

use super::{Checker, Notices, Project};

const PLAYING_PACE: Duration = Duration::from_millis(700);

/// What there is at one point of the run.
#[derive(Default, PartialEq)]
pub struct Scene {
    pub standpoint: Standpoint,
    /// The whole run, from its start.
    pub steps: Vec<Step>,
    pub diagram: Option<Diagram>,
    /// Why there is nothing to step through.
    pub refusal: Option<String>,
    /// Of the text that it is about.
    pub revision: u32,
}

impl Scene {
    fn of(report: Report, revision: u32) -> Scene {
        let found = report.answers.into_iter().next().map(|it| it.conclusion).unwrap_or_default();
        let steps = found.witness.into_iter().flat_map(|it| [it.start].into_iter().chain(it.steps));
        Scene {
            refusal: found.standpoint.is_none().then_some(found.summary),
            standpoint: found.standpoint.map(|it| *it).unwrap_or_default(),
            steps: steps.collect(),
            diagram: found.diagram,
            revision,
        }
    }

    pub fn made(&self) -> &[Step] {
        &self.steps[..self.standpoint.made as usize]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Playing {
    /// To the end of the run.
    Along,
    AtRandom,
}

#[derive(Clone, Copy)]
pub struct Stepper {
    checker: Checker,
    notices: Notices,
    asked: RwSignal<Option<(Question, Budget)>>,
    /// The inquiry that is out. The next waits for it, as ending one costs a worker.
    pending: RwSignal<Option<u32>>,
    /// The latest, which stays until the next comes.
    pub scene: RwSignal<Arc<Scene>>,
    pub playing: RwSignal<Option<Playing>>,
}

impl Stepper {
    pub fn new(project: Project, checker: Checker, notices: Notices) -> Self {
        let stepper = Stepper {
            checker,
            notices,
            asked: RwSignal::default(),
            pending: RwSignal::default(),
            scene: RwSignal::default(),
            playing: RwSignal::default(),
        };
        let wanted = Memo::new(move |_| (stepper.asked.get(), checker.reading.read().revision));
        Effect::new(move |sent: Option<Option<_>>| {
            let (wanted, sent) = (Some(wanted.get()), sent.flatten());
            if stepper.pending.get().is_some() || wanted == sent {
                return sent;
            }
            untrack(|| stepper.ask(project.revision()));
            wanted
        });
        Effect::new(move || stepper.keep_playing());
        stepper
    }

    pub fn open(self, mut question: Question, budget: Budget) {
        self.close();
        question.kind = QuestionKind::Run;
        question.options.stepping.get_or_insert_default();
        self.asked.set(Some((question, budget)));
    }

    pub fn close(self) {
        self.asked.set(None);
        self.playing.set(None);
        self.scene.set(Arc::default());
        if let Some(serial) = self.pending.get_untracked() {
            self.checker.withdraw(serial);
        }
    }

    /// `None` while the stepper is closed.
    pub fn question(self) -> Option<Question> {
        self.asked.read().as_ref().map(|(question, _)| question.clone())
    }

    pub fn is_busy(self) -> bool {
        self.pending.read().is_some()
    }

    /// After this many moves, counting the start.
    pub fn go_to(self, made: u32) {
        let scene = self.scene.get_untracked();
        let made = made.min(scene.steps.len() as u32).max(scene.standpoint.earliest);
        self.change(|stepping| stepping.made = made);
    }

    pub fn go_by(self, moves: i32) {
        // A key that is held down runs ahead of the scene.
        let scene = self.scene.get_untracked();
        let asked = untrack(|| self.question()).and_then(|it| it.options.stepping);
        let made = asked.map_or(0, |it| it.made.min(scene.steps.len() as u32));
        self.go_to(made.max(scene.standpoint.earliest).saturating_add_signed(moves));
    }

    /// Makes a move that the scene offers. Unless it is the run's next, it replaces the rest.
    pub fn take(self, name: &str) {
        let scene = self.scene.get_untracked();
        let made = scene.standpoint.made;
        if scene.steps.get(made as usize).is_some_and(|next| next.name == name) {
            return self.go_to(made + 1);
        }
        let names = scene.made().iter().map(|step| &*step.name).chain([name]);
        let moves = names.map(str::to_owned).collect();
        self.change(|stepping| (stepping.moves, stepping.made) = (moves, made + 1));
    }

    pub fn take_any(self) {
        let scene = self.scene.get_untracked();
        let offers = &scene.standpoint.offers;
        match offers.get((js_sys::Math::random() * offers.len() as f64) as usize) {
            Some(offer) => self.take(&offer.step.name),
            None => self.playing.set(None),
        }
    }

    pub fn watch(self, expression: String) {
        self.change(|stepping| {
            stepping.watches.retain(|it| *it != expression);
            stepping.watches.push(expression);
        });
    }

    pub fn unwatch(self, expression: &str) {
        self.change(|stepping| stepping.watches.retain(|it| it != expression));
    }

    fn change(self, change: impl FnOnce(&mut Stepping)) {
        let Some((mut question, budget)) = self.asked.get_untracked() else { return };
        let stepping = question.options.stepping.get_or_insert_default();
        change(stepping);
        match stepping.check_size() {
            Ok(()) => self.asked.set(Some((question, budget))),
            Err(reason) => {
                self.playing.set(None);
                self.notices.post(reason);
            }
        }
    }

    fn ask(self, revision: u32) {
        let Some((question, budget)) = self.asked.get() else { return };
        let serial =
            self.checker.consult(Request { budget, ..Request::of(question) }, move |report| {
                self.pending.set(None);
                if let Some(report) = report {
                    self.scene.set(Arc::new(Scene::of(report, revision)));
                }
            });
        self.pending.set(Some(serial));
    }

    fn keep_playing(self) {
        let Some(playing) = self.playing.get().filter(|_| !self.is_busy()) else { return };
        let scene = self.scene.get();
        let is_over = match playing {
            Playing::Along => scene.made().len() == scene.steps.len(),
            Playing::AtRandom => scene.standpoint.offers.is_empty(),
        };
        if is_over {
            return self.playing.set(None);
        }
        let advance = move || match playing {
            Playing::Along => self.go_by(1),
            Playing::AtRandom => self.take_any(),
        };
        if let Ok(timer) = set_timeout_with_handle(advance, PLAYING_PACE) {
            on_cleanup(move || timer.clear());
        }
    }
}
