//! Runs, explores and model-checks SysML v2 models.
