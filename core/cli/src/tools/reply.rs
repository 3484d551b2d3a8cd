//! A manifest's `reply`: how what a program left behind becomes a reply of the protocol.

mod selector;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use assay_report::Source;
use assay_report::tools::{ToolFailure, ToolValue};
use serde::Deserialize;
use serde_json::json;

use super::manifest::FileName;
use super::process::{Ended, check_length, read_reply};
use super::template::plain;
use selector::{Document, Selector};

/// Under `exitcode`, unless the manifest lists others.
const ANSWERING_CODES: [i32; 2] = [0, 1];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
pub struct Reply {
    format: Format,
    source: Origin,
    outputs: BTreeMap<String, Selector>,
    error: Option<Selector>,
    delimiter: Option<char>,
    /// The exit codes that are an answer, and no failure.
    codes: Option<Vec<i32>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Object,
    Json,
    Csv,
    Lines,
    Exitcode,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    #[default]
    Stdout,
    File(FileName),
}

impl Reply {
    pub fn check(&self) -> Result<(), String> {
        let is_object = self.format == Format::Object;
        let is_exitcode = self.format == Format::Exitcode;
        let faults = [
            (
                is_object && (!self.outputs.is_empty() || self.error.is_some()),
                "selectors need a `format`",
            ),
            (!is_object && self.outputs.is_empty(), "this `format` needs `outputs`"),
            (is_exitcode && self.error.is_some(), "`exitcode` has no `error`"),
            (is_exitcode && matches!(self.source, Origin::File(_)), "`exitcode` reads no file"),
            (
                self.delimiter.is_some_and(|it| self.format != Format::Csv || !it.is_ascii()),
                "`delimiter` is one ASCII character, for `csv`",
            ),
        ];
        if let Some((_, fault)) = faults.iter().find(|(is_so, _)| *is_so) {
            return Err(format!("in `reply`, {fault}"));
        }
        let outputs = self.outputs.iter().map(|(name, selector)| (name.as_str(), selector));
        outputs.chain(self.error.iter().map(|it| ("error", it))).try_for_each(|(name, selector)| {
            selector.check(self.format).map_err(|fault| format!("the selector of `{name}` {fault}"))
        })
    }

    pub fn reads_stdout(&self) -> bool {
        self.format != Format::Exitcode && matches!(self.source, Origin::Stdout)
    }

    pub fn read(&self, ended: &Ended, output_dir: &Path) -> Result<String, ToolFailure> {
        let usual = if self.format == Format::Exitcode { &ANSWERING_CODES[..] } else { &[0] };
        let is_answer = |code: &i32| self.codes.as_deref().unwrap_or(usual).contains(code);
        let code = ended.status.code().filter(is_answer).ok_or_else(|| ended.failure())?;
        let text = || self.text(ended, output_dir);
        let document = match self.format {
            Format::Object => return text(),
            Format::Json => Document::json(&text()?),
            Format::Csv => Document::csv(&text()?, self.delimiter.unwrap_or(',') as u8),
            Format::Lines => Ok(Document::Lines(text()?)),
            Format::Exitcode => Ok(Document::ExitCode(code)),
        };
        let document = document.map_err(ToolFailure::Malformed)?;
        let mut errors = self.error.iter().flat_map(|it| it.matches(&document));
        if let Some(error) = errors.find(|it| *it != "" && *it != false) {
            return Err(ToolFailure::Refused(plain(&error)));
        }
        let select = |(name, selector): (&String, &Selector)| match selector.select(&document) {
            Ok(Some(value)) => Ok((name.clone(), value)),
            Ok(None) => Err(ToolFailure::MissingOutput(name.clone())),
            Err(fault) => Err(ToolFailure::Malformed(format!("`{name}` {fault}"))),
        };
        let outputs: BTreeMap<_, ToolValue> =
            self.outputs.iter().map(select).collect::<Result<_, _>>()?;
        Ok(json!({ "outputs": outputs }).to_string())
    }

    fn text(&self, ended: &Ended, output_dir: &Path) -> Result<String, ToolFailure> {
        let (name, bytes) = match &self.source {
            Origin::Stdout => ("stdout", ended.stdout.clone()),
            Origin::File(FileName(name)) => {
                let path = output_dir.join(name);
                // Opening anything else, such as a pipe, could wait for ever.
                let file = path.is_file().then(|| File::open(path).and_then(read_reply).ok());
                let absent = || ToolFailure::Malformed(format!("it wrote no file `{name}`"));
                (name.as_str(), file.flatten().ok_or_else(absent)?)
            }
        };
        check_length(&bytes)?;
        Source::decode(name, &bytes).map(|it| it.text).map_err(ToolFailure::Malformed)
    }
}
