//! Resolves calls and constructions, and their arguments.

use assay_report::{Problem, Span};
use assay_syntax::{self as syntax, ExprKind as Written};

use crate::declare::simple_name;
use crate::lookup::Reach;
use crate::names::{Site, Want};
use crate::{Argument, ElementId, Expr, ExprKind, Model, Name, Role};

impl Model {
    pub(crate) fn invocation(&self, site: Site, written: &syntax::Expr) -> ExprKind {
        match &written.kind {
            Written::Call(callee, arguments) => self.call(site, callee, None, arguments),
            Written::Arrow(first, callee, rest) => {
                self.call(site, callee, Some(self.value(site, first)), rest)
            }
            Written::Collect(items, body) => {
                self.iteration(site, "ControlFunctions::collect", items, body)
            }
            Written::Select(items, body) => {
                self.iteration(site, "ControlFunctions::select", items, body)
            }
            Written::New(class, arguments) => {
                let class = self.expr(site, class, Want::Type).target();
                let arguments = self.arguments(site, class, None, arguments);
                class.map_or(ExprKind::Invalid, |class| ExprKind::New(class, arguments))
            }
            _ => ExprKind::Invalid,
        }
    }

    /// What a `send` sends, which may be a signal that nothing declares.
    pub(crate) fn sent(&self, site: Site, written: &syntax::Expr) -> Expr {
        let found = |name: &syntax::Name, want| {
            Some(self.in_scope(site, &name.text, want, Reach::Written)?.hit.member)
        };
        let name = match &written.kind {
            Written::New(class, arguments) | Written::Call(class, arguments)
                if arguments.is_empty() =>
            {
                simple_name(class).filter(|it| found(it, Want::Callable).is_none())
            }
            // A bare name that nothing accepts is more likely a misspelt feature.
            _ => simple_name(written).filter(|it| {
                self.is_accepted(&it.text)
                    && found(it, Want::Type).is_none()
                    && !found(it, Want::Value).is_some_and(|it| {
                        self.may_be_signal(it) || self.element(it).role == Role::Payload
                    })
            }),
        };
        match name.and_then(|name| self.undeclared_signal(site, name)) {
            Some(signal) => Expr {
                kind: ExprKind::New(signal, Vec::new()),
                place: self.place(site, written.span),
            },
            None => self.value(site, written),
        }
    }

    fn call(
        &self,
        site: Site,
        callee: &syntax::Expr,
        first: Option<Expr>,
        rest: &[syntax::Argument],
    ) -> ExprKind {
        let callee = self.expr(site, callee, Want::Callable);
        let arguments = self.arguments(site, callee.target(), first, rest);
        match callee.target() {
            Some(class) if self.element(class).is_definition && !self.is_callable(class) => {
                let text = self.text(callee.place);
                let problem = Problem::lenient(
                    "missing-new",
                    format!("`{text}` is constructed without `new`"),
                    callee.place,
                );
                self.report(site.element, problem.with_help(format!("write `new {text}(…)`")));
                ExprKind::New(class, arguments)
            }
            _ => ExprKind::Call(Box::new(callee), arguments),
        }
    }

    fn iteration(
        &self,
        site: Site,
        function: &str,
        items: &syntax::Expr,
        body: &syntax::Expr,
    ) -> ExprKind {
        let argument = |it| Argument { parameter: None, value: self.value(site, it) };
        let arguments = vec![argument(items), argument(body)];
        self.feed_bodies(&arguments);
        let Some(target) = self.library(function) else {
            return ExprKind::Invalid;
        };
        let kind = ExprKind::Name(Name { target, qualifiers: Vec::new(), found_in: None });
        let place = self.place(site, Span { start: items.span.end, end: body.span.start });
        ExprKind::Call(Box::new(Expr { kind, place }), arguments)
    }

    fn arguments(
        &self,
        site: Site,
        callee: Option<ElementId>,
        first: Option<Expr>,
        written: &[syntax::Argument],
    ) -> Vec<Argument> {
        let mut arguments = Vec::from_iter(first.map(|value| Argument { parameter: None, value }));
        for argument in written {
            // `xs->reduce max` passes a function by its name.
            let takes_function = callee
                .is_some_and(|it| self.element(it).in_library && self.name(it) == Some("reduce"));
            let want =
                if takes_function && !arguments.is_empty() { Want::Callable } else { Want::Value };
            let mut value = self.expr(site, &argument.value, want);
            let parameter = argument.parameter.as_ref().zip(callee).and_then(|(name, callee)| {
                let parameter = self.parameter(site, callee, name);
                if parameter.is_none() {
                    value = Expr { kind: ExprKind::Invalid, place: self.place(site, name.span) };
                }
                parameter
            });
            arguments.push(Argument { parameter, value });
        }
        self.feed_bodies(&arguments);
        arguments
    }

    fn parameter(
        &self,
        site: Site,
        callee: ElementId,
        name: &syntax::QualifiedName,
    ) -> Option<ElementId> {
        match &name.segments[..] {
            [name] => self
                .member_from(site, callee, name)
                .map_err(|miss| self.report_miss(site, miss))
                .ok(),
            _ => self.resolve_name(site, name, Want::Feature).map(|name| name.target),
        }
    }

    /// The parameters of a body range over the collection that is the first argument.
    fn feed_bodies(&self, arguments: &[Argument]) {
        let Some((collection, rest)) = arguments.split_first() else {
            return;
        };
        for argument in rest {
            let ExprKind::Body(body) = argument.value.kind else {
                continue;
            };
            let origins = self.origins(&collection.value);
            for node in self.members(body).iter().map(|&it| self.node(it)) {
                if node.is_parameter() && !self.agenda.is_unwinding() {
                    node.drawn_from.get_or_init(|| origins.clone());
                }
            }
        }
    }
}
