//! Finds, before any query, an operation that has no term and that a free number can reach.

use assay_runtime::Value;
use assay_runtime::ir::{
    Expr, Fault, FunctionId, InputRange, LocalId, Op, Program, Stmt, VariableId,
};
use assay_runtime::passes::{expressions, heads, statements};
use rustc_hash::FxHashSet;

use crate::evaluator::{OPEN_OUTPUT, ROUNDED_ARITHMETIC, output_sort, unencodable};
use crate::{Raised, Term};

/// What may hold a number that is not known.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Variable(VariableId),
    Local(LocalId),
    Result(FunctionId),
    Messages,
}

/// Looks through the start, the rules and these functions, as `Rounding::Refused` would meet them.
pub fn screen(program: &Program, functions: &[FunctionId]) -> Result<(), Fault> {
    let code = Code::of(program, functions);
    let is_number = |range: &InputRange| range.choices().is_none();
    let inputs = program.freedom.inputs.iter().filter(|input| is_number(&input.range));
    let mut open = FxHashSet::from_iter(inputs.map(|input| Holder::Variable(input.variable)));
    loop {
        let flows = code.flows.iter();
        let reached = flows.filter(|(to, from)| !open.contains(to) && is_open(from, &open));
        match Vec::from_iter(reached.map(|(holder, _)| *holder)) {
            none if none.is_empty() => break,
            more => open.extend(more),
        }
    }
    code.applications.iter().find_map(|it| refusal(program, it, &open)).map_or(Ok(()), Err)
}

fn is_open(expr: &Expr, open: &FxHashSet<Holder>) -> bool {
    expressions(expr).any(|expr| match *expr {
        Expr::Variable(variable) => open.contains(&Holder::Variable(variable)),
        Expr::Local(local) => open.contains(&Holder::Local(local)),
        Expr::Call(function, ..) => open.contains(&Holder::Result(function)),
        Expr::PayloadAt(..) => open.contains(&Holder::Messages),
        Expr::Apply(Op::Tool(_), ..) => true,
        _ => false,
    })
}

fn refusal(program: &Program, expr: &Expr, open: &FxHashSet<Holder>) -> Option<Fault> {
    let Expr::Apply(op, operands, place) = expr else {
        return None;
    };
    let is_rounded = |it: &Expr| matches!(it, Expr::Const(value) if Value::is_rounded(value));
    let (what, telling) = match op {
        Op::Tool(tool) => {
            let outputs = &program.tools[tool.index()].outputs;
            let is_refused = outputs.iter().any(|output| output_sort(output).is_none());
            return is_refused.then(|| Raised::refusal(Term::TRUE, OPEN_OUTPUT, *place).fault);
        }
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Remainder => operands
            .iter()
            .any(is_rounded)
            .then(|| (ROUNDED_ARITHMETIC.to_owned(), &operands[..]))?,
        Op::Power => ("a power whose exponent is not known".to_owned(), operands.get(1..)?),
        Op::Sqrt | Op::Exp | Op::Ln | Op::Log10 | Op::Range | Op::ToText => {
            (unencodable(*op), &operands[..])
        }
        Op::Sin | Op::Cos | Op::Tan | Op::Asin | Op::Acos | Op::Atan | Op::Atan2 => {
            (unencodable(*op), &operands[..])
        }
        _ => return None,
    };
    let is_refused = telling.iter().any(|operand| is_open(operand, open));
    is_refused.then(|| Raised::refusal(Term::TRUE, &what, *place).fault)
}

/// All the code that can run.
#[derive(Default)]
struct Code<'p> {
    /// Each holder, with an expression whose value it may take.
    flows: Vec<(Holder, &'p Expr)>,
    applications: Vec<&'p Expr>,
    /// The functions and locals whose definitions have been taken in.
    entered: FxHashSet<Holder>,
    pending: Vec<&'p Expr>,
}

impl<'p> Code<'p> {
    fn of(program: &'p Program, functions: &[FunctionId]) -> Self {
        let mut code = Code::default();
        for body in program.rules.iter().map(|rule| &rule.body).chain([&program.start]) {
            code.assignments(body);
            code.pending.extend(statements(body).flat_map(heads));
        }
        functions.iter().for_each(|&function| code.call(program, function));
        while let Some(root) = code.pending.pop() {
            expressions(root).for_each(|expr| code.expr(program, expr));
        }
        code
    }

    fn expr(&mut self, program: &'p Program, expr: &'p Expr) {
        match expr {
            Expr::Apply(..) => self.applications.push(expr),
            Expr::Block(block, _) => self.assignments(block),
            Expr::Iterate(_, local, sequence, _) => {
                self.flows.push((Holder::Local(*local), sequence))
            }
            Expr::Local(local) => {
                let definition = program.locals[local.index()].definition.iter();
                definition.for_each(|it| self.enter(Holder::Local(*local), it));
            }
            Expr::Call(function, arguments, _) => {
                let parameters = program.functions[function.index()].parameters.iter();
                self.flows.extend(parameters.map(|&it| Holder::Local(it)).zip(arguments));
                self.call(program, *function);
            }
            _ => {}
        }
    }

    fn call(&mut self, program: &'p Program, function: FunctionId) {
        self.enter(Holder::Result(function), &program.functions[function.index()].body);
    }

    fn enter(&mut self, holder: Holder, definition: &'p Expr) {
        if self.entered.insert(holder) {
            self.flows.push((holder, definition));
            self.pending.push(definition);
        }
    }

    fn assignments(&mut self, block: &'p [Stmt]) {
        self.flows.extend(statements(block).filter_map(|statement| match statement {
            Stmt::Set(variable, value) => Some((Holder::Variable(*variable), value)),
            Stmt::SetLocal(local, value) | Stmt::ForEach(local, value, _) => {
                Some((Holder::Local(*local), value))
            }
            Stmt::Enqueue(_, _, payload, _) => Some((Holder::Messages, payload)),
            _ => None,
        }));
    }
}
