//! A property pattern as it is written: on the command line, in an annotation, and in English.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::counted;

words! {
    pub enum Pattern {
        Absence = "absence",
        Universality = "universality",
        BoundedExistence = "bounded-existence",
        Precedence = "precedence",
        Existence = "existence",
        Response = "response",
        Cover = "cover",
        Recovery = "recovery",
    }
}

words! {
    /// The segments of a run in which a pattern is judged. Each includes its `q` and excludes its `r`.
    pub enum Scope {
        Globally = "globally",
        Before = "before",
        After = "after",
        Between = "between",
        AfterUntil = "after-until",
    }
}

words! {
    /// The place of a condition in a pattern.
    pub enum Role {
        /// What the pattern is about.
        P = "p",
        /// What opens a segment.
        Q = "q",
        /// What closes it.
        R = "r",
        /// What must precede or answer `p`.
        S = "s",
    }
}

words! {
    /// The word before a name in a condition. Text with no such word is an expression.
    pub enum AtomKind {
        State = "state",
        Node = "node",
        Trigger = "trigger",
        Fires = "fires",
    }
}

impl Pattern {
    /// Whether a run can violate it by putting something off for ever.
    pub fn is_liveness(self) -> bool {
        matches!(self, Pattern::Existence | Pattern::Response)
    }

    pub fn scopes(self) -> &'static [Scope] {
        if self == Pattern::Recovery { &[Scope::Globally] } else { Scope::ALL }
    }

    /// A few words for a menu.
    pub fn gist(self) -> &'static str {
        match self {
            Pattern::Absence => "never happens",
            Pattern::Universality => "is always so",
            Pattern::BoundedExistence => "happens at most so often",
            Pattern::Precedence => "needs something else first",
            Pattern::Existence => "happens on every run",
            Pattern::Response => "is always answered",
            Pattern::Cover => "can happen",
            Pattern::Recovery => "can always be got back to",
        }
    }
}

impl Scope {
    pub fn takes(self, role: Role) -> bool {
        match role {
            Role::Q => matches!(self, Scope::After | Scope::Between | Scope::AfterUntil),
            Role::R => matches!(self, Scope::Before | Scope::Between | Scope::AfterUntil),
            Role::P | Role::S => false,
        }
    }

    /// Whether a segment counts only once its `r` arrives.
    pub fn needs_closing(self) -> bool {
        matches!(self, Scope::Before | Scope::Between)
    }
}

/// It shows as its `--property` spelling. What its pattern and scope do not take is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PropertyPattern {
    pub pattern: Pattern,
    pub scope: Scope,
    /// By `Role`: an atom such as `state idle`, an expression, or a formula over them.
    pub conditions: [String; 4],
    /// Of `bounded-existence`.
    pub n: u32,
}

impl PropertyPattern {
    pub fn new(pattern: Pattern, scope: Scope) -> Self {
        PropertyPattern { pattern, scope, conditions: Default::default(), n: 1 }
    }

    /// Those that it takes.
    pub fn roles(&self) -> impl Iterator<Item = Role> + use<> {
        let (pattern, scope) = (self.pattern, self.scope);
        Role::ALL.iter().copied().filter(move |&role| match role {
            Role::P => true,
            Role::S => matches!(pattern, Pattern::Precedence | Pattern::Response),
            Role::Q | Role::R => scope.takes(role),
        })
    }

    pub fn condition(&self, role: Role) -> &str {
        self.conditions[role as usize].trim()
    }

    pub fn is_complete(&self) -> bool {
        self.roles().all(|role| !self.condition(role).is_empty())
    }

    /// Whether a `--property` is meant as a pattern, well formed or not.
    pub fn is_meant_by(text: &str) -> bool {
        let first = split_outside_brackets(text, &[',', ';']).into_iter().next();
        first.and_then(cell).is_some()
    }

