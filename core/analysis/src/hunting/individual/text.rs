//! A catch as a usage of its subject, which redefines each free input.

use std::collections::BTreeMap;

use assay_model::{ElementId, Kind, Model, Unit, quoted};
use assay_report::Witness;
use assay_runtime::Value;
use assay_runtime::ir::{Base, Input, InputRange};

use crate::Task;
use crate::hunting::freeable::feature_named;

pub const NAME: &str = "caught";
const INDENT: &str = "    ";

/// A feature that is given a value, or that holds some which are.
#[derive(Default)]
struct Redefinition<'t> {
    given: Option<Given<'t>>,
    /// By name, and by position in a collection.
    inner: BTreeMap<(&'t str, Option<u32>), Redefinition<'t>>,
}

enum Given<'t> {
    Expression(&'t str),
    Input(&'t Input, &'t Value),
}

/// The qualified name of the individual, and the package that declares it.
pub fn declaration(task: Task, witness: &Witness, summary: &str) -> (String, String) {
    let (model, freedom, subject) = (task.model, &task.program().freedom, task.setup.subject);
    let inputs = freedom.inputs.iter().zip(task.inputs);
    let inputs = Vec::from_iter(inputs.filter(|(it, _)| freedom.counts(it, task.inputs)));
    let set = task.question.options.set.iter().map(|(path, text)| (path, Given::Expression(text)));
    let mut root = Redefinition::default();
    for (path, given) in
        set.chain(inputs.iter().map(|(it, value)| (&it.name, Given::Input(it, value))))
    {
        let segments = path.split('.').map(split_index);
        segments.fold(&mut root, |outer, it| outer.inner.entry(it).or_default()).given =
            Some(given);
    }

    let numbered = (2..).map(|number| format!("Catch{number}"));
    let is_taken = |name: &String| model.roots().iter().any(|&it| model.name(it) == Some(name));
    let package = ["Catch".to_owned()].into_iter().chain(numbered).find(|it| !is_taken(it));
    let package = package.unwrap_or_default();
    let mut writer = Writer { task, text: format!("package {package} {{\n") };
    let mut remark = format!("Found where {summary}.");
    if !witness.events.is_empty() {
        remark += &format!(" It takes the signals {}.", witness.events.join(", "));
    }
    writer.line(1, &format!("doc /* {} */", remark.replace("*/", "* /")));
    let units = inputs.iter().filter_map(|(input, _)| unit(input)).flat_map(|it| &it.symbols);
    let mut homes = Vec::from_iter(units.filter_map(|(symbol, _)| home(model, subject, symbol)));
    homes.sort();
    homes.dedup();
    homes.iter().for_each(|home| writer.line(1, &format!("private import {home}::*;")));
    let element = model.element(subject);
    let relation = if element.is_definition { ":" } else { ":>" };
    let head =
        format!("{} {NAME} {relation} {}", keyword(element.kind), model.qualified_name(subject));
    writer.body(1, &head, Some(subject), &root);
    (format!("{package}::{NAME}"), writer.text + "}\n")
}

/// `rotors#(2)` is the second of `rotors`, and `power::pack` is `power` once `pack` is chosen.
pub fn split_index(segment: &str) -> (&str, Option<u32>) {
    let indexed = segment.strip_suffix(')').and_then(|it| it.split_once("#("));
    let indexed = indexed.and_then(|(name, index)| Some((name, Some(index.parse().ok()?))));
    let (name, index) = indexed.unwrap_or((segment, None));
    let name = name.split_once("::").map_or(name, |(point, _)| point);
    (name.trim().trim_matches('\''), index)
}

