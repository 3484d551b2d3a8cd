//! One slip gives one error, in its place, that names the cause.

use assay_report::Severity;

use crate::only_problem;

/// Checks that the message, with its help after a `|`, contains `expected`.
#[track_caller]
fn check(marked: &str, expected: &str) {
    let problem = only_problem(marked);
    assert_eq!(problem.severity, Severity::Error, "{marked}");
    let said = format!("{} | {}", problem.message, problem.help.unwrap_or_default());
    assert!(said.contains(expected), "in {marked}: {said}");
}

#[test]
fn a_missing_semicolon_is_reported_on_the_line_that_lacks_it() {
    check("part a : ⟦A⟧\n\npart b;", "expected `;` after `A` |");
    check("part def P {\n  attribute x = ⟦1⟧\n}", "expected `;` after `1`");
    check("part a ⟦part⟧ b;", "expected `;` after `a`, but found `part`");
    check("calc def C {\n  in x : ⟦Real⟧\n  x + 1\n}", "expected `;` after `Real`");
    check("action a {\n  ⟦terminate⟧\n  action b;\n}", "expected `;`");
}

#[test]
fn a_missing_word_is_named() {
    check("state s { transition first a accept S ⟦b⟧; }", "expected `then` after `S`");
    check("attribute x = (1 + 2⟦;⟧", "expected `)` after `2`, but found `;`");
    check("attribute x : ⟦=⟧ 1;", "expected the name of a type");
    check("attribute x = 1 + ⟦*⟧ 2;", "expected a value after `+`");
    check("part p { in factor ⟦Real⟧; }", "a type follows a `:`");
}

#[test]
fn a_misspelt_keyword_gets_a_suggestion() {
    check("⟦prat⟧ x : Q;", "`prat` is not a keyword | did you mean `part`?");
    check("⟦Part⟧ def P { attribute x; }", "did you mean `part`?");
    check("part ⟦dfe⟧ P { attribute x; }", "did you mean `def`?");
    check("private ⟦improt⟧ A::*;", "did you mean `import`?");
    check("calc c { in ⟦atribute⟧ x; }", "did you mean `attribute`?");
    check("state s { transition first a ⟦thn⟧ b; }", "did you mean `then`?");
    check("state s { ⟦trnsition⟧ first a do assign x := 1 then b; }", "`transition`?");
    check("part a ⟦redefins⟧ b;", "did you mean `redefines`?");
}

#[test]
fn a_reserved_word_used_as_a_name_should_be_quoted() {
    check("attribute ⟦state⟧ : Integer;", "put it in quotes: 'state'");
    check("part def ⟦connection⟧ { }", "put it in quotes: 'connection'");
    check("action ⟦send⟧ : Send;", "put it in quotes: 'send'");
    check("attribute ⟦default⟧ : Real;", "put it in quotes: 'default'");
    check("attribute x = a.⟦first⟧ + 1;", "put it in quotes: 'first'");
    check("attribute x = ⟦all⟧;", "put it in quotes: 'all'");
    check("enum def Side { left; ⟦to⟧; }", "put it in quotes: 'to'");
    check("state s { entry; then ⟦exit⟧; }", "put it in quotes: 'exit'");
}

#[test]
fn the_habits_of_other_languages_are_translated() {
    check("action a { assign x ⟦=⟧ 1; }", "`assign x := 1;`");
    check("action a { assign x ⟦+=⟧ 1; }", "`assign x := x + 1;`");
    check("action a { assign ⟦x#(1)⟧ := 1; }", "only a whole feature");
    check("constraint c { a ⟦&&⟧ b }", "write `and`");
    check("constraint c { ⟦!⟧a }", "write `not`");
    check("constraint c { a = b ⟦}⟧", "write `==`");
    check("constraint c { ⟦a > 0⟧; b > 0 }", "join conditions with `and`");
    check("attribute x = c ⟦?⟧ 1 : 2;", "`if c ? a else b`");
    check("attribute x = 5⟦kg⟧;", "`5 [kg]`");
    check("attribute x = f(1, b = ⟦2⟧);", "all named or all in order");
    check("calc c { ⟦return⟧ a + b; }", "`return : Real = a + b;`");
    check("part def A ⟦:⟧ B;", "specializes another with `:>`");
    check("enum def E { a⟦,⟧ b }", "end each value of an enumeration with `;`");
    check("private import A⟦.⟧*;", "`import A::*;`");
    check("doc ⟦\"text\"⟧;", "between `/*` and `*/`");
}

