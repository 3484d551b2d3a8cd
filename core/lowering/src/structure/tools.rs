//! Actions and calcs that an external tool computes: `ToolExecution` and `ToolVariable`.

use assay_model::{Direction, ElementId, Form, Unit};
use assay_runtime::Value;
use assay_runtime::ir::{
    Base, Block, Expr, Lowered, ObjectId, Op, Refusal, Stmt, Tool, ToolId, ToolVariable, Type,
};
use num_traits::{One, Zero};

use super::Structure;
use crate::build;
use crate::declared::{Declared, Nature, Scalar};
use crate::instances::{Location, WORLD};
use crate::term::Term;

const EXECUTION: &str = "AnalysisTooling::ToolExecution";
const INVALID: &str = "bad-tool-annotation";

impl Declared<'_> {
    /// The annotation by which a tool takes the place of an action's or a calc's body.
    pub fn tool_execution(self, declaration: ElementId) -> Option<ElementId> {
        let is_step = matches!(self.nature(declaration), Nature::Action | Nature::Calc);
        is_step.then(|| self.nearest_annotation(declaration, EXECUTION))?
    }

    fn nearest_annotation(self, declaration: ElementId, definition: &str) -> Option<ElementId> {
        let own = self.ancestry(declaration).into_iter().filter(|&it| !self.element(it).in_library);
        own.flat_map(|each| self.0.metadata(each)).find(|&annotation| {
            self.library(definition).is_some_and(|it| self.specializes(annotation, it))
        })
    }
}

