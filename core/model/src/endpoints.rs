//! Resolves the ends of successions and transitions.

use assay_report::{Place, Problem};
use assay_syntax::{self as syntax, Form as Written};

use crate::declare::simple_name;
use crate::lookup::{Access, Reach};
use crate::names::{Site, Want};
use crate::shorthand::{Source, written_target};
use crate::{
    ElementId, Endpoint, Expr, ExprKind, Form, Guard, Kind, Model, Name, Role, Transition,
};

impl Model {
    /// `first a;`, which leads from the start to `a`.
    pub(crate) fn first(&self, id: ElementId, written: &syntax::Expr) -> Form {
        let (source, target) = (Endpoint::Start, self.endpoint(id, written));
        match self.element(id).owner.map(|owner| self.element(owner).kind) {
            Some(Kind::State) => Form::Transition(Box::new(Transition {
                source,
                trigger: None,
                guard: None,
                effect: None,
                target,
            })),
            _ => Form::Succession { source, guard: Guard::None, target },
        }
    }

    pub(crate) fn target(&self, id: ElementId, written: &syntax::Endpoint) -> Endpoint {
        let node = self.node(id);
        match (written, node.implied_ends.get().and_then(|ends| ends.target)) {
            (syntax::Endpoint::Node(reference), _) => self.endpoint(id, reference),
            (syntax::Endpoint::Implied, Some(next)) => self.implied_endpoint(id, next),
            (syntax::Endpoint::Implied, None) => {
                let place = node.element.place;
                self.report(
                    id,
                    Problem::error("missing-target", "nothing follows this `then`", place),
                );
                Endpoint::Node(Expr { kind: ExprKind::Invalid, place })
            }
        }
    }

    pub(crate) fn source(
        &self,
        id: ElementId,
        written: &syntax::Endpoint,
        target: &Endpoint,
    ) -> Endpoint {
        if let syntax::Endpoint::Node(reference) = written {
            return self.endpoint(id, reference);
        }
        let node = self.node(id);
        let source = node.implied_ends.get().map(|ends| ends.source).unwrap_or_default();
        let named_by = |other: ElementId| match &self.node(other).syntax.form {
            Written::First(first) => Some(first),
            form => written_target(form),
        };
        let endpoint = match source {
            Source::Missing => Endpoint::Start,
            Source::Member(previous) => self.implied_endpoint(id, previous),
            Source::First(other) | Source::TargetOf(other) => {
                named_by(other).map_or(Endpoint::Start, |it| self.endpoint(id, it))
            }
        };
        if matches!(endpoint, Endpoint::Start)
            && let Some(state) = self.state_left_from_inside(id, target)
        {
            let name = self.node(state).written_name().unwrap_or_default();
            self.report_implied_source(
                id,
                "this transition is taken to leave the state that it is written in",
                format!("write it after the state, or begin it with `transition first {name}`"),
            );
            return Endpoint::Node(self.naming(state, node.element.name_place));
        }
        match source {
            Source::Missing => {
                let first =
                    if node.element.kind == Kind::Transition { "entry;" } else { "first start;" };
                self.report_implied_source(
                    id,
                    "nothing comes before this, so it is taken to follow the start",
                    format!("write `{first}` before it"),
                );
            }
            Source::TargetOf(other) => {
                let name = named_by(other)
                    .map_or("", |it| self.text(self.place(Site::beside(id), it.span)));
                self.report_implied_source(
                    id,
                    "this is taken to continue the succession before it",
                    format!("begin it with `first {name}`"),
                );
            }
            Source::Member(_) | Source::First(_) => {}
        }
        endpoint
    }

    /// The state `a` of `state a { accept S then b; }`, where `b` lies outside it.
    fn state_left_from_inside(&self, id: ElementId, target: &Endpoint) -> Option<ElementId> {
        let Written::Transition(transition) = &self.node(id).syntax.form else {
            return None;
        };
        let state = self.element(id).owner?;
        let is_substate = self.element(self.element(state).owner?).kind == Kind::State
            && self.node(state).is_usage();
        let leads_out = match target {
            Endpoint::Node(Expr { kind: ExprKind::Name(name), .. }) => name.found_in != Some(state),
            Endpoint::Node(_) => true,
            Endpoint::Start | Endpoint::Done => false,
        };
        (transition.trigger.is_some() && is_substate && leads_out).then_some(state)
    }

    fn report_implied_source(&self, id: ElementId, message: &str, help: String) {
        let problem = Problem::lenient("implied-source", message, self.element(id).name_place);
        self.report(id, problem.with_help(help));
    }

    fn endpoint(&self, id: ElementId, reference: &syntax::Expr) -> Endpoint {
        let owner = self.node(id).scope;
        let is_declared = |name| {
            owner
                .and_then(|it| self.visible_member(it, name, Access::Inside, Reach::Written))
                .is_some()
        };
        match simple_name(reference).map(|name| name.text.as_str()) {
            Some("start") if !is_declared("start") => Endpoint::Start,
            Some("done") if !is_declared("done") => Endpoint::Done,
            _ => self.classified(id, self.expr(Site::beside(id), reference, Want::Feature)),
        }
    }

    fn implied_endpoint(&self, id: ElementId, member: ElementId) -> Endpoint {
        self.classified(id, self.naming(member, self.element(member).name_place))
    }

    fn naming(&self, target: ElementId, place: Place) -> Expr {
        let name = Name { target, qualifiers: Vec::new(), found_in: self.element(target).owner };
        Expr { kind: ExprKind::Name(name), place }
    }

    /// Tells apart the nodes that only stand for the start or the end of the owner of `id`.
    fn classified(&self, id: ElementId, end: Expr) -> Endpoint {
        let ExprKind::Name(name) = &end.kind else {
            return Endpoint::Node(end);
        };
        let node = self.node(name.target);
        let owner = self.element(id).owner;
        let is_own = name.qualifiers.last().copied().or(name.found_in) == owner;
        let library_name = node.written_name().filter(|_| node.is_foundation);
        match node.syntax.form {
            Written::Initial if is_own => Endpoint::Start,
            Written::Final if is_own => Endpoint::Done,
            _ if is_own && (node.element.role == Role::Entry || library_name == Some("start")) => {
                Endpoint::Start
            }
            _ if is_own && library_name == Some("done") => Endpoint::Done,
            _ => Endpoint::Node(end),
        }
    }
}
