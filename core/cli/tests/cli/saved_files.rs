//! Files as people save them give what the clean file gives, or a message that names the cause.

use std::fs;

use super::Folder;

const MODEL: &str = r#"// A note.
package 'Kühl Anlage' {
    private import ScalarValues::*;
    item def 'Tür auf';
    state def Regler {
        attribute größe : Integer := 0;
        attribute note : String := "café";
        assert constraint klein { größe <= 1 or note != "café" }
        entry; then zu;
        state zu;
        transition first zu accept 'Tür auf' if größe < 2 do assign größe := größe + 1 then zu;
    }
    part teil { attribute n = 2; assert constraint gerade { n % 2 == 0 } }
}
"#;

fn savings(text: &str) -> [Vec<u8>; 7] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace("\n    ", "\n\t").into(),
        text.trim_end().into(),
        format!("{text}\n\n").into(),
    ]
}

/// Saves `file` again in each way. The command must print `expected` each time.
#[track_caller]
fn assert_alike(folder: &Folder, file: &str, arguments: &[&str], expected: &str) {
    let path = folder.0.path().join(file);
    for bytes in savings(&fs::read_to_string(&path).unwrap()) {
        fs::write(&path, bytes).unwrap();
        let ran = folder.assay(arguments);
        assert!(ran.errors.is_empty() && ran.out.contains(expected), "{}{}", ran.errors, ran.out);
    }
}

const VIOLATED: &str = "`'Kühl Anlage'::Regler::klein` is false, 2 steps from the start";

#[test]
fn a_model_gives_its_verdict_however_it_is_saved() {
    let name = "Meine Modelle/Kühl Anlage.SYSML";
    let folder = Folder::with(&[(name, MODEL.as_bytes())]);
    assert_alike(&folder, name, &["holds", name, "--subject", "Regler"], VIOLATED);
}

#[test]
fn so_do_a_link_file_a_witness_and_evidence() {
    let folder = Folder::of(MODEL);
    folder.assay(&["link", "m.sysml", "--file", "a link.ASSAY"]);
    assert_alike(&folder, "a link.ASSAY", &["verify", "a link.ASSAY"], VIOLATED);

    folder.assay(&["holds", "m.sysml", "--subject", "Regler", "--witness", "a run.JSON"]);
    let replay = ["run", "m.sysml", "--schedule", "replay:a run.JSON"];
    assert_alike(&folder, "a run.JSON", &replay, "größe = 2");

    folder.assay(&["verify", "m.sysml", "--record", "proofs.json"]);
    let audit = ["verify", "m.sysml", "--evidence", "proofs.json"];
    assert_alike(&folder, "proofs.json", &audit, "nothing that it used has moved");
}

#[test]
fn a_manifest_is_registered_however_it_is_saved() {
    let manifest = "{\n  \"toolName\": \"Wärme\",\n  \"executable\": \"absent\"\n}\n";
    let folder = Folder::with(&[("my tools/t.JSON", manifest.as_bytes())]);
    assert_alike(&folder, "my tools/t.JSON", &["engines", "--tools", "my tools"], "tool:Wärme");
}

#[test]
fn a_script_may_have_any_line_endings() {
    for script in ["\u{feff}1 + 2\r\nteil.n\r\n", "1 + 2\rteil.n\r", "1\u{a0}+ 2\nteil.n"] {
        let ran = Folder::of(MODEL).piped(&["repl", "m.sysml"], script.as_bytes());
        assert_eq!((ran.code, ran.out.as_str()), (0, "3\n2\n"));
    }
}

#[test]
fn what_was_pasted_from_a_document_is_named() {
    for (clean, pasted, cause) in [
        ("\"café\";", "“café”;", "is a curly quote"),
        ("\"café\";", "\"café”;", "`”` (U+201D) is a curly quote, which does not close it"),
        ("def 'Tür auf'", "def ‘Tür auf’", "is a curly quote"),
        ("    item", "\u{a0}item", "a non-breaking space (U+00A0) is read as a space"),
        ("def 'Tür auf'", "def 'Tür\u{a0}auf'", "only one of them has a non-breaking space"),
        ("if größe", "if gro\u{308}ße", "only one of them has an accent as a character of its own"),
        ("\n", "\u{2028}", "this note runs on past a line separator (U+2028)"),
    ] {
        let ran = Folder::of(&MODEL.replace(clean, pasted)).assay(&["validate", "m.sysml"]);
        assert!(ran.errors.contains(cause), "{pasted}: {}", ran.errors);
    }
}

#[test]
fn a_legacy_encoding_is_refused_at_its_line() {
    for ending in ["\n", "\r\n", "\r"] {
        let latin = Vec::from_iter(MODEL.replace('\n', ending).chars().map(|it| it as u8));
        let ran = Folder::with(&[("m.sysml", &latin)]).assay(&["verify", "m.sysml"]);
        let cause = "line 2 of `m.sysml` is not UTF-8";
        assert!(ran.code == 2 && ran.errors.contains(cause), "{}", ran.errors);
    }
}
