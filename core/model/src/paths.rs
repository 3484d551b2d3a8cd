//! Qualified names, and the way back from a name that a user types.

use std::borrow::Cow;

use assay_syntax::{Dialect, Form, TokenKind, tokens};
use rustc_hash::FxHashMap;

use crate::advice::{closest, unseen_difference};
use crate::node::Node;
use crate::{ElementId, Kind, Model, Role};

/// How many of the elements that an ambiguous name could mean are listed.
const MAX_LISTED: usize = 8;

/// The user's elements by the words that `find` knows them by.
#[derive(Default)]
pub(crate) struct Labels {
    by_name: FxHashMap<String, Vec<ElementId>>,
    /// Such as `transition#2`, for an element that no name tells from its siblings.
    stand_ins: FxHashMap<ElementId, String>,
    by_stand_in: FxHashMap<String, Vec<ElementId>>,
}

/// A name as it must be written.
pub fn quoted(name: &str) -> Cow<'_, str> {
    match tokens(name, Dialect::SysMl)[..] {
        [ref only]
            if only.kind == TokenKind::Name
                && only.span.range() == (0..name.len())
                && !name.starts_with('\'') =>
        {
            name.into()
        }
        _ => format!("'{}'", name.replace('\\', "\\\\").replace('\'', "\\'")).into(),
    }
}

/// Splits at each `::` and `.` that is outside quotes, and takes the quotes off.
fn segments(path: &str) -> Vec<String> {
    let mut segments = Vec::new();
    let (mut current, mut is_quoted) = (String::new(), false);
    let mut rest = path.trim().chars().peekable();
    while let Some(next) = rest.next() {
        match next {
            '\'' => is_quoted = !is_quoted,
            '\\' if is_quoted => current.extend(rest.next()),
            '.' if !is_quoted => segments.push(std::mem::take(&mut current)),
            ':' if !is_quoted && rest.next_if_eq(&':').is_some() => {
                segments.push(std::mem::take(&mut current))
            }
            _ => current.push(next),
        }
    }
    segments.push(current);
    segments
}

/// What to call an element that has no name.
fn noun(node: &Node) -> String {
    let word = match (node.element.role, &node.syntax.form) {
        (Role::Entry, _) => "entry",
        (Role::Do, _) => "do",
        (Role::Exit, _) => "exit",
        (Role::Effect, _) => "effect",
        (Role::Payload, _) => "payload",
        (Role::Assume, _) => "assume",
        (Role::Require, _) => "require",
        (Role::Body, _) => "body",
        (_, Form::Control(control)) => return format!("{control:?}").to_lowercase(),
        (_, Form::Assign { .. }) => "assign",
        (_, Form::Send { .. }) => "send",
        (_, Form::Accept(_)) => "accept",
        (_, Form::If { .. }) => "if",
        (_, Form::Loop { .. }) => "loop",
        (_, Form::For { .. }) => "for",
        (_, Form::Terminate(_)) => "terminate",
        (_, Form::Satisfy { .. }) => "satisfy",
        _ if node.element.kind == Kind::Other => "element",
        _ => return format!("{:?}", node.element.kind).to_lowercase(),
    };
    word.to_owned()
}

impl Model {
    /// The name from the top level down. `find` leads back from it, even for an anonymous element.
    pub fn qualified_name(&self, id: ElementId) -> String {
        let labels = self.labels();
        self.joined(id, |id| match (labels.stand_ins.get(&id), self.name(id)) {
            (Some(stand_in), _) => stand_in.clone(),
            (None, Some(name)) => quoted(name).into_owned(),
            (None, None) => noun(self.node(id)),
        })
    }

    /// A qualified name for a message. It needs nothing resolved, so it is safe at any time.
    pub(crate) fn path(&self, id: ElementId) -> String {
        self.joined(id, |id| {
            let node = self.node(id);
            node.written_name()
                .map_or_else(|| format!("({})", noun(node)), |name| quoted(name).into_owned())
        })
    }

    fn joined(&self, id: ElementId, label: impl Fn(ElementId) -> String) -> String {
        let owners = std::iter::successors(Some(id), |&it| self.element(it).owner);
        let mut labels: Vec<_> = owners.map(label).collect();
        labels.reverse();
        labels.join("::")
    }

