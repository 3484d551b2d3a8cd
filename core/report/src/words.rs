//! Wording that every host shares.

/// A count and its noun, such as `1 state` or `12,000 states`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let digits = grouped(count);
    let ending = if digits == "1" { "" } else { "s" };
    format!("{digits} {noun}{ending}")
}

/// A count with its thousands marked.
pub fn grouped(count: impl std::fmt::Display) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// An enum whose variants are each written as one word, the same in JSON and in a sentence.
macro_rules! words {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)* }
    ) => {
        $(#[$attribute])*
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash,
            serde::Serialize, serde::Deserialize,
        )]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn a_count_has_its_thousands_marked_and_its_noun_in_number() {
        let shown = [0, 1, 999, 1000, 1234567].map(|count| counted(count, "run"));
        assert_eq!(shown, ["0 runs", "1 run", "999 runs", "1,000 runs", "1,234,567 runs"]);
    }
}
