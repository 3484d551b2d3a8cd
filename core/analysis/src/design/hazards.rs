//! `fault-tree` for behaviour: for each set of failure modes, can a run reach a hazard if only those occur?

use assay_report::{End, Verdict, Witness};
use assay_runtime::ir::StateId;

use super::{Enumeration, Trial};
use crate::evidence::{Basis, listed, replay};
use crate::walk::{BreadthFirst, Coverage, Method, Rest, Route, Walk};
use crate::{Ruling, Task};

pub fn behavioural_tree(task: Task) -> Ruling {
    let (program, design) = (task.program(), &task.program().design);
    if design.hazards.is_empty() {
        return Ruling::not_covered("it has no hazard: mark a state `#exceptional`");
    }
    if design.failure_modes.is_empty() {
        return Ruling::not_covered(
            "it has no failure mode: mark a Boolean attribute `#failureMode`",
        );
    }
    let events = design.failure_modes.iter().map(|(ground, _)| task.fact(ground)).collect();
    let mut searched = Coverage::new(Method::States, program);
    let enumeration = Enumeration::new(task, events, |set| try_set(task, set, &mut searched));
    let basis = Basis { task, coverage: &searched };
    let bounds = basis.bounds();
    let mut grounds = vec![
        "a failure may occur at any moment".to_owned(),
        "each witness was replayed".to_owned(),
    ];
    grounds.extend(
        bounds
            .iter()
            .filter(|it| it.reached)
            .map(|it| format!("the {} bound was reached", it.name)),
    );
    grounds.extend(basis.environment().into_iter().chain(basis.assumptions(&searched)));
    let top = format!(
        "a run reaches {}",
        listed(&task.names.all(&design.hazards)).replace("` and `", "` or `")
    );
    let mut ruling = enumeration.rule(top, searched.extent(), grounds, bounds);
    ruling.evidence.stats = searched.stats;
    ruling
}

/// `searched` takes in each search that finds no hazard.
fn try_set(task: Task, set: &[usize], searched: &mut Coverage) -> Trial {
    let design = &task.program().design;
    let others =
        design.failure_modes.iter().enumerate().filter(|(position, _)| !set.contains(position));
    let slice = task.system.without_setting(&Vec::from_iter(others.map(|(_, &(_, flag))| flag)));
    let mut walk = BreadthFirst::new(task, Some(&slice));
    let mut error = None;
    while let Some(rest) = walk.visit() {
        if rest != Rest::BeforeStart
            && design.hazards.iter().any(|&it| walk.interpreter().is_active(it))
        {
            return match confirmed(task, &walk.route_to(walk.spot())) {
                Ok(witness) => Trial::Breaks(witness.into()),
                Err(reason) => Trial::Undecided(Ruling::not_covered(reason).into()),
            };
        }
        error = error.or_else(|| walk.cursor().errors.first().map(|(_, fault)| fault.clone()));
    }
    let coverage = &walk.finish();
    let basis = Basis { task, coverage };
    if error.is_some() || basis.reason().is_some() || !coverage.is_exact() {
        let reason = error.as_ref().map(|it| {
            format!("a run ends in an error, beyond which nothing is known: {}", it.message)
        });
        let reason =
            reason.unwrap_or_else(|| "what a tool gives may differ from run to run".to_owned());
        let mut ruling = Ruling::earned(&basis, Verdict::NotCovered, reason);
        ruling.evidence.cause = ruling.evidence.cause.or(error.map(|it| task.locate(it.place)));
        return Trial::Undecided(ruling.into());
    }
    searched.absorb(coverage);
    Trial::Withstands
}

/// The run in words, if on the whole system it ends in a hazard.
fn confirmed(task: Task, route: &Route) -> Result<Witness, String> {
    let (states, hazards) = (&task.program().chart.states, &task.program().design.hazards);
    let mut replayed = replay(task, route, task.listed_steps())?;
    let around =
        |&leaf: &StateId| std::iter::successors(Some(leaf), |it| states[it.index()].parent);
    match replayed
        .ending(End::Waiting)
        .states
        .iter()
        .flat_map(around)
        .any(|it| hazards.contains(&it))
    {
        true => Ok(replayed.into_witness()),
        false => Err("the witness replays, and does not end in a hazard".to_owned()),
    }
}
