//! SPIN as the referee: it searches the generator's own Promela, and Assay must see the same.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use assay_random::{Model, Style, promela};
use assay_report::QuestionKind::Outcomes;
use assay_report::{End, Question, Verdict};
use assay_tests::agreement::{Agreement, Ending, Fate, Tally, Trial, is_whole};
use assay_tests::peers::spin::compile;
use tempfile::TempDir;

use crate::{Failure, Sitting};

/// What SPIN saw of one model.
#[derive(Clone, Default)]
struct Seen {
    /// Those that any run passes through.
    values: BTreeSet<Vec<i32>>,
    endings: BTreeSet<Ending>,
    applies: bool,
    is_false: bool,
    fails: bool,
    /// Some run ends with its action unfinished.
    is_stuck: bool,
    is_cut: bool,
}

pub fn referee(
    mut models: impl Iterator<Item = Model>,
    sitting: &mut Sitting,
) -> Result<(), Failure> {
    loop {
        // A model in an open environment is also searched in a closed one, for its outcomes.
        let batch = Vec::from_iter(models.by_ref().take(promela::MODELS_IN_A_PROGRAM));
        if batch.is_empty() {
            return Ok(());
        }
        let open = batch.iter().filter(|it| it.reading.is_open).map(|it| (it, true));
        let asked = Vec::from_iter(batch.iter().map(|it| (it, false)).chain(open));
        for (&(model, is_open), seen) in asked.iter().zip(search(&asked)?) {
            sitting.hear(model, |model, tally| {
                compare(&Trial::new(model, Style::PLAIN)?, is_open, &seen, tally)
            });
        }
    }
}

/// In a closed environment.
pub fn final_values(model: &Model) -> Result<BTreeSet<Vec<i32>>, Failure> {
    Ok(search(&[(model, false)])?.remove(0).endings.into_iter().map(|it| it.values).collect())
}

fn search(models: &[(&Model, bool)]) -> Result<Vec<Seen>, Failure> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join("model.pml"), promela::program(models))?;
    compile(folder.path(), &["-o2".into(), "-o3".into()], &["-O0", "-DPRINTF", "-DVECTORSZ=2048"])?;
    let mut verifier = Command::new(folder.path().join("pan"));
    verifier.args(["-E", "-n", "-m1000000", "-w20"]).current_dir(folder.path());
    let mut verifier = verifier.stdout(Stdio::piped()).spawn()?;
    let (mut all, mut has_ended) = (vec![Seen::default(); models.len()], false);
    for line in BufReader::new(verifier.stdout.take().expect("it is piped")).lines() {
        let line = line?;
        if line.contains("too small") || line.contains("not completed") {
            return Err(format!("SPIN gave up: {line}").into());
        }
        has_ended |= line.ends_with("errors: 0");
        let Some((word @ ("seen" | "rest" | "error" | "full"), numbers)) = line.split_once(' ')
        else {
            continue;
        };
        let numbers = numbers.split(' ').map(str::parse).collect::<Result<Vec<i32>, _>>()?;
        let position = numbers[0] as usize;
        all[position].note(word, &numbers[1..], models[position].0.variables);
    }
    if verifier.wait()?.success() && has_ended {
        Ok(all)
    } else {
        Err("SPIN's search failed".into())
    }
}

impl Seen {
    fn note(&mut self, word: &str, numbers: &[i32], variables: usize) {
        match (word, numbers) {
            ("seen", [applies, holds, values @ ..]) => {
                self.applies |= *applies != 0;
                self.is_false |= *holds == 0;
                self.values.insert(values.to_vec());
            }
            ("rest", [stuck, rest @ ..]) => {
                let (values, states) = rest.split_at(variables);
                let states = states.iter().filter(|&&it| it > 0).map(|&it| it as usize).collect();
                self.is_stuck |= *stuck != 0;
                self.endings.insert(Ending { is_error: false, values: values.to_vec(), states });
            }
            ("error", _) => {
                self.fails = true;
                self.endings.insert(Ending { is_error: true, ..Ending::default() });
            }
            _ => self.is_cut = true,
        }
    }

