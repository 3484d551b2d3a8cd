//! Lowers a subject to find the questions that it gives rise to, and plans each of them.

use assay_lowering::has_own_behaviour;
use assay_model::Kind;
use assay_report::{
    Budget, Diagnostic, EngineChoice, Place, PlanStep, Question, QuestionKind, Remark,
};
use assay_runtime::ir::{Program, Property, Refusal, RefusalKind};

use crate::job::{Candidate, Planned, Survey, Topic};
use crate::locator::Locator;
use crate::questions::pattern_of_whole_runs;
use crate::task::is_condition;
use crate::{Engine, Ruling, Workspace, design};

pub(crate) fn survey(
    workspace: &Workspace,
    topic: &Topic,
    budget: Budget,
    engine: &EngineChoice,
    is_verify: bool,
) -> Survey {
    let setup = match workspace.setup(topic, budget) {
        Ok(setup) => setup,
        Err(message) => return Survey::misuse(topic, "unknown-subject", message),
    };
    let kind = topic.question.kind;
    if let Some(option) = stray_option(topic) {
        return Survey::misuse(topic, "misuse", format!("`{kind}` takes no {option}"));
    }
    let element = workspace.model.element(setup.subject);
    let mut surveyor = Surveyor {
        workspace,
        locator: workspace.locator(),
        engine,
        budget,
        question: Question {
            subject: match setup.owners.as_slice() {
                [] => workspace.model.qualified_name(setup.subject),
                _ => topic.question.subject.clone(),
            },
            ..topic.question.clone()
        },
        place: element.name_place,
        survey: Survey::default(),
    };
    let subject = setup.subject;
    let is_stated_design = is_verify && kind.is_of_design();
    let is_verify = is_verify && !is_stated_design;
    match workspace.prepare(setup, topic, budget) {
        Err(refusal) if is_verify => {
            surveyor.refuse(natural_question(element.kind), None, &refusal)
        }
        Err(refusal) if topic.properties.is_empty() => surveyor.refuse(kind, None, &refusal),
        Err(refusal) => {
            for property in &topic.properties {
                surveyor.refuse(kind, Some(property.clone()), &refusal);
            }
        }
        Ok(prepared) => {
            let program = prepared.system.program();
            let warnings = program.warnings.iter().map(|it| surveyor.locator.diagnose(it));
            surveyor.survey.diagnostics = warnings.collect();
            match is_verify {
                true => surveyor.stated(
                    program,
                    element.kind,
                    has_own_behaviour(&workspace.model, subject),
                ),
                false => surveyor.asked(program, topic, element.kind),
            }
        }
    }
    if is_stated_design && !design::is_asserted(&workspace.model, &topic.question) {
        let planned = surveyor.survey.questions.iter_mut();
        planned.for_each(|it| it.remark = it.remark.or(Some(Remark::NotAsserted)));
    }
    surveyor.survey
}

/// Something that the question was given, and would pass over.
fn stray_option(topic: &Topic) -> Option<&'static str> {
    use QuestionKind::{
        Contracts, FaultTree, Holds, Refine, Run, Sensitive, Signature, Solve, Sweep,
    };
    let options = &topic.question.options;
    let inputs = [&options.args, &options.free, &options.assume, &options.events];
    let has_inputs = !options.set.is_empty() || inputs.iter().any(|it| !it.is_empty());
    if has_inputs && matches!(topic.question.kind, Contracts | Signature) {
        return Some("input, since it runs nothing");
    }
    let given: [(bool, &str, &[QuestionKind]); _] = [
        (options.expression.is_some(), "expression", &[Run]),
        (options.stepping.is_some(), "moves to step through", &[Run]),
        (!options.solving.objectives.is_empty(), "objective", &[Solve]),
        (!topic.properties.is_empty(), "property", &[Holds, Run, Solve, Sweep]),
        (options.design.parent.is_some(), "parent", &[Refine, FaultTree]),
        (options.design.via.is_some(), "relation to follow", &[Refine]),
        (options.design.max_order.is_some(), "order", &[FaultTree]),
        (options.design.failures, "failures", &[Run]),
        (!options.features.is_empty(), "feature", &[Sensitive, Sweep]),
        (!options.ranges.is_empty() || options.samples.is_some(), "range or samples", &[Sweep]),
        (
            !options.replay.is_empty() || !options.solving.inputs.is_empty(),
            "witness to replay",
            &[Run],
        ),
    ];
    let mut given = given.into_iter().filter(|(is_given, ..)| *is_given);
    given.find(|(.., takers)| !takers.contains(&topic.question.kind)).map(|(_, name, _)| name)
}

