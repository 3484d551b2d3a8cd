//! Non-standard names that load with a warning, and that strict mode refuses.

use assay_model::{ExprKind, Form};

use crate::*;

#[test]
fn each_lenient_name_is_a_warning_and_under_strict_a_flaw() {
    for (text, expected) in [
        ("attribute it : Real;", "missing-import Real"),
        ("attribute it = sqrt(2);", "missing-import sqrt"),
        ("attribute it = atan2(1, 2);", "missing-import atan2"),
        ("attribute it = (1, 2)->size();", "missing-import size"),
        ("attribute it = pi;", "missing-import pi"),
        ("attribute it = 1 [kg];", "missing-import kg"),
        ("attribute h = 1 [h];", "missing-import h"),
        ("attribute it :> mass;", "missing-import mass"),
        ("attribute it = VerdictKind::pass;", "missing-import VerdictKind"),
        ("attribute it = 1 [kPa];", "nonstandard-unit kPa"),
        ("attribute it = 1 [SI::ms];", "nonstandard-unit ms"),
        ("attribute it = 1 [SI::'W*h'];", "nonstandard-unit 'W*h'"),
        ("action a { accept it : Go; }", "undeclared-signal Go"),
        ("#prompt part it;", "unknown-tag prompt"),
        ("#exceptional state it;", "missing-import exceptional"),
        ("item def Ping; ref it = Ping();", "missing-new Ping"),
        (
            "part def A { ref x; } part def B :> A { ref x; } alias it for B::x;",
            "implied-redefinition x",
        ),
        ("requirement def R; part p; satisfy R by p;", "definition-as-usage R"),
        ("part p; part it : p;", "not-a-type p"),
    ] {
        let model = accepted(text);
        assert_eq!(problems(&model), [expected]);
        assert!(model.problems()[0].help.is_some(), "{text}");
        let strict = load_files(&[("model.sysml", text)], true);
        assert_eq!(strict.problems()[0].severity, Severity::Error);
        let it = |model: &Model| model.find("it").unwrap_or(*model.roots().last().unwrap());
        assert!(model.flaw(it(&model)).is_none() && strict.flaw(it(&strict)).is_some(), "{text}");
    }
}

#[test]
fn a_lenient_name_is_listed_once_in_each_file_and_flaws_every_use() {
    let files = [
        ("a.sysml", "attribute a : Real; attribute b : Real;"),
        ("c.sysml", "attribute c : Real;"),
    ];
    let model = load_files(&files, true);
    assert_eq!(model.problems().len(), 2);
    assert!(model.flaw(id(&model, "b")).is_some());
}

#[test]
fn a_forgotten_feature_does_not_become_a_quantity_or_a_unit() {
    let model = load("attribute x = mass + m + ms;");
    assert_eq!(problems(&model), ["unknown-name mass", "unknown-name m", "unknown-name ms"]);
}

#[test]
fn leniency_yields_to_a_definition_of_the_users_that_lacks_an_import() {
    let model =
        load("package A { part def Box; attribute def Go; } part b : Box; action a { accept Go; }");
    assert_eq!(problems(&model), ["unknown-name Box", "unknown-name Go"]);
    assert_eq!(
        model.problems()[1].help.as_deref(),
        Some("add `private import A::*;`, or write `A::Go`")
    );
}

#[test]
fn an_undeclared_signal_is_one_definition_for_its_senders_and_receivers() {
    let model = accepted(
        "state m { state land; accept p : land then land; }
         action { action a send new land(); action b send land(); action c send land; }",
    );
    let signal = model.details(id(&model, "p")).types[0];
    assert!(model.element(signal).is_definition && model.find("land") == Ok(signal));
    for sender in ["a", "b", "c"] {
        let Form::Send { payload: Some(payload), .. } = &model.details(id(&model, sender)).form
        else {
            panic!()
        };
        assert!(matches!(payload.kind, ExprKind::New(sent, _) if sent == signal));
    }
}

#[test]
fn a_payload_of_an_unimported_data_type_is_no_signal() {
    let model = load("action a { accept x : Real; accept y : MassValue; }");
    assert_eq!(problems(&model), ["missing-import Real", "missing-import MassValue"]);
}

#[test]
fn a_pasted_copy_of_the_annotations_counts_as_the_built_in_ones() {
    let model = accepted(
        "package SysproseVerification { metadata def FaultHypothesis; }
         part p { @SysproseVerification::FaultHypothesis { maxOrder = 1; } @FaultHypothesis; }",
    );
    let built_in = model.library("Assay::FaultHypothesis").unwrap();
    assert_eq!(model.library("SysproseVerification::FaultHypothesis"), Some(built_in));
    let usages = model.metadata(id(&model, "p"));
    assert_eq!(usages.iter().filter(|&&it| model.specializes(it, built_in)).count(), 2);
}

#[test]
fn a_literal_of_a_features_enumeration_needs_no_qualifier() {
    let model = accepted(
        "verification v { @VerificationCases::VerificationMethod { attribute kind = analyze; } }",
    );
    assert_eq!(meaning(&model, "kind"), "VerificationCases::VerificationMethodKind::analyze");
}
