//! What a report calls states and values.

use assay_report::{Cell, Values};
use assay_runtime::ir::{Base, Fault, FaultKind, Observable, Program, StateId, Type};
use assay_runtime::{Interpreter, Number, Shown, Value};
use rustc_hash::FxHashMap;

/// The most names that a sentence lists.
const NAMES_LISTED: usize = 8;

/// Each state's object, and the shortest tail of its path that no other state of that object has.
pub struct StateNames {
    names: Vec<String>,
    is_leaf: Vec<bool>,
}

impl StateNames {
    pub fn of(program: &Program) -> Self {
        let states = &program.chart.states;
        // For each state, the tails of its path, shortest first.
        let mut tails: Vec<Vec<String>> = Vec::new();
        for state in states {
            let above = state.parent.map_or(&[][..], |parent| &tails[parent.index()]);
            let longer = above.iter().map(|tail| format!("{tail}.{}", state.name));
            tails.push([state.name.clone()].into_iter().chain(longer).collect());
        }
        let mut uses: FxHashMap<(&str, &str), usize> = FxHashMap::default();
        for (state, tails) in states.iter().zip(&tails) {
            for tail in tails {
                *uses.entry((&state.object, tail)).or_default() += 1;
            }
        }
        let mut taken: FxHashMap<String, usize> = FxHashMap::default();
        let names = states.iter().zip(&tails).map(|(state, tails)| {
            let unique =
                (tails.iter()).find(|tail| uses[&(state.object.as_str(), tail.as_str())] == 1);
            let tail = unique.unwrap_or(&tails[tails.len() - 1]);
            let name = match state.object.as_str() {
                "" => tail.clone(),
                object => format!("{object}.{tail}"),
            };
            match *taken.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => name,
                count => format!("{name} #{count}"),
            }
        });
        let mut is_leaf = vec![true; states.len()];
        for parent in states.iter().filter_map(|state| state.parent) {
            is_leaf[parent.index()] = false;
        }
        StateNames { names: names.collect(), is_leaf }
    }

    pub fn get(&self, state: StateId) -> &str {
        &self.names[state.index()]
    }

    pub fn all(&self, states: &[StateId]) -> Vec<String> {
        (states.iter().map(|&it| self.get(it).to_owned())).collect()
    }

    /// The active states of the loaded state that have no states inside them.
    pub fn leaves(&self, interpreter: &Interpreter) -> Vec<StateId> {
        interpreter.active_states().filter(|&state| self.is_leaf[state.index()]).collect()
    }
}

/// Names in a sentence, such as `` `a`, `b` and 3 more ``.
pub fn listed(names: &[String]) -> String {
    let mut words: Vec<_> =
        (names.iter().take(NAMES_LISTED)).map(|name| format!("`{name}`")).collect();
    if names.len() > NAMES_LISTED {
        words.push(format!("{} more", names.len() - NAMES_LISTED));
    }
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} and {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `None` where there is no value to show.
pub fn show(
    program: &Program,
    observable: &Observable,
    reading: &Result<Value, Fault>,
) -> Option<assay_report::Value> {
    match reading {
        Ok(Value::Unset) => None,
        Ok(value) => Some(shown_value(program, value, &observable.ty)),
        Err(fault) if matches!(fault.kind, FaultKind::Unvalued(_)) => None,
        Err(fault) => Some(assay_report::Value {
            text: format!("no value: {}", fault.message),
            ..Default::default()
        }),
    }
}

pub fn shown(
    program: &Program,
    observables: &[Observable],
    readings: &[Result<Value, Fault>],
) -> Values {
    let entry =
        |(it, reading): (&Observable, _)| Some((it.name.clone(), show(program, it, reading)?));
    observables.iter().zip(readings).filter_map(entry).collect()
}

pub fn shown_value(program: &Program, value: &Value, ty: &Type) -> assay_report::Value {
    convert(program.show(value, ty), value)
}

fn convert(mut shown: Shown, value: &Value) -> assay_report::Value {
    if let Some(unit) = &shown.unit
        && let Some(magnitude) = shown.text.strip_suffix(&format!(" [{unit}]"))
    {
        shown.text.truncate(magnitude.len());
    }
    let items = shown.items.into_iter().zip(value.elements());
    let items = items.map(|(item, value)| convert(item, value));
    assay_report::Value {
        text: shown.text,
        number: shown.number,
        unit: shown.unit,
        items: matches!(value, Value::Sequence(_)).then(|| items.collect()),
        rounded: value.is_rounded(),
    }
}

pub fn unit_of(ty: &Type) -> Option<String> {
    match &ty.base {
        Base::Quantity(unit) if !unit.symbols.is_empty() => Some(unit.to_string()),
        _ => None,
    }
}

/// A value in a table, whose column names the unit.
pub fn cell(program: &Program, ty: &Type, value: &Value) -> Cell {
    match (value, value.as_number().map(Number::to_f64)) {
        (_, Some(number)) if number.is_finite() => Cell::Number(number),
        (Value::Boolean(truth), _) => Cell::Boolean(*truth),
        (Value::Unset, _) => Cell::Empty,
        _ => Cell::Text(program.show(value, ty).text.into()),
    }
}
