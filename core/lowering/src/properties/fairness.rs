//! Gives each liveness property the fairness that the model states and the question adds.

use std::collections::BTreeSet;

use assay_model::ElementId;
use assay_report::temporal::{Assumption, AtomKind, Fairness, split_outside_brackets};
use assay_runtime::ir::{Fair, Lowered, ObjectId, Property, Temporal, Vocabulary};

use super::patterns::{Site, malformed};
use crate::Setup;
use crate::behaviour::Cast;
use crate::structure::Structure;

pub fn assume_fairness(structure: &mut Structure, setup: &Setup, cast: &Cast) {
    let is_liveness =
        |property: &Property| property.pattern().is_some_and(|it| it.written.pattern.is_liveness());
    if !structure.program.properties.iter().any(is_liveness) {
        return;
    }
    let fairness = structure.fairness(setup, cast);
    for property in structure.program.properties.iter_mut().filter(|it| is_liveness(it)) {
        match (&fairness, &mut property.temporal) {
            (Ok(fairness), Some(Temporal::Pattern(pattern))) => {
                pattern.fairness.clone_from(fairness)
            }
            (Err(refusal), _) => {
                (property.clauses, property.temporal) = (Err(refusal.clone()), None)
            }
            _ => {}
        }
    }
}

impl Structure<'_> {
    fn fairness(&self, setup: &Setup, cast: &Cast) -> Lowered<Vec<Fair>> {
        let chart = &self.program.chart;
        let running = (chart.states.iter().map(|state| state.instance))
            .chain(chart.steps.iter().map(|step| step.owner))
            .chain(cast.members.iter().copied())
            .chain([self.subject]);
        let mut all = Vec::new();
        for instance in BTreeSet::from_iter(running) {
            for declaration in self.model.ancestry(self.declaration(instance)) {
                for annotation in self.model.annotations_named(declaration, "FairnessAssumption") {
                    all.extend(self.stated_fairness(instance, annotation)?);
                }
            }
        }
        let site = Site { annotated: None, place: self.place(self.subject) };
        for list in &setup.temporal.fair {
            all.extend(self.fair(list, setup.temporal.fairness.unwrap_or(Fairness::Weak), site)?);
        }
        Ok(all)
    }

    fn stated_fairness(&self, instance: ObjectId, annotation: ElementId) -> Lowered<Vec<Fair>> {
        let place = self.model.place(annotation);
        let (mut list, mut fairness) = (String::new(), Fairness::Weak);
        for (name, value) in self.model.cells(annotation)? {
            match (name.as_str(), value.as_str()) {
                ("fair", _) => list = value,
                ("strength", "weak") => fairness = Fairness::Weak,
                ("strength", "strong") => fairness = Fairness::Strong,
                ("strength", _) => {
                    let message = format!("fairness is `weak` or `strong`, and not `{value}`");
                    return Err(malformed(message, place));
                }
                _ => {
                    let message = format!("fairness has no `{name}`: it has `fair` and `strength`");
                    return Err(malformed(message, place));
                }
            }
        }
        self.fair(&list, fairness, Site { annotated: Some(instance), place })
    }

    fn fair(&self, list: &str, fairness: Fairness, site: Site) -> Lowered<Vec<Fair>> {
        let refusal = |message: String| {
            let help = "write `trigger t`, `transition T`, `state S` or `node N`, with `;` between";
            malformed(message, site.place).with_help(help)
        };
        let vocabulary = Vocabulary::of(&self.program);
        let member = |text: &str| {
            let (word, name) = text.split_once(char::is_whitespace).unwrap_or_default();
            let kind = match word {
                "transition" => Some(&AtomKind::Fires),
                _ => AtomKind::ALL.iter().find(|kind| kind.word() == word),
            };
            let kind =
                *kind.ok_or_else(|| refusal(format!("`{text}` cannot be treated fairly")))?;
            let meaning = self.meaning(kind, name, site)?;
            // A part of a system names its own states, and the verdict must say whose they are.
            let is_plain = vocabulary.find(kind, name, &|_| true).is_ok_and(|it| it == meaning);
            let owner = site.annotated.and_then(|it| self.performer(it)).filter(|_| !is_plain);
            let fair = match owner.map(|it| self.path(it)).filter(|path| !path.is_empty()) {
                Some(owner) => format!("{word} {owner}.{}", name.trim()),
                None => text.to_owned(),
            };
            Ok(Fair {
                assumption: Assumption { fair, fairness },
                is_stated: site.annotated.is_some(),
                duties: vocabulary.duties(meaning),
            })
        };
        match &split_outside_brackets(list, &[';', ','])[..] {
            [] => Err(refusal("the fairness assumption names nothing".to_owned())),
            members => members.iter().copied().map(member).collect(),
        }
    }
}
