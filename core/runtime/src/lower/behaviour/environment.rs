//! What comes from outside: the events that a question lists, or all that an open environment may send.

use assay_model::{ElementId, ExprKind, Form, Role};
use assay_report::Place;

use super::System;
use super::messages::Address;
use super::routing::{Heading, Side};
use crate::Value;
use crate::ir::{
    Alternative, Base, Block, Choice, ChoiceKind, Expr, Note, NoteKind, ObjectId, Refusal, Stmt,
    Tag,
};
use crate::lower::build::{self, FALSE, TRUE, UNSET};
use crate::lower::declared::{Nature, Scalar, walk};
use crate::lower::facts::{Listener, intern};
use crate::lower::instances::WORLD;
use crate::lower::refusal::Lowered;
use crate::lower::term::{Denoted, Term};

/// The most payloads that are tried for one accept.
const MOST_PAYLOADS: usize = 256;

/// A message that the environment may send.
pub struct Offer {
    pub tag: Tag,
    pub payload: Term,
    /// Notes it, and queues a copy for everyone else that it reaches.
    pub arrival: Block,
}

impl System<'_, '_> {
    /// Where a signal for this accept would enter the system. `None` if the system supplies it itself.
    fn way_in(&mut self, listener: Listener) -> Lowered<Option<ObjectId>> {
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
            let arrival = [
                vec![self.arrival_note(&name, &payload, place)],
                self.enqueue(&tags, &payload.expr, place),
            ]
            .concat();
            offers.push(Offer { tag, payload, arrival });
        }
        Ok(offers)
    }

    fn arrival_note(&mut self, name: &str, payload: &Term, place: Place) -> Stmt {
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
            let body =
                [offer.arrival, accepted, self.receive(listener.payload, offer.payload)?].concat();
            alternatives.push(Alternative { guard: TRUE, body });
        }
        Ok((!alternatives.is_empty())
            .then(|| self.one_of(alternatives, self.structure.place(step))))
    }

    /// Every payload of a finite type, and samples of any other. Fields that nothing reads stay unknown.
    fn payloads(&mut self, listener: Listener) -> Lowered<Vec<Term>> {
        let (model, at) = (self.structure.model, listener.payload);
        let place = model.place(at.feature);
        let Some(&signal) = self.payload_types(at.feature).first() else {
            return Ok(vec![Term::one(Base::Nothing, UNSET)]);
        };
        let is_read = self.structure.facts.read_payloads.contains(&at);
        let mut samples = Samples { near: self.constants_near(at.instance), is_partial: false };
        let mut values = self.values_of(signal, is_read, &mut samples, 0, place)?;
        if !is_read {
            values.truncate(1);
        } else if samples.is_partial {
            let reason =
                format!("only some payloads of `{}` from outside were tried", model.label(signal));
            intern(&mut self.structure.program.approximations, reason);
        }
        Ok(values)
    }

    fn values_of(
        &mut self,
        ty: ElementId,
        is_read: bool,
        samples: &mut Samples,
        depth: u32,
        place: Place,
    ) -> Lowered<Vec<Term>> {
        let model = self.structure.model;
        let constant = |base: &Base, value| Term::one(base.clone(), Expr::Const(value));
        if model.is_variation(ty) {
            let mut values = Vec::new();
            for variant in self.structure.variants(ty)? {
                values.push(self.structure.value_of(variant, place)?);
            }
            return Ok(values);
        }
        let (base, least) = match (model.scalar(ty), model.dimension_of(ty)) {
            (Some(Scalar::Boolean), _) => {
                return Ok(vec![Term::boolean(FALSE), Term::boolean(TRUE)]);
            }
            (Some(Scalar::String), _) => (Base::Text, None),
            (_, Some(dimension)) => {
                (Base::Quantity(assay_model::Unit::coherent(dimension).into()), None)
            }
            (Some(Scalar::Positive), _) => (Base::Integer, Some(1)),
            (Some(Scalar::Natural), _) => (Base::Integer, Some(0)),
            (Some(Scalar::Integer), _) => (Base::Integer, None),
            (Some(Scalar::Real), _) => (Base::Real, None),
            (None, None) => return self.records_of(ty, is_read, samples, depth, place),
        };
        samples.is_partial = true;
        let fits = |value: &&Value| match (&base, value.as_i64()) {
            (Base::Text, _) => matches!(value, Value::Text(_)),
            (Base::Integer, whole) => {
                whole.is_some_and(|whole| least.is_none_or(|least| whole >= least))
            }
            _ => value.as_number().is_some(),
        };
        Ok(samples.near.iter().filter(fits).map(|value| constant(&base, value.clone())).collect())
    }

    fn records_of(
        &mut self,
        ty: ElementId,
        is_read: bool,
        samples: &mut Samples,
        depth: u32,
        place: Place,
    ) -> Lowered<Vec<Term>> {
        const DEEPEST: u32 = 3;
        let model = self.structure.model;
        let definition =
            model.ancestry(ty).into_iter().find(|&each| model.element(each).is_definition);
        // A field with no type could hold anything, and stays unknown.
        let Some(definition) =
            definition.or((depth == 0).then_some(ty)).filter(|_| depth <= DEEPEST)
        else {
            return Ok(vec![Term::one(Base::Nothing, UNSET)]);
        };
        let definition = if depth == 0 { ty } else { definition };
        let mut combinations: Vec<Vec<(ElementId, Denoted)>> = vec![Vec::new()];
        for field in model.fields(definition).into_iter().filter(|_| is_read) {
            if model.value(field).is_some_and(|(_, value)| !value.is_default && !value.is_initial) {
                continue;
            }
            samples.is_partial |= model.multiplicity(field).is_some();
            let values = self.values_of(field, is_read, samples, depth + 1, place)?;
            samples.is_partial |= values.len() * combinations.len() > MOST_PAYLOADS;
            let extended = values.iter().flat_map(|value| {
                combinations.iter().map(move |earlier| {
                    [earlier.clone(), vec![(field, value.clone().into())]].concat()
                })
            });
            combinations = extended.take(MOST_PAYLOADS).collect();
        }
        combinations
            .into_iter()
            .map(|fields| self.structure.new_record(WORLD, definition, fields, place))
            .collect()
    }

    /// A few plain values, and those at and around each literal in the guards beside an accept.
    fn constants_near(&self, accept: ObjectId) -> Vec<Value> {
        let model = self.structure.model;
        let mut values =
            vec![Value::integer(0), Value::integer(1), Value::integer(-1), Value::text("")];
        let owner = self.structure.declaration(self.structure.instances.parent(accept));
        for &sibling in
            model.features(owner).iter().filter(|&&each| model.role(each) == Role::Member)
        {
            let condition = match model.form(sibling).1 {
                Form::Transition(transition) => transition.guard.as_ref(),
                Form::Succession { guard: assay_model::Guard::If(condition), .. }
                | Form::If { condition, .. } => Some(condition),
                _ => None,
            };
            let mut add = |each: &assay_model::Expr| {
                let number = match &each.kind {
                    ExprKind::Integer(whole) => num_rational::BigRational::from(whole.clone()),
                    ExprKind::Decimal(ratio) => ratio.clone(),
                    ExprKind::String(text) => {
                        intern(&mut values, Value::text(text));
                        return;
                    }
                    _ => return,
                };
                for offset in [0, 1, -1] {
                    intern(&mut values, Value::exact(&number + num_bigint::BigInt::from(offset)));
                }
            };
            condition.into_iter().for_each(|condition| walk(condition, &mut add));
        }
        values
    }

    fn is_meant(&self, event: &Event, listener: Listener) -> bool {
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

    fn event_value(&mut self, event: &Event, listener: Option<Listener>) -> Lowered<Term> {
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
            Role::Variant => self
                .structure
                .read_value(crate::lower::instances::Location { instance: WORLD, feature: signal }),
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

struct Samples {
    near: Vec<Value>,
    is_partial: bool,
}

/// `rover.Ping(3)`, taken apart.
struct Event<'t> {
    text: &'t str,
    object: &'t str,
    /// The signal as written, perhaps qualified.
    written: &'t str,
    signal: &'t str,
    arguments: Option<&'t str>,
}

impl<'t> Event<'t> {
    fn parse(text: &'t str) -> Self {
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
