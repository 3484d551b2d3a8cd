//! A model's files, and places in them.

use serde::{Deserialize, Serialize};

use crate::Lines;

/// One file of a model.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// Reads UTF-8, or UTF-16 that starts with a byte order mark. The error is a whole message.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Source, String> {
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let (at, cause) = match (text.find('\u{fffd}').filter(|_| is_malformed), text.find('\0')) {
            (Some(at), _) => (at, format!("is not {} text", encoding.name())),
            (None, Some(at)) => (at, "holds a NUL character, which no text does".to_owned()),
            (None, None) => {
                let (name, text) = (name.to_owned(), text.into_owned());
                return Ok(Source { name, text });
            }
        };
        let line = Lines::new(&text).locate(name, Span { start: at as u32, end: 0 }).line;
        Err(format!("line {line} of `{name}` {cause}: save the file with the encoding UTF-8"))
    }
}

/// A range of bytes in one text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A file's position among the model's sources. The library's files follow the user's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// A span in a known file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub file: FileId,
    pub span: Span,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_order_mark_names_the_encoding() {
        for bytes in [&b"\xef\xbb\xbf\xc3\xa9"[..], b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"] {
            assert_eq!(Source::decode("a", bytes).unwrap().text, "é");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        let message = Source::decode("a", b"x\ncaf\xe9").unwrap_err();
        assert!(message.starts_with("line 2 of `a` is not UTF-8"), "{message}");
    }

    #[test]
    fn utf_16_with_no_mark_is_refused_for_its_nul_characters() {
        assert!(Source::decode("a", b"x\0y\0").unwrap_err().contains("NUL"));
    }
}
