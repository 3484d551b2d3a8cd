//! A link on a site, in the forms that people paste: a URL, Markdown and an HTML frame.

use super::{Claimed, Link, LinkError};
use crate::Answer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    page: String,
    fragment: String,
}

impl Address {
    /// With this in its query, the page leaves out its menus and saves nothing.
    pub const EMBED: &str = "embed";

    /// The query and the fragment of `page` belong to one visit, and are left out.
    pub fn new(page: &str, link: &Link) -> Result<Address, LinkError> {
        let page = page.split(['?', '#']).next().unwrap_or_default();
        let escaped = page.chars().map(|it| match it {
            '\0'..=' ' | '"' | '<' | '>' | '\\' => format!("%{:02X}", it as u8),
            _ => it.to_string(),
        });
        Ok(Address { page: escaped.collect(), fragment: link.encode()? })
    }

    pub fn url(&self) -> String {
        format!("{}#{}", self.page, self.fragment)
    }

    /// One line: the answer's verdict and sentence, if it claims anything, and then the link.
    pub fn markdown(&self, answer: Option<&Answer>) -> String {
        let url = self.url();
        match answer.filter(|it| Claimed::of(it).is_some()).map(|it| &it.conclusion) {
            None => format!("[Open the model in Assay](<{url}>)"),
            Some(it) => format!(
                "**{} ({})**: {}. [Check it in Assay](<{url}>)",
                it.verdict.claim(),
                it.verdict.strength(),
                inert(&it.summary),
            ),
        }
    }

    pub fn frame(&self) -> String {
        let (Address { page, fragment }, embed) = (self, Address::EMBED);
        format!(
            r#"<iframe src="{page}?{embed}#{fragment}" title="Assay" width="100%" height="600" loading="lazy"></iframe>"#
        )
    }
}

/// A report's sentence as Markdown in which nothing is markup but its code spans.
fn inert(sentence: &str) -> String {
    let mut markdown = String::new();
    for (index, piece) in sentence.replace(char::is_control, " ").split('`').enumerate() {
        if index % 2 == 0 {
            for character in piece.chars() {
                markdown.extend(r"\*_[]<>&~|$".contains(character).then_some('\\'));
                markdown.push(character);
            }
        } else if !piece.is_empty() {
            markdown += &format!("`{piece}`");
        }
    }
    markdown
}
