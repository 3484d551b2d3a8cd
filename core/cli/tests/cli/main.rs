//! The `assay` command, as a script or a person uses it.

mod effects;
mod exports;
mod folder;
mod formats;
mod grammar;
#[cfg(target_os = "linux")]
mod limits;
mod repl;
mod saved_files;
mod sharing;
mod solving;
#[cfg(unix)]
mod tools;

use std::fs;
use std::process::Stdio;

use serde_json::json;

use folder::Folder;

const DOOR: &str = "package Door {
    private import ScalarValues::*;
    attribute def Push;
    state def Modes {
        attribute pushes : Integer := 0;
        assert constraint gentle { pushes <= 2 }
        entry; then shut;
        state shut;
        state ajar;
        transition first shut accept Push do assign pushes := pushes + 1 then ajar;
    }
}
";

const SUM: &str = "package Sums {
    private import ScalarValues::*;
    calc def Sum { in a : Real; in b : Real; return : Real = a + b; }
}
";

#[test]
fn the_exit_code_tells_a_pass_from_a_failure_from_no_verdict() {
    let folder = Folder::of(DOOR);
    let code = |arguments: &[&str]| folder.assay(arguments).code;
    assert_eq!(code(&["verify", "."]), 0);
    assert_eq!(code(&["verify", ".", "--deny-findings"]), 1);
    assert_eq!(code(&["holds", ".", "--property", "pushes == 0"]), 1);
    assert_eq!(code(&["holds", ".", "--property", "pushes == 0", "--environment", "closed"]), 0);
    assert_eq!(code(&["holds", ".", "--engine", "check", "--states", "1"]), 2);
    assert_eq!(code(&["holds", ".", "--subject", "Door::Window"]), 2);
    assert_eq!(code(&["holds", ".", "--engine", "guess"]), 2);
    assert_eq!(code(&["holds", ".", "--states", "many"]), 2);
}

#[test]
fn a_failure_outranks_an_error_elsewhere_in_the_model() {
    let failing = DOOR.replace("<= 2", "<= 0");
    let folder =
        Folder::with(&[("a.sysml", failing.as_bytes()), ("b.sysml", b"part p : Missing;")]);
    assert_eq!(folder.assay(&["validate", "."]).code, 2);
    assert_eq!(folder.assay(&["verify", "."]).code, 1);
}

#[test]
fn the_sentence_comes_first_and_the_standing_second() {
    let ran = Folder::of(DOOR).assay(&["holds", "m.sysml", "--property", "pushes == 0"]);
    let lines: Vec<_> = ran.out.lines().collect();
    assert_eq!(
        lines[0],
        "violated: `pushes == 0` of `Door::Modes` is false, 1 step from the start"
    );
    assert!(lines[1].starts_with("  standing: violated (witnessed: replayed in the interpreter"));
}

#[test]
fn the_report_has_its_promised_shape() {
    let report = Folder::of(SUM).json(&["run", "m.sysml", "--arg", "-0.5", "--set", "b=2"]);
    let answer = &report["answers"][0];
    assert_eq!(report["format"], 1);
    assert_eq!(answer["question"]["subject"], "Sums::Sum");
    assert_eq!([&answer["claim"], &answer["strength"]], ["value", "observed"]);
    assert_eq!(answer["values"]["result"]["number"], 1.5);
    assert_eq!(answer["plan"], json!([{ "engine": "run", "status": "answered" }]));
}

#[test]
fn listed_events_drive_a_run() {
    let report = Folder::of(DOOR).json(&["run", ".", "--events", "Push,Push"]);
    assert_eq!(report["answers"][0]["states"], json!(["ajar"]));
    assert_eq!(report["answers"][0]["values"]["pushes"]["text"], "1");
}

#[test]
fn the_number_of_jobs_does_not_change_the_report() {
    let folder = Folder::of(&[DOOR, SUM].concat());
    let [one, eight] =
        ["1", "8"].map(|jobs| folder.json(&["verify", ".", "--engine", "all", "--jobs", jobs]));
    assert!(one["answers"].as_array().unwrap().len() >= 2);
    assert_eq!(one, eight);
}

#[test]
fn a_missing_subject_lists_the_candidates() {
    let ran = Folder::of(&[DOOR, &DOOR.replace("Door", "Gate")].concat()).assay(&["reach", "."]);
    assert_eq!(ran.code, 2);
    assert!(ran.errors.contains("--subject: Door::Modes, Gate::Modes"), "{}", ran.errors);
}

