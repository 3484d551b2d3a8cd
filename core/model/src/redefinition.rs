//! The redefinitions that a feature makes without saying so.

use assay_report::Problem;

use crate::heritage::Heritage;
use crate::lenient::IMPLIED_REDEFINITION;
use crate::lookup::Reach;
use crate::node::Node;
use crate::paths::quoted;
use crate::{ElementId, Expr, Kind, Model, Role};

impl Model {
    pub(crate) fn implied_redefinitions(
        &self,
        id: ElementId,
        written: &Heritage,
    ) -> Vec<ElementId> {
        let node = self.node(id);
        let Some(owner) = node.element.owner.filter(|_| node.is_feature()) else {
            return Vec::new();
        };
        if self.heritage(owner).generals.is_empty() {
            return Vec::new();
        }
        let role = node.element.role;
        let is_singular = matches!(
            role,
            Role::Return | Role::Subject | Role::Objective | Role::Entry | Role::Do | Role::Exit
        );
        let mut redefined = match is_singular {
            true => self.counterparts(owner, |it| it.element.role == role, 0),
            false => Vec::new(),
        };
        if !node.syntax.redefines.is_empty() {
            // Each supertype may pass on its own feature of the redefined name.
            if node.borrowed_name.is_some() {
                redefined.extend(self.namesakes(id, owner));
            }
            return redefined;
        }
        let mut namesakes = self.namesakes(id, owner);
        let subsetted: Vec<_> = written.specializes.iter().filter_map(Expr::target).collect();
        namesakes.retain(|it| !subsetted.contains(it));
        let positional = self.positional(node, owner);
        match namesakes.first() {
            Some(&namesake) => {
                if !redefined.contains(&namesake) && !positional.contains(&namesake) {
                    self.report_repeated_name(id, owner, namesake);
                }
                redefined.extend(namesakes);
            }
            None => {
                let is_free = |&it: &ElementId| !self.is_claimed_by_name(it, owner);
                redefined.extend(positional.into_iter().filter(is_free));
            }
        }
        redefined
    }

    /// The inherited features whose name `id` repeats.
    fn namesakes(&self, id: ElementId, owner: ElementId) -> Vec<ElementId> {
        let node = self.node(id);
        let Some(name) = node.written_name().filter(|_| !node.is_named_by_reference()) else {
            return Vec::new();
        };
        let is_kernel_end = node.is_kerml && node.element.role == Role::End;
        let mut inherited = self.inherited(
            owner,
            name,
            if is_kernel_end { Reach::Foundation } else { Reach::Written },
        );
        inherited.retain(|&it| {
            let is_of_a_type = |owner| self.element(owner).kind != Kind::Package;
            it != id
                && self.node(it).is_feature()
                && self.element(it).owner.is_some_and(is_of_a_type)
        });
        inherited
    }

    /// The inherited parameters, ends, actors or stakeholders that stand where this one does.
    fn positional(&self, node: &Node, owner: ElementId) -> Vec<ElementId> {
        let position = node.position.get();
        let role = node.element.role;
        if matches!(role, Role::End | Role::Actor | Role::Stakeholder) {
            return self.counterparts(owner, |it| it.element.role == role, position);
        }
        if !node.is_parameter() || !self.is_callable(owner) {
            return Vec::new();
        }
        let mut parameters = self.counterparts(owner, Node::is_parameter, position);
        parameters.retain(|&it| self.element(it).direction == node.element.direction);
        parameters
    }

    /// From each supertype of `owner`, the feature at `position` among those of a sort.
    fn counterparts(
        &self,
        owner: ElementId,
        is_of_sort: impl Fn(&Node) -> bool,
        position: usize,
    ) -> Vec<ElementId> {
        let counterpart = |general| {
            self.spend(owner, position);
            let features = self.features(general).iter().copied();
            features.filter(|&it| is_of_sort(self.node(it))).nth(position)
        };
        let counterparts = self.written_generals(owner).filter_map(counterpart);
        counterparts.filter(|&it| self.element(it).owner != Some(owner)).collect()
    }

    fn is_claimed_by_name(&self, inherited: ElementId, owner: ElementId) -> bool {
        let name = self.node(inherited).written_name();
        name.is_some_and(|name| self.own_named(owner, name).next().is_some())
    }

    fn report_repeated_name(&self, id: ElementId, owner: ElementId, namesake: ElementId) {
        let mut around = self.scopes(owner).map(|it| self.node(it));
        if around.any(|it| it.element.kind == Kind::Metadata) {
            return;
        }
        let node = self.node(id);
        let name = quoted(node.written_name().unwrap_or_default());
        let message = format!(
            "`{name}` repeats the name of `{}`, and is taken to redefine it",
            self.path(namesake)
        );
        let problem = Problem::lenient(IMPLIED_REDEFINITION, message, node.element.name_place);
        self.report(id, problem.with_help(format!("write `:>> {name}`")));
    }
}
