//! Keeps the published schema that of the types. With `ASSAY_UPDATE` set, the test rewrites it.

use std::{env, fs};

use schemars::generate::SchemaSettings;

use crate::{Budget, Listing, Report, Source};

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../static/report.schema.json");

#[test]
fn the_published_schema_is_current() {
    let mut generator = SchemaSettings::draft07().for_serialize().into_generator();
    // The JavaScript package's types come from the schema, and it needs these too.
    generator.subschema_for::<(Budget, Listing, Source)>();
    let schema = format!("{:#}\n", generator.into_root_schema_for::<Report>().to_value());
    if env::var_os("ASSAY_UPDATE").is_some() {
        fs::write(PUBLISHED, &schema).unwrap();
    }
    let published = fs::read_to_string(PUBLISHED).unwrap();
    assert!(published == schema, "run `ASSAY_UPDATE=1 cargo test -p assay-report`");
}
