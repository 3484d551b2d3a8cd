//! Single statements, and actions that run to their end within one move: entries, exits and effects.

use assay_model::{Expr as Written, Form, Role};
use assay_runtime::ir::{Block, Expr, Lowered, NoteKind, ObjectId, Stmt};

use super::{System, net};
use crate::build::UNSET;
use crate::declared::Nature;
use crate::graph::Graph;
use crate::structure::Scope;

impl<'a> System<'_, 'a> {
    pub(super) fn graph(&mut self, owner: ObjectId) -> Lowered<Graph<'a>> {
        let (model, declaration) = (self.structure.model, self.structure.declaration(owner));
        if self.structure.nature(owner) == Nature::Object {
            return Graph::new(model, declaration, |step| model.is_performed_action(step));
        }
        let mut graph = Graph::of_action(model, declaration)?;
        // Models of architecture are full of such actions, and their orders would swamp a search.
        if owner != self.structure.subject && graph.forks() && model.is_inert(declaration) {
            graph.keep_one_order();
        } else if self.setup.statements_as_written {
            graph.keep_written_order();
        }
        Ok(graph)
    }

    /// What an assignment, a send, a tool or an empty action does.
    pub(super) fn effect(&mut self, step: ObjectId) -> Lowered<Block> {
        let (scope, form) = self.structure.statement(step);
        let (model, place) = (
            self.structure.model,
            self.structure.model.element(self.structure.declaration(step)).place,
        );
        if let Some((tool, call)) = self.structure.tool_call(step)? {
            let phrase = format!("the tool {} computes", tool.escape_debug());
            return Ok([vec![self.note(NoteKind::Step, step, &phrase, place)], call].concat());
        }
        match form {
            Form::Assign { target, value } => {
                let phrase =
                    format!("{} := {}", model.excerpt(target.place), model.excerpt(value.place));
                let note = self.note(NoteKind::Step, self.speaker(step), &phrase, place);
                Ok([vec![note], self.structure.assignment(scope, target, value)?].concat())
            }
            Form::Send { payload, via, to } => {
                // The three may also be given as parameters, in the body.
                let inputs = model.inputs(self.structure.declaration(step));
                let mut operands = [payload, via, to].map(Option::as_ref);
                for (position, (input, value)) in
                    inputs.into_iter().enumerate().filter_map(|(position, input)| {
                        Some((position, (input, model.value(input)?.1)))
                    })
                {
                    let named = ["payload", "sender", "receiver"]
                        .iter()
                        .position(|&name| model.name(input) == Some(name));
                    if let Some(operand) = operands.get_mut(named.unwrap_or(position)) {
                        operand.get_or_insert(&value.expr);
                    }
                }
                self.send(scope, operands[0], operands[1], operands[2])
            }
            _ if model.name(self.structure.declaration(step)).is_none()
                && self.speaker(step) != step =>
            {
                Ok(Block::new())
            }
            _ => Ok(vec![self.note(NoteKind::Step, step, "", place)]),
        }
    }

    /// Within a machine, a statement is put down to the object, since the transition is named anyway.
    pub(super) fn speaker(&self, step: ObjectId) -> ObjectId {
        let structure = &self.structure;
        let machine = (structure.instances.upwards(step))
            .filter(|&each| structure.nature(each) == Nature::State)
            .last();
        machine.map_or(step, |machine| {
            if machine == structure.subject { machine } else { self.home(machine) }
        })
    }

    pub(super) fn test(
        &mut self,
        scope: Scope,
        condition: &Written,
        then: Block,
        otherwise: Block,
    ) -> Lowered<Block> {
        let lowered = self.structure.condition(scope, condition)?;
        let text = self.structure.model.excerpt(condition.place);
        let [then, otherwise] = [("true", then), ("false", otherwise)].map(|(truth, block)| {
            let note = self.note(
                NoteKind::Step,
                self.speaker(scope.instance),
                &format!("{text} is {truth}"),
                condition.place,
            );
            [vec![note], block].concat()
        });
        Ok(vec![Stmt::If(lowered, then, otherwise)])
    }

    /// One block for each feature of a step or state that takes a value as it starts, or as it ends.
    pub(super) fn first_values(&mut self, step: ObjectId, at_end: bool) -> Vec<Block> {
        if self.structure.step_of(step) != Some(step) {
            return Vec::new();
        }
        let values =
            self.attempt(|system| system.structure.first_values(step, at_end)).unwrap_or_default();
        let (mut blocks, mut forgotten) = (Vec::new(), Block::new());
        for (at, set) in values {
            if matches!(set, Stmt::Set(_, UNSET)) {
                forgotten.push(set);
                continue;
            }
            let phrase = format!("{} takes its value", self.structure.model.label(at.feature));
            let note =
                self.note(NoteKind::Step, step, &phrase, self.structure.model.place(at.feature));
            blocks.push(vec![note, set]);
        }
        // What the last performance left must not pass for this one's.
        if !forgotten.is_empty() {
            forgotten.push(self.note(NoteKind::Step, step, "starts", self.structure.place(step)));
            blocks.insert(0, forgotten);
        }
        blocks
    }

    /// The actions that play a role in a state or a transition, each as one piece of a firing.
    pub(super) fn pieces(&mut self, owner: ObjectId, role: Role) -> Block {
        let actions = self.structure.model.with_role(self.structure.declaration(owner), role);
        let whole = |action| {
            self.attempt(|system| {
                let action = system.structure.child(owner, action)?;
                match system.is_straight(action)? {
                    true => system.straight(action, false),
                    false => net::lower_whole(system, action),
                }
            })
        };
        actions.filter_map(whole).filter(|block| !block.is_empty()).map(Stmt::Piece).collect()
    }

    /// The body of a control node.
    pub(super) fn whole_body(&mut self, node: ObjectId) -> Lowered<Block> {
        match self.is_straight(node)? {
            true => {
                Ok([self.first_values(node, false).concat(), self.chains(node, false)?].concat())
            }
            false => {
                let construct = "a control node whose body does more than assign, send and test";
                Err(assay_runtime::ir::Refusal::unsupported(construct, self.structure.place(node)))
            }
        }
    }

    /// Whether the action needs no tokens: it has only assignments, sends and tests, in rows.
    fn is_straight(&mut self, action: ObjectId) -> Lowered<bool> {
        self.structure.check_executable(action)?;
        let graph = self.graph(action)?;
        let mut parts = Vec::new();
        match self.structure.statement(action).1 {
            Form::If { then, otherwise, .. } => {
                for body in [Some(*then), *otherwise].into_iter().flatten() {
                    parts.push(self.structure.child(action, body)?);
                }
            }
            Form::Plain | Form::Control(_) | Form::Assign { .. } | Form::Send { .. } => {}
            _ => return Ok(false),
        }
        for &step in &graph.steps {
            match self.structure.performances(action, step)?[..] {
                [performance] => parts.push(performance),
                _ => return Ok(false),
            }
        }
        if self.has_constraints(action) {
            self.activity.insert(action, UNSET);
        }
        let is_in_rows = graph.chains().is_some();
        parts.into_iter().try_fold(is_in_rows, |so_far, part| Ok(so_far && self.is_straight(part)?))
    }

    /// `is_interleaved` says that statements of another row may come between this action's own.
    fn straight(&mut self, action: ObjectId, is_interleaved: bool) -> Lowered<Block> {
        let piece = |block: Block| {
            if is_interleaved && !block.is_empty() { vec![Stmt::Piece(block)] } else { block }
        };
        let mut code: Block =
            self.first_values(action, false).into_iter().flat_map(piece).collect();
        let has_steps = !self.graph(action)?.steps.is_empty();
        match self.structure.statement(action) {
            (scope, Form::If { condition, then, otherwise }) => {
                let held = self.structure.local();
                let [is_true, is_false] = [true, false].map(|truth| {
                    vec![Stmt::SetLocal(held, Expr::Const(assay_runtime::Value::Boolean(truth)))]
                });
                code.extend(piece(self.test(scope, condition, is_true, is_false)?));
                let mut branches = [Block::new(), Block::new()];
                for (branch, body) in branches.iter_mut().zip([Some(*then), *otherwise]) {
                    if let Some(body) = body {
                        let body = self.structure.child(action, body)?;
                        *branch = self.straight(body, is_interleaved)?;
                    }
                }
                let [then, otherwise] = branches;
                code.push(Stmt::If(Expr::Local(held), then, otherwise));
            }
            (_, Form::Plain) if has_steps => {}
            _ => {
                code.extend(piece(self.attempt(|system| system.effect(action)).unwrap_or_default()))
            }
        }
        code.extend(self.chains(action, is_interleaved)?);
        code.extend(self.first_values(action, true).into_iter().flat_map(piece));
        Ok(code)
    }

    fn chains(&mut self, action: ObjectId, is_interleaved: bool) -> Lowered<Block> {
        let graph = self.graph(action)?;
        let chains = graph.chains().unwrap_or_default();
        let is_interleaved = is_interleaved || chains.len() > 1;
        let mut rows = Vec::new();
        for chain in chains {
            let mut row = Block::new();
            for step in chain {
                for performance in self.structure.performances(action, graph.steps[step])? {
                    row.extend(self.straight(performance, is_interleaved)?);
                }
            }
            rows.push(row);
        }
        Ok(interleave(rows))
    }
}

pub fn interleave(mut blocks: Vec<Block>) -> Block {
    blocks.retain(|block| !block.is_empty());
    match blocks.len() {
        0 | 1 => blocks.concat(),
        _ => vec![Stmt::Interleave(blocks)],
    }
}
