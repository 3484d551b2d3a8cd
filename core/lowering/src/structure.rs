//! Lowers what has a value: features of instances, expressions and calcs.
//!
//! Nothing is lowered until something asks for it, so a fault in one declaration stops only the
//! questions that depend on it.

mod arithmetic;
mod bindings;
mod calls;
mod conform;
mod expressions;
mod failures;
mod features;
mod freedom;
mod functions;
mod implied;
mod labels;
mod likeness;
mod metadata;
mod mistypes;
mod names;
mod objects;
mod outreach;
mod parts;
mod portions;
mod precedence;
mod records;
mod requirements;
mod sequences;
mod steps;
mod storage;
mod temporal;
mod tools;
mod units;

use std::cell::OnceCell;
use std::rc::Rc;

use assay_model::ElementId;
use assay_report::{Place, Problem};
use rustc_hash::FxHashMap;

use bindings::Relations;
pub use names::Scope;
pub use requirements::Obligation;
pub use units::seconds;

use assay_runtime::Value;
use assay_runtime::ir::{
    Block, Expr, Function, FunctionId, Local, LocalId, Lowered, ObjectId, Program, Refusal, Stmt,
    Type, Variable, VariableId, VariableRole,
};

use super::build;
use super::declared::Declared;
use super::facts::Facts;
use super::instances::{Instance, Instances, Location, Origin, WORLD};
use super::term::{Denoted, Term};

/// How deep expressions, features and calcs may lie inside one another. A browser's stack is small.
const DEEPEST: u32 = 700;

/// One pass over the structure of a subject.
pub struct Structure<'a> {
    pub model: Declared<'a>,
    pub instances: &'a mut Instances,
    pub facts: &'a mut Facts,
    pub program: Program,
    /// Names are shown relative to this.
    pub subject: ObjectId,
    /// Values from the question, or arguments of a call. They take the place of what is declared.
    pub given: FxHashMap<Location, Given>,
    /// Those of them that the question names.
    pub settings: Vec<Location>,
    /// The payload of the transition that is being lowered.
    pub payloads: FxHashMap<Location, Term>,
    /// What a requirement is judged on, where the model does not say so in the requirement itself.
    pub satisfiers: FxHashMap<ObjectId, ObjectId>,
    /// Features that cannot be read, because a behaviour that may write them was refused.
    pub withheld: Option<(Vec<ElementId>, Refusal)>,
    freeing: freedom::Freeing,
    /// For each function that stands for an `eventually`, what is to be possible.
    pub possibilities: FxHashMap<FunctionId, Expr>,
    /// `None` while the feature is being lowered.
    read: FxHashMap<Location, Option<Lowered<Denoted>>>,
    slots: FxHashMap<Location, storage::Slot>,
    within_steps: OnceCell<FxHashMap<ObjectId, Vec<Location>>>,
    frames: FxHashMap<ObjectId, Frame>,
    calls: FxHashMap<ObjectId, calls::Call>,
    inlined: FxHashMap<Place, u32>,
    /// The instances that are being copied into records, outermost first.
    copying: Vec<ObjectId>,
    relations: FxHashMap<Option<ElementId>, Rc<Relations>>,
    flaws: FxHashMap<ElementId, Option<&'a Problem>>,
    depth: u32,
}

#[derive(Clone)]
pub enum Given {
    Denoted(Denoted),
    Written(Scope, Rc<assay_model::Expr>),
}

/// How the features of an instance that lasts for one call get their values.
enum Frame {
    /// When they are first read, if ever.
    Lazy,
    /// In order, among these statements.
    Eager(Block),
    /// Its statements have ended.
    Closed,
}

