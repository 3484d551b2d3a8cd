//! All the moves of a state at once, with new symbols for the schedule.

use assay_runtime::Value;
use assay_runtime::ir::{FaultKind, Limit, Mover, NoteId, Rule, RuleId};

use crate::{Evaluator, Execution, Raised, State, Symbolic, Term};

#[derive(Clone, Debug)]
pub struct Moves {
    /// Where the move that is taken leads.
    pub next: State,
    /// Whether one is taken.
    pub goes_on: Term,
    /// Whether it is a move of each rule. `None` stands for the start.
    pub taken: Vec<(Option<RuleId>, Term)>,
    /// Of any move, taken or not, so several may be raised.
    pub faults: Vec<Raised>,
    /// Each note that a move may pass.
    pub notes: Vec<(NoteId, Term)>,
    /// There is a move, or a fault in place of one. No symbol of the schedule has a say in this.
    pub has_move: Term,
    /// The same, but for moves of the environment and for a clock at its horizon.
    pub is_busy: Term,
}

impl Evaluator<'_> {
    /// As `Interpreter::starts`.
    pub fn starts(&mut self, before: &State) -> Moves {
        let start = self.run(before, Term::TRUE, &self.program().start);
        Moves { has_move: Term::TRUE, ..self.one_of(before, vec![(None, start)], Term::TRUE, &[]) }
    }

    /// As `Interpreter::moves`. `shunned` may say, by rule, where its move is never the one taken.
    pub fn moves(&mut self, state: &State, shunned: &[Term]) -> Moves {
        let (mut executions, mut is_busy) = (Vec::new(), Term::FALSE);
        for mover in [Mover::Environment, Mover::System, Mover::Clock] {
            let is_held_back = if mover == Mover::Clock { is_busy } else { Term::FALSE };
            let rules = self.program().rules.iter().enumerate();
            for (index, rule) in rules.filter(|(_, rule)| rule.mover == mover) {
                let is_barred = self.is_idle(state, rule);
                let is_barred = self.terms.or([is_barred, is_held_back]);
                if is_barred == Term::TRUE {
                    continue;
                }
                let is_ready = self.terms.not(is_barred);
                let execution = self.run(state, is_ready, &rule.body);
                if mover != Mover::Environment {
                    let is_horizon =
                        |it: &Raised| it.fault.kind == FaultKind::Limit(Limit::Horizon);
                    let is_at_horizon = execution.next.raises(&mut self.terms, is_horizon);
                    let moves = self.terms.unless(execution.has_move, is_at_horizon);
                    is_busy = self.terms.or([is_busy, moves]);
                }
                executions.push((Some(RuleId::new(index)), execution));
            }
        }
        self.one_of(state, executions, is_busy, shunned)
    }

    fn is_idle(&mut self, state: &State, rule: &Rule) -> Term {
        rule.needs.map_or(Term::FALSE, |it| state.get(it).is(&mut self.terms, &Value::integer(0)))
    }

    fn one_of(
        &mut self,
        state: &State,
        executions: Vec<(Option<RuleId>, Execution)>,
        is_busy: Term,
        shunned: &[Term],
    ) -> Moves {
        let terms = &mut self.terms;
        let (rules, executions): (Vec<_>, Vec<_>) = executions.into_iter().unzip();
        let option = |(rule, execution): (&Option<RuleId>, &Execution)| {
            let is_shunned = rule.and_then(|rule| shunned.get(rule.index()).copied());
            terms.unless(execution.finishes, is_shunned.unwrap_or(Term::FALSE))
        };
        let options = Vec::from_iter(rules.iter().zip(&executions).map(option));
        let (taken, _) = terms.pick(&options);
        let cell = |(index, old): (usize, &Symbolic)| {
            let results = executions.iter().map(|it| it.next.value.cells()[index].clone());
            let possible = taken.iter().copied().zip(results).filter(|(it, _)| *it != Term::FALSE);
            let (kept, mut ways): (Vec<_>, Vec<_>) = possible.partition(|(_, new)| new == old);
            if !kept.is_empty() || ways.is_empty() {
                let is_changed = terms.or(ways.iter().map(|(is_taken, _)| *is_taken));
                ways.insert(0, (terms.not(is_changed), old.clone()));
            }
            Symbolic::merge(terms, &ways)
        };
        let next = state.cells().iter().enumerate().map(cell).collect();
        Moves {
            next,
            goes_on: terms.or(options),
            taken: rules.into_iter().zip(taken).collect(),
            has_move: terms.or(executions.iter().map(|it| it.has_move)),
            notes: executions.iter().flat_map(|it| it.notes.clone()).collect(),
            faults: executions.into_iter().flat_map(|it| it.next.faults).collect(),
            is_busy,
        }
    }
}