    /// From the names and values of its cells.
    pub fn from_cells<'a>(
        cells: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, String> {
        const NAMES: [&str; 7] = ["pattern", "scope", "p", "q", "r", "s", "n"];
        let mut values = [None; 7];
        for (name, value) in cells {
            let Some(position) = NAMES.iter().position(|known| *known == name) else {
                return Err(format!("a pattern has no `{name}`: it has {}", choices(&NAMES)));
            };
            if values[position].replace(value.trim()).is_some() {
                return Err(format!("`{name}` is given twice"));
            }
        }
        let [pattern, scope, p, q, r, s, n] = values.map(|it| it.filter(|it| !it.is_empty()));
        let pattern = pattern.ok_or("it names no `pattern`")?;
        let pattern = one_of("pattern", Pattern::ALL, pattern)?;
        let scope = one_of("scope", Scope::ALL, scope.unwrap_or("globally"))?;
        if !pattern.scopes().contains(&scope) {
            return Err(format!("`{pattern}` takes no scope but `globally`"));
        }
        let mut read = PropertyPattern::new(pattern, scope);
        for (&role, text) in Role::ALL.iter().zip([p, q, r, s]) {
            let taker = match role {
                Role::P | Role::S => format!("the pattern `{pattern}`"),
                Role::Q | Role::R => format!("the scope `{scope}`"),
            };
            match (read.roles().any(|it| it == role), text) {
                (true, Some(text)) => read.conditions[role as usize] = text.to_owned(),
                (true, None) => return Err(format!("{taker} needs `{role}`")),
                (false, Some(_)) => return Err(format!("{taker} takes no `{role}`")),
                (false, None) => {}
            }
        }
        match (pattern == Pattern::BoundedExistence, n) {
            (true, Some(n)) => {
                let message = |_| format!("`n` is a count from 0 to {}, and not `{n}`", u32::MAX);
                read.n = n.parse().map_err(message)?;
            }
            (true, None) => return Err(format!("the pattern `{pattern}` needs `n`")),
            (false, Some(_)) => return Err(format!("the pattern `{pattern}` takes no `n`")),
            (false, None) => {}
        }
        Ok(read)
    }

    fn cells(&self) -> Vec<(&'static str, String)> {
        let mut cells = vec![("pattern", self.pattern.to_string())];
        cells.extend((self.scope != Scope::Globally).then(|| ("scope", self.scope.to_string())));
        cells.extend(self.roles().map(|role| (role.word(), self.condition(role).to_owned())));
        let is_counted = self.pattern == Pattern::BoundedExistence;
        cells.extend(is_counted.then(|| ("n", self.n.to_string())));
        cells
    }

    /// The text to put in the body of a behaviour or a part, on lines with no indent of their own.
    pub fn annotation(&self) -> String {
        annotation("PropertyPattern", self.cells())
    }

    /// With no capital and no full stop. Names stand in backquotes, and `…` for what is missing.
    pub fn sentence(&self) -> String {
        let [p, q, r, s] = [Role::P, Role::Q, Role::R, Role::S].map(|role| self.phrase(role));
        let scope = match self.scope {
            Scope::Globally => String::new(),
            Scope::Before => format!("before {r}, "),
            Scope::After => format!("once {q}, "),
            Scope::Between => format!("between when {q} and when {r}, "),
            Scope::AfterUntil => format!("from when {q} until {r}, "),
        };
        let pattern = match self.pattern {
            Pattern::Absence => format!("it never happens that {p}"),
            Pattern::Universality => format!("at every step {p}"),
            Pattern::BoundedExistence => {
                format!("it happens at most {} that {p}", counted(self.n, "time"))
            }
            Pattern::Precedence => format!("{p} only when or after {s}"),
            Pattern::Existence => format!("sooner or later {p}"),
            Pattern::Response => format!("whenever {p}, sooner or later {s}"),
            Pattern::Cover => format!("on some run {p}"),
            Pattern::Recovery => format!("from every configuration there is a way to where {p}"),
        };
        scope + &pattern
    }

    /// One condition in English, such as `` `idle` is active ``.
    pub fn phrase(&self, role: Role) -> String {
        let text = self.condition(role);
        let (word, name) = text.split_once(' ').unwrap_or((text, ""));
        let is_one_name = split_outside_brackets(&name.replace(" -> ", "->"), &[' ']).len() == 1;
        let kind = AtomKind::ALL.iter().find(|kind| kind.word() == word && is_one_name);
        match (kind, name.trim()) {
            _ if text.is_empty() => "…".to_owned(),
            (Some(AtomKind::State), name) => format!("`{name}` is active"),
            (Some(AtomKind::Node), name) => format!("control is at `{name}`"),
            (Some(AtomKind::Trigger), name) => format!("`{name}` is accepted"),
            (Some(AtomKind::Fires), name) => format!("`{name}` fires"),
            (None, _) => format!("`{text}` is true"),
        }
    }
}

