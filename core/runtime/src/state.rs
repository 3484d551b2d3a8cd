//! A state as a canonical byte string.
//!
//! First comes one byte for each variable, and one bit for each place that says whether it holds a
//! token. Then each queue: its length and its messages. Then, in order, the values of the variables
//! whose byte is `WIDE`, and last each place that holds several tokens, with how many. So a move
//! that sets small values only patches a copy of its state.

use num_bigint::BigInt;

use crate::ir::ShapeId;
use crate::word::{Heap, Word};
use crate::{Number, Value};

pub(crate) const WIDE: u8 = u8::MAX;
/// The word of byte 0. One byte holds the integers from -8 to 119, and the first atoms.
const LOWEST: i64 = -16;

// What follows is a value that has no immediate word. No immediate word ends in these three bits.
const EXACT: i64 = 7;
const ROUNDED: i64 = 15;
const TEXT: i64 = 23;
const RECORD: i64 = 31;
const SEQUENCE: i64 = 39;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Message {
    pub tag: u32,
    pub payload: Word,
}

#[inline]
pub(crate) fn narrow(word: Word) -> u8 {
    (word.0.wrapping_sub(LOWEST) as u64).min(WIDE.into()) as u8
}

/// Of a byte other than `WIDE`.
#[inline]
pub(crate) fn widen(byte: u8) -> Word {
    Word(i64::from(byte) + LOWEST)
}

/// The byte that holds a place's bit, and the bit.
#[inline]
pub(crate) fn bit(place: usize) -> (usize, u8) {
    (place / 8, 1 << (place % 8))
}

/// Whether a place's bit cannot tell all that it holds.
#[inline]
pub(crate) fn is_crowded(tokens: Word) -> bool {
    tokens.0 & !Word::small(1).0 != 0
}

#[inline]
pub(crate) fn write_queues(out: &mut Vec<u8>, queues: &[Vec<Message>], heap: &Heap) {
    for queue in queues {
        write_natural(out, queue.len() as u64);
        for message in queue {
            write_natural(out, message.tag.into());
            write_word(out, message.payload, heap);
        }
    }
}

pub(crate) fn write_wide(out: &mut Vec<u8>, variables: &[Word], places: &[Word], heap: &Heap) {
    for &word in variables.iter().filter(|&&word| narrow(word) == WIDE) {
        write_word(out, word, heap);
    }
    for (place, &tokens) in (0..).zip(places).filter(|(_, tokens)| is_crowded(**tokens)) {
        write_natural(out, place);
        write_word(out, tokens, heap);
    }
}

#[inline]
fn write_word(out: &mut Vec<u8>, word: Word, heap: &Heap) {
    match heap.boxed(word) {
        None => write_signed(out, word.0),
        Some(boxed) => write_value(out, &boxed.value),
    }
}

fn write_value(out: &mut Vec<u8>, value: &Value) {
    if let Some(word) = Word::immediate(value) {
        return write_signed(out, word.0);
    }
    match value {
        Value::Number(number) if number.is_rounded() => {
            write_signed(out, ROUNDED);
            write_natural(out, number.to_f64().to_bits());
        }
        Value::Number(number) => {
            let ratio = number.to_ratio();
            write_signed(out, EXACT);
            write_bytes(out, &ratio.numer().to_signed_bytes_le());
            write_bytes(out, &ratio.denom().to_signed_bytes_le());
        }
        Value::Text(text) => {
            write_signed(out, TEXT);
            write_bytes(out, text.as_bytes());
        }
        Value::Record(shape, fields) => {
            write_signed(out, RECORD);
            write_natural(out, shape.0.into());
            write_values(out, fields);
        }
        _ => {
            write_signed(out, SEQUENCE);
            write_values(out, value.elements());
        }
    }
}

fn write_values(out: &mut Vec<u8>, values: &[Value]) {
    write_natural(out, values.len() as u64);
    values.iter().for_each(|value| write_value(out, value));
}

fn write_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    write_natural(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

#[inline]
fn write_signed(out: &mut Vec<u8>, integer: i64) {
    write_natural(out, (integer << 1 ^ integer >> 63) as u64);
}

#[inline]
fn write_natural(out: &mut Vec<u8>, mut natural: u64) {
    while natural >= 0x80 {
        out.push(natural as u8 | 0x80);
        natural >>= 7;
    }
    out.push(natural as u8);
}

/// The unread part of a state that this module wrote.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn queue(&mut self, queue: &mut Vec<Message>, heap: &mut Heap) {
        queue.clear();
        for _ in 0..self.natural() {
            let tag = self.natural() as u32;
            let payload = self.word(heap);
            queue.push(Message { tag, payload });
        }
    }

    #[inline]
    pub fn word(&mut self, heap: &mut Heap) -> Word {
        match Word(self.signed()) {
            marker if marker.is_reference() => heap.store(self.value_after(marker.0)),
            word => word,
        }
    }

    fn value_after(&mut self, marker: i64) -> Value {
        match marker {
            EXACT => {
                let mut term = || BigInt::from_signed_bytes_le(self.bytes());
                Value::Number(Number::from_big(term(), term()))
            }
            ROUNDED => Value::rounded(f64::from_bits(self.natural())),
            TEXT => Value::text(&String::from_utf8_lossy(self.bytes())),
            RECORD => Value::Record(ShapeId(self.natural() as u32), self.values().collect()),
            SEQUENCE => Value::Sequence(self.values().collect()),
            word => Word(word).to_value(),
        }
    }

    fn values(&mut self) -> impl Iterator<Item = Value> {
        (0..self.natural() as usize).map(move |_| {
            let marker = self.signed();
            self.value_after(marker)
        })
    }

    fn bytes(&mut self) -> &'a [u8] {
        let length = self.natural() as usize;
        let bytes;
        (bytes, self.0) = self.0.split_at(length);
        bytes
    }

    #[inline]
    fn signed(&mut self) -> i64 {
        let natural = self.natural();
        (natural >> 1) as i64 ^ -((natural & 1) as i64)
    }

    #[inline]
    pub fn natural(&mut self) -> u64 {
        let (mut natural, mut shift) = (0, 0);
        while let Some(&byte) = self.0.split_off_first() {
            natural |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                break;
            }
            shift += 7;
        }
        natural
    }
}
