//! Things of one of the model's types that stand where another is meant.

use assay_model::{ElementId, Kind, Name, Role};
use assay_report::{Place, Problem};
use assay_runtime::ir::{Base, Class, Lowered, ObjectId, Refusal};

use super::{Scope, Structure};
use crate::declared::{Declared, Nature};
use crate::instances::Location;
use crate::term::Denoted;

impl Declared<'_> {
    /// Whether it is a literal of an enumeration.
    pub fn is_enumerated(self, id: ElementId) -> bool {
        self.role(id) == Role::Variant
            && self.owner(id).is_some_and(|it| self.element(it).kind == Kind::Enumeration)
    }

    /// The definitions of the model's own by which a feature, or one that it redefines, is typed.
    fn own_types(self, feature: ElementId) -> impl Iterator<Item = ElementId> {
        let lineage = self.lineage(feature).into_iter();
        let types = lineage.flat_map(move |each| &self.0.details(each).types).copied();
        types.filter(move |&it| self.element(it).is_definition && !self.element(it).in_library)
    }

    fn are_akin(self, one: ElementId, other: ElementId) -> bool {
        self.specializes(one, other) || self.specializes(other, one)
    }
}

impl Structure<'_> {
    /// The enumeration of each literal that it may be.
    fn enumerations(&self, denoted: &Denoted) -> Vec<ElementId> {
        let classes = match denoted {
            Denoted::Instances(instances) => {
                instances.iter().map(|&it| Class::Object(it)).collect()
            }
            Denoted::Value(term) => match &term.ty.base {
                Base::Instance(classes) => classes.to_vec(),
                _ => Vec::new(),
            },
        };
        let declarations = classes.into_iter().map(|class| self.class_declaration(class));
        let literals = declarations.filter(|&it| self.model.is_enumerated(it));
        literals.filter_map(|it| self.model.owner(it)).collect()
    }

    /// A feature of one enumeration cannot hold a literal of another.
    pub(super) fn check_literals(
        &self,
        at: Location,
        value: &Denoted,
        place: Place,
    ) -> Lowered<()> {
        let model = self.model;
        // Literals with values of their own may stand for those of another enumeration.
        let is_closed = |&ty: &ElementId| {
            let has_value = |&it: &ElementId| model.is_enumerated(it) && model.value(it).is_some();
            model.element(ty).kind == Kind::Enumeration && !model.members(ty).iter().any(has_value)
        };
        for found in self.enumerations(value) {
            let mut types = model.own_types(at.feature).filter(is_closed);
            if let Some(wanted) = types.find(|&it| !model.are_akin(it, found)) {
                let [wanted, found] = [wanted, found].map(|it| model.qualified_name(it));
                let name = self.feature_path(at);
                let message =
                    format!("`{name}` is a `{wanted}`, and its value is a literal of `{found}`");
                return Err(Refusal::invalid("type-mismatch", message, place));
            }
        }
        Ok(())
    }

    pub(super) fn warn_of_unlike_literals(
        &mut self,
        left: &Denoted,
        right: &Denoted,
        place: Place,
    ) {
        let (model, left, right) = (self.model, self.enumerations(left), self.enumerations(right));
        if let (Some(&one), Some(&other)) = (left.first(), right.first())
            && !left.iter().any(|&one| right.iter().any(|&other| model.are_akin(one, other)))
        {
            let [one, other] = [one, other].map(|it| model.qualified_name(it));
            let message = format!("no literal of `{one}` is equal to one of `{other}`");
            self.warn(Problem::warning("unlike-literals", message, place));
        }
    }

    /// The features of a subject or an argument of another type can be found only by their names.
    pub(super) fn warn_of_foreign_part(&mut self, at: Location, value: &Denoted) {
        let model = self.model;
        let Denoted::Instances(parts) = value else { return };
        if model.nature(at.feature) != Nature::Object || !model.is_input(at.feature) {
            return;
        }
        for wanted in model.own_types(at.feature) {
            let is_foreign = |&&part: &&ObjectId| {
                let mut wholes = self.wholes(part).chain([part]);
                !wholes.any(|it| model.specializes(self.declaration(it), wanted))
            };
            if let Some(&part) = parts.iter().find(is_foreign) {
                let (part, name) = (self.shown(part), model.label(at.feature));
                let message = format!(
                    "`{part}` stands for `{name}` and is no `{}`, so its features are matched by name",
                    model.qualified_name(wanted)
                );
                let problem = Problem::warning("wrong-type", message, self.place(at.instance));
                self.warn(problem.with_help("bind a part of that type, or give this one the type"));
            }
        }
    }

    /// `Engine::power` is not the power of an engine of the system, though it may well be meant so.
    pub(super) fn warn_of_definition_value(
        &mut self,
        scope: Scope,
        name: &Name,
        holder: &Denoted,
        place: Place,
    ) {
        let model = self.model;
        let (Some(&definition), Denoted::Instances(holders)) = (name.qualifiers.last(), holder)
        else {
            return;
        };
        let is_mere_type = |&it: &ObjectId| {
            self.declaration(it) == definition
                && !self.instances.is_within(scope.instance, it)
                && !self.instances.is_within(self.subject, it)
        };
        let is_use = |it| !model.element(it).is_definition && model.specializes(it, definition);
        let system = self.declaration(self.instances.root(self.subject));
        let (owner, feature) = (model.element(definition), model.element(name.target));
        if owner.is_definition
            && !owner.in_library
            && !feature.is_definition
            && feature.role != Role::Variant
            && model.nature(name.target).is_value()
            && holders.iter().any(is_mere_type)
            && (is_use(system) || model.holds_any(system, is_use))
        {
            let (text, owner) = (model.excerpt(place), model.label(definition));
            let message =
                format!("`{text}` is the value in `{owner}` itself, and not in a use of it");
            let help = "name the use with a dot, as in `engine.power`";
            self.warn(Problem::warning("definition-value", message, place).with_help(help));
        }
    }
}
