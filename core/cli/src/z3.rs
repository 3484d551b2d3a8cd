//! Z3 as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, thread};

use assay_analysis::{Host, Solver, SolverError};
use assay_report::Stats;

/// Echoed after each script. Z3 prints a model's texts in quotes, so no reply has this line.
const END: &str = "assay:end";

struct Process {
    child: Child,
    scripts: Sender<String>,
    replies: Receiver<String>,
}

/// Starts the program that `ASSAY_Z3` names, or else the `z3` on PATH.
pub fn start() -> Result<Box<dyn Solver>, String> {
    let program = env::var_os("ASSAY_Z3").unwrap_or_else(|| "z3".into());
    let mut command = Command::new(&program);
    command.arg("-in").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| {
        let program = program.display();
        format!("cannot start `{program}`: {error}; put Z3 on PATH, or name it in ASSAY_Z3")
    })?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    // Each pipe has a thread, since either can block for as long as Z3 thinks.
    let (scripts, to_write) = mpsc::channel::<String>();
    thread::spawn(move || to_write.iter().try_for_each(|it| input.write_all(it.as_bytes())));
    let (read, replies) = mpsc::channel();
    thread::spawn(move || {
        let mut reply = String::new();
        for line in BufReader::new(output).lines().map_while(Result::ok) {
            match line == END {
                true => read.send(std::mem::take(&mut reply)).ok()?,
                false => reply.extend([&line, "\n"]),
            }
        }
        Some(())
    });
    Ok(Box::new(Process { child, scripts, replies }))
}

impl Solver for Process {
    fn send(&mut self, script: &str, limit_ms: u32) -> Result<String, SolverError> {
        let ended = || SolverError::Failed("its process ended".to_owned());
        self.scripts.send(format!("{script}\n(echo \"{END}\")\n")).map_err(|_| ended())?;
        self.replies.recv_timeout(Duration::from_millis(limit_ms.into())).map_err(|error| {
            self.child.kill().ok();
            match error {
                RecvTimeoutError::Timeout => SolverError::Timeout,
                RecvTimeoutError::Disconnected => ended(),
            }
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A host with a solver, on which time stands still and nobody watches.
pub struct Solving;

impl Host for Solving {
    fn elapsed_ms(&self) -> u64 {
        0
    }

    fn solver(&mut self) -> Result<Box<dyn Solver>, String> {
        start()
    }

    fn progress(&mut self, _: Stats) {}
}
