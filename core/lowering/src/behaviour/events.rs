//! The events that a question lists.

use assay_model::{ExprKind, Role};
use assay_report::Place;
use assay_runtime::ir::{Block, Lowered, NoteKind, ObjectId, Refusal, Tag};

use super::System;
use super::messages::Address;
use crate::facts::{Listener, intern};
use crate::instances::{Location, WORLD};
use crate::term::Term;

/// `rover.Ping(3)`, taken apart.
pub struct Event<'t> {
    text: &'t str,
    object: &'t str,
    /// The signal as written, perhaps qualified.
    written: &'t str,
    signal: &'t str,
    pub arguments: Option<&'t str>,
}

impl<'t> Event<'t> {
    pub fn parse(text: &'t str) -> Self {
        let text = text.trim();
        let is_literal =
            text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '"' | '-'));
        let call =
            text.strip_suffix(')').and_then(|open| open.split_once('(')).filter(|_| !is_literal);
        let name = call.map_or(text, |(name, _)| name.trim());
        let (object, written) = name.rsplit_once('.').filter(|_| !is_literal).unwrap_or(("", name));
        Event {
            text,
            object,
            written,
            signal: written.rsplit("::").next().unwrap_or(written).trim_matches('\''),
            arguments: call.map(|(_, arguments)| arguments),
        }
    }
}

impl System<'_, '_> {
    pub(super) fn is_meant(&self, event: &Event, listener: Listener) -> bool {
        self.signal_name(listener.payload.feature) == event.signal && self.is_at(event, listener)
    }

    /// Whether the event names no object or port, or one that this accept belongs to.
    fn is_at(&self, event: &Event, listener: Listener) -> bool {
        let places =
            [Some(self.home(listener.payload.instance)), Some(listener.inbox), listener.port];
        let is_named = |at: ObjectId| {
            let path = self.structure.shown(at);
            path == event.object || path.ends_with(&format!(".{}", event.object))
        };
        event.object.is_empty() || places.into_iter().flatten().any(is_named)
    }

    pub(super) fn event_value(
        &mut self,
        event: &Event,
        listener: Option<Listener>,
    ) -> Lowered<Term> {
        let model = self.structure.model;
        let place = self.structure.place(self.structure.subject);
        let accepted = listener
            .and_then(|listener| self.payload_types(listener.payload.feature).first().copied());
        let Some(signal) = accepted.or_else(|| model.find(event.written).ok()) else {
            let literal = self
                .structure
                .typed_in(event.written)
                .and_then(|(scope, written)| self.structure.term(scope, &written));
            return literal.map_err(|_| self.unknown_event(event, place));
        };
        let mut arguments = Vec::new();
        if let Some(text) = event.arguments {
            let (scope, written) = self.structure.typed_in(&format!("({text})"))?;
            let written = match written.kind {
                ExprKind::Sequence(elements) => elements,
                ExprKind::Null => Vec::new(),
                _ => vec![written],
            };
            if let ([value], true) = (
                &written[..],
                model.fields(signal).is_empty() || model.dimension_of(signal).is_some(),
            ) {
                return self.structure.term(scope, value);
            }
            let written: Vec<_> = written
                .into_iter()
                .map(|value| assay_model::Argument { parameter: None, value })
                .collect();
            arguments = self.structure.arguments(scope, signal, &model.fields(signal), &written)?;
        }
        match model.role(signal) {
            Role::Variant => {
                self.structure.read_value(Location { instance: WORLD, feature: signal })
            }
            _ => self.structure.new_record(WORLD, signal, arguments, place),
        }
    }

    fn unknown_event(&self, event: &Event, place: Place) -> Refusal {
        let mut known = Vec::new();
        for listener in &self.structure.facts.listeners {
            intern(&mut known, format!("`{}`", self.signal_name(listener.payload.feature)));
        }
        let help = match known.is_empty() {
            true => "the subject accepts no signal".to_owned(),
            false => format!("the subject accepts {}", known.join(", ")),
        };
        Refusal::invalid(
            "unknown-event",
            format!("`{}` is not a signal of the model", event.text),
            place,
        )
        .with_help(help)
    }

    /// A closed environment queues all its events before the first move.
    pub(super) fn listed_events(&mut self) -> Lowered<Block> {
        let mut code = Block::new();
        let place = self.structure.place(self.structure.subject);
        for text in &self.setup.events {
            let event = Event::parse(text);
            let mut listeners = self.structure.facts.listeners.clone();
            listeners.retain(|&listener| self.is_at(&event, listener));
            if listeners.is_empty() && !event.object.is_empty() {
                let message = format!("nothing named `{}` accepts a signal", event.object);
                return Err(Refusal::invalid("unknown-event", message, place));
            }
            let named = listeners.iter().copied().find(|&listener| self.is_meant(&event, listener));
            let payload = self.event_value(&event, named)?;
            if self.setup.is_open {
                continue;
            }
            let tags = self.listed_tags(&listeners, &payload)?;
            code.push(self.arrival_note(event.signal, &payload, place));
            if tags.is_empty() {
                code.push(self.note(NoteKind::Discarded, WORLD, "nothing accepts it", place));
            }
            code.extend(self.enqueue(&tags, &payload.expr, place));
        }
        Ok(code)
    }

    /// One copy for each queue with an accept for the event, and where some are open to the outside, for those alone.
    fn listed_tags(&mut self, listeners: &[Listener], payload: &Term) -> Lowered<Vec<Tag>> {
        let (mut outer, mut inner) = (Vec::new(), Vec::new());
        for &listener in listeners
            .iter()
            .filter(|each| self.fits(&payload.ty.base, each.payload.feature))
            .collect::<Vec<_>>()
        {
            let group = if self.way_in(listener)?.is_some() { &mut outer } else { &mut inner };
            group.push(listener);
        }
        let (mut tags, mut served) = (Vec::new(), Vec::new());
        for listener in if outer.is_empty() { inner } else { outer } {
            if served.contains(&listener.inbox) {
                continue;
            }
            served.push(listener.inbox);
            let at = listener.port.unwrap_or(self.home(listener.payload.instance));
            let posted = self.post(&[Address { at, addressee: None }], &payload.ty, true);
            tags.extend(
                posted.into_iter().filter(|tag| {
                    self.structure.facts.messages[tag.index()].inbox == listener.inbox
                }),
            );
        }
        Ok(tags)
    }
}
