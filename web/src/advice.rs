//! A report's way out names a flag of the command line. The page names its own field instead.

/// Each flag, with its place in the form.
const FIELDS: [(&str, &str); 20] = [
    ("depth", "Limits › Depth"),
    ("feature", "Features"),
    ("free", "Free"),
    ("listed", "Limits › Outcomes listed"),
    ("max-order", "Highest order"),
    ("memory", "Limits › Memory"),
    ("parent", "Parent"),
    ("property", "Property"),
    ("queue", "Limits › Queue"),
    ("range", "Vary"),
    ("runs", "Limits › Runs or rows"),
    ("samples", "Samples"),
    ("set", "Inputs"),
    ("solver-timeout", "Limits › Solver"),
    ("states", "Limits › States"),
    ("steps", "Limits › Steps a move"),
    ("subject", "Subject"),
    ("timeout", "Limits › Deadline"),
    ("tool-timeout", "Limits › Tool"),
    ("unroll", "Limits › Unroll"),
];

/// These may be followed by an example of their value.
const WITH_EXAMPLE: [&str; 3] = ["free", "range", "set"];

/// What stands between backticks is the model's, and stays as it is.
pub fn in_page_terms(message: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => without_flags(piece),
        _ => piece.to_owned(),
    };
    Vec::from_iter(message.split('`').enumerate().map(piece)).join("`")
}

fn without_flags(prose: &str) -> String {
    let mut parts = prose.split(" --");
    let mut said = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|it: char| it.is_ascii_lowercase() || it == '-');
        let flag = &part[..part.len() - rest.len()];
        let colon = if WITH_EXAMPLE.contains(&flag) && rest.starts_with(' ') { ":" } else { "" };
        said += &match FIELDS.iter().find(|(it, _)| *it == flag) {
            Some((_, field)) => format!(" “Ask your own › {field}”{colon}{rest}"),
            None => format!(" --{part}"),
        };
    }
    said
}
