//! Users' text, made safe to show.

use assay_report::Question;

/// The same number of characters, none of which can command a terminal, reorder text or break XML.
pub fn inert(text: &str) -> String {
    let replace = |character: char| match character {
        '\t' => '\t',
        '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    };
    text.chars().map(replace).collect()
}

/// For HTML and XML, in an element or a quoted attribute.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(inert(text)).into_owned()
}

/// What is asked of the subject, such as `holds massLimit`.
pub fn asked(question: &Question) -> String {
    match question.property.as_ref().or(question.options.design.parent.as_ref()) {
        Some(property) => format!("{} {property}", question.kind),
        None => question.kind.to_string(),
    }
}
