//! A state with its data's numbers left open: the tokens, active states, timers, queues and flags.

use assay_runtime::Value;
use assay_runtime::ir::{Program, ShapeId, VariableRole};

use crate::evaluator::MESSAGE;
use crate::symbolic::Form;
use crate::{Model, Sort, Symbolic, Term, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outline {
    Known(Value),
    /// Any exact number of this sort.
    Number(Sort),
    Record(ShapeId, Vec<Outline>),
    Sequence(Vec<Outline>),
}

impl Outline {
    /// Of the value that a cell of a state has in the model.
    pub fn of_cell(
        program: &Program,
        terms: &Terms,
        model: &Model,
        cell: (usize, &Symbolic),
    ) -> Self {
        let role = program.variables.get(cell.0).map(|variable| variable.role);
        let is_control = matches!(role, Some(VariableRole::Control | VariableRole::Time));
        Outline::of(terms, model, cell.1, is_control)
    }

    fn of(terms: &Terms, model: &Model, value: &Symbolic, keeps_numbers: bool) -> Self {
        let form = model.form(value);
        let is_tag = |index| form.shape() == Some(MESSAGE) && index == 0;
        let part = |(index, part)| Outline::of(terms, model, &part, is_tag(index));
        let parts = form.parts().into_iter().enumerate().map(part).collect();
        match (form.as_known(), sort(terms, form), form.shape()) {
            (Some(known), Some(_), _) if keeps_numbers => Outline::Known(known.clone()),
            (_, Some(sort), _) => Outline::Number(sort),
            (_, _, Some(shape)) => Outline::Record(shape, parts),
            (Some(known), ..) if form.length().is_none() => Outline::Known(known.clone()),
            _ => Outline::Sequence(parts),
        }
    }

    /// Whether the value has this outline.
    pub fn fits(&self, terms: &mut Terms, value: &Symbolic) -> Term {
        let mut ways = Vec::new();
        for (guard, form) in value.cases().iter() {
            if self.admits(terms, form) {
                let parts = self.parts().iter().zip(form.parts());
                let mut all =
                    Vec::from_iter(parts.map(|(outline, part)| outline.fits(terms, &part)));
                all.push(*guard);
                ways.push(terms.and(all));
            }
        }
        terms.or(ways)
    }

    /// Whatever its parts are.
    pub fn admits(&self, terms: &Terms, form: &Form) -> bool {
        match self {
            Outline::Known(value) => form.as_known() == Some(value),
            Outline::Number(widest) => sort(terms, form).is_some_and(|sort| sort <= *widest),
            Outline::Record(shape, fields) => {
                form.shape() == Some(*shape) && form.parts().len() == fields.len()
            }
            Outline::Sequence(elements) => form.length() == Some(elements.len()),
        }
    }

    /// Any value with this outline, where `number` gives a symbol for each number in turn.
    pub fn filled(&self, number: &mut impl FnMut(Sort) -> Term) -> Symbolic {
        let parts = self.parts().iter().map(|part| part.filled(number)).collect();
        match self {
            Outline::Known(value) => Symbolic::known(value.clone()),
            Outline::Number(sort) => Form::Number(number(*sort)).into(),
            Outline::Record(shape, _) => Symbolic::record(*shape, parts),
            Outline::Sequence(_) => Symbolic::sequence(parts),
        }
    }

    fn parts(&self) -> &[Outline] {
        match self {
            Outline::Record(_, parts) | Outline::Sequence(parts) => parts,
            Outline::Known(_) | Outline::Number(_) => &[],
        }
    }
}

/// Of an exact number.
fn sort(terms: &Terms, form: &Form) -> Option<Sort> {
    match form {
        Form::Number(number) => Some(terms.sort(*number)),
        _ => form
            .as_known()?
            .as_exact()
            .map(|it| if it.is_integer() { Sort::Int } else { Sort::Real }),
    }
}
