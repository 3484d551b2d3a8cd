//! What a hunt reports of each input: its domain, where the property holds, and the edges.

use assay_report::Values;
use assay_report::hunting::{Domain, Score, Stretch, Truth};
use assay_report::solving::{Edge, Side};
use assay_runtime::ir::Clause;

use super::decimal;
use super::field::{Field, Point, Reading, moved};
use super::line::Line;
use crate::Task;
use crate::evidence::{shown_inputs, unit_of};

/// Of one input. Those nearest to its usual value are kept.
const MOST_EDGES: usize = 12;

pub fn chart(task: Task, field: &mut Field, caught: Option<&[f64]>) -> (Vec<Domain>, Vec<Edge>) {
    let (mut domains, mut edges) = (Vec::new(), Vec::new());
    for input in 0..field.axes.len() {
        // The others keep the model's own values, unless nothing happens there.
        let mut through = field.usual();
        let is_eventful = field.line(&through, input).stretches().any(|it| it.truth.is_against());
        if let Some(caught) = caught.filter(|_| !is_eventful) {
            through = caught.to_vec();
        }
        let line = field.line(&through, input);
        let mut chart = Chart { task, field, through, input, line: &line };
        let mut domain = chart.domain();
        let mut found = if domain.ends.is_some() { chart.edges() } else { Vec::new() };
        if found.len() > MOST_EDGES {
            found = nearest(found, chart.through[input]);
            domain.notes.push(format!("only the {MOST_EDGES} nearest edges are listed"));
        }
        edges.extend(found);
        domains.push(domain);
    }
    (domains, edges)
}

fn nearest(edges: Vec<Edge>, to: f64) -> Vec<Edge> {
    let away = |edge: &Edge| (edge.value.number.unwrap_or_default() - to).abs();
    let mut distances = Vec::from_iter(edges.iter().map(away));
    distances.sort_by(f64::total_cmp);
    edges.into_iter().filter(|it| away(it) <= distances[MOST_EDGES - 1]).take(MOST_EDGES).collect()
}

struct Chart<'c, 'a> {
    task: Task<'c>,
    field: &'c mut Field<'a>,
    through: Point,
    input: usize,
    line: &'c Line,
}

impl Chart<'_, '_> {
    fn domain(&self) -> Domain {
        let program = self.task.program();
        let (axis, input) = (&self.field.axes[self.input], &program.freedom.inputs[self.input]);
        let mut usual = self.field.values(&self.through);
        usual[self.input] = input.usual();
        let mut domain = Domain {
            feature: input.name.clone(),
            rung: axis.ends[0].rung.max(axis.ends[1].rung),
            unit: unit_of(&input.ty),
            written: input.written.as_ref().and(shown_inputs(program, &usual).remove(&input.name)),
            ends: axis.choices.is_none().then_some(axis.ends),
            stretches: Vec::new(),
            choices: Vec::new(),
            others: self.at(self.through[self.input]).1,
            notes: axis.notes.clone(),
        };
        if let Some(choices) = &axis.choices {
            let score = |(choice, (_, reading)): (_, &(f64, Reading))| Score {
                name: program.show(choice, &input.ty).text,
                truth: reading.truth,
            };
            domain.choices = choices.iter().zip(&self.line.points).map(score).collect();
            return domain;
        }
        let [low, high] = self.line.finished.unwrap_or(axis.reach);
        let within = self.line.stretches().filter(|it| it.to >= low && it.from <= high);
        let cut = |it: Stretch| Stretch { from: it.from.max(low), to: it.to.min(high), ..it };
        domain.stretches = within.map(cut).collect();
        if self.line.finished.is_some() {
            let [low, high] = [low, high].map(|it| decimal::significant(it, 3));
            domain.notes.push(format!("edges were sought only from {low} to {high}"));
        }
        domain
    }

    /// The input at this number, and the others, as a report gives them.
    fn at(&self, x: f64) -> (Option<assay_report::Value>, Values) {
        let (program, point) = (self.task.program(), moved(&self.through, self.input, x));
        let mut others = shown_inputs(program, &self.field.values(&point));
        (others.remove(&program.freedom.inputs[self.input].name), others)
    }

    fn edges(&mut self) -> Vec<Edge> {
        let (line, target) = (self.line, self.field.target);
        let mut edges: Vec<Edge> = Vec::new();
        for (index, clause) in target.iter().flat_map(|it| it.clauses.iter().flatten()).enumerate()
        {
            let first = edges.len();
            for at in 1..line.points.len() {
                let side = match [at - 1, at].map(|it| line.points[it].1.clauses[index]) {
                    [Truth::True, Truth::False] => Side::Above,
                    [Truth::False, Truth::True] => Side::Below,
                    _ => continue,
                };
                let is_pinned = line.middle(at - 1).is_none();
                let Some(edge) = is_pinned.then(|| self.edge(clause, index, at, side)).flatten()
                else {
                    continue;
                };
                match edges[first..].last_mut().filter(|last| last.value == edge.value) {
                    Some(last) if last.side == Side::Above => last.side = Side::At,
                    Some(last) => last.side = Side::Around,
                    None => edges.push(edge),
                }
            }
        }
        edges
    }

    /// Between a point of the line and the one before it.
    fn edge(&mut self, clause: &Clause, index: usize, at: usize, side: Side) -> Option<Edge> {
        let [low, high] = [at - 1, at].map(|it| self.line.points[it].0);
        let is_whole = self.field.axes[self.input].is_whole;
        let x = match side {
            _ if !is_whole => decimal::shortest(low, high),
            Side::Above => low,
            _ => high,
        };
        let reading = self.field.read(&moved(&self.through, self.input, x))?;
        let (value, others) = self.at(x);
        Some(Edge {
            feature: self.task.program().freedom.inputs[self.input].name.clone(),
            constraint: clause.name.clone(),
            value: assay_report::Value { rounded: !is_whole, ..value? },
            side,
            attained: reading.clauses[index] == Truth::True,
            others,
            location: Some(self.task.locate(clause.place)),
        })
    }
}
