//! The editor's services, which the worker that holds the model provides.

use assay_report::Diagnostic;
use assay_report::editing::{Fix, Need, Query, Reply};
use leptos::prelude::*;

use super::{Checker, Project};

/// The first diagnostics get fixes. Mending those brings up the next.
const MOST_FIXES: usize = 200;

#[derive(Default)]
struct Fixes {
    revision: u32,
    found: Vec<(Diagnostic, Fix)>,
}

#[derive(Clone, Copy)]
pub struct Services {
    project: Project,
    checker: Checker,
    fixes: RwSignal<Fixes>,
}

impl Services {
    pub fn new(project: Project, checker: Checker) -> Self {
        let services = Services { project, checker, fixes: RwSignal::default() };
        Effect::new(move || {
            let reading = checker.reading.read();
            let diagnostics = Vec::from_iter(reading.diagnostics.iter().take(MOST_FIXES).cloned());
            if !diagnostics.is_empty() && reading.revision == services.revision() {
                services.find_fixes(diagnostics);
            }
        });
        services
    }

    /// Asks about the text as it is now. The reply is `None` if the text changes first, or if
    /// there is no worker to ask.
    pub fn look_up(self, need: Need, on_reply: impl FnOnce(Option<Reply>) + 'static) {
        let revision = self.revision();
        let is_read = self.checker.reading.read_untracked().revision == revision;
        let query = Query { need, newer: (!is_read).then(|| self.project.sources()) };
        let pass_on =
            move |reply: Option<Reply>| on_reply(reply.filter(|_| self.revision() == revision));
        self.checker.look_up(&query, Box::new(pass_on));
    }

    pub fn fix_for(self, diagnostic: &Diagnostic) -> Option<Fix> {
        let fixes = self.fixes.read();
        fixes.found.iter().find(|(it, _)| it == diagnostic).map(|(_, fix)| fix.clone())
    }

    /// The fixes for the shown file that leave its meaning as it is.
    pub fn safe_fixes(self) -> Vec<Fix> {
        let (fixes, file) = (self.fixes.read(), self.project.shown_name());
        let is_here = |fix: &&Fix| fix.edits.iter().all(|it| it.location.file == file);
        let all = fixes.found.iter().map(|(_, fix)| fix);
        all.filter(|fix| fix.is_safe).filter(is_here).cloned().collect()
    }

    pub fn are_fixes_current(self) -> bool {
        self.fixes.read().revision == self.project.revision()
    }

    fn find_fixes(self, diagnostics: Vec<Diagnostic>) {
        self.look_up(Need::Fixes(diagnostics.clone()), move |reply| {
            if let Some(Reply::Fixes(fixes)) = reply {
                let found = diagnostics.into_iter().zip(fixes);
                let found = found.filter_map(|(diagnostic, fix)| Some((diagnostic, fix?)));
                self.fixes.set(Fixes { revision: self.revision(), found: found.collect() });
            }
        });
    }

    fn revision(self) -> u32 {
        untrack(|| self.project.revision())
    }
}
