//! The peers that run in Python. Each is driven by a script that prints a time and a reply.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::Failure;

#[derive(clap::Args)]
pub struct Python {
    /// A Python that has the peers
    #[arg(long = "python", env = "ASSAY_PEERS", default_value = "python3")]
    program: PathBuf,
}

#[derive(Deserialize)]
pub struct Reply {
    pub seconds: f64,
    pub reply: String,
}

impl Python {
    pub fn has_opensysml(&self) -> bool {
        self.can_import("jupyter_client, jupyter_opensysml_kernel")
    }

    pub fn has_longeron(&self) -> bool {
        self.can_import("longeron")
    }

    fn can_import(&self, modules: &str) -> bool {
        let mut command = Command::new(&self.program);
        command.args(["-c", &format!("import {modules}")]).stderr(Stdio::null());
        command.status().is_ok_and(|status| status.success())
    }

    /// Loads a model into a fresh kernel. The time is that of the last command, or else of loading.
    pub fn opensysml(
        &self,
        text: &str,
        commands: &[String],
        settings: &[(&str, OsString)],
    ) -> Result<Reply, Failure> {
        let folder = TempDir::new()?;
        let model = folder.path().join("model.sysml");
        fs::write(&model, text)?;
        let commands = [&[format!("%load {}", model.display())], commands].concat();
        Ok(self.opensysml_replies(&commands, settings)?.pop().ok_or("OpenSysML gave no reply")?)
    }

    /// One for each command, from a fresh kernel.
    pub fn opensysml_replies(
        &self,
        commands: &[String],
        settings: &[(&str, OsString)],
    ) -> Result<Vec<Reply>, Failure> {
        let limits = [
            ("OPENSYSML_JOBS", "1"),
            ("OPENSYSML_MAX_STEPS", "1000000000"),
            ("OPENSYSML_MAX_SWEEP_RUNS", "100000"),
        ];
        let mut command = self.script(include_str!("opensysml.py"));
        reply(command.args(commands).envs(limits).envs(settings.iter().cloned()))
    }

    pub fn longeron(&self, model: &Path, subject: &str) -> Result<Reply, Failure> {
        reply(self.script(include_str!("longeron.py")).arg(model).arg(subject))
    }

    fn script(&self, script: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(["-B", "-c", script]);
        command
    }
}

fn reply<T: DeserializeOwned>(command: &mut Command) -> Result<T, Failure> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("the peer failed:\n{}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
