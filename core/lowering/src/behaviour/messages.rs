//! Sending and accepting. Each machine has a queue, and the actions of one object share another.

use assay_model::{ElementId, Expr as Written, ExprKind, Trigger};
use assay_report::Place;
use assay_runtime::ir::{
    Base, Block, Class, Expr, Lowered, Note, NoteKind, ObjectId, Op, Queue, QueueId, Refusal, Stmt,
    Tag, Type,
};

use super::System;
use super::routing::{Heading, Side};
use crate::build::{self, number};
use crate::declared::Nature;
use crate::facts::{Listener, Message, intern};
use crate::instances::Location;
use crate::structure::Scope;
use crate::term::{Denoted, Term};

/// Where a message arrives, and who alone may take it.
#[derive(Clone, Copy)]
pub struct Address {
    pub at: ObjectId,
    pub addressee: Option<ObjectId>,
}

impl System<'_, '_> {
    /// The object that a behaviour belongs to, or with none the outermost behaviour.
    pub(super) fn home(&self, behaviour: ObjectId) -> ObjectId {
        let structure = &self.structure;
        let outermost = || {
            structure
                .instances
                .upwards(behaviour)
                .filter(|&each| structure.nature(each).is_behaviour())
                .last()
        };
        structure.performer(behaviour).or_else(outermost).unwrap_or(behaviour)
    }

    pub(super) fn queue(&mut self, owner: ObjectId) -> QueueId {
        let queues = &mut self.structure.program.queues;
        let next = QueueId::new(queues.len());
        let queue = *self.queues.entry(owner).or_insert(next);
        if queue == next {
            let listed = if self.setup.is_open { 0 } else { self.setup.events.len() as u32 };
            let (name, capacity) =
                (self.structure.shown(owner), self.setup.queue_capacity.saturating_add(listed));
            let party = self.party(owner);
            self.structure.program.queues.push(Queue { name, party, capacity });
        }
        queue
    }

    pub(super) fn payload_types(&self, payload: ElementId) -> Vec<ElementId> {
        let model = self.structure.model;
        let typed =
            model.lineage(payload).into_iter().map(|each| model.details(each).types.clone());
        typed.into_iter().find(|types| !types.is_empty()).unwrap_or_default()
    }

    /// Whether a feature, such as the payload of an accept, can hold a value of this kind.
    pub(super) fn fits(&self, base: &Base, feature: ElementId) -> bool {
        self.payload_types(feature).into_iter().all(|ty| self.structure.carries(base, ty))
    }

    pub(super) fn signal_name(&self, payload: ElementId) -> String {
        self.structure.model.label(self.payload_types(payload).first().copied().unwrap_or(payload))
    }

    /// As written, without `accept`.
    pub(super) fn trigger_text(&self, trigger: &Trigger) -> String {
        let excerpt = |written: &Written| self.structure.model.excerpt(written.place);
        match trigger {
            Trigger::Message { payload, via: Some(via) } => {
                format!("{} via {}", self.signal_name(*payload), excerpt(via))
            }
            Trigger::Message { payload, via: None } => self.signal_name(*payload),
            Trigger::After(time) => format!("after {}", excerpt(time)),
            Trigger::At(time) => format!("at {}", excerpt(time)),
            Trigger::When(condition) => format!("when {}", excerpt(condition)),
        }
    }

    pub(super) fn listen(
        &mut self,
        scope: Scope,
        payload: ElementId,
        via: Option<&Written>,
        inbox: ObjectId,
    ) -> Lowered<Listener> {
        self.structure.check_sound(payload)?;
        let via = via.map(|via| self.structure.one_instance(scope, via)).transpose()?;
        let home = self.home(scope.instance);
        let listener = Listener {
            payload: Location { instance: scope.instance, feature: payload },
            inbox,
            port: via.filter(|&via| via != home),
        };
        intern(&mut self.structure.facts.listeners, listener);
        Ok(listener)
    }

