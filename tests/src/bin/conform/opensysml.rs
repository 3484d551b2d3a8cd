//! OpenSysML as a referee of outcome sets, where it reads a model as Assay does.

use std::collections::BTreeSet;
use std::fs;

use assay_random::{Kind, Model, Style};
use assay_report::End;
use assay_report::QuestionKind::Outcomes;
use assay_tests::agreement::{Agreement, Tally, Trial, is_proved};
use assay_tests::peers::Failure;
use assay_tests::peers::python::Python;
use tempfile::TempDir;

use crate::{Sitting, spin};

/// It refuses the first two, and has no option for the third. It lets a change trigger that is true
/// on entry go before a completion.
const DEPARTURES: [&[&str]; 4] = [
    &["multiplicity of a step"],
    &["`terminate`"],
    &["`--expired keep`"],
    &["change trigger", "completion"],
];

const MODELS_IN_A_KERNEL: usize = 50;

type Values = BTreeSet<Vec<i32>>;

pub fn referee(
    models: impl Iterator<Item = Model>,
    python: &Python,
    sitting: &mut Sitting,
) -> Result<(), Failure> {
    let mut comparable = models.filter_map(|mut model| {
        // It is sent no events.
        model.reading.events = 0;
        Some((ours(&model)?, model))
    });
    loop {
        let batch = Vec::from_iter(comparable.by_ref().take(MODELS_IN_A_KERNEL));
        if batch.is_empty() {
            return Ok(());
        }
        let (folder, mut commands, mut lasts) = (TempDir::new()?, Vec::new(), Vec::new());
        for (_, model) in &batch {
            let file = folder.path().join(format!("{}.sysml", model.seed));
            // It refuses a constraint in a parallel state. One must be named all the same, as that
            // turns off its reduction, which overlooks what a derived attribute reads.
            let text = model.sysml(Style { has_property: false, ..Style::PLAIN });
            fs::write(&file, text + "constraint always { true }")?;
            commands.extend(["%clear".to_owned(), format!("%load {}", file.display())]);
            commands.extend(
                ["%engine check", "%check-property always", "%check-bounds depth=300 states=3000"]
                    .map(String::from),
            );
            commands.extend(match model.kind {
                Kind::Action => vec![format!("%action {}", Style::PLAIN.subject())],
                _ => vec![format!("%state {}", Style::PLAIN.subject()), "%advance 1000".to_owned()],
            });
            lasts.push(commands.len() - 1);
        }
        let replies = python.opensysml_replies(&commands, &[])?;
        for ((ours, model), last) in batch.iter().zip(lasts) {
            sitting.hear(model, |model, tally| compare(model, ours, &replies[last].reply, tally));
        }
    }
}

fn compare(model: &Model, ours: &Values, reply: &str, tally: &mut Tally) -> Agreement {
    let Some(theirs) = theirs(reply, model) else {
        tally.compared("OpenSysML refuses the model, or gives up", true);
        return Ok(());
    };
    let is_action = model.kind == Kind::Action;
    if theirs == *ours {
        tally.compared(
            if is_action {
                "The same final values, of an action"
            } else {
                "The same final values, of a machine"
            },
            true,
        );
        return Ok(());
    }
    let is_lacking = !theirs.is_empty() && theirs.is_subset(ours);
    if is_lacking && spin::final_values(model).map_err(|it| it.to_string())? == *ours {
        tally.compared("OpenSysML lacks some, and SPIN finds those of Assay", true);
        return Ok(());
    }
    Err(format!("final values:\n  Assay:     {ours:?}\n  OpenSysML: {theirs:?}\n{reply}"))
}

/// `None` unless every run ends, and none badly: OpenSysML closes no cycle of a machine, and lists
/// no outcome beside a deadlock.
fn ours(model: &Model) -> Option<Values> {
    let departs = DEPARTURES.iter().any(|all| all.iter().all(|it| model.constructs.contains(it)));
    if departs || !matches!(model.kind, Kind::Action | Kind::Machine) {
        return None;
    }
    let trial = Trial::new(model, Style::PLAIN).ok()?;
    let mut question = trial.closed(Outcomes);
    // That is what it does with a message that has no target.
    question.options.keep_unaccepted = true;
    let found =
        trial.ask(if model.kind == Kind::Action { "check" } else { "explore" }, &question).ok()?;
    let is_good = |end| end == End::Completed || end == End::Waiting && model.kind == Kind::Machine;
    let ends_well = !found.outcomes.is_empty() && found.outcomes.iter().all(|it| is_good(it.end));
    (is_proved(&found) && ends_well)
        .then(|| trial.endings(&found).into_iter().map(|it| it.values).collect())
}

/// From lines such as `outcome: x0 = 1; x1 = 0`.
fn theirs(reply: &str, model: &Model) -> Option<Values> {
    if ["not covered", "bounds hit", "within bounds"].iter().any(|it| reply.contains(it)) {
        return None;
    }
    let outcomes = reply.lines().filter_map(|line| line.trim().strip_prefix("outcome: "));
    let values = |outcome: &str| {
        let value = |index| {
            let name = format!("{} = ", Style::PLAIN.variable(index));
            outcome.split("; ").find_map(|it| it.strip_prefix(&name)?.parse().ok())
        };
        (0..model.variables).filter_map(value).collect()
    };
    Some(outcomes.map(values).collect())
}
