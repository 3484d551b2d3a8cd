//! A property as a formula over its comparisons, each with a gauge of how near it is to flipping.
//!
//! Gauges only steer. A wrong one can cost a catch, and never a verdict.

use assay_report::Place;
use assay_runtime::ir::{Block, Expr, Function, FunctionId, LocalId, Op, Program};
use assay_runtime::{Number, Value};
use rustc_hash::FxHashSet;

use crate::hunting::bench::Target;

/// For one property: the gauges, the expressions that are looked into, and their depth.
const MOST_ATOMS: usize = 64;
const MOST_NODES: u32 = 4_000;
const DEEPEST: u32 = 48;

/// The gauges of one property that are in none of its formulas.
const MOST_INNER: usize = 12;

/// How far from flipping a comparison is taken to be where its gauge cannot be read.
const FAR: f64 = 1e30;

#[derive(Clone, Debug)]
pub enum Formula {
    Atom(usize),
    Not(Box<Formula>),
    /// True, with no part.
    All(Vec<Formula>),
    Any(Vec<Formula>),
    /// It has no gauge.
    Opaque,
}

#[derive(Clone, Debug)]
pub struct Atom {
    /// Gives the gap: the right side less the left.
    pub gauge: FunctionId,
    op: Op,
    pub bound: Option<Bound>,
}

/// What an atom says, where it compares one input with a constant.
#[derive(Clone, Debug)]
pub struct Bound {
    pub input: usize,
    pub value: Value,
    pub at: f64,
    /// The input is on the lesser side.
    is_upper: bool,
}

#[derive(Clone, Debug)]
pub struct Gauge {
    /// Those of the formulas, and comparisons and divisors within their operands.
    pub atoms: Vec<Atom>,
    /// The question's assumptions hold, and those of some clause.
    pub applies: Formula,
    /// Every clause's test is true.
    pub is_met: Formula,
    /// The question's assumptions hold, and some clause applies and is false.
    pub fails: Formula,
}

pub struct Gauges {
    /// By the name of the property.
    properties: Vec<(String, Gauge)>,
    unnamed: Gauge,
}

impl Gauges {
    /// With the program to which their functions have been added.
    pub fn of(program: &Program) -> (Program, Gauges) {
        let mut gauged = program.clone();
        let mut gauge = |target| {
            let (atoms, scopes, seen) = Default::default();
            let functions = &mut gauged.functions;
            Builder { program, functions, atoms, scopes, seen, inner: 0, nodes: 0, depth: 0 }
                .gauge(target)
        };
        let properties = program.properties.iter().map(|it| (it.name.clone(), gauge(Some(it))));
        let gauges = Gauges { properties: properties.collect(), unnamed: gauge(None) };
        (gauged, gauges)
    }

    pub fn of_target(&self, target: Target) -> &Gauge {
        let is_meant = |(name, _): &&(String, Gauge)| target.is_some_and(|it| it.name == *name);
        self.properties.iter().find(is_meant).map_or(&self.unnamed, |(_, gauge)| gauge)
    }

    pub fn all(&self) -> impl Iterator<Item = &Gauge> {
        self.properties.iter().map(|(_, gauge)| gauge)
    }
}

impl Gauge {
    /// Zero where the formula has the wanted truth. It grows with the gaps that must close for that.
    pub fn distance(&self, formula: &Formula, wanted: bool, gaps: &[f64]) -> f64 {
        let each = |parts: &[Formula]| {
            Vec::from_iter(parts.iter().map(|it| self.distance(it, wanted, gaps))).into_iter()
        };
        match (formula, wanted) {
            (Formula::Opaque, _) => 0.0,
            (Formula::Not(inner), _) => self.distance(inner, !wanted, gaps),
            (Formula::All(parts), true) | (Formula::Any(parts), false) => each(parts).sum(),
            (Formula::All(parts) | Formula::Any(parts), _) => {
                each(parts).fold(f64::INFINITY, f64::min)
            }
            (&Formula::Atom(atom), _) => {
                let gap = gaps[atom];
                let truth = match self.atoms[atom].op {
                    _ if gap.is_nan() => return FAR,
                    Op::Equal => gap == 0.0,
                    Op::LessOrEqual => gap >= 0.0,
                    _ => gap > 0.0,
                };
                if truth == wanted { 0.0 } else { (gap * gap).clamp(1.0 / FAR, FAR) }
            }
        }
    }

