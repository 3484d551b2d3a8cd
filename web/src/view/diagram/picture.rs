//! Boxes and arrows with all their text and marks, and no places yet.

use assay_report::{Location, Step, Witness};
use leptos::prelude::*;

const LONGEST_LABEL: usize = 36;
const MOST_STEP_NUMBERS: usize = 3;

pub struct Picture {
    /// Each comes after its parent.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    /// For a reader who cannot see it.
    pub description: String,
}

/// A box. With other shapes in it, it is a frame.
#[derive(Clone, Default)]
pub struct Shape {
    /// An index in `shapes`.
    pub parent: Option<usize>,
    pub label: String,
    /// Further lines under the label.
    pub details: Vec<String>,
    /// A word or two that say in text what its style shows.
    pub tag: String,
    /// All of its text, unshortened.
    pub title: String,
    pub classes: Vec<&'static str>,
    /// An arrow from a dot leads to it.
    pub is_initial: bool,
    pub form: Form,
    pub tokens: Option<Signal<u32>>,
    pub click: Click,
    pub lit: Lit,
}

/// Only a box shows its label.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Box,
    Dot,
    RingedDot,
    Bar,
    Diamond,
}

#[derive(Clone, Default)]
pub struct Arrow {
    /// An index in `shapes`, as `target` is.
    pub source: usize,
    pub target: usize,
    pub caption: String,
    pub title: String,
    pub classes: Vec<&'static str>,
    pub click: Click,
    pub lit: Lit,
}

#[derive(Clone, Default)]
pub enum Click {
    #[default]
    Nothing,
    Reveal(Location),
    /// Puts a component's number in the signal.
    Open(RwSignal<Option<u32>>, u32),
}

impl Click {
    pub fn to(location: &Option<Location>) -> Click {
        location.clone().map_or(Click::Nothing, Click::Reveal)
    }
}

/// Which picked steps light a shape or an arrow.
#[derive(Clone, Default)]
pub enum Lit {
    #[default]
    Never,
    InState(String),
    ByTransition(u32),
    ByOneOf(Vec<Step>),
}

impl Lit {
    pub fn is_by(&self, step: &Step) -> bool {
        match self {
            Lit::Never => false,
            Lit::InState(name) => step.states.contains(name),
            Lit::ByTransition(index) => step.transitions.contains(index),
            Lit::ByOneOf(steps) => steps.contains(step),
        }
    }
}

pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The steps of the run that take an arrow, and then its label.
pub fn caption(steps: &[u32], label: &str) -> String {
    let mut numbers = Vec::from_iter(steps.iter().map(u32::to_string));
    if numbers.len() > MOST_STEP_NUMBERS {
        numbers.splice(MOST_STEP_NUMBERS.., ["…".to_owned()]);
    }
    let lead = if numbers.is_empty() { String::new() } else { format!("({})", numbers.join(",")) };
    format!("{lead} {}", shortened(label)).trim().to_owned()
}

/// The number of the first step that a run repeats for ever.
pub fn cycle_start(run: Option<&Witness>) -> Option<u32> {
    Some(run?.steps.get(run?.loop_start? as usize)?.number)
}
