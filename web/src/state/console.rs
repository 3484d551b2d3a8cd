//! The console's settings and transcript, and the carrying out of each line.

use std::sync::Arc;

use assay_report::console::{Effect, Line, Reply, Settings};
use assay_report::protocol::Packed;
use assay_report::tools::ToolInfo;
use assay_report::{Ask, Listing, Report, Request};
use leptos::prelude::*;

use super::board::Origin;
use super::{MOST_JOBS, Session};
use crate::glue;

/// The exchanges that stay in the transcript. A report can hold a long table.
const MOST_KEPT: usize = 100;

/// A line, and what came of it.
#[derive(Clone)]
pub struct Exchange {
    pub number: usize,
    pub line: String,
    pub said: ArcRwSignal<Said>,
}

#[derive(Clone)]
pub enum Said {
    Working,
    Text(String),
    Error(String),
    Report(Arc<Report>),
}

#[derive(Clone, Copy)]
pub struct Console {
    session: Session,
    pub is_open: RwSignal<bool>,
    pub transcript: RwSignal<Vec<Exchange>>,
    /// Every line so far, oldest first.
    pub history: StoredValue<Vec<String>>,
    /// The inquiry whose first answer is to be shown as soon as it is on the list.
    awaited: RwSignal<Option<u32>>,
    settings: StoredValue<Settings>,
}

impl Console {
    pub fn new(session: Session) -> Self {
        let console = Console {
            session,
            is_open: RwSignal::default(),
            transcript: RwSignal::default(),
            history: StoredValue::default(),
            awaited: RwSignal::default(),
            settings: StoredValue::default(),
        };
        leptos::prelude::Effect::new(move || console.show_awaited());
        console
    }

    pub fn enter(self, line: String) {
        let (number, said) = (self.history.read_value().len(), ArcRwSignal::new(Said::Working));
        self.history.write_value().push(line.clone());
        self.transcript.update(|transcript| {
            transcript.drain(..transcript.len().saturating_sub(MOST_KEPT - 1));
            transcript.push(Exchange { number, line: line.clone(), said: said.clone() });
        });
        leptos::task::spawn_local(async move {
            match glue::load_console().await {
                Ok(parser) => untrack(|| self.obey(&parser.into(), line, said)),
                Err(thrown) => {
                    let reason = glue::message_of(thrown);
                    said.set(Said::Error(format!("the console could not be loaded: {reason}")));
                }
            }
        });
    }

    fn obey(self, parser: &glue::Parser, line: String, said: ArcRwSignal<Said>) {
        let checker = self.session.checker;
        let lines = |lines: Vec<String>| Said::Text(lines.join("\n"));
        match self.interpret(parser, line).unwrap_or_else(Effect::Error) {
            Effect::Ask { request, .. } => self.ask(*request, said),
            Effect::Nothing => said.set(Said::Text(String::new())),
            Effect::Text(text) => said.set(Said::Text(text)),
            Effect::Error(message) => said.set(Said::Error(message)),
            Effect::Engines => said.set(lines(self.listings())),
            Effect::Subjects => said.set(lines(checker.reading.read().subjects.clone())),
            Effect::Clear => self.transcript.write().clear(),
            Effect::Quit => {
                self.transcript.write().pop();
                self.is_open.set(false);
            }
        }
    }

    /// Takes over the settings that a line leaves. The page has one pool, so `--jobs` sets its size too.
    fn interpret(self, parser: &glue::Parser, text: String) -> Result<Effect, String> {
        let checker = self.session.checker;
        let line = Line {
            text,
            settings: Settings { jobs: checker.jobs(), ..self.settings.get_value() },
            engines: checker.reading.read().engines.iter().map(|it| it.name.clone()).collect(),
        };
        let reply = parser.interpret(Packed::of(&line).into()).map_err(glue::message_of)?;
        let Reply { settings, effect } = Packed::from(reply).unpack()?;
        match if let Effect::Ask { jobs, .. } = effect { jobs } else { settings.jobs } {
            jobs if jobs > MOST_JOBS => {
                return Err(format!("the page runs at most {MOST_JOBS} jobs"));
            }
            jobs if jobs != checker.jobs() => checker.set_jobs(jobs),
            _ => {}
        }
        self.settings.set_value(settings);
        Ok(effect)
    }

    /// A question joins the list until the next edit. An expression does not.
    fn ask(self, request: Request, said: ArcRwSignal<Said>) {
        let is_expression = matches!(&request.ask, Ask::Questions(questions)
            if questions.iter().any(|it| it.options.expression.is_some()));
        let origin = if is_expression { Origin::Aside } else { Origin::Again };
        let serial = self.session.checker.follow(origin, request, move |report| {
            said.set(match report {
                Some(report) => Said::Report(Arc::new(report)),
                None => Said::Error("it was dropped before it had an answer".to_owned()),
            });
        });
        self.awaited.set(Some(serial));
    }

    fn listings(self) -> Vec<String> {
        let checker = self.session.checker;
        let tools = checker.tools().into_iter().map(|tool| {
            Listing::from(&ToolInfo { name: tool.name, version: tool.version, lack: None })
        });
        checker.reading.get().engines.into_iter().chain(tools).map(|it| it.to_string()).collect()
    }

    fn show_awaited(self) {
        let Some(serial) = self.awaited.get() else { return };
        let entry = self.session.checker.entries.get().into_iter().find(|it| it.inquiry == serial);
        if let Some(entry) = entry {
            self.awaited.set(None);
            self.session.select(&entry);
        }
    }
}