#[test]
fn a_pasted_character_is_named() {
    check("attribute s = ⟦“⟧a”;", "is a curly quote");
    check("part ⟦‘⟧a b’;", "'my name'");
    check("attribute x = 1 ⟦–⟧ 2;", "(U+2013) is a typographic dash");
    check("constraint c { x ⟦≤⟧ 2 }", "write `<=`");
    check("part a⟦\u{200b}⟧b;", "zero-width character (U+200B)");
    check("part a⟦；⟧\npart b;", "full-width");
    check("attribute t = 5 [⟦°⟧C];", "single quotes");
    check("part a;⟦\0⟧", "control character (U+0000)");
}

#[test]
fn what_is_never_closed_is_reported_at_its_opener() {
    check("package P { part p { ⟦/*⟧ a } }", "this comment is never closed");
    check("package P { part p { doc ⟦/*⟧ a } }", "this comment is never closed");
    check("part p { attribute a = ⟦\"⟧x; }\nattribute b = \"y\";", "this string is never closed");
    check("part ⟦'⟧a b {\n  part 'c';\n}", "this quoted name is never closed");
    check("package P ⟦{⟧\n  part a { }\n", "this `{` is never closed");
}

#[test]
fn indentation_tells_which_brace_is_missing() {
    check("package P {\n  part a ⟦{⟧\n    part b;\n  part c {\n  }\n}", "never closed");
    check("state s {\n  entry action ⟦{⟧ assign x := 1;\n  then a;\n}", "never closed");
    check("package P {\n  calc c ⟦{⟧\n    1\n  part p;\n}", "never closed");
    check("package P {\n  part ⟦a⟧\n}", "expected `;`");
    check("package P {\n  part a\n    ⟦part⟧ b;\n  }\n}", "expected `{` after `a`");
    check("package P {\n}\n⟦}⟧", "this `}` closes nothing");
}

#[test]
fn a_member_in_the_wrong_body_is_told_where_it_belongs() {
    check("package P { ⟦transition⟧ first a then b; }", "the body of a state");
    check("part p { ⟦entry⟧ action a; }", "the body of a state");
    check("part p { ⟦assign⟧ x := 1; }", "the body of an action");
    check("state s { ⟦send⟧ x to y; }", "this state's `entry`, `do` or `exit`");
    check("state s { ⟦else⟧ a; }", "the body of an action");
    check("part p { ⟦require⟧ constraint { x } }", "a requirement");
    check("action a { ⟦return⟧ x; }", "a calc");
    check("part p { ⟦expose⟧ A::*; }", "a view");
    check("action a { then ⟦attribute⟧ x; }", "`then` must lead to something that happens");
    check("⟦ref part def⟧ P;", "a definition cannot have the prefix of a usage");
}

#[test]
fn standard_text_that_hides_a_slip_gets_a_warning() {
    for (marked, code) in [
        ("doc ⟦/*⟧ a\npart p;\ndoc /* b */", "unclosed"),
        ("state s { ⟦entyr⟧; then a; }", "doubtful-name"),
        ("action a { accept after 1 via ⟦p⟧; }", "unused-via"),
    ] {
        let problem = only_problem(marked);
        assert_eq!(
            (problem.severity, problem.code, problem.lenient),
            (Severity::Warning, code, false)
        );
    }
}
