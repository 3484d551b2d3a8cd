//! `refine` for machines: whether the parent can follow every step, over the states that both have.

mod sharing;

use assay_lowering::{Setup, lower, lower_domain};
use assay_report::design::{Pair, Simulation};
use assay_report::{Extent, Verdict, counted};
use assay_runtime::Slice;

use self::sharing::{Sharing, Side, Unfolding};
use super::simulation::Relation;
use crate::evidence::{Basis, diagram, listed, mark_way_in, replay};
use crate::prepared::Prepared;
use crate::walk::{BreadthFirst, Walk};
use crate::{Ruling, Task};

type Open<T> = Result<T, Box<Ruling>>;

pub fn refine_machine(task: Task) -> Ruling {
    compare(task).unwrap_or_else(|ruling| *ruling)
}

fn compare(task: Task) -> Open<Ruling> {
    let name = task.question.options.design.parent.clone().unwrap_or_default();
    let prepared = prepare_parent(task, &name)?;
    let general =
        Task { system: &prepared.system, names: &prepared.names, setup: &prepared.setup, ..task };
    let sharing = Sharing::between(task.program(), general.program());
    if sharing.states(Side::Child).is_empty() {
        return Err(Ruling::not_covered(format!(
            "it has no state of the same name as one of `{name}`"
        ))
        .into());
    }
    let slices = [task, general].map(|it| it.system.sliced(&[]));
    let child = closed_walk(task, slices[0].as_ref(), &task.subject())?;
    let parent = closed_walk(general, slices[1].as_ref(), &format!("`{name}`"))?;
    let too_large = || {
        let pairs = counted(task.budget.states, "pair");
        let reason = format!("the comparison stopped at {pairs} of configurations; raise --states");
        Box::new(Ruling::not_covered(if (task.is_late)() {
            "time ran out; raise --timeout".to_owned()
        } else {
            reason
        }))
    };
    let [own, other] =
        sharing.unfold([&child, &parent], task.budget.states).ok_or_else(too_large)?;
    let most_pairs = u64::from(task.budget.states).min(task.memory_bytes() / 16);
    let relation = Relation::greatest(&own.graph, &other.graph, most_pairs, task.is_late)
        .ok_or_else(too_large)?;

    let (mut own_reader, mut other_reader) = (child.reader(), parent.reader());
    let mut pair = |(node, partner)| Pair {
        subject: task.names.all(&own_reader.leaves(own.configuration(node).as_slice())),
        parent: general.names.all(&other_reader.leaves(other.configuration(partner).as_slice())),
    };
    let mut simulation = Simulation {
        shared: task.names.all(&sharing.states(Side::Child)),
        ..Simulation::default()
    };
    let basis = Basis { task, coverage: child.coverage() };
    let mut ruling = match relation.breach() {
        None => {
            simulation.pairs = relation.pairs().count() as u64;
            let pairs = relation.pairs().take(task.budget.listed as usize * 100).map(&mut pair);
            for pair in pairs {
                if simulation.relation.len() < task.budget.listed as usize
                    && !simulation.relation.contains(&pair)
                {
                    simulation.relation.push(pair);
                }
            }
            let summary = format!(
                "{} is simulated by `{name}`, through a relation of {}",
                task.subject(),
                counted(simulation.pairs, "pair")
            );
            Ruling::earned(&basis, Verdict::Holds(Extent::Proved), summary)
        }
        Some((way, partner)) => {
            let broken = pair((way[way.len() - 2], partner));
            let ruling = unmatched(&basis, &child, &own, &way, &broken, &name)?;
            simulation.broken = Some(broken);
            ruling
        }
    };
    let configurations = counted(parent.graph().count(), "state");
    ruling.add_ground(&format!(
        "against the {configurations} of `{name}`, and both graphs are closed"
    ));
    ruling.add_ground(&format!(
        "only being in {} is compared, and no trigger or value",
        listed(&simulation.shared)
    ));
    ruling.evidence.design.simulation = Some(simulation.into());
    Ok(ruling)
}

