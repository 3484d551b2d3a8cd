//! Values that the solver may choose.

use assay_runtime::Value;
use assay_runtime::ir::{Base, Class, Program, Type};

use super::{Form, Symbolic};
use crate::{Sort, Term, Terms};

/// A record's type may hold itself.
const DEEPEST_RECORD: u32 = 4;

impl Symbolic {
    pub fn one_of(terms: &mut Terms, values: Vec<Value>) -> Symbolic {
        Symbolic::any_of(terms, values.into_iter().map(Symbolic::known).collect())
    }

    /// Any value of the type. `None` for a text or a sequence, and for a type that is not known.
    pub fn free(terms: &mut Terms, program: &Program, ty: &Type, label: &str) -> Option<Symbolic> {
        free(terms, program, ty, label, DEEPEST_RECORD)
    }

    pub(crate) fn any_of(terms: &mut Terms, values: Vec<Symbolic>) -> Symbolic {
        let (taken, _) = terms.pick(&vec![Term::TRUE; values.len()]);
        Symbolic::merge(terms, &Vec::from_iter(taken.into_iter().zip(values)))
    }
}

fn free(
    terms: &mut Terms,
    program: &Program,
    ty: &Type,
    label: &str,
    depth: u32,
) -> Option<Symbolic> {
    match &ty.base {
        _ if ty.many => None,
        Base::Boolean => {
            let truth = terms.symbol(Sort::Bool, label);
            Some(Symbolic::boolean(terms, truth))
        }
        Base::Integer => Some(Form::Number(terms.symbol(Sort::Int, label)).into()),
        Base::Real | Base::Quantity(_) => {
            Some(Form::Number(terms.symbol(Sort::Real, label)).into())
        }
        Base::Instance(classes) if !classes.is_empty() => {
            let instance = |class: &Class| match *class {
                Class::Object(object) => Some(Symbolic::known(Value::Object(object))),
                Class::Record(shape) => {
                    let field = |(name, ty): &(String, Type)| {
                        free(terms, program, ty, &format!("{label}.{name}"), depth.checked_sub(1)?)
                    };
                    let fields = program.shapes[shape.index()].fields.iter().map(field);
                    Some(Symbolic::record(shape, fields.collect::<Option<_>>()?))
                }
            };
            let instances = classes.iter().map(instance).collect::<Option<_>>()?;
            Some(Symbolic::any_of(terms, instances))
        }
        _ => None,
    }
}
