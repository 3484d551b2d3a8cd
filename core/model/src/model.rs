//! The model: its texts and elements, and the plain questions about them.

use std::cell::{OnceCell, RefCell};

use assay_report::{FileId, Place, Problem, Severity, Source, Span};
use assay_syntax::{Dialect, File, Relation, parse_expression, parse_file};
use elsa::FrozenVec;
use rustc_hash::FxHashMap;

use crate::declare::blank;
use crate::faults::Faults;
use crate::features::Features;
use crate::heritage::Heritage;
use crate::lenient::Allowances;
use crate::library::{self, EntryId};
use crate::limits::{Effort, check_size};
use crate::lookup::Searches;
use crate::memo::Agenda;
use crate::names::{Site, Want};
use crate::node::Node;
use crate::paths::Labels;
use crate::sight::Mentions;
use crate::{Details, Element, ElementId, Expr, Kind, Role};

/// The user's files and the library, as one model. Facts are worked out when first asked for.
#[derive(Default)]
pub struct Model {
    sources: Vec<Source>,
    /// Expressions given from outside, and the declarations of units that the model makes up.
    extra_texts: FrozenVec<Box<ExtraText>>,
    roots: Vec<ElementId>,
    problems: Vec<Problem>,
    pub(crate) is_strict: bool,
    pub(crate) nodes: FrozenVec<Box<Node>>,
    /// The unnamed namespace of each source.
    pub(crate) files: Vec<ElementId>,
    /// For each top-level name, its member in the first file that has one.
    pub(crate) top_level: FxHashMap<String, ElementId>,
    /// The files that import at their top level.
    pub(crate) importing_files: Vec<ElementId>,
    /// How many nodes the user's files declare. They come first.
    pub(crate) declared: usize,
    /// How many nodes there were once the files were checked.
    pub(crate) loaded: usize,
    pub(crate) entries: RefCell<FxHashMap<EntryId, ElementId>>,
    /// Expression bodies by place, so that resolving one twice gives one element.
    pub(crate) bodies: RefCell<FxHashMap<Place, ElementId>>,
    /// The metadata usages that name an element after `about`.
    pub(crate) annotations: RefCell<FxHashMap<ElementId, Vec<ElementId>>>,
    pub(crate) conformance: RefCell<FxHashMap<(ElementId, ElementId), bool>>,
    /// The elements that the user's text names as units.
    pub(crate) used_units: RefCell<Vec<ElementId>>,
    pub(crate) agenda: Agenda,
    pub(crate) effort: Effort,
    pub(crate) faults: Faults,
    pub(crate) searches: Searches,
    pub(crate) allowances: Allowances,
    pub(crate) mentions: Mentions,
    pub(crate) labels: OnceCell<Labels>,
    pub(crate) nothing: Nothing,
}

/// What a goal that needs itself is told.
#[derive(Default)]
pub(crate) struct Nothing {
    pub heritage: Heritage,
    pub features: Features,
    pub details: Details,
}

struct ExtraText {
    text: String,
    is_library: bool,
}

