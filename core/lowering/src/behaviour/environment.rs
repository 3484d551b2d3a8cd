//! What an open environment may send, and where it enters.

use assay_report::Place;
use assay_runtime::ir::{
    Alternative, Base, Block, Choice, ChoiceKind, Expr, Lowered, Note, NoteKind, ObjectId, Stmt,
    Tag,
};

use super::System;
use super::events::Event;
use super::messages::Address;
use super::routing::{Heading, Side};
use crate::build::{self, TRUE};
use crate::declared::Nature;
use crate::facts::{Listener, intern};
use crate::instances::WORLD;
use crate::term::Term;

/// A message that the environment may send.
pub struct Offer {
    pub tag: Tag,
    pub payload: Term,
    /// Notes it, and queues a copy for everyone else that it reaches.
    pub arrival: Block,
}

impl System<'_, '_> {
    /// Where a signal for this accept would enter the system. `None` if the system supplies it itself.
    pub(super) fn way_in(&mut self, listener: Listener) -> Lowered<Option<ObjectId>> {
        let messages = &self.structure.facts.messages;
        if messages.iter().any(|message| !message.is_from_outside && self.takes(listener, message))
        {
            return Ok(None);
        }
        let Some(port) = listener.port else {
            return Ok(Some(self.home(listener.payload.instance)));
        };
        let mut sources = vec![port];
        let outward = self.route(port, Some(Side::Outside), Heading::Against)?;
        sources.extend(
            outward.into_iter().filter(|(_, side)| *side == Side::Inside).map(|(source, _)| source),
        );
        for source in sources {
            if self.route(source, Some(Side::Outside), Heading::Against)?.is_empty() {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }

    fn addresses(&mut self, way_in: ObjectId, base: &Base) -> Lowered<Vec<Address>> {
        let mut reached = vec![way_in];
        if self.structure.nature(way_in) == Nature::Port {
            reached.extend(
                self.route(way_in, Some(Side::Inside), Heading::Along(base))?
                    .into_iter()
                    .map(|(end, _)| end),
            );
        }
        Ok(reached.into_iter().map(|at| Address { at, addressee: None }).collect())
    }

    /// What an open environment may send to an accept, which waits while the condition holds.
    pub(super) fn offers(&mut self, listener: Listener, is_waiting: Expr) -> Lowered<Vec<Offer>> {
        let Some(way_in) = self.way_in(listener)? else {
            return Ok(Vec::new());
        };
        self.expectant.push(is_waiting);
        if !self.setup.is_open {
            return Ok(Vec::new());
        }
        let (name, place) = (
            self.signal_name(listener.payload.feature),
            self.structure.place(listener.payload.instance),
        );
        let mut payloads = Vec::new();
        for event in &self.setup.events {
            let event = Event::parse(event);
            if self.is_meant(&event, listener) {
                payloads.extend(match event.arguments {
                    Some(_) => vec![self.event_value(&event, Some(listener))?],
                    None => self.payloads(listener)?,
                });
            }
        }
        if self.setup.events.is_empty() {
            payloads = self.payloads(listener)?;
        }
        let mut offers = Vec::new();
        for payload in payloads {
            let addresses = self.addresses(way_in, &payload.ty.base)?;
            let mut tags = self.post(&addresses, &payload.ty, true);
            let Some(own) = tags
                .iter()
                .position(|tag| self.takes(listener, &self.structure.facts.messages[tag.index()]))
            else {
                continue;
            };
            let tag = tags.remove(own);
            intern(&mut self.structure.program.offered, name.clone());
            let mut arrival = vec![self.arrival_note(&name, &payload, place)];
            self.chart_party(listener.payload.instance);
            arrival.extend(self.enqueue(&tags, &payload.expr, place));
            offers.push(Offer { tag, payload, arrival });
        }
        Ok(offers)
    }

    pub(super) fn arrival_note(&mut self, name: &str, payload: &Term, place: Place) -> Stmt {
        let phrase = format!("{} arrives from outside", Note::VALUE);
        self.value_note(
            NoteKind::FromOutside(name.to_owned()),
            WORLD,
            &phrase,
            payload.clone(),
            place,
        )
    }

    /// The environment sends one of these, if all is quiet.
    pub(super) fn one_of(&self, alternatives: Vec<Alternative>, place: Place) -> Block {
        let choice = Choice { kind: ChoiceKind::Signal, place };
        let is_quiet = build::only_if(Expr::Call(self.quiet, Vec::new(), place));
        vec![is_quiet, Stmt::Choose { choice, alternatives, otherwise: vec![Stmt::Disabled] }]
    }

    /// An action takes a message straight from the environment.
    pub(super) fn take_from_outside(
        &mut self,
        listener: Listener,
        is_waiting: Expr,
    ) -> Lowered<Option<Block>> {
        let step = listener.payload.instance;
        let mut alternatives = Vec::new();
        for offer in self.offers(listener, is_waiting)? {
            let accepted =
                vec![self.note(NoteKind::Accepted, step, "accepts it", self.structure.place(step))];
            self.chart_acceptance(listener);
            let body =
                [offer.arrival, accepted, self.receive(listener.payload, offer.payload)?].concat();
            alternatives.push(Alternative { guard: TRUE, body });
        }
        Ok((!alternatives.is_empty())
            .then(|| self.one_of(alternatives, self.structure.place(step))))
    }
}
