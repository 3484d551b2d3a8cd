//! What a property of whole runs adds to an answer.

use assay_report::Conclusion;
use assay_report::temporal::{Modality, Suggestion};

use super::Outline;
use super::Tone::{Doubtful, Plain};

impl Outline {
    pub(super) fn temporal(&mut self, Conclusion { temporal, clauses, .. }: &Conclusion) {
        if let Some(sentence) = &temporal.sentence
            && clauses.iter().all(|clause| clause.text != *sentence)
        {
            self.line(1, Plain, &format!("property: {sentence}"));
        }
        match (temporal.modality, &temporal.contrast) {
            (Some(Modality::Guaranteed), _) => {
                self.line(1, Plain, "modality: guaranteed: every run violates it");
            }
            (Some(Modality::Potential), Some(contrast)) => {
                let how = match contrast.loop_start {
                    Some(_) => "goes on for ever",
                    None if contrast.length() == 0 => "stays at the start",
                    None => "comes to rest",
                };
                let text = format!("modality: potential: one run that avoids it {how}");
                self.line(1, Plain, &text);
                if temporal.sentence.is_some() || self.trace {
                    self.witness(2, contrast);
                }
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
            self.headed(1, ("help", Doubtful), &text);
        }
    }
}
