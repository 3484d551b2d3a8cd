//! The engines and services, each through the interface that hosts use.

mod console;
mod design;
mod editing;
mod hunting;
mod lessons;
mod reporting;
mod searching;
mod solving;
mod stated;
mod stepping;
mod symbolic;
mod temporal;
mod tools;
