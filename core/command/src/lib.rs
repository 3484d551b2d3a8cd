//! The words of the command line and the console, and the requests that they spell.
//!
//! It knows no model and opens no file, so that a browser can load it alone.

pub mod arguments;
pub mod console;
mod request;
