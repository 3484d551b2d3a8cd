//! From a model's places to a report's locations.

use std::cell::RefCell;
use std::collections::BTreeMap;

use assay_model::Model;
use assay_report::{Diagnostic, FileId, Lines, Location, Place, Problem, Source, Span};

pub(crate) struct Locator<'a> {
    model: &'a Model,
    sources: &'a [Source],
    lines: RefCell<BTreeMap<FileId, Lines<'a>>>,
}

impl<'a> Locator<'a> {
    pub fn new(model: &'a Model, sources: &'a [Source]) -> Self {
        Locator { model, sources, lines: RefCell::default() }
    }

    pub fn locate(&self, Place { file, span }: Place) -> Location {
        let name = self.model.file_name(file);
        let Some(source) = self.sources.get(file.0 as usize) else {
            // A library file, of which the text up to the place is enough.
            let before = Span { start: 0, ..span };
            let text = self.model.text(Place { file, span: before });
            return Lines::new(text).locate(name, span);
        };
        let mut lines = self.lines.borrow_mut();
        let lines = lines.entry(file);
        (lines.or_insert_with(|| Lines::new(&source.text))).locate(name, span)
    }

    pub fn diagnose(&self, problem: &Problem) -> Diagnostic {
        Diagnostic::new(problem, Some(self.locate(problem.place)))
    }
}
