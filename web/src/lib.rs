//! The workbench page.
