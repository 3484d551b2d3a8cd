//! A lowered expression with its type.

use assay_runtime::Value;
use assay_runtime::ir::{Base, Class, Expr, Lowered, ObjectId, Type};

use super::build;

#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    pub ty: Type,
}

/// What an expression of the model stands for.
#[derive(Clone, Debug)]
pub enum Denoted {
    Value(Term),
    /// Parts, ports, steps, calcs or structured values that are known before anything runs.
    Instances(Vec<ObjectId>),
}

impl From<Term> for Denoted {
    fn from(term: Term) -> Self {
        let object = |value: &Value| match value {
            Value::Object(object) => Some(*object),
            _ => None,
        };
        let objects =
            (term.constant()).and_then(|value| value.elements().iter().map(object).collect());
        objects.map_or(Denoted::Value(term), Denoted::Instances)
    }
}

impl Term {
    pub fn one(base: Base, expr: Expr) -> Self {
        Term { expr, ty: Type::one(base) }
    }

    pub fn many(base: Base, expr: Expr) -> Self {
        Term { expr, ty: Type { base, many: true } }
    }

    pub fn boolean(expr: Expr) -> Self {
        Term::one(Base::Boolean, expr)
    }

    pub fn integer(value: i64) -> Self {
        Term::one(Base::Integer, build::number(value))
    }

    pub fn object(object: ObjectId) -> Self {
        let base = Base::Instance(vec![Class::Object(object)]);
        Term::one(base, Expr::Const(Value::Object(object)))
    }

    /// What was refused matters only if a run gets to it.
    pub fn deferred(lowered: Lowered<Term>) -> Self {
        lowered.unwrap_or_else(|refusal| {
            Term::one(Base::Nothing, Expr::Fail(refusal.into_fault().into()))
        })
    }

    pub fn constant(&self) -> Option<&Value> {
        build::constant(&self.expr)
    }

    pub fn is_zero(&self) -> bool {
        self.ty.base.is_bare_number() && self.constant().and_then(Value::as_i64) == Some(0)
    }

    /// The type, but nothing for a bare zero, which goes with any unit.
    pub fn weak_type(&self) -> Type {
        if self.is_zero() { Type::default() } else { self.ty.clone() }
    }

    pub fn map(self, change: impl FnOnce(Expr) -> Expr) -> Self {
        Term { expr: change(self.expr), ty: self.ty }
    }
}

impl Denoted {
    /// Whether both are lowered alike, and so are equal in every state.
    pub fn is_same(&self, other: &Denoted) -> bool {
        match (self, other) {
            (Denoted::Instances(one), Denoted::Instances(other)) => one == other,
            (Denoted::Value(one), Denoted::Value(other)) => {
                one.expr == other.expr && one.ty == other.ty
            }
            _ => false,
        }
    }
}