    /// Bounds on an input that follow from the formula's having the wanted truth.
    pub fn hull(&self, formula: &Formula, wanted: bool, input: usize) -> [f64; 2] {
        const ALL: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
        let each = |parts: &[Formula]| {
            Vec::from_iter(parts.iter().map(|it| self.hull(it, wanted, input))).into_iter()
        };
        match (formula, wanted) {
            (Formula::Opaque, _) => ALL,
            (Formula::Not(inner), _) => self.hull(inner, !wanted, input),
            (Formula::All(parts), true) | (Formula::Any(parts), false) => {
                each(parts).fold(ALL, |a, b| [a[0].max(b[0]), a[1].min(b[1])])
            }
            (Formula::All(parts) | Formula::Any(parts), _) => {
                let possible = each(parts).filter(|[low, high]| low <= high);
                possible.fold([ALL[1], ALL[0]], |a, b| [a[0].min(b[0]), a[1].max(b[1])])
            }
            (&Formula::Atom(atom), _) => match &self.atoms[atom] {
                Atom { bound: Some(bound), op, .. } if bound.input == input => match op {
                    Op::Equal if wanted => [bound.at; 2],
                    Op::Equal => ALL,
                    _ if bound.is_upper == wanted => [ALL[0], bound.at],
                    _ => [bound.at, ALL[1]],
                },
                _ => ALL,
            },
        }
    }
}

/// What must be repeated around a comparison, for it to mean the same on its own.
enum Scope<'p> {
    Call { parameters: &'p [LocalId], arguments: &'p [Expr], place: Place },
    Block(&'p Block),
}

struct Builder<'p> {
    program: &'p Program,
    functions: &'p mut Vec<Function>,
    atoms: Vec<Atom>,
    /// Outermost first.
    scopes: Vec<Scope<'p>>,
    /// The functions without parameters that have been searched for comparisons.
    seen: FxHashSet<FunctionId>,
    inner: usize,
    nodes: u32,
    depth: u32,
}

impl<'p> Builder<'p> {
    fn gauge(mut self, target: Target) -> Gauge {
        let program = self.program;
        let mut formula = |of: FunctionId| self.formula(&program.functions[of.index()].body);
        let assumed = program.freedom.assumptions.iter().map(|it| formula(it.test));
        let assumed = Formula::All(assumed.collect());
        let (mut applies, mut tests, mut fails) = (Vec::new(), Vec::new(), Vec::new());
        for clause in target.iter().flat_map(|it| it.clauses.iter().flatten()) {
            let assumption = clause.assumption.map_or(Formula::All(Vec::new()), &mut formula);
            let test = formula(clause.test);
            fails.push(Formula::All(vec![assumption.clone(), Formula::Not(test.clone().into())]));
            applies.push(assumption);
            tests.push(test);
        }
        let and_one_of = |parts: Vec<Formula>| match parts.is_empty() {
            true => assumed.clone(),
            false => Formula::All(vec![assumed.clone(), Formula::Any(parts)]),
        };
        let (applies, fails) = (and_one_of(applies), and_one_of(fails));
        Gauge { atoms: self.atoms, applies, is_met: Formula::All(tests), fails }
    }

    fn formula(&mut self, expr: &'p Expr) -> Formula {
        let formula = self.deeper(|this| match expr {
            Expr::Const(Value::Boolean(true)) => Formula::All(Vec::new()),
            Expr::Const(Value::Boolean(false)) => Formula::Any(Vec::new()),
            Expr::Apply(Op::Not, operands, _) => Formula::Not(this.formula(&operands[0]).into()),
            Expr::If(condition, then, otherwise) => {
                let parts = [condition, then, otherwise].map(|it| this.formula(it));
                conditional(parts)
            }
            _ => this.enter(expr, Self::formula).unwrap_or_else(|| {
                let atom = this.atom(expr);
                this.search_operands(expr);
                atom
            }),
        });
        formula.unwrap_or(Formula::Opaque)
    }

    /// Gauges the comparisons that decide between numbers, as in `if x > 3 ? a else b`.
    fn search(&mut self, expr: &'p Expr) {
        if let Expr::Call(function, arguments, _) = expr
            && arguments.is_empty()
            && !self.seen.insert(*function)
        {
            return;
        }
        self.deeper(|this| {
            this.inner_atom(expr);
            this.enter(expr, Self::search);
            this.search_operands(expr);
        });
    }

    /// A divisor is compared with zero too.
    fn inner_atom(&mut self, expr: &Expr) {
        let is_zero;
        let compared = match expr {
            Expr::Apply(Op::Divide | Op::Remainder, sides, place)
                if !matches!(sides[1], Expr::Const(_)) =>
            {
                let sides = vec![sides[1].clone(), Expr::Const(Value::integer(0))];
                is_zero = Expr::Apply(Op::Equal, sides, *place);
                &is_zero
            }
            _ => expr,
        };
        if comparison(compared).is_some() && self.inner < MOST_INNER {
            self.inner += 1;
            self.atom(compared);
        }
    }

