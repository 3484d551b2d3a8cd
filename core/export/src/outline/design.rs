//! Contracts, refinements, simulations and ports.

use assay_report::Conclusion;
use assay_report::design::{Contract, Port, Signature, Simulation};

use super::Tone::{Faint, Plain};
use super::{Entry, Outline, at};

impl Outline {
    pub(super) fn design(&mut self, Conclusion { design, witness, .. }: &Conclusion) {
        design.contracts.iter().for_each(|it| self.contract(it));
        if let Some(refinement) = &design.refinement {
            if let Some(witness) = witness {
                self.line(1, Plain, "design:");
                self.values(2, &witness.inputs);
            }
            for (title, facts) in refinement.lists() {
                self.line(1, Plain, &format!("{title}:"));
                self.facts(facts);
            }
        }
        design.simulation.iter().for_each(|it| self.simulation(it));
        design.signature.iter().for_each(|it| self.signature(it));
    }

    fn contract(&mut self, contract: &Contract) {
        let subject = String::from_iter(contract.subject.iter().map(|it| format!(" ({it})")));
        self.line(1, Plain, &format!("{}{subject}: {}", contract.name, contract.summary()));
        for clause in &contract.clauses {
            let name =
                if clause.name.is_empty() { String::new() } else { format!(" {}", clause.name) };
            let text = clause.text.as_deref().unwrap_or("in prose");
            let origin = String::from_iter(clause.origin().map(|it| format!(", {it}")));
            let at = at(&Some(clause.location.clone()));
            self.line(2, Plain, &format!("{}{name}: {text}{origin}{at}", clause.role));
        }
    }

    fn simulation(&mut self, simulation: &Simulation) {
        if !simulation.relation.is_empty() {
            let pairs = Vec::from_iter(simulation.relation.iter().map(ToString::to_string));
            self.line(1, Plain, &format!("relation: {}", pairs.join(", ")));
        }
    }

    fn signature(&mut self, signature: &Signature) {
        let row = |port: &Port| {
            let sources = port.depends_on.as_ref().map_or_else(String::new, |it| it.join(", "));
            vec![port.name.clone(), port.direction.to_string(), port.wiring.to_string(), sources]
        };
        let header = ["port", "direction", "wiring", "depends on"].map(str::to_owned).into();
        self.entries.push(Entry::Table { header, rows: signature.ports.iter().map(row).collect() });
        if !signature.opaque.is_empty() {
            self.line(1, Faint, &format!("opaque, so not judged: {}", signature.opaque.join(", ")));
        }
    }
}