impl Structure<'_> {
    /// The name of the step's tool, and statements that call it and store its outputs.
    pub fn tool_call(&mut self, step: ObjectId) -> Lowered<Option<(String, Block)>> {
        let (model, declaration, place) = (self.model, self.declaration(step), self.place(step));
        let Some(execution) = model.tool_execution(declaration) else {
            return Ok(None);
        };
        let mut tool = self.tool(execution, step)?;
        let (mut inputs, mut targets) = (Vec::new(), Vec::new());
        for &feature in model.0.features(declaration) {
            let Some(name) = self.variable_name(feature)? else { continue };
            let at = Location { instance: step, feature };
            if !model.is_output(feature) {
                let (variable, value) = self.tool_input(at, name.clone())?;
                self.add_variable(&mut tool.inputs, variable, at)?;
                inputs.push(value);
            }
            if model.is_output(feature) || model.direction(feature) == Some(Direction::InOut) {
                let variable = self.tool_variable(at, name, self.output_base(at)?)?;
                targets.push((feature, variable.ty.clone()));
                self.add_variable(&mut tool.outputs, variable, at)?;
            }
        }
        let (name, id) = (tool.name.clone(), ToolId::new(self.program.tools.len()));
        self.program.tools.push(tool);
        let (outputs, scope) = (self.local(), self.statement(step).0);
        let mut block = vec![Stmt::SetLocal(outputs, Expr::Apply(Op::Tool(id), inputs, place))];
        for (field, (feature, ty)) in (0..).zip(targets) {
            let expr = Expr::Apply(Op::Field(field), vec![Expr::Local(outputs)], place);
            block.push(self.assign_in(scope, step, feature, Term { expr, ty }, place)?);
        }
        Ok(Some((name, block)))
    }

    /// Refuses a step that says both that a tool computes it and what else it does.
    pub(super) fn check_tool_stands_alone(&self, step: ObjectId) -> Lowered<()> {
        let (model, declaration) = (self.model, self.declaration(step));
        let has_result = || {
            let mut own = model.ancestry(declaration).into_iter();
            own.any(|it| !model.element(it).in_library && model.details(it).result.is_some())
        };
        let is_check = |each| model.nature(each) == Nature::Check;
        let mut body = model.0.features(declaration).iter().filter(|&&it| model.is_step(it));
        let construct = if !matches!(self.statement(step).1, Form::Plain) || has_result() {
            "`ToolExecution` on a statement, or beside a result expression"
        } else if body.any(|&it| model.holds_any(it, is_check)) {
            "a constraint in a step of a body that a tool replaces"
        } else {
            return Ok(());
        };
        Err(Refusal::unsupported(construct, self.place(step)))
    }

    /// A state or a constraint would otherwise run as if it had no such annotation.
    pub(super) fn check_tool_applies(&self, declaration: ElementId) -> Lowered<()> {
        let model = self.model;
        let is_other = matches!(model.nature(declaration), Nature::State | Nature::Check);
        if is_other && model.nearest_annotation(declaration, EXECUTION).is_some() {
            let construct = "`ToolExecution` on a state, a constraint or a requirement";
            return Err(Refusal::unsupported(construct, model.place(declaration)));
        }
        Ok(())
    }

    fn tool(&mut self, execution: ElementId, step: ObjectId) -> Lowered<Tool> {
        self.check_tool_stands_alone(step)?;
        let name = self.text_in(execution, "toolName")?.ok_or_else(|| {
            let place = self.model.element(execution).place;
            Refusal::invalid(INVALID, "this `ToolExecution` has no `toolName`", place)
        })?;
        Ok(Tool {
            name,
            uri: self.text_in(execution, "uri")?.unwrap_or_default(),
            declaration: self.declaration(step),
            place: self.place(step),
            inputs: Vec::new(),
            outputs: Vec::new(),
        })
    }

    /// `None` for a feature that the tool does not see.
    fn variable_name(&mut self, feature: ElementId) -> Lowered<Option<String>> {
        self.check_sound(feature)?;
        match self.model.nearest_annotation(feature, "AnalysisTooling::ToolVariable") {
            Some(annotation) => {
                Ok(self.text_in(annotation, "name")?.or_else(|| Some(self.model.label(feature))))
            }
            None => Ok(None),
        }
    }

    fn text_in(&mut self, annotation: ElementId, name: &str) -> Lowered<Option<String>> {
        let instance = self.child(WORLD, annotation)?;
        let feature = self.model.member(annotation, name);
        let Some(feature) = feature.filter(|&it| self.model.value(it).is_some()) else {
            return Ok(None);
        };
        match self.read_value(Location { instance, feature })?.constant() {
            Some(Value::Text(text)) => Ok(Some(text.to_string())),
            _ => {
                let message = format!("`{name}` must be a string that is known before the run");
                Err(Refusal::invalid(INVALID, message, self.model.place(feature)))
            }
        }
    }

    /// A quantity goes in SI units, so that a tool never has to convert.
    fn tool_input(&mut self, at: Location, name: String) -> Lowered<(ToolVariable, Expr)> {
        let term = self.read_value(at)?;
        let base = match &term.ty.base {
            Base::Quantity(unit) if !unit.scale.is_one() || !unit.offset.is_zero() => {
                Base::Quantity(Unit::coherent(unit.dimension).into())
            }
            Base::Instance(_) => return Err(self.not_for_a_tool(at)),
            base => base.clone(),
        };
        let value = self.convert(term, &base, self.model.place(at.feature))?;
        let variable = self.tool_variable(at, name, base)?;
        let is_optional = variable.count.contains(&0);
        Ok((variable, if is_optional { build::allowing_unset(value) } else { value }))
    }

    fn output_base(&self, at: Location) -> Lowered<Base> {
        Ok(match (self.model.dimension_of(at.feature), self.model.scalar(at.feature)) {
            (Some(dimension), _) => Base::Quantity(Unit::coherent(dimension).into()),
            (_, Some(Scalar::Boolean)) => Base::Boolean,
            (_, Some(Scalar::String)) => Base::Text,
            (_, Some(Scalar::Real)) => Base::Real,
            (_, Some(Scalar::Integer | Scalar::Natural | Scalar::Positive)) => Base::Integer,
            (None, None) => return Err(self.not_for_a_tool(at)),
        })
    }

    fn tool_variable(&mut self, at: Location, name: String, base: Base) -> Lowered<ToolVariable> {
        let count = self.bounds(at)?.map_or(1..=1, |it| it.lower..=it.upper.unwrap_or(u32::MAX));
        let least = match self.model.scalar(at.feature) {
            Some(Scalar::Natural) => Some(0),
            Some(Scalar::Positive) => Some(1),
            _ => None,
        };
        Ok(ToolVariable { name, ty: Type { base, many: *count.end() > 1 }, least, count })
    }

    fn add_variable(
        &self,
        known: &mut Vec<ToolVariable>,
        variable: ToolVariable,
        at: Location,
    ) -> Lowered<()> {
        if known.iter().any(|it| it.name == variable.name) {
            let (feature, name) = (self.model.label(at.feature), variable.name);
            let message = format!("`{feature}` and another parameter are both the tool's `{name}`");
            return Err(Refusal::invalid(
                "ambiguous-tool-variable",
                message,
                self.model.place(at.feature),
            ));
        }
        known.push(variable);
        Ok(())
    }

    fn not_for_a_tool(&self, at: Location) -> Refusal {
        let construct = format!("a tool with `{}` as a variable", self.feature_path(at));
        Refusal::unsupported(construct, self.model.place(at.feature))
            .with_help("declare it a Boolean, a String, a number or a quantity")
    }
}
