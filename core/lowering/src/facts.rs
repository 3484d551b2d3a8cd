//! What one pass of lowering learns about the whole subject, for the next pass to use.
//!
//! How to lower a name depends on whether anything assigns to it, and how to lower a send on who
//! accepts it. Facts only grow, and the pass that adds none is the one whose program is kept.

use std::collections::{BTreeMap, BTreeSet};

use assay_model::ElementId;
use assay_report::Place;
use assay_runtime::ir::{Lowered, ObjectId, ShapeId, Type};

use super::instances::Location;

#[derive(Clone, Default, PartialEq)]
pub struct Facts {
    /// The features that need storage, with all that they may hold.
    pub stored: BTreeMap<Location, Type>,
    /// Those of them that a statement assigns to.
    pub assigned: BTreeSet<Location>,
    /// The results of recursive calcs.
    pub results: BTreeMap<ObjectId, Type>,
    /// The definitions of records, by `ShapeId`, with the type of each field.
    pub shapes: Vec<(ElementId, Vec<Type>)>,
    /// The outermost parts that the subject reads, writes or addresses.
    pub touched: BTreeSet<ObjectId>,
    /// The instances with a binding or a flow that leads out of them, and whether each is sure to be there.
    pub outreach: BTreeMap<ObjectId, bool>,
    /// The payloads that something reads.
    pub read_payloads: BTreeSet<Location>,
    /// The payloads of transitions that something reads after the firing.
    pub kept_payloads: BTreeSet<Location>,
    pub listeners: Vec<Listener>,
    /// By `Tag`.
    pub messages: Vec<Message>,
}

/// An `accept` of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listener {
    /// The action or transition that accepts, and its payload feature.
    pub payload: Location,
    /// The machine whose queue it is served from, or for an action its performer.
    pub inbox: ObjectId,
    pub port: Option<ObjectId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub inbox: ObjectId,
    pub port: Option<ObjectId>,
    /// Only an accept within this action or state may take it.
    pub addressee: Option<ObjectId>,
    pub carried: Type,
    pub is_from_outside: bool,
}

impl Facts {
    pub fn shape(&mut self, definition: ElementId, fields: usize) -> ShapeId {
        let known = (self.shapes.iter()).position(|(each, _)| *each == definition);
        ShapeId::new(known.unwrap_or_else(|| {
            self.shapes.push((definition, vec![Type::default(); fields]));
            self.shapes.len() - 1
        }))
    }
}

/// Makes room in `known` for another type, and gives the result.
pub fn widen(known: &mut Type, also: &Type, place: Place) -> Lowered<Type> {
    *known = known.join(also, place)?;
    Ok(known.clone())
}

/// The position of an item, which is added if it is new.
pub fn intern<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    let known = items.iter().position(|each| *each == item);
    known.unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
