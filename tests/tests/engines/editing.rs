//! The editor's services.
