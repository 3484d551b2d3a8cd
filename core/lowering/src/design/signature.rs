//! The ports of a system, and whether each part's structure bears out their directions.
//!
//! Condition 1: each out port depends on some in port. Condition 2: each in port influences some out
//! port. Wherever it is unclear whether one thing influences another, it is taken to, so that a
//! mismatch is never owed to what was not understood.

mod assembly;
mod influence;
mod mentions;

use assay_model::{ElementId, Model};
use assay_report::design::{Port, PortDirection, Signature, Wiring};
use assay_report::{Location, Place};
use assay_runtime::ir::Lowered;

use self::assembly::{Assembly, Site};
use self::influence::Influence;
use crate::declared::{Declared, Memo};

/// A port whose direction the structure of its part does not bear out.
pub struct Mismatch {
    /// Its position among the ports.
    pub port: usize,
    /// The part, as a sentence names it.
    pub part: String,
}

pub fn signature(
    model: &Model,
    subject: ElementId,
    locate: &dyn Fn(Place) -> Location,
) -> Lowered<(Signature, Vec<Mismatch>)> {
    let memo = Memo::default();
    let model = Declared(model, &memo);
    let assembly = Assembly::of(model, subject)?;
    let influence = Influence::within(&assembly)?;
    let mut signature = Signature { connections: influence.connections, ..Signature::default() };
    let mut mismatches = Vec::new();
    for (number, part) in assembly.parts.iter().enumerate().filter(|(_, it)| !it.ports.is_empty()) {
        let name = if number == 0 { model.label(subject) } else { part.path.clone() };
        let site = |port: usize| Site { part: number, feature: Some(part.ports[port].0) };
        let ports_but =
            |way| Vec::from_iter((0..part.ports.len()).filter(|&it| part.ports[it].1 != way));
        let (inputs, outputs) = (ports_but(PortDirection::Out), ports_but(PortDirection::In));
        let is_judged = !influence.is_opaque(number);
        let mut dependencies = Vec::new();
        for &input in inputs.iter().filter(|_| is_judged) {
            let reached = influence.spread(number, site(input));
            let influenced =
                outputs.iter().filter(|&&it| it != input && reached.contains(&site(it)));
            dependencies.extend(influenced.map(|&output| (output, input)));
        }
        for (position, &(port, direction)) in part.ports.iter().enumerate() {
            let sources = dependencies.iter().filter(|&&(output, _)| output == position);
            let sources =
                Vec::from_iter(sources.map(|&(_, input)| model.label(part.ports[input].0)));
            // A part with no inputs is a source, and one with no outputs a sink.
            let is_mismatch = match direction {
                PortDirection::Out => !inputs.is_empty() && sources.is_empty(),
                PortDirection::In => {
                    !outputs.is_empty() && dependencies.iter().all(|it| it.1 != position)
                }
                PortDirection::InOut | PortDirection::Undirected => false,
            };
            if is_judged && is_mismatch {
                mismatches.push(Mismatch { port: signature.ports.len(), part: name.clone() });
            }
            signature.ports.push(Port {
                name: part.path_to(&model.label(port)),
                direction,
                wiring: match number {
                    _ if influence.is_connected(site(position)) => Wiring::Connected,
                    0 => Wiring::Boundary,
                    _ => Wiring::Dangling,
                },
                depends_on: (is_judged && direction != PortDirection::In).then_some(sources),
                location: locate(model.place(port)),
            });
        }
        signature.opaque.extend((!is_judged).then_some(name));
    }
    Ok((signature, mismatches))
}
