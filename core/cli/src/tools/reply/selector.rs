//! Where one output is, in a reply that was not written for the protocol.

use std::num::NonZeroUsize;

use assay_report::counted;
use assay_report::tools::ToolValue;
use regex_lite::Regex;
use serde::Deserialize;
use serde_json::Value as Json;

use super::Format;
use crate::tools::template::plain;

pub enum Document {
    Json(Json),
    Table { header: csv::StringRecord, rows: Vec<csv::StringRecord> },
    Lines(String),
    ExitCode(i32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a selector, which is an object")]
pub struct Selector {
    pointer: Option<String>,
    column: Option<String>,
    key: Option<String>,
    regex: Option<Pattern>,
    /// With none, there must be only one.
    row: Option<Row>,
    #[serde(rename = "type")]
    kind: Option<Kind>,
    unit: Option<String>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Pattern(Regex);

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"`row` is a number from 1, "last" or "all""#)]
enum Row {
    Numbered(NonZeroUsize),
    Named(NamedRow),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum NamedRow {
    Last,
    All,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Number,
    Integer,
    Boolean,
    String,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match Regex::new(&text) {
            Ok(regex) if regex.captures_len() == 2 => Ok(Pattern(regex)),
            Ok(_) => Err(format!("`{text}` must have one group, round the value")),
            Err(error) => Err(format!("`{text}`: {error}")),
        }
    }
}

impl Document {
    pub fn json(text: &str) -> Result<Document, String> {
        serde_json::from_str(text)
            .map(Document::Json)
            .map_err(|error| format!("{error}, in `{text}`"))
    }

    pub fn csv(text: &str, delimiter: u8) -> Result<Document, String> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.delimiter(delimiter).trim(csv::Trim::All).from_reader(text.as_bytes());
        let header = reader.headers().map_err(|it| it.to_string())?.clone();
        let rows = reader.records().collect::<Result<_, _>>().map_err(|it| it.to_string())?;
        Ok(Document::Table { header, rows })
    }
}

impl Selector {
    /// The error follows "the selector".
    pub(super) fn check(&self, format: Format) -> Result<(), &'static str> {
        let given = (&self.pointer, &self.column, &self.key, &self.regex);
        match (format, given) {
            (Format::Json, (Some(pointer), None, None, None))
                if pointer.starts_with('/') || pointer.is_empty() =>
            {
                Ok(())
            }
            (Format::Csv, (None, Some(_), None, None)) => Ok(()),
            (Format::Lines, (None, None, Some(_), None) | (None, None, None, Some(_))) => Ok(()),
            (Format::Exitcode, (None, None, None, None)) => Ok(()),
            (Format::Json, _) => Err("takes a `pointer`, such as `/results/0/mass`"),
            (Format::Csv, _) => Err("takes a `column`"),
            (Format::Lines, _) => Err("takes either a `key` or a `regex`"),
            (Format::Exitcode | Format::Object, _) => Err("takes only a `type`"),
        }
    }

    /// All that it could mean, in order.
    pub fn matches(&self, document: &Document) -> Vec<Json> {
        match document {
            Document::Json(whole) => {
                let found = self.pointer.as_ref().and_then(|it| whole.pointer(it));
                match found.filter(|it| !it.is_null()) {
                    Some(Json::Array(elements)) if self.row.is_some() => elements.clone(),
                    found => Vec::from_iter(found.cloned()),
                }
            }
            Document::Table { header, rows } => {
                let columns = Vec::from_iter(self.columns(header));
                rows.iter().flat_map(|row| columns.iter().map(|&it| row[it].into())).collect()
            }
            Document::Lines(text) => {
                text.lines().filter_map(|it| self.in_line(it)).map(Json::from).collect()
            }
            Document::ExitCode(code) if self.kind.is_none_or(|it| it == Kind::Boolean) => {
                vec![(*code == 0).into()]
            }
            Document::ExitCode(code) => vec![(*code).into()],
        }
    }

    fn columns(&self, header: &csv::StringRecord) -> impl Iterator<Item = usize> {
        (0..header.len()).filter(|&it| Some(&header[it]) == self.column.as_deref())
    }

    fn in_line<'t>(&self, line: &'t str) -> Option<&'t str> {
        let value = match &self.regex {
            Some(Pattern(regex)) => regex.captures(line)?.get(1)?.as_str(),
            None => {
                let after_key = line.trim_start().strip_prefix(self.key.as_deref()?)?;
                after_key.trim_start().strip_prefix(['=', ':'])?
            }
        };
        Some(value.trim())
    }

    /// The error follows the output's name.
    pub fn select(&self, document: &Document) -> Result<Option<ToolValue>, String> {
        if matches!(document, Document::Table { header, .. } if self.columns(header).count() > 1) {
            return Err("is in two columns".to_owned());
        }
        // Only JSON and an exit code have types of their own.
        let is_text = matches!(document, Document::Table { .. } | Document::Lines(_));
        let kind = self.kind.or(is_text.then_some(Kind::Number));
        let typed = |found: &Json| kind.map_or_else(|| Ok(found.clone()), |kind| kind.read(found));
        let value = match (&self.row, &self.matches(document)[..]) {
            (_, []) => None,
            (None, [found]) | (Some(Row::Named(NamedRow::Last)), [.., found]) => Some(typed(found)),
            (Some(Row::Named(NamedRow::All)), found) => Some(found.iter().map(typed).collect()),
            (Some(Row::Numbered(number)), found) => found.get(number.get() - 1).map(typed),
            (None, found) => {
                let rows = counted(found.len(), "row");
                return Err(format!("is in {rows}; choose with `row` in the manifest"));
            }
        };
        Ok(value.transpose()?.map(|value| ToolValue { value, unit: self.unit.clone() }))
    }
}

impl Kind {
    fn read(self, found: &Json) -> Result<Json, String> {
        if let Json::Array(elements) = found {
            return elements.iter().map(|it| self.read(it)).collect();
        }
        let text = plain(found);
        let integer = || text.parse::<i64>().ok().map(Json::from);
        let float = || serde_json::Number::from_f64(text.parse().ok()?).map(Json::Number);
        let (value, wanted) = match self {
            Kind::Number => (integer().or_else(float), "number"),
            Kind::Integer => (integer(), "integer"),
            Kind::Boolean => (text.to_lowercase().parse().ok().map(Json::Bool), "Boolean"),
            Kind::String => (Some(text.as_str().into()), "string"),
        };
        value.ok_or_else(|| format!("is `{text}`, which is no {wanted}"))
    }
}