    pub(super) fn takes(&self, listener: Listener, message: &Message) -> bool {
        message.inbox == listener.inbox
            && message.port == listener.port
            && message.addressee.is_none_or(|addressee| {
                self.structure.instances.is_within(listener.payload.instance, addressee)
            })
            && self.fits(&message.carried.base, listener.payload.feature)
    }

    pub(super) fn tags(&self, wanted: impl Fn(&Message) -> bool) -> Vec<Tag> {
        let messages = self.structure.facts.messages.iter().enumerate();
        messages.filter(|(_, message)| wanted(message)).map(|(tag, _)| Tag::new(tag)).collect()
    }

    /// The payload of a message with one of these tags, in one unit whichever it is.
    pub(super) fn payload(
        &mut self,
        tags: &[Tag],
        tag: &Expr,
        raw: &Expr,
        place: Place,
    ) -> Lowered<Term> {
        let carried =
            |system: &Self, tag: Tag| system.structure.facts.messages[tag.index()].carried.clone();
        let ty = tags
            .iter()
            .try_fold(Type::default(), |ty, &tag| ty.join(&carried(self, tag), place))?;
        let mut expr = raw.clone();
        for &each in tags {
            let converted = self.structure.convert(
                Term { expr: raw.clone(), ty: carried(self, each) },
                &ty.base,
                place,
            )?;
            if converted != *raw {
                expr = build::choose(build::equal(tag.clone(), number(each.0)), converted, expr);
            }
        }
        Ok(Term { expr, ty })
    }

    /// Gives an accept's payload feature its value, if it has a name by which to be read.
    pub(super) fn receive(&mut self, at: Location, payload: Term) -> Lowered<Block> {
        let model = self.structure.model;
        match model.element(at.feature).declared_name.is_some()
            || self.structure.facts.kept_payloads.contains(&at)
        {
            true => Ok(vec![self.structure.store(at, payload, model.place(at.feature))?]),
            false => Ok(Block::new()),
        }
    }

    pub(super) fn value_note(
        &mut self,
        kind: NoteKind,
        about: ObjectId,
        phrase: &str,
        value: Term,
        place: Place,
    ) -> Stmt {
        Stmt::Note(self.new_note(kind, about, phrase, value.ty, Some(place)), Some(value.expr))
    }

    /// An action takes the oldest message of its type. `None` if nothing ever sends it one.
    pub(super) fn take_message(
        &mut self,
        listener: Listener,
        owner: ObjectId,
        is_waiting: Expr,
    ) -> Lowered<Option<Block>> {
        let tags = self.tags(|message| self.takes(listener, message));
        if tags.is_empty() {
            return Ok(None);
        }
        let (step, queue, position) =
            (listener.payload.instance, self.queue(owner), self.structure.local());
        let (at, place) = (Box::new(Expr::Local(position)), self.structure.place(step));
        let payload = self.payload(
            &tags,
            &Expr::TagAt(queue, at.clone()),
            &Expr::PayloadAt(queue, at.clone()),
            place,
        )?;
        let oldest = Expr::Oldest(queue, tags);
        self.due.push(build::and(is_waiting, is_found(oldest.clone())));
        let mut code =
            vec![Stmt::SetLocal(position, oldest), build::only_if(is_found(*at.clone()))];
        code.push(self.value_note(
            NoteKind::Accepted,
            step,
            &format!("accept {}", Note::VALUE),
            payload.clone(),
            place,
        ));
        self.chart_acceptance(listener);
        code.extend(self.receive(listener.payload, payload)?);
        code.push(Stmt::Dequeue(queue, *at));
        Ok(Some(code))
    }