/// What a `FileId` stands for.
enum Text<'a> {
    Source(&'a Source),
    Entry(usize),
    Extra(&'a ExtraText),
}

impl Model {
    /// Loads all files as one model. With `strict`, each non-standard spelling is an error.
    pub fn load(sources: &[Source], strict: bool) -> Model {
        let empty = || Model { sources: sources.to_vec(), is_strict: strict, ..Model::default() };
        check_size(sources).and_then(|()| empty().read(sources)).unwrap_or_else(|refusal| {
            let mut model = empty();
            for file in (0..sources.len() as u32).map(FileId) {
                model.add_file(File { members: Vec::new(), is_damaged: true }, file);
            }
            Model { loaded: model.declared, problems: vec![refusal], ..model }
        })
    }

    fn read(mut self, sources: &[Source]) -> Result<Model, Problem> {
        let mut syntax_problems = Vec::new();
        for (file, source) in (0..).map(FileId).zip(sources) {
            let parsed = parse_file(&source.text, file, Dialect::of_file(&source.name));
            syntax_problems.extend(parsed.problems);
            self.add_file(parsed.tree, file);
        }
        self.within_effort(|| self.check(syntax_problems))?;
        self.loaded = self.nodes.len();
        self.problems = self.listed_problems();
        Ok(self)
    }

    fn add_file(&mut self, tree: File, file: FileId) {
        let namespace = self.declare_file(tree, file);
        let body = self.nodes[namespace.0 as usize].body();
        self.roots.extend(&body.members);
        for (name, named) in &body.names {
            self.top_level.entry(name.clone()).or_insert(named[0]);
        }
        self.importing_files.extend((!body.imports.is_empty()).then_some(namespace));
        self.files.push(namespace);
        self.declared = self.nodes.len();
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The syntax and name problems of the user's files, sorted by place.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn text(&self, place: Place) -> &str {
        let whole = match self.text_of(place.file) {
            Some(Text::Source(source)) => &source.text,
            Some(Text::Entry(entry)) => library::entry_text(entry),
            Some(Text::Extra(extra)) => &extra.text,
            None => "",
        };
        whole.get(place.span.range()).unwrap_or("")
    }

    pub fn file_name(&self, file: FileId) -> &str {
        match self.text_of(file) {
            Some(Text::Source(source)) => &source.name,
            Some(Text::Entry(entry)) => library::entry_file(entry),
            Some(Text::Extra(extra)) if extra.is_library => "Assay.sysml",
            _ => "(expression)",
        }
    }

    pub fn element(&self, id: ElementId) -> &Element {
        &self.node(id).element
    }

    /// The top-level elements of the user's files.
    pub fn roots(&self) -> &[ElementId] {
        &self.roots
    }

    /// The elements that `id` owns, in written order, without imports, aliases and comments.
    pub fn members(&self, id: ElementId) -> &[ElementId] {
        let node = self.node(id);
        let Some(package) = node.entry.get() else {
            return &node.body().members;
        };
        node.memos.library_members.get_or_init(|| {
            let members = library::entries_in(Some(package)).filter_map(|entry| self.entry(entry));
            members.filter(|&member| self.node(member).alias_for.is_none()).collect()
        })
    }

    /// The declared name, or the one taken from a redefinition or reference, or else the short name.
    pub fn name(&self, id: ElementId) -> Option<&str> {
        if let Some(name) = self.node(id).written_name() {
            return Some(name);
        }
        let redefined = self.all_redefined(id);
        let inherited = redefined.iter().find_map(|&it| self.node(it).written_name());
        inherited.or(match self.element(id).role {
            Role::Return => Some("result"),
            Role::Subject => Some("subj"),
            Role::Objective => Some("obj"),
            _ => None,
        })
    }

    /// The text of its `doc` comments. The library's is not kept.
    pub fn prose(&self, id: ElementId) -> Option<&str> {
        self.node(id).body().prose.as_deref()
    }

    /// The language in which a `rep` or `language` body describes it.
    pub fn representation(&self, id: ElementId) -> Option<&str> {
        self.node(id).body().language.as_deref()
    }

    /// The metadata usages on it: after `#`, in its body, and elsewhere with `about`.
    pub fn metadata(&self, id: ElementId) -> Vec<ElementId> {
        let mut usages: Vec<_> = self.own_metadata(id).collect();
        usages.extend(self.annotations.borrow().get(&id).into_iter().flatten());
        usages
    }

    /// Resolves an expression that is in none of the files, as if it stood in the body of `scope`.
    pub fn expression(&self, scope: Option<ElementId>, text: &str) -> Result<Expr, Problem> {
        let file = self.add_text(text.to_owned(), false);
        let parsed = parse_expression(text, file);
        let (faults, nodes) = (self.faults.count(), self.nodes.len());
        for problem in parsed.problems {
            self.record(problem);
        }
        let resolved = parsed.tree.map(|tree| {
            // It takes the blame, so that a bad expression leaves no flaw on the scope.
            let holder = self.declare(blank(Kind::Other, Span::default()), scope, file);
            self.expr(Site::beside(holder), &tree, Want::Value)
        });
        self.check_nodes_from(nodes);
        let mut problems = self.faults.since(faults);
        match problems.find(|it| it.severity == Severity::Error && it.place.file == file) {
            Some(error) => Err(error.clone()),
            None => resolved.ok_or_else(|| {
                let place = Place { file, span: Span::default() };
                Problem::error("syntax", "expected an expression", place)
            }),
        }
    }

    pub(crate) fn node(&self, id: ElementId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// The elements and namespaces of the user's files.
    pub(crate) fn declared(&self) -> impl Iterator<Item = ElementId> + use<> {
        (0..self.declared as u32).map(ElementId)
    }

    /// `id` and the namespaces around it, from the inside out.
    pub(crate) fn scopes(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        std::iter::successors(Some(id), |&inner| self.node(inner).scope)
    }

    pub(crate) fn own_metadata(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        let body = self.node(id).body();
        body.tags.iter().chain(&body.members).copied().filter(|&member| {
            let node = self.node(member);
            let is_about = node.syntax.relations.iter().any(|(it, _)| *it == Relation::About);
            node.element.kind == Kind::Metadata && node.is_usage() && !is_about
        })
    }

    /// Whether this is the metadata usage of a `#name`.
    pub(crate) fn is_tag(&self, id: ElementId) -> bool {
        let owner = self.node(id).scope;
        owner.is_some_and(|owner| {
            self.node(owner).body.get().is_some_and(|body| body.tags.contains(&id))
        })
    }

    pub(crate) fn add_text(&self, text: String, is_library: bool) -> FileId {
        let file = self.sources.len() + library::entry_count() + self.extra_texts.len();
        self.extra_texts.push(Box::new(ExtraText { text, is_library }));
        FileId(file as u32)
    }

    pub(crate) fn is_library_file(&self, file: FileId) -> bool {
        match self.text_of(file) {
            Some(Text::Entry(_)) => true,
            Some(Text::Extra(extra)) => extra.is_library,
            _ => false,
        }
    }

    /// Each entry of the library counts as a file, so that it can be parsed alone.
    fn text_of(&self, file: FileId) -> Option<Text<'_>> {
        let Some(entry) = (file.0 as usize).checked_sub(self.sources.len()) else {
            return Some(Text::Source(&self.sources[file.0 as usize]));
        };
        match entry.checked_sub(library::entry_count()) {
            None => Some(Text::Entry(entry)),
            Some(extra) => self.extra_texts.get(extra).map(Text::Extra),
        }
    }
}
