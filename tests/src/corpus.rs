//! Other people's models, read in place.

use std::path::{Path, PathBuf};
use std::{env, fs};

use assay_analysis::Workspace;
use assay_report::Source;

/// A file or folder of the corpus. `None` where the corpus is absent, which under CI is a failure.
pub fn path(relative: &str) -> Option<PathBuf> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let corpus = project.join(env::var_os("ASSAY_CORPUS").unwrap_or("../shared/corpus".into()));
    if !corpus.is_dir() {
        let absent = format!("no corpus at {}", corpus.display());
        assert!(env::var_os("CI").is_none(), "{absent}");
        eprintln!("skipped: {absent}");
        return None;
    }
    Some(corpus.join(relative))
}

/// The model files at or under a path, in order of name.
pub fn files(path: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter();
    let files: Vec<_> = entries
        .map(|entry| entry.expect("the corpus can be read").into_path())
        .filter(|file| file.extension().is_some_and(|it| it == "sysml"))
        .collect();
    assert!(!files.is_empty(), "no models at {}", path.display());
    files
}

/// All the files at these paths, as one model.
pub fn load(paths: &[PathBuf]) -> Workspace {
    let source = |file: PathBuf| Source {
        text: fs::read_to_string(&file).expect("the corpus can be read"),
        name: file.display().to_string(),
    };
    let files = paths.iter().flat_map(|path| files(path));
    Workspace::load(files.map(source).collect(), false)
}
