//! `sweep`: a table with one run in each row. A row that fails is a row.

use std::collections::BTreeMap;
use std::ops::Range;

use assay_lowering::lower;
use assay_report::{Cell, Column, ColumnRole, End, Row, RowStatus, counted};
use assay_runtime::Value;
use assay_runtime::ir::{Expr, Fault, FaultKind, Observable, Program, RefusalKind};

use super::vigil::Vigil;
use crate::Task;
use crate::evidence::{Basis, cell, listed, unit_of};
use crate::grid::Grid;
use crate::prepared::Prepared;
use crate::split::{Batch, RowQueue};
use crate::walk::{Cut, OneRun, Rest, Walk};

/// The most outputs that a table has, unless they are named.
const MOST_OUTPUTS: usize = 50;

/// What a row costs, and what each of its cells adds.
const BYTES: (u64, u64) = (64, 24);

pub struct Table<'a> {
    task: Task<'a>,
    grid: &'a Grid,
    columns: Vec<Column>,
    left_out: usize,
}

impl<'a> Table<'a> {
    pub fn new(task: Task<'a>) -> Result<Self, String> {
        let (grid, program) = (task.grid.ok_or("the question has no ranges")?, task.program());
        let is_input = |it: &Observable| grid.axes.iter().any(|axis| axis.name == it.name);
        let is_constant = |it: &Observable| {
            let body = &program.functions[it.read.index()].body;
            matches!(body, Expr::Const(_)) && grid.axes.iter().all(|axis| axis.is_varied)
        };
        let mut outputs =
            Vec::from_iter(task.features()?.into_iter().map(|it| &program.values[it]));
        let mut left_out = 0;
        if task.question.options.features.is_empty() {
            outputs.retain(|it| it.is_result || !is_input(it) && !is_constant(it));
            left_out = outputs.drain(outputs.len().min(MOST_OUTPUTS)..).count();
        }
        let column = |role, name: &String, unit| Column { name: name.clone(), role, unit };
        let columns: Vec<_> = (grid.axes.iter())
            .map(|it| column(ColumnRole::Input, &it.name, it.unit.clone()))
            .chain(outputs.iter().map(|it| column(ColumnRole::Output, &it.name, unit_of(&it.ty))))
            .chain(task.properties.iter().map(|it| column(ColumnRole::Property, &it.name, None)))
            .collect();
        if u64::from(grid.rows) * (BYTES.0 + BYTES.1 * columns.len() as u64) > task.memory_bytes() {
            let (rows, memory) = (counted(grid.rows, "row"), task.budget.memory);
            return Err(format!("a table of {rows} needs over {memory} MiB; raise --memory"));
        }
        Ok(Table { task, grid, columns, left_out })
    }

    pub fn length(&self) -> u32 {
        self.grid.rows
    }

    /// The queue of the rows that follow the first batch.
    pub fn queue(&self, first: Batch) -> RowQueue {
        let (task, options) = (self.task, &self.task.question.options);
        let walk = OneRun::new(task);
        let basis = Basis { task, coverage: walk.coverage() };
        let mut grounds = vec![match options.samples {
            Some(_) => format!("drawn with seed {}", options.seed),
            None => "the whole grid".to_owned(),
        }];
        grounds.extend(basis.environment());
        if self.left_out > 0 {
            let values = counted(self.left_out, "value");
            grounds.push(format!("{values} left out; choose with --feature"));
        }
        let mut refused = task.program().properties.iter().filter_map(|property| {
            let refusal = property.clauses.as_ref().err()?;
            (refusal.kind != RefusalKind::NotPerformed).then(|| {
                format!("`{}` cannot be judged: {}", property.name, refusal.problem.message)
            })
        });
        let inputs = Vec::from_iter(self.grid.axes.iter().map(|axis| axis.name.clone()));
        let evidence = assay_report::Conclusion {
            summary: format!("{} over {}", task.subject(), listed(&inputs)),
            standing: grounds.join("; "),
            reason: refused.next(),
            bounds: basis.bounds(),
            columns: self.columns.clone(),
            ..Default::default()
        };
        RowQueue::new(evidence, self.length(), first)
    }

