//! Projects as folders, zips and `.kpar` files. Each host unpacks them itself, by these rules.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::Source;
use crate::editing::Symbol;

const MAX_INFLATED_MIB: u64 = 64;
const MAX_FILES: usize = 2_000;

/// A file in a folder or an archive. An archive's own word for its size must be held to.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    pub path: String,
    pub size: u64,
}

pub fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, last)| last.eq_ignore_ascii_case(extension))
}

pub fn is_archive(name: &str) -> bool {
    has_extension(name, "zip") || has_extension(name, "kpar")
}

pub fn is_model(name: &str) -> bool {
    has_extension(name, "sysml") || has_extension(name, "kerml")
}

/// The positions of a project's model files, in the order of their paths. The error is a whole message.
pub fn choose(project: &str, entries: &[Entry]) -> Result<Vec<usize>, String> {
    // Editors and macOS keep copies under hidden names, which would declare everything twice.
    let is_hidden = |path| segments(path).any(|it| it.starts_with('.') && it != "..");
    let is_chosen = |&at: &usize| is_model(&entries[at].path) && !is_hidden(&entries[at].path);
    let mut chosen: Vec<_> = (0..entries.len()).filter(is_chosen).collect();
    chosen.sort_by(|&a, &b| segments(&entries[a].path).cmp(segments(&entries[b].path)));
    let bytes = chosen.iter().fold(0, |sum: u64, &at| sum.saturating_add(entries[at].size));
    let excess = match chosen.len() {
        0 => return Err(format!("`{project}` has no .sysml or .kerml file")),
        count if count > MAX_FILES => format!("{MAX_FILES} model files"),
        _ if bytes > MAX_INFLATED_MIB << 20 => format!("{MAX_INFLATED_MIB} MiB of model text"),
        _ => return Ok(chosen),
    };
    Err(format!("`{project}` holds more than {excess}, the most that is opened at once"))
}

/// The name of a file in a project, as if the project were a folder.
pub fn name_in(project: &str, path: &str) -> String {
    segments(path).fold(project.to_owned(), |name, segment| name + "/" + segment)
}

/// Takes the folders that all of the files lie in out of their names.
pub fn shorten(sources: &mut [Source]) {
    let Some(first) = sources.first().map(|it| it.name.clone()) else {
        return;
    };
    let mut folders = first.rmatch_indices(['/', '\\']).map(|(at, _)| &first[..=at]);
    if let Some(shared) = folders.find(|it| sources.iter().all(|file| file.name.starts_with(it))) {
        for source in sources {
            source.name.drain(..shared.len());
        }
    }
}

/// The files under names that unpack inside one folder, and are read back as the model. A link
/// can give a file any name.
pub fn packed(sources: &[Source]) -> Vec<Source> {
    let mut taken = BTreeSet::new();
    let pack = |Source { name, text }: &Source| {
        let plain = name.replace(|it: char| it.is_control() || "<>:\"|?*".contains(it), "_");
        let plain = segments(&plain).map(|it| it.trim_start_matches('.'));
        let mut name = plain.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("/");
        if !is_model(&name) {
            name = format!("{}.sysml", if name.is_empty() { "model" } else { &name });
        }
        let (stem, extension) = name.split_at(name.len() - ".sysml".len());
        let numbered = (2..).map(|number| format!("{stem} {number}{extension}"));
        let mut names = std::iter::once(name.clone()).chain(numbered);
        let name = names.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
        Source { name, text: text.clone() }
    };
    sources.iter().map(pack).collect()
}

/// The two files that make a zip a `.kpar`. `outline` is of the packed files, and `created` is an
/// ISO 8601 time.
pub fn kpar_manifests(project: &str, outline: &[Symbol], created: &str) -> [Source; 2] {
    let roots = outline.iter().rev().filter(|symbol| symbol.depth == 0);
    let index: BTreeMap<_, _> = roots.map(|it| (&it.name, &it.location.file)).collect();
    let index = serde_json::to_string(&index).expect("names are strings");
    let project = serde_json::to_string(project).expect("a name is a string");
    let file = |name: &str, text| Source { name: name.to_owned(), text };
    [
        file(".project.json", format!(r#"{{"name":{project},"version":"0.1.0"}}"#)),
        file(".meta.json", format!(r#"{{"index":{index},"created":"{created}"}}"#)),
    ]
}

/// Some Windows tools write a zip's paths with backslashes.
fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|it| !matches!(*it, "" | "."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(path: &str, size: u64) -> Entry {
        Entry { path: path.to_owned(), size }
    }

    fn named(names: &[&str]) -> Vec<Source> {
        names.iter().map(|&name| Source { name: name.to_owned(), text: String::new() }).collect()
    }

    #[test]
    fn a_project_is_its_model_files_that_are_not_hidden() {
        let paths = ["b.SysML", "__MACOSX/._b.sysml", ".git\\c.sysml", "./a/z.kerml", "notes.txt"];
        assert_eq!(choose("p", &paths.map(|it| entry(it, 1))), Ok(vec![3, 0]));
        assert_eq!(
            choose("p", &[entry("a.txt", 1)]).unwrap_err(),
            "`p` has no .sysml or .kerml file"
        );
    }

    #[test]
    fn only_model_files_count_against_the_limits() {
        let full = [entry("a.sysml", 64 << 20), entry("film.mp4", u64::MAX)];
        assert_eq!(choose("p", &full), Ok(vec![0]));
        let over = [entry("a.sysml", u64::MAX), entry("b.sysml", 2)];
        assert!(choose("p", &over).unwrap_err().contains("more than 64 MiB"));
        let many = vec![entry("a.sysml", 1); MAX_FILES + 1];
        assert!(choose("p", &many).unwrap_err().contains("more than 2000 model files"));
    }

    #[test]
    fn only_whole_shared_folders_are_taken_out_of_names() {
        let mut sources = named(&["/p/ab/x.sysml", "/p/ac/y.sysml"]);
        shorten(&mut sources);
        assert_eq!(sources, named(&["ab/x.sysml", "ac/y.sysml"]));
    }

    #[test]
    fn a_packed_name_stays_in_its_folder_and_is_read_back() {
        let given = named(&["../../a.sysml", "C:\\A.kerml", "/A.sysml", "run.sh", ".."]);
        let expected = ["a.sysml", "C_/A.kerml", "A 2.sysml", "run.sh.sysml", "model.sysml"];
        assert_eq!(packed(&given), named(&expected));
    }
}
