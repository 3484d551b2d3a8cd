//! The browser host of the engines.
