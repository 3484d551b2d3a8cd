//! The options of `refine` and `fault-tree`.

use assay_report::design::{DesignOptions, Via};
use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct Design {
    /// For `refine` and `fault-tree`: the requirement or machine at the top [default: each that the model has]
    #[arg(long, value_name = "NAME")]
    parent: Option<String>,
    /// For `refine`: follow only this relation
    #[arg(long, value_name = "RELATION")]
    via: Option<Relation>,
    /// For `fault-tree`: the most failures in a cut set [default: the model's `FaultHypothesis`, or 2]
    #[arg(long, value_name = "N")]
    max_order: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Relation {
    #[value(aliases = ["specialization", "specialise", "specialize"])]
    Specialisation,
    #[value(alias = "derive")]
    Derivation,
    #[value(alias = "refine")]
    Refinement,
    Composition,
}

impl Design {
    pub fn options(&self) -> DesignOptions {
        let via = self.via.map(|relation| match relation {
            Relation::Specialisation => Via::Specialisation,
            Relation::Derivation => Via::Derivation,
            Relation::Refinement => Via::Refinement,
            Relation::Composition => Via::Composition,
        });
        DesignOptions {
            parent: self.parent.clone(),
            via,
            max_order: self.max_order,
            failures: false,
        }
    }
}
