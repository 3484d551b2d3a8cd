//! `while`, `loop` and `for` in an action. Each test is a move.

use assay_model::{ElementId, Expr as Written, Form};
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Block, Expr, Lowered, ObjectId, Op, Stmt, Type, VariableId, VariableRole,
};

use super::net::{Net, mark};
use crate::build::{self, UNSET};
use crate::instances::Location;
use crate::structure::Scope;
use crate::term::Term;

impl Net<'_, '_, '_> {
    pub fn repeat(
        &mut self,
        step: ObjectId,
        input: VariableId,
        exit: Block,
        may_overlap: bool,
    ) -> Lowered<()> {
        match self.system.structure.statement(step) {
            (scope, Form::Loop { condition, body, until }) => {
                let again = match until {
                    Some(until) => {
                        let (tested, test) =
                            (self.place(step), self.test(scope, until, exit.clone(), mark(input)));
                        self.rule(tested, [test]);
                        mark(tested)
                    }
                    None => mark(input),
                };
                let Some(condition) = condition else {
                    let body = self.system.structure.child(step, *body)?;
                    return self.perform(body, input, again, may_overlap);
                };
                let turn = self.block(step, *body, again, may_overlap)?;
                let test = self.test(scope, condition, turn, exit);
                self.rule(input, [test]);
                Ok(())
            }
            (scope, Form::For { variable, collection, body }) => {
                self.for_each(scope, (*variable, collection, *body), input, exit)
            }
            _ => Ok(()),
        }
    }

    fn for_each(
        &mut self,
        scope: Scope,
        (variable, written, body): (ElementId, &Written, ElementId),
        input: VariableId,
        exit: Block,
    ) -> Lowered<()> {
        let (step, place) = (scope.instance, written.place);
        let collection = self.system.structure.term(scope, written)?;
        let position = self.loop_variable(step, "position", Type::one(Base::Real));
        let at_position = Expr::Variable(position);
        let mut kept = vec![position];
        let mut begin = Block::new();
        // What is fixed when the loop starts stays out of the state if it is constant.
        let mut fix = |net: &mut Self, term: Term| match term.expr {
            constant @ Expr::Const(_) => constant,
            varying => {
                let variable = net.loop_variable(step, "collection", term.ty);
                kept.push(variable);
                begin.push(Stmt::Set(variable, varying));
                Expr::Variable(variable)
            }
        };
        let (first, last, element) = match collection.expr.clone() {
            Expr::Apply(Op::Range, ends, _) => {
                let [first, last] = [0, 1].map(|end| whole(ends[end].clone(), place));
                (first, fix(self, Term::one(Base::Real, last)), at_position.clone())
            }
            _ => {
                let items = fix(self, collection.clone());
                let element =
                    build::apply(Op::Index, vec![items.clone(), at_position.clone()], place);
                (build::number(1), build::total(Op::Size, [items]), element)
            }
        };
        begin.push(Stmt::Set(position, first));
        let name = self.system.structure.model.label(variable);
        begin.extend(self.step_note(
            step,
            &format!("for {name} in {}", self.system.structure.model.excerpt(place)),
        ));
        let tested = self.stage(step, input, begin);
        let at = Location { instance: step, feature: variable };
        let mut turn = vec![
            self.system.structure.store(at, Term::one(collection.ty.base, element), place)?,
            build::add(position, 1),
        ];
        turn.extend(self.step_note(step, &format!("next {name}")));
        turn.extend(self.block(step, body, mark(tested), false)?);
        let forgotten = kept.into_iter().map(|variable| Stmt::Set(variable, UNSET)).collect();
        let ended = [forgotten, self.step_note(step, &format!("no further {name}")), exit].concat();
        self.rule(
            tested,
            [vec![Stmt::If(build::total(Op::LessOrEqual, [at_position, last]), turn, ended)]],
        );
        Ok(())
    }

    fn loop_variable(&mut self, step: ObjectId, what: &str, ty: Type) -> VariableId {
        let (name, role) = (
            format!("{} (loop {what})", self.system.structure.shown(step)),
            self.role(VariableRole::Data),
        );
        let variable = self.system.structure.variable(name, ty, role, Value::Unset);
        self.marks.push(variable);
        variable
    }
}

/// The end of a range, checked as a range would check it.
fn whole(end: Expr, place: assay_report::Place) -> Expr {
    let is_whole = build::total(Op::IsInteger, [end.clone()]);
    build::choose(
        is_whole,
        end,
        Expr::Fail(build::error("the ends of a range are integers", place)),
    )
}
