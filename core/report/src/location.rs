//! Places as people count them: in lines and columns.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use crate::Span;

const STRIDE: usize = 1024;

/// Lines and columns count from 1, and a column is one Unicode character. The end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Location {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// Where the lines of one text start. A line ends with LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The characters before each `STRIDE` of bytes, so that a very long line is counted only once.
    counts: OnceCell<Vec<usize>>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_mark = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
        let breaks = text
            .match_indices(['\n', '\r'])
            .filter(|&(at, _)| !text[at..].starts_with("\r\n"))
            .map(|(at, _)| at + 1);
        Lines {
            text,
            starts: std::iter::once(after_mark).chain(breaks).collect(),
            counts: OnceCell::new(),
        }
    }

    pub fn locate(&self, file: &str, span: Span) -> Location {
        let (line, column) = self.position(span.start);
        let (end_line, end_column) = self.position(span.end.max(span.start));
        Location { file: file.to_owned(), line, column, end_line, end_column }
    }

    /// The text of a line, without its ending.
    pub fn line(&self, line: u32) -> Option<&'a str> {
        let start = *self.starts.get((line as usize).checked_sub(1)?)?;
        let end = self.starts.get(line as usize).copied();
        Some(self.text[start..end.unwrap_or(self.text.len())].trim_end_matches(['\n', '\r']))
    }

    /// The byte before which a column lies. One past the end of its line is at that end.
    pub fn offset(&self, line: u32, column: u32) -> Option<u32> {
        let text = self.line(line)?;
        let within = text.char_indices().nth((column as usize).checked_sub(1)?);
        Some((self.starts[line as usize - 1] + within.map_or(text.len(), |(at, _)| at)) as u32)
    }

    fn position(&self, offset: u32) -> (u32, u32) {
        let offset = self.text.floor_char_boundary(offset as usize);
        let offset = offset.max(self.starts[0]);
        let line = self.starts.partition_point(|&start| start <= offset);
        let start = self.starts[line - 1];
        let before = match offset - start {
            ..STRIDE => self.characters_in(start, offset),
            _ => self.characters_before(offset) - self.characters_before(start),
        };
        (line as u32, before as u32 + 1)
    }

    fn characters_before(&self, offset: usize) -> usize {
        let counts = self.counts.get_or_init(|| {
            let ends = (0..=self.text.len()).step_by(STRIDE);
            let add = |count: &mut usize, end: usize| {
                *count += self.characters_in(end.saturating_sub(STRIDE), end);
                Some(*count)
            };
            ends.scan(0, add).collect()
        });
        counts[offset / STRIDE] + self.characters_in(offset - offset % STRIDE, offset)
    }

    /// Those that end in this range.
    fn characters_in(&self, start: usize, end: usize) -> usize {
        let [start, end] = [start, end].map(|it| self.text.floor_char_boundary(it));
        self.text[start..end].chars().count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn position_of_x(text: &str) -> (u32, u32, u32) {
        let start = text.find('x').unwrap() as u32;
        let end = start + 1;
        let found = Lines::new(text).locate("a.sysml", Span { start, end });
        (found.line, found.column, found.end_column)
    }

    #[test]
    fn every_line_ending_ends_one_line() {
        for ending in ["\n", "\r\n", "\r"] {
            let text = ["a", "", " x"].join(ending);
            assert_eq!(position_of_x(&text), (3, 2, 3));
            assert_eq!(Lines::new(&text).line(1), Some("a"));
        }
    }

    #[test]
    fn a_byte_order_mark_takes_no_column() {
        assert_eq!(position_of_x("\u{feff}x"), (1, 1, 2));
    }

    #[test]
    fn a_column_is_a_character() {
        assert_eq!(position_of_x("é🚀 x"), (1, 4, 5));
    }

    #[test]
    fn a_column_of_a_very_long_line_is_a_character_too() {
        for count in (300..1_100).step_by(7) {
            let text = format!("é\n{}x", "温a🚀".repeat(count));
            assert_eq!(position_of_x(&text), (2, 3 * count as u32 + 1, 3 * count as u32 + 2));
        }
    }

    #[test]
    fn a_span_past_the_end_is_at_the_end() {
        let found = Lines::new("ab").locate("a.sysml", Span { start: 7, end: 9 });
        assert_eq!((found.line, found.column, found.end_column), (1, 3, 3));
    }
}
