//! What the editor asks about a text, and is told.
