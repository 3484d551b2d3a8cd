//! `reach`: what a behaviour can get into, and what it never can.

use std::collections::BTreeMap;

use assay_report::{Conclusion, End, Extent, Finding, Verdict, counted};
use assay_runtime::ir::{NoteKind, StateId};

use super::findings::{Findings, Usage};
use super::vigil::Vigil;
use crate::evidence::Basis;
use crate::temporal::{atoms, picture};
use crate::walk::{BreadthFirst, Rest, Walk};
use crate::{Ruling, Task};

pub fn reach(task: Task) -> Ruling {
    let program = task.program();
    let slice = task.system.sliced(&[]);
    let mut walk = BreadthFirst::new(task, slice.as_ref()).recorded();
    let mut vigil = Vigil::new(&[]);
    let mut inactive: Vec<_> = (0..program.chart.states.len()).map(StateId::new).collect();
    // By their active states: the nearest deadlock, and how many there are.
    let mut deadlocks: BTreeMap<Vec<StateId>, (u32, usize)> = BTreeMap::new();

    while let Some(rest) = walk.visit() {
        let end = vigil.observe(&mut walk, rest);
        let Some(state) = walk.spot() else { continue };
        inactive.retain(|&it| !walk.interpreter().is_active(it));
        // A signal that was not sampled might wake a machine that looks stuck.
        let is_asleep =
            rest == Rest::Stuck && end == Some(End::Waiting) && walk.cursor().coverage.is_exact();
        if is_asleep || end == Some(End::Deadlock) {
            let leaves = task.names.leaves(walk.interpreter());
            deadlocks.entry(leaves).or_insert((state, 0)).1 += 1;
        }
    }

    let coverage = walk.finish();
    let mut used = Usage::none(program);
    used.states.fill(true);
    for state in inactive {
        used.states[state.index()] = false;
    }
    coverage.notes_seen(program).for_each(|note| used.add(note));
    let outranked = coverage.notes_seen(program).filter_map(|note| match note {
        NoteKind::Outranked(transition) => Some(*transition),
        _ => None,
    });

    let defect = (vigil.defect.as_ref()).map(|it| it.rule(task, &mut walk, None));
    let mut findings = Findings::new(task, &walk);
    let traps = walk.closed_graph().map_or_else(Vec::new, |graph| findings.traps(&graph, &used));
    findings.deadlocks(deadlocks);
    findings.timelocks(coverage.is_closed());
    findings.livelocks();
    if coverage.is_closed() {
        findings.absences(&used, &outranked.collect::<Vec<_>>());
    }
    findings.choices();
    let (findings, counts, diagram) = match findings.finish() {
        Ok(found) => found,
        Err(reason) => return Ruling::not_covered(reason),
    };

    let is_complete =
        coverage.cuts.is_empty() && coverage.unknown.is_none() && program.approximations.is_empty();
    let withheld = match (coverage.is_closed(), is_complete) {
        (true, _) => None,
        (false, true) => Some("are not looked for where a tool gives values"),
        (false, false) => Some("need a complete search"),
    };
    let verdict = match coverage.extent() {
        Extent::Observed if findings.is_empty() && !is_complete => Verdict::NotCovered,
        extent => Verdict::Findings(extent),
    };
    let summary = summary(&task, &findings, &counts, withheld);
    let coverage = &coverage;
    let mut ruling = Ruling::earned(&Basis { task, coverage }, verdict, summary);
    if let Some(mut defect) = defect {
        defect.evidence.bounds = ruling.evidence.bounds;
        defect.evidence.stats = ruling.evidence.stats;
        ruling = defect;
    }
    ruling.evidence.findings = findings;
    ruling.evidence.diagram = diagram;
    ruling.evidence.temporal.atoms = atoms(&task);
    if let Some(request) = &task.question.options.temporal.graph {
        let Conclusion { witness, findings, .. } = &ruling.evidence;
        let own = witness.iter().chain(findings.iter().flat_map(|it| &it.witness)).next();
        let run = request.run.as_ref().or(own.map(|witness| &witness.schedule));
        let run = run.and_then(|schedule| schedule.parse().ok());
        let graph = picture(task, &walk, &traps, request.component, run);
        ruling.evidence.temporal.graph = Some(graph.into());
    }
    ruling
}

/// `withheld` says why nothing is claimed to be absent.
fn summary(
    task: &Task,
    listed: &[Finding],
    counts: &[(String, usize)],
    withheld: Option<&str>,
) -> String {
    let subject = task.subject();
    let kinds: Vec<_> = counts.iter().map(|(noun, count)| counted(count, noun)).collect();
    let mut summary = match (kinds.is_empty(), withheld.is_none()) {
        (true, true) if task.program().chart.states.is_empty() => {
            format!("{subject} has no deadlock and no trap")
        }
        (true, true) => {
            format!("{subject} can reach every state, and has no dead transition, deadlock or trap")
        }
        (true, false) => format!("nothing was found in {subject} as far as the search went"),
        (false, _) => format!("{subject} has {}", kinds.join(", ")),
    };
    if listed.len() < counts.iter().map(|(_, count)| count).sum() {
        summary += &format!(" ({} listed)", listed.len());
    }
    if let Some(why) = withheld {
        summary += &format!("; traps, unreachable states and dead transitions {why}");
    }
    summary
}