    fn fate(&self) -> Fate {
        match self {
            Seen { is_false: true, .. } | Seen { fails: true, .. } => Fate::Fails,
            Seen { is_cut: true, .. } => Fate::Bounded,
            Seen { applies: true, .. } => Fate::Holds,
            _ => Fate::Vacuous,
        }
    }
}

fn compare(trial: &Trial, is_open: bool, seen: &Seen, tally: &mut Tally) -> Agreement {
    let model = trial.model;
    if !model.kind.has_behaviour() {
        let fate = Fate::of_sweep(&trial.ask("sweep", &trial.sweep())?);
        tally.model(model, fate);
        tally.compared("Verdict of a constraint set", true);
        return same("verdicts", &fate, &seen.fate());
    }
    if is_open == model.reading.is_open {
        verdict(trial, seen, tally)?;
        values(trial, seen, tally)?;
    }
    let found = trial.ask("check", &trial.closed(Outcomes))?;
    if is_open || seen.is_cut || !is_whole(&found) {
        return Ok(());
    }
    tally.compared("Final values and states", true);
    same("outcomes", &trial.endings(&found), &seen.endings)
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, ours: &T, theirs: &T) -> Agreement {
    if ours == theirs {
        Ok(())
    } else {
        Err(format!("{what}:\n  Assay: {ours:?}\n  SPIN:  {theirs:?}"))
    }
}

fn verdict(trial: &Trial, seen: &Seen, tally: &mut Tally) -> Agreement {
    let found = trial.ask("check", &trial.holds())?;
    tally.model(trial.model, Fate::of(&found));
    let agrees = match (found.verdict, found.end) {
        // SPIN does not tell a deadlock from waiting for the outside.
        (Verdict::Violated, Some(End::Deadlock)) => seen.is_stuck,
        (Verdict::Violated, _) => seen.is_false,
        (Verdict::Failed, _) => seen.fails,
        _ => match Fate::of(&found) {
            Fate::Bounded | Fate::Refused => return Ok(()),
            // A reduced search may prove what a full queue cuts short, and a timelock is vacuous.
            Fate::Holds => matches!(seen.fate(), Fate::Holds | Fate::Bounded),
            _ => {
                seen.fate() != Fate::Fails
                    && (!seen.applies || found.summary.contains("time stood still"))
            }
        },
    };
    tally.compared("Verdict of a behaviour", true);
    if agrees {
        Ok(())
    } else {
        Err(format!("verdicts:\n  Assay: {}\n  SPIN:  {:?}", found.standing, seen.fate()))
    }
}

/// Assay reaches each set of values that SPIN does, and no other.
fn values(trial: &Trial, seen: &Seen, tally: &mut Tally) -> Agreement {
    if seen.is_cut || seen.fails || seen.is_stuck {
        return Ok(());
    }
    let is_at = |values: &Vec<i32>| {
        let equations = values
            .iter()
            .enumerate()
            .map(|(index, it)| format!("{} == {it}", trial.style.variable(index)));
        format!("({})", Vec::from_iter(equations).join(" and "))
    };
    let among = Vec::from_iter(seen.values.iter().map(is_at)).join(" or ");
    let properties = seen.values.iter().map(|it| (format!("not {}", is_at(it)), true));
    for (property, is_violated) in properties.chain([(among, false)]) {
        let found =
            trial.ask("check", &Question { property: Some(property.clone()), ..trial.holds() })?;
        let is_decided = found.verdict.is_against() || is_whole(&found);
        tally.compared(
            if is_violated {
                "Assay reaches values that SPIN does"
            } else {
                "It reaches no others"
            },
            is_decided,
        );
        if is_decided && found.verdict.is_against() != is_violated {
            return Err(format!(
                "SPIN reaches {:?}, but `{property}` is {}",
                seen.values, found.standing
            ));
        }
    }
    Ok(())
}
