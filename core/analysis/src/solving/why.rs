//! The facts that a proof needs. Each is let go in turn, and stays out if the proof survives.
//!
//! The property is lowered afresh each time, so a fact counts although it would fold to a constant.

use assay_report::solving::{Fact, Why};
use assay_runtime::ir::{Ground, Grounds, Property};
use assay_runtime::{Setup, System, lower};

use super::contract::Contract;
use super::encoding::Encoding;
use super::obstacle::{Decided, Obstacle};
use super::proof::Threats;
use crate::Task;

/// With no proof, it still lists what the property reads, to compare with recorded evidence.
pub fn why(task: Task, property: &Property, is_proved: bool) -> Option<Why> {
    let mut setup = Setup { properties: vec![property.name.clone()], ..task.setup.clone() };
    let all = lower(task.model, &setup).ok()?.freedom.grounds?;
    let (mut needed, mut minimal) = (Grounds::default(), is_proved);
    if is_proved {
        needed = all.clone();
        for value in &all.values {
            if !needed.values.contains(value) {
                continue;
            }
            setup.released.push(value.name.clone());
            match without_released(task, &setup, property) {
                Ok(Some(rest)) => needed = rest,
                kept => {
                    setup.released.pop();
                    minimal &= kept.is_ok();
                    if kept.is_err_and(|it| it.is_timeout()) || (task.is_late)() {
                        break;
                    }
                }
            }
        }
    }
    let fact = |it: &Ground| Fact {
        name: it.name.clone(),
        text: it.text.clone(),
        location: Some(task.locate(it.place)),
    };
    let is_needed = |it: &&Ground| needed.values.contains(it) || needed.calcs.contains(it);
    let (used, unused): (Vec<_>, Vec<_>) = all.values.iter().chain(&all.calcs).partition(is_needed);
    let [claim, used, unused] = [Vec::from_iter(&all.claim), used, unused]
        .map(|grounds| grounds.into_iter().map(fact).collect());
    Some(Why { claim, used, unused, is_proved, minimal })
}

/// What the property still reads, if it is proved with the released values free.
fn without_released(task: Task, setup: &Setup, original: &Property) -> Decided<Option<Grounds>> {
    let refused = |it: assay_runtime::ir::Refusal| Obstacle::Other(it.problem.message);
    let system = System::new(lower(task.model, setup).map_err(refused)?);
    let mut properties = system.program().properties.iter();
    let property = (properties.find(|it| it.name == original.name && it.clauses.is_ok()))
        .filter(|_| super::check_is_structure(system.program()).is_ok())
        .ok_or_else(|| Obstacle::Other("the value cannot be let go".to_owned()))?;
    let encoding = &mut Encoding::new(Task { system: &system, ..task });
    let contract = Contract::new(encoding, property);
    let threats = Threats::to(encoding, &contract);
    let is_broken = threats.is_broken(encoding);
    if encoding.is_possible(&[is_broken])? {
        return Ok(None);
    }
    threats.check_rest(encoding, property)?;
    Ok(system.program().freedom.grounds.clone())
}