struct Writer<'t> {
    task: Task<'t>,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, level: usize, line: &str) {
        self.text += &format!("{}{line}\n", INDENT.repeat(level));
    }

    /// Recurses once for each segment of a path, which lowering limits.
    fn body(&mut self, level: usize, head: &str, owner: Option<ElementId>, of: &Redefinition) {
        if of.inner.is_empty() {
            return self.line(level, &format!("{head};"));
        }
        self.line(level, &format!("{head} {{"));
        let mut named = ("", 0);
        for (&(name, index), inner) in &of.inner {
            let model = self.task.model;
            let feature = owner.and_then(|it| feature_named(model, it, name));
            let (kind, written) = (feature.map(|it| model.element(it).kind), quoted(name));
            let word = kind.map_or("ref", keyword);
            let element = |index| {
                format!(
                    "{word} {} :> {written} = {written}#({index})",
                    quoted(&format!("{name}{index}"))
                )
            };
            let Some(index) = index else {
                let (value, variant) = self.value(feature, inner);
                let head = format!("{word} :>> {written}{value}");
                self.body(level + 1, &head, variant.or(feature), inner);
                continue;
            };
            // The elements of a collection are named in order, from the first.
            let first = if named.0 == name { named.1 + 1 } else { 1 };
            (first..index).for_each(|earlier| self.line(level + 1, &(element(earlier) + ";")));
            named = (name, index);
            self.body(level + 1, &element(index), feature, inner);
        }
        self.line(level, "}");
    }

    /// What follows a feature's name, and the variant that it then is.
    fn value(&self, feature: Option<ElementId>, of: &Redefinition) -> (String, Option<ElementId>) {
        let (model, program) = (self.task.model, self.task.program());
        let lineage = feature.map_or_else(Vec::new, |it| model.lineage(it));
        let details = || lineage.iter().map(|&it| model.details(it));
        let is_initial = details().find_map(|it| it.value.as_ref()).is_some_and(|it| it.is_initial);
        let sign = if is_initial { ":=" } else { "=" };
        let (input, value) = match of.given {
            None => return (String::new(), None),
            Some(Given::Expression(text)) => return (format!(" {sign} {text}"), None),
            Some(Given::Input(input, value)) => (input, value),
        };
        let shown = program.show(value, &input.ty).text;
        if let InputRange::Literals(_) | InputRange::Variants(_) = input.range {
            let name = quoted(shown.rsplit("::").next().unwrap_or_default());
            let variant = model.expression(feature, &name).ok().and_then(|it| it.target());
            let name = variant.map_or(shown.clone(), |it| model.qualified_name(it));
            // A value is one thing, and cannot be added to. A subset can be many, and can.
            let is_many = lineage.iter().any(|&it| {
                !model.element(it).in_library && model.details(it).multiplicity.is_some()
            });
            let sign = if is_many || !of.inner.is_empty() { ":>" } else { sign };
            return (format!(" {sign} {name}"), variant);
        }
        let text = match (value.as_number().map(ToString::to_string), unit(input)) {
            (Some(number), Some(unit)) if number.contains(['/', '-']) => {
                format!("({number}) [{}]", spelled(unit))
            }
            (Some(number), Some(unit)) => format!("{number} [{}]", spelled(unit)),
            _ => shown,
        };
        (format!(" {sign} {text}"), None)
    }
}

fn unit(input: &Input) -> Option<&Unit> {
    match &input.ty.base {
        Base::Quantity(unit) if !unit.symbols.is_empty() => Some(unit),
        _ => None,
    }
}

fn spelled(unit: &Unit) -> String {
    let symbols = unit.symbols.iter().map(|(symbol, power)| (quoted(symbol).into_owned(), *power));
    Unit { symbols: symbols.collect(), ..unit.clone() }.to_string()
}

/// The package of the unit that a symbol names in the subject, or else in SI.
fn home(model: &Model, subject: ElementId, symbol: &str) -> Option<String> {
    let symbol = quoted(symbol);
    let resolve = |text: &str| model.expression(Some(subject), text).ok()?.target();
    let mut meanings =
        [symbol.to_string(), format!("SI::{symbol}")].into_iter().filter_map(|it| resolve(&it));
    let unit = meanings.find(|&it| model.is_unit(it))?;
    Some(model.qualified_name(model.element(unit).owner?))
}

fn keyword(kind: Kind) -> &'static str {
    match kind {
        Kind::Attribute | Kind::Enumeration => "attribute",
        Kind::Occurrence => "occurrence",
        Kind::Item => "item",
        Kind::Part => "part",
        Kind::Port => "port",
        Kind::Action => "action",
        Kind::State => "state",
        Kind::Calc => "calc",
        Kind::Constraint => "constraint",
        Kind::Requirement => "requirement",
        Kind::Concern => "concern",
        Kind::Case => "case",
        Kind::Analysis => "analysis",
        Kind::Verification => "verification",
        Kind::UseCase => "use case",
        _ => "ref",
    }
}
