//! When and how a search tries k-induction.

use assay_report::QuestionKind;
use assay_smt::{Evaluator, Frame, Induction, Term};

use super::search::{Encoding, Search};
use crate::walk::{Coverage, Method, Starvation};

#[derive(Default)]
pub enum Prover<'a> {
    #[default]
    Untried,
    Ready(Box<Induction<'a>>),
    /// The search goes on without it.
    Failed,
}

impl<'a> Prover<'a> {
    /// Whether no longer run has anything new to show. The search's coverage then says why.
    ///
    /// Up to the last frame, no run may have met `is_new`. It is given the coverage so far.
    pub fn closes(
        &mut self,
        search: &mut Search<'a>,
        mut is_new: impl FnMut(&mut Evaluator<'a>, &Frame, &Coverage) -> Term,
    ) -> bool {
        let depth = search.unrolling.depth().unwrap_or(0);
        // A run with more moves than there are rules has been round a loop.
        let has_looped = depth as usize > search.system.program().rules.len();
        let is_due = has_looped && depth.is_power_of_two() || search.is_at_bound();
        let goes_on = search.unrolling.last().moves.goes_on != Term::FALSE;
        if !is_due || !goes_on || search.coverage.unknown.is_some() {
            return false;
        }
        if let Prover::Untried = self {
            *self = prepare(search).map_or(Prover::Failed, |it| Prover::Ready(it.into()));
        }
        let powers = (0..u32::BITS).map(|exponent| 1 << exponent).take_while(|&k| k < depth);
        for k in powers.chain([depth]) {
            let Prover::Ready(induction) = self else {
                break;
            };
            match induction.holds(k as usize, |it, frame| is_new(it, frame, &search.coverage)) {
                Ok(false) => {}
                Ok(true) => {
                    search.coverage.is_rounded |= induction.evaluator.has_rounded();
                    search.coverage.method = Method::Symbolic { induction: Some(k) };
                    return true;
                }
                Err(_) => *self = Prover::Failed,
            }
        }
        false
    }
}

/// It has a context of its own, since one that has failed is of no more use.
fn prepare<'a>(search: &Search<'a>) -> Option<Induction<'a>> {
    let (task, session) = (search.task, search.task.session().ok()?);
    let Encoding { evaluator, before, is_admitted, .. } = Encoding::new(task, search.system);
    let induction = Induction::new(evaluator, session, &before, is_admitted).ok()??;
    // Where time can stand still, a property that is never false is vacuous.
    let is_vigil = task.question.kind == QuestionKind::Holds;
    let may_be_vacuous =
        is_vigil && Starvation::of(task.program()).is_possible() && induction.may_starve();
    (!may_be_vacuous).then_some(induction)
}
