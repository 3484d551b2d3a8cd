//! The peer: SPIN's verifier, built for one model.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{error, fs};

use tempfile::TempDir;

pub type Failure = Box<dyn error::Error>;

pub struct Verifier {
    folder: TempDir,
}

impl Verifier {
    /// `sizes` give the model's N and M.
    pub fn build(promela: &str, sizes: &[u32]) -> Result<Self, Failure> {
        let folder = TempDir::new()?;
        fs::write(folder.path().join("model.pml"), promela)?;
        let sizes = ["N", "M"].iter().zip(sizes);
        let defines = sizes.map(|(name, size)| format!("-D{name}={size}"));
        let generate = ["-a", "model.pml"];
        output(Command::new("spin").args(defines).args(generate), folder.path())?;
        // `check` makes no partial-order reduction, so neither does SPIN here.
        let compile = ["-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"];
        output(Command::new("gcc").args(compile), folder.path())?;
        Ok(Verifier { folder })
    }

    /// The seconds that one search takes, and the states that it stores.
    pub fn time(&self) -> Result<(f64, u64), Failure> {
        let folder = self.folder.path();
        let started = Instant::now();
        let text = output(Command::new(folder.join("pan")).args(["-w23", "-m1000"]), folder)?;
        let seconds = started.elapsed().as_secs_f64();
        let stored = text.lines().find_map(|line| line.trim().strip_suffix(" states, stored"));
        match stored {
            Some(states) if text.contains("errors: 0") => Ok((seconds, states.parse()?)),
            _ => Err(format!("SPIN did not verify its model:\n{text}").into()),
        }
    }
}

fn output(command: &mut Command, folder: &Path) -> Result<String, Failure> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = (command.current_dir(folder).output())
        .map_err(|error| format!("cannot run `{name}`, which the benchmark needs: {error}"))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("`{name}` failed:\n{text}{errors}").into());
    }
    Ok(text)
}
