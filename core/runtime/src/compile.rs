//! From a `Program` to `Code`: slots, labels and routines.

mod expr;
mod stmt;
mod storage;

use assay_report::Place;
use rustc_hash::FxHashMap;

use self::storage::{Storage, storages};
use crate::Value;
use crate::code::{Address, Code, Instruction, Routine, RuleEntry, Run, Slot};
use crate::ir::{Expr, Fault, Function, LocalId, Program, RuleId, Stmt};
use crate::passes::{Cell, Survey};
use crate::word::Word;

pub(crate) fn compile(program: &Program, survey: &Survey) -> Code {
    let mut compiler = Compiler {
        program,
        code: Code::default(),
        labels: Vec::new(),
        last_label: 0,
        constants: FxHashMap::default(),
        place: Place::default(),
        strands: Vec::new(),
        scope: Scope::default(),
    };
    compiler.lay_out_state();
    compiler.emit(Instruction::Finish);
    compiler.code.frame_size = 1;
    compiler.code.start = compiler.rule(&program.start);
    for (index, rule) in program.rules.iter().enumerate() {
        let needs = match rule.needs {
            Some(variable) => compiler.code.variables[variable.index()],
            None => compiler.word(Word::TRUE),
        };
        let entry = RuleEntry {
            rule: Some(RuleId::new(index)),
            mover: rule.mover,
            entry: compiler.rule(&rule.body),
        };
        compiler.code.needs.push(needs.index(0) as u32);
        compiler.code.rules.push(entry);
    }
    let inputs = program.inputs.iter().copied().map(Cell::Variable).collect();
    for (index, function) in program.functions.iter().enumerate() {
        let reads = survey.reads_of(index);
        let is_constant = function.parameters.is_empty() && reads.is_subset(&inputs);
        let routine =
            compiler.function(function, is_constant.then_some((index as u32, !reads.is_empty())));
        compiler.code.functions.push(routine);
    }
    compiler.link()
}

/// Stands for an address until `link`.
type Label = u32;

struct Compiler<'p> {
    program: &'p Program,
    code: Code,
    labels: Vec<Address>,
    /// The address of the latest label. No instruction there may merge with the one before it.
    last_label: Address,
    constants: FxHashMap<Value, Slot>,
    /// The latest place met, for the instructions that have none of their own.
    place: Place,
    /// The slots of the blocks that wait for their `Turnstile` to be compiled.
    strands: Vec<Slot>,
    scope: Scope,
}

/// What belongs to the one rule or function being compiled.
#[derive(Default)]
struct Scope {
    is_rule: bool,
    locals: FxHashMap<LocalId, Slot>,
    frame_size: u32,
    /// The temporaries in use, as a stack, and those free for reuse.
    busy: Vec<Slot>,
    free: Vec<Slot>,
    /// The locals that every path to here has set.
    assigned: Vec<LocalId>,
    /// The locals that a call must first mark as unset or pending.
    to_clear: Vec<LocalId>,
    definitions: FxHashMap<LocalId, Label>,
    undefined: Vec<LocalId>,
}

impl<'p> Compiler<'p> {
    fn lay_out_state(&mut self) {
        let variables = &self.program.variables;
        self.code.variables = vec![Slot::global(0); variables.len()];
        let storages = storages(self.program);
        for storage in [Storage::Byte, Storage::Bit, Storage::None] {
            for index in (0..variables.len()).filter(|&index| storages[index] == storage) {
                let initial = self.code.heap.store(variables[index].initial.clone());
                self.code.variables[index] = self.global(initial);
                self.code.first_place += usize::from(storage == Storage::Byte);
                self.code.width += usize::from(storage != Storage::None);
            }
        }
        self.code.capacities = self.program.queues.iter().map(|queue| queue.capacity).collect();
    }

    fn rule(&mut self, body: &[Stmt]) -> Address {
        self.scope = Scope { is_rule: true, ..Scope::default() };
        let entry = self.entry();
        self.block(body, None);
        self.emit(Instruction::Finish);
        self.definitions();
        // Between moves all locals are as they were at first, since their writes are undone.
        for local in std::mem::take(&mut self.scope.to_clear) {
            self.code.globals[self.scope.locals[&local].index(0)] = self.blank(local);
        }
        self.code.frame_size = self.code.frame_size.max(self.scope.frame_size);
        entry
    }

    /// One that no move can change comes with its number, and whether it reads the inputs.
    fn function(&mut self, function: &'p Function, constant: Option<(u32, bool)>) -> Routine {
        self.scope = Scope::default();
        for &parameter in &function.parameters {
            self.local(parameter);
        }
        let mut entry = self.entry();
        let body = self.label_here();
        let result = self.result_of(function);
        match constant {
            None => self.tail(result),
            Some((number, reads_inputs)) => {
                let (value, target) = (self.temporary(), self.label());
                self.emit(Instruction::Recall { to: value, function: number, target });
                self.expr_into(result, value);
                self.emit(Instruction::Remember { value, function: number, reads_inputs });
                self.bind(target);
                self.emit(Instruction::Return { value });
            }
        }
        self.definitions();
        let mut to_clear = std::mem::take(&mut self.scope.to_clear);
        to_clear.retain(|local| !function.parameters.contains(local));
        to_clear.sort();
        to_clear.dedup();
        if !to_clear.is_empty() {
            entry = self.entry();
            for local in to_clear {
                let (to, from) = (self.local(local), self.word(self.blank(local)));
                self.emit(Instruction::Copy { to, from });
            }
            self.emit(Instruction::Jump { target: body });
        }
        let defaults: Vec<Word> = function.parameters.iter().map(|&p| self.blank(p)).collect();
        Routine {
            entry,
            defaults: Run::append(&mut self.code.defaults, defaults),
            frame_size: self.scope.frame_size,
        }
    }

