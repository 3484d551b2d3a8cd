//! `cover`: every mix of variants if the budget allows, and otherwise a covering array of them.

mod catalogue;
mod census;
mod validity;

use assay_report::hunting::{Array, Census, Recall, Truth};
use assay_report::{Budget, Extent, Question, QuestionKind, Strength, Verdict};
use assay_runtime::ir::{InputRange, Program};
use num_bigint::BigUint;

use super::array::{Level, STRENGTHS, check_size, covering_array};
use super::bench::{Target, settle};
use super::grounds::Grounds;
use super::symbols::Symbols;
use super::{Dice, identify};
use crate::engine::Need;
use crate::engines::Check;
use crate::evidence::listed;
use crate::{Description, Engine, Ruling, Task};
use catalogue::Catalogue;
use census::{Mix, Settler};
use validity::Validity;

/// The strength of an array that nobody asked for.
const USUAL_STRENGTH: u8 = 2;

pub struct Cover;

impl Engine for Cover {
    fn describe(&self) -> Description {
        Description {
            name: "cover",
            summary: "settles every mix of variants, or an array with every choice for any t points",
            questions: &[QuestionKind::Holds],
            authority: Strength::Proved,
            bounds: &["runs", "states", "depth", "steps", "queue", "timeout", "horizon"],
        }
    }

    fn may_use_solver(&self, _: &Question, program: &Program, budget: Budget) -> bool {
        let is_large = |catalogue: Catalogue| catalogue.count() > BigUint::from(budget.runs);
        !program.freedom.assumptions.is_empty() && Catalogue::of(program).is_ok_and(is_large)
    }

    fn frees_inputs(&self) -> bool {
        true
    }

    fn rank(&self, kind: QuestionKind, program: &Program) -> Option<u8> {
        (kind == QuestionKind::Holds && Catalogue::of(program).is_ok()).then(|| {
            let mut ranges = program.freedom.inputs.iter().map(|it| &it.range);
            let has_variants = ranges.any(|it| matches!(it, InputRange::Variants(_)));
            // The solver goes first for mere flags, and for a proof that must name its grounds.
            if has_variants && program.freedom.grounds.is_none() { 0 } else { 7 }
        })
    }

    fn need(&self, question: &Question) -> Need {
        let options = &question.options.hunting;
        if options.always_hunt || options.t.is_some() { Need::Always } else { Need::UntilSettled }
    }

    fn covers(&self, _: QuestionKind, program: &Program) -> Result<(), String> {
        Catalogue::of(program).map(drop)
    }

    fn run(&self, task: &Task) -> Vec<Ruling> {
        match Study::make(*task) {
            Ok(study) => study.rulings(),
            Err(reason) => vec![Ruling::not_covered(reason); task.properties.len().max(1)],
        }
    }
}

struct Study<'a> {
    task: Task<'a>,
    settler: Settler<'a>,
    /// In the order in which the variants are declared.
    mixes: Vec<Mix>,
    /// They are all the mixes that the assumptions allow.
    is_complete: bool,
    /// The strength of the array, and its rows among the mixes.
    array: Option<(u8, Vec<usize>)>,
}

impl<'a> Study<'a> {
    fn make(task: Task<'a>) -> Result<Self, String> {
        let catalogue = Catalogue::of(task.program())?;
        let is_small = catalogue.count() <= BigUint::from(task.budget.runs);
        let t = task.question.options.hunting.t.or((!is_small).then_some(USUAL_STRENGTH));
        if t.is_some_and(|t| !STRENGTHS.contains(&t.into())) {
            return Err(format!("--t is from {} to {}", STRENGTHS.start(), STRENGTHS.end()));
        }
        let levels = catalogue.levels();
        // An array of more points than there are is one of every mix.
        let t = t.map(|t| usize::from(t).min(levels.len()));
        t.map_or(Ok(()), |t| check_size(&levels, t, task.budget.runs))?;

        let mut settler = Settler::new(task, catalogue);
        let all = is_small.then(|| settler.admitted(settler.catalogue.all())).transpose()?;
        let rows = t.map(|t| array(task, &settler.catalogue, t, all.as_deref())).transpose()?;
        let wanted = match (all, &rows) {
            (Some(all), _) => all,
            (None, rows) => settler.confirmed(rows.clone().unwrap_or_default())?,
        };
        let count = wanted.len();
        let mixes = settler.settle(wanted);
        let position = |row: &Vec<Level>| mixes.binary_search_by(|mix| mix.levels.cmp(row)).ok();
        let rows = rows.map(|rows| rows.iter().filter_map(position).collect());
        let is_finished = mixes.len() == count;
        let array = t.map(|t| t as u8).zip(rows).filter(|_| is_finished);
        Ok(Study { task, settler, mixes, is_complete: is_small && is_finished, array })
    }

    fn rulings(&self) -> Vec<Ruling> {
        let targets = self.settler.targets.iter().enumerate();
        let mut rulings = Vec::from_iter(targets.map(|(index, &target)| self.rule(index, target)));
        // Once is enough: the table has a column for each property.
        let table = &mut rulings[0].evidence;
        table.columns = self.settler.columns();
        table.rows = Vec::from_iter(self.listed().map(|mix| self.settler.row(mix))).into();
        rulings
    }

