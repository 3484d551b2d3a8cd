//! Runs on other people's models. Each test is skipped where the corpus is absent.

mod case;
mod jobs;
mod opensysml;
mod projects;
mod solving;
mod symbolic;
#[cfg(unix)]
mod tools;
