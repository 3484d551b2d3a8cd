//! Supertypes, redefinition and the features that result.

use crate::*;

#[track_caller]
fn features(model: &Model, owner: &str) -> Vec<String> {
    names(model, model.features(id(model, owner)))
}

#[track_caller]
fn redefined(model: &Model, feature: &str) -> Vec<String> {
    names(model, model.redefined(id(model, feature)))
}

#[test]
fn a_redefinition_takes_the_place_of_what_it_redefines() {
    let model = clean(
        "part def A { ref x; ref y; } part def B :> A { ref z; ref w :>> x; } part b : B { :>> w; }",
    );
    assert_eq!(features(&model, "b"), ["b::w", "A::y", "B::z"]);
    let in_b = |feature| model.feature_in(id(&model, "b"), id(&model, feature));
    assert_eq!(
        (in_b("x"), in_b("y"), in_b("A")),
        (model.find("b::w").ok(), model.find("y").ok(), None)
    );
}

#[test]
fn a_diamond_gives_the_most_specific_feature_once() {
    for supertypes in ["L, R", "R, L"] {
        let model = clean(&format!(
            "part def A {{ ref x; }} part def L :> A; part def R :> A {{ :>> x; }} part def D :> {supertypes} {{ ref y = x; }}"
        ));
        assert_eq!(features(&model, "D"), ["R::x", "D::y"]);
        assert_eq!(meaning(&model, "y"), "R::x");
    }
}

#[test]
fn rival_redefinitions_become_one_feature_that_keeps_the_binding() {
    let model = clean(
        "part def A { ref x; } part def L :> A { :>> x default 1; } part def R :> A { :>> x = 2; } part def D :> L, R;",
    );
    assert_eq!(features(&model, "D"), ["R::x"]);
    let declarations = model.declarations_in(id(&model, "D"), id(&model, "L::x"));
    assert_eq!(names(&model, &declarations), ["R::x", "L::x", "A::x"]);
}

#[test]
fn siblings_that_redefine_one_feature_stay_apart() {
    let model =
        clean("part def A { ref x[2]; } part def B :> A { ref l :>> x; ref r :>> x; } part b : B;");
    assert_eq!(features(&model, "b"), ["B::l", "B::r"]);
}

#[test]
fn one_feature_may_redefine_two() {
    let model = clean("part def A { ref x; ref y; ref z; } part def B :> A { ref both :>> z, x; }");
    assert_eq!(features(&model, "B"), ["B::both", "A::y"]);
    assert_eq!(model.feature_in(id(&model, "B"), id(&model, "z")), model.find("both").ok());
}

#[test]
fn parameters_are_redefined_by_position() {
    let model = clean("action def A { in a; out b; } action u : A { in x; out y; in extra; }");
    assert_eq!(features(&model, "u"), ["u::x", "u::y", "u::extra"]);
    assert_eq!(redefined(&model, "y"), ["A::b"]);
}

#[test]
fn a_parameters_name_outranks_its_position() {
    let model = load("action def A { in a; in b; } action u : A { in b; in c; }");
    assert_eq!(features(&model, "u"), ["A::a", "u::b", "u::c"]);
    assert_eq!(problems(&model), ["implied-redefinition b"]);
}

#[test]
fn features_in_a_role_redefine_their_counterparts() {
    let model = clean(
        "use case def C { subject s; actor a; objective o; return r; } use case c : C { subject s2; actor a2; objective o2; return r2; }
         state def S { entry action e; do action d; exit action x; } state t : S { exit action x2; entry action e2; }
         connection def L { end from_; end to_; } part p; part q; connection l : L connect p to far ::> q;",
    );
    assert_eq!(features(&model, "c"), ["c::s2", "c::a2", "c::o2", "c::r2"]);
    assert_eq!(features(&model, "t"), ["t::e2", "S::d", "t::x2"]);
    assert_eq!(features(&model, "l"), ["L::from_", "l::far"]);
}

#[test]
fn an_unnamed_subject_or_return_answers_to_the_inherited_name() {
    let model = clean(
        "part def V { ref m; } requirement def R { subject v; } requirement r : R { subject : V; ref a = v.m; }
         calc f { return : V; } ref b = f.result.m;",
    );
    assert_eq!([meaning(&model, "a"), meaning(&model, "b")], ["V::m", "V::m"]);
    assert_eq!(features(&model, "r"), ["r::v", "r::a"]);
}

#[test]
fn the_cells_of_metadata_redefine_those_of_its_definition() {
    let model =
        accepted("metadata def M { ref a; ref b; } metadata m : M { a = 1; attribute b = 2; }");
    assert_eq!(features(&model, "m"), ["m::a", "m::b"]);
}

#[test]
fn a_chain_redefinition_hides_nothing() {
    let model = clean("part def A { part e { ref m; } ref m; } part a : A { :>> e.m = 1; }");
    let chain = model.members(id(&model, "a"))[0];
    assert_eq!((model.redefined(chain), model.name(chain)), (&[][..], None));
    assert_eq!(features(&model, "a")[..2], ["A::e", "A::m"]);
}

#[test]
fn a_performed_action_has_the_name_and_features_of_what_it_refers_to() {
    let model = clean("action a { in x; } part p { perform a; }");
    assert_eq!(features(&model, "p::a"), ["a::x"]);
    assert_eq!(
        model.details(id(&model, "p::a")).references.as_ref().unwrap().target(),
        model.find("a").ok()
    );
}

#[test]
fn implied_bases_count_as_supertypes_but_bring_no_features() {
    let model = clean("part def P; part p : P; analysis t : TradeStudies::TradeStudy;");
    assert_eq!(names(&model, model.supertypes(id(&model, "p"))), ["P", "Parts::parts"]);
    assert!(model.specializes(id(&model, "p"), model.library("Occurrences::Occurrence").unwrap()));
    assert!(!model.specializes(id(&model, "P"), id(&model, "p")));
    assert_eq!(features(&model, "p"), [""; 0]);
    assert_eq!(features(&model, "t").len(), 4);
}

#[test]
fn a_variant_specialises_its_variation_and_is_no_feature() {
    let model = clean("enum def Colour { red; green; } attribute c : Colour = Colour::red;");
    assert!(model.specializes(id(&model, "red"), id(&model, "Colour")));
    assert_eq!(features(&model, "c"), [""; 0]);
}

#[test]
fn semantic_metadata_adds_its_base_type() {
    let model = clean(
        "part def Sensor { ref range; } part sensors : Sensor[*];
         metadata def sensor :> Metaobjects::SemanticMetadata { :>> baseType = sensors meta SysML::Usage; }
         #sensor part def Radar; #sensor part eye { :>> range = 1; }",
    );
    assert_eq!(features(&model, "Radar"), ["Sensor::range"]);
    assert!(model.specializes(id(&model, "eye"), id(&model, "sensors")));
}
