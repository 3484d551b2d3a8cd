//! The library's scalar functions and constants.

use assay_model::{BinaryOp, ElementId, Expr as Written, ExprKind, Name, UnaryOp};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Block, Expr, Lowered, Op, Refusal, Stmt};

use super::Structure;
use crate::build;
use crate::term::{Denoted, Term};

fn operator(name: &str) -> Option<BinaryOp> {
    Some(match name {
        "+" => BinaryOp::Add,
        "-" => BinaryOp::Subtract,
        "*" => BinaryOp::Multiply,
        "/" | "rat" => BinaryOp::Divide,
        "%" => BinaryOp::Remainder,
        "**" | "^" | "pow" => BinaryOp::Power,
        "<" => BinaryOp::Less,
        "<=" => BinaryOp::LessOrEqual,
        ">" => BinaryOp::Greater,
        ">=" => BinaryOp::GreaterOrEqual,
        "==" | "===" | "equals" | "same" => BinaryOp::Equal,
        "!=" | "!==" => BinaryOp::NotEqual,
        "&" | "and" => BinaryOp::And,
        "|" | "or" => BinaryOp::Or,
        "xor" => BinaryOp::Xor,
        "implies" => BinaryOp::Implies,
        "??" => BinaryOp::Coalesce,
        ".." => BinaryOp::Range,
        _ => return None,
    })
}

/// Functions from a number with no dimension to another.
fn transcendental(name: &str) -> Option<Op> {
    Some(match name {
        "exp" => Op::Exp,
        "ln" | "log" => Op::Ln,
        "log10" => Op::Log10,
        "sin" => Op::Sin,
        "cos" => Op::Cos,
        "tan" => Op::Tan,
        "arcsin" | "asin" => Op::Asin,
        "arccos" | "acos" => Op::Acos,
        "arctan" | "atan" => Op::Atan,
        _ => return None,
    })
}

fn rounded(value: f64) -> Term {
    Term::one(Base::Real, Expr::Const(Value::rounded(value)))
}

