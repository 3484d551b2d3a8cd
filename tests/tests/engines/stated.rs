//! What `verify` finds to ask.

use assay_report::Status;
use assay_tests::verify;

#[test]
fn a_claim_is_judged_where_nothing_else_would_make_its_owner_a_subject() {
    for claim in [
        "attribute x : ScalarValues::Real = 5 { assert constraint { x < 3 } }",
        "part a { attribute x = 5; } connection k connect a to a { assert constraint { a.x < 3 } }",
        "part p { attribute x = 5; calc k { assert constraint { x < 3 } x } }",
    ] {
        let status = |claim| verify(&format!("package P {{ {claim} }}")).status(false);
        assert_eq!(status(claim.to_owned()), Status::Failed, "{claim}");
        assert_eq!(status(claim.replace("< 3", "< 9")), Status::Passed, "{claim}");
    }
}
