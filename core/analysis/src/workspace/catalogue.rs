//! What a model offers to be asked about.

use std::collections::BTreeMap;

use assay_lowering::{Setup, lower, stated_subjects};
use assay_model::{ElementId, Kind};
use assay_report::QuestionKind;
use assay_report::hunting::Freeable;

use super::Workspace;
use crate::hunting::freeable;

/// The parts and machines, beyond those that state a question, whose attributes are listed.
const MOST_OFFERED: usize = 300;

impl Workspace {
    /// The elements that `verify` asks about, in written order.
    pub fn subjects(&self) -> Vec<String> {
        let stated = stated_subjects(&self.model).into_iter();
        stated.map(|it| self.model.qualified_name(it)).collect()
    }

    /// What a question may free, by the name of each of those, and of each other part and machine.
    pub fn freeable(&self) -> BTreeMap<String, Vec<Freeable>> {
        let others = self.in_packages(&[Kind::Part, Kind::State]).take(MOST_OFFERED);
        let all = stated_subjects(&self.model).into_iter().chain(others);
        all.map(|it| (self.model.qualified_name(it), freeable(&self.model, it))).collect()
    }

    /// The subjects that a kind of question suits. This lowers each of them.
    pub fn candidates(&self, kind: QuestionKind) -> Vec<String> {
        let suits = |&subject: &ElementId| {
            lower(&self.model, &Setup::new(subject)).map_or(true, |program| match kind {
                QuestionKind::Run | QuestionKind::Sweep => true,
                QuestionKind::Holds | QuestionKind::Solve => !program.properties.is_empty(),
                _ => program.ending.is_some(),
            })
        };
        let mut subjects = stated_subjects(&self.model);
        if matches!(kind, QuestionKind::Run | QuestionKind::Sweep) {
            subjects
                .extend(self.runnable().filter(|it| !subjects.contains(it)).collect::<Vec<_>>());
        }
        subjects.retain(suits);
        subjects.iter().map(|&it| self.model.qualified_name(it)).collect()
    }

    /// The calcs and constraints of the user's packages, which can be run though they state nothing.
    fn runnable(&self) -> impl Iterator<Item = ElementId> {
        self.in_packages(&[Kind::Calc, Kind::Constraint])
    }

    fn in_packages(&self, kinds: &'static [Kind]) -> impl Iterator<Item = ElementId> {
        let mut pending: Vec<_> = self.model.roots().iter().rev().copied().collect();
        let walk = std::iter::from_fn(move || {
            let element = pending.pop()?;
            if self.model.element(element).kind == Kind::Package {
                pending.extend(self.model.members(element).iter().rev());
            }
            Some(element)
        });
        walk.filter(|&it| kinds.contains(&self.model.element(it).kind))
    }
}
