//! What a solver adds to an answer.

use assay_report::Conclusion;

use super::Screen;

impl Screen {
    pub(super) fn solving(&mut self, _: &Conclusion) {}
}
