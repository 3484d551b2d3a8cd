//! The peer: SPIN's verifier, built for one model.

use std::fs;

use assay_tests::peers::spin::compile;
use tempfile::TempDir;

use crate::Failure;
use crate::process::{self, Ran};

pub struct Verifier {
    folder: TempDir,
}

impl Verifier {
    /// `sizes` give the model's N and M.
    pub fn build(promela: &str, sizes: &[u32]) -> Result<Self, Failure> {
        let folder = TempDir::new()?;
        fs::write(folder.path().join("model.pml"), promela)?;
        let sizes = ["N", "M"].iter().zip(sizes);
        let defines = sizes.map(|(name, size)| format!("-D{name}={size}"));
        compile(folder.path(), &Vec::from_iter(defines), &["-O2"])?;
        Ok(Verifier { folder })
    }

    /// One search, which must store so many states and find no error.
    pub fn verify(&self, states: u64) -> Result<Ran, Failure> {
        let folder = self.folder.path();
        let ran = process::run(&folder.join("pan"), &["-w23", "-m1000"], folder)?;
        match ran.printed.contains(&format!(" {states} states, stored"))
            && ran.printed.contains("errors: 0")
        {
            true => Ok(ran),
            false => Err(format!("SPIN did not verify its model:\n{}", ran.printed).into()),
        }
    }
}
