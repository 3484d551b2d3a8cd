//! The named elements of the user's files.

use assay_model::Role;
use assay_report::editing::Symbol;

use super::kind_of;
use crate::Workspace;

pub fn outline(workspace: &Workspace) -> Vec<Symbol> {
    let (model, locator) = (&workspace.model, workspace.locator());
    let mut pending: Vec<_> = model.roots().iter().rev().map(|&root| (root, 0)).collect();
    let mut symbols = Vec::new();
    while let Some((id, depth)) = pending.pop() {
        let element = model.element(id);
        let is_local = matches!(element.role, Role::Payload | Role::LoopVariable);
        let name = model.name(id).filter(|_| !is_local);
        symbols.extend(name.map(|name| Symbol {
            name: name.to_owned(),
            kind: kind_of(element),
            depth,
            location: locator.locate(element.name_place),
        }));
        let inner = depth + u32::from(name.is_some());
        pending.extend(model.members(id).iter().rev().map(|&member| (member, inner)));
    }
    symbols
}
