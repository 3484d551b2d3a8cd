//! What is typed beside a model: console lines, properties and ranges.

use assay_analysis::Untimed;
use assay_report::{Question, QuestionKind, Request};
use assay_tests::load;

use crate::asking::{is_answered, report, request_of};
use crate::campaign::campaign;
use crate::mutation::Mutator;
use crate::samples::{self, Sample};

const PROPERTIES: [&str; 8] = [
    "pattern=response, p=trigger WrongCode, s=state locked or state open",
    "pattern=bounded-existence; p=state open; n=2",
    "pattern=absence, scope=between, q=trigger RightCode, r=trigger Shut, p=misses > 0",
    "pattern=precedence, scope=before, r=node locked, p=fires ready -> open, s=not (state ready)",
    "pattern=recovery, p=state Keypad::Lock::ready",
    "pattern=existence, scope=after-until, q=state open, r=state locked, p=(misses + 1) * 2 == 2",
    "state locked implies (misses >= 3 and not trigger Shut)",
    "threeTries",
];

const FAIRNESS: &str = "trigger Shut; state ready; transition locked -> open";

const RANGES: [(&str, &str); 7] = [
    ("n", "1..9"),
    ("n", "9..-3:-4"),
    ("x", "0..1:0.25"),
    ("x", "1, 2.5, max(1, 2) / 3"),
    ("m", "1..5:2 [kg]"),
    ("m", "500 [g]..2 [SI::kg]:(1 / 2) [kg]"),
    ("size", "Size::small, Size::large"),
];

const SWEPT: &str = "package P { private import SI::*; private import ScalarValues::*;
    enum def Size { small; large; }
    calc def C { in n : Integer = 1; in x : Real = 1; in m : ISQ::MassValue = 1 [kg];
        in size : Size = Size::small; m * x / n } }";

#[test]
fn a_mutated_console_line_is_answered_or_refused() {
    let (cases, examples) = (samples::cases(), samples::lines());
    let all_lines = Vec::from_iter(examples.iter().map(|it| &*it.line)).join(" ; ");
    let draw = |mutator: &mut Mutator| {
        let sample =
            if mutator.below(2) == 0 { mutator.pick(&examples) } else { &mutator.pick(&cases).0 };
        let donor = *mutator.pick(&[&sample.line, &sample.model, &all_lines]);
        Sample { line: mutator.text(&sample.line, donor), model: sample.model.clone() }
    };
    campaign("console", 60, draw, |Sample { model, line }| {
        request_of(line).is_some_and(|it| is_answered(&report(&load(model), it, &mut Untimed)))
    });
}

#[test]
fn a_mutated_property_is_answered_or_refused() {
    let (model, donor) = (samples::example("keypad", "").model, PROPERTIES.join(" ; "));
    let draw = |mutator: &mut Mutator| {
        let mut question = Question::holds("Keypad::Lock", *mutator.pick(&PROPERTIES));
        match mutator.below(6) {
            0 => question.options.temporal.fair.push(mutator.text(FAIRNESS, &donor)),
            _ => question.property = question.property.map(|it| mutator.text(&it, &donor)),
        }
        question
    };
    campaign("properties", 50, draw, |question| is_answered_on(&model, question));
}

#[test]
fn a_mutated_range_is_swept_or_refused() {
    let donor = RANGES.map(|(_, range)| range).join(" ; ");
    let draw = |mutator: &mut Mutator| {
        let (mut question, (name, range)) =
            (Question::new(QuestionKind::Sweep, "P::C"), *mutator.pick(&RANGES));
        question.options.ranges.push((name.to_owned(), mutator.text(range, &donor)));
        question.options.samples = *mutator.pick(&[None, None, Some(3)]);
        question
    };
    campaign("ranges", 50, draw, |question| is_answered_on(SWEPT, question));
}

fn is_answered_on(model: &str, question: &Question) -> bool {
    is_answered(&report(&load(model), Request::of(question.clone()), &mut Untimed))
}
