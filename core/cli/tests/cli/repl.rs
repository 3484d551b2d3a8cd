//! `assay repl`, on a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::folder::{Folder, Ran};
use crate::{DOOR, SUM};

fn session(text: &str, script: &str) -> Ran {
    Folder::of(text).piped(&["repl", "m.sysml"], script.as_bytes())
}

#[test]
fn a_script_gets_its_values_and_no_prompt() {
    let ran = session(SUM, "\u{feff}Sum(1, 2)\r\n\r\n%jobs 3\r\n1 [km] + 5 [m]\r\n%quit\r\n1");
    assert_eq!((ran.code, ran.out.as_str()), (0, "3\njobs: 3\n1.005 [km]\n"));
}

#[test]
fn a_question_is_answered_as_the_command_answers_it() {
    let command = ["holds", "m.sysml", "--property", "pushes == 0", "--engine", "all"];
    let direct = Folder::of(DOOR).assay(&command);
    let ran = session(DOOR, "%engine all\nholds Door::Modes --property 'pushes == 0'\n");
    assert_eq!((ran.code, ran.out), (1, format!("engine: all\n{}", direct.out)));
}

#[test]
fn a_wrong_line_does_not_end_the_session_and_shows_in_its_status() {
    let ran = session(SUM, "Sun(1, 2)\n%engine guess\n2\n");
    assert_eq!((ran.code, ran.out.as_str()), (2, "2\n"));
    assert!(ran.errors.contains("did you mean `Sum`") && ran.errors.contains("no engine `guess`"));
}

#[test]
fn the_faults_of_a_model_are_shown_once() {
    let ran = session(&format!("{SUM} part p : Missing;"), "Sum(1, 2)\nSum(2, 2)\n");
    assert_eq!((ran.out.as_str(), ran.errors.matches("error[").count()), ("3\n4\n", 1));
}

#[test]
fn a_question_can_save_and_replay_a_witness() {
    let ran =
        session(DOOR, "holds --property 'pushes == 0' --witness w\nrun --schedule replay:w\n");
    assert_eq!(ran.out.matches("violated: ").count(), 2, "{}{}", ran.out, ran.errors);
}

#[test]
fn files_are_loaded_and_read_again_and_a_failure_keeps_the_model() {
    let folder = Folder::with(&[("my sums.sysml", SUM.as_bytes())]);
    let mut command = folder.command(&["repl"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut sum_after = |line: &str| {
        writeln!(input, "{line}\nSum(3, 4)").unwrap();
        lines.next().unwrap().unwrap()
    };
    assert_eq!(sum_after("%load 'my sums.sysml'"), "7");
    fs::write(folder.0.path().join("my sums.sysml"), SUM.replace('+', "*")).unwrap();
    assert_eq!([sum_after("%load absent.sysml"), sum_after("%reload")], ["7", "12"]);
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}
