//! Which declarations run, and what they may do, read from the model alone.

use assay_model::{Control, Direction, ElementId, Expr, Form, Kind, Role};
use assay_runtime::ir::{Lowered, Refusal};
use rustc_hash::FxHashSet;

use super::declared::{Declared, Nature, walk};
use super::graph::Graph;

impl Declared<'_> {
    /// Whether a feature of an action is something that the action does.
    pub fn is_step(self, feature: ElementId) -> bool {
        let element = self.element(feature);
        let is_named_only = element.modifiers.is_reference && !element.modifiers.is_performed;
        element.role == Role::Member
            && element.direction.is_none()
            && !element.modifiers.is_abstract
            && !is_named_only
            && matches!(self.nature(feature), Nature::Action | Nature::State)
    }

    /// Whether an action only names its steps: it changes, tests and awaits nothing, and is sure to end.
    pub fn is_inert(self, action: ElementId) -> bool {
        let mut pending = vec![action];
        let mut seen = FxHashSet::default();
        while let Some(step) = pending.pop() {
            let is_opaque =
                |each| self.representation(each).is_some() || !self.metadata(each).is_empty();
            let is_a_pin =
                |value: &Expr| value.target().is_some_and(|pin| self.direction(pin).is_some());
            let has_effect = |&each: &ElementId| {
                self.nature(each) == Nature::Check
                    || (self.is_pin_or_local(each)
                        && self.value(each).is_some_and(|(_, value)| !is_a_pin(&value.expr)))
            };
            let Ok(graph) = Graph::of_action(self, step) else { return false };
            let is_sure = graph.edges.iter().all(|edge| edge.guard.is_none())
                && graph.in_order().len() == graph.steps.len();
            if !is_sure
                || self.nature(step) != Nature::Action
                || !matches!(
                    self.form(step).1,
                    Form::Plain | Form::Control(Control::Fork | Control::Join)
                )
                || self.ancestry(step).into_iter().any(is_opaque)
                || self.features(step).iter().any(has_effect)
                || self.features(step).iter().any(|&each| {
                    matches!(self.element(each).kind, Kind::Flow | Kind::Binding)
                        && self.carries_a_value(each)
                })
            {
                return false;
            }
            pending.extend(graph.steps.into_iter().filter(|&inner| seen.insert(inner)));
        }
        true
    }

    /// Whether a flow or a binding has an end outside the steps that it joins, where a value may change.
    fn carries_a_value(self, connector: ElementId) -> bool {
        let ends = match self.form(connector).1 {
            Form::Flow { from, to, .. } => from.iter().chain(to).collect(),
            Form::Connect(ends) => ends.iter().collect(),
            _ => Vec::new(),
        };
        ends.into_iter().filter_map(Expr::target).any(|end| self.direction(end).is_none())
    }

    /// The actions and states that something inside `owner` performs or exhibits. Each runs there, and not again
    /// where it is declared.
    pub fn performed_within(self, owner: ElementId) -> FxHashSet<ElementId> {
        let mut performed = FxHashSet::default();
        let mut pending = self.features(owner).to_vec();
        while let Some(feature) = pending.pop() {
            let element = self.element(feature);
            if matches!(element.kind, Kind::Action | Kind::State | Kind::Transition) {
                let referred = self.details(feature).references.as_ref().and_then(Expr::target);
                performed.extend(referred.and_then(|referred| self.feature_in(owner, referred)));
                pending.extend(self.members(feature));
            }
        }
        performed
    }

    /// Whether a part starts this action itself, and does not only take part in it.
    pub fn is_performed_action(self, feature: ElementId) -> bool {
        self.nature(feature) == Nature::Action
            && self.is_run_by_owner(feature)
            && self.whole_of(feature).is_none()
    }

    pub fn is_run_by_owner(self, feature: ElementId) -> bool {
        let is_performed =
            self.lineage(feature).into_iter().any(|each| self.element(each).modifiers.is_performed);
        is_performed
            && self.nature(feature).is_behaviour()
            && !self.element(feature).modifiers.is_abstract
    }

    /// The `a` of `perform a.b`, where `a` is a behaviour or a case.
    pub fn whole_of(self, feature: ElementId) -> Option<ElementId> {
        let is_whole = |&owner: &ElementId| {
            self.nature(owner).is_behaviour() || self.nature(owner).is_callable()
        };
        let step = self.reference(feature)?.1.target()?;
        std::iter::successors(self.featuring(step), |&each| self.featuring(each))
            .take_while(is_whole)
            .last()
    }

    /// Whether anything that passes the test lies in the declaration, its parts or their variants.
    pub fn holds_any(self, declaration: ElementId, test: impl Fn(ElementId) -> bool) -> bool {
        self.search(declaration, |_| true, test)
    }

    /// As `holds_any`, but not in a snapshot or a time slice, in which nothing runs.
    pub fn runs_any(self, declaration: ElementId, test: impl Fn(ElementId) -> bool) -> bool {
        self.search(declaration, |each| !self.element(each).modifiers.is_portion, test)
    }

    pub fn search(
        self,
        declaration: ElementId,
        enters: impl Fn(ElementId) -> bool,
        test: impl Fn(ElementId) -> bool,
    ) -> bool {
        let mut pending = vec![declaration];
        let mut seen = FxHashSet::default();
        while let Some(owner) = pending.pop() {
            let owners =
                self.ancestry(owner).into_iter().filter(|&each| !self.element(each).in_library);
            let variants = owners
                .flat_map(|each| self.0.members(each))
                .filter(|&&each| self.role(each) == Role::Variant);
            let chosen = self.value(owner).and_then(|(_, value)| value.expr.target());
            for feature in self.0.features(owner).iter().chain(variants).copied().chain(chosen) {
                if self.element(feature).in_library || !seen.insert(feature) {
                    continue;
                }
                if test(feature) {
                    return true;
                }
                let nature = self.nature(feature);
                if enters(feature)
                    && !nature.is_callable()
                    && (!self.is_reference(feature) || nature.is_behaviour())
                {
                    pending.push(feature);
                }
            }
        }
        false
    }

    /// A part inside a behaviour would have to start and stop its own behaviours with it.
    pub fn check_no_active_parts(self, behaviour: ElementId) -> Lowered<()> {
        let is_active = |each| {
            self.is_run_by_owner(each)
                && self.owner(each).is_some_and(|owner| self.nature(owner) == Nature::Object)
                && !self.is_inert(each)
        };
        let is_own = |each| {
            self.direction(each).is_none()
                && self.role(each) != Role::Payload
                && self.value(each).is_none()
        };
        match self.search(behaviour, is_own, is_active) {
            true => Err(Refusal::unsupported(
                "a part with a behaviour of its own inside an action or a state",
                self.place(behaviour),
            )),
            false => Ok(()),
        }
    }

    /// The features that some behaviour of the model may change.
    pub fn changeable(self) -> Vec<ElementId> {
        let mut changeable = Vec::new();
        for element in self.user_elements() {
            let details = self.details(element);
            let is_written_through =
                self.direction(element).is_some_and(|direction| direction != Direction::In);
            match (&details.form, &details.value) {
                (Form::Assign { target, .. }, _) => {
                    walk(target, &mut |each| {
                        changeable.extend(each.target().filter(|&it| {
                            self.nature(it).is_value() || Some(it) == target.target()
                        }))
                    })
                }
                (Form::Connect(ends), _) if self.element(element).kind == Kind::Binding => {
                    let is_of_step = |end: &Expr| {
                        end.target()
                            .and_then(|it| self.owner(it))
                            .is_some_and(|it| self.nature(it).is_behaviour())
                    };
                    let is_shared = |end: &Expr| {
                        end.target().is_some_and(|it| {
                            self.value(it)
                                .is_none_or(|(_, value)| value.is_default || value.is_initial)
                        })
                    };
                    changeable.extend(
                        ends.iter()
                            .filter(|end| ends.iter().any(is_of_step) || is_shared(end))
                            .filter_map(Expr::target),
                    );
                }
                (_, Some(value)) if value.is_initial => changeable.push(element),
                (_, Some(value)) if is_written_through => changeable.extend(value.expr.target()),
                _ => {}
            }
        }
        changeable.into_iter().flat_map(|each| self.lineage(each)).collect()
    }

    /// Whether a part has, at any depth, an action or a state that does something.
    pub fn has_behaviour(self, part: ElementId) -> bool {
        self.runs_any(part, |each| self.nature(each).is_behaviour() && !self.is_inert(each))
    }
}
