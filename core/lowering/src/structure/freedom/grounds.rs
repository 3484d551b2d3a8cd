//! Notes all that the properties are lowered from, before it folds into constants.

use assay_model::Role;
use assay_report::Place;
use assay_runtime::ir::{Ground, Grounds, ObjectId};

use crate::declared::Nature;
use crate::instances::Location;
use crate::structure::Structure;

impl Structure<'_> {
    pub(super) fn is_released(&self, at: Location) -> bool {
        !self.freeing.released.is_empty()
            && self.is_ground(at)
            && self.freeing.released.contains(&self.input_name(at))
    }

    /// A value inside a call is part of its calc.
    fn is_ground(&self, at: Location) -> bool {
        !self.instances.in_frame(at.instance)
            && !self.model.element(at.feature).in_library
            && self.model.inherited_role(at.feature) != Role::Subject
    }

    /// `value` is where the feature's value is written.
    pub(in crate::structure) fn note_value(&mut self, at: Location, value: Place) {
        if self.is_noting() && self.is_ground(at) {
            let mut ground = self.ground(self.input_name(at), value);
            if self.given.contains_key(&at) {
                ground.place = self.model.place(at.feature);
            }
            self.note(ground, |grounds| &mut grounds.values);
        }
    }

    /// Notes the text of a calc, or of a constraint that is read as a value.
    pub(in crate::structure) fn note_callee(&mut self, callee: ObjectId) {
        let (model, declaration) = (self.model, self.declaration(callee));
        if !self.is_noting() || model.role(declaration) == Role::Body {
            return;
        }
        let owners = model.ancestry(declaration).into_iter();
        for owner in owners.filter(|&owner| !model.element(owner).in_library) {
            if self.nature(callee) == Nature::Calc {
                let ground = self.ground(model.label(owner), model.element(owner).place);
                self.note(ground, |grounds| &mut grounds.calcs);
            } else if let Some(condition) = &model.details(owner).result {
                let ground = self.ground(self.check_name(callee), condition.place);
                self.note(ground, |grounds| &mut grounds.claim);
            }
        }
    }

    pub(super) fn close_grounds(&mut self) {
        if !self.is_noting() {
            return;
        }
        let properties = self.program.properties.iter();
        let clauses = properties.flat_map(|it| it.clauses.iter().flatten().map(move |c| (it, c)));
        let conditions = Vec::from_iter(clauses.map(|(property, clause)| {
            let ground = self.ground(clause.name.clone(), clause.place);
            // An expression from the question has no place of its own.
            let is_asked = clause.place == property.place;
            if is_asked { Ground { text: clause.text.clone(), ..ground } } else { ground }
        }));
        for condition in conditions {
            self.note(condition, |grounds| &mut grounds.claim);
        }
        if let Some(grounds) = &mut self.program.freedom.grounds {
            grounds.values.reverse();
        }
    }

    fn is_noting(&self) -> bool {
        self.program.freedom.grounds.is_some() && !self.freeing.is_closed
    }

    fn ground(&self, name: String, place: Place) -> Ground {
        Ground { name, text: self.model.one_line(place), place }
    }

    fn note(&mut self, ground: Ground, list: impl FnOnce(&mut Grounds) -> &mut Vec<Ground>) {
        if let Some(list) = self.program.freedom.grounds.as_mut().map(list)
            && !list.iter().any(|known| (&known.name, known.place) == (&ground.name, ground.place))
        {
            list.push(ground);
        }
    }
}
