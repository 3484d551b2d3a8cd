//! The steps in the body of an action, and the order that successions and data put on them.

use std::collections::{BTreeMap, BTreeSet};

use assay_model::{Control, ElementId, Endpoint, Expr, ExprKind, Form, Guard, Kind};
use assay_runtime::ir::{Lowered, Refusal};
use rustc_hash::{FxHashMap, FxHashSet};

use super::declared::{Declared, walk};

/// A position in `Graph::steps`.
pub type Step = usize;

pub struct Edge<'m> {
    /// `None` is the start of the body.
    pub from: Option<Step>,
    /// `None` is `done`.
    pub to: Option<Step>,
    /// The succession that has a guard, and that guard.
    pub guard: Option<(ElementId, &'m Guard)>,
}

/// Which tokens a step waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// It starts for each.
    Each,
    /// One on every edge.
    All,
    /// One on every edge that a token can still come along. So the branches of a decision, or the two
    /// ways into a loop, can meet at a plain action.
    AllThatCanCome,
}

/// A step that nothing precedes has an edge from the start.
pub struct Graph<'m> {
    model: Declared<'m>,
    owner: ElementId,
    pub steps: Vec<ElementId>,
    pub edges: Vec<Edge<'m>>,
    positions: FxHashMap<ElementId, Step>,
    /// Positions in `edges`, for each step.
    leaving: Vec<Vec<usize>>,
    arriving: Vec<Vec<usize>>,
}

impl<'m> Graph<'m> {
    pub fn of_action(model: Declared<'m>, action: ElementId) -> Lowered<Self> {
        let performed_within = model.performed_within(action);
        Graph::new(model, action, |step| model.is_step(step) && !performed_within.contains(&step))
    }

    /// Has the steps that `runs` picks, and any that a succession names.
    pub fn new(
        model: Declared<'m>,
        owner: ElementId,
        runs: impl Fn(ElementId) -> bool,
    ) -> Lowered<Self> {
        // A tool takes the place of the body.
        let features = model.tool_execution(owner).map_or(model.0.features(owner), |_| &[]);
        let mut successions = Vec::new();
        for &feature in features {
            if let Form::Succession { source, guard, target } = model.form(feature).1 {
                if let Some(flaw) = model.flaw(feature) {
                    return Err(Refusal::from_error(flaw));
                }
                let ends = (end(model, owner, source)?, end(model, owner, target)?);
                successions
                    .push((ends, (!matches!(guard, Guard::None)).then_some((feature, guard))));
            }
        }
        let named: FxHashSet<_> =
            successions.iter().flat_map(|((from, to), _)| [*from, *to]).flatten().collect();
        let steps: Vec<_> =
            features.iter().copied().filter(|step| named.contains(step) || runs(*step)).collect();
        let mut graph = Graph {
            model,
            owner,
            positions: steps.iter().enumerate().map(|(position, &step)| (step, position)).collect(),
            leaving: vec![Vec::new(); steps.len()],
            arriving: vec![Vec::new(); steps.len()],
            steps,
            edges: Vec::new(),
        };
        for ((from, to), guard) in successions {
            let position =
                |end: Option<ElementId>| end.and_then(|step| graph.positions.get(&step).copied());
            graph.link(position(from), position(to), guard);
        }
        graph.order_by_data();
        graph.link_starts()?;
        Ok(graph)
    }

    fn link(
        &mut self,
        from: Option<Step>,
        to: Option<Step>,
        guard: Option<(ElementId, &'m Guard)>,
    ) {
        // Saying the same order twice does not make a fork or a join.
        let is_same = |edge: &Edge| edge.to == to && edge.guard.is_none();
        if guard.is_none() && self.outgoing(from).any(is_same) {
            return;
        }
        if let Some(from) = from {
            self.leaving[from].push(self.edges.len());
        }
        if let Some(to) = to {
            self.arriving[to].push(self.edges.len());
        }
        self.edges.push(Edge { from, to, guard });
    }

    fn link_starts(&mut self) -> Lowered<()> {
        for step in 0..self.steps.len() {
            if self.arriving[step].is_empty() {
                self.arriving[step].push(self.edges.len());
                self.edges.push(Edge { from: None, to: Some(step), guard: None });
            }
        }
        match self.steps.first() {
            Some(&first) if self.outgoing(None).next().is_none() => {
                let message = format!("no step of `{}` comes first", self.model.label(self.owner));
                let help = format!("write `first start then {};`", self.model.label(first));
                Err(Refusal::invalid("no-first-step", message, self.model.place(self.owner))
                    .with_help(help))
            }
            _ => Ok(()),
        }
    }

    pub fn outgoing(&self, from: Option<Step>) -> Box<dyn Iterator<Item = &Edge<'m>> + '_> {
        match from {
            Some(step) => Box::new(self.leaving[step].iter().map(|&edge| &self.edges[edge])),
            None => Box::new(self.edges.iter().filter(|edge| edge.from.is_none())),
        }
    }

    pub fn incoming(&self, step: Step) -> impl Iterator<Item = &Edge<'m>> {
        self.arriving[step].iter().map(|&edge| &self.edges[edge])
    }

