//! Makes a failing run shorter: by cutting out its loops, by leaving out moves, and by putting one
//! move in the place of several.

use std::rc::Rc;

use assay_report::hunting::Truth;
use rustc_hash::FxHashMap;

use super::stepper::{Hop, Run, Stepper};
use crate::hunting::bench::Target;

/// The states whose moves it may list. Effort is counted, not timed, so that hosts agree.
const EFFORT: u64 = 200_000;

/// The most moves that one other is tried in the place of.
const MOST_REPLACED: usize = 3;

/// Also says whether it went on until nothing more could be done.
pub fn shrink(stepper: &mut Stepper, run: Run, target: Target) -> (Run, bool) {
    let truth = run.last().map_or(Truth::False, |last| stepper.judge(last, target).truth);
    let mut shrinker = Shrinker { stepper, target, truth, run };
    loop {
        let length = shrinker.run.len();
        shrinker.cut_loops();
        shrinker.leave_out();
        shrinker.replace();
        if shrinker.run.len() == length || shrinker.is_spent() {
            let is_minimal = !shrinker.is_spent();
            return (shrinker.run, is_minimal);
        }
    }
}

struct Shrinker<'s, 'a> {
    stepper: &'s mut Stepper<'a>,
    target: Target<'s>,
    /// What the target must come to at the end of the run.
    truth: Truth,
    run: Run,
}

impl Shrinker<'_, '_> {
    fn is_spent(&self) -> bool {
        self.stepper.expansions > EFFORT || self.stepper.is_late()
    }

    /// From each state, goes on as the run did when it was last there.
    fn cut_loops(&mut self) {
        let last_visits: FxHashMap<_, _> =
            self.run.iter().enumerate().map(|(at, hop)| (&hop.state, at)).collect();
        let (mut direct, mut next) = (Run::new(), 0);
        while let Some(hop) = self.run.get(next) {
            direct.push(Rc::clone(hop));
            next = last_visits[&hop.state] + 1;
        }
        self.run = direct;
    }

    fn leave_out(&mut self) {
        let mut count = self.run.len() / 2;
        while count > 0 {
            // A short stretch is tried at every place, since the moves of one event lie together.
            let stride = if count <= MOST_REPLACED { 1 } else { count };
            let mut at = 1;
            while at + count <= self.run.len() && !self.is_spent() {
                if !self.splice(at, None, at + count) {
                    at += stride;
                }
            }
            count = if count > 2 * MOST_REPLACED { count / 2 } else { count - 1 };
        }
    }

    fn replace(&mut self) {
        let mut at = 0;
        while at + 1 < self.run.len() && !self.is_spent() {
            let offers = self.stepper.offers(self.run[..at].last());
            let mut tries = offers.iter().flat_map(|it| (1..=MOST_REPLACED).map(move |n| (it, n)));
            if !tries.any(|(offer, count)| self.splice(at, Some(offer), at + count)) {
                at += 1;
            }
        }
    }

    /// Keeps the hops before `at`, then takes the given one, and then whichever of those from `resume`
    /// on are still possible. Adopts that run if it fails sooner.
    fn splice(&mut self, at: usize, given: Option<&Rc<Hop>>, resume: usize) -> bool {
        let mut wanted = self.run.iter().skip(resume);
        let (mut tail, mut next) = (Run::new(), given.cloned());
        while at + tail.len() + 1 < self.run.len() && !self.is_spent() {
            let hop = next.take().or_else(|| {
                let offers = self.stepper.offers(tail.last().or(self.run[..at].last()));
                wanted.find_map(|hop| likeness(&offers, hop))
            });
            let Some(hop) = hop else {
                return false;
            };
            let fails = self.stepper.judge(&hop, self.target).truth == self.truth;
            tail.push(hop);
            if fails {
                self.run.splice(at.., tail);
                return true;
            }
        }
        false
    }
}

/// The offer that is the same move, or else one that begins alike, as with the same signal.
fn likeness(offers: &[Rc<Hop>], hop: &Hop) -> Option<Rc<Hop>> {
    let is_alike =
        |it: &&Rc<Hop>| (it.turn.rule, it.notes.first()) == (hop.turn.rule, hop.notes.first());
    let difference = |it: &&Rc<Hop>| (it.notes != hop.notes, it.turn.picks != hop.turn.picks);
    offers.iter().filter(is_alike).min_by_key(difference).cloned()
}
