//! External tools.
