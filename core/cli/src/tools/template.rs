//! Text with places for a call's values, such as `--mass={m}`. What fills a place is never read again.

use std::path::Path;

use assay_report::tools::{ToolFailure, ToolRequest};
use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Template(Vec<Piece>);

#[derive(PartialEq)]
enum Piece {
    Text(String),
    Value(String),
    Unit(String),
    ToolName,
    Uri,
    InputFile,
    OutputDir,
}

pub struct Filling<'a> {
    pub request: &'a ToolRequest,
    pub input_file: &'a Path,
    pub output_dir: &'a Path,
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (mut pieces, mut rest) = (Vec::new(), text.as_str());
        while !rest.is_empty() {
            let (piece, length) = match (rest.find(['{', '}']), rest.find('}')) {
                _ if rest.starts_with("{{") || rest.starts_with("}}") => {
                    (Piece::Text(rest[..1].to_owned()), 2)
                }
                (Some(0), Some(end @ 2..)) if !rest[1..end].contains('{') => {
                    (Piece::named(&rest[1..end]), end + 1)
                }
                (Some(0), _) => return Err(format!("`{text}` has a lone brace: write it twice")),
                (brace, _) => {
                    let length = brace.unwrap_or(rest.len());
                    (Piece::Text(rest[..length].to_owned()), length)
                }
            };
            pieces.push(piece);
            rest = &rest[length..];
        }
        Ok(Template(pieces))
    }
}

impl Piece {
    fn named(name: &str) -> Piece {
        match (name, name.rsplit_once('.')) {
            ("toolName", _) => Piece::ToolName,
            ("uri", _) => Piece::Uri,
            ("inputFile", _) => Piece::InputFile,
            ("outputDir", _) => Piece::OutputDir,
            (_, Some((variable, "unit"))) => Piece::Unit(variable.to_owned()),
            (_, Some((variable, "value"))) | (variable, _) => Piece::Value(variable.to_owned()),
        }
    }
}

impl Template {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Value(name) | Piece::Unit(name) => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn names_input_file(&self) -> bool {
        self.0.contains(&Piece::InputFile)
    }

    /// Whether it begins as the manifest says, or with a number: not with a model's text.
    pub fn has_sure_start(&self, request: &ToolRequest) -> bool {
        match self.0.first() {
            Some(Piece::Value(name)) => {
                request.inputs.get(name).is_some_and(|it| it.value.is_number())
            }
            Some(Piece::Uri | Piece::Unit(_)) => false,
            _ => true,
        }
    }

    pub fn fill(&self, filling: &Filling) -> Result<String, ToolFailure> {
        let request = filling.request;
        let input = |name: &String| {
            let absent = || format!("its manifest needs `{name}`, which the step does not give");
            request.inputs.get(name).ok_or_else(|| ToolFailure::Process(absent()))
        };
        let text = |piece: &Piece| {
            Ok(match piece {
                Piece::Text(text) => text.clone(),
                Piece::Value(name) => plain(&input(name)?.value),
                Piece::Unit(name) => input(name)?.unit.clone().unwrap_or_default(),
                Piece::ToolName => request.tool_name.clone(),
                Piece::Uri => request.uri.clone(),
                Piece::InputFile => filling.input_file.display().to_string(),
                Piece::OutputDir => filling.output_dir.display().to_string(),
            })
        };
        self.0.iter().map(text).collect()
    }
}

/// A string as it is, and anything else as JSON.
pub fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
