//! Whatever is done to a text, the parser ends, and its errors and its marks agree.

use assay_report::FileId;
use assay_syntax::{Dialect, parse_expression, parse_file, tokens};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::errors;

const TEXTS: [(&str, Dialect); 3] = [
    (include_str!("snippets/productions.sysml"), Dialect::SysMl),
    (include_str!("snippets/valid_snippets.txt"), Dialect::SysMl),
    (include_str!("snippets/productions.kerml"), Dialect::KerMl),
];

const INSERTS: [&str; 16] = [
    "", "{", "}", ";", "(", "[", "\"", "'", "/*", "//*", "\\", "\n", "é", "\u{a0}", "“", " prat x ",
];

/// A stretch of some tokens of `text`, with some of them replaced or copied.
fn mutated(
    text: &str,
    dialect: Dialect,
    from: Index,
    edits: &[(Index, Index, Option<&str>)],
) -> String {
    let lines: Vec<_> = text.lines().skip(from.index(text.lines().count())).take(25).collect();
    let mut text = lines.join("\n");
    for (at, other, insert) in edits {
        let tokens = tokens(&text, dialect);
        if !tokens.is_empty() {
            let insert = insert.unwrap_or(&text[other.get(&tokens).span.range()]).to_owned();
            text.replace_range(at.get(&tokens).span.range(), &insert);
        }
    }
    text
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mutated_text_is_damaged_exactly_when_it_has_an_error(
        (text, dialect) in select(&TEXTS[..]),
        from: Index,
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), prop::option::of(select(&INSERTS[..]))), 1..5),
    ) {
        let text = mutated(text, dialect, from, &edits);
        let parsed = parse_file(&text, FileId(0), dialect);
        let is_damaged = format!("{:?}", parsed.tree).contains("is_damaged: true");
        prop_assert_eq!(is_damaged, !errors(&parsed).is_empty(), "{}", text);
        for problem in &parsed.problems {
            prop_assert!(text.get(problem.place.span.range()).is_some(), "{}", text);
        }
    }

    #[test]
    fn any_characters_give_an_expression_or_an_error(text in r#"[ -~é“\n]{0,12}|[a1.e(){}'"/*\\ ]{0,12}"#) {
        let parsed = parse_expression(&text, FileId(0));
        prop_assert_eq!(parsed.tree.is_some(), errors(&parsed).is_empty());
    }
}
