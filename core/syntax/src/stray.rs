//! Names for text that is no token: pasted characters, foreign operators, and what is never closed.

use assay_report::{Place, Problem, Span};

/// Why the text of an invalid token is one.
pub(crate) fn explain(text: &str, place: Place) -> Problem {
    let unclosed = |what: &str, opener: u32, help: &str| {
        let span = Span { end: place.span.start + opener, ..place.span };
        let message = format!("this {what} is never closed");
        Problem::error("unclosed", message, Place { span, ..place }).with_help(help)
    };
    let unquoted = |what: &str, straight: char, curly: [char; 2]| {
        let mut help = format!("end it with a straight `{straight}`");
        if let Some(c) = text.chars().find(|c| curly.contains(c)) {
            help +=
                &format!(": `{c}` (U+{:04X}) is a curly quote, which does not close it", c as u32);
        }
        unclosed(what, 1, &help)
    };
    let foreign = |help: &str| {
        let message = format!("`{text}` is not an operator of this language");
        Problem::error("syntax", message, place).with_help(help)
    };
    match text {
        "&&" => foreign("write `and`"),
        "||" => foreign("write `or`"),
        "!" => foreign("write `not`"),
        "<>" => foreign("write `!=`"),
        "+=" => foreign("write `assign x := x + 1;`"),
        "-=" => foreign("write `assign x := x - 1;`"),
        _ if text.starts_with("/*") => unclosed("comment", 2, "end it with `*/`"),
        _ if text.starts_with('"') => unquoted("string", '"', ['“', '”']),
        _ if text.starts_with('\'') => unquoted("quoted name", '\'', ['‘', '’']),
        _ => character(text.chars().next().unwrap_or_default(), place),
    }
}

fn character(c: char, place: Place) -> Problem {
    let (name, help) = match c {
        '“' | '”' | '„' | '«' | '»' => {
            ("a curly quote", "write a string between straight quotes: \"text\"")
        }
        '‘' | '’' | '‚' => {
            ("a curly quote", "write a name between straight quotes: 'my name'")
        }
        '`' | '´' => ("an accent", "write a name between straight quotes: 'my name'"),
        '‐'..='―' | '−' => ("a typographic dash", "write `-`"),
        '×' | '·' | '⋅' => ("a multiplication sign", "write `*`"),
        '÷' => ("a division sign", "write `/`"),
        '≤' => ("a mathematical sign", "write `<=`"),
        '≥' => ("a mathematical sign", "write `>=`"),
        '≠' => ("a mathematical sign", "write `!=`"),
        '²' | '³' => {
            ("a superscript", "write a power with `^`, or put the whole name in single quotes")
        }
        '…' => ("an ellipsis", "write a range with `..`"),
        '\u{37e}' => ("a Greek question mark", "write `;`"),
        '\u{ff01}'..='\u{ff5e}' => {
            ("a full-width character", "type it again with a Latin keyboard layout")
        }
        '\u{fffd}' => ("a replacement character", "save the file as UTF-8"),
        '\u{ad}' => return invisible(c, "a soft hyphen", place),
        '\u{200b}'..='\u{200d}' | '\u{2060}' => {
            return invisible(c, "a zero-width character", place);
        }
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            return invisible(c, "a text direction mark", place);
        }
        _ if c.is_control() => return invisible(c, "a control character", place),
        _ => ("a character", "a name that holds it needs single quotes around the whole name"),
    };
    let message = format!("`{c}` (U+{:04X}) is {name} that cannot be used here", c as u32);
    Problem::error("stray-character", message, place).with_help(help)
}

fn invisible(c: char, name: &str, place: Place) -> Problem {
    let message = format!("there is {name} (U+{:04X}) here, which does not show", c as u32);
    Problem::error("stray-character", message, place).with_help("delete it")
}

/// White space that the language does not have.
pub(crate) fn odd_space(c: char, place: Place) -> Problem {
    let name = match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "a non-breaking space",
        '\u{feff}' => "a byte order mark",
        _ => "a typographic space",
    };
    let message = format!("{name} (U+{:04X}) is read as a space", c as u32);
    Problem::lenient("stray-character", message, place)
        .with_help("replace it, and any more in this file, with an ordinary space")
}

/// Standard text, but whatever stands between the two comments is lost without this warning.
pub(crate) fn runaway_comment(opener: Place) -> Problem {
    let message = "this comment runs on past the start of another, and hides all that lies between";
    Problem::warning("unclosed", message, opener).with_help("if it should end sooner, add `*/`")
}

/// Standard text too, and what looks like the next line is lost in the same way.
pub(crate) fn false_line_end(c: char, place: Place) -> Problem {
    let message = format!(
        "this note runs on past a line separator (U+{:04X}), and hides what follows it",
        c as u32
    );
    Problem::warning("unclosed", message, place).with_help("replace it with an ordinary line break")
}
