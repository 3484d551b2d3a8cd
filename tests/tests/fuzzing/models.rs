//! SysML text: loaded, looked at as an editor does, lowered and run.

use assay_analysis::Untimed;
use assay_report::Lines;
use assay_report::editing::{Cursor, Need, Query};
use assay_tests::load;

use crate::asking::{is_answered, report, request_of};
use crate::campaign::campaign;
use crate::mutation::Mutator;
use crate::samples::{self, Sample};

/// The bytes on each side of a case in which its subject is likely to be declared.
const NEAR: usize = 400;

#[test]
fn a_mutated_model_is_answered_or_refused() {
    let (cases, examples) = (samples::cases(), samples::lines());
    let draw = |mutator: &mut Mutator| {
        let (sample, near) = match mutator.below(4) {
            0 => (mutator.pick(&examples), 0..usize::MAX),
            _ => {
                let (sample, at) = mutator.pick(&cases);
                (sample, at.saturating_sub(NEAR)..at + NEAR)
            }
        };
        let text = &sample.model;
        let [start, end] = [near.start, near.end].map(|it| text.floor_char_boundary(it));
        let is_code = |line: &&str| !line.trim_start().starts_with("//");
        let code = String::from_iter(text[start..end].split_inclusive('\n').filter(is_code));
        let donor = if mutator.below(5) == 0 { &mutator.pick(&cases).0.model } else { &code };
        let mutated =
            if mutator.below(2) == 0 { mutator.members(&code) } else { mutator.text(&code, donor) };
        let model = [&text[..start], &mutated, &text[end..]].concat();
        Sample { model, line: sample.line.clone() }
    };
    campaign("models", 100, draw, |Sample { model, line }| {
        let request = request_of(line).unwrap_or_default();
        is_answered(&report(&load(model), request, &mut Untimed))
    });
}

#[test]
fn a_mutated_text_of_any_production_is_loaded_and_served_to_an_editor() {
    let texts = ["productions.sysml", "valid_snippets.txt"]
        .map(|name| samples::file(&format!("core/syntax/tests/syntax/snippets/{name}")));
    let draw = |mutator: &mut Mutator| {
        let lines = Vec::from_iter(mutator.pick(&texts).lines());
        let stretch = lines[mutator.below(lines.len())..].iter().take(12).copied();
        let stretch = Vec::from_iter(stretch).join("\n");
        let cursor = [mutator.below(12), mutator.below(80)].map(|it| it as u32);
        (mutator.text(&stretch, &stretch), cursor)
    };
    campaign("productions", 50, draw, |(text, [line, column])| {
        let (workspace, lines) = (load(text), Lines::new(text));
        let file = workspace.sources()[0].name.clone();
        let (cursor, diagnostics) =
            (Cursor { file, line: *line, column: *column }, workspace.diagnostics());
        for at in diagnostics.iter().flat_map(|it| &it.location) {
            assert!(lines.offset(at.line, at.column).is_some(), "{at} is not in the text");
        }
        let needs = [
            Need::Description(cursor.clone()),
            Need::Completions(cursor),
            Need::Outline,
            Need::Fixes(diagnostics.clone()),
        ];
        for need in needs {
            workspace.look_up(Query { need, newer: None });
        }
        report(&workspace, Default::default(), &mut Untimed);
        diagnostics.iter().all(|it| it.code != "syntax")
    });
}
