//! Text within the limits fits a small stack, and text past them gets one refusal.

use assay_syntax::{MAX_DIGITS, MAX_TEXT_BYTES};

use crate::{errors, parse};

/// Parses, copies and drops a tree on a stack no larger than WebAssembly's, and gives the error codes.
fn codes(text: String) -> Vec<&'static str> {
    let read = move || {
        let parsed = parse(&text).clone();
        errors(&parsed).iter().map(|error| error.code).collect()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(read).unwrap().join().unwrap()
}

/// The text before, the opener that repeats, the middle, the closer that repeats, and the text after.
type Shape = [&'static str; 5];

#[track_caller]
fn check([before, open, middle, close, after]: Shape, fits: usize) {
    let text = |n| format!("{before}{}{middle}{}{after}", open.repeat(n), close.repeat(n));
    assert_eq!(codes(text(fits)), [""; 0], "{open}{close}");
    assert_eq!(codes(text(10_000)), ["syntax-limit"], "{open}{close}");
}

#[test]
fn chains_of_several_hundred_operators_fit() {
    for open in ["1 + ", "2 ** ", "- ", "not ", "a.", "if a == 1 ? 1 else "] {
        check(["x = ", open, "a", "", ";"], 490);
    }
    for close in ["#(1)", "[m]", "->f()", " as T"] {
        check(["x = ", "", "a", close, ";"], 490);
    }
    check(["x :> ", "a.", "a", "", ";"], 490);
}

#[test]
fn a_hundred_else_ifs_fit() {
    check(["action a { ", "if c { assign x := 1; } else ", "{ }", "", " }"], 110);
}

#[test]
fn sixty_brackets_or_braces_fit() {
    check(["x = ", "(", "1", ")", ";"], 60);
    check(["x = ", "f(", "1", ")", ";"], 60);
    check(["x = ", "a->f { ", "1", " }", ";"], 60);
    check(["", "part p { ", "", "}", ""], 60);
    check(["action a { ", "if c { ", "", "}", " }"], 60);
    check(["state s { ", "accept S do action { state s { ", "", "} } then a; ", " }"], 30);
}

#[test]
fn chains_within_chains_share_one_limit() {
    let sum = " + 1".repeat(300);
    assert_eq!(codes(format!("x = (1{sum}){sum};")), ["syntax-limit"]);
    assert_eq!(codes(format!("x = {{ y = 1{sum}; in z = ; }}{sum};")), ["syntax", "syntax-limit"]);
}

#[test]
fn a_long_flat_list_is_not_deep() {
    assert_eq!(codes(format!("x = ({});", "1 + 1, ".repeat(10_000))), [""; 0]);
    assert_eq!(codes(format!("action a {{ {} }}", "then action b; ".repeat(10_000))), [""; 0]);
}

#[test]
fn a_huge_number_is_refused() {
    assert_eq!(codes(format!("x = {}e-5000;", "9".repeat(MAX_DIGITS))), [""; 0]);
    for number in ["1e999999999", "1e-5001", "1e99999999999999999999", &"9".repeat(MAX_DIGITS + 1)]
    {
        assert_eq!(codes(format!("x = {number};")), ["syntax-limit"]);
    }
}

#[test]
fn a_huge_text_is_refused() {
    let parsed = parse(&" ".repeat(MAX_TEXT_BYTES + 1));
    assert_eq!(errors(&parsed)[0].code, "syntax-limit");
    assert!(parsed.tree.is_damaged);
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    assert_eq!(codes("x = ;\n".repeat(5000)).len(), 1000);
}
