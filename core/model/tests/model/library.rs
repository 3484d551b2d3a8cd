//! The standard library, as indexed.

use assay_model::Kind;

use crate::*;

fn every_element(model: &Model) -> Vec<ElementId> {
    let mut elements = model.library_packages();
    let mut next = 0;
    while let Some(&element) = elements.get(next) {
        elements.extend(model.members(element));
        next += 1;
    }
    elements
}

#[test]
fn the_library_is_the_text_that_was_reviewed() {
    let bytes = sysml_stdlib::FILES.iter().flat_map(|(_, text)| text.bytes());
    let fnv = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!((sysml_stdlib::RELEASE, fnv), ("2026-05", 9_313_690_433_594_651_929));
}

#[test]
fn the_whole_library_resolves_against_itself() {
    let model = load("");
    assert_eq!(model.library_packages().len(), sysml_stdlib::FILES.len() + 3);
    let elements = every_element(&model);
    assert!(elements.len() > 10_000);
    for &element in &elements {
        assert_eq!(model.flaw(element), None, "{}", model.qualified_name(element));
        let is_root =
            model.element(element).kind == Kind::Package || model.name(element) == Some("Anything");
        assert_eq!(
            model.supertypes(element).is_empty(),
            is_root,
            "{}",
            model.qualified_name(element)
        );
    }
    for &element in &elements {
        assert_eq!(model.problem_at(model.element(element).place), None);
    }
}

#[test]
fn every_unit_of_the_library_has_a_size() {
    let model = load("");
    let packages = ["SI", "USCustomaryUnits", "Assay"].map(|it| model.library(it).unwrap());
    let members = packages.iter().flat_map(|&it| model.members(it));
    let units: Vec<_> = members.filter(|&&it| model.is_unit(it)).collect();
    assert!(units.len() > 300);
    for &unit in units {
        let name = model.expression(None, &model.qualified_name(unit)).unwrap();
        assert_eq!(model.unit(&name).err(), None);
    }
}

#[test]
fn a_library_element_has_a_file_and_a_text() {
    let model = load("");
    let place = model.element(model.library("ScalarValues::Real").unwrap()).place;
    assert_eq!(
        (model.file_name(place.file), model.text(place)),
        ("ScalarValues.kerml", "datatype Real specializes Complex;")
    );
}

#[test]
fn a_users_package_hides_the_librarys_only_from_the_user() {
    let model =
        clean("package Parts { part def Bolt; } part b : Parts::Bolt { ref it = subparts; }");
    assert!(model.specializes(id(&model, "Bolt"), model.library("Parts::Part").unwrap()));
}