impl fmt::Display for PropertyPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.cells().into_iter().map(|(name, value)| format!("{name}={value}"));
        f.write_str(&Vec::from_iter(cells).join(", "))
    }
}

impl FromStr for PropertyPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let pieces = split_outside_brackets(text, &[',', ';']).into_iter();
        let cells =
            pieces.map(|it| cell(it).ok_or(format!("`{it}` is not of the form name=value")));
        PropertyPattern::from_cells(cells.collect::<Result<Vec<_>, _>>()?)
    }
}

pub(super) fn annotation(
    kind: &str,
    cells: impl IntoIterator<Item = (&'static str, String)>,
) -> String {
    let line = |(name, value): (&str, String)| match name {
        "n" => format!("    n = {value};\n"),
        _ => format!("    {name} = \"{}\";\n", value.replace('\\', r"\\").replace('"', "\\\"")),
    };
    format!("@Assay::{kind} {{\n{}}}", String::from_iter(cells.into_iter().map(line)))
}

/// `name=value`. The value may stand in double quotes, as it does in an annotation.
fn cell(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once('=').filter(|(_, value)| !value.starts_with('='))?;
    let (name, value) = (name.trim(), value.trim());
    let bare = value.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let value = bare.filter(|bare| !bare.contains('"')).unwrap_or(value);
    (!name.is_empty() && name.chars().all(char::is_alphabetic)).then_some((name, value))
}

fn one_of<T: Copy + fmt::Display>(what: &str, all: &[T], word: &str) -> Result<T, String> {
    let found = all.iter().copied().find(|it| it.to_string() == word);
    found.ok_or_else(|| format!("there is no {what} `{word}`: choose one of {}", choices(all)))
}

fn choices(all: &[impl fmt::Display]) -> String {
    Vec::from_iter(all.iter().map(ToString::to_string)).join(", ")
}

/// The trimmed pieces that are not empty. A separator in brackets or quotes separates nothing.
pub fn split_outside_brackets<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut nesting, mut quote, mut is_escaped) = (0, None, false);
    let separates = |character| {
        match (quote, character) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (None, '(' | '[' | '{') => nesting += 1,
            (None, ')' | ']' | '}') => nesting -= 1,
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        separators.contains(&character) && nesting == 0 && quote.is_none()
    };
    text.split(separates).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_and_scope_is_read_back_from_its_spelling() {
        for &pattern in Pattern::ALL {
            for &scope in pattern.scopes() {
                let mut written = PropertyPattern::new(pattern, scope);
                for role in written.roles() {
                    written.conditions[role as usize] = format!("max({role}, 1) == ';'");
                }
                assert!(PropertyPattern::is_meant_by(&written.to_string()));
                assert_eq!(written.to_string().parse(), Ok(written));
            }
        }
    }

    #[test]
    fn an_expression_is_not_meant_as_a_pattern() {
        for text in ["p == 1", "n >= 2", "pattern != 3", "f(p = 1)", "Limit"] {
            assert!(!PropertyPattern::is_meant_by(text), "{text}");
        }
    }

    #[test]
    fn a_malformed_pattern_says_what_is_wrong() {
        let cases = [
            ("pattern=response, p=x", "the pattern `response` needs `s`"),
            ("pattern=absence; p=x; r=y", "the scope `globally` takes no `r`"),
            ("pattern=absence, p=x, p=y", "`p` is given twice"),
            ("pattern=bounded-existence, p=x", "the pattern `bounded-existence` needs `n`"),
            ("pattern=recovery, scope=after, p=x", "`recovery` takes no scope but `globally`"),
            ("pattern=cover, state x", "`state x` is not of the form name=value"),
            ("p=x", "it names no `pattern`"),
        ];
        for (text, message) in cases {
            assert_eq!(text.parse::<PropertyPattern>(), Err(message.to_owned()));
        }
    }

    #[test]
    fn a_pattern_reads_as_a_sentence() {
        let text =
            "pattern=response, scope=after, q=fires a -> b, p=trigger Go, s=state x or n > 1";
        assert_eq!(
            text.parse::<PropertyPattern>().unwrap().sentence(),
            "once `a -> b` fires, whenever `Go` is accepted, sooner or later `state x or n > 1` is true",
        );
    }
}
