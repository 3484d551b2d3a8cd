//! The console's commands.
