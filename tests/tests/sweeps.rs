//! Sweeps: ranges, samples, and rows that fail.

use assay_report::{Conclusion, Question, QuestionKind, Request, Status, Verdict, csv};
use assay_tests::{ask, load, pool, report};

const MODEL: &str = "package P { private import ScalarValues::*; private import ISQ::*; private import SI::*;
    calc def Ratio { in a : Real; in b : Real; return : Real = a / b; }
    calc def Twice { in n : Integer; return : Integer = 2 * n; }
    enum def Size { small; large; }
    part def Wheel { attribute m : MassValue = 2 [kg]; }
    part def Cart {
        attribute count : Integer = 2;
        attribute size : Size = Size::small;
        attribute load : MassValue = 1 [kg];
        part wheels : Wheel[count];
        attribute total : MassValue =
            load + NumericalFunctions::sum(wheels.m) + (if size == Size::large ? 1 [kg] else 0 [kg]);
        assert constraint light { total <= 7 [kg] }
    }
    action def Count {
        in n : Integer; attribute i : Integer := 0;
        while i != n { assign i := i + 1; }
    }
    analysis def Margin {
        in x : Real;
        return y : Real = 3 - x;
        objective positive { require constraint { y > 0 } }
    }
}";

fn sweep(subject: &str, ranges: &[(&str, &str)]) -> Question {
    let mut question = Question::new(QuestionKind::Sweep, format!("P::{subject}"));
    question.options.ranges = ranges.iter().map(|&(name, it)| (name.into(), it.into())).collect();
    question
}

fn lines(found: &Conclusion) -> Vec<String> {
    assert_eq!(found.verdict, Verdict::Table, "{}", found.summary);
    csv(&found.columns, found.rows.iter()).lines().map(str::to_owned).collect()
}

fn table(subject: &str, ranges: &[(&str, &str)]) -> Vec<String> {
    lines(&ask(MODEL, sweep(subject, ranges)).conclusion)
}

fn totals(ranges: &[(&str, &str)]) -> Vec<String> {
    let mut question = sweep("Cart", ranges);
    question.options.features = vec!["total".to_owned()];
    lines(&ask(MODEL, question).conclusion).split_off(1)
}

#[test]
fn a_grid_varies_its_last_range_fastest_and_a_failing_row_is_a_row() {
    let request = Request::of(sweep("Ratio", &[("a", "0.1..0.3:0.2"), ("b", "0, 2")]));
    let report = report(MODEL, request);
    let lines = lines(&report.answers[0].conclusion);
    assert_eq!(
        [&lines[0], &lines[2], &lines[4]],
        ["a,b,result,status,reason", "0.1,2,0.05,ok,", "0.3,2,0.15,ok,"]
    );
    assert!(lines[1].starts_with("0.1,0,,failed,") && lines[1].contains("zero"), "{lines:?}");
    assert_eq!(
        (report.answers[0].conclusion.stats.failing, report.status(false)),
        (2, Status::Failed)
    );
}

#[test]
fn a_range_may_count_down_and_need_not_end_on_a_step() {
    assert_eq!(table("Twice", &[("n", "2..1")])[1..], ["2,4,ok,", "1,2,ok,"]);
    assert_eq!(table("Twice", &[("n", "-1..4:3")])[1..], ["-1,-2,ok,", "2,4,ok,"]);
}

#[test]
fn a_part_is_swept_in_units_with_its_constraints() {
    for range in ["2.5..3.5:0.5 [kg]", "2.5 [kg]..3500 [g]:500 [g]", "2.5, 3 [kg], 3500 [g]"] {
        let rows = ["2.5,6.5,true,ok,", "3,7,true,ok,", "3.5,7.5,false,violated,"];
        assert_eq!(totals(&[("load", range)]), rows, "{range}");
    }
}

#[test]
fn a_multiplicity_and_an_enumeration_can_be_swept() {
    assert_eq!(totals(&[("count", "3..4")]), ["3,7,true,ok,", "4,9,false,violated,"]);
    let rows = totals(&[("load", "2, 3 [kg]"), ("size", "Size::small, Size::large")]);
    let ends =
        ["small,6,true,ok,", "large,7,true,ok,", "small,7,true,ok,", "large,8,false,violated,"];
    assert!(
        rows.len() == 4 && rows.iter().zip(ends).all(|(row, end)| row.ends_with(end)),
        "{rows:?}"
    );
}

#[test]
fn the_objective_of_a_case_is_judged_in_each_row() {
    assert_eq!(table("Margin", &[("x", "2..3")])[1..], ["2,1,true,ok,", "3,0,false,violated,"]);
}

#[test]
fn a_row_that_reaches_a_bound_is_not_covered_and_spoils_no_other() {
    let mut request = Request::of(sweep("Count", &[("n", "-1, 3")]));
    request.budget.depth = 50;
    let report = report(MODEL, request);
    let found = &report.answers[0].conclusion;
    assert!(
        lines(found)[1].starts_with("-1,,not-covered,") && lines(found)[2] == "3,3,ok,",
        "{found:?}"
    );
    assert!(found.bounds.iter().any(|it| it.name == "depth" && it.reached));
    assert_eq!(report.status(false), Status::Undecided);
}

#[test]
fn samples_follow_their_seed_and_not_the_number_of_jobs() {
    let drawn = |seed| {
        let mut question = sweep("Ratio", &[("a", "0..1"), ("b", "1..9:2")]);
        (question.options.samples, question.options.seed) = (Some(200), seed);
        let pooled = pool::same_on_eight(&load(MODEL), &Request::of(question), 56);
        assert_eq!(pooled.busiest, 8);
        lines(&pooled.report.answers[0].conclusion).split_off(1)
    };
    let rows = drawn(7);
    let inputs = |column| {
        rows.iter().map(move |it| it.split(',').nth(column).unwrap().parse::<f64>().unwrap())
    };
    assert!(inputs(0).all(|a| (0.0..=1.0).contains(&a)) && inputs(1).all(|b| b % 2.0 == 1.0));
    assert!((80.0..120.0).contains(&inputs(0).sum::<f64>()));
    assert!(rows.len() == 200 && rows != drawn(8));
}

#[test]
fn a_bad_range_is_refused_with_its_cause() {
    for (name, range, cause) in [
        ("n", "1..5:0", "step of zero"),
        ("n", "5..1:1", "no value"),
        ("n", "", "no value"),
        ("n", "0.5..2", "needs a step"),
        ("n", "true..false", "not one of numbers"),
        ("n", "1..1000000000000", "raise --runs"),
        ("n", "1 [kg]..2 [m]:1", "cannot be values of one feature"),
        ("m", "1..2", "`m`"),
    ] {
        let report = report(MODEL, Request::of(sweep("Twice", &[(name, range)])));
        let found = &report.answers[0].conclusion;
        assert!(
            found.verdict == Verdict::NotCovered && found.summary.contains(cause),
            "{}",
            found.summary
        );
    }
}
