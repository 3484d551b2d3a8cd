//! Small changes to text, JSON and bytes. Most keep the form, so that they get past the first check.

use serde_json::{Value as Json, json};

const NUMBERS: &str = "0 1 2 -1 0.5 255 65536 2147483648 4294967295 4294967296 9223372036854775807 \
    -9223372036854775808 18446744073709551616 1e308 1e-320 1e4999 1e999999999 00 1/0";

const STRAYS: &str = "{ } ( ) [ ] ; , . .. : :: = \" ' \\ /* // * - % # $ | é 温 🚀 “ \u{a0} \u{feff} \
    \u{0} \u{1b} \r \n \t '' \"\" () null";

/// Words that can stand in one another's places.
const FAMILIES: [&str; 13] = [
    "+ - * / % ** ^ .. ?? , < <= > >= == != === and or xor implies",
    ": :> :>> ::> = := default",
    ". ::",
    "part item attribute port ref action state calc constraint requirement enum occurrence",
    "in out inout return end subject",
    "entry do exit perform exhibit",
    "fork join merge decide action",
    "start done self this that",
    "assert assume require",
    "after at when",
    "Integer Real Natural Boolean String Complex Rational",
    "absence universality bounded-existence precedence existence response cover recovery",
    "state node trigger fires transition",
];

/// Members that tie a model's own names into knots. Each `@` stands for one of those names.
const MEMBERS: &str = "ref @ = self;|ref x : @ = self;|ref x = @;|ref x = @.@;|part x : @;|\
    part x : @[2];|part x :> @;|part def X :> @, @;|attribute x : @;|attribute x = @;|:>> @ = @;|\
    :>> @ = @.@;|:>> @ : @;|:>> @.@ = @;|bind @ = @;|connect @ to @;|flow @.@ to @.@;|port x : ~@;|\
    perform @;|exhibit @;|action x : @;|state x : @;|first @ then @;|then @;|entry @;|do @;|\
    assign @ := @;|assign @.@ := @;|send @ to @;|send new @() via @;|accept x : @ via @;|\
    accept when @ then @;|accept after @ then @;|transition first @ if @ then @;|terminate @;|\
    if @ { assign @ := @; }|for x in @ { perform @; }|assert constraint { @ == @ }|assert @;|\
    assert constraint { @(@) }|require @;|satisfy @ by @;|subject x : @ = @;|return x = @;|\
    in x : @ = @;|variation part x : @ { variant part y : @; variant @; }|alias x for @;";

