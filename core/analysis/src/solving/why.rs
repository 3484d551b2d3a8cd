//! The facts that a proof needs. Each is let go in turn, and stays out if the proof survives.
//!
//! The property is lowered afresh each time, so a fact counts although it would fold to a constant.

use assay_report::solving::Why;
use assay_runtime::ir::{Ground, Grounds, Property};

use super::alone::Alone;
use super::contract::Contract;
use super::encoding::Encoding;
use super::obstacle::Decided;
use super::proof::Threats;
use crate::Task;

/// With no proof, it still lists what the property reads, to compare with recorded evidence.
pub fn why(task: Task, property: &Property, is_proved: bool) -> Option<Why> {
    let all = Alone::lower(task, property, Vec::new()).ok()?.grounds()?;
    let mut released = Vec::new();
    let (mut needed, mut minimal) =
        (Grounds::default(), is_proved && task.program().tools.is_empty());
    if is_proved {
        needed = all.clone();
        for value in &all.values {
            if !needed.values.contains(value) {
                continue;
            }
            released.push(value.name.clone());
            match without(task, property, released.clone()) {
                Ok(Some(rest)) => needed = rest,
                kept => {
                    released.pop();
                    minimal &= kept.is_ok();
                    if kept.is_err_and(|it| it.is_timeout()) || (task.is_late)() {
                        break;
                    }
                }
            }
        }
    }
    let is_needed = |it: &&Ground| needed.values.contains(it) || needed.calcs.contains(it);
    let (used, unused): (Vec<_>, Vec<_>) = all.values.iter().chain(&all.calcs).partition(is_needed);
    let [claim, used, unused] = [Vec::from_iter(&all.claim), used, unused]
        .map(|grounds| grounds.into_iter().map(|it| task.fact(it)).collect());
    Some(Why { claim, used, unused, is_proved, minimal })
}

/// What the property still reads, if it is proved with the released values free.
fn without(task: Task, property: &Property, released: Vec<String>) -> Decided<Option<Grounds>> {
    let alone = Alone::lower(task, property, released)?;
    let property = alone.property();
    let encoding = &mut Encoding::new(Task { system: &alone.system, ..task });
    let contract = Contract::new(encoding, property);
    let threats = Threats::to(encoding, &contract);
    let is_broken = threats.is_broken(encoding);
    if encoding.is_possible(&[is_broken])? {
        return Ok(None);
    }
    threats.check_rest(encoding, property)?;
    Ok(alone.grounds())
}
