//! What the search for violations adds to an answer.

use assay_report::Conclusion;

use super::Screen;

impl Screen {
    pub(super) fn hunting(&mut self, _: &Conclusion) {}
}
