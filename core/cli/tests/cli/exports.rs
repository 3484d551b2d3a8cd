//! Reports in other formats.

use std::fs;

use serde_json::{Value, json};

use crate::DOOR;
use crate::folder::Folder;

/// One property that holds, one that is violated, and one that assumes what is false.
const MIXED: &str = "package P { private import ScalarValues::*;
    part box {
        attribute mass : Integer = 3;
        assert constraint light { mass < 5 }
        assert constraint '<b>tiny</b> [x](y)' { mass < 2 }
    }
    requirement def Idle { subject it; assume constraint { false } require constraint { true } }
    requirement idle : Idle;
    satisfy idle by box;
}";

fn exported(text: &str, arguments: &[&str], flag: &str) -> String {
    let folder = Folder::with(&[("my model.sysml", text.as_bytes())]);
    let ran = folder.assay(&[arguments, &["my model.sysml", flag, "out"]].concat());
    fs::read_to_string(folder.0.path().join("out")).expect(&ran.errors)
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn junit_counts_what_is_undecided_as_an_error() {
    let xml = exported(MIXED, &["verify"], "--junit");
    assert!(xml.contains(r#"tests="3" failures="1" errors="1" skipped="0""#), "{xml}");
    assert!(xml.contains("&lt;b&gt;tiny") && !xml.contains("<b>"), "{xml}");
}

#[test]
fn a_model_that_cannot_be_read_still_gets_a_failing_report() {
    let folder = Folder::with(&[("out", b"an earlier pass")]);
    folder.assay(&["verify", "absent.sysml", "--junit", "out"]);
    let xml = fs::read_to_string(folder.0.path().join("out")).unwrap();
    assert!(xml.contains(r#"tests="1" failures="0" errors="1""#), "{xml}");
}

#[test]
fn sarif_leaves_what_is_undecided_open() {
    let text = exported(MIXED, &["verify"], "--sarif");
    let results = parsed(&text)["runs"][0]["results"].take();
    let mut kinds = Vec::from_iter(results.as_array().unwrap().iter().map(|it| &it["kind"]));
    kinds.sort_by_key(|kind| kind.as_str());
    assert_eq!(kinds, ["fail", "open", "pass"]);
    let place = &results[0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20model.sysml");
    assert!(text.contains("[x] (y)") && !text.contains("](y)"), "{text}");
}

#[test]
fn sarif_places_an_error_in_the_text() {
    let log = parsed(&exported("package P {\n  part a : Absent;\n}", &["validate"], "--sarif"));
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(result["level"], "error");
    assert_eq!(
        result["locations"][0]["physicalLocation"]["region"],
        json!({ "startLine": 2, "startColumn": 12, "endLine": 2, "endColumn": 18 })
    );
}

#[test]
fn an_html_report_holds_the_model_and_keeps_its_markup_as_text() {
    let page = exported(MIXED, &["verify"], "--html");
    assert!(page.contains("Something was decided against the model."));
    assert!(page.contains(r##"href="#f0-5""##) && page.contains(r#"<li id="f0-5">"#), "{page}");
    assert!(page.contains("&lt;b&gt;tiny") && !page.contains("<b>tiny"), "{page}");
}

#[test]
fn an_itf_trace_gives_every_variable_in_every_state() {
    let trace = parsed(&exported(&DOOR.replace("<= 2", "< 1"), &["holds"], "--itf"));
    assert_eq!(trace["vars"], json!(["(states)", "pushes"]));
    let states = trace["states"].as_array().unwrap();
    let (last, earlier) = states.split_last().unwrap();
    assert!(earlier.iter().all(|state| state["pushes"] == json!({ "#bigint": "0" })), "{trace}");
    assert_eq!(last["pushes"], json!({ "#bigint": "1" }));
    assert_eq!(last["(states)"], json!({ "#set": ["ajar"] }));
}

#[test]
fn dot_marks_a_trap_and_keeps_a_name_as_text() {
    let graph = exported(&DOOR.replace("ajar", r#"'a" URL="x &lt;'"#), &["reach"], "--dot");
    assert!(graph.contains(r#"a\" URL=\"x &amp;lt;"#) && !graph.contains(r#"URL="x"#), "{graph}");
    assert!(graph.contains(r"\n(trap)") || graph.contains(r"\n(deadlock)"), "{graph}");
}