    fn search_operands(&mut self, expr: &'p Expr) {
        if matches!(expr, Expr::Apply(..) | Expr::If(..) | Expr::Call(..)) {
            let mut operands = Vec::new();
            expr.push_operands(&mut operands);
            operands.into_iter().for_each(|it| self.search(it));
        }
    }

    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.nodes += 1;
        if self.nodes > MOST_NODES || self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    /// Works on the expression that this one stands for, if it stands for one.
    fn enter<T>(&mut self, expr: &'p Expr, work: fn(&mut Self, &'p Expr) -> T) -> Option<T> {
        let (scope, inner) = match expr {
            Expr::Require(inner, _) => (None, &**inner),
            Expr::Local(local) => (None, self.program.locals[local.index()].definition.as_ref()?),
            Expr::Block(statements, value) => (Some(Scope::Block(statements)), &**value),
            &Expr::Call(function, ref arguments, place) => {
                let Function { parameters, body, .. } = &self.program.functions[function.index()];
                (Some(Scope::Call { parameters, arguments, place }), body)
            }
            _ => return None,
        };
        let outside = self.scopes.len();
        self.scopes.extend(scope);
        let result = work(self, inner);
        self.scopes.truncate(outside);
        Some(result)
    }

    fn atom(&mut self, expr: &Expr) -> Formula {
        if self.atoms.len() == MOST_ATOMS {
            return Formula::Opaque;
        }
        let compared = comparison(expr);
        let op = compared.map_or(Op::Less, |(op, ..)| op);
        let number = |number| Box::new(Expr::Const(Value::integer(number)));
        let mut gap = Expr::If(expr.clone().into(), number((op != Op::Equal).into()), number(-1));
        if let Some((_, [left, right], place)) = compared {
            let is_number = Expr::Apply(Op::IsNumber, vec![left.clone()], place);
            let difference = Expr::Apply(Op::Subtract, vec![right.clone(), left.clone()], place);
            gap = Expr::If(is_number.into(), difference.into(), gap.into());
        }
        for scope in self.scopes.iter().rev() {
            gap = match *scope {
                Scope::Block(statements) => Expr::Block(statements.clone(), gap.into()),
                Scope::Call { parameters, arguments, place } => {
                    Expr::Call(add(self.functions, parameters, gap), arguments.to_vec(), place)
                }
            };
        }
        let bound = compared.and_then(|(_, [left, right], _)| {
            self.bound(left, right, true).or_else(|| self.bound(right, left, false))
        });
        self.atoms.push(Atom { gauge: add(self.functions, &[], gap), op, bound });
        Formula::Atom(self.atoms.len() - 1)
    }

    /// Looks through a conversion of units, and no further: that is the solver's rung.
    fn bound(&self, side: &Expr, other: &Expr, is_upper: bool) -> Option<Bound> {
        let constant = |expr: &Expr| match expr {
            Expr::Const(value) => value.as_number().map(Number::to_ratio),
            _ => None,
        };
        let (mut side, mut value) = (side, constant(other)?);
        for _ in 0..DEEPEST {
            side = match side {
                Expr::Require(inner, _) => inner,
                Expr::Call(function, arguments, _) if arguments.is_empty() => {
                    &self.program.functions[function.index()].body
                }
                Expr::Apply(Op::Multiply, factors, _) => {
                    value /= constant(&factors[1]).filter(num_traits::Signed::is_positive)?;
                    &factors[0]
                }
                Expr::Variable(variable) => {
                    let inputs = &self.program.freedom.inputs;
                    let input = inputs.iter().position(|it| it.variable == *variable)?;
                    let number = Number::exact(value);
                    let at = Some(number.to_f64()).filter(|at| at.abs() < super::ladder::HUGE)?;
                    return Some(Bound { input, value: Value::Number(number), at, is_upper });
                }
                _ => return None,
            };
        }
        None
    }
}

fn comparison(expr: &Expr) -> Option<(Op, &[Expr; 2], Place)> {
    match expr {
        Expr::Apply(op @ (Op::Less | Op::LessOrEqual | Op::Equal), sides, place) => {
            Some((*op, sides.as_slice().try_into().ok()?, *place))
        }
        _ => None,
    }
}

/// `and` and `or` are conditionals with a constant branch.
fn conditional([condition, then, otherwise]: [Formula; 3]) -> Formula {
    match (&then, &otherwise) {
        (_, Formula::Any(none)) if none.is_empty() => Formula::All(vec![condition, then]),
        (Formula::All(none), _) if none.is_empty() => Formula::Any(vec![condition, otherwise]),
        (_, Formula::All(none)) if none.is_empty() => {
            Formula::Any(vec![Formula::Not(condition.into()), then])
        }
        // A condition with parts would double in size at each level.
        _ if !matches!(condition, Formula::Atom(_)) => Formula::Opaque,
        _ => Formula::Any(vec![
            Formula::All(vec![condition.clone(), then]),
            Formula::All(vec![Formula::Not(condition.into()), otherwise]),
        ]),
    }
}

/// The new function shares locals with the one that it was cut from. Each is compiled on its own.
fn add(functions: &mut Vec<Function>, parameters: &[LocalId], body: Expr) -> FunctionId {
    functions.push(Function { name: "gauge".to_owned(), parameters: parameters.to_vec(), body });
    FunctionId::new(functions.len() - 1)
}
