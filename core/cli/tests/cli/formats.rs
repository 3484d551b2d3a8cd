//! What an earlier version wrote still opens. The samples in `frozen/` are never made again.

use std::collections::BTreeSet;

use assay_report::link::Link;
use assay_report::solving::EvidenceFile;
use assay_report::{Report, WitnessFile};
use serde::Serialize;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::sharing::assert_confirms_its_violation;

const LAMP: &str = include_str!("../frozen/lamp.sysml");
const FRAGMENT: &str = include_str!("../frozen/v1.link.txt");
const LINK_FILE: &str = include_str!("../frozen/v1.assay");
const WITNESS: &str = include_str!("../frozen/v1.witness.json");
const EVIDENCE: &str = include_str!("../frozen/v1.evidence.json");
const REPORT: &str = include_str!("../frozen/v1.report.json");
/// A line for each type: its fields, with `!` if they are always there, and its words.
const SCHEMA: &str = include_str!("../frozen/v1.schema.txt");

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// Each value that holds no other, with its JSON pointer.
fn leaves(pointer: &str, value: &Value) -> Vec<(String, Value)> {
    let under =
        |key: &dyn ToString, inner| leaves(&format!("{pointer}/{}", key.to_string()), inner);
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| under(key, it)).collect(),
        Value::Array(items) => items.iter().zip(0..).flat_map(|(it, at)| under(&at, it)).collect(),
        _ => vec![(pointer.to_owned(), value.clone())],
    }
}

/// A reader passes over what it does not know, so a renamed field would be lost in silence.
fn assert_read_whole(frozen: &str, read: &impl Serialize) {
    let written = serde_json::to_value(read).unwrap();
    for (pointer, value) in leaves("", &parsed(frozen)) {
        assert_eq!(written.pointer(&pointer), Some(&value), "{pointer}");
    }
}

fn beside_lamp(name: &str, text: &str) -> Folder {
    Folder::with(&[("lamp.sysml", LAMP.as_bytes()), (name, text.as_bytes())])
}

#[test]
fn a_link_is_read_whole_and_its_witness_replays() {
    let link = Link::decode(FRAGMENT.trim()).unwrap();
    assert_eq!(Link::from_file(LINK_FILE).as_ref(), Ok(&link));
    assert_read_whole(LINK_FILE, &parsed(&link.to_file()));
    assert_confirms_its_violation(link);
}

#[test]
fn a_link_file_is_a_model() {
    let folder = beside_lamp("v1.assay", LINK_FILE);
    let report = folder.json(&["holds", "v1.assay", "--subject", "Lamp::Switch"]);
    assert_eq!(report["answers"][0]["claim"], "violated");
}

#[test]
fn a_witness_is_read_whole_and_replays_with_no_difference() {
    assert_read_whole(WITNESS, &WitnessFile::decode(WITNESS).unwrap());
    let report = beside_lamp("w", WITNESS).json(&["run", "lamp.sysml", "--schedule", "replay:w"]);
    let answer = &report["answers"][0];
    assert_eq!([&answer["claim"], &answer["values"]["presses"]["text"]], ["violated", "2"]);
    assert_eq!(answer["findings"].as_array().map_or(0, Vec::len), 0, "{answer:#}");
}

#[test]
fn evidence_is_read_whole_and_is_current() {
    assert_read_whole(EVIDENCE, &EvidenceFile::decode(EVIDENCE).unwrap());
    let ran = beside_lamp("e", EVIDENCE).assay(&["verify", "lamp.sysml", "--evidence", "e"]);
    assert!(ran.code == 0 && ran.out.contains("  current: "), "{}{}", ran.out, ran.errors);
}

#[test]
fn a_report_is_read_whole() {
    assert_read_whole(REPORT, &serde_json::from_str::<Report>(REPORT).unwrap());
}

#[test]
fn a_script_finds_the_same_verdicts_in_the_same_places() {
    let verdicts = |report: Value| {
        let fields = ["question", "location", "claim", "strength", "values", "states"];
        let answers = report["answers"].as_array().unwrap().iter();
        json!([report["format"], Vec::from_iter(answers.map(|it| fields.map(|name| &it[name])))])
    };
    let today = Folder::with(&[("lamp.sysml", LAMP.as_bytes())]).json(&["verify", "lamp.sysml"]);
    assert_eq!(verdicts(today), verdicts(parsed(REPORT)));
}

/// As a line of `SCHEMA` has them.
fn names_in(schema: &Value) -> BTreeSet<String> {
    let list = |key| schema[key].as_array().into_iter().flatten();
    let mut names: BTreeSet<_> =
        list("enum").chain(schema.get("const")).map(Value::to_string).collect();
    names.extend(list("required").map(|it| format!("{}!", it.as_str().unwrap())));
    names.extend(["oneOf", "anyOf", "allOf"].into_iter().flat_map(list).flat_map(names_in));
    for (field, inner) in schema["properties"].as_object().into_iter().flatten() {
        names.insert(field.clone());
        names.extend(names_in(inner).iter().map(|name| format!("{field}.{name}")));
    }
    names
}

#[test]
fn the_schema_only_grows() {
    let schema = parsed(include_str!("../../../../static/report.schema.json"));
    for line in SCHEMA.lines() {
        let mut words = line.split(' ');
        let name = words.next().unwrap();
        let today = if name == "Report" { &schema } else { &schema["definitions"][name] };
        assert!(today.is_object(), "the type `{name}` is gone");
        let names = names_in(today);
        let lost = Vec::from_iter(words.filter(|it| !names.contains(*it)));
        assert!(lost.is_empty(), "`{name}` has lost {lost:?}");
    }
}