    pub fn control(&self, step: Step) -> Option<Control> {
        match self.model.form(self.steps[step]).1 {
            Form::Control(control) => Some(*control),
            _ => None,
        }
    }

    pub fn arrivals(&self) -> Vec<Arrival> {
        let forks = self.forks();
        // A step is sure to happen, once, if no guard, decision, merge or cycle lies before it.
        let mut is_sure = vec![false; self.steps.len()];
        for step in self.in_order() {
            let passes = |from: Step| {
                is_sure[from]
                    && !matches!(self.control(from), Some(Control::Decide | Control::Merge))
            };
            is_sure[step] = self
                .incoming(step)
                .all(|edge| edge.guard.is_none() && edge.from.is_none_or(passes));
        }
        let arrival = |step| match self.control(step) {
            _ if self.arriving[step].len() < 2 => Arrival::Each,
            Some(Control::Join) => Arrival::All,
            Some(Control::Merge) => Arrival::Each,
            _ if is_sure[step] => Arrival::All,
            _ if forks => Arrival::AllThatCanCome,
            _ => Arrival::Each,
        };
        (0..self.steps.len()).map(arrival).collect()
    }

    /// Each step from which a token can come to this one, with the incoming edges by which it can.
    pub fn upstream(&self, step: Step) -> BTreeMap<Step, Vec<usize>> {
        let mut upstream: BTreeMap<Step, Vec<usize>> = BTreeMap::new();
        for (position, edge) in self.incoming(step).enumerate() {
            let mut pending = Vec::from_iter(edge.from);
            while let Some(source) = pending.pop() {
                if source != step
                    && upstream.get(&source).and_then(|edges| edges.last()) != Some(&position)
                {
                    upstream.entry(source).or_default().push(position);
                    pending.extend(self.incoming(source).filter_map(|edge| edge.from));
                }
            }
        }
        upstream
    }

    /// Whether the body can hold more than one token.
    pub fn forks(&self) -> bool {
        let splits = |from| self.outgoing(from).filter(|edge| edge.to.is_some()).count() > 1;
        splits(None)
            || (0..self.steps.len())
                .any(|step| self.control(step) != Some(Control::Decide) && splits(Some(step)))
    }

    /// Whether two tokens can be in one step at once.
    pub fn may_overlap(&self) -> bool {
        let merges =
            |step| self.control(step) == Some(Control::Merge) && self.arriving[step].len() > 1;
        self.forks()
            && ((0..self.steps.len()).any(merges) || self.in_order().len() < self.steps.len())
    }

    /// Whether it has no guard, control node or cycle.
    pub fn is_plain(&self) -> bool {
        self.edges.iter().all(|edge| edge.guard.is_none())
            && (0..self.steps.len()).all(|step| self.control(step).is_none())
            && self.in_order().len() == self.steps.len()
    }

    /// The steps that lie on or after no cycle, as near to written order as the edges allow.
    pub fn in_order(&self) -> Vec<Step> {
        let mut waiting: Vec<_> = (0..self.steps.len())
            .map(|step| self.incoming(step).filter(|edge| edge.from.is_some()).count())
            .collect();
        let mut ready: BTreeSet<_> =
            (0..self.steps.len()).filter(|&step| waiting[step] == 0).collect();
        let mut order = Vec::new();
        while let Some(step) = ready.pop_first() {
            order.push(step);
            for next in self.outgoing(Some(step)).filter_map(|edge| edge.to) {
                waiting[next] -= 1;
                if waiting[next] == 0 {
                    ready.insert(next);
                }
            }
        }
        order
    }

    /// The body as rows of steps with nothing between one row and another, if it is that simple.
    pub fn chains(&self) -> Option<Vec<Vec<Step>>> {
        let is_link = |step: Step| self.leaving[step].len() <= 1 && self.arriving[step].len() <= 1;
        (self.is_plain() && (0..self.steps.len()).all(is_link)).then(|| self.strands())
    }

    /// For each step that comes first, in written order, all that follows it and no earlier one.
    pub fn strands(&self) -> Vec<Vec<Step>> {
        let mut firsts: Vec<_> = self.outgoing(None).filter_map(|edge| edge.to).collect();
        firsts.sort_unstable();
        let mut seen = vec![false; self.steps.len()];
        let strands = firsts.into_iter().map(|first| self.follow(first, &mut seen));
        strands.filter(|strand| !strand.is_empty()).collect()
    }

