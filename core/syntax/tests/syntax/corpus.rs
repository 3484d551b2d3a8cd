//! The standard library, and other people's models, which are read in place.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use assay_report::FileId;
use assay_syntax::{Dialect, Member, parse_file, parse_member, tokens};

use crate::outline::outline;
use crate::{errors, parse};

/// The path and text of each model under `folder`. There are none where the corpus is absent.
fn models(folder: &str) -> Vec<(PathBuf, String)> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let corpus = project.join(env::var_os("ASSAY_CORPUS").unwrap_or("../shared/corpus".into()));
    if !corpus.is_dir() {
        assert!(env::var_os("CI").is_none(), "no corpus at {}", corpus.display());
        eprintln!("skipped: no corpus at {}", corpus.display());
        return Vec::new();
    }
    let entries = walkdir::WalkDir::new(corpus.join(folder)).sort_by_file_name();
    let models: Vec<_> = entries
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "sysml"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!models.is_empty(), "no models in {folder}");
    models
}

#[test]
fn the_library_parses_with_no_problem() {
    for (name, text) in sysml_stdlib::FILES {
        let parsed = parse_file(text, FileId(0), Dialect::of_file(name));
        assert_eq!(parsed.problems, [], "in {name}");
    }
}

#[test]
fn a_library_member_parses_alone_as_it_does_in_its_file() {
    for (name, text) in sysml_stdlib::FILES {
        let dialect = Dialect::of_file(name);
        let file = parse_file(text, FileId(0), dialect).tree;
        let Some(Member::Declaration(package)) = file.members.last() else {
            panic!("{name} holds no package");
        };
        for member in &package.members {
            let span = member.span();
            let alone = parse_member(&text[span.range()], span.start, FileId(0), dialect);
            assert_eq!(format!("{:?}", alone.tree.unwrap()), format!("{member:?}"));
        }
    }
}

#[test]
fn the_official_models_parse_with_no_problem() {
    for (path, text) in models("omg") {
        assert_eq!(parse(&text).problems, [], "in {}", path.display());
    }
}

#[test]
fn every_model_of_the_corpus_parses_with_no_error() {
    for (path, text) in models("") {
        let parsed = parse(&text);
        assert!(errors(&parsed).is_empty(), "in {}: {:?}", path.display(), parsed.problems);
    }
}

/// Before some tokens, such as `:>>`, the two members join into one that is standard.
#[test]
fn a_semicolon_deleted_before_a_usage_or_a_closing_brace_gives_one_error_beside_it() {
    const NEXT: [&str; 9] =
        ["}", "part", "attribute", "action", "state", "port", "item", "in", "private"];
    for (path, text) in models("omg") {
        let tokens = tokens(&text, Dialect::SysMl);
        let word = |index: usize| &text[tokens[index].span.range()];
        let ends: Vec<_> = (2..tokens.len() - 1)
            .filter(|&i| word(i) == ";" && NEXT.contains(&word(i + 1)))
            .filter(|&i| !matches!(word(i - 1), "entry" | "exit"))
            .collect();
        for &index in ends.iter().step_by(ends.len() / 4 + 1) {
            let mut text = text.clone();
            text.replace_range(tokens[index].span.range(), " ");
            let parsed = parse(&text);
            let places: Vec<_> = errors(&parsed).iter().map(|error| error.place.span).collect();
            assert!(
                places == [tokens[index - 1].span] || places == [tokens[index + 1].span],
                "in {} at {:?}: {:?}",
                path.display(),
                tokens[index].span,
                parsed.problems
            );
        }
    }
}

/// The outline of each definition, by where it starts.
fn definitions(members: &[Member], found: &mut BTreeMap<u32, String>) {
    for member in members {
        if let Member::Declaration(declaration) = member {
            if declaration.is_definition {
                let whole = outline(std::slice::from_ref(member));
                found.insert(declaration.span.start, whole);
            }
            definitions(&declaration.members, found);
        }
    }
}

#[test]
fn after_an_error_a_definition_is_either_unchanged_or_marked() {
    for (path, text) in models("omg/training") {
        let mut intact = BTreeMap::new();
        definitions(&parse(&text).tree.members, &mut intact);
        let tokens = tokens(&text, Dialect::SysMl);
        let slips = [" ", "}", "{", ";", "\"", "("].into_iter().cycle();
        for (token, slip) in tokens.iter().step_by(5).zip(slips) {
            let (mut text, range) = (text.clone(), token.span.range());
            text.replace_range(range.clone(), &format!("{slip:0$}", range.len()));
            let parsed = parse(&text);
            if errors(&parsed).is_empty() {
                continue;
            }
            let mut found = BTreeMap::new();
            definitions(&parsed.tree.members, &mut found);
            for (start, now) in found.iter().filter(|(_, now)| !now.contains('!')) {
                let before = intact.get(start).unwrap_or(now);
                assert_eq!(now, before, "`{slip}` at {range:?} of {}", path.display());
            }
        }
    }
}
