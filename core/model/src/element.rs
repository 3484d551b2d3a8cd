//! Elements: what a declaration says, before any name in it is resolved.

use assay_report::Place;
use assay_syntax::{Direction, Kind, Modifiers, Role};

/// An element of the user's files or of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementId(pub(crate) u32);

#[derive(Clone, Debug)]
pub struct Element {
    pub kind: Kind,
    /// A definition or classifier. Anything else but a package is a usage or feature.
    pub is_definition: bool,
    /// As declared, without quotes. `Model::name` also knows the name taken from a redefinition.
    pub declared_name: Option<String>,
    pub short_name: Option<String>,
    /// `None` at the top level of a file.
    pub owner: Option<ElementId>,
    pub role: Role,
    pub direction: Option<Direction>,
    pub modifiers: Modifiers,
    pub in_library: bool,
    /// The whole declaration.
    pub place: Place,
    /// The name, or the leading keyword of an anonymous element.
    pub name_place: Place,
}
