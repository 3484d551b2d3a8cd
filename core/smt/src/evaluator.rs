//! Runs a program on values that depend on symbols, with the interpreter's meaning.
//!
//! Both ways of each test are followed, and then joined. A fault is no value: it is a condition
//! under which the path ends.

mod arithmetic;
mod calls;
mod expressions;
mod inputs;
mod interleaving;
mod operations;
mod path;
mod state;
mod statements;

use assay_report::Place;
use assay_runtime::ir::{Fault, FaultKind, FunctionId, LocalId, NoteId, Program, Stmt};
use assay_runtime::{Interpreter, System, Value};

use self::arithmetic::Arithmetic;
pub use self::arithmetic::Rounding;
pub(crate) use self::arithmetic::{ROUNDED_ARITHMETIC, unencodable};
use self::calls::Calls;
pub(crate) use self::inputs::{OPEN_OUTPUT, output_sort};
use self::path::Path;
pub(crate) use self::state::MESSAGE;
pub use self::state::State;
use crate::{Symbolic, Term, Terms};

/// Expressions and blocks inside each other, through calls. This fits a browser's stack.
const DEEPEST: u32 = 256;
/// The expressions and statements of one evaluation.
const MOST_WORK: u32 = 500_000;
/// The terms of one evaluator.
const MOST_TERMS: usize = 2_000_000;

/// A fault, and the condition under which it is the first that an evaluation meets.
#[derive(Clone, Debug, PartialEq)]
pub struct Raised {
    pub when: Term,
    pub fault: Fault,
    /// The interpreter would go on here, and it is the encoding that cannot.
    pub is_refusal: bool,
    /// The interpreter's message would quote values that are not known here.
    pub is_paraphrased: bool,
}

#[derive(Clone, Debug)]
pub struct Evaluation<T> {
    /// Means nothing where a fault is raised.
    pub value: T,
    /// At most one of them is raised.
    pub faults: Vec<Raised>,
}

impl<T> Evaluation<T> {
    /// Whether a fault that passes the test is raised.
    pub fn raises(&self, terms: &mut Terms, test: impl Fn(&Raised) -> bool) -> Term {
        terms.or(self.faults.iter().filter(|it| test(it)).map(|it| it.when))
    }

    /// Whether no fault is raised.
    pub fn is_defined(&self, terms: &mut Terms) -> Term {
        let fails = self.raises(terms, |_| true);
        terms.not(fails)
    }
}

/// All the paths through a block. New symbols make its choices, and so pick one path.
#[derive(Clone, Debug)]
pub struct Execution {
    /// The state in which the path ends, or else its fault.
    pub next: Evaluation<State>,
    /// The path ends in that state: it is neither disabled nor faulty.
    pub finishes: Term,
    /// Some path is not disabled, whichever the symbols pick.
    pub has_move: Term,
    /// Each note that such a path may pass, and whether it does.
    pub notes: Vec<(NoteId, Term)>,
}

pub struct Evaluator<'p> {
    pub terms: Terms,
    program: &'p Program,
    /// Computes what depends on no symbol and no state.
    interpreter: Interpreter<'p>,
    arithmetic: Arithmetic,
    calls: Calls,

    /// What the path has not written over.
    state: State,
    path: Path,
    faults: Vec<Raised>,
    /// The guard of each path that was disabled.
    disabled: Vec<Term>,
    notes: Vec<(NoteId, Term)>,
    /// The symbols of each choice.
    choices: Vec<Vec<Term>>,
    /// The lazy locals whose definitions are being evaluated, in this call.
    forcing: Vec<LocalId>,
    /// The latest place met, for a fault that has none of its own.
    place: Place,
    depth: u32,
    work: u32,
}

impl<'p> Evaluator<'p> {
    /// The interpreter must be one of the system.
    pub fn new(system: &'p System, interpreter: Interpreter<'p>, rounding: Rounding) -> Self {
        Evaluator {
            terms: Terms::default(),
            program: system.program(),
            interpreter,
            arithmetic: Arithmetic::new(rounding),
            calls: Calls::default(),
            state: State::initial(system.program()),
            path: Path::default(),
            faults: Vec::new(),
            disabled: Vec::new(),
            notes: Vec::new(),
            choices: Vec::new(),
            forcing: Vec::new(),
            place: Place::default(),
            depth: 0,
            work: 0,
        }
    }