    /// A body that only reads a lazy local, as that of most calcs does, is that local's definition.
    fn result_of(&self, function: &'p Function) -> &'p Expr {
        match &function.body {
            Expr::Local(local) if !function.parameters.contains(local) => {
                let definition = &self.program.locals[local.index()].definition;
                definition.as_ref().unwrap_or(&function.body)
            }
            body => body,
        }
    }

    /// Compiles each lazy local's definition once. It has temporaries of its own, since it runs in
    /// the middle of whichever expression first reads the local.
    fn definitions(&mut self) {
        while let Some(local) = self.scope.undefined.pop() {
            if let Some(definition) = &self.program.locals[local.index()].definition {
                self.scope.free.clear();
                self.scope.assigned.clear();
                self.bind(self.scope.definitions[&local]);
                self.tail(definition);
            }
        }
    }

    /// What a local holds before anything sets it.
    fn blank(&self, local: LocalId) -> Word {
        match self.program.locals[local.index()].definition {
            Some(_) => Word::PENDING,
            None => Word::UNSET,
        }
    }

    fn link(mut self) -> Code {
        // The last routine may end in a label that only dead jumps name.
        self.emit(Instruction::Finish);
        let Code { instructions, targets, .. } = &mut self.code;
        let in_instructions = instructions.iter_mut().filter_map(Instruction::target_mut);
        for target in in_instructions.chain(targets) {
            *target = self.labels[*target as usize];
        }
        // From the end, so that a chain of forward jumps shortens in one sweep.
        for at in (0..instructions.len()).rev() {
            let mut instruction = instructions[at];
            if let Some(target) = instruction.target_mut()
                && let Instruction::Jump { target: onward } = instructions[*target as usize]
            {
                *target = onward;
            }
            if let Instruction::Jump { target } = instruction
                && let end @ (Instruction::Finish | Instruction::Disable) =
                    instructions[target as usize]
            {
                instruction = end;
            }
            instructions[at] = instruction;
        }
        self.code
    }

    fn emit(&mut self, instruction: Instruction) {
        self.code.instructions.push(instruction);
        self.code.places.push(self.place);
    }

    fn emit_at(&mut self, place: Place, instruction: Instruction) {
        self.place = place;
        self.emit(instruction);
    }

    /// The next address, as one that control may reach from elsewhere.
    fn entry(&mut self) -> Address {
        self.last_label = self.code.instructions.len() as Address;
        self.last_label
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    fn bind(&mut self, label: Label) {
        self.labels[label as usize] = self.entry();
    }

    fn label_here(&mut self) -> Label {
        let label = self.label();
        self.bind(label);
        label
    }

    fn global(&mut self, initial: Word) -> Slot {
        self.code.globals.push(initial);
        Slot::global(self.code.globals.len() - 1)
    }

    fn constant(&mut self, value: &Value) -> Slot {
        if let Some(&slot) = self.constants.get(value) {
            return slot;
        }
        let word = self.code.heap.store(value.clone());
        let slot = self.global(word);
        self.constants.insert(value.clone(), slot);
        slot
    }

    /// A constant that is given as a word.
    fn word(&mut self, word: Word) -> Slot {
        match word {
            Word::PENDING => self.global(word),
            _ => self.constant(&word.to_value()),
        }
    }

    fn fault(&mut self, fault: &Fault) -> u32 {
        self.code.faults.push(fault.clone());
        self.code.faults.len() as u32 - 1
    }

    fn frame_slot(&mut self) -> Slot {
        self.scope.frame_size += 1;
        Slot::in_frame(self.scope.frame_size - 1)
    }

    /// A slot that keeps its value across the choices of a rule.
    fn lasting(&mut self) -> Slot {
        match self.scope.is_rule {
            true => self.global(Word::UNSET),
            false => self.frame_slot(),
        }
    }

    fn local(&mut self, local: LocalId) -> Slot {
        if let Some(&slot) = self.scope.locals.get(&local) {
            return slot;
        }
        let slot = self.lasting();
        self.scope.locals.insert(local, slot);
        slot
    }

    /// Lives until the enclosing `with_temporaries` ends.
    fn temporary(&mut self) -> Slot {
        let slot = self.scope.free.pop().unwrap_or_else(|| self.frame_slot());
        self.scope.busy.push(slot);
        slot
    }

    fn with_temporaries(&mut self, compile: impl FnOnce(&mut Self)) {
        let busy = self.scope.busy.len();
        compile(self);
        self.scope.free.extend(self.scope.busy.drain(busy..));
    }

    /// Compiles code that some paths skip.
    fn conditionally(&mut self, compile: impl FnOnce(&mut Self)) {
        let assigned = self.scope.assigned.len();
        compile(self);
        self.scope.assigned.truncate(assigned);
    }
}