impl<'a> Structure<'a> {
    pub fn new(model: Declared<'a>, instances: &'a mut Instances, facts: &'a mut Facts) -> Self {
        Structure {
            model,
            instances,
            facts,
            program: Program::default(),
            subject: WORLD,
            given: FxHashMap::default(),
            settings: Vec::new(),
            payloads: FxHashMap::default(),
            satisfiers: FxHashMap::default(),
            withheld: None,
            possibilities: FxHashMap::default(),
            freeing: freedom::Freeing::default(),
            read: FxHashMap::default(),
            slots: FxHashMap::default(),
            within_steps: OnceCell::new(),
            frames: FxHashMap::default(),
            calls: FxHashMap::default(),
            inlined: FxHashMap::default(),
            copying: Vec::new(),
            relations: FxHashMap::default(),
            flaws: FxHashMap::default(),
            depth: 0,
        }
    }

    pub fn finish(mut self) -> Program {
        self.type_variables();
        self.program.objects = self.instances.all().map(|id| self.shown(id)).collect();
        self.program.shapes = self.shapes();
        self.program
    }

    pub fn declaration(&self, instance: ObjectId) -> ElementId {
        self.instances.declaration(instance)
    }

    pub fn place(&self, instance: ObjectId) -> Place {
        self.model.place(self.declaration(instance))
    }

    pub fn child(&mut self, parent: ObjectId, declaration: ElementId) -> Lowered<ObjectId> {
        self.instantiate(parent, declaration, Origin::Member)
    }

    pub fn instantiate(
        &mut self,
        parent: ObjectId,
        declaration: ElementId,
        origin: Origin,
    ) -> Lowered<ObjectId> {
        self.check_sound(declaration)?;
        self.check_tool_applies(declaration)?;
        let instance = Instance { declaration, parent, origin };
        self.instances.intern(instance, self.model.place(declaration))
    }

    /// Nothing runs that rests on a declaration with an error: a piece of it may be missing.
    pub fn check_sound(&mut self, declaration: ElementId) -> Lowered<()> {
        let model = self.model;
        let flaw =
            (self.flaws.entry(declaration)).or_insert_with(|| model.flaw_beneath(declaration));
        flaw.map_or(Ok(()), |flaw| Err(Refusal::from_error(flaw)))
    }

    /// An expression from the question, read where the subject's own are.
    pub fn typed_in(&self, text: &str) -> Lowered<(Scope, assay_model::Expr)> {
        let lexical = Some(self.declaration(self.subject));
        let written = self
            .model
            .expression(lexical, text)
            .map_err(|problem| Refusal::from_error(&problem))?;
        Ok((Scope { instance: self.subject, lexical }, written))
    }

    /// For when the question changes a value on which what has been read may rest.
    pub fn forget_reads(&mut self) {
        (self.read, self.calls, self.slots) = Default::default();
    }

    pub fn warn(&mut self, problem: Problem) {
        if !self.program.warnings.contains(&problem) {
            self.program.warnings.push(problem);
        }
    }

    pub fn variable(
        &mut self,
        name: String,
        ty: Type,
        role: VariableRole,
        initial: Value,
    ) -> VariableId {
        self.program.variables.push(Variable { name, ty, role, initial });
        VariableId::new(self.program.variables.len() - 1)
    }

    pub fn local(&mut self) -> LocalId {
        self.program.locals.push(Local::default());
        LocalId::new(self.program.locals.len() - 1)
    }

    pub fn function(&mut self, name: String, body: Expr) -> FunctionId {
        self.program.functions.push(Function { name, parameters: Vec::new(), body });
        FunctionId::new(self.program.functions.len() - 1)
    }

    /// Evaluates `expr` once, among `statements`, and gives something that may be read many times.
    pub fn hold(&mut self, expr: Expr, statements: &mut Block) -> Expr {
        if build::is_atom(&expr) {
            return expr;
        }
        let local = self.local();
        statements.push(Stmt::SetLocal(local, expr));
        Expr::Local(local)
    }

    /// Lowers something that lies inside what is being lowered.
    pub fn nested<T>(
        &mut self,
        place: Place,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        if self.depth >= DEEPEST {
            let construct = format!("a value that lies over {DEEPEST} expressions deep");
            return Err(Refusal::unsupported(construct, place));
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        lowered
    }
}
