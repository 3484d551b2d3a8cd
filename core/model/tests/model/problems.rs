//! What is reported, in which words, and which element is flawed by it.

use assay_model::ExprKind;

use crate::*;

fn flawed(model: &Model, elements: &[&str]) -> Vec<bool> {
    elements.iter().map(|it| model.flaw(id(model, it)).is_some()).collect()
}

#[test]
fn every_name_in_a_behaviour_is_checked() {
    let text = "part box { port p; attribute x;
        state sm { entry; then a; state a;
            transition first BAD1 accept BAD2 via BAD3 if BAD4 > 0 do assign BAD5 := BAD6 then BAD7;
            transition first a accept after BAD8 [BAD9] do send new BAD10() via BAD11 then a;
            transition first a accept when BAD12 then a; }
        action act { action a1; then BAD13; assign BAD14 := BAD15; send BAD16 to BAD17; accept m : BAD18 via BAD19;
            if BAD20 { terminate BAD21; } while BAD22 { action z; } until BAD23; for i in BAD24 { }
            first BAD25 if BAD26 then a1; flow from BAD27.o to a1.BAD28; }
        attribute y[BAD29] = BAD30(x).BAD31 + x.?{ in e; BAD32 } + (x as BAD33);
        connect BAD34 to p; satisfy BAD35 by BAD36; dependency from BAD37 to p; alias q for BAD38;
        private import BAD39::*; comment about BAD40 /* */ @BAD41 about BAD42; }";
    let model = load(text);
    let reported: Vec<_> = model.problems().iter().map(|it| model.text(it.place)).collect();
    assert_eq!(reported, (1..=42).map(|n| format!("BAD{n}")).collect::<Vec<_>>());
}

#[test]
fn a_misspelt_feature_gets_a_suggestion() {
    let model = load(
        "package Drone { part def Quad { ref payloadMass; } part q : Quad; ref x = q.paylodMass; }",
    );
    let [problem] = model.problems() else { panic!() };
    assert_eq!(problem.message, "`paylodMass` is not a feature of `Drone::Quad`");
    assert_eq!(problem.help.as_deref(), Some("did you mean `payloadMass`?"));
}

#[test]
fn a_misspelt_library_name_gets_a_suggestion() {
    let model = load("private import ScalarValue::*; attribute n : Intger;");
    let helps: Vec<_> = model.problems().iter().map(|it| it.help.as_deref()).collect();
    assert_eq!(helps, [Some("did you mean `ScalarValues`?"), Some("did you mean `Integer`?")]);
}

#[test]
fn a_member_of_something_unknown_is_not_reported_again_but_still_explained() {
    let model = load("part p : Missing { :>> a = 1; } ref x = p.b.c; ref y = gone.d; ref z = y.e;");
    assert_eq!(problems(&model), ["unknown-name Missing", "unknown-name gone"]);
    let invalid = value(&model, "x");
    assert!(matches!(invalid.kind, ExprKind::Invalid));
    assert_eq!(
        model.problem_at(invalid.place).unwrap().message,
        "`b` cannot be looked up, because `p` has an error"
    );
}

#[test]
fn an_error_flaws_only_its_own_declaration() {
    let model = load("part p { part bad : Missing; part good; }");
    assert_eq!(flawed(&model, &["p", "bad", "good"]), [false, true, false]);
}

#[test]
fn a_syntax_error_flaws_its_declaration_and_hides_no_unknown_name() {
    let model = load("part a {\n  attribute x = 1 + ;\n}\npart b : Missing;\npart c;");
    assert_eq!(model.problems().len(), 2);
    assert_eq!(problems(&model)[1], "unknown-name Missing");
    assert_eq!(flawed(&model, &["x", "b", "c"]), [true, true, false]);
}

#[test]
fn a_non_standard_spelling_flaws_its_declaration_under_strict() {
    let model =
        load_files(&[("m.sysml", "state m { state a; state b; transition a -> b; }")], true);
    assert_eq!(flawed(&model, &["m", "a", "transition#1"]), [false, false, true]);
}

#[test]
fn a_duplicate_name_flaws_both_declarations_and_their_owner() {
    let model = load("part p { ref x; ref <x> y; ref z; }");
    assert_eq!(problems(&model), ["duplicate-name y"]);
    assert_eq!(flawed(&model, &["p", "p::x", "y", "z"]), [true, true, true, false]);
}

#[test]
fn a_feature_that_is_redefined_twice_is_a_duplicate() {
    let model = load("part def A { ref x; } part a : A { :>> x = 1; :>> x = 2; }");
    assert_eq!(problems(&model), ["duplicate-name x"]);
}

#[test]
fn a_cycle_of_specialisations_flaws_each_of_its_members() {
    let model = load("part def A :> B; part def B :> A; part def C :> C; part def D;");
    assert_eq!(problems(&model), ["cyclic-specialization B", "cyclic-specialization C"]);
    assert_eq!(flawed(&model, &["A", "B", "C", "D"]), [true, true, true, false]);
}

#[test]
fn a_package_is_no_type() {
    assert_eq!(
        problems(&load("package P; part p : P; part def D :> P;")),
        ["not-a-type P", "not-a-type P"]
    );
}

#[test]
fn redefining_or_performing_what_does_not_exist_is_an_error() {
    let model = load("part p { :>> x = 1; perform a; perform b; perform b; }");
    assert_eq!(problems(&model)[..3], ["unknown-name x", "unknown-name a", "unknown-name b"]);
    assert_eq!(model.problems()[0].message, "`p` inherits no feature `x` to redefine");
}

#[test]
fn a_substate_that_is_named_from_outside_gets_its_chain_suggested() {
    let model =
        load("state m { state a { state inner; } state b; transition first b then inner; }");
    assert_eq!(model.problems()[0].help.as_deref(), Some("write `a.inner`"));
}
