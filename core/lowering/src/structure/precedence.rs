//! Which value counts where several declarations give a feature one. None is dropped unless another overrides it.

use assay_model::{Direction, ElementId, Expr, ExprKind, FeatureValue};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Lowered, Refusal};

use super::{Scope, Structure};
use crate::declared::{Declared, Nature};
use crate::instances::{Location, WORLD};
use crate::term::Denoted;

/// How firmly a feature holds to its own value when it is bound to another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Given,
    Bound,
    Flowing,
    Initial,
    Default,
    DefaultOfInput,
    Composite,
    None,
}

impl<'m> Declared<'m> {
    /// The features of its owner's parts that a feature redefines: `engine.power`, or `engine::power`.
    pub(super) fn redefined_chains(self, feature: ElementId) -> impl Iterator<Item = &'m Expr> {
        let details = self.0.details(feature);
        let is_foreign = move |general| {
            self.featuring(feature).is_some_and(|owner| {
                !self.element(owner).modifiers.is_portion
                    && !self.element(general).in_library
                    && self.featuring(general).is_some_and(|it| !self.specializes(owner, it))
            })
        };
        details.redefines.iter().filter(move |chain| match &chain.kind {
            ExprKind::Name(name) => {
                !name.qualifiers.is_empty() && details.value.is_some() && is_foreign(name.target)
            }
            kind => matches!(kind, ExprKind::Member(..)),
        })
    }

    /// Whether an instance of one feature has each value, constraint and behaviour that another's would.
    fn covers(self, feature: ElementId, other: ElementId) -> bool {
        let is_claim = |&each: &ElementId| self.is_property(each) || self.is_run_by_owner(each);
        let says_something = |each| {
            !self.element(each).in_library
                && (self.body_gives_values(each)
                    || self.details(each).result.is_some()
                    || self.members(each).iter().any(is_claim))
        };
        let mut generals = self.ancestry(other).into_iter();
        generals.all(|each| self.specializes(feature, each) || !says_something(each))
    }

    /// Whether a value is written inside something that specializes the owner of a chain's redefinition.
    fn overrides(self, value: ElementId, chain: ElementId) -> bool {
        let mut owners = std::iter::successors(self.owner(value), |&each| self.owner(each));
        self.owner(chain).is_some_and(|general| {
            owners.any(|owner| owner != general && self.specializes(owner, general))
        })
    }
}

