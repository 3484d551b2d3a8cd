//! What `verify` finds to ask.

use assay_report::Status;
use assay_tests::verify;

#[test]
fn a_claim_is_judged_where_nothing_else_would_make_its_owner_a_subject() {
    for claim in [
        "attribute x : ScalarValues::Real = 5 { assert constraint { x < 3 } }",
        "part a { attribute x = 5; } connection k connect a to a { assert constraint { a.x < 3 } }",
        "part p { attribute x = 5; calc k { assert constraint { x < 3 } x } }",
        "enum def K { enum a { attribute x = 5; assert constraint { x < 3 } } }",
        "part def E { attribute x = 5; assert constraint { x < 3 } } abstract part def V { part e : E; }",
        "part def E { attribute x = 5; assert constraint { x < 3 } }
         abstract part def V { part e : E; } abstract part def W { part v : V; }",
    ] {
        let status = |claim| verify(&format!("package P {{ {claim} }}")).status(false);
        assert_eq!(status(claim.to_owned()), Status::Failed, "{claim}");
        assert_eq!(status(claim.replace("< 3", "< 9")), Status::Passed, "{claim}");
    }
}

#[test]
fn a_definition_is_not_judged_on_its_defaults_where_something_concrete_uses_it() {
    let model = "package P {
        part def E { attribute x default 5; assert constraint { x < 3 } }
        abstract part def V { part e : E; }
        part def C :> V { part :>> e { :>> x = 1; } }
    }";
    let report = verify(model);
    assert_eq!((report.answers.len(), report.status(false)), (1, Status::Passed));
}