    pub(super) fn send(
        &mut self,
        scope: Scope,
        payload: Option<&Written>,
        via: Option<&Written>,
        to: Option<&Written>,
    ) -> Lowered<Block> {
        let (model, step) = (self.structure.model, scope.instance);
        let place = model.element(self.structure.declaration(step)).place;
        let payload =
            payload.ok_or_else(|| Refusal::unsupported("a `send` that names no payload", place))?;
        let mut code = Block::new();
        let message =
            self.message_value(scope, payload)?.map(|expr| self.structure.hold(expr, &mut code));
        let mut phrase = format!("send {}", Note::VALUE);
        for (word, end) in [("via", via), ("to", to)] {
            phrase.extend(end.map(|end| format!(" {word} {}", model.excerpt(end.place))));
        }
        code.push(self.value_note(
            NoteKind::Sent,
            self.speaker(step),
            &phrase,
            message.clone(),
            place,
        ));
        self.chart_party(step);
        let ports = via.map(|via| self.structure.instances(scope, via)).transpose()?;
        let is_self = |to: &&Written| {
            to.target()
                .is_some_and(|to| model.element(to).in_library && model.name(to) == Some("self"))
        };
        let receivers = match to.filter(|to| !is_self(to)) {
            Some(to) => self.receivers(scope, to, &mut code)?,
            None => vec![(build::TRUE, None)],
        };
        for (is_it, message) in alternatives(message) {
            for (is_meant, receiver) in &receivers {
                let delivery = self.deliver(step, &message, ports.as_deref(), *receiver, place)?;
                match build::all([is_it.clone(), is_meant.clone()]) {
                    build::TRUE => code.extend(delivery),
                    condition => code.push(build::when(condition, delivery)),
                }
            }
        }
        Ok(code)
    }

    fn message_value(&mut self, scope: Scope, payload: &Written) -> Lowered<Term> {
        let model = self.structure.model;
        let message = match &payload.kind {
            ExprKind::Name(name) if model.element(name.target).is_definition => {
                let help = format!("write `send new {}()`", model.excerpt(payload.place));
                let problem = assay_report::Problem::lenient(
                    "send-definition",
                    "a definition is sent as a new value of it",
                    payload.place,
                );
                self.structure.warn(problem.with_help(help));
                self.structure.new_record(
                    crate::instances::WORLD,
                    name.target,
                    Vec::new(),
                    payload.place,
                )?
            }
            _ => self.structure.term(scope, payload)?,
        };
        match message.ty.many || message.ty.base == Base::Mixed {
            true => Err(Refusal::unsupported(
                "a `send` of a collection, or of a value whose kind varies",
                payload.place,
            )),
            false => Ok(message),
        }
    }

    /// Each object that `to` may stand for, with the condition under which it does.
    fn receivers(
        &mut self,
        scope: Scope,
        to: &Written,
        code: &mut Block,
    ) -> Lowered<Vec<(Expr, Option<ObjectId>)>> {
        let term = match self.structure.denote(scope, to)? {
            Denoted::Instances(instances) => {
                return Ok(instances.into_iter().map(|each| (build::TRUE, Some(each))).collect());
            }
            Denoted::Value(term) => term,
        };
        let held = self.structure.local();
        code.push(Stmt::SetLocal(held, term.expr));
        let refusal = || {
            Refusal::unsupported(
                "a `send` to a value that is not a part, a port or a step",
                to.place,
            )
        };
        let receiver = |class: &Class| match *class {
            Class::Object(object) => Ok((
                build::total(Op::Contains, [Expr::Local(held), Term::object(object).expr]),
                Some(object),
            )),
            Class::Record(_) => Err(refusal()),
        };
        match &term.ty.base {
            Base::Instance(classes) => classes.iter().map(receiver).collect(),
            Base::Nothing => Ok(Vec::new()),
            _ => Err(refusal()),
        }
    }

