//! A user's files as a browser keeps them between visits. Every format stays readable.

use serde::{Deserialize, Serialize};

use crate::Source;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedWork {
    format: u64,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// Never empty.
    pub files: Vec<SavedFile>,
    /// The position of the file that was in view.
    #[serde(default)]
    pub shown: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFile {
    #[serde(flatten)]
    pub source: Source,
    /// The text is the user's, and may be nowhere else.
    #[serde(default)]
    pub edited: bool,
}

impl SavedWork {
    const FORMAT: u64 = 1;

    pub fn new(files: Vec<SavedFile>, shown: u32, saved_at: u64) -> Self {
        SavedWork { format: Self::FORMAT, saved_at, files, shown }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    /// `None` for what is damaged, or of a later format.
    pub fn decode(text: &str) -> Option<Self> {
        let work: SavedWork = serde_json::from_slice(text.as_bytes()).ok()?;
        (work.format == Self::FORMAT && !work.files.is_empty()).then_some(work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROZEN: &str = include_str!("../tests/work/v1.json");

    #[test]
    fn work_of_format_1_still_opens() {
        let file = |name: &str, text: &str, edited| SavedFile {
            source: Source { name: name.to_owned(), text: text.to_owned() },
            edited,
        };
        let files = vec![
            file("parts.sysml", "package Parts { part def Box; }\n", false),
            file("é/use.sysml", "part box : Parts::Box; // 🚀", true),
        ];
        let work = SavedWork::new(files, 1, 1_798_000_000_000);
        assert_eq!(SavedWork::decode(FROZEN), Some(work.clone()));
        assert_eq!(SavedWork::decode(&work.encode()), Some(work));
    }

    #[test]
    fn later_damaged_or_empty_work_is_not_read() {
        let later = FROZEN.replace(r#""format":1"#, r#""format":2"#);
        for text in [&later, &FROZEN[..60], r#"{"format":1,"saved_at":0,"files":[]}"#] {
            assert_eq!(SavedWork::decode(text), None, "{text}");
        }
    }
}
