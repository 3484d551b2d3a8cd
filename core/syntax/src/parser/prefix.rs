//! The words before a declaration's keyword: `in`, `abstract`, `ref`, `#metadata` and their kin.

use super::usage::kind_of;
use super::{Parse, Parser};
use crate::{Declaration, Direction, Member, Role};

/// Prefixes go in the order of these groups, and a declaration has at most one of each.
const GROUPS: [&[&str]; 9] = [
    &["end"],
    &["in", "out", "inout"],
    &["derived"],
    &["abstract", "variation"],
    &["composite", "portion"],
    &["constant", "const", "var"],
    &["ref"],
    &["individual"],
    &["snapshot", "timeslice"],
];

impl Parser<'_> {
    pub(super) fn prefixes(&mut self, declaration: &mut Declaration) -> Parse {
        let mut written = [None; GROUPS.len()];
        loop {
            self.metadata_prefixes(declaration)?;
            let (word, span) = (self.word(), self.current().span);
            let Some(group) = GROUPS.iter().position(|group| group.contains(&word)) else {
                return Ok(());
            };
            if let Some(rival) = written[group] {
                let help = if group == 1 && rival != word {
                    "keep one, or write `inout`"
                } else {
                    "keep one"
                };
                return Err(self.error(span, format!("`{word}` cannot follow `{rival}`"), help));
            }
            let later = written[group..].iter().flatten().next();
            if let Some(later) = later.filter(|&&later| (later, word) != ("const", "end")) {
                let message = format!("`{word}` goes before `{later}`");
                self.lenient(span, message, &format!("write `{word} {later}`"));
            }
            written[group] = Some(word);
            apply(word, declaration);
            self.bump();
            // The name of an end's cross feature does stand before a keyword.
            if declaration.role != Role::End {
                self.mend_keyword();
            }
        }
    }

    /// In `end a [1] part b`, what was read so far declared the end's cross feature, and not the end.
    pub(super) fn set_cross_feature_aside(&mut self, end: &mut Declaration) {
        let mut cross = Declaration::starting_at(end.span);
        std::mem::swap(&mut *cross, end);
        end.role = std::mem::take(&mut cross.role);
        end.visibility = std::mem::take(&mut cross.visibility);
        cross.span = self.since(cross.keyword_span);
        end.members.push(Member::Declaration(cross));
    }

    /// Refuses a definition that has a prefix which only a usage can have.
    pub(super) fn check_definition_prefixes(&mut self, definition: &Declaration) -> Parse {
        let modifiers = definition.modifiers;
        let is_usage = definition.direction.is_some()
            || definition.role != Role::Member
            || modifiers.is_reference
            || modifiers.is_constant
            || modifiers.is_derived
            || modifiers.is_portion;
        if !is_usage {
            return Ok(());
        }
        let span = self.since(definition.span);
        let help = "delete the prefix, or declare a usage";
        Err(self.error(span, "a definition cannot have the prefix of a usage", help))
    }
}

pub(super) fn is_prefix(word: &str) -> bool {
    GROUPS.iter().any(|group| group.contains(&word))
}

pub(super) fn follows_prefix(keyword: &str) -> bool {
    is_prefix(keyword) || kind_of(keyword).is_some() || keyword == "feature"
}

fn apply(prefix: &str, declaration: &mut Declaration) {
    let modifiers = &mut declaration.modifiers;
    match prefix {
        "end" if declaration.role == Role::Member => declaration.role = Role::End,
        "in" => declaration.direction = Some(Direction::In),
        "out" => declaration.direction = Some(Direction::Out),
        "inout" => declaration.direction = Some(Direction::InOut),
        "derived" => modifiers.is_derived = true,
        "abstract" => modifiers.is_abstract = true,
        "variation" => modifiers.is_variation = true,
        "constant" | "const" => modifiers.is_constant = true,
        "ref" => modifiers.is_reference = true,
        "individual" => modifiers.is_individual = true,
        "snapshot" | "timeslice" | "portion" => modifiers.is_portion = true,
        _ => {}
    }
}
