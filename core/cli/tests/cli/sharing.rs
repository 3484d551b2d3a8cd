//! Archives in, and links out.

use std::io::{Cursor, Write};

use assay_analysis::{Untimed, Workspace};
use assay_report::link::{Comparison, Link};
use assay_report::{QuestionKind, Verdict};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{DOOR, Folder, SUM};

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_confirms_its_violation(link: Link) {
    let asked = link.asked.unwrap();
    let report = Workspace::load(link.files, false).answer(asked.request(), &mut Untimed);
    let claimed = asked.claimed.unwrap();
    assert_eq!((claimed.verdict, claimed.witness.is_some()), (Verdict::Violated, true));
    assert_eq!(claimed.compare(&report.answers[0]), Comparison::Confirmed);
}

fn link_in(out: &str) -> Link {
    Link::decode(out.trim().split_once('#').expect("it is a link").1).unwrap()
}

#[test]
fn a_zip_or_a_kpar_is_read_as_its_folder_would_be() {
    let wrong = "package P { part p : Missing; }";
    let clutter = [(".meta.json", "{}"), ("__MACOSX/._door.sysml", "\0")];
    let zip = zipped(&[[("door.sysml", DOOR), ("lib\\é.sysml", wrong)], clutter].concat());
    let folder = Folder::with(&[("p.ZIP", &zip), ("p.kpar", &zip)]);
    for name in ["p.ZIP", "p.kpar"] {
        let report = folder.json(&["holds", name, "--subject", "Door::Modes"]);
        assert_eq!(report["answers"][0]["claim"], "holds");
        assert_eq!(report["diagnostics"].as_array().unwrap().len(), 1);
        assert_eq!(report["diagnostics"][0]["file"], format!("{name}/lib/é.sysml"));
    }
}

#[test]
fn an_archive_that_is_damaged_empty_or_too_large_is_refused() {
    let sound = zipped(&[("a.sysml", &" ".repeat(100_000))]);
    let stating = |size: u32| {
        let mut bytes = sound.clone();
        let directory = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        for at in [22, directory + 24] {
            bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        bytes
    };
    for (bytes, message) in [
        (sound[..60].to_vec(), "`p.zip` could not be read as a zip file"),
        (zipped(&[("a.txt", "")]), "`p.zip` has no .sysml or .kerml file"),
        (stating(65 << 20), "`p.zip` holds more than 64 MiB of model text"),
        (stating(10), "cannot read `p.zip/a.sysml`"),
    ] {
        let ran = Folder::with(&[("p.zip", &bytes)]).assay(&["validate", "p.zip"]);
        assert!(ran.code == 2 && ran.errors.contains(message), "{}", ran.errors);
    }
}

#[test]
fn a_link_is_confirmed_from_its_own_files_and_names_no_folder_of_this_machine() {
    let folder =
        Folder::with(&[("a/door.sysml", DOOR.as_bytes()), ("a/b/s.sysml", SUM.as_bytes())]);
    let path = folder.0.path().to_str().unwrap();
    let asked =
        ["--subject", "Modes", "--property", "pushes == 0", "--site", "https://a.example/x/"];
    let ran = folder.assay(&[&["link", path], &asked[..]].concat());
    assert!(ran.code == 0 && ran.out.starts_with("https://a.example/x/#v1."), "{}", ran.errors);

    let link = link_in(&ran.out);
    assert!(!link.to_file().contains(path));
    assert_eq!(Vec::from_iter(link.files.iter().map(|it| &it.name)), ["b/s.sysml", "door.sysml"]);
    assert_confirms_its_violation(link);
}

#[test]
fn a_link_asks_what_it_is_told_to_or_else_what_most_needs_a_look() {
    let folder = Folder::of(DOOR);
    let kind = |options: &[&str]| {
        let ran = folder.assay(&[&["link", "m.sysml"], options].concat());
        (ran.code, link_in(&ran.out).asked.unwrap().question.kind)
    };
    assert_eq!(kind(&[]), (0, QuestionKind::Reach));
    assert_eq!(kind(&["--question", "run", "--events", "Push"]), (0, QuestionKind::Run));
    assert_eq!(kind(&["--subject", "Window"]), (2, QuestionKind::Holds));
}

#[test]
fn a_link_comes_as_markdown_a_frame_json_or_a_file_that_is_a_model() {
    let folder = Folder::of(DOOR);
    let made =
        |form: &[&str]| folder.assay(&[&["link", ".", "--subject=Modes"], form].concat()).out;
    let url = made(&[]);
    assert!(made(&["--markdown"]).starts_with("**holds (proved)**: "));
    assert!(made(&["--embed"]).contains(&url.trim().replace('#', "?embed#")));
    assert_eq!(folder.json(&["link", ".", "--subject=Modes"])["link"], url.trim());

    assert_eq!(made(&["--file", "door.assay"]), "");
    let saved = std::fs::read_to_string(folder.0.path().join("door.assay")).unwrap();
    assert_eq!(Link::from_file(&saved), Ok(link_in(&url)));
    assert_eq!(folder.json(&["holds", "door.assay"])["answers"][0]["claim"], "holds");
}
