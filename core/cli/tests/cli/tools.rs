//! Tools as processes, registered by manifests.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::folder::Folder;

const HEATER: &str = include_str!("../../../../tests/models/heater.sysml");
const FORMAT_1: &str = include_str!("manifests/v1.json");

const ECHO: &str = r#"package P {
    private import AnalysisTooling::*; private import ScalarValues::*;
    action def A {
        @ToolExecution { toolName = "T"; uri = "u"; }
        in x : String default "x" { @ToolVariable; }
        out y : TYPE { @ToolVariable; }
    }
}"#;

fn with_manifest(model: &str, manifest: &str) -> Folder {
    Folder::with(&[("m.sysml", model.as_bytes()), ("tools/t.json", manifest.as_bytes())])
}

/// The value of `y`, or why it has none.
fn y(ty: &str, invocation: Value, reply: Value, x: &str) -> String {
    let manifest =
        json!({ "toolName": "T", "executable": "sh", "invocation": invocation, "reply": reply });
    let folder = with_manifest(&ECHO.replace("TYPE", ty), &manifest.to_string());
    let x = format!("x={}", json!(x));
    let report = folder.json(&["run", "m.sysml", "--tools", "tools", "--set", &x]);
    let answer = &report["answers"][0];
    let found = answer["values"]["y"]["text"].as_str().or(answer["plan"][1]["reason"].as_str());
    found.unwrap_or_else(|| panic!("{report:#}")).to_owned()
}

/// What a reply block makes of a program that prints a text.
fn selected(ty: &str, text: &str, reply: Value) -> String {
    y(ty, json!({ "args": ["-c", "cat"], "stdin": { "template": "{x}" } }), reply, text)
}

fn whole_line() -> Value {
    json!({ "format": "lines", "outputs": { "y": { "regex": "(.*)", "type": "string" } } })
}

#[test]
fn a_manifest_of_format_1_drives_a_program_that_knows_no_protocol() {
    let folder = with_manifest(HEATER, FORMAT_1);
    let sweep = ["sweep", "m.sysml", "--subject", "Budget", "--range", "power=1..3:1 [kW]"];
    let [one, eight] = ["1", "8"]
        .map(|jobs| folder.json(&[&sweep[..], &["--tools", "tools", "--jobs", jobs]].concat()));
    let rows = one["answers"][0]["rows"].as_array().unwrap().iter();
    let heats = Vec::from_iter(rows.map(|row| row["cells"][1].as_f64()));
    assert_eq!(heats, [180_000.0, 360_000.0, 540_000.0].map(Some), "{one:#}");
    assert_eq!(one, eight);
}

#[test]
fn only_the_command_line_registers_a_tool() {
    let folder = with_manifest(HEATER, FORMAT_1);
    let ran = folder.assay(&["run", ".", "--subject", "Budget"]);
    assert!(ran.code == 2 && ran.out.contains("`Thermal` is not registered"), "{}", ran.out);
    assert_eq!(folder.assay(&["run", ".", "--subject", "Budget", "--tools", "tools"]).code, 0);
    let ran = folder.piped(&["repl", ".", "--tools", "tools"], b"Budget(1 [kW])\n");
    assert!(
        ran.out.contains("180000 [J]") && ran.out.contains("the tool `Thermal`"),
        "{}",
        ran.out
    );
}

#[test]
fn a_tool_is_listed_with_its_status_and_an_absent_one_refuses() {
    let listed = |folder: &Folder| {
        let listing = folder.json(&["engines", "--tools", "tools"]);
        listing["engines"].as_array().unwrap().last().unwrap().clone()
    };
    let ready = listed(&with_manifest(HEATER, FORMAT_1));
    assert_eq!(
        [&ready["name"], &ready["authority"], &ready["status"]],
        ["tool:Thermal", "observed", "ready"]
    );
    let folder = with_manifest(HEATER, &FORMAT_1.replace("\"awk\"", "\"./absent\""));
    assert!(listed(&folder)["status"].as_str().unwrap().contains("no executable `./absent`"));
    let report = folder.json(&["run", ".", "--subject", "Budget", "--tools", "tools"]);
    let answer = &report["answers"][0];
    assert_eq!([&answer["strength"], &answer["plan"][1]["status"]], ["not-covered", "refused"]);
}

#[test]
fn a_name_in_another_case_is_another_name_and_is_pointed_out() {
    let folder = with_manifest(HEATER, &FORMAT_1.replace("Thermal", "thermal"));
    let ran = folder.assay(&["run", ".", "--subject", "Budget", "--tools", "tools"]);
    assert!(ran.code == 2 && ran.out.contains("spells its name \"thermal\""), "{}", ran.out);
}

