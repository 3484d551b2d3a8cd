//! The options that save the report in another format.

use std::path::{Path, PathBuf};

use assay_report::Format;
use clap::Args;

#[derive(Args)]
pub struct Exports {
    /// Save the report as one page, with the model
    #[arg(long, value_name = "FILE", help_heading = "Exports")]
    html: Option<PathBuf>,
    /// Save the report as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Exports")]
    junit: Option<PathBuf>,
    /// Save the report as SARIF
    #[arg(long, value_name = "FILE", help_heading = "Exports")]
    sarif: Option<PathBuf>,
    /// Save a diagram for Graphviz
    #[arg(long, value_name = "FILE", help_heading = "Exports")]
    dot: Option<PathBuf>,
    /// Save a witness in the Informal Trace Format
    #[arg(long, value_name = "FILE", help_heading = "Exports")]
    pub itf: Option<PathBuf>,
}

impl Exports {
    /// Those of the whole report come last, so that they tell of any that could not be written.
    pub fn asked(&self) -> impl Iterator<Item = (Format, &Path)> {
        let paths = [
            (Format::Dot, &self.dot),
            (Format::Itf, &self.itf),
            (Format::Html, &self.html),
            (Format::Junit, &self.junit),
            (Format::Sarif, &self.sarif),
        ];
        paths.into_iter().filter_map(|(format, path)| Some((format, path.as_deref()?)))
    }
}
