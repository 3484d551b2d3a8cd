//! The words that each language reserves.

use crate::Dialect;

/// Sorted, as is `KERML`.
#[rustfmt::skip]
const SYSML: &[&str] = &[
    "about", "abstract", "accept", "action", "actor", "after", "alias", "all", "allocate",
    "allocation", "analysis", "and", "as", "assert", "assign", "assume", "at", "attribute", "bind",
    "binding", "by", "calc", "case", "comment", "concern", "connect", "connection", "constant",
    "constraint", "crosses", "decide", "def", "default", "defined", "dependency", "derived", "do",
    "doc", "else", "end", "entry", "enum", "event", "exhibit", "exit", "expose", "false", "filter",
    "first", "flow", "for", "fork", "frame", "from", "hastype", "if", "implies", "import", "in",
    "include", "individual", "inout", "interface", "istype", "item", "join", "language", "library",
    "locale", "loop", "merge", "message", "meta", "metadata", "nonunique", "not", "null",
    "objective", "occurrence", "of", "or", "ordered", "out", "package", "parallel", "part",
    "perform", "port", "private", "protected", "public", "redefines", "ref", "references",
    "render", "rendering", "rep", "require", "requirement", "return", "satisfy", "send",
    "snapshot", "specializes", "stakeholder", "standard", "state", "subject", "subsets",
    "succession", "terminate", "then", "timeslice", "to", "transition", "true", "until", "use",
    "variant", "variation", "verification", "verify", "via", "view", "viewpoint", "when", "while",
    "xor",
];

#[rustfmt::skip]
const KERML: &[&str] = &[
    "about", "abstract", "alias", "all", "and", "as", "assoc", "behavior", "binding", "bool", "by",
    "chains", "class", "classifier", "comment", "composite", "conjugate", "conjugates",
    "conjugation", "connector", "const", "crosses", "datatype", "default", "dependency", "derived",
    "differences", "disjoining", "disjoint", "doc", "else", "end", "expr", "false", "feature",
    "featured", "featuring", "filter", "first", "flow", "for", "from", "function", "hastype", "if",
    "implies", "import", "in", "inout", "interaction", "intersects", "inv", "inverse", "inverting",
    "istype", "language", "library", "locale", "member", "meta", "metaclass", "metadata",
    "multiplicity", "namespace", "nonunique", "not", "null", "of", "or", "ordered", "out",
    "package", "portion", "predicate", "private", "protected", "public", "redefines",
    "redefinition", "references", "rep", "return", "specialization", "specializes", "standard",
    "step", "struct", "subclassifier", "subset", "subsets", "subtype", "succession", "then", "to",
    "true", "type", "typed", "typing", "unions", "var", "xor",
];

pub fn reserved(dialect: Dialect) -> &'static [&'static str] {
    match dialect {
        Dialect::SysMl => SYSML,
        Dialect::KerMl => KERML,
    }
}

/// Whether `word` needs quotes to be a name because it is a keyword.
pub fn is_reserved(word: &str, dialect: Dialect) -> bool {
    word.starts_with(|first: char| first.is_ascii_lowercase())
        && reserved(dialect).binary_search(&word).is_ok()
}

/// Whether a keyword or symbol can be the first token of a member.
pub(crate) fn starts_member(word: &str) -> bool {
    #[rustfmt::skip]
    let continues = matches!(
        word,
        "about" | "after" | "all" | "and" | "as" | "at" | "by" | "chains" | "conjugates"
            | "crosses" | "def" | "default" | "defined" | "differences" | "false" | "featured"
            | "from" | "hastype" | "implies" | "intersects" | "istype" | "meta" | "nonunique"
            | "not" | "null" | "of" | "or" | "ordered" | "parallel" | "specializes" | "to"
            | "true" | "typed" | "unions" | "until" | "via" | "when" | "xor"
    );
    matches!(word, "#" | "@" | ":>>" | ":>")
        || (word.starts_with(char::is_alphabetic) && !continues)
}

/// How many slips of the finger turn `keyword` into `word`, if they are few enough to be slips.
pub(crate) fn slips(word: &str, keyword: &str) -> Option<usize> {
    let allowed = if keyword.len() > 5 { 2 } else { 1 };
    if word.len() < 2 || word.len().abs_diff(keyword.len()) > allowed {
        return None;
    }
    let distance = strsim::osa_distance(&word.to_lowercase(), keyword);
    (distance <= allowed).then_some(distance)
}

/// The keyword that `word` is most likely a misspelling of, among those that `fits`.
pub(crate) fn nearest(
    word: &str,
    dialect: Dialect,
    fits: impl Fn(&str) -> bool,
) -> Option<&'static str> {
    // A slip seldom adds a letter that the writer did not mean, so `prat` is `part` before `port`.
    let foreign = |keyword: &str| word.chars().filter(|&c| !keyword.contains(c)).count();
    reserved(dialect)
        .iter()
        .filter(|keyword| fits(keyword))
        .filter_map(|&keyword| Some((slips(word, keyword)?, foreign(keyword), keyword)))
        .min()
        .map(|(_, _, keyword)| keyword)
}
