//! Where a separator in an option's text separates something: outside all brackets and quotes.

#[derive(Default)]
pub struct Nesting {
    brackets: i32,
    quote: Option<char>,
}

impl Nesting {
    /// Takes in the next character, and says whether nothing is open after it.
    pub fn is_outside_after(&mut self, character: char) -> bool {
        match (self.quote, character) {
            (None, '(' | '[') => self.brackets += 1,
            (None, ')' | ']') => self.brackets -= 1,
            (None, '"' | '\'') => self.quote = Some(character),
            (Some(open), _) if open == character => self.quote = None,
            _ => {}
        }
        self.brackets == 0 && self.quote.is_none()
    }
}