impl<'a> Structure<'a> {
    /// The value that the model writes for the feature, in a chain or in the feature itself.
    pub(super) fn written_value(&mut self, at: Location) -> Lowered<Option<&'a FeatureValue>> {
        let chained = self.redefining_chain(at)?.map(|(_, value)| value);
        Ok(chained.or(self.model.value(at.feature).map(|(_, value)| value)))
    }

    /// Whether a chain or a connector has a say in the value, and not just its declaration.
    pub(super) fn is_set_from_outside(&mut self, at: Location) -> Lowered<bool> {
        Ok(self.redefining_chain(at)?.is_some()
            || self.representative(at)? != at
            || self.flow_source(at)?.is_some())
    }

    /// A redefinition from further out, as in `:>> engine.power = 90`. The outermost counts.
    pub(super) fn redefining_chain(
        &mut self,
        at: Location,
    ) -> Lowered<Option<(Scope, &'a FeatureValue)>> {
        let model = self.model;
        let mut found: Option<(ElementId, Scope, &FeatureValue)> = None;
        let owners: Vec<_> = self.instances.upwards(at.instance).skip(1).collect();
        for owner in owners {
            for &feature in &self.relations_of(owner).redefining_chains {
                let (details, scope) = (model.0.details(feature), self.scope(owner, feature));
                for chain in model.redefined_chains(feature) {
                    if !self.means(scope, chain, at)? {
                        continue;
                    }
                    let construct = "a redefinition of a chain that gives no value";
                    let refusal = || Refusal::unsupported(construct, model.place(feature));
                    let value = details.value.as_ref().ok_or_else(refusal)?;
                    let rival = found.map(|(rival, ..)| rival);
                    let rival = rival.or(model.value(at.feature).map(|(own, _)| own));
                    if !rival.is_some_and(|rival| model.overrides(rival, feature)) {
                        found = Some((feature, scope, value));
                    }
                }
            }
        }
        Ok(found.map(|(_, scope, value)| (scope, value)))
    }

    /// Two supertypes may each redefine a feature, but only a binding settles which value it has.
    pub(super) fn check_one_value(&mut self, at: Location, chosen: ElementId) -> Lowered<()> {
        let model = self.model;
        let Some((_, own)) = model.value(chosen) else { return Ok(()) };
        for (other, value) in self.inherited_with(at).into_iter().filter_map(|it| model.value(it)) {
            let is_rival = (own.is_default || !value.is_default)
                && !model.specializes(chosen, other)
                && !model.specializes(other, chosen);
            if !is_rival {
                continue;
            }
            let kept = self.denote(self.scope(at.instance, chosen), &own.expr)?;
            let dropped = self.denote(self.scope(at.instance, other), &value.expr)?;
            if own.is_initial != value.is_initial || !kept.is_same(&dropped) {
                return Err(self.inherits_twice(at, "a value", [chosen, other]));
            }
        }
        Ok(())
    }

    /// An instance is made from one declaration, so that must say all that the others do.
    pub(super) fn check_one_body(&self, at: Location) -> Lowered<()> {
        if self.model.redefined(at.feature).is_empty() {
            return Ok(());
        }
        let mut others = self.inherited_with(at).into_iter();
        match others.find(|&other| !self.model.covers(at.feature, other)) {
            Some(other) => Err(self.inherits_twice(at, "a body", [at.feature, other])),
            None => Ok(()),
        }
    }

    fn inherited_with(&self, at: Location) -> Vec<ElementId> {
        match at.instance {
            WORLD => Vec::new(),
            instance => self.model.declarations_in(self.declaration(instance), at.feature),
        }
    }

    fn inherits_twice(&self, at: Location, what: &str, from: [ElementId; 2]) -> Refusal {
        let [one, other] = from.map(|each| self.model.qualified_name(each));
        let construct = format!("a feature that inherits {what} from both `{one}` and `{other}`");
        Refusal::unsupported(construct, self.place(at.instance))
    }

    /// What a flow brings. It takes the place of any value but one bound with `=`, which must agree.
    pub(super) fn overriding_flow(&mut self, at: Location) -> Lowered<Option<(Denoted, Place)>> {
        let Some((brought, place)) = self.flow_into(at)? else {
            return Ok(None);
        };
        let own = self.model.value(at.feature);
        let own = own.map(|(declaration, value)| (self.scope(at.instance, declaration), value));
        if let Some((scope, value)) = self.redefining_chain(at)?.or(own)
            && !value.is_default
            && !value.is_initial
            && !self.is_design_value(at)?
        {
            let bound = self.denote(scope, &value.expr)?;
            if self.are_equal(bound, brought.clone(), place)? != Some(true) {
                let name = self.feature_path(at);
                let construct = format!("a flow into `{name}`, which is bound to another value");
                return Err(Refusal::unsupported(construct, place)
                    .with_help("write `default` for a value that may be replaced"));
            }
        }
        Ok(Some((brought, place)))
    }

    /// `None` if only a run can tell.
    fn are_equal(&mut self, left: Denoted, right: Denoted, place: Place) -> Lowered<Option<bool>> {
        if left.is_same(&right) {
            return Ok(Some(true));
        }
        Ok(self.equality(left, right, place)?.constant().and_then(Value::as_bool))
    }

    /// What two features of one instance both redefine is neither of them.
    pub(super) fn check_one_heir(
        &mut self,
        at: Location,
        named: ElementId,
        place: Place,
    ) -> Lowered<()> {
        if at.feature == named || self.model.element(named).in_library {
            return Ok(());
        }
        match self.relations_of(at.instance).redefining.get(&named).map(Vec::as_slice) {
            Some(&[one, other, ..]) => {
                let [name, one, other] = [named, one, other].map(|it| self.model.label(it));
                let construct = format!("`{name}`, which both `{one}` and `{other}` redefine");
                Err(Refusal::unsupported(construct, place)
                    .with_help("write `:>` for each element of a collection"))
            }
            _ => Ok(()),
        }
    }

    /// Of features that are bound to one another, the one that holds their common value.
    pub(super) fn firmest(&mut self, class: Vec<Location>) -> Lowered<Location> {
        let mut ranked = Vec::new();
        for each in class {
            ranked.push((self.hold_of(each)?, self.instances.depth(each.instance), each));
        }
        ranked.sort_unstable();
        let hold = ranked[0].0;
        let mut peers = Vec::from_iter(ranked.iter().filter(|it| it.0 == hold).map(|it| it.2));
        match hold {
            _ if peers.len() == 1 => {}
            Hold::None => {}
            Hold::Flowing => {
                peers[1..].iter().try_for_each(|&other| self.check_same_value(peers[0], other))?
            }
            Hold::Composite => {
                let covers_all = |one: &&Location| {
                    peers.iter().all(|other| self.model.covers(one.feature, other.feature))
                };
                let fullest = peers.iter().find(covers_all).copied();
                return fullest.ok_or_else(|| self.both_valued(peers[0], peers[1]));
            }
            _ => {
                if hold > Hold::Bound {
                    peers = self.not_redefined(&peers)?;
                }
                for &other in &peers[1..] {
                    if !self.is_design_value(peers[0])? && !self.is_design_value(other)? {
                        self.check_same_value(peers[0], other)?;
                    }
                }
            }
        }
        Ok(peers[0])
    }

    /// Leaves out each feature whose value is one that another of them redefines.
    fn not_redefined(&mut self, peers: &[Location]) -> Lowered<Vec<Location>> {
        let (model, mut sources) = (self.model, Vec::new());
        for &at in peers {
            let own = model.value(at.feature).map(|(declaration, _)| declaration);
            sources.push(if self.redefining_chain(at)?.is_some() { None } else { own });
        }
        let is_redefined = |source: ElementId| {
            let mut others = sources.iter().flatten();
            others.any(|&it| model.specializes(it, source) && !model.specializes(source, it))
        };
        let kept = peers.iter().zip(&sources).filter(|(_, it)| !it.is_some_and(is_redefined));
        Ok(kept.map(|(&at, _)| at).collect())
    }

    fn hold_of(&mut self, at: Location) -> Lowered<Hold> {
        let (model, direction) = (self.model, self.model.direction(at.feature));
        self.inherit_setting(at);
        Ok(match self.written_value(at)? {
            _ if self.given.contains_key(&at) => Hold::Given,
            Some(value)
                if !value.is_default && !value.is_initial && !self.is_design_value(at)? =>
            {
                Hold::Bound
            }
            _ if self.flow_source(at)?.is_some() => Hold::Flowing,
            Some(value) if !value.is_default && !self.is_design_value(at)? => Hold::Initial,
            Some(value) if value.is_default && direction == Some(Direction::In) => {
                Hold::DefaultOfInput
            }
            Some(_) => Hold::Default,
            None if model.nature(at.feature) == Nature::Scalar => Hold::None,
            None if model.body_gives_values(at.feature) => Hold::Composite,
            None if model.is_reference(at.feature) || direction.is_some() => Hold::None,
            None => Hold::Composite,
        })
    }

    fn check_same_value(&mut self, first: Location, second: Location) -> Lowered<()> {
        let place = self.model.place(second.feature);
        let (left, right) = (self.declared_value(first)?, self.declared_value(second)?);
        match self.are_equal(left, right, place)? {
            Some(true) => Ok(()),
            Some(false) => {
                let [first, second] = [first, second].map(|at| self.feature_path(at));
                let message = format!(
                    "`{first}` and `{second}` are bound to each other, and have different values"
                );
                Err(Refusal::invalid("binding-conflict", message, place))
            }
            None => Err(self.both_valued(first, second)),
        }
    }

    fn both_valued(&self, first: Location, second: Location) -> Refusal {
        let [one, other] = [first, second].map(|at| self.feature_path(at));
        let construct = format!("a binding of `{one}` and `{other}`, which both have a value");
        Refusal::unsupported(construct, self.model.place(second.feature))
    }
}
