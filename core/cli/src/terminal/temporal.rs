//! What a property of whole runs adds to an answer.

use assay_report::Conclusion;
use assay_report::temporal::{Modality, Suggestion};

use super::{DOUBTFUL, PLAIN, Screen};

impl Screen {
    pub(super) fn temporal(&mut self, Conclusion { temporal, .. }: &Conclusion) {
        match (temporal.modality, &temporal.contrast) {
            (Some(Modality::Guaranteed), _) => {
                self.line(1, PLAIN, "modality: guaranteed: every run violates it");
            }
            (Some(Modality::Potential), Some(contrast)) => {
                let how = match (contrast.loop_start, contrast.length()) {
                    (Some(_), _) => "this run does not, and goes on for ever",
                    (None, 0) => "a run that stays at the start does not",
                    (None, _) => "this run does not, and then comes to rest",
                };
                self.line(1, PLAIN, &format!("modality: potential: some runs violate it; {how}"));
                self.witness(2, contrast);
            }
            _ => {}
        }
        for Suggestion { starved, fair, fairness, suffices } in &temporal.suggestions {
            let effect =
                if *suffices { "and the property then holds" } else { "but others may remain" };
            let fair = fair.join("; ").replace('\'', r"'\''");
            let text = format!(
                "the run puts off `{starved}` for ever: \
                 --fair '{fair}' --fairness {fairness} excludes it, {effect}"
            );
            self.headed(1, ("help", DOUBTFUL), &text);
        }
    }
}
