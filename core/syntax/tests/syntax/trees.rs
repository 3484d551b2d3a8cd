//! What standard text parses to.

use assay_report::FileId;
use assay_syntax::*;

use crate::outline::outline;
use crate::{errors, parse, parse_clean};

fn declaration(text: &str) -> Box<Declaration> {
    match parse_clean(text).members.remove(0) {
        Member::Declaration(declaration) => declaration,
        other => panic!("{other:?}"),
    }
}

/// Compares the members of `body`, in a definition of this `kind`.
#[track_caller]
fn check(kind: &str, body: &str, expected: &[&str]) {
    let owner = declaration(&format!("{kind} def X {{ {body} }}"));
    assert_eq!(outline(&owner.members), expected.join(", "));
}

#[test]
fn each_valid_snippet_parses_and_each_invalid_one_has_one_error() {
    for line in include_str!("snippets/valid_snippets.txt").lines() {
        parse_clean(line);
    }
    for line in include_str!("snippets/invalid_snippets.txt").lines() {
        assert_eq!(errors(&parse(line)).len(), 1, "{line}");
    }
}

#[test]
fn the_rarer_productions_of_both_grammars_parse() {
    parse_clean(include_str!("snippets/productions.sysml"));
    let dialect = Dialect::of_file("productions.kerml");
    let kerml = parse_file(include_str!("snippets/productions.kerml"), FileId(0), dialect);
    assert_eq!(kerml.problems, []);
}

#[test]
fn a_then_before_a_declaration_is_a_succession_of_its_own() {
    check(
        "action",
        "first start; then decide d; if g then a; else done; first a if h then b;",
        &[
            "Succession first start",
            "Succession from _ to _",
            "Action d Control(Decide)",
            "Succession from _ if g to a",
            "Succession from _ else to done",
            "Succession from a if h to b",
        ],
    );
}

#[test]
fn statements_keep_each_of_their_parts() {
    check(
        "action",
        "action s send m via p to q; accept m : M via p; assign a.b := 1; terminate a;
         while c { } until d; for i in xs { } if a { } else if b { }",
        &[
            "Action s send m via p to q",
            "Action accept <Reference/Payload m : M> via p",
            "Action assign a.b := 1",
            "Action terminate of a",
            "Action while c do <Action/Body> until d",
            "Action for <Reference/LoopVariable i> in xs do <Action/Body>",
            "Action if a then <Action/Body> else <Action/Body if b then <Action/Body>>",
        ],
    );
}

#[test]
fn the_name_after_transition_is_its_source_unless_first_follows() {
    check(
        "state",
        "transition a then b; transition t first a accept S if g do assign x := 1 then b;",
        &[
            "Transition from a to b",
            "Transition t from a accept <Reference/Payload : S> if g \
             do <Action/Effect assign x := 1> to b",
        ],
    );
}

#[test]
fn every_succession_in_a_state_is_a_transition() {
    check(
        "state",
        "entry; then a; do work; exit action tidy; accept when c then b; first a then b;",
        &[
            "Action/Entry",
            "Transition from _ to a",
            "Action/Do ::> work",
            "Action/Exit tidy",
            "Transition from _ when c to b",
            "Transition from a to b",
        ],
    );
}

#[test]
fn connectors_keep_their_ends_in_order() {
    check(
        "part",
        "connect (a, b.c, d); bind a = b; interface a.p to b.p; flow f of T from a.x to b.y;",
        &[
            "Connection end a end b.c end d",
            "Binding end a end b",
            "Interface end a.p end b.p",
            "Flow f of <Reference/Payload : T> from a.x to b.y",
        ],
    );
}

#[test]
fn an_end_owns_its_cross_feature() {
    let expected = "Part/End b : B {Reference a :> c}";
    check("connection", "end a [1] :> c part b : B;", &[expected]);
}

#[test]
fn a_leading_name_in_metadata_redefines_and_in_an_enumeration_declares() {
    check("part", "@M { x = 1; }", &["Metadata : M {Reference :>> x = 1}"]);
    check("enum", "a; enum b = 1;", &["Enumeration/Variant a", "Enumeration/Variant b = 1"]);
}

#[test]
fn a_result_is_told_from_a_declaration_that_starts_alike() {
    check(
        "part",
        "calc c { x [2] : T; x [m] }",
        &["Calc c {Reference x : T} gives (Quantity x m)"],
    );
    check("part", "calc c { if a ? 1 else 2 }", &["Calc c gives (If a 1 2)"]);
}

#[test]
fn prefixes_and_values_set_their_flags() {
    let usage =
        declaration("private inout derived constant ref port <s> p : ~P [1..*] default := 1;");
    let expected = Modifiers {
        is_derived: true,
        is_constant: true,
        is_reference: true,
        is_conjugated: true,
        ..Modifiers::default()
    };
    assert_eq!(usage.modifiers, expected);
    assert_eq!(usage.direction, Some(Direction::InOut));
    assert_eq!(usage.visibility, Visibility::Private);
    assert_eq!(usage.short_name.unwrap().text, "s");
    assert!(usage.multiplicity.unwrap().lower.is_some());
    assert!(usage.value.is_some_and(|value| value.is_default && value.is_initial));

    for text in ["assert not constraint c;", "not satisfy r by p;"] {
        let modifiers = declaration(text).modifiers;
        assert!(modifiers.is_asserted && modifiers.is_negated, "{text}");
    }
    assert!(declaration("state s parallel { }").modifiers.is_parallel);
}

#[test]
fn an_import_knows_how_far_it_reaches() {
    let reach =
        |suffix: &str| match &parse_clean(&format!("public import A::B{suffix};")).members[0] {
            Member::Import(import) => {
                (import.target.to_string(), import.is_wildcard, import.is_recursive)
            }
            other => panic!("{other:?}"),
        };
    assert_eq!(reach(""), ("A::B".into(), false, false));
    assert_eq!(reach("::*"), ("A::B".into(), true, false));
    assert_eq!(reach("::**"), ("A::B".into(), false, true));
    assert_eq!(reach("::*::**"), ("A::B".into(), true, true));
}

#[test]
fn prose_stays_in_the_tree_and_notes_do_not() {
    let text = "constraint c { // a note\n doc /* Light,\n  * always. */ language \"ocl\" /* m < 1 */ //* no */ }";
    let constraint = declaration(text);
    let [Member::Annotation(doc), Member::Annotation(code)] = &constraint.members[..] else {
        panic!("{constraint:?}");
    };
    assert_eq!((&*doc.text, &*code.text), ("Light,\nalways.", "m < 1"));
    assert!(matches!(&code.kind, AnnotationKind::Representation { language } if language == "ocl"));
    assert!(constraint.result.is_none());
}

#[test]
fn tokens_cover_all_but_white_space() {
    use TokenKind::*;
    let text = "part 'a b':>>x=1.5 \"s\" /* c */ £ // n";
    let found = tokens(text, Dialect::SysMl).into_iter();
    let (kinds, texts): (Vec<_>, Vec<_>) = found.map(|t| (t.kind, &text[t.span.range()])).unzip();
    assert_eq!(
        kinds,
        [Keyword, Name, Symbol, Name, Symbol, Number, String, Comment, Invalid, Note]
    );
    assert_eq!(texts.join("|"), "part|'a b'|:>>|x|=|1.5|\"s\"|/* c */|£|// n");
}
