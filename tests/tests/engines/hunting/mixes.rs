//! `cover`: every mix, or a covering array of them.

use std::collections::BTreeSet;

use assay_analysis::Untimed;
use assay_report::{Conclusion, Extent, Question, QuestionKind, Request, RowStatus, Verdict};
use assay_tests::{answer, by, load, report};

use super::{PROBES, catch, found_by, package, plan, strings};

const PROVED: Verdict = Verdict::Holds(Extent::Proved);

/// The mixes that were settled, and those in which the property fails.
fn counts(found: &Conclusion) -> (u64, u64) {
    let census = found.hunting.census.as_ref().unwrap_or_else(|| panic!("{}", found.summary));
    (census.settled, census.violating)
}

/// A part `S` with points `p0`, `p1`… whose `v` is 0, 1 or 2, as far as each has variants.
fn catalogue(levels: &[usize], constraints: &str) -> String {
    let point = |(index, &count): (usize, &usize)| {
        let variants = (0..count).map(|level| format!("variant part v{level} : V{level};"));
        format!("variation part p{index} : V {{ {} }}", String::from_iter(variants))
    };
    let points = String::from_iter(levels.iter().enumerate().map(point));
    let kinds = (0..3).map(|v| format!("part def V{v} :> V {{ attribute :>> v = {v}; }}"));
    let kinds = String::from_iter(kinds);
    package(&format!(
        "part def V {{ attribute v : Integer; }} {kinds} part def S {{ {points} {constraints} }}"
    ))
}

/// A constraint that reads each of so many points, and is true.
fn reading_all(points: usize) -> String {
    let values = Vec::from_iter((0..points).map(|it| format!("p{it}.v")));
    format!("assert constraint c {{ sum(({})) >= 0 }}", values.join(", "))
}

fn of_s(t: Option<u8>, assume: &[String]) -> Request {
    let mut question = Question::new(QuestionKind::Holds, "P::S");
    (question.options.hunting.t, question.options.assume) = (t, assume.to_vec());
    by("cover", question)
}

/// The level of each point in each row, by the point's number.
fn rows(found: &Conclusion, points: usize) -> Vec<Vec<usize>> {
    let column =
        |point| found.columns.iter().position(|it| it.name == format!("p{point}")).unwrap();
    let columns = Vec::from_iter((0..points).map(column));
    let level = |cell: &assay_report::Cell| cell.to_string()[1..].parse().unwrap();
    found.rows.iter().map(|row| columns.iter().map(|&it| level(&row.cells[it])).collect()).collect()
}

