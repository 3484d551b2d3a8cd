//! Bounds on the memory and the time of loading. A model that is past one is refused whole, since
//! a name that was not looked for to the end could mean the wrong thing.

use std::cell::Cell;

use assay_report::{FileId, Place, Problem, Source, grouped};
use assay_syntax::{Dialect, MAX_TEXT_BYTES, tokens};

use crate::{ElementId, Model};

/// The most words and symbols in all the files together.
pub const MAX_TOKENS: usize = 2_000_000;

/// A step looks at one supertype, import or member. So many are allowed, and more for
/// each byte of text, which keeps the time in step with the text whatever its shape.
const STEPS: usize = 5_000_000;
const STEPS_PER_BYTE: usize = 20;

const CODE: &str = "model-limit";

pub(crate) fn check_size(sources: &[Source]) -> Result<(), Problem> {
    // The parser refuses a longer text unread.
    let read = || (0..).zip(sources).filter(|(_, it)| it.text.len() <= MAX_TEXT_BYTES);
    if read().map(|(_, it)| it.text.len()).sum::<usize>() <= MAX_TOKENS {
        return Ok(());
    }
    let mut places = read().flat_map(|(file, source)| {
        let tokens = tokens(&source.text, Dialect::of_file(&source.name));
        tokens.into_iter().map(move |it| Place { file: FileId(file), span: it.span })
    });
    places.nth(MAX_TOKENS).map_or(Ok(()), |place| {
        let most = grouped(MAX_TOKENS as u64);
        let message = format!("the model goes past {most} words and symbols here, and is not read");
        Err(Problem::error(CODE, message, place).with_help("give only the files that are needed"))
    })
}

#[derive(Default)]
pub(crate) struct Effort {
    /// There is none once the model is loaded.
    limit: Cell<Option<usize>>,
    spent: Cell<usize>,
    /// The user's element that was being worked on at the limit.
    culprit: Cell<Option<ElementId>>,
}

impl Model {
    /// Past the limit, `work` is told that nothing is inherited or imported, so that it ends soon.
    pub(crate) fn within_effort(&self, work: impl FnOnce()) -> Result<(), Problem> {
        let bytes: usize = self.sources().iter().map(|it| it.text.len()).sum();
        let limit = bytes.saturating_mul(STEPS_PER_BYTE).saturating_add(STEPS);
        self.effort.limit.set(Some(limit));
        work();
        self.effort.limit.set(None);
        let Some(culprit) = self.effort.culprit.get() else {
            return Ok(());
        };
        let message = format!(
            "the model is not read, as finding its names takes more than {} steps",
            grouped(limit as u64)
        );
        let help = "a name here is sought through too many supertypes or imports: shorten the \
                    chain, or import less";
        Err(Problem::error(CODE, message, self.element(culprit).name_place).with_help(help))
    }

    pub(crate) fn spend(&self, on: ElementId, steps: usize) {
        let Effort { limit, spent, culprit } = &self.effort;
        spent.set(spent.get().saturating_add(steps));
        let is_past = limit.get().is_some_and(|limit| spent.get() > limit);
        if is_past && !self.is_spent() && !self.element(on).in_library {
            culprit.set(Some(on));
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.effort.culprit.get().is_some()
    }
}
