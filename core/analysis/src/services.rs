//! The editor's services, on the resolved model.

mod complete;
mod describe;
mod document;
mod fixes;
mod outline;

use assay_model::{Element, Kind};
use assay_report::editing::{Edit, Need, Query, Reply};

use crate::Workspace;
use document::Document;

impl Workspace {
    pub fn look_up(&self, Query { need, newer }: Query) -> Reply {
        let reloaded = newer.map(|sources| Workspace::load(sources, self.is_strict()));
        let workspace = reloaded.as_ref().unwrap_or(self);
        match need {
            Need::Description(cursor) => {
                Reply::Description(describe::describe(workspace, &cursor).map(Box::new))
            }
            Need::Completions(cursor) => Reply::Completions(
                complete::complete(&workspace.model, &cursor).unwrap_or_default(),
            ),
            Need::Outline => Reply::Outline(outline::outline(workspace)),
            Need::Fixes(diagnostics) => Reply::Fixes(fixes::fixes(&workspace.model, &diagnostics)),
            Need::Addition { owner, text } => Reply::Addition(workspace.addition(&owner, &text)),
        }
    }

    fn addition(&self, owner: &str, text: &str) -> Result<Edit, String> {
        let id = self.model.find(owner)?;
        let document = Document::of(&self.model, self.model.element(id).place.file)
            .ok_or_else(|| format!("`{owner}` is in the library, which cannot be edited"))?;
        let edit = document.append(id, text);
        edit.ok_or_else(|| format!("`{owner}` has no body to add to: mend its text first"))
    }
}

/// The words that declare an element, such as `part def`.
fn kind_of(element: &Element) -> String {
    let word = match element.kind {
        Kind::Reference => "ref".to_owned(),
        Kind::Enumeration => "enum".to_owned(),
        Kind::UseCase => "use case".to_owned(),
        Kind::Other => "element".to_owned(),
        kind => format!("{kind:?}").to_lowercase(),
    };
    if element.is_definition && element.kind != Kind::Package { word + " def" } else { word }
}
