//! External tools as child processes, each registered by a manifest.

mod invocation;
mod manifest;
mod process;
mod reply;
mod template;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assay_report::Diagnostic;
use assay_report::tools::{ToolFailure, ToolInfo, ToolRequest};

use manifest::Manifest;

/// By `toolName`.
#[derive(Default)]
pub struct Tools(BTreeMap<String, Manifest>);

impl Tools {
    /// Reads each `.json` file that lies directly in one of the folders.
    pub fn load(folders: &[PathBuf]) -> Result<Tools, Vec<Diagnostic>> {
        let (mut tools, mut errors) = (Tools::default(), Vec::new());
        for folder in folders {
            match manifests_in(folder) {
                Ok(files) => errors.extend(files.iter().filter_map(|it| tools.register(it).err())),
                Err(message) => errors.push(message),
            }
        }
        let diagnostic = |message| Diagnostic::error("bad-manifest", message);
        if errors.is_empty() {
            Ok(tools)
        } else {
            Err(errors.into_iter().map(diagnostic).collect())
        }
    }

    fn register(&mut self, file: &Path) -> Result<(), String> {
        let manifest = Manifest::read(file)?;
        let name = manifest.tool_name.clone();
        match self.0.insert(name.clone(), manifest) {
            Some(other) => {
                let (one, other) = (other.file.display(), file.display());
                Err(format!("`{one}` and `{other}` both register the tool `{name}`"))
            }
            None => Ok(()),
        }
    }

    pub fn registered(&self) -> Vec<ToolInfo> {
        let info = |manifest: &Manifest| ToolInfo {
            name: manifest.tool_name.clone(),
            version: manifest.version.clone(),
            lack: manifest.program().err(),
        };
        self.0.values().map(info).collect()
    }

    /// As `Host::call_tool`. Once `is_stopped`, the call ends as if its time were up.
    pub fn call(
        &self,
        name: &str,
        request: &str,
        limit_ms: u32,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<String, ToolFailure> {
        let manifest = self.0.get(name).ok_or_else(|| self.absence_of(name))?;
        let program = manifest.program().map_err(ToolFailure::Unavailable)?;
        let request: ToolRequest = serde_json::from_str(request).expect("the core wrote it");
        if let Some(unknown) = request.inputs.keys().find(|name| !manifest.takes(name)) {
            return Err(ToolFailure::UnknownInput(unknown.clone()));
        }
        let prepared = invocation::prepare(manifest, &program, &request)?;
        let limit = Duration::from_millis(limit_ms.into());
        let reads_stdout = manifest.reply.reads_stdout();
        let ended =
            process::run(prepared.command, prepared.stdin, reads_stdout, limit, is_stopped)?;
        manifest.reply.read(&ended, prepared.scratch.path())
    }

    fn absence_of(&self, name: &str) -> ToolFailure {
        let is_alike = |it: &&Manifest| it.tool_name.trim().eq_ignore_ascii_case(name.trim());
        self.0.values().find(is_alike).map_or(ToolFailure::Unregistered, |alike| {
            let (file, name) = (alike.file.display(), &alike.tool_name);
            ToolFailure::Unavailable(format!("`{file}` spells its name {name:?}"))
        })
    }
}

fn manifests_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let unreadable = |error| format!("cannot read the folder `{}`: {error}", folder.display());
    let entries = fs::read_dir(folder).map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
    manifest::check_private(folder)?;
    files.retain(|file| {
        let is_hidden = file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        file.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) && !is_hidden
    });
    files.sort();
    match files.is_empty() {
        true => Err(format!("the folder `{}` has no .json manifest", folder.display())),
        false => Ok(files),
    }
}