impl Survey {
    /// One answer, which says why there is no other.
    pub fn failed(topic: &Topic, reason: &str) -> Survey {
        let planned = Planned {
            question: Question {
                property: topic.properties.first().cloned(),
                ..topic.question.clone()
            },
            location: None,
            remark: None,
            inheritance: None,
            plan: Err(Box::new(Ruling::not_covered(reason))),
        };
        Survey { diagnostics: Vec::new(), questions: vec![planned] }
    }

    fn misuse(topic: &Topic, code: &str, message: String) -> Survey {
        Survey {
            diagnostics: vec![Diagnostic::error(code, &message)],
            ..Survey::failed(topic, &message)
        }
    }
}

/// What `verify` asks of an element, beside its properties.
fn natural_question(kind: Kind) -> QuestionKind {
    match kind {
        Kind::Calc | Kind::Case | Kind::Analysis | Kind::Verification | Kind::UseCase => {
            QuestionKind::Run
        }
        Kind::Action => QuestionKind::Outcomes,
        _ if is_condition(kind) => QuestionKind::Holds,
        _ => QuestionKind::Reach,
    }
}

struct Surveyor<'a> {
    workspace: &'a Workspace,
    locator: Locator<'a>,
    engine: &'a EngineChoice,
    budget: Budget,
    question: Question,
    /// Of the subject.
    place: Place,
    survey: Survey,
}

