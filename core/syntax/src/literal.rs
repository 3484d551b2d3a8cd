//! What the text of a number, string, quoted name or comment stands for.

use crate::{ExprKind, MAX_DIGITS, MAX_EXPONENT};

/// `None` for a number past the limits.
pub(crate) fn number(text: &str) -> Option<ExprKind> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i32 = exponent.parse().ok()?;
    if whole.len() + fraction.len() > MAX_DIGITS || exponent.unsigned_abs() > MAX_EXPONENT {
        return None;
    }
    Some(if whole == text {
        ExprKind::Integer(text.to_owned())
    } else {
        ExprKind::Decimal {
            digits: format!("{whole}{fraction}"),
            exponent: exponent - fraction.len() as i32,
        }
    })
}

/// The text between two quotes, and whether a backslash in it escapes nothing and was kept.
pub(crate) fn unquote(quoted: &str) -> (String, bool) {
    let inner = quoted[1..quoted.len() - 1].replace("\r\n", "\n");
    let mut text = String::with_capacity(inner.len());
    let mut has_lone_backslash = false;
    let mut chars = inner.chars();
    while let Some(c) = chars.next() {
        if c != '\\' {
            text.push(c);
            continue;
        }
        match chars.next() {
            Some('b') => text.push('\u{8}'),
            Some('f') => text.push('\u{c}'),
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('t') => text.push('\t'),
            Some('v') => text.push('\u{b}'),
            Some(plain @ ('\\' | '\'' | '"')) => text.push(plain),
            other => {
                has_lone_backslash = true;
                text.push('\\');
                text.extend(other);
            }
        }
    }
    (text, has_lone_backslash)
}

/// The body of a `/* */` comment, without the margin of each line (KerML 8.2.3.3.2).
pub(crate) fn comment_body(comment: &str) -> String {
    let mut lines = comment[2..comment.len() - 2].lines();
    let mut body = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        let line = line.trim_start();
        let line = line.strip_prefix('*').unwrap_or(line);
        body.push('\n');
        body.push_str(line.strip_prefix(' ').unwrap_or(line));
    }
    body.trim().to_owned()
}