impl Structure<'_> {
    /// `pi`, `e`, or a unit as the quantity of one such unit.
    pub(super) fn library_constant(
        &mut self,
        target: ElementId,
        place: Place,
    ) -> Lowered<Option<Term>> {
        if self.model.featuring(target).is_some() {
            return Ok(None);
        }
        Ok(match self.model.name(target) {
            _ if self.model.is_unit(target) && !self.model.element(target).is_definition => {
                let name = Name { target, qualifiers: Vec::new(), found_in: None };
                let unit = Written { kind: ExprKind::Name(name), place };
                Some(self.quantity(Term::integer(1), &unit, place)?)
            }
            Some("pi") => Some(rounded(std::f64::consts::PI)),
            Some("e") => Some(rounded(std::f64::consts::E)),
            Some("i") => Some(self.complex(Term::integer(0), Term::integer(1), place)?),
            _ => None,
        })
    }

    /// `None` for a function that is to be run from the library's own text.
    pub(super) fn built_in(
        &mut self,
        function: ElementId,
        operands: Vec<Denoted>,
        place: Place,
    ) -> Lowered<Option<Denoted>> {
        let name = self.model.0.name(function).unwrap_or_default();
        let is_of_vectors = self.model.qualified_name(function).starts_with("Vector");
        if let (Some(op), [left, right], false) = (operator(name), &operands[..], is_of_vectors) {
            return self
                .operate(op, (left.clone(), right.clone()), (place, place), place)
                .map(Some);
        }
        if let Some(iterated) = self.control_function(name, &operands, place)? {
            return Ok(Some(iterated.into()));
        }
        let terms = operands.into_iter().map(|operand| self.value_of(operand, place));
        // An operand that is no value, such as a calc, is for the library's text to use.
        let Ok(terms) = terms.collect::<Lowered<Vec<_>>>() else {
            return Ok(None);
        };
        let term = match is_of_vectors {
            true => self.vector_function(name, &terms, place)?,
            false => match self.sequence_function(name, &terms, place)? {
                Some(term) => Some(term),
                None => self.scalar_function(name, &terms, place)?,
            },
        };
        Ok(term.map(Denoted::from))
    }

    fn scalar_function(
        &mut self,
        name: &str,
        operands: &[Term],
        place: Place,
    ) -> Lowered<Option<Term>> {
        let of = |base, op, operands: Vec<Expr>| Term::one(base, build::apply(op, operands, place));
        Ok(Some(match (name, operands) {
            (_, [x]) => return self.function_of_one(name, x.clone(), place),
            ("min" | "max", [first, rest @ ..]) => {
                let op = if name == "min" { Op::Min } else { Op::Max };
                let mut extreme = self.numeric(first.clone(), place)?;
                for next in rest {
                    let next = self.numeric(next.clone(), place)?;
                    extreme = self.combine(op, extreme, next, place)?;
                }
                extreme
            }
            ("atan2", [y, x]) => {
                Term::one(Base::Real, self.combine(Op::Atan2, y.clone(), x.clone(), place)?.expr)
            }
            ("log", [x, base]) => {
                let (x, base) = (self.bare(x.clone(), place)?, self.bare(base.clone(), place)?);
                let logarithms = [x, base].map(|each| build::apply(Op::Ln, vec![each], place));
                of(Base::Real, Op::Divide, logarithms.into())
            }
            ("gcd", [left, right]) => {
                self.greatest_common_divisor(left.clone(), right.clone(), place)?
            }
            ("rect", [real, imaginary]) => self.complex(real.clone(), imaginary.clone(), place)?,
            ("polar", [length, angle]) => {
                let angle = self.bare(angle.clone(), place)?;
                let [real, imaginary] = [Op::Cos, Op::Sin].map(|op| {
                    self.arithmetic(
                        BinaryOp::Multiply,
                        length.clone(),
                        of(Base::Real, op, vec![angle.clone()]),
                        place,
                    )
                });
                self.complex(real?, imaginary?, place)?
            }
            ("ConvertQuantity", [quantity, unit]) => Term::one(
                unit.ty.base.clone(),
                self.convert(quantity.clone(), &unit.ty.base, place)?,
            ),
            ("Substring", [text, from, to]) => of(
                Base::Text,
                Op::Substring,
                vec![text.expr.clone(), from.expr.clone(), to.expr.clone()],
            ),
            _ => return Ok(None),
        }))
    }

    fn function_of_one(&mut self, name: &str, x: Term, place: Place) -> Lowered<Option<Term>> {
        let of = |base, op, operand: Expr| Term::one(base, build::apply(op, vec![operand], place));
        if let Some(op) = transcendental(name) {
            return Ok(Some(of(Base::Real, op, self.bare(x, place)?)));
        }
        if matches!(name, "re" | "im")
            || (matches!(name, "abs" | "arg") && self.complex_shape(&x).is_some())
        {
            return self.complex_function(name, &x, place).map(Some);
        }
        let is_text = x.ty.base == Base::Text;
        Ok(Some(match name {
            "-" => self.unary(UnaryOp::Minus, x, place)?,
            "+" => self.unary(UnaryOp::Plus, x, place)?,
            "not" => self.unary(UnaryOp::Not, x, place)?,
            "abs" => self.numeric(x, place)?.map(|value| build::apply(Op::Abs, vec![value], place)),
            "floor" | "ceil" | "ceiling" | "round" => {
                let op = match name {
                    "floor" => Op::Floor,
                    "round" => Op::Round,
                    _ => Op::Ceiling,
                };
                let x = self.numeric(x, place)?;
                of(if x.ty.base.unit().is_some() { x.ty.base } else { Base::Integer }, op, x.expr)
            }
            "sqrt" => match self.numeric(x, place)? {
                x if x.ty.base.unit().is_some() => {
                    let (unit, magnitude) = self.root_ready(x, 2, place)?;
                    self.tidy(build::apply(Op::Sqrt, vec![magnitude], place), unit, place)?
                }
                x if x.ty.base == Base::Nothing => of(Base::Nothing, Op::Sqrt, x.expr),
                x => of(Base::Real, Op::Sqrt, x.expr),
            },
            "deg" | "rad" => {
                let half_turn = (Term::integer(180), rounded(std::f64::consts::PI));
                let (to, from) = if name == "deg" { half_turn } else { (half_turn.1, half_turn.0) };
                let x = Term::one(Base::Real, self.bare(x, place)?);
                let scaled = self.arithmetic(BinaryOp::Multiply, x, to, place)?;
                self.arithmetic(BinaryOp::Divide, scaled, from, place)?
            }
            "log2" => return self.scalar_function("log", &[x, Term::integer(2)], place),
            "isZero" => Term::boolean(build::equal(self.numeric(x, place)?.expr, build::number(0))),
            "isUnit" => Term::boolean(build::equal(self.numeric(x, place)?.expr, build::number(1))),
            "numer" => of(Base::Integer, Op::Numerator, x.expr),
            "denom" => of(Base::Integer, Op::Denominator, x.expr),
            "Length" => of(Base::Integer, Op::Length, x.expr),
            "ToString" => match &x.ty.base {
                Base::Instance(_) => {
                    return Err(Refusal::unsupported("`ToString` of an object", place));
                }
                Base::Quantity(unit) => {
                    let unit = Expr::Const(Value::text(&format!(" [{unit}]")));
                    of(Base::Text, Op::ToText, x.expr)
                        .map(|text| build::apply(Op::Add, vec![text, unit], place))
                }
                _ => of(Base::Text, Op::ToText, x.expr),
            },
            "ToReal" | "ToRational" if is_text => of(Base::Real, Op::ParseNumber, x.expr),
            "ToReal" | "ToRational" | "ToDimensionOneValue" => {
                Term::one(Base::Real, self.numeric(x, place)?.expr)
            }
            "ToInteger" | "ToNatural" => self.whole_number(x, name == "ToNatural", place)?,
            "ToBoolean" => {
                let is = |word| build::equal(x.expr.clone(), Expr::Const(Value::text(word)));
                let neither =
                    Expr::Fail(build::error("`ToBoolean` needs \"true\" or \"false\"", place));
                Term::boolean(build::or(
                    is("true"),
                    build::choose(is("false"), build::FALSE, neither),
                ))
            }
            _ => return Ok(None),
        }))
    }

    /// A number loses its fraction. A string must spell an integer.
    fn whole_number(&mut self, x: Term, is_natural: bool, place: Place) -> Lowered<Term> {
        let is_text = x.ty.base == Base::Text;
        let number = match is_text {
            true => build::apply(Op::ParseNumber, vec![x.expr], place),
            false => self.numeric(x, place)?.expr,
        };
        let mut statements = Block::new();
        let number = self.hold(number, &mut statements);
        let is_negative = build::apply(Op::Less, vec![number.clone(), build::number(0)], place);
        let fail = |message| Expr::Fail(build::error(message, place));
        let toward_zero = |op| build::apply(op, vec![number.clone()], place);
        let below_zero = if is_natural {
            fail("`ToNatural` needs a number that is not negative")
        } else {
            toward_zero(Op::Ceiling)
        };
        let mut whole = build::choose(is_negative, below_zero, toward_zero(Op::Floor));
        if is_text {
            whole = build::choose(
                toward_zero(Op::IsInteger),
                whole,
                fail("the string does not spell an integer"),
            );
        }
        Ok(Term::one(Base::Integer, build::after(statements, whole)))
    }

    fn greatest_common_divisor(&mut self, left: Term, right: Term, place: Place) -> Lowered<Term> {
        let [a, b, rest] = [(); 3].map(|()| self.local());
        let step = vec![
            Stmt::SetLocal(
                rest,
                build::apply(Op::Remainder, vec![Expr::Local(a), Expr::Local(b)], place),
            ),
            Stmt::SetLocal(a, Expr::Local(b)),
            Stmt::SetLocal(b, Expr::Local(rest)),
        ];
        let euclid = vec![
            Stmt::SetLocal(a, self.bare(left, place)?),
            Stmt::SetLocal(b, self.bare(right, place)?),
            Stmt::While(build::not(build::equal(Expr::Local(b), build::number(0))), step, place),
        ];
        Ok(Term::one(
            Base::Real,
            build::after(euclid, build::apply(Op::Abs, vec![Expr::Local(a)], place)),
        ))
    }

    fn complex_function(&mut self, name: &str, x: &Term, place: Place) -> Lowered<Term> {
        let mut statements = Block::new();
        let [real, imaginary] = self.complex_parts(x, &mut statements, place);
        let part = match name {
            "re" => real,
            "im" => imaginary,
            "arg" => Term::one(Base::Real, self.combine(Op::Atan2, imaginary, real, place)?.expr),
            _ => {
                let parts = self.sequence(vec![real, imaginary], place)?;
                self.norm(&parts, place)?
            }
        };
        Ok(part.map(|expr| build::after(statements, expr)))
    }

    /// A vector is the sequence of its coordinates.
    fn vector_function(
        &mut self,
        name: &str,
        operands: &[Term],
        place: Place,
    ) -> Lowered<Option<Term>> {
        use BinaryOp::{Add, Divide, Multiply, Subtract};
        Ok(Some(match (name.trim_start_matches("cartesian"), operands) {
            ("VectorOf" | "CartesianVectorOf" | "CartesianThreeVectorOf", [coordinates]) => {
                coordinates.clone()
            }
            ("norm" | "Norm", [vector]) => self.norm(vector, place)?,
            ("inner" | "Inner", [left, right]) => self.inner_product(left, right, place)?,
            ("+", [left, right]) => self.pairwise(Add, left, right, place)?,
            ("-", [left, right]) => self.pairwise(Subtract, left, right, place)?,
            ("scalarVectorMult" | "ScalarVectorMult", [factor, vector])
            | ("vectorScalarMult" | "VectorScalarMult", [vector, factor]) => {
                self.scaled(Multiply, vector, factor, place)?
            }
            ("vectorScalarDiv", [vector, divisor]) => {
                self.scaled(Divide, vector, divisor, place)?
            }
            _ => {
                return Err(Refusal::unsupported(format!("the vector function `{name}`"), place));
            }
        }))
    }

    fn inner_product(&mut self, left: &Term, right: &Term, place: Place) -> Lowered<Term> {
        let products = self.pairwise(BinaryOp::Multiply, left, right, place)?;
        Ok(Term::one(products.ty.base, build::apply(Op::Sum, vec![products.expr], place)))
    }

    fn norm(&mut self, vector: &Term, place: Place) -> Lowered<Term> {
        let square = self.inner_product(vector, vector, place)?;
        let (unit, magnitude) = self.root_ready(square, 2, place)?;
        self.tidy(build::apply(Op::Sqrt, vec![magnitude], place), unit, place)
    }
}
