//! The features that a type has once inheritance and redefinition are applied.

use rustc_hash::FxHashMap;

use crate::memo::Goal;
use crate::{ElementId, Model};

#[derive(Default)]
pub(crate) struct Features {
    list: Vec<ElementId>,
    /// Where each feature stands in the list, or whatever took its place.
    positions: FxHashMap<ElementId, usize>,
}

/// A list of features while it is put together.
#[derive(Default)]
struct Merge {
    slots: Vec<Slot>,
    positions: FxHashMap<ElementId, usize>,
}

#[derive(Clone, Copy)]
enum Slot {
    /// A feature, and the supertype or owner that brought it.
    Held(ElementId, ElementId),
    /// Its feature was redefined together with the one at an earlier position.
    Moved(usize),
}

impl Merge {
    fn slot_of(&self, feature: ElementId) -> Option<(usize, ElementId, ElementId)> {
        let mut position = *self.positions.get(&feature)?;
        loop {
            match self.slots[position] {
                Slot::Held(holder, source) => return Some((position, holder, source)),
                Slot::Moved(earlier) => position = earlier,
            }
        }
    }

    fn finish(self) -> Features {
        let mut list = Vec::new();
        let mut compacted = Vec::new();
        for slot in self.slots {
            compacted.push(match slot {
                Slot::Held(feature, _) => {
                    list.push(feature);
                    list.len() - 1
                }
                Slot::Moved(earlier) => compacted[earlier],
            });
        }
        let mut positions = self.positions;
        positions.values_mut().for_each(|position| *position = compacted[*position]);
        Features { list, positions }
    }
}

impl Model {
    /// Every usage that a type or usage has, inherited first, each redefinition in the place of what
    /// it redefines. Variants, metadata usages and the features of implied bases are left out.
    pub fn features(&self, id: ElementId) -> &[ElementId] {
        &self.feature_table(id).list
    }

    /// What `feature` is in `id`: its most specific redefinition there, or itself.
    pub fn feature_in(&self, id: ElementId, feature: ElementId) -> Option<ElementId> {
        let table = self.feature_table(id);
        table.positions.get(&feature).map(|&position| table.list[position])
    }

    /// Every declaration that speaks of a feature of `id`, with what it is there first.
    ///
    /// These are more than it redefines where two supertypes of `id` each redefine one feature.
    pub fn declarations_in(&self, id: ElementId, feature: ElementId) -> Vec<ElementId> {
        let table = self.feature_table(id);
        let Some(&position) = table.positions.get(&feature) else {
            return Vec::new();
        };
        let holder = table.list[position];
        let own = self.lineage(id).into_iter().flat_map(|it| self.members(it)).copied();
        let others = own.filter(|it| *it != holder && table.positions.get(it) == Some(&position));
        [holder].into_iter().chain(others).collect()
    }

    fn feature_table(&self, id: ElementId) -> &Features {
        let work = || Box::new(self.merge_features(id));
        let table = self.memo((Goal::Features, id), &self.node(id).memos.features, work);
        table.map_or(&self.nothing.features, |it| it)
    }

    fn merge_features(&self, id: ElementId) -> Features {
        let mut merge = Merge::default();
        for general in self.written_generals(id) {
            let table = self.feature_table(general);
            self.spend(id, table.positions.len());
            if self.is_spent() {
                break;
            }
            self.merge_from(&mut merge, general, table.list.iter().copied(), false);
            for (&hidden, &position) in &table.positions {
                let position = merge.positions[&table.list[position]];
                merge.positions.entry(hidden).or_insert(position);
            }
        }
        let own = self.members(id).iter().copied().filter(|&it| self.node(it).is_feature());
        self.merge_from(&mut merge, id, own, true);
        merge.finish()
    }

    fn merge_from(
        &self,
        merge: &mut Merge,
        source: ElementId,
        features: impl Iterator<Item = ElementId>,
        is_own: bool,
    ) {
        let is_first = merge.slots.is_empty();
        for feature in features {
            if merge.positions.contains_key(&feature) {
                continue;
            }
            let redefined = if is_first { Vec::new() } else { self.all_redefined(feature) };
            // Two features from one source that redefine the same one stay two.
            let mut taken: Vec<_> = redefined.iter().filter_map(|&it| merge.slot_of(it)).collect();
            taken.retain(|&(_, _, from)| from != source);
            taken.sort_unstable();
            taken.dedup();
            let Some(&(position, holder, _)) = taken.first() else {
                merge.positions.insert(feature, merge.slots.len());
                merge.slots.push(Slot::Held(feature, source));
                continue;
            };
            let wins = is_own || redefined.contains(&holder) || self.says_more(feature, holder);
            merge.slots[position] = Slot::Held(if wins { feature } else { holder }, source);
            merge.positions.insert(feature, position);
            for &(later, _, _) in &taken[1..] {
                merge.slots[later] = Slot::Moved(position);
            }
        }
    }

    /// Of two inherited redefinitions of one feature, whether the later one should stand for both.
    fn says_more(&self, later: ElementId, earlier: ElementId) -> bool {
        let strength = |id| {
            let redefined = self.all_redefined(id);
            let mut values =
                [id].into_iter().chain(redefined).map(|it| &self.node(it).syntax.value);
            let is_own = self.node(id).syntax.value.is_some();
            values.find_map(Option::as_ref).map(|value| (!value.is_default, is_own))
        };
        strength(later) > strength(earlier)
    }
}