    fn deliver(
        &mut self,
        step: ObjectId,
        message: &Term,
        ports: Option<&[ObjectId]>,
        receiver: Option<ObjectId>,
        place: Place,
    ) -> Lowered<Block> {
        let addressee = receiver.filter(|&each| self.structure.nature(each).is_behaviour());
        let mut stays_inside = ports.is_none();
        let mut arrivals = Vec::new();
        for &port in ports.unwrap_or_default() {
            for (end, side) in self.route(port, None, Heading::Along(&message.ty.base))? {
                stays_inside |= side == Side::Outside;
                let is_meant = |receiver| {
                    addressee.is_some() || self.structure.instances.is_within(end, receiver)
                };
                arrivals.extend(receiver.is_none_or(is_meant).then_some(end));
            }
        }
        // A sender that is no port, as in `via this`, has no links to follow.
        let is_direct = ports.is_none_or(|ports| {
            !ports.is_empty()
                && ports.iter().all(|&each| self.structure.nature(each) != Nature::Port)
        });
        if is_direct {
            let at = receiver.unwrap_or(self.home(step));
            self.structure.touch(at);
            arrivals.push(at);
            if self.structure.nature(at) == Nature::Port {
                // Sent to the sender's own port, and not accepted there, it can only mean to go out.
                let is_outgoing = self.port_owner(at) == self.home(step)
                    && self.post(&[Address { at, addressee }], &message.ty, false).is_empty();
                let within = self.route(
                    at,
                    (!is_outgoing).then_some(Side::Inside),
                    Heading::Along(&message.ty.base),
                )?;
                arrivals.extend(within.into_iter().map(|(end, _)| end));
            }
        }
        let addresses: Vec<_> = arrivals.into_iter().map(|at| Address { at, addressee }).collect();
        let tags = self.post(&addresses, &message.ty, false);
        if tags.is_empty() {
            let (kind, phrase) = match stays_inside || is_direct {
                true => (NoteKind::Discarded, "nothing there accepts it"),
                false => (NoteKind::LeftSystem, "it leaves the system"),
            };
            return Ok(vec![self.note(kind, crate::instances::WORLD, phrase, place)]);
        }
        Ok(self.enqueue(&tags, &message.expr, place))
    }

    pub(super) fn enqueue(&mut self, tags: &[Tag], payload: &Expr, place: Place) -> Block {
        let enqueue = |&tag: &Tag| {
            let queue = self.queue(self.structure.facts.messages[tag.index()].inbox);
            Stmt::Enqueue(queue, tag, payload.clone(), place)
        };
        tags.iter().map(enqueue).collect()
    }

    /// A tag for each queue that gets a copy: those at the addresses with an accept for such a message.
    pub(super) fn post(
        &mut self,
        addresses: &[Address],
        carried: &Type,
        is_from_outside: bool,
    ) -> Vec<Tag> {
        let mut tags = Vec::new();
        for address in addresses {
            let known = (address.at, address.addressee, carried.clone(), is_from_outside);
            if let Some(posted) = self.posted.get(&known) {
                posted.iter().for_each(|&tag| _ = intern(&mut tags, tag));
                continue;
            }
            let mut posted = Vec::new();
            for listener in self.structure.facts.listeners.clone() {
                let is_there = match (self.structure.nature(address.at), listener.port) {
                    (Nature::Port, port) => port == Some(address.at),
                    _ if address.addressee == Some(address.at) => true,
                    (_, port) => port.unwrap_or(self.home(listener.payload.instance)) == address.at,
                };
                let message = Message {
                    inbox: listener.inbox,
                    port: listener.port,
                    addressee: address.addressee,
                    carried: carried.clone(),
                    is_from_outside,
                };
                if is_there && self.takes(listener, &message) {
                    let tag = Tag::new(intern(&mut self.structure.facts.messages, message));
                    intern(&mut tags, tag);
                    posted.push(tag);
                }
            }
            self.posted.insert(known, posted);
        }
        tags
    }
}

pub fn is_found(position: Expr) -> Expr {
    build::total(Op::LessOrEqual, [number(0), position])
}

/// The message once for each class that it may have, so that each has tags of its own.
fn alternatives(message: Term) -> Vec<(Expr, Term)> {
    match &message.ty.base {
        Base::Instance(classes) if classes.len() > 1 => {
            let narrowed = |&class| Term::one(Base::Instance(vec![class]), message.expr.clone());
            classes
                .iter()
                .map(|class| {
                    (build::total(Op::Is(*class), [message.expr.clone()]), narrowed(class))
                })
                .collect()
        }
        _ => vec![(build::TRUE, message)],
    }
}
