//! From paths to a model's sources.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use assay_report::{Diagnostic, Source};
use walkdir::{DirEntry, WalkDir};

/// The files in the order given, each once, with a folder's in name order.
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
                match source(&file) {
                    Ok(source) => sources.push(source),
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

fn source(file: &Path) -> Result<Source, String> {
    let name = file.to_string_lossy();
    let bytes = fs::read(file).map_err(|error| format!("cannot read `{name}`: {error}"))?;
    Source::decode(&name, &bytes)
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
        if entry.file_type().is_file() && is_model(entry.path()) {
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

fn is_model(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("sysml") || extension.eq_ignore_ascii_case("kerml")
}
