//! Strips the library of its prose and indexes its members, so that each can be parsed alone.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use assay_report::{FileId, Severity};
use assay_syntax::{Dialect, Kind, Member, TokenKind, parse_file, tokens};

const OWN_PACKAGES: (&str, &str) = ("Assay.sysml", include_str!("library/Assay.sysml"));

fn main() {
    println!("cargo::rerun-if-changed=library");
    let mut index = Index::default();
    for (path, text) in sysml_stdlib::FILES.iter().chain([&OWN_PACKAGES]) {
        let dialect = Dialect::of_file(path);
        let text = without_prose(text, dialect);
        let parsed = parse_file(&text, FileId(0), dialect);
        if let Some(error) = parsed.problems.iter().find(|p| p.severity == Severity::Error) {
            let rest: String = text[error.place.span.start as usize..].chars().take(80).collect();
            println!("cargo::error={path}: {} at `{rest}`", error.message);
        }
        index.files.push(path.rsplit(['/', '\\']).next().unwrap_or(path));
        for member in &parsed.tree.members {
            index.add(member, &text, None);
        }
    }
    index.write();
}

fn without_prose(text: &str, dialect: Dialect) -> String {
    let mut stripped = String::new();
    let mut last_end = 0;
    for token in tokens(text, dialect) {
        match token.kind {
            TokenKind::Note => continue,
            TokenKind::Comment if stripped.ends_with(" doc") => {
                stripped.truncate(stripped.len() - " doc".len());
            }
            TokenKind::Comment if stripped.is_empty() || stripped.ends_with([';', '{', '}']) => {}
            // It ends a named or anchored annotation.
            TokenKind::Comment => stripped.push_str("/**/"),
            _ => {
                if token.span.start > last_end {
                    stripped.push(' ');
                }
                stripped.push_str(&text[token.span.range()]);
            }
        }
        last_end = token.span.end;
    }
    stripped
}

#[derive(Default)]
struct Index {
    files: Vec<&'static str>,
    text: String,
    /// Each as a Rust expression.
    entries: Vec<String>,
    names: Vec<(String, usize)>,
}

impl Index {
    fn add(&mut self, member: &Member, text: &str, owner: Option<usize>) {
        let (names, package) = match member {
            Member::Declaration(it) => {
                ([&it.name, &it.short_name], (it.kind == Kind::Package).then_some(&it.members))
            }
            Member::Alias(it) => ([&it.name, &it.short_name], None),
            _ => return,
        };
        let entry = self.entries.len();
        let names = names.into_iter().flatten();
        self.names.extend(names.map(|name| (name.text.clone(), entry)));

        let start = self.text.len();
        let whole = &text[member.span().range()];
        match package.zip(whole.split_once('{')) {
            // A package keeps only its imports. Its other members are entries of their own.
            Some((members, (header, _))) => {
                let imports = members.iter().filter(|it| matches!(it, Member::Import(_)));
                let imports: String = imports.map(|it| &text[it.span().range()]).collect();
                self.text.push_str(&format!("{header}{{{imports}}}"));
            }
            None => self.text.push_str(whole),
        }
        let (end, file) = (self.text.len(), self.files.len() - 1);
        self.entries.push(format!(
            "Entry {{ start: {start}, end: {end}, file: {file}, owner: {owner:?} }}"
        ));
        for member in package.into_iter().flatten() {
            self.add(member, text, Some(entry));
        }
    }

    fn write(mut self) {
        self.names.sort();
        self.names.dedup();
        let mut keys = String::new();
        for (name, entry) in &self.names {
            let (start, length) = (self.text.len(), name.len());
            self.text.push_str(name);
            writeln!(keys, "Key {{ start: {start}, length: {length}, entry: {entry} }},")
                .expect("a string takes any text");
        }
        let code = format!(
            "static FILES: &[&str] = &{:?};\n\
             static ENTRIES: &[Entry] = &[{}];\n\
             static KEYS: &[Key] = &[{keys}];\n",
            self.files,
            self.entries.join(",\n"),
        );
        let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        fs::write(folder.join("library.txt"), self.text).expect("the build folder is writable");
        fs::write(folder.join("index.rs"), code).expect("the build folder is writable");
    }
}