    fn follow(&self, first: Step, seen: &mut [bool]) -> Vec<Step> {
        let (mut pending, mut found) = (vec![first], Vec::new());
        while let Some(step) = pending.pop() {
            if !std::mem::replace(&mut seen[step], true) {
                found.push(step);
                pending.extend(self.outgoing(Some(step)).filter_map(|edge| edge.to));
            }
        }
        found
    }

    pub fn is_statement(&self, step: Step) -> bool {
        !matches!(self.model.form(self.steps[step]).1, Form::Plain | Form::Control(_))
    }

    /// Puts a succession between statements that have none.
    pub fn keep_written_order(&mut self) {
        let strands = self.strands();
        for (earlier, later) in strands.iter().zip(strands.iter().skip(1)) {
            let (first, next) = (earlier[0], later[0]);
            let ends: Vec<_> = earlier
                .iter()
                .filter(|&&step| self.outgoing(Some(step)).all(|edge| edge.to.is_none()))
                .collect();
            if let (&[&last], [edge], true) = (
                &ends[..],
                &self.arriving[next][..],
                self.is_statement(first) || self.is_statement(next),
            ) {
                self.edges[*edge].from = Some(last);
                self.leaving[last].push(*edge);
            }
        }
    }

    /// Keeps one order of the steps, for a body in which no order can be told from another.
    pub fn keep_one_order(&mut self) {
        let order = self.in_order();
        self.edges.clear();
        self.leaving.iter_mut().chain(&mut self.arriving).for_each(Vec::clear);
        let mut previous = None;
        for step in order {
            self.link(previous.replace(step), Some(step), None);
        }
    }

    fn leads_to(&self, from: Step, to: Step) -> bool {
        let mut seen = vec![false; self.steps.len()];
        for next in self.outgoing(Some(from)).filter_map(|edge| edge.to) {
            self.follow(next, &mut seen);
        }
        seen[to]
    }

    /// A step that takes another's output waits for it, where no succession orders the two.
    fn order_by_data(&mut self) {
        let mut needs = Vec::new();
        for &feature in self.model.0.features(self.owner) {
            match self.model.form(feature).1 {
                Form::Flow { from: Some(from), to: Some(to), is_succession } => {
                    let ends = self.mentioned(from).pop().zip(self.mentioned(to).pop());
                    match ends {
                        Some((from, to)) if *is_succession => self.link(Some(from), Some(to), None),
                        _ => needs.extend(ends),
                    }
                }
                Form::Connect(ends) if self.model.element(feature).kind == Kind::Binding => {
                    let is_output =
                        |end: &&Expr| end.target().is_some_and(|pin| self.model.is_output(pin));
                    let (outputs, inputs): (Vec<_>, Vec<_>) = ends.iter().partition(is_output);
                    if let ([output], [input]) = (&outputs[..], &inputs[..]) {
                        needs.extend(self.mentioned(output).pop().zip(self.mentioned(input).pop()));
                    }
                }
                _ => {}
            }
        }
        for (step, &declaration) in self.steps.iter().enumerate() {
            for (_, value) in self
                .model
                .inputs(declaration)
                .into_iter()
                .filter_map(|input| self.model.value(input))
            {
                needs.extend(self.mentioned(&value.expr).into_iter().map(|source| (source, step)));
            }
        }
        for (source, step) in needs {
            let pairs = [(source, step), (step, source), (source, source), (step, step)];
            if source != step && !pairs.into_iter().any(|(from, to)| self.leads_to(from, to)) {
                self.link(Some(source), Some(step), None);
            }
        }
    }

    /// The steps that an expression names.
    fn mentioned(&self, expr: &Expr) -> Vec<Step> {
        let mut steps = Vec::new();
        walk(expr, &mut |each| {
            if let ExprKind::Name(name) = &each.kind {
                let named = name.qualifiers.iter().chain([&name.target]);
                steps.extend(named.filter_map(|&each| {
                    self.positions.get(&self.model.feature_in(self.owner, each)?)
                }));
            }
        });
        steps
    }
}

fn end(model: Declared, owner: ElementId, endpoint: &Endpoint) -> Lowered<Option<ElementId>> {
    let Endpoint::Node(expr) = endpoint else {
        return Ok(None);
    };
    let step = match &expr.kind {
        ExprKind::Name(name) => model
            .counterpart(owner, name.target)
            .filter(|step| model.features(owner).contains(step)),
        ExprKind::Invalid => return Err(model.unreadable(expr.place)),
        _ => None,
    };
    let construct = || {
        format!(
            "a succession to or from `{}`, which is not a step of the same body",
            model.excerpt(expr.place)
        )
    };
    step.map(Some).ok_or_else(|| Refusal::unsupported(construct(), expr.place))
}
