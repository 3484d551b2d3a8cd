//! Finds the ends that `then b;`, `first a;` and their kin leave out.

use assay_report::Problem;
use assay_syntax::{Declaration, Endpoint, Expr, Form, Guard, Member};
use rustc_hash::FxHashSet;

use crate::declare::{name_to_borrow, simple_name};
use crate::names::Site;
use crate::node::{Body, Node};
use crate::{Control, ElementId, Kind, Model, Role};

#[derive(Clone, Copy, Default)]
pub(crate) struct ImpliedEnds {
    pub source: Source,
    /// The member that follows a bare `then`.
    pub target: Option<ElementId>,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Source {
    /// Nothing comes before it.
    #[default]
    Missing,
    Member(ElementId),
    /// What this `first a;` names.
    First(ElementId),
    /// The target of this succession, as in the non-standard `first a then b; then c;`.
    TargetOf(ElementId),
}

/// The ends of a succession or transition as written, and whether nothing holds it back.
fn written_ends(form: &Form) -> Option<(&Endpoint, &Endpoint, bool)> {
    match form {
        Form::Succession { source, guard, target } => {
            Some((source, target, matches!(guard, Guard::None)))
        }
        Form::Transition(it) => {
            Some((&it.source, &it.target, it.trigger.is_none() && it.guard.is_none()))
        }
        _ => None,
    }
}

/// The reference that a succession or transition leads to, unless it is implied.
pub(crate) fn written_target(form: &Form) -> Option<&Expr> {
    match written_ends(form)?.1 {
        Endpoint::Node(target) => Some(target),
        Endpoint::Implied => None,
    }
}

/// Whether a later `then` in the body of `owner` may start from `member`.
fn can_precede(owner: &Node, member: &Node) -> bool {
    use Kind::*;
    let element = &member.element;
    let is_step = matches!(element.role, Role::Member | Role::Variant | Role::Entry);
    if !member.is_usage() || !is_step || element.direction.is_some() {
        return false;
    }
    match element.kind {
        Action | State => true,
        _ if owner.element.kind == State => false,
        Calc | Case | Analysis | Verification | UseCase => true,
        _ if element.modifiers.is_event || element.modifiers.is_portion => true,
        Occurrence | Item | Part | Port | Message | Flow => !owner.is_behaviour(),
        Reference => owner.is_kerml,
        _ => false,
    }
}

/// The names that successions in a body start from, and that nothing in it declares.
fn undeclared_sources(members: &[Member]) -> FxHashSet<String> {
    let declarations = members.iter().filter_map(|member| match member {
        Member::Declaration(declaration) => Some(&**declaration),
        _ => None,
    });
    let source = |it: &Declaration| match written_ends(&it.form)?.0 {
        Endpoint::Node(source) => simple_name(source).map(|name| name.text.clone()),
        Endpoint::Implied => None,
    };
    let mut sources: FxHashSet<_> = declarations.clone().filter_map(source).collect();
    for it in declarations {
        let borrowed = name_to_borrow(it).map(|(name, _)| name);
        for name in it.name.iter().chain(&it.short_name).chain(borrowed) {
            sources.remove(&name.text);
        }
    }
    sources
}

impl Model {
    /// Reads the `begin` of `first begin; first begin then a;` as a name for the start, where it can
    /// mean nothing else.
    pub(crate) fn name_the_start(&self, owner: ElementId, members: &mut [Member]) {
        let written = &self.node(owner).syntax;
        let inherits = written.types.len() + written.specializes.len() + written.redefines.len()
            > 0
            || written.references.is_some();
        let brings_names = |it: &Member| matches!(it, Member::Import(_) | Member::Alias(_));
        if written.kind != Kind::Action || inherits || members.iter().any(brings_names) {
            return;
        }
        let mut undeclared = undeclared_sources(members);
        for member in members {
            if let Member::Declaration(it) = member
                && let Form::First(first) = &it.form
                && let Some(name) = simple_name(first).filter(|name| name.text != "start").cloned()
                && undeclared.remove(&name.text)
            {
                let message =
                    format!("`{}` is not declared, and is taken for the start", name.text);
                let place = self.place(Site::inside(owner), name.span);
                let problem = Problem::lenient("undeclared-start", message, place);
                self.report(owner, problem.with_help("write `start`"));
                (it.kind, it.form, it.name) = (Kind::Action, Form::Initial, Some(name));
            }
        }
    }

    /// Notes the implied ends in a body, and drops the members that only mark a place in its flow.
    pub(crate) fn settle_shorthands(&self, owner: ElementId, body: &mut Body) {
        let owner = self.node(owner);
        let members = &body.members[body.parts.len()..];
        let mut previous = Source::Missing;
        // The succession that a `then` would continue, until the next node.
        let mut chain = None;
        let mut follows_then = false;
        for (position, &id) in members.iter().enumerate() {
            let node = self.node(id);
            let Some((source, target, is_plain)) = written_ends(&node.syntax.form) else {
                if matches!(node.syntax.form, Form::First(_)) {
                    (previous, chain) = (Source::First(id), None);
                } else if follows_then || can_precede(owner, node) {
                    (previous, chain) = (Source::Member(id), None);
                }
                follows_then = false;
                continue;
            };
            follows_then = matches!(target, Endpoint::Implied);
            if matches!(source, Endpoint::Node(_)) {
                let is_transition = self.text(node.element.place).starts_with("transition");
                chain =
                    (owner.element.kind != Kind::State || is_plain && !is_transition).then_some(id);
                continue;
            }
            // `then action c;` is standard wherever it stands, and follows the node before it.
            let is_standard = follows_then && !matches!(previous, Source::Missing);
            let continued = chain
                .filter(|_| !is_standard && (is_plain || node.element.kind != Kind::Transition));
            node.implied_ends.get_or_init(|| ImpliedEnds {
                source: continued.map_or(previous, Source::TargetOf),
                target: members.get(position + 1).copied().filter(|_| follows_then),
            });
            if continued.is_some_and(|link| is_plain && !self.leads_to_branching(link, body)) {
                chain = Some(id);
            }
        }
        let names = &body.names;
        body.members.retain(|&id| match &self.node(id).syntax.form {
            Form::Initial | Form::Final => false,
            Form::First(first) => {
                simple_name(first).is_none_or(|name| match names.get(&name.text) {
                    Some(named) => !matches!(self.node(named[0]).syntax.form, Form::Initial),
                    None => name.text != "start",
                })
            }
            _ => true,
        });
    }

    fn leads_to_branching(&self, succession: ElementId, body: &Body) -> bool {
        let target = written_target(&self.node(succession).syntax.form).and_then(simple_name);
        target.and_then(|name| body.names.get(&name.text)).is_some_and(|named| {
            let form = &self.node(named[0]).syntax.form;
            matches!(form, Form::Control(Control::Fork | Control::Decide))
        })
    }
}