/// It has those of the question's values that it has a feature for.
fn prepare_parent(task: Task, name: &str) -> Open<Prepared> {
    let subject = task.model.find(name).map_err(Ruling::not_covered)?;
    let mut setup = Setup {
        subject,
        owners: task.model.owners_in(name),
        settings: Vec::new(),
        ..task.setup.clone()
    };
    let is_known =
        |(path, _): &&(String, String)| lower_domain(task.model, &setup, path, &[]).is_ok();
    setup.settings = task.setup.settings.iter().filter(is_known).cloned().collect();
    let program =
        lower(task.model, &setup).and_then(|it| it.unexecuted.clone().map_or(Ok(it), Err));
    let program = program.map_err(|it| Ruling::refused(&it, task.locate))?;
    match program.tools.is_empty() {
        true => Ok(Prepared::of(program, setup, None)),
        false => {
            Err(Ruling::not_covered(format!("`{name}` calls a tool, so its graph is open")).into())
        }
    }
}

fn closed_walk<'a>(task: Task<'a>, slice: Option<&'a Slice>, name: &str) -> Open<BreadthFirst<'a>> {
    let mut walk = BreadthFirst::new(task, slice).recorded();
    while walk.visit().is_some() {
        if let Some((_, fault)) = walk.cursor().errors.first() {
            let mut ruling =
                Ruling::not_covered(format!("{name} runs into an error: {}", fault.message));
            ruling.evidence.cause = Some(task.locate(fault.place));
            return Err(ruling.into());
        }
    }
    let coverage = &walk.finish();
    if walk.closed_graph().is_some() {
        return Ok(walk);
    }
    let basis = Basis { task, coverage };
    let open = Ruling::earned(&basis, Verdict::NotCovered, "a bound was reached".to_owned());
    let mut ruling = Ruling::not_covered(format!(
        "{name} was not walked to its end: {}",
        open.evidence.reason.unwrap_or_default()
    ));
    (ruling.evidence.bounds, ruling.evidence.cause, ruling.remark) =
        (open.evidence.bounds, open.evidence.cause, open.remark);
    Err(ruling.into())
}

/// A simulation is enough to show that one machine keeps to another, and not needed for it. So the
/// lack of one is told as the pair that broke, and as nothing more.
fn unmatched(
    basis: &Basis,
    walk: &BreadthFirst,
    own: &Unfolding,
    way: &[u32],
    broken: &Pair,
    parent: &str,
) -> Open<Ruling> {
    let task = basis.task;
    let states = Vec::from_iter(way.iter().filter_map(|&node| own.configuration(node)));
    let edge = |step: &[u32]| walk.graph().edges(step[0]).find(|it| it.target == step[1]);
    let route = walk.route_along(states[0], &Vec::from_iter(states.windows(2).filter_map(edge)));
    let witness =
        replay(task, &route, task.listed_steps()).map_err(Ruling::not_covered)?.into_witness();
    let target = listed(&witness.steps.last().unwrap_or(&witness.start).states);
    let step = match (witness.length(), target.is_empty()) {
        (0, _) => format!("its start in {target}"),
        (_, true) => "its last step".to_owned(),
        (_, false) => format!("its step to {target}"),
    };
    let [subject, partner] = broken.sides();
    let pair = if witness.length() == 0 {
        String::new()
    } else {
        format!("at the pair (`{subject}`, `{partner}`), ")
    };
    let summary = format!(
        "no simulation of {} by `{parent}` exists: {pair}{step} has no matching step",
        task.subject()
    );
    let mut ruling = Ruling::earned(basis, Verdict::Unmatched, summary);
    ruling.add_ground("the parent may still allow each run, by choosing differently in each");
    ruling.evidence.diagram = diagram(&task);
    ruling.evidence.diagram.iter_mut().for_each(|it| mark_way_in(it, &witness));
    ruling.evidence.witness = Some(witness);
    Ok(ruling)
}
