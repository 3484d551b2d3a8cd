//! The engines that look for violations: `hunt` among inputs, `sequences` among runs, and `cover`
//! among mixes of variants.
//!
//! They only propose. The interpreter judges each proposal (`bench`), and a catch counts once it has
//! been replayed. It is then written out as a part of its own (`individual`).

mod array;
mod bench;
mod cover;
mod dice;
mod freeable;
mod grounds;
mod hunt;
mod individual;
mod sequences;
mod symbols;
mod umbrella;

pub(crate) use cover::Cover;
use dice::Dice;
pub(crate) use freeable::freeable;
pub(crate) use hunt::Hunt;
pub(crate) use individual::identify;
pub(crate) use sequences::Sequences;
pub(crate) use umbrella::gather;