    pub fn program(&self) -> &'p Program {
        self.program
    }

    /// Whether anything so far has computed with a rounded number.
    pub fn has_rounded(&self) -> bool {
        self.arithmetic.has_rounded || self.interpreter.has_rounded()
    }

    /// Whether `Rounding` has had a say in any term so far.
    pub fn has_approximated(&self) -> bool {
        self.arithmetic.has_approximated
    }

    /// As `Interpreter::evaluate`.
    pub fn evaluate(&mut self, state: &State, function: FunctionId) -> Evaluation<Symbolic> {
        self.within(state, |this| this.call(function, Vec::new()))
    }

    /// As `Interpreter::test`.
    pub fn test(&mut self, state: &State, function: FunctionId) -> Evaluation<Term> {
        self.within(state, |this| {
            let value = this.call(function, Vec::new());
            this.truth(&value)
        })
    }

    /// Evaluates a function that must give one number.
    pub fn number(&mut self, state: &State, function: FunctionId) -> Evaluation<Term> {
        self.within(state, |this| {
            let value = this.call(function, Vec::new());
            this.operate(|operation| operation.magnitude(&value))
        })
    }

    /// Whether two values are equal as the model's `==` has it.
    pub fn equal(&mut self, left: &Symbolic, right: &Symbolic) -> Term {
        self.operate(|operation| operation.equal(left, right))
    }

    /// Runs the program's start, or the body of a rule, where `given` holds.
    pub fn run(&mut self, state: &State, given: Term, block: &'p [Stmt]) -> Execution {
        let Evaluation { value: (next, finishes, has_move), faults } = self.within(state, |this| {
            this.path.guard = given;
            this.block(block);
            let has_move = this.escapes_disabling(given);
            (this.written_state(), this.path.guard, has_move)
        });
        let mut notes = std::mem::take(&mut self.notes);
        notes.iter_mut().for_each(|(_, passes)| *passes = self.terms.and([*passes, finishes]));
        Execution { next: Evaluation { value: next, faults }, finishes, has_move, notes }
    }

    fn within<T>(&mut self, state: &State, work: impl FnOnce(&mut Self) -> T) -> Evaluation<T> {
        (self.state, self.path, self.work) = (state.clone(), Path::default(), 0);
        self.disabled.clear();
        self.choices.clear();
        let value = work(self);
        Evaluation { value, faults: std::mem::take(&mut self.faults) }
    }

    /// Tries each way of each choice on which it depends whether the path is disabled.
    fn escapes_disabling(&mut self, given: Term) -> Term {
        let mut is_disabled = self.terms.or(std::mem::take(&mut self.disabled));
        for symbols in std::mem::take(&mut self.choices).into_iter().rev() {
            if self.terms.count() > MOST_TERMS {
                self.path.guard = given;
                self.refuse(Term::TRUE, "a move with so many choices");
                return given;
            }
            let preferring = |preferred: usize| {
                let wishes = symbols.iter().enumerate();
                let wishes = wishes.map(|(index, &it)| (it, Term::truth(index == preferred)));
                self.terms.substitute(is_disabled, &Vec::from_iter(wishes))
            };
            let ways = Vec::from_iter((0..=symbols.len()).map(preferring));
            is_disabled = self.terms.and(ways);
        }
        self.terms.unless(given, is_disabled)
    }

    /// Does one more piece of work, unless the path has ended or a limit ends it.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.work = self.work.saturating_add(1);
        if self.depth >= DEEPEST {
            self.refuse(Term::TRUE, "calls that nest so deep");
        } else if self.work > MOST_WORK || self.terms.count() > MOST_TERMS {
            self.refuse(Term::TRUE, "so long a computation");
        }
        if self.path.has_ended() {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }

    /// Ends the path where the condition holds.
    fn raise(&mut self, raised: Raised) {
        let condition = self.simplified(raised.when);
        let when = self.terms.and([self.path.guard, condition]);
        if when == Term::FALSE {
            return;
        }
        self.path.guard = self.terms.unless(self.path.guard, condition);
        match self.faults.last_mut() {
            Some(last) if (&last.fault, last.is_refusal) == (&raised.fault, raised.is_refusal) => {
                last.when = self.terms.or([last.when, when]);
            }
            _ => self.faults.push(Raised { when, ..raised }),
        }
    }

    fn fail(&mut self, when: Term, fault: &Fault) {
        if when != Term::FALSE {
            self.raise(Raised::new(when, fault.clone()));
        }
    }

    fn error(&mut self, when: Term, message: &str) {
        self.raise(Raised::error(when, message, self.place));
    }

    fn refuse(&mut self, when: Term, what: &str) {
        self.raise(Raised::refusal(when, what, self.place));
    }
}

impl Raised {
    fn new(when: Term, fault: Fault) -> Self {
        Raised { when, fault, is_refusal: false, is_paraphrased: false }
    }

    fn error(when: Term, message: &str, place: Place) -> Self {
        let fault = Fault { kind: FaultKind::Error, message: message.to_owned(), place };
        Raised { is_paraphrased: true, ..Raised::new(when, fault) }
    }

    pub(crate) fn refusal(when: Term, what: &str, place: Place) -> Self {
        let message = format!("{what} cannot be put to the solver");
        let fault = Fault { kind: FaultKind::Unsupported, message, place };
        Raised { is_refusal: true, ..Raised::new(when, fault) }
    }

    /// Whether the model goes wrong here. After any other fault, what follows is unknown.
    pub fn is_error(&self) -> bool {
        self.fault.kind == FaultKind::Error
    }
}

/// The value of an expression on a path that has ended.
fn nothing() -> Symbolic {
    Symbolic::known(Value::Unset)
}
