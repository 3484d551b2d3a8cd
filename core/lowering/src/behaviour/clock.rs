//! Timers and the one clock. A timer holds the time that remains, so a cyclic machine has a finite graph.

use assay_model::Trigger;
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{
    Block, Expr, Limit, Lowered, Mover, Note, NoteKind, Op, Refusal, Rule, Stmt, Type, Urgency,
    VariableId, VariableRole,
};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Zero;

use super::System;
use crate::build::{self, UNSET, number};
use crate::instances::WORLD;
use crate::structure::{Scope, seconds};

#[derive(Default)]
pub struct Clock {
    timers: Vec<VariableId>,
    /// The time since the start. It is kept only if the model or a horizon needs it.
    now: Option<VariableId>,
    /// Of each `after`, and each `at`. `None` stands for one that is not constant.
    durations: Vec<Option<BigRational>>,
    instants: Vec<Option<BigRational>>,
}

fn less(left: Expr, right: Expr) -> Expr {
    build::total(Op::Less, [left, right])
}

fn is_running(timer: VariableId) -> Expr {
    let is_set = build::not(build::equal(Expr::Variable(timer), UNSET));
    build::and(is_set, less(number(0), Expr::Variable(timer)))
}

fn common_divisor(left: BigRational, right: &BigRational) -> BigRational {
    BigRational::new(left.numer().gcd(right.numer()), left.denom().lcm(right.denom()))
}

impl System<'_, '_> {
    fn time_variable(&mut self, name: String, initial: Value) -> VariableId {
        self.structure.variable(name, Type::one(seconds()), VariableRole::Time, initial)
    }

    fn now(&mut self) -> VariableId {
        let now =
            self.clock.now.unwrap_or_else(|| self.time_variable("time".into(), Value::integer(0)));
        *self.clock.now.insert(now)
    }

    /// A timer for an `after` or an `at`, and the code that starts it.
    pub(super) fn timer(
        &mut self,
        scope: Scope,
        trigger: &Trigger,
    ) -> Lowered<(VariableId, Block)> {
        let (Trigger::After(written) | Trigger::At(written)) = trigger else {
            return Err(Refusal::unsupported(
                "this trigger as a timer",
                self.structure.place(scope.instance),
            ));
        };
        let name =
            format!("{} ({})", self.structure.shown(scope.instance), self.trigger_text(trigger));
        let (timer, place) = (self.time_variable(name, Value::Unset), written.place);
        self.clock.timers.push(timer);
        let mut code = Block::new();
        let time = self.structure.seconds(scope, written)?;
        let constant = build::constant(&time).and_then(Value::as_exact);
        let time = self.structure.hold(time, &mut code);
        let remaining = if matches!(trigger, Trigger::After(_)) {
            self.clock.durations.push(constant);
            let negative = Expr::Fail(build::error("the time to wait is negative", place));
            build::choose(
                build::apply(Op::Less, vec![time.clone(), number(0)], place),
                negative,
                time,
            )
        } else {
            self.clock.instants.push(constant);
            let ahead = build::apply(Op::Subtract, vec![time, Expr::Variable(self.now())], place);
            build::total(Op::Max, [ahead, number(0)])
        };
        code.push(Stmt::Set(timer, remaining));
        Ok((timer, code))
    }

    /// The rule that moves the clock to the next deadline.
    pub(super) fn keep_time(&mut self) -> Lowered<()> {
        let horizon = self.horizon()?;
        if self.clock.timers.is_empty() {
            return Ok(());
        }
        let step = self.structure.local();
        let elapsed = Expr::Local(step);
        let mut body = vec![Stmt::SetLocal(step, UNSET)];
        for &timer in &self.clock.timers {
            let is_nearer = build::or(
                build::equal(elapsed.clone(), UNSET),
                less(Expr::Variable(timer), elapsed.clone()),
            );
            body.push(build::when(
                build::and(is_running(timer), is_nearer),
                vec![Stmt::SetLocal(step, Expr::Variable(timer))],
            ));
        }
        body.push(build::only_if(build::not(build::equal(elapsed.clone(), UNSET))));
        if let Some(tick) = self.tick() {
            body.push(Stmt::SetLocal(
                step,
                build::total(Op::Min, [elapsed.clone(), Expr::Const(Value::exact(tick))]),
            ));
        }
        body.extend(self.advance_now(&elapsed, horizon));
        for &timer in &self.clock.timers {
            let rest = build::total(Op::Subtract, [Expr::Variable(timer), elapsed.clone()]);
            body.push(build::when(is_running(timer), vec![Stmt::Set(timer, rest)]));
        }
        let note = self.new_note(
            NoteKind::Elapsed,
            WORLD,
            &format!("{} pass", Note::VALUE),
            Type::one(seconds()),
            None,
        );
        body.push(Stmt::Note(note, Some(elapsed)));
        self.structure.program.rules.push(Rule {
            mover: Mover::Clock,
            needs: None,
            urgency: Urgency::Plain,
            body,
            defers_to: Vec::new(),
        });
        Ok(())
    }

    /// An open environment may act between deadlines, so the clock must stop there too.
    fn tick(&mut self) -> Option<BigRational> {
        if self.structure.program.offered.is_empty() {
            return None;
        }
        if !self.clock.instants.is_empty() || self.clock.durations.iter().any(Option::is_none) {
            let reason = "the environment acts only at some instants, because a timer is not a constant `after`";
            self.structure.program.approximations.push(reason.into());
        }
        let constants = self.clock.durations.iter().chain(&self.clock.instants).flatten();
        Some(constants.fold(BigRational::zero(), common_divisor)).filter(|tick| !tick.is_zero())
    }

    fn advance_now(&mut self, elapsed: &Expr, horizon: Option<(Expr, Place)>) -> Block {
        if horizon.is_none() && self.clock.now.is_none() {
            return Block::new();
        }
        let now = self.now();
        let later = build::total(Op::Add, [Expr::Variable(now), elapsed.clone()]);
        if let Some((horizon, place)) = horizon {
            let cut = build::cut(Limit::Horizon, "the clock reached the horizon", place);
            return vec![
                build::when(less(horizon, later.clone()), vec![cut]),
                Stmt::Set(now, later),
            ];
        }
        // Past the last instant that the model names, one time is as good as another.
        let instants: Option<Vec<_>> = self.clock.instants.iter().cloned().collect();
        let last =
            instants.and_then(|instants| instants.into_iter().chain([BigRational::zero()]).max());
        vec![Stmt::Set(
            now,
            last.map_or(later.clone(), |last| {
                build::total(Op::Min, [later, Expr::Const(Value::exact(last))])
            }),
        )]
    }

    fn horizon(&mut self) -> Lowered<Option<(Expr, Place)>> {
        let Some(text) = &self.setup.horizon else {
            return Ok(None);
        };
        let (scope, written) = self.structure.typed_in(text)?;
        let term = self.structure.term(scope, &written)?;
        // On a command line, a bare number of seconds is the usual way to say it.
        let horizon = if term.ty.base.is_bare_number() {
            term.expr
        } else {
            self.structure.seconds(scope, &written)?
        };
        match build::constant(&horizon) {
            Some(_) => Ok(Some((horizon, self.structure.place(self.structure.subject)))),
            None => Err(self.structure.not_fixed(&horizon, written.place)),
        }
    }
}
