//! Runs the numbered cases of one reader, and keeps those that fail.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use serde::Serialize;

use crate::mutation::Mutator;

/// As much as the page gives a job.
const STACK_BYTES: usize = 16 << 20;
/// A case that takes longer is named, so that a hang can be found.
const PATIENCE: Duration = Duration::from_secs(20);

/// `read` says whether the input was taken. Unless some are and some are not, little was tested.
pub fn campaign<Case: Serialize + Sync>(
    reader: &str,
    quick_count: u64,
    draw: impl Fn(&mut Mutator) -> Case,
    read: impl Fn(&Case) -> bool + Sync,
) {
    let setting = |name| env::var(name).ok().map(|it| it.parse::<u64>().expect("a whole number"));
    let first = setting("ASSAY_FUZZ_FROM").unwrap_or(0);
    let count = quick_count * setting("ASSAY_FUZZ").unwrap_or(1);
    let (mut taken, mut panics) = (0, Vec::new());
    for number in first..first + count {
        let (name, case) = (format!("{reader}-{number}"), draw(&mut Mutator::new(number)));
        // A stack overflow ends the process, and leaves only this.
        save(&format!("{reader}-latest"), &case);
        match attempt(&name, &case, &read) {
            Some(is_taken) => taken += u64::from(is_taken),
            None => panics.push(save(&name, &case)),
        }
    }
    println!("{reader}: {count} cases, {taken} taken, {} panics", panics.len());
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(0 < taken && taken < count, "{taken} of {count} were taken");
}

/// `None` after a panic. The thread has the case's name, which even a stack overflow prints.
fn attempt<Case: Serialize + Sync>(
    name: &str,
    case: &Case,
    read: &(impl Fn(&Case) -> bool + Sync),
) -> Option<bool> {
    let (done, outcome) = mpsc::channel();
    thread::scope(|scope| {
        let builder = thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES);
        let work = builder.spawn_scoped(scope, move || done.send(read(case))).unwrap();
        let outcome = outcome.recv_timeout(PATIENCE).or_else(|error| {
            if error == RecvTimeoutError::Timeout {
                // The harness would hold back an `eprintln!` until the end, which may never come.
                writeln!(io::stderr(), "still reading {}", save(name, case)).ok();
            }
            outcome.recv()
        });
        work.join().ok().and(outcome.ok())
    })
}

fn save(name: &str, case: &impl Serialize) -> String {
    let path = format!("{}/fuzzing-{name}.json", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, serde_json::to_string_pretty(case).unwrap()).unwrap();
    path
}