impl Surveyor<'_> {
    fn stated(&mut self, program: &Program, kind: Kind, has_behaviour: bool) {
        self.properties(program);
        match natural_question(kind) {
            QuestionKind::Holds => {}
            QuestionKind::Reach if !has_behaviour => {}
            // Its properties cover every run of a system that may never end.
            QuestionKind::Run if program.ending.is_some() && !program.properties.is_empty() => {}
            QuestionKind::Run if program.values.is_empty() && program.ending.is_none() => {}
            question if program.freedom.is_open => {
                let reason = format!("`{question}` needs a value for each free input");
                let ruling = Box::new(Ruling::not_covered(reason));
                self.add(question, None, Some(Remark::NeedsInput), Err(ruling))
            }
            question => self.plan_whole(question, program),
        }
    }

    fn asked(&mut self, program: &Program, topic: &Topic, subject: Kind) {
        let kind = topic.question.kind;
        let needs_graph = |it: &Property| it.temporal.is_some() && it.clauses.is_err();
        let is_claim = is_condition(subject)
            || !topic.properties.is_empty()
            || subject == Kind::Verification && program.properties.iter().any(needs_graph);
        let refusal = (program.properties.iter()).find_map(|it| it.clauses.as_ref().err());
        let property = topic.properties.first().cloned();
        // Only `run` takes a witness: see `stray_option`.
        let saved = &topic.question.options.replay;
        let is_shown_by_run = !saved.is_empty() && pattern_of_whole_runs(program).is_some();
        match (kind, refusal) {
            (QuestionKind::Holds, _) if !program.properties.is_empty() => self.properties(program),
            (QuestionKind::Run | QuestionKind::Solve | QuestionKind::Sweep, Some(refusal))
                if is_claim && topic.question.options.stepping.is_none() && !is_shown_by_run =>
            {
                self.refuse(kind, property, refusal)
            }
            _ => {
                match saved.as_slice() {
                    // A property that was judged without the behaviour needs none to replay.
                    [_start] if is_claim => self.plan(kind, None, program),
                    _ => self.plan_whole(kind, program),
                }
                if let Some(planned) = self.survey.questions.last_mut() {
                    planned.question.property = property;
                    if let ([only], true) =
                        (&program.properties[..], is_claim && !kind.is_of_design())
                    {
                        planned.inheritance = only.inheritance();
                    }
                }
            }
        }
    }

    fn properties(&mut self, program: &Program) {
        for property in &program.properties {
            match &property.clauses {
                Err(refusal) if !property.is_lowered() => {
                    self.refuse(QuestionKind::Holds, Some(property.name.clone()), refusal)
                }
                _ => self.plan(QuestionKind::Holds, Some(property), program),
            }
            if let Some(planned) = self.survey.questions.last_mut() {
                planned.location = Some(self.locator.locate(property.place));
                planned.inheritance = property.inheritance();
                planned.remark =
                    planned.remark.or((!property.is_asserted).then_some(Remark::NotAsserted));
            }
        }
    }

    /// For a question about the subject as a whole, whose behaviour must run.
    fn plan_whole(&mut self, kind: QuestionKind, program: &Program) {
        match &program.unexecuted {
            Some(refusal) => self.refuse(kind, None, refusal),
            None => self.plan(kind, None, program),
        }
    }

    fn plan(&mut self, kind: QuestionKind, property: Option<&Property>, program: &Program) {
        let lack = property.and_then(|it| it.clauses.as_ref().err());
        let is_open = kind == QuestionKind::Holds && !program.freedom.inputs.is_empty();
        let is_wanted = |engine: &&dyn Engine| match self.engine {
            EngineChoice::Auto if lack.is_some() => engine.judges_runs(),
            EngineChoice::Auto if is_open && !engine.frees_inputs() => false,
            EngineChoice::Auto => engine.rank(kind, program).is_some(),
            EngineChoice::All => engine.describe().questions.contains(&kind),
            EngineChoice::Named(name) => engine.describe().name == name,
        };
        let mut engines: Vec<_> = self.workspace.registry.engines().filter(is_wanted).collect();
        engines.sort_by_key(|engine| engine.rank(kind, program).unwrap_or(u8::MAX));
        let candidate = |engine: &dyn Engine| {
            let description = engine.describe();
            Candidate {
                engine: description.name.to_owned(),
                need: engine.need(&self.question),
                needs_solver: engine.needs_solver()
                    || self.has_solver()
                        && engine.may_use_solver(&self.question, program, self.budget),
                refusal: self.admit(engine, kind, program).err().or_else(|| {
                    lack.filter(|_| !engine.judges_runs()).map(|it| it.problem.message.clone())
                }),
            }
        };
        let plan = engines.into_iter().map(candidate).collect();
        self.add(kind, property.map(|it| it.name.clone()), None, Ok(plan));
    }

    fn has_solver(&self) -> bool {
        self.budget.solver_timeout_ms > 0
    }

    fn admit(
        &self,
        engine: &dyn Engine,
        kind: QuestionKind,
        program: &Program,
    ) -> Result<(), String> {
        let (description, options) = (engine.describe(), &self.question.options);
        if !description.questions.contains(&kind) {
            return Err(format!("`{}` does not answer `{kind}`", description.name));
        }
        let is_open = program.freedom.is_open && options.solving.inputs.is_empty();
        if is_open && !engine.frees_inputs() {
            return Err(format!("`{}` cannot leave inputs free", description.name));
        }
        engine.lack().map_or(Ok(()), Err)?;
        engine.covers(kind, program)?;
        match engine.needs_solver() && !self.has_solver() {
            true => Err(PlanStep::NO_SOLVER.to_owned()),
            false => Ok(()),
        }
    }

    fn refuse(&mut self, kind: QuestionKind, property: Option<String>, refusal: &Refusal) {
        if refusal.kind == RefusalKind::Invalid {
            self.survey.diagnostics.push(self.locator.diagnose(&refusal.problem));
        }
        let ruling = Ruling::refused(refusal, &|place| self.locator.locate(place));
        self.add(kind, property, ruling.remark, Err(Box::new(ruling)));
    }

    fn add(
        &mut self,
        kind: QuestionKind,
        property: Option<String>,
        remark: Option<Remark>,
        plan: Result<Vec<Candidate>, Box<Ruling>>,
    ) {
        self.survey.questions.push(Planned {
            question: Question { kind, property, ..self.question.clone() },
            location: Some(self.locator.locate(self.place)),
            remark,
            inheritance: None,
            plan,
        });
    }
}