pub struct Mutator(assay_random::Dice);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Mutator(assay_random::Dice::new(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound)
    }

    pub fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    fn word_of<'a>(&mut self, list: &'a str) -> &'a str {
        self.pick::<&str>(&Vec::from_iter(list.split(' ')))
    }

    fn edit_count(&mut self) -> usize {
        *self.pick(&[1, 1, 1, 2, 2, 4])
    }

    /// `donor` lends words and phrases.
    pub fn text(&mut self, text: &str, donor: &str) -> String {
        let (mut tokens, donor) = (tokens(text), tokens(donor));
        for _ in 0..self.edit_count() {
            self.edit(&mut tokens, &donor);
        }
        tokens.concat()
    }

    /// SysML text with some more members, between its statements.
    pub fn members(&mut self, text: &str) -> String {
        let (mut mutated, words) = (text.to_owned(), tokens(text));
        for _ in 0..self.edit_count() {
            let mut member = self.pick(&Vec::from_iter(MEMBERS.split('|'))).to_string();
            while member.contains('@') {
                member = member.replacen('@', self.like("x", &words).unwrap_or("x"), 1);
            }
            let gaps = mutated.match_indices([';', '{', '}']).map(|(at, _)| at + 1).chain([0]);
            let gap = *self.pick(&Vec::from_iter(gaps));
            mutated.insert_str(gap, &member);
        }
        mutated
    }

    fn edit<'t>(&mut self, tokens: &mut Vec<&'t str>, donor: &[&'t str]) {
        let solid = Vec::from_iter((0..tokens.len()).filter(|&at| !tokens[at].trim().is_empty()));
        if solid.is_empty() || donor.is_empty() {
            return tokens.push(self.word_of(STRAYS));
        }
        let at = *self.pick(&solid);
        let stretch = at..tokens.len().min(at + 1 + self.below(6));
        match self.below(20) {
            0 => drop(tokens.drain(stretch)),
            1 => tokens.insert(at, self.word_of(STRAYS)),
            2 => tokens[at] = self.pick::<&str>(donor),
            3 => {
                let copies = tokens[stretch].repeat(*self.pick(&[1, 1, 2, 70, 600]));
                tokens.splice(at..at, copies);
            }
            4 => drop(tokens.drain(phrase(tokens, at))),
            5..9 => {
                let (place, lent) = (phrase(tokens, at), phrase(donor, self.below(donor.len())));
                let end = *self.pick(&[place.start, place.end]);
                tokens.splice(place.start..end, donor[lent].iter().copied());
            }
            _ => {
                let mut onward = (at..tokens.len()).chain(0..at);
                let found = onward.find_map(|at| Some((at, self.like(tokens[at], donor)?)));
                found.into_iter().for_each(|(at, like)| tokens[at] = like);
            }
        }
    }

    /// Another token of the same sort.
    fn like<'t>(&mut self, token: &str, donor: &[&'t str]) -> Option<&'t str> {
        let family = |token: &str| FAMILIES.iter().find(|it| it.split(' ').any(|it| it == token));
        let is_name = |it: &str| it.starts_with(char::is_alphabetic) && !is_keyword(it);
        if token.starts_with(|it: char| it.is_ascii_digit()) {
            return Some(self.word_of(NUMBERS));
        }
        if let Some(family) = family(token) {
            return Some(self.word_of(family));
        }
        let names =
            Vec::from_iter(donor.iter().copied().filter(|it| is_name(token) && is_name(it)));
        (!names.is_empty()).then(|| *self.pick(&names))
    }

    /// JSON that is mostly still JSON, and often still of its shape.
    pub fn json(&mut self, text: &str, donor: &str) -> String {
        if self.below(8) == 0 {
            return self.text(text, text);
        }
        let mut whole: Json = serde_json::from_str(text).unwrap();
        for _ in 0..self.edit_count() {
            let places = pointers(&whole, "");
            let other = whole.pointer(self.pick::<String>(&places)).unwrap().clone();
            let value = whole.pointer_mut(self.pick::<String>(&places)).unwrap();
            self.edit_value(value, other, donor);
        }
        whole.to_string()
    }

    fn edit_value(&mut self, value: &mut Json, other: Json, donor: &str) {
        match (self.below(10), value) {
            (0, value) => *value = other,
            (1, value) => {
                *value = self.pick(&[json!(null), json!([]), json!({}), json!("")]).clone();
            }
            (2..6, Json::Array(items)) if !items.is_empty() => {
                items.remove(self.below(items.len()));
            }
            (_, Json::Array(items)) if !items.is_empty() => {
                let copy = self.pick(items).clone();
                items.insert(self.below(items.len()), copy);
            }
            (_, Json::Object(members)) if !members.is_empty() => {
                let key = members.keys().nth(self.below(members.len())).unwrap().clone();
                members.remove(&key);
            }
            (_, Json::String(text)) => *text = self.text(text, donor),
            (_, Json::Bool(truth)) => *truth = !*truth,
            (_, value) => *value = serde_json::from_str(self.word_of(NUMBERS)).unwrap_or_default(),
        }
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..self.edit_count() {
            let at = self.below(bytes.len());
            let stretch = at..bytes.len().min(at + 1 + self.below(8));
            match self.below(10) {
                0 => bytes.truncate(at + 1),
                1 => bytes.insert(at, self.below(256) as u8),
                2..5 => bytes[stretch].fill(*self.pick(&[0, 0x7f, 0xff])),
                _ => bytes[at] ^= 1 << self.below(8),
            }
        }
        bytes
    }
}

fn is_keyword(word: &str) -> bool {
    assay_syntax::is_reserved(word, assay_syntax::Dialect::SysMl)
}

/// Words, runs of space, operators and single characters, which make up the whole text.
fn tokens(text: &str) -> Vec<&str> {
    let class = |it: char| match it {
        _ if it.is_alphanumeric() || it == '_' => Some(0),
        _ if it.is_whitespace() => Some(1),
        _ => ":<>=!*.?-".contains(it).then_some(2),
    };
    let (mut tokens, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let length = match class(first) {
            None => first.len_utf8(),
            sort => rest.find(|it| class(it) != sort).unwrap_or(rest.len()),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
    tokens
}

/// The statement round a token, with its body.
fn phrase(tokens: &[&str], at: usize) -> std::ops::Range<usize> {
    let before = tokens[..at].iter().rposition(|it| [";", "{", "}"].contains(it));
    let (start, mut depth) = (before.map_or(0, |it| it + 1), 0);
    for (end, &token) in tokens.iter().enumerate().skip(start) {
        match (token, depth) {
            (";", 0) | ("}", 1) => return start..end + 1,
            ("}", 0) => return start..end,
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            _ => {}
        }
    }
    start..tokens.len()
}

fn pointers(value: &Json, path: &str) -> Vec<String> {
    let below = |key: &str, value| {
        pointers(value, &format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")))
    };
    let mut all = vec![path.to_owned()];
    let items = value.as_array().into_iter().flatten().enumerate();
    all.extend(items.flat_map(|(index, it)| below(&index.to_string(), it)));
    all.extend(value.as_object().into_iter().flatten().flat_map(|(key, it)| below(key, it)));
    all
}
