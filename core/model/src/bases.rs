//! The supertypes that an element has without naming them.

use assay_syntax::{ExprKind as Written, Form};

use crate::lookup::Reach;
use crate::names::{Site, Want};
use crate::node::Node;
use crate::{Control, ElementId, ExprKind, Kind, Model, Role};

/// The bases of a SysML definition and usage of some kind.
fn sysml_bases(node: &Node, is_binary: bool) -> (&'static str, &'static str) {
    use Kind::*;
    match node.element.kind {
        Attribute | Enumeration => ("Base::DataValue", "Base::dataValues"),
        Occurrence => ("Occurrences::Occurrence", "Occurrences::occurrences"),
        Item => ("Items::Item", "Items::items"),
        Part => ("Parts::Part", "Parts::parts"),
        Port => ("Ports::Port", "Ports::ports"),
        Connection if is_binary => {
            ("Connections::BinaryConnection", "Connections::binaryConnections")
        }
        Connection => ("Connections::Connection", "Connections::connections"),
        Interface if is_binary => ("Interfaces::BinaryInterface", "Interfaces::binaryInterfaces"),
        Interface => ("Interfaces::Interface", "Interfaces::interfaces"),
        Allocation => ("Allocations::Allocation", "Allocations::allocations"),
        Flow if is_binary => ("Flows::Message", "Flows::flows"),
        Flow | Message => ("Flows::MessageAction", "Flows::messages"),
        Action => ("Actions::Action", statement_base(&node.syntax.form)),
        State => ("States::StateAction", "States::stateActions"),
        Transition => ("Actions::TransitionAction", "States::StateAction::stateTransitions"),
        Calc => ("Calculations::Calculation", "Calculations::calculations"),
        Constraint => ("Constraints::ConstraintCheck", "Constraints::constraintChecks"),
        Requirement => ("Requirements::RequirementCheck", "Requirements::requirementChecks"),
        Concern => ("Requirements::ConcernCheck", "Requirements::concernChecks"),
        Case => ("Cases::Case", "Cases::cases"),
        Analysis => ("AnalysisCases::AnalysisCase", "AnalysisCases::analysisCases"),
        Verification => {
            ("VerificationCases::VerificationCase", "VerificationCases::verificationCases")
        }
        UseCase => ("UseCases::UseCase", "UseCases::useCases"),
        View => ("Views::View", "Views::views"),
        Viewpoint => ("Views::ViewpointCheck", "Views::viewpointChecks"),
        Rendering => ("Views::Rendering", "Views::renderings"),
        Metadata => ("Metadata::MetadataItem", "Metadata::metadataItems"),
        Package | Reference | Binding | Succession | Other => kerml_bases(node, is_binary),
    }
}

fn kerml_bases(node: &Node, is_binary: bool) -> (&'static str, &'static str) {
    use Kind::*;
    match node.element.kind {
        Attribute => ("Base::DataValue", "Base::dataValues"),
        Occurrence => ("Occurrences::Occurrence", "Occurrences::occurrences"),
        Item => ("Objects::Object", "Objects::objects"),
        Connection if is_binary => ("Links::BinaryLink", "Links::binaryLinks"),
        Connection => ("Links::Link", "Links::links"),
        Binding => ("Links::SelfLink", "Links::selfLinks"),
        Succession => ("Occurrences::HappensBefore", "Occurrences::happensBeforeLinks"),
        Flow => ("Performances::Performance", "Transfers::flowTransfers"),
        Action => ("Performances::Performance", "Performances::performances"),
        Calc => ("Performances::Evaluation", "Performances::evaluations"),
        Constraint => ("Performances::BooleanEvaluation", "Performances::booleanEvaluations"),
        Metadata => ("Metaobjects::Metaobject", "Metaobjects::metaobjects"),
        _ => ("Base::Anything", "Base::things"),
    }
}

fn statement_base(form: &Form) -> &'static str {
    match form {
        Form::Send { .. } => "Actions::sendActions",
        Form::Accept(_) => "Actions::acceptActions",
        Form::Assign { .. } => "Actions::assignmentActions",
        Form::If { otherwise: None, .. } => "Actions::ifThenActions",
        Form::If { .. } => "Actions::ifThenElseActions",
        Form::Loop { .. } => "Actions::whileLoopActions",
        Form::For { .. } => "Actions::forLoopActions",
        Form::Terminate(_) => "Actions::terminateActions",
        Form::Control(Control::Fork) => "Actions::Action::forks",
        Form::Control(Control::Join) => "Actions::Action::joins",
        Form::Control(Control::Decide) => "Actions::Action::decisions",
        Form::Control(Control::Merge) => "Actions::Action::merges",
        _ => "Actions::actions",
    }
}

