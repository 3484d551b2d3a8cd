//! What the editor asks about a text, and is told.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Location, Source};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Query {
    pub need: Need,
    /// The model's files, if they have changed since they were loaded. The editor does not wait
    /// for a pause in the typing.
    pub newer: Option<Vec<Source>>,
}

/// Each has the reply of its name.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Description(Cursor),
    Completions(Cursor),
    Outline,
    Fixes(Vec<Diagnostic>),
    /// The edit that makes `text` the last member of the element named `owner`.
    Addition {
        owner: String,
        text: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Description(Option<Box<Description>>),
    Completions(Completions),
    Outline(Vec<Symbol>),
    /// One for each diagnostic, in their order.
    Fixes(Vec<Option<Fix>>),
    Addition(Result<Edit, String>),
}

/// The gap before a character, counted as in a [`Location`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cursor {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// Text to put in the place of a range, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    pub location: Location,
    pub text: String,
}

/// Edits to one file that mend one diagnostic. They do not overlap, and all count in the old text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// It only spells out what the text is already taken to mean. Any other fix is a guess.
    pub is_safe: bool,
}

impl Fix {
    /// The edits of the safe ones among a file's fixes, in order. Several may want one import.
    pub fn safe_edits<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for fix in fixes.filter(|fix| fix.is_safe) {
            if fix.edits.iter().all(|new| edits.iter().all(|old| !old.clashes_with(new))) {
                for edit in &fix.edits {
                    let position = edits.partition_point(|it| it.location <= edit.location);
                    edits.insert(position, edit.clone());
                }
            }
        }
        edits
    }
}

impl Edit {
    fn clashes_with(&self, other: &Edit) -> bool {
        let starts_before_end =
            |a: &Location, b: &Location| (a.line, a.column) < (b.end_line, b.end_column);
        let (own, theirs) = (&self.location, &other.location);
        self == other || starts_before_end(own, theirs) && starts_before_end(theirs, own)
    }
}

/// What a name in the text stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    /// Of the name that was asked about.
    pub location: Location,
    /// As in `attribute mass : MassValue`, with a type that it only inherits too.
    pub signature: String,
    /// The qualified name of what declares it.
    pub owner: Option<String>,
    /// Each has a label: `Value`, `Starts as`, `Default`, `Measures` or `Equals`.
    pub facts: Vec<(String, String)>,
    pub doc: Option<String>,
    /// `None` for an element of the library.
    pub definition: Option<Location>,
}

/// What the word before the cursor could become.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completions {
    /// The column at which that word starts.
    pub from: u32,
    pub options: Vec<Completion>,
    /// There are more, so a longer word must be asked about again.
    pub is_partial: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    /// As it must be written.
    pub text: String,
    /// Such as `part def`, `: Real` or `keyword`.
    pub detail: String,
    pub is_own: bool,
    /// The import that it needs.
    pub import: Option<Edit>,
}

/// A named element. An outline lists them in written order, file by file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    pub name: String,
    /// Such as `part def`.
    pub kind: String,
    /// How many symbols it lies inside.
    pub depth: u32,
    pub location: Location,
}
