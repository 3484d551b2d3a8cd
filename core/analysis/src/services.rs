//! The editor's services, on the resolved model.