impl Model {
    /// Its direct supertypes, written and implied. The library base of its kind comes last.
    pub fn supertypes(&self, id: ElementId) -> &[ElementId] {
        let node = self.node(id);
        if let Some(known) = node.memos.supertypes.get() {
            return known;
        }
        let (generals, is_sure) = self.agenda.watch(|| &self.heritage(id).generals);
        if !is_sure && node.memos.heritage.get().is_none() {
            return generals;
        }
        let base = self.base(id).filter(|it| *it != id && !generals.contains(it));
        node.memos.supertypes.get_or_init(|| generals.iter().copied().chain(base).collect())
    }

    fn base(&self, id: ElementId) -> Option<ElementId> {
        let node = self.node(id);
        if node.element.kind == Kind::Package {
            return None;
        }
        let is_binary = match &node.syntax.form {
            Form::Connect(ends) => ends.len() == 2,
            Form::Flow { from, .. } if from.is_some() => true,
            _ => {
                node.body().members.iter().filter(|&&it| self.element(it).role == Role::End).count()
                    == 2
            }
        };
        let bases = if node.is_kerml { kerml_bases } else { sysml_bases };
        let (definition, usage) = bases(node, is_binary);
        let path = if node.element.is_definition { definition } else { usage };
        // Only own members are read, so no goal is needed and the answer is always sure.
        let mut segments = path.split("::");
        let package = self.indexed(None, segments.next()?)?;
        segments.try_fold(package, |owner, name| self.own_named(owner, name).next())
    }

    /// A variant's variation, the base types of semantic metadata, and the original of a pasted copy.
    pub(crate) fn implied_generals(&self, id: ElementId) -> Vec<ElementId> {
        let element = self.element(id);
        let mut generals = Vec::from_iter(element.owner.filter(|_| element.role == Role::Variant));
        for base in self.own_metadata(id).filter_map(|usage| self.semantic_base(usage)) {
            match element.is_definition && self.node(base).is_usage() {
                true => generals.extend(&self.heritage(base).types),
                false => generals.push(base),
            }
        }
        generals.extend(self.original_of_copy(id));
        generals
    }

    /// The definition of a metadata usage, found without asking what the annotated element inherits.
    pub(crate) fn metadata_type(&self, usage: ElementId) -> Option<ElementId> {
        let node = self.node(usage);
        let Written::Name(name) = &node.syntax.types.first()?.kind else {
            return None;
        };
        let (site, first) = (Site::beside(node.scope?), &name.segments.first()?.text);
        let want = if name.segments.len() == 1 { Want::Type } else { Want::Namespace };
        let found = self.in_scope(site, first, want, Reach::Written).map(|it| it.hit.member);
        let mut library = self.library_members_named(first).into_iter();
        let found =
            found.or_else(|| library.find(|&it| self.element(it).kind == Kind::Metadata))?;
        let mut rest = name.segments[1..].iter();
        rest.try_fold(self.unaliased(found)?, |owner, name| self.member(owner, &name.text))
    }

    fn semantic_base(&self, usage: ElementId) -> Option<ElementId> {
        let definitions = self.lineage(self.metadata_type(usage)?);
        let mut features = definitions.iter().flat_map(|&it| self.own_named(it, "baseType"));
        let value = features.find_map(|it| self.details(it).value.as_ref())?;
        match &value.expr.kind {
            ExprKind::Classify(_, Some(base), _) => base.target(),
            _ => None,
        }
    }

    /// Models written for Sysprose carry their own copy of its annotations, with no features.
    pub(crate) fn original_of_copy(&self, id: ElementId) -> Option<ElementId> {
        let node = self.node(id);
        let package = self.node(node.element.owner?).written_name()?;
        let is_copy = node.element.kind == Kind::Metadata
            && node.element.is_definition
            && matches!(package, "Assay" | "SysproseVerification");
        self.own_named(is_copy.then(|| self.library("Assay"))??, node.written_name()?).next()
    }
}
