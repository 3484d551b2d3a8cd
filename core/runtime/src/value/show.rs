//! Values and notes in the model's words.

use super::Value;
use crate::ir::{Base, Note, NoteId, Program, Type};

/// A value as a report gives it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shown {
    /// Whole, with the unit: `1490 [g]`.
    pub text: String,
    /// The nearest float, unless that is infinite.
    pub number: Option<f64>,
    pub unit: Option<String>,
    /// The elements of a sequence.
    pub items: Vec<Shown>,
}

impl Program {
    pub fn show(&self, value: &Value, ty: &Type) -> Shown {
        let mut shown = Shown::default();
        shown.text = match value {
            Value::Unset => "unset".to_owned(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Text(text) => quote(text),
            Value::Object(object) => self.objects[object.index()].clone(),
            Value::Number(number) => {
                shown.number = Some(number.to_f64()).filter(|float| float.is_finite());
                if let Base::Quantity(unit) = &ty.base
                    && !unit.symbols.is_empty()
                {
                    shown.unit = Some(unit.to_string());
                }
                match &shown.unit {
                    Some(unit) => format!("{number} [{unit}]"),
                    None => number.to_string(),
                }
            }
            Value::Record(shape, values) => {
                let shape = &self.shapes[shape.index()];
                let fields = (shape.fields.iter().zip(values.iter()))
                    .filter(|(_, value)| **value != Value::Unset)
                    .map(|((name, ty), value)| format!("{name} = {}", self.show(value, ty).text));
                match fields.collect::<Vec<_>>().as_slice() {
                    [] => shape.name.clone(),
                    fields => format!("{}({})", shape.name, fields.join(", ")),
                }
            }
            Value::Sequence(elements) if elements.is_empty() => "null".to_owned(),
            Value::Sequence(elements) => {
                shown.items = elements.iter().map(|item| self.show(item, ty)).collect();
                let texts: Vec<&str> = shown.items.iter().map(|item| item.text.as_str()).collect();
                format!("({})", texts.join(", "))
            }
        };
        shown
    }

    /// The note's phrase, with its value in place.
    pub fn phrase(&self, note: NoteId, value: Option<&Value>) -> String {
        let note = &self.notes[note.index()];
        let shown = value.map(|value| self.show(value, &note.value_type).text);
        (note.text).replace(Note::VALUE, shown.as_deref().unwrap_or("…"))
    }
}

/// As a string literal.
fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            _ if character.is_control() => literal.extend(character.escape_default()),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

/// A value cut short for a message, where no program is at hand to name its objects.
pub(crate) fn brief(value: &Value) -> String {
    const CHARACTERS: usize = 40;
    const ELEMENTS: usize = 4;
    let cut = |text: &str| match text.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    match value {
        Value::Unset => "unset".to_owned(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Number(number) => cut(&number.to_string()),
        Value::Text(text) => quote(&cut(text)),
        Value::Object(_) | Value::Record(..) => "<an instance>".to_owned(),
        Value::Sequence(elements) if elements.is_empty() => "null".to_owned(),
        Value::Sequence(elements) => {
            let first: Vec<String> = elements.iter().take(ELEMENTS).map(brief).collect();
            let rest = if elements.len() > ELEMENTS { ", …" } else { "" };
            format!("({}{rest})", first.join(", "))
        }
    }
}
