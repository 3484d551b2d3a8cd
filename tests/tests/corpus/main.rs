//! Runs on other people's models. Each test is skipped where the corpus is absent.

mod case;
mod contracts;
mod jobs;
mod longeron;
mod opensysml;
mod projects;
mod reduction;
mod semantifyr;
mod solving;
mod symbolic;
mod sysprose;
#[cfg(unix)]
mod tools;
