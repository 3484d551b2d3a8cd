//! From paths to text: a model's sources, and the files that go with them.

use std::collections::HashSet;
use std::fs;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use assay_report::archive::{self, Entry, has_extension, is_archive, is_model};
use assay_report::link::{self, Link};
use assay_report::{Diagnostic, Source};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

const MOST_MODEL_MIB: u64 = 16;
const MOST_JSON_MIB: u64 = 128;

/// The files in the order given, each once, with a folder's or an archive's in name order.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Source>, Vec<Diagnostic>> {
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for path in paths {
        let files = files_at(path).unwrap_or_else(|message| {
            errors.push(message);
            Vec::new()
        });
        for file in files {
            if seen.insert(fs::canonicalize(&file).unwrap_or_else(|_| file.clone())) {
                match sources_in(&file) {
                    Ok(found) => sources.extend(found),
                    Err(message) => errors.push(message),
                }
            }
        }
    }
    if errors.is_empty() {
        return Ok(sources);
    }
    let diagnostic = |message| Diagnostic::error("unreadable-file", message);
    Err(errors.into_iter().map(diagnostic).collect())
}

/// The text of a file that a program wrote for Assay, such as a witness.
pub fn read_json(file: &Path) -> Result<String, String> {
    read_text(file, MOST_JSON_MIB).map(|it| it.text)
}

/// A pipe states no size, so it is the reading that stops at the limit.
fn read_text(file: &Path, most_mib: u64) -> Result<Source, String> {
    let (name, most, mut bytes) = (file.to_string_lossy(), most_mib << 20, Vec::new());
    let size = fs::File::open(file).and_then(|it| it.take(most + 1).read_to_end(&mut bytes));
    if size.map_err(|error| format!("cannot read `{name}`: {error}"))? as u64 > most {
        return Err(format!("`{name}` holds more than {most_mib} MiB, the most that is read"));
    }
    Source::decode(&name, &bytes)
}

fn sources_in(file: &Path) -> Result<Vec<Source>, String> {
    let name = file.to_string_lossy();
    if is_archive(&name) {
        let unreadable = |error| format!("cannot read `{name}`: {error}");
        return unzip(&name, fs::File::open(file).map_err(unreadable)?);
    }
    if !has_extension(&name, link::EXTENSION) {
        return Ok(vec![read_text(file, MOST_MODEL_MIB)?]);
    }
    let files =
        Link::from_file(&read_json(file)?).map_err(|error| format!("`{name}`: {error}"))?.files;
    let inside = |file: Source| Source { name: archive::name_in(&name, &file.name), ..file };
    Ok(archive::packed(&files).into_iter().map(inside).collect())
}

fn unzip(name: &str, file: fs::File) -> Result<Vec<Source>, String> {
    let damaged = |error| format!("`{name}` could not be read as a zip file: {error}");
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let mut entries = Vec::new();
    for position in 0..zip.len() {
        let entry = zip.by_index_raw(position).map_err(damaged)?;
        entries
            .push(Entry { path: entry.name().map_err(damaged)?.into_owned(), size: entry.size() });
    }
    let read = |position: usize| {
        let Entry { path, size } = &entries[position];
        let name = archive::name_in(name, path);
        let bytes =
            zip.by_index(position).map_err(io::Error::from).and_then(|it| inflate(it, *size));
        Source::decode(&name, &bytes.map_err(|error| format!("cannot read `{name}`: {error}"))?)
    };
    archive::choose(name, &entries)?.into_iter().map(read).collect()
}

/// The limit on an archive rests on the sizes that it states.
fn inflate(entry: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match entry.take(size + 1).read_to_end(&mut bytes)? as u64 == size {
        true => Ok(bytes),
        false => Err(io::Error::other("it is not of the size that the archive states")),
    }
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>, String> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let name = path.display();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|error| format!("cannot read `{name}`: {error}"))?;
        if entry.file_type().is_file() && is_model(&entry.file_name().to_string_lossy()) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(format!("the folder `{name}` has no .sysml or .kerml file"));
    }
    Ok(files)
}

/// Editors and notebooks keep copies under such names, which would declare everything twice.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}
