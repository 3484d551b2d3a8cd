//! The manual, against the product.
//!
//! On a page with transcripts, a block `sysml NAME` writes a file and a block `diff NAME` changes a
//! line of it. In a block `console`, each command is run, and must print the lines under it in that
//! order, among others. A final `…` stands for the rest of a line.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use assay_report::{Claim, Strength, Verdict};
use tempfile::TempDir;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(page: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(page)).unwrap()
}

#[test]
fn the_tutorial_can_be_followed() {
    follow(&read("docs/tutorial.md"));
}

#[test]
fn the_examples_of_verdicts_print_what_they_show() {
    follow(&read("docs/verdicts.md"));
}

fn follow(page: &str) {
    assert!(page.contains("```console\n$ "));
    let folder = TempDir::new().unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let (language, name) = heading.split_once(' ').unwrap_or((heading, ""));
        let path = folder.path().join(name);
        match language {
            "sysml" => fs::write(path, body).unwrap(),
            "diff" => {
                let (old, new) = body.strip_prefix('-').unwrap().split_once("\n+").unwrap();
                let text = fs::read_to_string(&path).unwrap();
                assert_eq!(text.matches(old).count(), 1, "{old}");
                fs::write(path, text.replace(old, new.trim_end())).unwrap();
            }
            "console" => converse(folder.path(), body),
            _ => panic!("a block `{heading}` is not tested"),
        }
    }
}

fn converse(folder: &Path, transcript: &str) {
    let mut code = 0;
    for exchange in format!("\n{transcript}").split("\n$ ").skip(1) {
        let (command, shown) = exchange.split_once('\n').unwrap();
        let script = format!(r#"assay() {{ "$ASSAY" "$@"; }}; (exit {code}); {command}"#);
        let ran = (Command::new("sh").args(["-c", &script]).current_dir(folder))
            .envs([("ASSAY", env!("CARGO_BIN_EXE_assay")), ("NO_COLOR", "1")])
            .output()
            .unwrap();
        let [out, errors] = [ran.stdout, ran.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(errors, "", "{command}");
        let mut printed = out.lines();
        for line in shown.lines() {
            let is_it = |it: &str| line.strip_suffix('…').map_or(it == line, |a| it.starts_with(a));
            assert!(printed.any(is_it), "`{command}` does not print\n{line}\nbut\n{out}");
        }
        code = ran.status.code().unwrap();
    }
}

#[test]
fn each_claim_is_explained_with_the_strengths_that_it_can_have() {
    let page = read("docs/verdicts.md");
    for &claim in Claim::ALL {
        let strengths = Strength::ALL.iter().filter(|&&it| Verdict::new(claim, it).is_some());
        let strengths = Vec::from_iter(strengths.map(|it| format!("`{it}`"))).join(", ");
        assert!(page.contains(&format!("\n| `{claim}` | {strengths} |")), "{claim}: {strengths}");
    }
}

fn pages() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap();
    let files = files.map(|it| Path::new("docs").join(it.unwrap().file_name()));
    files.filter(|it| it.extension().is_some_and(|it| it == "md")).collect()
}

fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// As GitHub makes one of a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages().into_iter().chain(["README.md".into()]) {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|it| !it.contains("://")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_place = |line: &str| line.starts_with('#') && anchor(line) == place;
            let is_sound = root().join(&target).exists()
                && (place.is_empty() || prose(&target).lines().any(is_place));
            broken.extend((!is_sound).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn the_readme_lists_every_page() {
    let (readme, mut unlisted) = (read("README.md"), pages());
    unlisted.retain(|page| !readme.contains(&format!("]({}) |", page.display())));
    assert_eq!(unlisted, Vec::<PathBuf>::new());
}
