//! Which members each kind of body may hold.

use assay_report::{Problem, Span};

use super::{Parse, Parser};
use crate::{Declaration, Dialect, Endpoint, Form, Guard, Kind, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    Package,
    /// Of any definition or usage that has no members peculiar to it.
    Definition,
    Enumeration,
    Metadata,
    Action,
    State,
    /// Also of a constraint or an expression.
    Calculation,
    Case,
    Requirement,
    View,
    /// Of a reference that may be to a constraint or a requirement, or of a broken declaration.
    Any,
}

impl Body {
    pub fn of(declaration: &Declaration) -> Body {
        match declaration.kind {
            Kind::Package => Body::Package,
            Kind::Enumeration if declaration.is_definition => Body::Enumeration,
            Kind::Metadata if !declaration.is_definition => Body::Metadata,
            Kind::Action | Kind::Transition => Body::Action,
            Kind::State => Body::State,
            Kind::Calc | Kind::Constraint => Body::Calculation,
            Kind::Case | Kind::Analysis | Kind::Verification | Kind::UseCase => Body::Case,
            Kind::Requirement | Kind::Concern | Kind::Viewpoint => Body::Requirement,
            Kind::View => Body::View,
            _ => Body::Definition,
        }
    }

    pub fn has_result(self) -> bool {
        matches!(self, Body::Calculation | Body::Case | Body::Any)
    }

    fn has_steps(self) -> bool {
        self == Body::Action || self.has_result()
    }
}

/// Where a member belongs, said to someone who put it elsewhere.
enum Misplaced {
    Refused(&'static str),
    Tolerated(&'static str),
}

impl Parser<'_> {
    /// Reports a declaration that the grammar does not have in `body`. Returns whether it loads.
    pub(super) fn check_placement(&mut self, body: Body, declaration: &Declaration) -> bool {
        let misplaced = by_role(body, declaration).or_else(|| match self.dialect {
            Dialect::SysMl => by_form(body, declaration),
            Dialect::KerMl => None,
        });
        let Some(misplaced) = misplaced.filter(|_| body != Body::Any) else {
            return true;
        };
        let keyword = declaration.keyword_span;
        match misplaced {
            Misplaced::Refused(home) => {
                self.refuse_here(keyword, home);
                false
            }
            Misplaced::Tolerated(help) => {
                let message = format!("`{}` is not standard in this body", self.text_at(keyword));
                self.lenient(keyword, message, help);
                true
            }
        }
    }

    /// Refuses the member that starts here, unless `body` is one of its `homes`.
    pub(super) fn only_in(&mut self, body: Body, homes: &[Body], home: &str) -> Parse {
        if body == Body::Any || homes.contains(&body) {
            return Ok(());
        }
        Err(self.refuse_here(self.current().span, home))
    }

    fn refuse_here(&mut self, keyword: Span, home: &str) -> super::Stop {
        // With a brace astray, the member is probably where it should be and the brace is not.
        if self.braces.are_unbalanced {
            return super::Stop::Broken;
        }
        let message = format!("`{}` cannot be used in this body", self.text_at(keyword));
        let problem = Problem::error("misplaced-member", message, self.place(keyword));
        self.report(problem.with_help(format!("it belongs in the body of {home}")))
    }

    fn text_at(&self, token: Span) -> &str {
        let position = self.lexemes.partition_point(|l| l.span.start < token.start);
        self.lexemes.get(position).map_or("", |lexeme| lexeme.text)
    }
}

fn by_role(body: Body, declaration: &Declaration) -> Option<Misplaced> {
    let (is_at_home, home) = match declaration.role {
        Role::Entry | Role::Do | Role::Exit => (body == Body::State, "a state"),
        Role::Return => (body.has_result(), "a calc, a constraint or a case"),
        Role::Subject | Role::Actor => {
            (matches!(body, Body::Requirement | Body::Case), "a requirement or a case")
        }
        Role::Stakeholder | Role::Assume | Role::Require | Role::Frame => {
            (body == Body::Requirement, "a requirement, a concern or an objective")
        }
        Role::Objective => (body == Body::Case, "a case"),
        Role::Render => (body == Body::View, "a view"),
        Role::Variant => (body != Body::Package, "a variation"),
        // `verify r by x` has had its warning.
        Role::Verify if body != Body::Requirement && matches!(declaration.form, Form::Plain) => {
            let help =
                "write it in the objective of a verification case: `objective { verify r; }`";
            return Some(Misplaced::Tolerated(help));
        }
        _ => return None,
    };
    (!is_at_home).then_some(Misplaced::Refused(home))
}

fn by_form(body: Body, declaration: &Declaration) -> Option<Misplaced> {
    use Misplaced::{Refused, Tolerated};
    let is_usage = !declaration.is_definition
        && !matches!(declaration.kind, Kind::Package | Kind::Metadata | Kind::Other);
    match &declaration.form {
        _ if matches!(declaration.role, Role::Entry | Role::Do | Role::Exit) => None,
        Form::Control(_)
        | Form::Assign { .. }
        | Form::Send { .. }
        | Form::Accept(_)
        | Form::If { .. }
        | Form::Loop { .. }
        | Form::For { .. }
        | Form::Terminate(_) => match body {
            _ if body.has_steps() => None,
            Body::Definition if declaration.name.is_some() => {
                Some(Tolerated("write it as a step in the body of an action"))
            }
            Body::State => Some(Refused("an action, such as this state's `entry`, `do` or `exit`")),
            _ => Some(Refused("an action")),
        },
        Form::Transition(_) => match body {
            Body::State => None,
            _ if body.has_steps() => {
                Some(Tolerated("between actions, write `first a if g then b;`"))
            }
            _ => Some(Refused("a state")),
        },
        Form::Initial | Form::Final if body == Body::State || body.has_steps() => None,
        Form::Initial | Form::Final => Some(Refused("an action or a state")),
        Form::Succession { source: Endpoint::Node(_), guard: Guard::None, .. } => None,
        Form::Succession { target: Endpoint::Implied, .. } if body != Body::Package => None,
        Form::First(_) | Form::Succession { .. } => match body {
            _ if body.has_steps() => None,
            Body::State => Some(Tolerated("a state machine starts with `entry; then a;`")),
            Body::Definition => Some(Tolerated("outside an action, write `first a then b;`")),
            _ => Some(Refused("an action")),
        },
        _ if body == Body::Enumeration && is_usage && declaration.role != Role::Variant => {
            Some(Tolerated("declare it in an attribute def that the enumeration specializes"))
        }
        _ if body == Body::Metadata && is_usage && declaration.kind != Kind::Reference => {
            Some(Tolerated("give a feature of the metadata its value with `name = value;`"))
        }
        _ => None,
    }
}
