//! The external tools that a program calls.

#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
}
