//! Values as machine words, and the heap of those that do not fit in one.

use std::sync::Arc;

use crate::ir::{ObjectId, ShapeId};
use crate::{Number, Value};

/// A value has at most one word that is not a heap reference, so such words compare by their bits.
///
/// | Low bits | The rest |
/// |---|---|
/// | `0` | an integer |
/// | `01` | an atom: unset, a Boolean, null, an object or a record with no fields |
/// | `011` | a denominator, under a numerator in the upper half |
/// | `111` | a position in the heap |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Word(pub i64);

/// Objects and empty records take turns from this atom on.
const FIRST_INSTANCE: i64 = 6;
/// Keeps references clear of the words that a state holds in one byte.
const FIRST_REFERENCE: i64 = 32;

impl Word {
    pub const ZERO: Word = Word::small(0);
    pub const UNSET: Word = Word::atom(0);
    pub const FALSE: Word = Word::atom(1);
    pub const TRUE: Word = Word::atom(2);
    const NULL: Word = Word::atom(3);
    /// In a lazy local that has not been read.
    pub const PENDING: Word = Word::atom(4);
    /// In a lazy local whose definition is being evaluated.
    pub const FORCING: Word = Word::atom(5);

    const fn atom(number: i64) -> Word {
        Word(number << 2 | 1)
    }

    /// Of an integer that is known to fit.
    pub const fn small(integer: i64) -> Word {
        Word(integer << 1)
    }

    fn reference(position: usize) -> Word {
        Word((position as i64 + FIRST_REFERENCE) << 3 | 7)
    }

    pub fn as_integer(self) -> Option<i64> {
        (self.0 & 1 == 0).then_some(self.0 >> 1)
    }

    /// Integers keep their order and their sums as words.
    pub fn are_integers(self, other: Word) -> bool {
        (self.0 | other.0) & 1 == 0
    }

    /// An atom equals only itself, but a rounded number on the heap may equal any other number.
    pub fn compares_by_bits(self, other: Word) -> bool {
        let is_atom = |word: Word| word.0 & 3 == 1;
        !(self.is_reference() || other.is_reference()) || is_atom(self) || is_atom(other)
    }

    pub fn is_reference(self) -> bool {
        self.0 & 7 == 7
    }

    fn position(self) -> usize {
        ((self.0 >> 3) - FIRST_REFERENCE) as usize
    }

    /// `None` for a value that needs the heap.
    pub fn immediate(value: &Value) -> Option<Word> {
        let instance =
            |number: u32, turn| Word::atom(FIRST_INSTANCE + 2 * i64::from(number) + turn);
        match value {
            Value::Unset => Some(Word::UNSET),
            Value::Boolean(truth) => Some(if *truth { Word::TRUE } else { Word::FALSE }),
            Value::Number(number) => match number.as_small()? {
                (integer, 1) => integer.checked_mul(2).map(Word),
                (top, bottom) => (i32::try_from(top).is_ok() && bottom < 1 << 28)
                    .then_some(Word(top << 32 | bottom << 3 | 3)),
            },
            Value::Text(_) => None,
            Value::Object(object) => Some(instance(object.0, 0)),
            Value::Record(shape, fields) => fields.is_empty().then(|| instance(shape.0, 1)),
            Value::Sequence(elements) => elements.is_empty().then_some(Word::NULL),
        }
    }

    /// Of a number that is not on the heap.
    #[inline]
    pub fn as_number(self) -> Option<Number> {
        let fraction = || Number::from_small(self.0 >> 32, (self.0 & 0xFFFF_FFFF) >> 3);
        self.as_integer().map(Number::integer).or_else(|| (self.0 & 7 == 3).then(fraction))
    }

    /// Of a word that is no reference.
    pub fn to_value(self) -> Value {
        if let Some(number) = self.as_number() {
            return Value::Number(number);
        }
        let instance = (self.0 >> 2) - FIRST_INSTANCE;
        match self {
            Word::FALSE | Word::TRUE => Value::Boolean(self == Word::TRUE),
            Word::NULL => Value::null(),
            _ if instance < 0 => Value::Unset,
            _ if instance % 2 == 0 => Value::Object(ObjectId((instance / 2) as u32)),
            _ => Value::Record(ShapeId((instance / 2) as u32), Arc::default()),
        }
    }
}

/// A value on the heap, with the facts that take a walk to learn.
#[derive(Clone, Debug)]
pub(crate) struct Boxed {
    pub value: Value,
    pub size: u64,
    pub is_rounded: bool,
}

impl Boxed {
    pub fn new(value: Value) -> Self {
        Boxed { size: value.size(), is_rounded: value.is_rounded(), value }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    entries: Vec<Boxed>,
}

impl Heap {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        if length < self.entries.len() {
            self.entries.truncate(length);
        }
    }

    pub fn store(&mut self, value: Value) -> Word {
        Word::immediate(&value).unwrap_or_else(|| self.push(Boxed::new(value)))
    }

    /// Of a value that has no immediate word.
    pub fn push(&mut self, boxed: Boxed) -> Word {
        self.entries.push(boxed);
        Word::reference(self.entries.len() - 1)
    }

    #[inline]
    pub fn boxed(&self, word: Word) -> Option<&Boxed> {
        word.is_reference().then(|| &self.entries[word.position()])
    }

    pub fn value(&self, word: Word) -> Value {
        (self.boxed(word)).map_or_else(|| word.to_value(), |boxed| boxed.value.clone())
    }

    /// Drops the entries from `floor` on that no root refers to, and renumbers the rest.
    pub fn collect<'a>(&mut self, floor: usize, roots: impl Iterator<Item = &'a mut Word>) {
        let mut old: Vec<Result<Boxed, Word>> = self.entries.drain(floor..).map(Ok).collect();
        for root in roots.filter(|root| root.is_reference() && root.position() >= floor) {
            // A spent temporary may refer past the end. Nothing reads it.
            if let Some(entry) = old.get_mut(root.position() - floor) {
                *root = match std::mem::replace(entry, Err(Word::UNSET)) {
                    Ok(boxed) => self.push(boxed),
                    Err(moved_to) => moved_to,
                };
                *entry = Err(*root);
            }
        }
    }
}