#[test]
fn a_diagnostic_shows_its_line() {
    let folder = Folder::of("\u{feff}package P {\r\n    /* é */ part p : Missing;\r\n}\r\n");
    let ran = folder.assay(&["validate", "m.sysml"]);
    assert!(
        ran.errors.contains("m.sysml:2:22") && ran.errors.contains("part p : Missing;"),
        "{}",
        ran.errors
    );
    assert_eq!(ran.out, "1 file: 1 error, 0 warnings\n");
    let found = &folder.json(&["validate", "m.sysml"])["diagnostics"][0];
    assert_eq!([&found["line"], &found["column"], &found["end_column"]], [2, 22, 29]);
}

#[test]
fn a_folder_is_read_as_people_keep_it() {
    let utf16: Vec<u8> =
        ["\u{feff}", SUM].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::with(&[
        ("my models/DOOR.SYSML", DOOR.as_bytes()),
        ("my models/more/sum.sysml", &utf16),
        ("my models/.backup/door.sysml", b"not a model"),
        ("my models/notes.txt", b"not a model"),
    ]);
    let ran = folder.assay(&["validate", "my models", "my models/DOOR.SYSML"]);
    assert_eq!((ran.code, ran.out.as_str()), (0, "2 files: 0 errors, 0 warnings\n"));
}

#[test]
fn input_that_cannot_be_read_names_the_cause() {
    let folder = Folder::with(&[("old.sysml", b"// caf\xe9"), ("empty/notes.txt", b"")]);
    for (path, cause) in [
        ("old.sysml", "line 1 of `old.sysml` is not UTF-8"),
        ("absent.sysml", "cannot read `absent.sysml`"),
        ("empty", "has no .sysml or .kerml file"),
    ] {
        let ran = folder.assay(&["verify", path]);
        assert!(ran.code == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}

#[test]
fn control_characters_in_a_model_do_not_reach_the_terminal() {
    let folder = Folder::of(&(DOOR.replace("ajar", "'a\u{7}\u{9b}jar'") + "part p : 'x\u{7}';"));
    let ran = folder.assay(&["verify", "."]);
    assert!(ran.out.contains("a\u{fffd}\u{fffd}jar"), "{}", ran.out);
    assert!(!(ran.out + &ran.errors).contains(['\u{7}', '\u{9b}']));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::of(DOOR);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&["verify", "."]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_engines_are_listed_by_name() {
    let listing = Folder::of("").json(&["engines"]);
    let names = listing["engines"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(
        Vec::from_iter(names),
        [
            "check",
            "cover",
            "explore",
            "hunt",
            "prove",
            "run",
            "sequences",
            "smt",
            "solve",
            "structure",
            "sweep"
        ]
    );
}

#[test]
fn a_sweep_is_printed_and_saved_alike_on_any_number_of_jobs() {
    let folder = Folder::of(SUM);
    let sweep =
        ["sweep", "m.sysml", "--range", "a=1..300", "--range", "b=1..100", "--csv", "t.csv"];
    let [one, eight] = ["1", "8"].map(|jobs| {
        let ran = folder.assay(&[&sweep[..], &["--jobs", jobs]].concat());
        assert_eq!(ran.code, 0, "{}", ran.errors);
        (ran.out, fs::read_to_string(folder.0.path().join("t.csv")).unwrap())
    });
    assert!(one == eight && one.0.contains("29,960 rows left out"), "{}", one.0);
    assert_eq!(one.1.lines().last(), Some("300,100,400,ok,"));
}

#[test]
fn a_witness_is_saved_and_replayed() {
    let folder = Folder::of(DOOR);
    let saved = folder.assay(&["holds", "m.sysml", "--property", "pushes == 0", "--witness", "w"]);
    let replayed = folder.assay(&["run", "m.sysml", "--schedule", "replay:w"]);
    assert_eq!((saved.code, replayed.code), (1, 1), "{}{}", replayed.out, replayed.errors);
    let wrong = folder.assay(&["run", "m.sysml", "--schedule", "replay:m.sysml"]);
    assert!(wrong.code == 2 && wrong.errors.contains("no witness file"), "{}", wrong.errors);
}
