//! One run of a tool's program, within limits of time and output.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use assay_report::counted;
use assay_report::tools::{LONGEST_REPLY, ToolFailure};

const POLL: Duration = Duration::from_millis(10);

/// A program has usually ended by the time that its output closes.
const LAST_POLL: Duration = Duration::from_micros(500);

/// What is kept of a log, from its end.
const LAST_WORDS: usize = 300;

pub struct Ended {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    stderr: Receiver<Vec<u8>>,
}

impl Ended {
    /// How it ended, and the last thing that it said.
    pub fn failure(&self) -> ToolFailure {
        let stderr = self.stderr.recv_timeout(POLL * 50).unwrap_or_default();
        let said = if stderr.trim_ascii().is_empty() { &self.stdout } else { &stderr };
        let said =
            String::from_utf8_lossy(said[said.len().saturating_sub(LAST_WORDS)..].trim_ascii());
        let colon = if said.is_empty() { "" } else { ": " };
        ToolFailure::Process(match self.status.code() {
            Some(code) => format!("it exited with {code}{colon}{said}"),
            None => format!("it was ended by {}{colon}{said}", self.status),
        })
    }
}

/// Unless `reads_stdout`, that stream is a log of any length.
pub fn run(
    mut command: Command,
    stdin: Vec<u8>,
    reads_stdout: bool,
    limit: Duration,
    is_stopped: &dyn Fn() -> bool,
) -> Result<Ended, ToolFailure> {
    let started = Instant::now();
    let check_time = || match started.elapsed() >= limit || is_stopped() {
        true => Err(ToolFailure::Timeout),
        false => Ok(()),
    };
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let broken = |error| ToolFailure::Process(format!("it cannot be run: {error}"));
    let mut running = Running { child: command.spawn().map_err(broken)?, has_ended: false };
    let child = &mut running.child;
    let mut input = child.stdin.take().expect("it is piped");
    // A program need not read its input.
    thread::spawn(move || input.write_all(&stdin).ok());
    let output = gather(child.stdout.take().expect("it is piped"), reads_stdout);
    let stderr = gather(child.stderr.take().expect("it is piped"), false);

    let stdout = loop {
        match output.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) => check_time()?,
            gathered => break gathered.unwrap_or_default(),
        }
    };
    check_length(&stdout)?;
    loop {
        if let Some(status) = child.try_wait().map_err(broken)? {
            running.has_ended = true;
            return Ok(Ended { status, stdout, stderr });
        }
        check_time()?;
        thread::sleep(LAST_POLL);
    }
}

/// A reply, and one byte more if it is too long.
pub fn read_reply(stream: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(LONGEST_REPLY as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn check_length(reply: &[u8]) -> Result<(), ToolFailure> {
    let message = || format!("its reply has over {}", counted(LONGEST_REPLY, "byte"));
    if reply.len() > LONGEST_REPLY { Err(ToolFailure::Malformed(message())) } else { Ok(()) }
}

fn gather(mut stream: impl Read + Send + 'static, is_reply: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut kept = read_reply(&mut stream).unwrap_or_default();
        while !is_reply && kept.len() > LONGEST_REPLY {
            kept.drain(..kept.len() - LAST_WORDS);
            kept.extend(read_reply(&mut stream).unwrap_or_default());
        }
        sender.send(kept).ok();
    });
    receiver
}

/// A program that is given up is killed, with those that it started.
struct Running {
    child: Child,
    /// Its number may then be that of another process.
    has_ended: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.has_ended {
            return;
        }
        #[cfg(unix)]
        {
            use nix::sys::signal::{Signal, killpg};
            killpg(nix::unistd::Pid::from_raw(self.child.id() as i32), Signal::SIGKILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