fn pairs(rows: &[Vec<usize>]) -> BTreeSet<[usize; 4]> {
    let of_row = |row: &Vec<usize>| {
        let places =
            (0..row.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        Vec::from_iter(places.map(|(first, second)| [first, row[first], second, row[second]]))
    };
    rows.iter().flat_map(of_row).collect()
}

#[test]
fn inline_nested_and_single_points_are_all_enumerated() {
    for (subject, mixes, caught) in [
        ("InlineVariation", 4, "a = a2, b = b2"),
        ("NestedVariation", 4, "pair.a = heavy, pair.b = heavy"),
        ("OnePoint", 2, "a = heavy"),
    ] {
        for t in [None, Some(2)] {
            let mut question = Question::holds(format!("Probe::{subject}"), "budget");
            question.options.hunting.t = t;
            let found = found_by("cover", PROBES, question);
            assert_eq!((counts(&found), catch(&found)), ((mixes, 1), caught.into()));
            let failing = found.rows.iter().filter(|it| it.status == RowStatus::Violated);
            assert_eq!((found.rows.len() as u64, failing.count()), (mixes, 1));
        }
    }
}

#[test]
fn a_negated_assertion_keeps_its_not_and_every_mix_is_a_proof() {
    let found = found_by("cover", PROBES, Question::holds("Probe::AssumeKeyword", "neverLight"));
    assert_eq!((found.verdict, counts(&found)), (PROVED, (4, 0)));
}

#[test]
fn verify_covers_a_part_with_variation_points_unasked() {
    let text = catalogue(&[2, 3], "assert constraint c { p0.v + p1.v < 3 }");
    let answer = answer(&text, Request::default());
    assert!(plan(&answer).starts_with("cover answered"), "{}", plan(&answer));
    assert_eq!((counts(&answer.conclusion), answer.advisory), ((6, 1), false));
}

#[test]
fn a_point_within_a_variant_counts_only_where_that_variant_is_chosen() {
    let text = package(
        "part def M { attribute mass : Real; }
         variation part def Cell :> M {
             variant part small : M { attribute :>> mass = 1; }
             variant part large : M { attribute :>> mass = 7; } }
         part def Pack :> M { part left : Cell; part right : Cell; attribute :>> mass = left.mass + right.mass; }
         part def S {
             variation part power : M { variant part pack : Pack; variant part cable : M { attribute :>> mass = 2; } }
             part spare : Cell;
             assert constraint c { power.mass + spare.mass < 20 } }",
    );
    let found = answer(&text, of_s(None, &[])).conclusion;
    assert_eq!(counts(&found), (10, 1));
    assert_eq!(found.hunting.individual.unwrap().doubt, None);
    let mut request = of_s(Some(2), &[]);
    request.budget.runs = 9;
    let found = answer(&text, request).conclusion;
    let is_cable = |row: &&assay_report::Row| row.cells.iter().any(|it| it.to_string() == "cable");
    let absent = |row: &assay_report::Row| {
        row.cells[..4].iter().filter(|it| it.to_string().is_empty()).count()
    };
    assert_eq!(Vec::from_iter(found.rows.iter().filter(is_cable).map(absent)), [2, 2]);
}

#[test]
fn what_an_array_misses_is_still_reported_where_every_mix_is_settled() {
    let text = catalogue(
        &[3; 5],
        "assert constraint c { p0.v + p1.v + p2.v + p3.v + p4.v != 9 or p2.v != 1 }",
    );
    let found = answer(&text, of_s(Some(2), &[])).conclusion;
    let array = found.hunting.census.as_ref().unwrap().array.as_ref().unwrap();
    assert_eq!((found.verdict, counts(&found), array.violating), (Verdict::Violated, (243, 1), 0));
    assert_eq!(array.recall.as_ref().unwrap().missed, ["P::S::c"]);
}

#[test]
fn a_hundred_points_get_a_pairwise_array_and_an_observed_verdict() {
    let found = answer(&catalogue(&[2; 100], &reading_all(100)), of_s(None, &[])).conclusion;
    let (rows, census) = (rows(&found, 100), found.hunting.census.as_ref().unwrap());
    assert_eq!(found.verdict, Verdict::Holds(Extent::Observed));
    assert_eq!((census.mixes.clone(), census.complete), ((1_u128 << 100).to_string(), false));
    assert!(rows.len() <= 15 && pairs(&rows).len() == 4 * 4950, "{} rows", rows.len());
    let found = answer(&catalogue(&[2; 100], &reading_all(100)), of_s(Some(4), &[])).conclusion;
    assert!(found.reason.unwrap().contains("past the ceiling of 5,000,000 combinations"));
}

/// The valid mixes are worked out here, and the engine gets the bans only as text.
#[test]
fn an_array_under_assumptions_has_only_valid_rows_and_every_valid_pair() {
    let mut state = 7_usize;
    let mut below = |count: usize| {
        state = (state * 1103 + 12_345) % 65_521;
        state % count
    };
    for _ in 0..6 {
        let levels = Vec::from_iter((0..6).map(|_| 2 + below(2)));
        let mut ban = || Vec::from_iter((0..2 + below(2)).map(|_| (below(6), below(2))));
        let bans = [ban(), ban(), ban(), ban()];
        let text = |ban: &Vec<(usize, usize)>| {
            Vec::from_iter(ban.iter().map(|(point, v)| format!("p{point}.v != {v}"))).join(" or ")
        };
        let mut valid = levels.iter().fold(vec![Vec::new()], |rows: Vec<Vec<usize>>, &count| {
            rows.iter()
                .flat_map(|row| (0..count).map(move |it| [row, &[it][..]].concat()))
                .collect()
        });
        valid.retain(|row| !bans.iter().any(|ban| ban.iter().all(|&(point, v)| row[point] == v)));
        let model = catalogue(&levels, &reading_all(6));
        // With too small a budget to list the mixes, the solver says which are valid.
        for runs in [1_000, 40] {
            let mut request = of_s(Some(2), &bans.each_ref().map(text));
            request.budget.runs = runs;
            let found = answer(&model, request).conclusion;
            let rows = rows(&found, 6);
            assert!(rows.iter().all(|row| valid.contains(row)), "{bans:?}");
            assert_eq!(pairs(&rows), pairs(&valid), "{bans:?}");
            assert_eq!(found.verdict == PROVED, runs == 1_000);
        }
    }
}

#[test]
fn assumptions_over_too_many_mixes_are_refused_without_a_solver() {
    let mut request = of_s(None, &strings(&["p0.v != p1.v"]));
    request.budget.runs = 10;
    let report = load(&catalogue(&[2; 6], &reading_all(6))).answer(request, &mut Untimed);
    let reason = report.answers[0].conclusion.reason.as_deref().unwrap();
    assert_eq!(reason, "--assume over so many mixes needs the solver: this host has no solver");
}

#[test]
fn assumptions_that_no_mix_meets_are_vacuous() {
    let request = of_s(None, &strings(&["p0.v > 5"]));
    let found = answer(&catalogue(&[2, 2], &reading_all(2)), request).conclusion;
    assert_eq!(found.verdict, Verdict::Vacuous(Extent::Proved));
}

#[test]
fn a_strength_out_of_range_is_refused() {
    let found = answer(&catalogue(&[2, 2], &reading_all(2)), of_s(Some(7), &[])).conclusion;
    assert_eq!(found.reason.unwrap(), "--t is from 2 to 6");
}

#[test]
fn a_mix_that_cannot_be_judged_blocks_the_proof() {
    let text = catalogue(&[2], "attribute u : Real; assert constraint c { p0.v == 0 or u > 0 }");
    let found = answer(&text, Request::default()).conclusion;
    assert_eq!(found.verdict, Verdict::NotCovered, "{}", found.standing);
}

#[test]
fn the_behaviour_of_each_mix_is_searched() {
    let text = catalogue(
        &[3],
        "attribute n : Integer := 0;
         exhibit state m { entry; then a; state a; state b;
             transition first a accept go do assign n := n + 2 * p0.v then b; }
         assert constraint tight { n < 4 } assert constraint loose { n < 5 }",
    );
    let answers = report(&text, of_s(None, &[])).answers;
    let [tight, loose] = [0, 1].map(|it| &answers[it].conclusion);
    assert_eq!((counts(tight), catch(tight)), ((3, 1), "p0 = v2".into()));
    assert_eq!((tight.witness.as_ref().unwrap().length(), loose.verdict), (1, PROVED));
}
