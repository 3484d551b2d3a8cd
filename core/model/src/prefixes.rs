//! Units that the SI package lacks, such as `ms` and `'W*h'`, declared when they are first named.

use assay_report::Problem;
use assay_syntax::{self as syntax, Dialect, parse_member};

use crate::lenient::NONSTANDARD_UNIT;
use crate::names::Site;
use crate::paths::quoted;
use crate::{ElementId, ExprKind, Model};

/// The symbols that take a prefix.
const SYMBOLS: &[&str] = &[
    "m", "g", "s", "A", "K", "mol", "cd", "Hz", "N", "Pa", "J", "W", "C", "V", "F", "Ω", "S", "Wb",
    "T", "H", "L", "lm", "lx", "Bq", "Gy", "Sv", "eV", "rad", "B", "bit", "Bd", "Wh", "Ah",
];

impl Model {
    /// `SI::ms` or `Assay::ms`.
    pub(crate) fn lacking_unit(
        &self,
        site: Site,
        package: ElementId,
        name: &syntax::Name,
    ) -> Option<ElementId> {
        let node = self.node(package);
        match node.written_name().filter(|_| node.element.in_library)? {
            "Assay" => self.declared_unit(&name.text),
            "SI" => self.made_up_unit(site, name),
            _ => None,
        }
    }

    pub(crate) fn made_up_unit(&self, site: Site, name: &syntax::Name) -> Option<ElementId> {
        let own = self.own_named(self.library("Assay")?, &name.text).find(|&it| self.is_unit(it));
        let unit = own.or_else(|| self.declared_unit(&name.text))?;
        let text = quoted(&name.text);
        let message = format!("the SI package has no unit `{text}`");
        let help = match self.details(unit).value.is_some() && own.is_none() {
            true => format!("write `{}` without quotes", name.text),
            false => format!("write `Assay::{text}`, or declare it with a `unitConversion`"),
        };
        let problem = Problem::lenient(NONSTANDARD_UNIT, message, self.place(site, name.span));
        self.report(site.element, problem.with_help(help));
        Some(unit)
    }

    fn declared_unit(&self, name: &str) -> Option<ElementId> {
        if let Some(&known) = self.allowances.units.borrow().get(name) {
            return known.filter(|&it| self.is_unit(it));
        }
        let text = self.prefixed_declaration(name).or_else(|| compound_declaration(name));
        let package = self.library("Assay").filter(|_| !self.agenda.is_unwinding())?;
        let unit = text.and_then(|text| {
            let file = self.add_text(text.clone(), true);
            let parsed = parse_member(&text, 0, file, Dialect::SysMl);
            self.declare_member(
                parsed.tree.filter(|_| parsed.problems.is_empty())?,
                Some(package),
                file,
            )
        });
        self.allowances.units.borrow_mut().insert(name.to_owned(), unit);
        unit.filter(|&it| self.is_unit(it))
    }

    fn prefixed_declaration(&self, name: &str) -> Option<String> {
        SYMBOLS.iter().find_map(|symbol| {
            let prefix = self.prefix(name.strip_suffix(symbol)?)?;
            let base = self.member(self.library("Assay")?, symbol)?;
            let class = self.path(*self.heritage(base).types.first()?);
            let (name, prefix, base) = (quoted(name), self.path(prefix), self.path(base));
            Some(format!(
                "attribute {name} : {class} {{ :>> unitConversion : MeasurementReferences::ConversionByPrefix \
                 {{ :>> prefix = {prefix}; :>> referenceUnit = {base}; }} }}"
            ))
        })
    }

    fn prefix(&self, symbol: &str) -> Option<ElementId> {
        // A keyboard gives `u` or the micro sign, where the library has the Greek letter.
        let symbol = if matches!(symbol, "u" | "\u{b5}") { "\u{3bc}" } else { symbol };
        self.members(self.library("SIPrefixes")?).iter().copied().find(|&prefix| {
            let written = self.value_in(prefix, "symbol").map(|it| &it.kind);
            matches!(written, Some(ExprKind::String(it)) if it == symbol)
        })
    }
}

/// A name such as `'W*h'`, which spells out its own value.
fn compound_declaration(name: &str) -> Option<String> {
    let is_compound = name.contains(['*', '/', '^', '⋅'])
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "*/^⋅()- ".contains(it));
    is_compound.then(|| format!("attribute {} = 1 [{}];", quoted(name), name.replace('⋅', "*")))
}
