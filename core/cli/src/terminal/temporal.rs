//! What a property of whole runs adds to an answer.

use assay_report::Conclusion;

use super::Screen;

impl Screen {
    pub(super) fn temporal(&mut self, _: &Conclusion) {}
}
