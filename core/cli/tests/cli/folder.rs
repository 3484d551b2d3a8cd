//! A folder of files, in which `assay` runs.

use std::fs;
use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(pub TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        Folder(folder)
    }

    pub fn of(text: &str) -> Self {
        Folder::with(&[("m.sysml", text.as_bytes())])
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_assay"));
        command.args(arguments).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    pub fn assay(&self, arguments: &[&str]) -> Ran {
        self.piped(arguments, b"")
    }

    pub fn piped(&self, arguments: &[&str], input: &[u8]) -> Ran {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(input).unwrap();
        drop(writer);
        let output = self.command(arguments).stdin(reader).output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The report, without its cost.
    pub fn json(&self, arguments: &[&str]) -> Value {
        let mut report: Value =
            serde_json::from_str(&self.assay(&[arguments, &["--json"]].concat()).out).unwrap();
        report.as_object_mut().unwrap().remove("cost");
        report
    }
}
