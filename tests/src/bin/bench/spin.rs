//! The peer: SPIN's verifier, built for one model.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::Failure;
use crate::process::{self, Ran};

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
        build_with(Command::new("spin").args(defines).args(generate), folder.path())?;
        // Neither tool reduces its search here.
        let compile = ["-O2", "-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"];
        build_with(Command::new("gcc").args(compile), folder.path())?;
        Ok(Verifier { folder })
    }

    /// One search, which must store so many states and find no error.
    pub fn verify(&self, states: u64) -> Result<Ran, Failure> {
        let folder = self.folder.path();
        let ran = process::run(&folder.join("pan"), &["-w23", "-m1000"], folder)?;
        match ran.printed.contains(&format!(" {states} states, stored"))
            && ran.printed.contains("errors: 0")
        {
            true => Ok(ran),
            false => Err(format!("SPIN did not verify its model:\n{}", ran.printed).into()),
        }
    }
}

fn build_with(command: &mut Command, folder: &Path) -> Result<(), Failure> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = (command.current_dir(folder).output())
        .map_err(|error| format!("cannot run `{name}`, which the benchmark needs: {error}"))?;
    if !output.status.success() {
        let said = [output.stdout, output.stderr].concat();
        return Err(format!("`{name}` failed:\n{}", String::from_utf8_lossy(&said)).into());
    }
    Ok(())
}
