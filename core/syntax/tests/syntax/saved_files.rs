//! A file as people really save it reads as the clean one does.

use assay_syntax::Member;

use crate::outline::outline;
use crate::parse_clean;

const CLEAN: &str = include_str!("snippets/productions.sysml");

#[test]
fn marks_line_endings_and_indentation_change_nothing() {
    let expected = outline(&parse_clean(CLEAN).members);
    let code = CLEAN.split_once('\n').unwrap().1;
    for saved in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("    ", "\t"),
        CLEAN.trim_end().to_owned() + " // the end",
        code.replace('\n', " "),
        code.replace("    ", "").replace(' ', "\n"),
    ] {
        assert_eq!(outline(&parse_clean(&saved).members), expected);
    }
}

#[test]
fn texts_over_several_lines_lose_their_carriage_returns() {
    let members = parse_clean("doc /* a\r\n * b */ x = \"c\r\nd\";").members;
    assert!(matches!(&members[0], Member::Annotation(doc) if doc.text == "a\nb"));
    assert_eq!(outline(&members), r#"Reference x = String("c\nd")"#);
}

#[test]
fn names_may_be_quoted_or_in_any_script() {
    let members = parse_clean("part größe : 'part'; part 温度; part 'm/s ²';").members;
    assert_eq!(outline(&members), "Part größe : part, Part 温度, Part m/s ²");
}

#[test]
fn a_file_with_no_members_is_empty() {
    for text in ["", "\u{feff}", " \n", "//******** a banner\n"] {
        let file = parse_clean(text);
        assert!(file.members.is_empty() && !file.is_damaged);
    }
}
