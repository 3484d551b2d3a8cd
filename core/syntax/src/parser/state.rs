//! The actions of states, and the transitions and successions that put things in order.

use super::{Body, Parse, Parser};
use crate::keywords::starts_member;
use crate::{Declaration, Endpoint, Form, Guard, Kind, Role, Transition};

impl Parser<'_> {
    pub(super) fn state_end(&mut self, state: &mut Declaration) -> Parse {
        if self.at("parallel") && self.ahead(1).word() == "{" {
            state.modifiers.is_parallel = self.eat("parallel");
        }
        self.end(state)
    }

    /// `entry`, `do` or `exit`.
    pub(super) fn state_action(&mut self, action: &mut Declaration) -> Parse {
        action.role = match self.word() {
            "entry" => Role::Entry,
            "do" => Role::Do,
            _ => Role::Exit,
        };
        self.keyword(Kind::Action, action);
        if !matches!(self.word(), ";" | "then" | "}") {
            self.behavior(action)?;
        }
        self.end(action)
    }

    /// What a state or a transition does, up to its body.
    fn behavior(&mut self, action: &mut Declaration) -> Parse {
        self.mend_keyword();
        if self.at("{") {
            let keyword = *self.previous();
            let message = format!("a body after `{}` needs the word `action`", keyword.text);
            self.lenient(
                keyword.span,
                message,
                &format!("write `{} action {{ … }}`", keyword.text),
            );
            return Ok(());
        }
        if !self.at_simple_statement() {
            self.reference_or("action", action)?;
        }
        if self.at_simple_statement() && action.references.is_none() {
            return self.simple_statement(action);
        }
        action.modifiers.is_performed = true;
        Ok(())
    }

    /// From `transition`, or in a shorthand from `accept` or `if`.
    pub(super) fn transition(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.kind = Kind::Transition;
        let source = if self.eat("transition") {
            self.transition_source(declaration)?
        } else {
            Endpoint::Implied
        };
        let trigger = if self.eat("accept") { Some(self.trigger(declaration)?) } else { None };
        let guard = self.after("if", Self::expression)?;
        let effect = if self.at("do") { self.effect(declaration)? } else { None };
        if self.at("->") {
            let arrow = self.bump();
            let help = "write `transition first a then b;`";
            self.lenient(arrow, "`->` in a transition is not standard", help);
        } else {
            self.expect("then")?;
        }
        declaration.form = Form::Transition(Box::new(Transition {
            source,
            trigger,
            guard,
            effect,
            target: Endpoint::Node(self.connector_end()?.target),
        }));
        self.end(declaration)
    }

    /// A name after `transition` is the transition's own only if `first` follows.
    fn transition_source(&mut self, declaration: &mut Declaration) -> Parse<Endpoint> {
        let past = self.past_reference(0);
        if matches!(self.ahead(past).word(), "accept" | "if" | "do" | "then" | "->") {
            if past == 0 {
                return Ok(Endpoint::Implied);
            }
        } else {
            self.feature_declaration(declaration)?;
            self.expect("first")?;
        }
        self.reference().map(Endpoint::Node)
    }

    fn effect(&mut self, transition: &mut Declaration) -> Parse<Option<Box<Declaration>>> {
        let mut effect = Declaration::starting_at(self.bump());
        if self.at("then") {
            return Ok(None);
        }
        (effect.kind, effect.role) = (Kind::Action, Role::Effect);
        self.behavior(&mut effect)?;
        if self.at("{") {
            self.braced(Body::Action, &mut effect)?;
        }
        effect.span = self.since(effect.span);
        transition.is_damaged |= effect.is_damaged;
        Ok(Some(effect))
    }

    /// From `succession` or `first`.
    pub(super) fn succession(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        let is_declared = self.at("succession");
        self.keyword(Kind::Succession, declaration);
        if is_declared && self.eat("flow") {
            declaration.kind = Kind::Flow;
            return self.flow(true, declaration);
        }
        if is_declared && self.at_end_before("then") {
            let message = "a succession needs `first` before its source";
            self.lenient(declaration.keyword_span, message, "write `first a then b;`");
        } else if is_declared {
            self.feature_declaration(declaration)?;
            self.expect("first")?;
        }
        let source = self.connector_end()?.target;
        let at_its_end = matches!(self.word(), ";" | "{" | "}") || self.is_next_member();
        if !is_declared && at_its_end && !matches!(self.word(), "then" | "if") {
            declaration.form = Form::First(source);
            return self.end(declaration);
        }
        let guard = self.after("if", Self::expression)?.map_or(Guard::None, Guard::If);
        self.expect("then")?;
        self.succession_target(body, Endpoint::Node(source), guard, declaration)
    }

    /// From the `then` or `else` of a succession that leaves its source unsaid.
    pub(super) fn target_succession(&mut self, body: Body, declaration: &mut Declaration) -> Parse {
        if self.at("else") {
            self.only_in(body, &[Body::Action, Body::Calculation, Body::Case], "an action")?;
            self.keyword(Kind::Succession, declaration);
            return self.succession_target(body, Endpoint::Implied, Guard::Else, declaration);
        }
        self.keyword(Kind::Succession, declaration);
        self.mend_keyword();
        let next = self.ahead(self.past_brackets(0)).word();
        let is_node = matches!(
            next,
            "fork" | "join" | "decide" | "merge" | "terminate" | "action" | "state" | "send"
        );
        let is_meant_as_name = !is_node && self.ahead(1).word() == ";";
        if !starts_member(next) || next == "then" || is_meant_as_name {
            return self.succession_target(body, Endpoint::Implied, Guard::None, declaration);
        }
        self.optional_multiplicity()?;
        order(body, Endpoint::Implied, Guard::None, Endpoint::Implied, declaration);
        Ok(())
    }

    pub(super) fn succession_target(
        &mut self,
        body: Body,
        source: Endpoint,
        guard: Guard,
        declaration: &mut Declaration,
    ) -> Parse {
        let target = Endpoint::Node(self.connector_end()?.target);
        order(body, source, guard, target, declaration);
        self.end(declaration)
    }
}

/// Makes `declaration` a succession, which in the body of a state is a transition.
fn order(
    body: Body,
    source: Endpoint,
    guard: Guard,
    target: Endpoint,
    declaration: &mut Declaration,
) {
    if body != Body::State {
        declaration.form = Form::Succession { source, guard, target };
        return;
    }
    declaration.kind = Kind::Transition;
    declaration.form = Form::Transition(Box::new(Transition {
        source,
        trigger: None,
        guard: match guard {
            Guard::If(condition) => Some(condition),
            Guard::None | Guard::Else => None,
        },
        effect: None,
        target,
    }));
}
