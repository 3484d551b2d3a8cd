//! What each kind of question looks for on a walk, and what it may then say.

mod ending;
mod findings;
mod holds;
mod outcomes;
mod reach;
mod run;
mod vigil;

pub(crate) use ending::Ending;
pub(crate) use holds::holds;
pub(crate) use outcomes::outcomes;
pub(crate) use reach::reach;
pub(crate) use run::run;
pub(crate) use vigil::{Judged, judge};
