//! Builds SPIN's verifier.

use std::path::Path;
use std::process::Command;

use super::Failure;

/// Turns the folder's `model.pml` into its `pan`, which looks for safety and reduces nothing.
pub fn compile(folder: &Path, for_spin: &[String], for_gcc: &[&str]) -> Result<(), Failure> {
    run(Command::new("spin").args(for_spin).args(["-a", "model.pml"]), folder)?;
    let always = ["-w", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c"];
    run(Command::new("gcc").args(for_gcc).args(always), folder)
}

fn run(command: &mut Command, folder: &Path) -> Result<(), Failure> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = (command.current_dir(folder).output())
        .map_err(|error| format!("cannot run `{name}`: {error}"))?;
    if !output.status.success() {
        let said = [output.stdout, output.stderr].concat();
        return Err(format!("`{name}` failed:\n{}", String::from_utf8_lossy(&said)).into());
    }
    Ok(())
}
