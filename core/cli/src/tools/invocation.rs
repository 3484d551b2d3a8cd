//! A manifest's `invocation`: how a request becomes a command. No shell reads any of it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use assay_report::tools::{ToolFailure, ToolRequest};
use serde::Deserialize;
use tempfile::TempDir;

use super::manifest::{FileName, Manifest};
use super::template::{Filling, Template, plain};

/// All that a tool with an `invocation` inherits.
const INHERITED: [&str; 9] =
    ["HOME", "LANG", "LC_ALL", "PATH", "SystemRoot", "TEMP", "TMP", "TMPDIR", "TZ"];

/// As `cwd`, the call's own folder.
const OUTPUT_DIR: &str = "{outputDir}";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields, expecting = "an object")]
pub struct Invocation {
    args: Vec<Template>,
    env: BTreeMap<String, Template>,
    cwd: PathBuf,
    stdin: Content,
    input_file: Option<InputFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `name` and `format`")]
struct InputFile {
    name: FileName,
    #[serde(default)]
    format: Content,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    #[default]
    Json,
    Csv,
    None,
    Template(Template),
}

pub struct Prepared {
    pub command: Command,
    pub stdin: Vec<u8>,
    /// Holds the input file, and what the tool writes to `{outputDir}`.
    pub scratch: TempDir,
}

pub fn prepare(
    manifest: &Manifest,
    program: &Path,
    request: &ToolRequest,
) -> Result<Prepared, ToolFailure> {
    let unwritable = |error| ToolFailure::Unavailable(format!("cannot write its files: {error}"));
    let (scratch, mut command) = (TempDir::new().map_err(unwritable)?, Command::new(program));
    let plain = Invocation::default();
    let invocation = manifest.invocation.as_ref().unwrap_or(&plain);
    let file = invocation.input_file.as_ref();
    let input_file = &scratch.path().join(file.map_or("", |it| &it.name.0));
    let filling = &Filling { request, input_file, output_dir: scratch.path() };
    if let Some(file) = file {
        fs::write(input_file, file.format.bytes(manifest, filling)?).map_err(unwritable)?;
    }
    if manifest.invocation.is_some() {
        command.env_clear().envs(INHERITED.iter().filter_map(|it| Some((it, env::var_os(it)?))));
    }
    for (name, value) in &invocation.env {
        command.env(name, value.fill(filling)?);
    }
    command.args(invocation.arguments(filling)?);
    match invocation.cwd == Path::new(OUTPUT_DIR) {
        true => command.current_dir(scratch.path()),
        false => command.current_dir(manifest.folder.join(&invocation.cwd)),
    };
    Ok(Prepared { command, stdin: invocation.stdin.bytes(manifest, filling)?, scratch })
}

impl Invocation {
    pub fn check(&self, manifest: &Manifest) -> Result<(), String> {
        let contents = self.input_file.iter().map(|it| &it.format).chain([&self.stdin]);
        let contents = contents.filter_map(|content| match content {
            Content::Template(template) => Some(template),
            _ => None,
        });
        for template in self.args.iter().chain(self.env.values()).chain(contents) {
            if let Some(name) = template.variables().find(|it| !manifest.takes(it)) {
                return Err(format!("`{{{name}}}` is not among its `variables`"));
            }
            if template.names_input_file() && self.input_file.is_none() {
                return Err("`{inputFile}` needs an `inputFile` block".to_owned());
            }
        }
        Ok(())
    }

    fn arguments(&self, filling: &Filling) -> Result<Vec<String>, ToolFailure> {
        let mut arguments: Vec<String> = Vec::new();
        for template in &self.args {
            let argument = template.fill(filling)?;
            let is_option = argument.starts_with('-') && !arguments.iter().any(|it| it == "--");
            if is_option && !template.has_sure_start(filling.request) {
                return Err(ToolFailure::Process(format!(
                    "the model's text `{argument}` would be read as an option; put `--` before it in `args`"
                )));
            }
            arguments.push(argument);
        }
        Ok(arguments)
    }
}

impl Content {
    fn bytes(&self, manifest: &Manifest, filling: &Filling) -> Result<Vec<u8>, ToolFailure> {
        Ok(match self {
            Content::Json => {
                let json = serde_json::to_string(filling.request).expect("a request is plain data");
                (json + "\n").into_bytes()
            }
            Content::Csv => table(manifest, filling.request).expect("memory takes any row"),
            Content::None => Vec::new(),
            Content::Template(template) => template.fill(filling)?.into_bytes(),
        })
    }
}

/// A row of names and a row of values, in the order of the manifest's `variables`.
fn table(manifest: &Manifest, request: &ToolRequest) -> Option<Vec<u8>> {
    let mut inputs = Vec::from_iter(&request.inputs);
    inputs.sort_by_key(|(name, _)| manifest.variables.iter().flatten().position(|it| it == *name));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(inputs.iter().map(|(name, _)| name)).ok()?;
    writer.write_record(inputs.iter().map(|(_, input)| plain(&input.value))).ok()?;
    writer.into_inner().ok()
}