#[test]
fn a_program_is_killed_at_its_timeout_with_those_that_it_started() {
    // The inner program says that it runs, and holds the pipe open for as long as it lives.
    let script = "(echo alive; exec sleep 600) > pipe & wait";
    let manifest =
        json!({ "toolName": "T", "executable": "sh", "invocation": { "args": ["-c", script] } });
    let folder = with_manifest(&ECHO.replace("TYPE", "Real"), &manifest.to_string());
    let pipe = folder.0.path().join("tools/pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    let ran = folder.assay(&["run", ".", "--tools", "tools", "--tool-timeout", "0.5"]);
    assert!(ran.code == 1 && ran.out.contains("failed (timeout)"), "{}", ran.out);
    // If the program was too slow even to start, this lets the reader end.
    drop(fs::File::options().read(true).write(true).open(folder.0.path().join("tools/pipe")));
    assert!("alive\n".starts_with(&reader.join().unwrap()));
}

#[test]
fn text_from_a_model_stays_one_argument() {
    let print = json!({ "args": ["-c", "printf %s \"$1\"", "sh", "{x}"] });
    let text = "a b; $(echo c) `echo d` * {uri}";
    assert_eq!(y("String", print.clone(), whole_line(), text), format!("\"{text}\""));
    assert!(y("String", print, whole_line(), "--help").contains("would be read as an option"));
    let guarded = json!({ "args": ["-c", "printf %s \"$1\"", "--", "{x}"] });
    assert_eq!(y("String", guarded, whole_line(), "--help"), "\"--help\"");
}

#[test]
fn an_invocation_has_a_short_environment_and_starts_in_its_folder() {
    let script = "echo \"$NO_COLOR|$GIVEN|$(ls)\"";
    let invocation = json!({ "args": ["-c", script], "env": { "GIVEN": "{toolName} {uri}" } });
    assert_eq!(y("String", invocation, whole_line(), ""), "\"|T u|t.json\"");
}

#[test]
fn each_format_of_reply_gives_its_value() {
    let json = |selector| json!({ "format": "json", "outputs": { "y": selector }, "error": { "pointer": "/e" } });
    assert_eq!(
        selected("Real", r#"{"a": [1, 2.5], "e": null}"#, json(json!({ "pointer": "/a/1" }))),
        "2.5"
    );
    assert_eq!(
        selected("Real[*]", r#"{"a": [1, 2.5]}"#, json(json!({ "pointer": "/a" }))),
        "(1, 2.5)"
    );
    assert_eq!(
        selected("Real", r#"{"e": "no licence"}"#, json(json!({ "pointer": "/a" }))),
        "tool-error: no licence"
    );

    let csv = |row| json!({ "format": "csv", "delimiter": ";", "outputs": { "y": { "column": "b", "row": row } } });
    let table = "\u{feff}a; b\r\n\"x;y\"; 1\r\nz; 2E-1\r\n";
    let rows =
        [json!(1), json!("last"), json!("all")].map(|row| selected("Real[*]", table, csv(row)));
    assert_eq!(rows, ["1", "0.2", "(1, 0.2)"]);
    assert!(selected("Real", table, csv(json!(3))).starts_with("missing-output"));

    let lines = json!({ "format": "lines", "outputs": { "y": { "key": "T" } } });
    assert_eq!(selected("Real", "Tmax = 9\n T: 4\ndone", lines.clone()), "4");
    for (text, reason) in [
        ("T = 1\nT = 2", "is in 2 rows"),
        ("T = 1,5", "`1,5`, which is no number"),
        ("T = NaN", "no number"),
    ] {
        let said = selected("Real", text, lines.clone());
        assert!(said.starts_with("malformed-reply") && said.contains(reason), "{said}");
    }
}

#[test]
fn an_exit_code_is_an_answer_only_where_the_manifest_says_so() {
    let exit = |code, reply| y("Boolean", json!({ "args": ["-c", "exit {x}"] }), reply, code);
    let by_code = json!({ "format": "exitcode", "outputs": { "y": {} } });
    let answers = ["0", "1", "2"].map(|code| exit(code, by_code.clone()));
    assert_eq!(answers, ["true", "false", "process-failed: it exited with 2"]);
    assert_eq!(exit("1", json!({})), "process-failed: it exited with 1");
}

#[test]
fn a_log_may_be_long_and_a_reply_may_not() {
    let run = |script, reply| {
        y("Real", json!({ "args": ["-c", script], "cwd": "{outputDir}" }), reply, "")
    };
    let in_file =
        json!({ "format": "lines", "source": { "file": "r" }, "outputs": { "y": { "key": "y" } } });
    assert_eq!(run("head -c 3000000 /dev/zero; echo y=1 > r", in_file.clone()), "1");
    assert_eq!(run("true", in_file), "malformed-reply: it wrote no file `r`");
    assert!(run("yes", json!({})).contains("over 1,048,576 bytes"));
}

#[test]
fn a_bad_manifest_is_refused_with_its_file_and_its_cause() {
    for (from, to, cause) in [
        ("\"version\"", "\"verison\"", "unknown field `verison`"),
        ("\"2.1\"", "null", "null, expected a value at line 4"),
        ("\"version\"", "\"toolName\"", "`toolName` is given twice at line 4"),
        ("Format\": 1", "Format\": 2", "it has format 2"),
        ("{P}", "{p}", "`{p}` is not among its `variables`"),
        ("{P}", "{P", "a lone brace"),
        ("\"inputs.csv\"", "\"../inputs.csv\"", "with no folder"),
        ("\"key\": \"Q\"", "\"column\": \"Q\"", "the selector of `Q` takes either"),
        ("\"key\": \"Q\"", "\"regex\": \"Q\"", "must have one group"),
    ] {
        let ran =
            with_manifest("", &FORMAT_1.replace(from, to)).assay(&["engines", "--tools", "tools"]);
        let is_told = ran.errors.contains("`tools/t.json`") && ran.errors.contains(cause);
        assert!(ran.code == 2 && is_told, "{}", ran.errors);
    }
}

#[test]
fn a_folder_of_manifests_must_be_there_unambiguous_and_private() {
    let folder = with_manifest("", FORMAT_1);
    let errors = |name| folder.assay(&["engines", "--tools", name]).errors;
    assert!(errors("absent").contains("cannot read the folder `absent`"));
    assert!(errors(".").contains("has no .json manifest"));
    let copy = folder.0.path().join("tools/u.json");
    fs::write(&copy, FORMAT_1).unwrap();
    assert!(errors("tools").contains("both register the tool `Thermal`"));
    fs::set_permissions(copy, fs::Permissions::from_mode(0o666)).unwrap();
    assert!(errors("tools").contains("any user can write to `tools/u.json`"));
}
