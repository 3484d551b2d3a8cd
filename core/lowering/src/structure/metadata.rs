//! Metadata as values: `x.metadata`, `x meta M` and `x @@ M`.

use assay_model::{ClassifyOp, ElementId, Expr as Written, ExprKind, Kind};
use assay_report::Place;
use assay_runtime::Value;
use assay_runtime::ir::{Expr, Lowered, ObjectId, Refusal};

use super::Structure;
use crate::declared::Declared;
use crate::instances::WORLD;
use crate::term::{Denoted, Term};

impl Declared<'_> {
    /// Whether a test is of how an element is annotated, and not of its value.
    pub(super) fn is_about_metadata(self, op: ClassifyOp, class: ElementId) -> bool {
        matches!(op, ClassifyOp::Meta | ClassifyOp::MetaAt)
            || (op == ClassifyOp::At && self.element(class).kind == Kind::Metadata)
    }
}

impl Structure<'_> {
    pub(super) fn annotations(
        &mut self,
        element: ElementId,
        class: Option<ElementId>,
    ) -> Lowered<Vec<ObjectId>> {
        let mut annotations = self.model.metadata(element);
        annotations.retain(|&each| class.is_none_or(|class| self.model.specializes(each, class)));
        annotations.into_iter().map(|each| self.child(WORLD, each)).collect()
    }

    pub(super) fn classify_element(
        &mut self,
        op: ClassifyOp,
        operand: &Written,
        class: ElementId,
        place: Place,
    ) -> Lowered<Denoted> {
        let element = match operand.kind {
            ExprKind::Metadata(element) => Some(element),
            _ => operand.target(),
        };
        let name = self.model.qualified_name(class);
        let is_reflective = name.starts_with("SysML::") || name.starts_with("KerML::");
        let Some(element) = element.filter(|_| !is_reflective) else {
            return Err(Refusal::unsupported("reflection on the elements of a model", place));
        };
        let annotations = self.annotations(element, Some(class))?;
        Ok(match op {
            ClassifyOp::Meta => Denoted::Instances(annotations),
            _ => Term::boolean(Expr::Const(Value::Boolean(!annotations.is_empty()))).into(),
        })
    }
}
