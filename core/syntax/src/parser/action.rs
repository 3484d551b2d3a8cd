//! Actions: their statements, control nodes and blocks.

use assay_report::Problem;

use super::member::Item;
use super::{Body, DECLARATION_LEVELS, Parse, Parser};
use crate::keywords::starts_member;
use crate::{
    Control, Declaration, Endpoint, Expr, ExprKind, Form, Guard, Kind, Member, Role, Trigger,
};

impl Parser<'_> {
    /// What follows the `action` of a usage.
    pub(super) fn action(&mut self, declaration: &mut Declaration) -> Parse {
        self.feature_declaration(declaration)?;
        self.value(declaration)?;
        if self.at_node() && control(self.word()).is_none() {
            self.node(declaration)
        } else {
            self.end(declaration)
        }
    }

    pub(super) fn at_node(&self) -> bool {
        self.at_simple_statement()
            || control(self.word()).is_some()
            || matches!(self.word(), "terminate" | "if" | "while" | "loop" | "for")
    }

    /// At a statement that can also be the action of a state or the effect of a transition.
    pub(super) fn at_simple_statement(&self) -> bool {
        matches!(self.word(), "send" | "accept" | "assign")
    }

    pub(super) fn node(&mut self, declaration: &mut Declaration) -> Parse {
        declaration.kind = Kind::Action;
        declaration.keyword_span = self.current().span;
        if self.at_simple_statement() {
            self.simple_statement(declaration)?;
            return self.end(declaration);
        }
        let word = self.word();
        self.bump();
        if let Some(control) = control(word) {
            declaration.form = Form::Control(control);
            self.feature_declaration(declaration)?;
            return self.end(declaration);
        }
        match word {
            "if" => {
                let condition = self.expression()?;
                self.branches(condition, declaration)
            }
            "while" | "loop" => self.while_loop(word == "while", declaration),
            "for" => self.for_loop(declaration),
            _ => {
                declaration.form = Form::Terminate(self.optional_operand()?);
                self.end(declaration)
            }
        }
    }

    /// A `send`, `accept` or `assign`, up to its body.
    pub(super) fn simple_statement(&mut self, declaration: &mut Declaration) -> Parse {
        let word = self.word();
        self.bump();
        declaration.form = match word {
            "accept" => Form::Accept(self.trigger(declaration)?),
            "assign" => self.assignment()?,
            _ => Form::Send {
                payload: self.optional_operand()?,
                via: self.after("via", Self::expression)?,
                to: self.after("to", Self::expression)?,
            },
        };
        Ok(())
    }

    fn optional_operand(&mut self) -> Parse<Option<Expr>> {
        let is_absent = matches!(self.word(), ";" | "{" | "}" | "via" | "to")
            || (starts_member(self.word()) && !self.at("if") && self.current().starts_line);
        (!is_absent).then(|| self.expression()).transpose()
    }

    fn assignment(&mut self) -> Parse<Form> {
        if !self.at_reference() && !self.at("(") {
            return Err(self.expected_name("the name of what to assign"));
        }
        let target = self.primary()?;
        if !matches!(target.kind, ExprKind::Name(_) | ExprKind::Member(..)) {
            let help = "write a name, or a chain such as `a.b`, before the `:=`";
            return Err(self.error(target.span, "only a whole feature can be assigned", help));
        }
        self.expect(":=")?;
        let value = self.expression()?;
        Ok(Form::Assign { target, value })
    }

    /// What follows `accept`. A name before a time or a condition becomes a member of `owner`.
    pub(super) fn trigger(&mut self, owner: &mut Declaration) -> Parse<Trigger> {
        let at_event = |parser: &Self| matches!(parser.word(), "at" | "after" | "when");
        if !at_event(self) {
            if !self.at_reference() && !self.specializes_at(0) && !matches!(self.word(), "<" | "[")
            {
                return Err(self.expected_name("a signal, or `after`, `at` or `when`"));
            }
            let payload = self.payload()?;
            if !at_event(self) {
                let via = self.after("via", Self::expression)?;
                return Ok(Trigger::Message { payload, via });
            }
            owner.members.push(Member::Declaration(payload));
        }
        let event = match self.word() {
            "at" => Trigger::At,
            "after" => Trigger::After,
            _ => Trigger::When,
        };
        self.bump();
        let trigger = event(self.expression()?);
        if let Some(port) = self.after("via", Self::expression)? {
            let message =
                "a time or a condition does not arrive through a port, so `via` has no effect";
            self.report(Problem::warning("unused-via", message, self.place(port.span)));
        }
        Ok(trigger)
    }

    /// Only what follows its condition tells an `if` statement from a guard or a conditional value.
    pub(super) fn if_member(&mut self, body: Body, declaration: &mut Declaration) -> Parse<Item> {
        let keyword = self.bump();
        let condition = self.below(1, Self::expression)?;
        if self.at("?") && body.has_result() {
            let result = self.conditional(keyword, condition)?;
            return self.result(result);
        }
        if self.eat("then") {
            declaration.kind = Kind::Succession;
            self.succession_target(body, Endpoint::Implied, Guard::If(condition), declaration)?;
        } else if self.at_block() {
            declaration.kind = Kind::Action;
            self.branches(condition, declaration)?;
        } else {
            return Err(self.expected(if body.has_result() {
                "`?`, `{` or `then`"
            } else {
                "`{` or `then`"
            }));
        }
        Ok(Item::Declaration)
    }

    fn branches(&mut self, condition: Expr, statement: &mut Declaration) -> Parse {
        let then = self.block(statement)?;
        // `else b;` is a succession of its own.
        let has_else = self.at("else") && self.past_reference(self.past_brackets(1)) == 1;
        let otherwise = if has_else { Some(self.otherwise(statement)?) } else { None };
        statement.form = Form::If { condition, then, otherwise };
        Ok(())
    }

    fn otherwise(&mut self, statement: &mut Declaration) -> Parse<Box<Declaration>> {
        self.bump();
        let mut branch = self.block_head()?;
        if self.eat("if") {
            self.below(DECLARATION_LEVELS, |parser| {
                let condition = parser.expression()?;
                parser.branches(condition, &mut branch)
            })?;
        } else {
            self.braced(Body::Action, &mut branch)?;
        }
        branch.span = self.since(branch.span);
        statement.is_damaged |= branch.is_damaged;
        Ok(branch)
    }

    fn while_loop(&mut self, has_condition: bool, statement: &mut Declaration) -> Parse {
        let condition = has_condition.then(|| self.expression()).transpose()?;
        let body = self.block(statement)?;
        let until = self.after("until", Self::expression)?;
        if until.is_some() && !self.eat(";") {
            return Err(self.unfinished(Body::Action));
        }
        statement.form = Form::Loop { condition, body, until };
        Ok(())
    }

    fn for_loop(&mut self, statement: &mut Declaration) -> Parse {
        let mut variable = Declaration::starting_at(self.current().span);
        variable.role = Role::LoopVariable;
        self.feature_declaration(&mut variable)?;
        variable.span = self.since(variable.span);
        self.expect("in")?;
        statement.form =
            Form::For { variable, collection: self.expression()?, body: self.block(statement)? };
        Ok(())
    }

    fn at_block(&self) -> bool {
        self.at("{") || self.at("action")
    }

    fn block_head(&mut self) -> Parse<Box<Declaration>> {
        let mut block = Declaration::starting_at(self.current().span);
        (block.kind, block.role) = (Kind::Action, Role::Body);
        if self.eat("action") {
            self.feature_declaration(&mut block)?;
        }
        Ok(block)
    }

    fn block(&mut self, statement: &mut Declaration) -> Parse<Box<Declaration>> {
        let mut block = self.block_head()?;
        self.braced(Body::Action, &mut block)?;
        block.span = self.since(block.span);
        statement.is_damaged |= block.is_damaged;
        Ok(block)
    }

    /// `initial a;` or `done a;`.
    pub(super) fn named_node(&mut self, declaration: &mut Declaration) -> Parse {
        let word = self.current().text;
        let (form, help) = match word {
            "initial" => (
                Form::Initial,
                "start a machine with `entry; then a;`, and an action with `first start;`",
            ),
            _ => (Form::Final, "end with `then done;`, which needs no declaration"),
        };
        self.keyword(Kind::Action, declaration);
        declaration.form = form;
        declaration.name = Some(self.name()?);
        self.lenient(
            declaration.keyword_span,
            format!("declaring a node with `{word}` is not standard"),
            help,
        );
        self.end(declaration)
    }
}

fn control(word: &str) -> Option<Control> {
    Some(match word {
        "fork" => Control::Fork,
        "join" => Control::Join,
        "decide" => Control::Decide,
        "merge" => Control::Merge,
        _ => return None,
    })
}
