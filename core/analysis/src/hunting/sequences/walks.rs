//! The random walks. Each favours some kinds of move, so that long repetitions come up, and many set
//! out from where an earlier one did something new, so that deep states do.

use std::rc::Rc;

use assay_report::hunting::Truth;
use assay_runtime::ir::NoteId;

use super::stepper::{Hop, Run, Stepper};
use crate::Task;
use crate::hunting::Dice;
use crate::hunting::bench::{Judgement, Target};
use crate::walk::Coverage;

/// The walks make one move for this many states of the budget, and never fewer than the least.
const STATES_PER_MOVE: u64 = 25;
const LEAST_MOVES: u64 = 20_000;

/// Every second walk is twice this long, every fourth four times, and so on.
const SHORTEST_WALK: usize = 16;

/// A walk starts afresh at most this often, since some behaviours end within a move or two.
const MOST_WALKS: u32 = 5_000;

pub struct Watch<'a> {
    pub target: Target<'a>,
    pub has_applied: bool,
    /// Keeps what first hid the truth.
    pub judgement: Judgement,
    /// The first run at whose end the target fails.
    pub caught: Option<Run>,
}

impl<'a> Watch<'a> {
    fn new(target: Target<'a>) -> Self {
        Watch { target, has_applied: false, judgement: Judgement::vacuous(target), caught: None }
    }

    pub fn watches(&self, target: Target) -> bool {
        self.target.map(|it| &it.name) == target.map(|it| &it.name)
    }

    fn observe(&mut self, stepper: &mut Stepper, run: &[Rc<Hop>], hop: &Rc<Hop>) {
        if self.caught.is_some() || self.judgement.obstacle.is_some() {
            return;
        }
        self.judgement = stepper.judge(hop, self.target);
        self.has_applied |= self.judgement.truth == Truth::True;
        if self.judgement.truth.is_against() {
            self.caught = Some([run, std::slice::from_ref(hop)].concat());
        }
    }
}

pub struct Walks<'a> {
    /// One for each property.
    pub watches: Vec<Watch<'a>>,
    /// For errors and deadlocks.
    pub behaviour: Watch<'a>,
    pub coverage: Coverage,
    /// Each note that was passed, with the first run that did so.
    novel: Vec<(NoteId, Run)>,
    /// By note, how often it was passed or set out from.
    visits: Vec<u64>,
}

impl<'a> Walks<'a> {
    pub fn make(task: Task<'a>) -> Self {
        let (mut stepper, budget) = (Stepper::new(task), task.budget);
        let mut walks = Walks {
            watches: task.properties.iter().map(|&it| Watch::new(Some(it))).collect(),
            behaviour: Watch::new(None),
            coverage: stepper.coverage.clone(),
            novel: Vec::new(),
            visits: vec![0; task.program().notes.len()],
        };
        let dice = &mut Dice::new(task.question.options.seed);
        let most_moves = (u64::from(budget.states) / STATES_PER_MOVE).max(LEAST_MOVES);
        let most_walks = u64::from(MOST_WALKS).max(most_moves / SHORTEST_WALK as u64);
        for number in 1..=most_walks.min(budget.runs.into()) {
            let left = most_moves.saturating_sub(stepper.coverage.stats.moves) as usize;
            if left == 0 || walks.is_over(&stepper) {
                break;
            }
            let run = walks.outset(dice);
            let moves = (SHORTEST_WALK << number.trailing_zeros()).min(left);
            let length = (run.len() + moves).min((budget.depth as usize).saturating_add(1));
            stepper.coverage.stats.runs += 1;
            walks.walk(&mut stepper, run, length, dice);
        }
        Walks { coverage: stepper.coverage, ..walks }
    }

    fn is_over(&self, stepper: &Stepper) -> bool {
        let all_caught = match self.watches.as_slice() {
            [] => self.behaviour.caught.is_some(),
            watches => watches.iter().all(|it| it.caught.is_some()),
        };
        all_caught || stepper.coverage.shortfall().is_some()
    }

    /// The start, or else the way to what has been done least often.
    fn outset(&mut self, dice: &mut Dice) -> Run {
        let rarest = self.novel.iter().rev().min_by_key(|(note, _)| self.visits[note.index()]);
        let Some((note, run)) = rarest.filter(|_| !dice.one_in(3)) else {
            return Run::new();
        };
        self.visits[note.index()] += 1;
        run.clone()
    }

    fn walk(&mut self, stepper: &mut Stepper, mut run: Run, length: usize, dice: &mut Dice) {
        let taste = dice.seed();
        while run.len() < length && !self.is_over(stepper) {
            let (offers, errors): (Run, Run) =
                stepper.offers(run.last()).into_iter().partition(|hop| hop.state.is_some());
            errors.iter().for_each(|hop| self.behaviour.observe(stepper, &run, hop));
            let Some(hop) = choose(&offers, taste, dice) else {
                return;
            };
            for watch in self.watches.iter_mut().chain([&mut self.behaviour]) {
                watch.observe(stepper, &run, hop);
            }
            let stats = &mut stepper.coverage.stats;
            stats.moves += u64::from(!run.is_empty());
            stats.depth = stats.depth.max(run.len() as u64);
            run.push(Rc::clone(hop));
            let new = hop.notes.iter().rfind(|note| self.visits[note.index()] == 0);
            self.novel.extend(new.map(|&note| (note, run.clone())));
            hop.notes.iter().for_each(|note| self.visits[note.index()] += 1);
        }
    }
}

/// A taste gives each kind of move a weight of 1, 32 or 1,024. One in four likes all alike.
fn choose<'o>(offers: &'o [Rc<Hop>], taste: u64, dice: &mut Dice) -> Option<&'o Rc<Hop>> {
    let weight = |hop: &Hop| {
        let mix = |hash: u64, number: u32| {
            (hash ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
        };
        let rule = hop.turn.rule.iter().map(|it| it.0);
        let hash = rule.chain(hop.notes.iter().map(|it| it.0)).fold(taste, mix);
        if taste.is_multiple_of(4) { 1 } else { 1_usize << (5 * (mix(hash, 0) % 3)) }
    };
    let mut lot = dice.below(offers.iter().map(|it| weight(it)).sum::<usize>().max(1));
    offers.iter().find(|hop| lot.checked_sub(weight(hop)).map(|rest| lot = rest).is_none())
}