    /// The element that a user means by a qualified name, a unique end of one, or a dotted path.
    pub fn find(&self, name: &str) -> Result<ElementId, String> {
        let segments = segments(name);
        let (first, rest) = (&segments[0], &segments[1..]);
        let mut starts = self.labelled(first).to_vec();
        if starts.is_empty() {
            starts.extend(self.indexed(None, first));
        }
        let walk = |&start: &ElementId| {
            let start = self.unaliased(start)?;
            rest.iter().try_fold(start, |owner, name| self.step(owner, name))
        };
        // A whole name comes before an end of one, and a declaration before a mention of it.
        let rank = |id: ElementId| {
            (self.element(id).owner.is_some(), self.node(id).is_named_by_reference())
        };
        let mut found: Vec<_> =
            starts.iter().filter_map(|it| Some((rank(*it), walk(it)?))).collect();
        found.sort();
        let best = found.first().map(|(rank, _)| *rank);
        found.retain(|(rank, _)| Some(*rank) == best);
        found.dedup();
        match found[..] {
            [(_, only)] => Ok(only),
            [] => Err(self.not_found(name.trim(), &segments)),
            _ => {
                let listed = found
                    .iter()
                    .take(MAX_LISTED)
                    .map(|(_, id)| format!("`{}`", self.qualified_name(*id)));
                let more = if found.len() > MAX_LISTED { ", …" } else { "" };
                Err(format!(
                    "`{}` could be any of {}{more}",
                    name.trim(),
                    listed.collect::<Vec<_>>().join(", ")
                ))
            }
        }
    }

    /// The usages through which a name reaches an inherited feature, as `rover` is in `rover.modes`.
    /// Empty where the feature's own qualified name says as much.
    pub fn owners_in(&self, name: &str) -> Vec<ElementId> {
        let segments = segments(name);
        let prefix = |length| {
            let quoted: Vec<_> = segments[..length].iter().map(|it| quoted(it)).collect();
            self.find(&quoted.join("::")).ok()
        };
        let is_usage = |id: &ElementId| self.element(*id).kind != crate::Kind::Package;
        let mut path: Vec<_> = (1..=segments.len()).filter_map(prefix).filter(is_usage).collect();
        let is_lexical = |pair: &[ElementId]| self.element(pair[1]).owner == Some(pair[0]);
        if path.windows(2).all(is_lexical) {
            path.clear();
        }
        path.pop();
        path
    }

    fn labelled(&self, label: &str) -> &[ElementId] {
        let labels = self.labels();
        labels.by_name.get(label).or(labels.by_stand_in.get(label)).map_or(&[], Vec::as_slice)
    }

    fn step(&self, owner: ElementId, name: &str) -> Option<ElementId> {
        match self.member(owner, name) {
            Some(member) => self.feature_in(owner, member).or(Some(member)),
            None => self
                .labelled(name)
                .iter()
                .copied()
                .find(|&it| self.element(it).owner == Some(owner)),
        }
    }

    fn not_found(&self, name: &str, segments: &[String]) -> String {
        let known = &self.labels().by_name;
        let mended = segments.iter().map(|it| match known.contains_key(it) {
            true => Some(it.as_str()),
            false => closest(it, known.keys().map(String::as_str)),
        });
        let mended: Option<Vec<_>> = mended.map(|it| it.map(quoted)).collect();
        let is_new = segments.iter().any(|it| !known.contains_key(it));
        let suggestion = match mended.filter(|_| is_new) {
            Some(mended) => {
                self.find(&mended.join("::")).ok().or_else(|| self.find(mended.last()?).ok())
            }
            None if segments.len() > 1 => {
                segments.last().and_then(|last| self.find(&quoted(last)).ok())
            }
            None => None,
        };
        let help = suggestion
            .map(|id| self.qualified_name(id))
            .map(|meant| format!("; did you mean `{meant}`?{}", unseen_difference(name, &meant)));
        format!("the model has nothing named `{name}`{}", help.unwrap_or_default())
    }

    fn labels(&self) -> &Labels {
        self.labels.get_or_init(|| {
            let mut labels = Labels::default();
            let mut counts = FxHashMap::<_, u32>::default();
            let ids = (0..self.loaded as u32).map(ElementId);
            for (id, node) in ids.map(|id| (id, self.node(id))) {
                if node.element.in_library || node.is_file {
                    continue;
                }
                let name = self.name(id);
                let word = name.map_or_else(|| noun(node), str::to_owned);
                let count =
                    counts.entry((node.element.owner, word.clone(), name.is_some())).or_default();
                *count += 1;
                let first_named = node
                    .scope
                    .zip(name)
                    .and_then(|(scope, name)| self.own_named(scope, name).next());
                let is_told_by_name = match node.element.owner {
                    Some(_) => first_named.map_or(*count == 1, |first| first == id),
                    None => *count == 1,
                };
                if name.is_some() && is_told_by_name {
                    let short = node.element.short_name.clone().filter(|short| *short != word);
                    for name in short.into_iter().chain([word]) {
                        labels.by_name.entry(name).or_default().push(id);
                    }
                } else {
                    let shown = name.map_or(Cow::from(&word), quoted);
                    labels.stand_ins.insert(id, format!("{shown}#{count}"));
                    labels.by_stand_in.entry(format!("{word}#{count}")).or_default().push(id);
                }
            }
            labels
        })
    }
}
