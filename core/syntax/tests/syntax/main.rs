//! The parser, through its public entry points.

mod corpus;
mod expressions;
mod limits;
mod messages;
mod mutations;
mod outline;
mod recovery;
mod saved_files;
mod spellings;
mod trees;

use assay_report::{FileId, Problem, Severity};
use assay_syntax::{Dialect, File, Parsed, parse_file};

fn parse(text: &str) -> Parsed<File> {
    parse_file(text, FileId(0), Dialect::SysMl)
}

fn errors<T>(parsed: &Parsed<T>) -> Vec<&Problem> {
    let problems = parsed.problems.iter();
    problems.filter(|p| p.severity == Severity::Error).collect()
}

#[track_caller]
fn parse_clean(text: &str) -> File {
    let parsed = parse(text);
    assert_eq!(parsed.problems, [], "in {text}");
    parsed.tree
}

/// The one problem of `marked`, which must lie where `⟦` and `⟧` do.
#[track_caller]
fn only_problem(marked: &str) -> Problem {
    let text = marked.replace(['⟦', '⟧'], "");
    let mut problems = parse(&text).problems;
    assert_eq!(problems.len(), 1, "in {marked}: {problems:#?}");
    let problem = problems.remove(0);
    let range = problem.place.span.range();
    let (before, after) = (&text[..range.start], &text[range.end..]);
    assert_eq!(format!("{before}⟦{}⟧{after}", &text[range]), marked, "{problem:?}");
    problem
}