    /// The mixes of the table.
    fn listed(&self) -> Box<dyn Iterator<Item = &Mix> + '_> {
        match &self.array {
            Some((_, rows)) => Box::new(rows.iter().map(|&row| &self.mixes[row])),
            None => Box::new(self.mixes.iter()),
        }
    }

    fn rule(&self, index: usize, target: Target) -> Ruling {
        let census = self.census(index);
        let count = |truth| self.mixes.iter().filter(|mix| mix.truths[index] == truth).count();
        let mut phrases = vec![match (&self.array, self.is_complete) {
            (_, true) => format!("every mix, {} in all", census.settled),
            (Some((t, _)), false) => format!(
                "{} of {}, with every choice for any {t} points; a fault that needs more may be \
                 missed",
                census.settled,
                Census::counted(&census.mixes),
            ),
            (None, false) => format!("{} of {}", census.settled, Census::counted(&census.mixes)),
        }];
        if count(Truth::Vacuous) > 0 {
            phrases.push(format!("it says nothing in {}", Census::counted(count(Truth::Vacuous))));
        }
        let first =
            |truth| self.listed().chain(&self.mixes).find(|mix: &&Mix| mix.truths[index] == truth);
        let caught = first(Truth::False).or_else(|| first(Truth::Error));
        let mut coverage = self.settler.coverage();
        if let (None, Some(fault)) = (caught, &self.settler.obstacles[index]) {
            coverage.stop_at(fault, None);
        }
        let grounds = Grounds { task: self.task, coverage: &coverage, phrases };
        let mut ruling = match caught {
            Some(mix) => self.on_catch(&grounds, target, mix),
            None => self.on_nothing(grounds, index, target),
        };
        let stats = &mut ruling.evidence.stats;
        (stats.rows, stats.runs) = (self.listed().count() as u64, census.settled);
        ruling.evidence.hunting.census = Some(census);
        ruling
    }

    fn on_catch(&self, grounds: &Grounds, target: Target, mix: &Mix) -> Ruling {
        let inputs = &self.settler.catalogue.values(&mix.levels);
        let task = Task { inputs, properties: target.as_slice(), ..self.settler.task };
        let has_behaviour = task.program().ending.is_some();
        let mut rulings = if has_behaviour { Check.run(&task) } else { settle(task) };
        let mut ruling = grounds.caught(rulings.remove(0));
        identify(task, target, &mut ruling);
        ruling
    }

    fn on_nothing(&self, mut grounds: Grounds, index: usize, target: Target) -> Ruling {
        let (program, settler) = (self.task.program(), &self.settler);
        let has = |truth| self.mixes.iter().any(|mix| mix.truths[index] == truth);
        let least = &program.freedom.least_sizes;
        if !least.is_empty() {
            grounds.phrases.push(format!("only the least size of {}", listed(least)));
        }
        let is_exact = grounds.coverage.is_exact() && least.is_empty() && program.tools.is_empty();
        let extent = match self.is_complete && is_exact {
            true => settler.extents[index],
            false => Extent::Observed,
        };
        let (verdict, predicate) = match extent {
            _ if has(Truth::Unknown) => (Verdict::NotCovered, "cannot be judged in some mix"),
            Extent::Proved if has(Truth::True) => (Verdict::Holds(extent), "is true in every mix"),
            _ if has(Truth::True) => (Verdict::Holds(extent), "was true wherever it was tested"),
            Extent::Proved => {
                (Verdict::Vacuous(extent), "says nothing: no mix meets its assumptions")
            }
            _ => (Verdict::NotCovered, "applies in none of the mixes that were tried"),
        };
        let mut ruling = grounds.unrefuted(target, verdict, predicate);
        ruling.evidence.reason = settler.reasons[index].clone().or(ruling.evidence.reason);
        ruling
    }

    fn census(&self, index: usize) -> Census {
        let fails = |mix: &&Mix| mix.truths[index].is_against();
        let array = self.array.as_ref().map(|&(t, ref rows)| Array {
            t,
            rows: rows.len() as u64,
            violating: self.listed().filter(fails).count() as u64,
            recall: self.is_complete.then(|| self.recall()),
        });
        Census {
            mixes: self.settler.catalogue.count().to_string(),
            settled: self.mixes.len() as u64,
            complete: self.is_complete,
            violating: self.mixes.iter().filter(fails).count() as u64,
            feasible: self.mixes.iter().filter(|mix| self.settler.is_feasible(mix)).count() as u64,
            array,
        }
    }

    fn recall(&self) -> Recall {
        let mut recall = Recall::default();
        for (index, property) in self.task.properties.iter().enumerate() {
            let fails = |mix: &Mix| mix.truths[index].is_against();
            if self.listed().any(fails) {
                recall.caught.push(property.name.clone());
            } else if self.mixes.iter().any(fails) {
                recall.missed.push(property.name.clone());
            }
        }
        recall
    }
}

/// Which rows are valid is known from the list of them, if there is one, and else from the solver.
fn array(
    task: Task,
    catalogue: &Catalogue,
    t: usize,
    valid: Option<&[Vec<Level>]>,
) -> Result<Vec<Vec<Level>>, String> {
    let levels = catalogue.levels();
    let mut validity = match valid {
        _ if task.program().freedom.assumptions.is_empty() => Validity::Unconstrained,
        Some(rows) => Validity::listed(&levels, rows),
        None => Validity::Solved(Box::new(Symbols::assuming(task, None).map_err(|reason| {
            format!("--assume over so many mixes needs the solver: {reason}")
        })?)),
    };
    let mut asked = 0_u32;
    let admits = &mut |row: &[Option<Level>]| {
        asked = asked.wrapping_add(1);
        if asked.is_multiple_of(256) && (task.is_late)() {
            return Err("time ran out; raise --timeout".to_owned());
        }
        Ok(catalogue.fits(row) && validity.admits(row)?)
    };
    covering_array(&levels, t, &mut Dice::new(task.question.options.seed), admits)
}
