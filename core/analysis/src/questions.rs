//! What each kind of question looks for on a walk, and what it may then say.

mod digest;
mod ending;
mod findings;
mod holds;
mod outcomes;
mod reach;
mod run;
mod script;
mod sensitive;
mod sweep;
mod vigil;

pub(crate) use digest::digest;
pub(crate) use ending::Ending;
pub(crate) use holds::{conclude, holds};
pub(crate) use outcomes::outcomes;
pub(crate) use reach::reach;
pub(crate) use run::run;
pub(crate) use script::{Script, pattern_of_whole_runs};
pub(crate) use sensitive::{sensitive, sensitive_to_policy};
pub(crate) use sweep::Table;
pub(crate) use vigil::{Judged, Vigil, judge};
