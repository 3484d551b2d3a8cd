//! The units in a tool's replies.

use std::cell::RefCell;

use assay_model::{ElementId, ExprKind, Model, Unit};
use rustc_hash::FxHashMap;

const LONGEST_UNIT: usize = 200;

pub(super) struct Units<'a> {
    model: &'a Model,
    /// The model keeps each text that it reads, so none is read twice.
    known: RefCell<FxHashMap<(ElementId, String), Option<Unit>>>,
}

impl<'a> Units<'a> {
    pub fn new(model: &'a Model) -> Self {
        Units { model, known: RefCell::default() }
    }

    /// The library's units come first, since a tool cannot know that a step has a parameter `m`.
    pub fn read(&self, text: &str, step: ElementId) -> Result<Unit, String> {
        let mut known = self.known.borrow_mut();
        let unit = known.entry((step, text.to_owned())).or_insert_with(|| {
            let scopes = [self.model.library("SI"), Some(step)].into_iter();
            scopes.filter(|_| text.len() <= LONGEST_UNIT).find_map(|it| self.read_in(it, text))
        });
        unit.clone().ok_or_else(|| format!("has the unit `{text}`, which the model does not know"))
    }

    fn read_in(&self, scope: Option<ElementId>, text: &str) -> Option<Unit> {
        match self.model.expression(scope, &format!("1 [{text}]")).ok()?.kind {
            ExprKind::Quantity(one, unit) if matches!(one.kind, ExprKind::Integer(_)) => {
                self.model.unit(&unit).ok()
            }
            _ => None,
        }
    }
}
