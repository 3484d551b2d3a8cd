//! Bindings and flows that lead out of what declares them, so that the feature at the far end cannot
//! find them among its own owners.

use assay_model::{ElementId, Expr, ExprKind, Form, Kind};
use assay_runtime::ir::{Lowered, ObjectId, Refusal};

use super::Structure;
use crate::build::TRUE;
use crate::declared::{Declared, Nature};
use crate::instances::Location;

impl Declared<'_> {
    fn reaches_out(self, connector: ElementId) -> bool {
        if !matches!(self.element(connector).kind, Kind::Binding | Kind::Flow) {
            return false;
        }
        let (declaration, form) = self.form(connector);
        let ends = match form {
            Form::Connect(ends) => ends.as_slice(),
            Form::Flow { to, .. } => to.as_slice(),
            _ => &[],
        };
        let owner = self.featuring(declaration).filter(|&owner| self.is_structural(owner));
        owner.is_some_and(|owner| ends.iter().any(|end| self.leaves(owner, end)))
    }

    fn is_structural(self, declaration: ElementId) -> bool {
        use Nature::{Connector, Data, Object, Port};
        matches!(self.nature(declaration), Object | Port | Connector | Data)
    }

    fn points(self, feature: ElementId) -> bool {
        self.is_reference(feature)
            || self.is_input(feature)
            || self.value(feature).is_some()
            || self.reference(feature).is_some()
    }

    fn leaves(self, owner: ElementId, end: &Expr) -> bool {
        match &end.kind {
            ExprKind::Member(holder, _) => {
                holder.target().is_some_and(|it| self.is_structural(it) && self.points(it))
                    || self.leaves(owner, holder)
            }
            ExprKind::Name(name) => self.feature_in(owner, name.target).is_none(),
            _ => false,
        }
    }
}

impl Structure<'_> {
    /// Looks through the parts of the system, and reads only those that hold such a connector.
    pub fn find_outreach(&mut self) {
        let model = self.model;
        let mut roots = self.facts.touched.clone();
        roots.insert(self.instances.root(self.subject));
        roots.retain(|&root| self.nature(root) == Nature::Object);
        let mut pending = Vec::from_iter(roots.into_iter().map(|root| (root, true)));
        while let Some((instance, is_sure)) = pending.pop() {
            for &feature in model.0.features(self.declaration(instance)) {
                let at = Location { instance, feature };
                if model.reaches_out(feature) {
                    self.facts.outreach.insert(instance, is_sure);
                } else if model.is_structural(feature)
                    && !model.is_reference(feature)
                    && !model.element(feature).modifiers.is_portion
                    && model.holds_any(feature, |each| model.reaches_out(each))
                {
                    // Whatever reads a part that cannot be made meets the refusal again.
                    for (part, is_there) in self.possible_parts(at).unwrap_or_default() {
                        if self.is_own_part(part, at) {
                            pending.push((part, is_sure && is_there == TRUE));
                        }
                    }
                }
            }
        }
    }

    /// The instances whose bindings and flows may reach this one.
    pub(super) fn connector_owners(&self, instance: ObjectId) -> Vec<ObjectId> {
        let far = self.facts.outreach.keys().filter(|&&it| !self.instances.is_within(instance, it));
        self.surroundings(instance).into_iter().chain(far.copied()).collect()
    }

    /// A feature is lowered once, so its value cannot rest on whether a connector is there.
    pub(super) fn check_is_there(
        &self,
        owner: ObjectId,
        connector: ElementId,
        at: Location,
    ) -> Lowered<()> {
        let is_sure = self.facts.outreach.get(&owner).copied().unwrap_or(true);
        if is_sure || self.instances.is_within(at.instance, owner) {
            return Ok(());
        }
        let name = self.feature_path(at);
        let construct =
            format!("a binding or a flow to `{name}` from inside a variant that is free");
        Err(Refusal::unsupported(construct, self.model.place(connector))
            .with_help("choose the variant"))
    }
}
