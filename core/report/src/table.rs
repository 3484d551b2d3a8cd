//! The rows of a sweep, and their export.

use serde::{Deserialize, Serialize};

use crate::is_default;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Column {
    pub name: String,
    pub role: ColumnRole,
    /// Of every number in the column.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
}

words! {
    pub enum ColumnRole {
        Input = "input",
        Output = "output",
        /// Whether a property held. Empty where it did not apply, or could not be judged.
        Property = "property",
    }
}

impl std::fmt::Display for Column {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)?;
        self.unit.iter().try_for_each(|unit| write!(f, " [{unit}]"))
    }
}

/// One run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Row {
    /// One for each column.
    pub cells: Vec<Cell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: RowStatus,
    /// The error, the deadlock, or what left the row open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Box<str>>,
}

words! {
    #[derive(Default)]
    pub enum RowStatus {
        #[default]
        Ok = "ok",
        /// It reached a bound, an unvalued feature or an unsupported construct.
        NotCovered = "not-covered",
        /// It ran into an error.
        Failed = "failed",
        /// A property is false, or an action deadlocks.
        Violated = "violated",
    }
}

impl RowStatus {
    pub fn is_against(self) -> bool {
        matches!(self, RowStatus::Failed | RowStatus::Violated)
    }
}

#[derive(Clone, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Cell {
    /// The nearest binary64 number.
    Number(f64),
    Boolean(bool),
    /// Any other value, as the model would write it.
    Text(Box<str>),
    Empty,
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Cell::Number(number) if *number == 0.0 || (1e-7..1e21).contains(&number.abs()) => {
                write!(f, "{number}")
            }
            Cell::Number(number) => write!(f, "{number:e}"),
            Cell::Boolean(truth) => write!(f, "{truth}"),
            Cell::Text(text) => f.write_str(text),
            Cell::Empty => Ok(()),
        }
    }
}

/// A heading, and then each row with its status and reason.
pub fn csv<'r>(columns: &[Column], rows: impl IntoIterator<Item = &'r Row>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let mut write = |fields: &mut dyn Iterator<Item = String>| {
        writer.write_record(fields).expect("memory takes any record");
    };
    let names = columns.iter().map(|column| as_text(&column.to_string()));
    write(&mut names.chain(["status", "reason"].map(String::from)));
    for row in rows {
        let cells = row.cells.iter().map(|cell| match cell {
            Cell::Text(text) => as_text(text),
            other => other.to_string(),
        });
        let reason = as_text(row.reason.as_deref().unwrap_or_default());
        write(&mut cells.chain([row.status.to_string(), reason]));
    }
    let bytes = writer.into_inner().expect("memory takes any record");
    String::from_utf8(bytes).expect("every field is a string")
}

/// A spreadsheet would run text that starts as a formula does.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row() -> Row {
        let cells = vec![Cell::Number(-2.5), Cell::Text("@SUM(1, 2)".into()), Cell::Empty];
        Row { cells, status: RowStatus::Failed, reason: Some("-1 is too low".into()) }
    }

    #[test]
    fn in_csv_a_formula_stays_text_and_a_negative_number_stays_a_number() {
        let column = |name: &str, unit: Option<&str>| Column {
            name: name.to_owned(),
            role: ColumnRole::Output,
            unit: unit.map(str::to_owned),
        };
        let columns = [column("x", Some("kg")), column("=1+1", None), column("z", None)];
        assert_eq!(
            csv(&columns, [&row()]),
            "x [kg],'=1+1,z,status,reason\n-2.5,\"'@SUM(1, 2)\",,failed,'-1 is too low\n"
        );
    }

    #[test]
    fn a_row_is_read_back_from_its_json() {
        let json = serde_json::to_string(&row()).unwrap();
        assert!(json.starts_with(r#"{"cells":[-2.5,"@SUM(1, 2)",null],"status":"failed""#));
        assert_eq!(serde_json::from_str::<Row>(&json).unwrap(), row());
    }
}
