//! The file that registers a tool. Files are kept for years: every format stays readable.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use assay_report::tools::check_unambiguous;
use serde::Deserialize;

use super::invocation::Invocation;
use super::reply::Reply;

const FORMAT: u64 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub struct Manifest {
    #[serde(default, rename = "manifestFormat")]
    _format: u64,
    pub tool_name: String,
    pub version: Option<String>,
    executable: PathBuf,
    /// With none, it takes any.
    pub variables: Option<Vec<String>>,
    pub invocation: Option<Invocation>,
    #[serde(default)]
    pub reply: Reply,
    /// As the user named it.
    #[serde(skip)]
    pub file: PathBuf,
    /// Absolute.
    #[serde(skip)]
    pub folder: PathBuf,
}

impl Manifest {
    pub fn read(file: &Path) -> Result<Manifest, String> {
        let name = file.to_string_lossy();
        let unreadable = |error| format!("cannot read `{name}`: {error}");
        let text = crate::files::read_json(file)?;
        check_private(file)?;
        let mut manifest =
            Manifest::parse(&text).map_err(|error| format!("in `{name}`: {error}"))?;
        manifest.file = file.to_owned();
        manifest.folder = std::path::absolute(file).map_err(unreadable)?;
        manifest.folder.pop();
        Ok(manifest)
    }

    fn parse(text: &str) -> Result<Manifest, String> {
        let whole: serde_json::Value = serde_json::from_str(text).map_err(|it| it.to_string())?;
        if !whole.is_object() {
            return Err("a manifest is one JSON object, for one tool".to_owned());
        }
        if let Some(format) = whole["manifestFormat"].as_u64().filter(|&it| it != FORMAT) {
            return Err(format!("it has format {format}, and this Assay reads format {FORMAT}"));
        }
        let parsed = check_unambiguous(text).and_then(|()| serde_json::from_str(text));
        let manifest: Manifest = parsed.map_err(|it| it.to_string())?;
        if manifest.tool_name.is_empty() {
            return Err("`toolName` is empty".to_owned());
        }
        manifest.invocation.iter().try_for_each(|it| it.check(&manifest))?;
        manifest.reply.check()?;
        Ok(manifest)
    }

    pub fn takes(&self, variable: &str) -> bool {
        self.variables.as_ref().is_none_or(|names| names.iter().any(|it| it == variable))
    }

    /// A relative path starts at the manifest. A bare name is looked for there, and then on PATH.
    pub fn program(&self) -> Result<PathBuf, String> {
        let beside = which::which(self.folder.join(&self.executable));
        let on_path = |_| which::which_in(&self.executable, env::var_os("PATH"), &self.folder);
        beside.or_else(on_path).map_err(|_| {
            let name = self.executable.display();
            format!("no executable `{name}` was found beside its manifest or on PATH")
        })
    }
}

/// Whoever can write a manifest can run any program as its reader.
pub fn check_private(path: &Path) -> Result<(), String> {
    #[cfg(unix)]
    if fs::metadata(path).is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o002 != 0) {
        return Err(format!(
            "any user can write to `{}`: forbid it with chmod o-w",
            path.display()
        ));
    }
    Ok(())
}

/// A file of one call's own folder.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct FileName(pub String);

impl TryFrom<String> for FileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match Vec::from_iter(Path::new(&name).components())[..] {
            [Component::Normal(_)] => Ok(FileName(name)),
            _ => Err(format!("`{name}` must be the name of a file, with no folder")),
        }
    }
}
