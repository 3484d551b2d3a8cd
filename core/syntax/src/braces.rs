//! Finds, from the indentation, which brace is at fault in a text whose braces do not pair up.

use crate::layout::Lexeme;

#[derive(Default)]
pub(crate) struct Braces {
    pub are_unbalanced: bool,
    /// How many more `}` there are than `{`.
    pub surplus: usize,
    /// The positions of the `{` that seem to lack their `}`, in order.
    unclosed: Vec<usize>,
}

impl Braces {
    pub fn of(lexemes: &[Lexeme]) -> Self {
        let count = |brace| lexemes.iter().filter(|l| l.word() == brace).count();
        let (opened, closed) = (count("{"), count("}"));
        let ends_in_comment = lexemes.iter().rev().nth(1).is_some_and(|l| l.text.starts_with("/*"));
        if (opened == closed && !closes_too_early(lexemes)) || ends_in_comment {
            return Braces::default();
        }
        Braces {
            are_unbalanced: true,
            surplus: closed.saturating_sub(opened),
            unclosed: unclosed(lexemes, opened.saturating_sub(closed)),
        }
    }

    pub fn is_unclosed(&self, opener: usize) -> bool {
        self.unclosed.binary_search(&opener).is_ok()
    }
}

fn closes_too_early(lexemes: &[Lexeme]) -> bool {
    let step = |open: usize, lexeme: &Lexeme| match lexeme.word() {
        "{" => Some(open + 1),
        "}" => open.checked_sub(1),
        _ => Some(open),
    };
    lexemes.iter().try_fold(0, step).is_none()
}

/// A `}` that stands further left than the member it would close belongs to an outer one.
fn unclosed(lexemes: &[Lexeme], missing: usize) -> Vec<usize> {
    let mut found = Vec::new();
    let mut open: Vec<(usize, u32)> = Vec::new();
    let mut member_indent = None;
    for (position, lexeme) in lexemes.iter().enumerate() {
        let indent = lexeme.indent.min(member_indent.take().unwrap_or(u32::MAX));
        match lexeme.word() {
            "{" => open.push((position, indent)),
            "}" => {
                while let Some((opener, indent)) = open.pop() {
                    let is_outer = lexeme.starts_line && lexeme.indent < indent;
                    if !is_outer || open.is_empty() || found.len() == missing {
                        break;
                    }
                    found.push(opener);
                }
            }
            ";" => {}
            _ => member_indent = Some(indent),
        }
    }
    found.sort_unstable();
    found
}
