//! The tree of instances: one for each part, port, step, state and call that a question meets.

use assay_model::ElementId;
use assay_report::Place;
use assay_runtime::ir::{Lowered, ObjectId, Refusal, Type};
use rustc_hash::FxHashMap;

/// The owner of all that packages declare.
pub const WORLD: ObjectId = ObjectId(0);

const MOST_INSTANCES: usize = 50_000;
const DEEPEST: u32 = 200;

/// A feature of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub instance: ObjectId,
    pub feature: ElementId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instance {
    pub declaration: ElementId,
    pub parent: ObjectId,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Member,
    /// One of several, from 1.
    Numbered(u32),
    /// A calc as a function, made once for each way in which it is called.
    Call {
        passed: Vec<(ElementId, Passed)>,
        wanted: Vec<ElementId>,
    },
    /// A calc or a `new` written out where it is used, for the nth time there.
    Inline(Place, u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Passed {
    Value(Type),
    Instances(Vec<ObjectId>),
}

struct Entry {
    instance: Instance,
    depth: u32,
    in_frame: bool,
    /// Those that hold it as the value of one of their steps.
    borrowers: Vec<ObjectId>,
}

fn too_deep(place: Place) -> Refusal {
    Refusal::unsupported(format!("what contains itself, or nests over {DEEPEST} deep"), place)
}

/// Instances keep their numbers from one pass of lowering to the next.
pub struct Instances {
    entries: Vec<Entry>,
    numbers: FxHashMap<Instance, ObjectId>,
    /// Each is lowered anew, and so takes the room of an instance.
    loans: usize,
}

impl Instances {
    /// The world has no declaration of its own, so any element stands in.
    pub fn new(stand_in: ElementId) -> Self {
        let instance = Instance { declaration: stand_in, parent: WORLD, origin: Origin::Member };
        Instances {
            entries: vec![Entry { instance, depth: 0, in_frame: false, borrowers: Vec::new() }],
            numbers: FxHashMap::default(),
            loans: 0,
        }
    }

    pub fn intern(&mut self, instance: Instance, place: Place) -> Lowered<ObjectId> {
        if let Some(&known) = self.numbers.get(&instance) {
            return Ok(known);
        }
        let parent = &self.entries[instance.parent.index()];
        if parent.depth >= DEEPEST {
            return Err(too_deep(place));
        }
        self.check_room(place)?;
        let is_call = matches!(instance.origin, Origin::Call { .. } | Origin::Inline(..));
        let id = ObjectId::new(self.entries.len());
        self.numbers.insert(instance.clone(), id);
        self.entries.push(Entry {
            depth: parent.depth + 1,
            in_frame: is_call || parent.in_frame,
            instance,
            borrowers: Vec::new(),
        });
        Ok(id)
    }

    /// A step such as `action x = a` nests `a` in its owner with no new instance, so `intern`
    /// sees neither that depth nor a cycle.
    pub fn lend(&mut self, lent: ObjectId, borrower: ObjectId, place: Place) -> Lowered<()> {
        self.check_room(place)?;
        self.loans += 1;
        let mut holders = vec![borrower];
        for _ in 0..DEEPEST {
            if holders.contains(&lent) {
                break;
            }
            let entries =
                holders.iter().filter(|&&it| it != WORLD).map(|it| &self.entries[it.index()]);
            holders = entries
                .flat_map(|it| it.borrowers.iter().copied().chain([it.instance.parent]))
                .collect();
            holders.sort_unstable_by_key(|it| it.index());
            holders.dedup();
            if holders.is_empty() {
                let borrowers = &mut self.entries[lent.index()].borrowers;
                if !borrowers.contains(&borrower) {
                    borrowers.push(borrower);
                }
                return Ok(());
            }
        }
        Err(too_deep(place))
    }

    pub fn check_room(&self, place: Place) -> Lowered<()> {
        let construct = || format!("a subject of over {MOST_INSTANCES} parts and steps");
        if self.entries.len() + self.loans < MOST_INSTANCES {
            Ok(())
        } else {
            Err(Refusal::unsupported(construct(), place))
        }
    }

    pub fn all(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.entries.len()).map(ObjectId::new)
    }

    pub fn declaration(&self, id: ObjectId) -> ElementId {
        self.entries[id.index()].instance.declaration
    }

    pub fn parent(&self, id: ObjectId) -> ObjectId {
        self.entries[id.index()].instance.parent
    }

    pub fn origin(&self, id: ObjectId) -> &Origin {
        &self.entries[id.index()].instance.origin
    }

    pub fn depth(&self, id: ObjectId) -> u32 {
        self.entries[id.index()].depth
    }

    /// Whether it lasts only for one call, so that its features are locals.
    pub fn in_frame(&self, id: ObjectId) -> bool {
        self.entries[id.index()].in_frame
    }

    /// The instance and then its owners, without the world.
    pub fn upwards(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> + '_ {
        std::iter::successors(Some(id), |&id| Some(self.parent(id))).take_while(|&id| id != WORLD)
    }

    pub fn root(&self, id: ObjectId) -> ObjectId {
        self.upwards(id).last().unwrap_or(WORLD)
    }

    pub fn is_within(&self, id: ObjectId, owner: ObjectId) -> bool {
        owner == WORLD || self.upwards(id).any(|each| each == owner)
    }
}