    pub fn rows(&self, rows: Range<u32>) -> Batch {
        let (axes, points) = (&self.grid.axes, self.grid.points(rows.clone()));
        let mut groups: BTreeMap<Vec<u64>, Vec<(usize, &[u64])>> = BTreeMap::new();
        for (index, points) in points.chunks(axes.len()).enumerate() {
            let fixed = axes.iter().zip(points).filter(|(axis, _)| !axis.is_varied);
            groups.entry(fixed.map(|(_, &it)| it).collect()).or_default().push((index, points));
        }
        let blank = Row { cells: Vec::new(), status: RowStatus::NotCovered, reason: None };
        let mut batch =
            Batch { first: rows.start, rows: vec![blank; rows.len()], ..Batch::default() };
        for (fixed, members) in groups {
            let doubtful = match fixed.is_empty() {
                true => self.run_all(self.task, &members, &mut batch),
                false => self.lower_and_run(&members, true, &mut batch),
            };
            for member in doubtful {
                self.lower_and_run(&[member], false, &mut batch);
            }
        }
        batch
    }

    fn lower_and_run<'p>(
        &self,
        members: &[(usize, &'p [u64])],
        may_vary: bool,
        batch: &mut Batch,
    ) -> Vec<(usize, &'p [u64])> {
        batch.is_late |= (self.task.is_late)();
        if batch.is_late {
            return Vec::new();
        }
        let setup = self.grid.setup(self.task.setup, members[0].1, may_vary);
        let is_varied = !setup.varied.is_empty();
        let refusal = match lower(self.task.model, &setup) {
            Ok(Program { unexecuted: Some(refusal), .. }) | Err(refusal) => refusal,
            Ok(program) => {
                let Prepared { system, names, .. } = &Prepared::of(program, setup, None);
                let lowered = system.program().properties.iter().filter(|it| it.clauses.is_ok());
                let properties = &Vec::from_iter(lowered);
                return self.run_all(
                    Task { system, names, properties, ..self.task },
                    members,
                    batch,
                );
            }
        };
        if is_varied {
            return members.to_vec();
        }
        for &(index, points) in members {
            let mut row = self.row(points, &mut Vec::new());
            let is_wrong = refusal.kind == RefusalKind::Invalid;
            let status = if is_wrong { RowStatus::Failed } else { RowStatus::NotCovered };
            mark(&mut row, status, Some(&refusal.problem.message));
            batch.rows[index] = row;
        }
        Vec::new()
    }

    /// A row with only its inputs filled in. `given` gets those that are varied.
    fn row(&self, points: &[u64], given: &mut Vec<Value>) -> Row {
        let mut cells = Vec::with_capacity(self.columns.len());
        for (axis, &point) in self.grid.axes.iter().zip(points) {
            let value = axis.value(point);
            cells.push(axis.cell(point, &value));
            given.extend(axis.is_varied.then_some(value));
        }
        cells.resize(self.columns.len(), Cell::Empty);
        Row { cells, status: RowStatus::Ok, reason: None }
    }

    /// Gives the rows that met a construct which may be supported once their inputs are constants.
    fn run_all<'p>(
        &self,
        task: Task,
        members: &[(usize, &'p [u64])],
        batch: &mut Batch,
    ) -> Vec<(usize, &'p [u64])> {
        let mut runner = Runner::new(task, &self.columns);
        let (mut given, mut doubtful) = (Vec::new(), Vec::new());
        for (count, &(index, points)) in members.iter().enumerate() {
            batch.is_late |= count.is_multiple_of(64) && (task.is_late)();
            if batch.is_late {
                break;
            }
            let mut row = self.row(points, &mut given);
            runner.walk.restart(given.drain(..));
            runner.run(&mut row, batch);
            if std::mem::take(&mut runner.met_unsupported) && !task.program().inputs.is_empty() {
                doubtful.push((index, points));
            }
            batch.rows[index] = row;
        }
        let coverage = &runner.walk.finish();
        batch.grounds.extend(Basis { task, coverage }.assumptions(coverage));
        batch.grounds.extend(task.program().approximations.iter().cloned());
        doubtful
    }
}

/// Makes rows on one program, which may lack some of the table's columns.
struct Runner<'a> {
    task: Task<'a>,
    walk: OneRun<'a>,
    /// Each with its column, and whether its unit is that column's.
    outputs: Vec<(usize, &'a Observable, bool)>,
    /// The column of each of the task's properties.
    judged: Vec<Option<usize>>,
    /// Why some property of this program is in no row, if the table has not said so.
    unjudged: Option<String>,
    met_unsupported: bool,
}

impl<'a> Runner<'a> {
    fn new(task: Task<'a>, columns: &[Column]) -> Self {
        let find = |role, name: &str| {
            columns.iter().position(|column| column.role == role && column.name == name)
        };
        let output = |it: &'a Observable| {
            let column = find(ColumnRole::Output, &it.name)?;
            Some((column, it, unit_of(&it.ty) == columns[column].unit))
        };
        let program = task.program();
        let unjudged = program.properties.iter().find_map(|it| {
            let refusal = it.clauses.as_ref().err()?;
            find(ColumnRole::Property, &it.name).map(|_| refusal.problem.message.clone())
        });
        Runner {
            task,
            walk: OneRun::new(task),
            outputs: program.values.iter().filter_map(output).collect(),
            judged: task.properties.iter().map(|it| find(ColumnRole::Property, &it.name)).collect(),
            met_unsupported: unjudged.is_some(),
            unjudged,
        }
    }

    fn run(&mut self, row: &mut Row, batch: &mut Batch) {
        let mut vigil = Vigil::new(self.task.properties);
        let (mut last, mut end) = (Rest::BeforeStart, None);
        while let Some(rest) = self.walk.visit() {
            (last, end) = (rest, vigil.observe(&mut self.walk, rest));
        }
        if let Some((_, fault)) = self.walk.cursor().errors.pop() {
            self.meet(row, &fault);
        }
        match end {
            Some(End::Deadlock) => mark(row, RowStatus::Violated, Some("an action deadlocks")),
            Some(End::Error) => {
                let ending = self.walk.interpreter().end();
                ending.err().inspect(|fault| self.meet(row, fault));
            }
            _ => {}
        }
        let (task, coverage) = (self.task, self.walk.coverage());
        let is_whole = coverage.shortfall().is_none() && coverage.unknown.is_none();
        if !is_whole {
            let basis = Basis { task, coverage };
            mark(row, RowStatus::NotCovered, basis.reason().as_deref());
            self.met_unsupported |= coverage.unknown.as_ref().is_some_and(is_unsupported);
        }
        if !coverage.cuts.is_empty() {
            batch.is_late |= coverage.cuts.contains_key(&Cut::Time);
            let bounds = Basis { task, coverage }.bounds().into_iter().filter(|it| it.reached);
            batch.reached.extend(bounds.map(|it| (it.name, it.limit)));
        }
        if coverage.choices > 0 {
            let policy = task.question.options.schedule;
            batch.grounds.insert(format!("`{policy}` made choices, so other runs may differ"));
        }
        if last != Rest::BeforeStart && end.is_some_and(|end| end != End::Error) {
            self.read(row);
        } else if row.status == RowStatus::Ok {
            mark(row, RowStatus::NotCovered, Some("it cannot start"));
        }
        for (index, watch) in vigil.watches.iter().enumerate() {
            let fault = watch.error.as_ref().or(watch.unknown.as_ref());
            fault.inspect(|fault| self.meet(row, fault));
            let is_false = watch.sighting.is_some() && watch.error.is_none();
            let column = self.judged[index];
            if is_false {
                let name = column.is_none().then(|| format!("`{}` is false", watch.property.name));
                mark(row, RowStatus::Violated, name.as_deref());
            }
            let is_true = watch.has_applied && fault.is_none() && is_whole;
            if let Some(column) = column.filter(|_| is_false || is_true) {
                row.cells[column] = Cell::Boolean(!is_false);
            }
        }
        if self.unjudged.is_some() {
            mark(row, RowStatus::NotCovered, self.unjudged.as_deref());
            self.met_unsupported = true;
        }
        batch.is_late |= self.walk.interpreter().was_interrupted();
    }

    fn read(&mut self, row: &mut Row) {
        let program = self.task.program();
        for index in 0..self.outputs.len() {
            let (column, output, has_same_unit) = self.outputs[index];
            match self.walk.interpreter().evaluate(output.read) {
                Ok(value) if has_same_unit => row.cells[column] = cell(program, &output.ty, &value),
                Ok(Value::Unset) => {}
                Ok(value) => {
                    row.cells[column] = Cell::Text(program.show(&value, &output.ty).text.into());
                }
                Err(Fault { kind: FaultKind::Unvalued(_), .. }) if !output.is_result => {}
                Err(fault) => self.meet(row, &fault),
            }
        }
    }

    fn meet(&mut self, row: &mut Row, fault: &Fault) {
        let is_error = fault.kind == FaultKind::Error;
        let status = if is_error { RowStatus::Failed } else { RowStatus::NotCovered };
        mark(row, status, Some(&fault.message));
        self.met_unsupported |= is_unsupported(fault);
    }
}

fn is_unsupported(fault: &Fault) -> bool {
    fault.kind == FaultKind::Unsupported
}

/// A row keeps its gravest status, and the first reason for it, or else for a lesser one.
fn mark(row: &mut Row, status: RowStatus, reason: Option<&str>) {
    if reason.is_some() && (status > row.status || row.reason.is_none()) {
        row.reason = reason.map(Box::from);
    }
    row.status = row.status.max(status);
}
