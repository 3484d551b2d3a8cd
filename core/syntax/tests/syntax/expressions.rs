//! Grouping, literals and names.

use assay_report::FileId;
use assay_syntax::{parse_expression, parse_name};

use crate::outline::grouped;

#[track_caller]
fn check(text: &str, expected: &str) {
    let parsed = parse_expression(text, FileId(0));
    assert_eq!(parsed.problems, [], "in {text}");
    assert_eq!(grouped(&parsed.tree.unwrap()), expected, "in {text}");
}

/// KerML's Table 6, from the tightest to the loosest.
const LEVELS: [&[&str]; 11] = [
    &["**", "^"],
    &["*", "/", "%"],
    &["+", "-"],
    &[".."],
    &["<", "<=", ">", ">="],
    &["==", "!=", "===", "!=="],
    &["and", "&"],
    &["xor"],
    &["or", "|"],
    &["implies"],
    &["??"],
];

#[test]
fn every_pair_of_binary_operators_groups_by_the_table() {
    let ranked = || (0..).zip(LEVELS).flat_map(|(rank, ops)| ops.iter().map(move |op| (rank, op)));
    for (left_rank, left) in ranked() {
        for (right_rank, right) in ranked() {
            let plain = if right_rank < left_rank || right_rank == 0 {
                format!("a {left} (b {right} c)")
            } else {
                format!("(a {left} b) {right} c")
            };
            let expected = grouped(&parse_expression(&plain, FileId(0)).tree.unwrap());
            check(&format!("a {left} b {right} c"), &expected);
        }
    }
}

#[test]
fn parentheses_group() {
    check("(a + b) * c", "(Multiply (Add a b) c)");
    check("a - (b - c)", "(Subtract a (Subtract b c))");
}

#[test]
fn a_unary_operator_binds_tighter_than_a_power() {
    check("-2 ** 2", "(Power (Minus 2) 2)");
    check("2 ** -a ** b", "(Power 2 (Power (Minus a) b))");
    check("not a == b", "(Equal (Not a) b)");
    check("-a.b", "(Minus a.b)");
}

#[test]
fn a_classification_sits_between_a_relation_and_an_equality() {
    check("a < b istype T", "(IsType:T (Less a b))");
    check("a == b as T", "(Equal a (As:T b))");
    check("@A and not @B", "(And (At:A ) (Not (At:B )))");
}

#[test]
fn a_conditional_takes_all_that_follows_its_else() {
    check("if a ? b else c ?? d", "(If a b (Coalesce c d))");
    check("if a ? 1 else if b ? 2 else 3", "(If a 1 (If b 2 3))");
}

#[test]
fn a_unit_belongs_to_the_operand_before_it() {
    check("1 / 2 [s]", "(Divide 1 (Quantity 2 s))");
    check("9 [m/s**2]", "(Quantity 9 (Divide m (Power s 2)))");
}

#[test]
fn suffixes_apply_from_the_left() {
    check("p.f(1).x#(2)", "(Index (Call p.f 1).x 2)");
    check("a->f(b)->g { in x; x }", "(Arrow (Arrow a f b) g (Body x))");
    check("a->reduce '+' ?? 0", "(Coalesce (Arrow a reduce +) 0)");
    check("a.?{ b }.{ c }", "(Collect (Select a (Body b)) (Body c))");
    check("a::b.metadata.c", "(Metadata a::b).c");
}

#[test]
fn new_is_a_keyword_only_before_a_name() {
    check("new T(1)", "(New T 1)");
    check("new + 1", "(Add new 1)");
}

#[test]
fn literals_keep_their_exact_value() {
    check("1.25e3", "125e1");
    check(".5", "5e-1");
    check("2E-3", "2e-3");
    check("1..3", "(Range 1 3)");
    check("((), null, *, true,)", "(Sequence Null Null Infinity Boolean(true))");
    check(r#""a\"b\n\\""#, r#"String("a\"b\n\\")"#);
}

#[test]
fn an_expression_with_an_error_has_no_tree() {
    for text in ["", "1 +", "1 2", "a;", "a->f { in x; x + }", "(1", "/*", "}"] {
        let parsed = parse_expression(text, FileId(0));
        assert!(parsed.tree.is_none(), "{text}");
        assert_eq!(parsed.problems.len(), 1, "{text}");
    }
}

#[test]
fn a_name_loses_its_quotes() {
    let name = parse_name(r"$::A::'it\'s::one'", FileId(0)).tree.unwrap();
    assert!(name.is_global);
    assert_eq!(name.segments[1].text, "it's::one");
    assert!(parse_name("A::", FileId(0)).tree.is_none());
    assert!(parse_name("A B", FileId(0)).tree.is_none());
}
