//! The encoding against the interpreter: on each operation, and on random models.

use std::collections::BTreeSet;
use std::env;

use assay_random::Dice;
use assay_report::QuestionKind::{Holds, Outcomes, Sensitive};
use assay_report::{Conclusion, Question, Strength};
use assay_tests::{Solving, by, load, written};

use super::{freeing, model};

const DEFINITIONS: &str = "
    enum def Colour { enum red; enum green; enum blue; }
    attribute def Point { attribute u : Real; attribute v : Real; }
    calc def Factorial { in n : Integer; return : Integer = if n <= 0 ? 1 else n * Factorial(n - 1); }
    calc def Lazy { in n : Integer; attribute q : Real = 6 / n; return : Real = if n == 0 ? 0 else q + q; }";

/// Of an Integer `a` and a Real `r`.
const EXPRESSIONS: &[&str] = &[
    "(a + r, a - r, a * r, -a, abs(r), r ** 3)",
    "r / a",
    "7 % a",
    "(a % 2, a % -2, r % 0.4, 5.5 % r)",
    "a ** -2",
    "(floor(r), round(r), -floor(-r), round(a / 2))",
    "(min(a, r), max(a, r), sum((a, r, 1)), product((a, r)))",
    "(a < r, a <= 2 * r, a == 2 * r, a != 0 and 1 / a > 0, a == 0 or 1 / a > 0)",
    "(4, 5, r)#(a)",
    "subsequence((4, r, 6), a, 2)",
    "(includes((0, 2 * r), a), size(if a > 0 ? (a, r) else null))",
    "(a, r, 1)->select { in e; e > 0 }",
    "(a, r)->collect { in e; (e, e + 1) }",
    "(r, a)->forAll { in e; 1 / e > 0 }",
    "(if a > 0 ? Colour::red else Colour::blue) == (if r > 0 ? Colour::red else Colour::green)",
    "(if a > 0 ? \"up\" else \"down\") + \"hill\"",
    "(new Point(a, r).v, new Point(a, 1) == new Point(2 * r, 1))",
    "(Factorial(a), Lazy(a))",
    "a * 1 [km] + r * 1 [m] > 1000 [m]",
];
const INTEGERS: [&str; 5] = ["-3", "0", "1", "2", "3"];
const REALS: [&str; 3] = ["-1.5", "0.5", "2.25"];

fn endings(found: &Conclusion) -> impl Iterator<Item = String> {
    found.outcomes.iter().map(|it| format!("{:?} {}", it.error, written(&it.values)))
}

#[test]
fn each_operation_on_unknowns_gives_what_the_interpreter_does() {
    let among = |name, values: &[&str]| {
        Vec::from_iter(values.iter().map(|it| format!("{name} == {it}"))).join(" or ")
    };
    for expression in EXPRESSIONS {
        let workspace = load(&model(&format!(
            "{DEFINITIONS} action def S {{
                in a : Integer; in r : Real; attribute y [*] ordered nonunique; assign y := {expression};
            }}"
        )));
        let ask = |request| workspace.answer(request, &mut Solving).answers.remove(0).conclusion;
        let mut expected = BTreeSet::new();
        for (a, r) in INTEGERS.iter().flat_map(|a| REALS.map(|r| (a, r))) {
            let mut question = Question::new(Outcomes, "P::S");
            question.options.set = vec![("a".into(), a.to_string()), ("r".into(), r.into())];
            expected.extend(endings(&ask(by("explore", question))));
        }
        let assumptions = [among("a", &INTEGERS), among("r", &REALS)];
        let question =
            freeing(Question::new(Outcomes, "P::S"), &[&assumptions[0], &assumptions[1]]);
        let found = ask(by("smt", question));
        assert_eq!(expected.len(), INTEGERS.len() * REALS.len(), "{expression}: {}", found.summary);
        assert_eq!(
            BTreeSet::from_iter(endings(&found)),
            expected,
            "{expression}: {}",
            found.standing
        );
    }
}

/// Its effects have several statements, which those of `assay_random` do not.
struct Writer(Dice);

impl Writer {
    fn one_of(&mut self, texts: &[&str]) -> String {
        self.0.one_of(texts).to_owned()
    }

    fn test(&mut self) -> String {
        self.one_of(&["x < y", "x == 1", "y != 2", "x + y < 3", "true"])
    }

    /// The values stay small, so that `check` can visit every state.
    fn assignment(&mut self) -> String {
        let value = self.one_of(&["x + 1", "y + 2", "x * 2 + y", "0", "x + 1", "1 + 4 % (3 - y)"]);
        format!("assign {} := ({value}) % 4;", self.one_of(&["x", "y"]))
    }

    fn statement(&mut self) -> String {
        let (first, second) = (self.assignment(), self.assignment());
        match self.0.below(7) {
            0 => format!("if {} {{ {first} }} else {{ {second} }}", self.test()),
            1 => format!("{first} {second}"),
            2 => format!("{first} then send new {}();", self.one_of(&["Go", "Stop"])),
            3 => format!("for i in 1..2 {{ {first} }}"),
            _ => first,
        }
    }

    fn action(&mut self) -> String {
        let branch = |index| {
            let wait = self.one_of(&["", "", "", "accept Go; then", "accept after 1 [s]; then"]);
            format!("action b{index} {{ {wait} action {{ {} }} }}", self.statement())
        };
        format!("action def S {{ DATA {} }}", (0..2).map(branch).collect::<String>())
    }

    fn region(&mut self, index: usize) -> String {
        let entry = self.assignment();
        let transition = |source| {
            let trigger = self.one_of(&["Go", "Go", "Stop", "after 1 [s]", "after 2 [s]"]);
            let (guard, effect, target) =
                (self.test(), self.statement(), self.one_of(&["a", "b", "c"]));
            format!(
                "transition first {source} accept {trigger} if {guard} do action {{ {effect} }} then {target};"
            )
        };
        let transitions = ["a", "a", "b"].map(transition).concat();
        format!(
            "state r{index} {{ entry; then a; state a; state b {{ entry {entry} }} state c; {transitions} }}"
        )
    }

    fn machine(&mut self) -> String {
        format!("state def S parallel {{ DATA {} {} }}", self.region(0), self.region(1))
    }
}

#[test]
fn smt_and_check_agree_on_random_models() {
    let seeds = if env::var_os("ASSAY_FULL").is_some() { 200 } else { 10 };
    let mut settled = 0;
    for seed in 0..seeds {
        let mut writer = Writer(Dice::new(seed));
        let subject = if seed % 2 == 0 { writer.action() } else { writer.machine() };
        let data = "attribute x : Integer := 0; attribute y : Integer := 1;";
        let text = model(&subject.replace("DATA", data));
        let workspace = load(&text);
        let property = writer.one_of(&["x != 3", "x + y < 6", "x >= 0", "x != y or x < 2"]);
        for (kind, property) in [(Holds, Some(property)), (Outcomes, None), (Sensitive, None)] {
            let mut question = Question { property, ..Question::new(kind, "P::S") };
            question.options.events = ["Go", "Stop"].map(String::from).into();
            let [smt, check] = ["smt", "check"].map(|engine| {
                let mut request = by(engine, question.clone());
                (request.budget.unroll, request.budget.queue) = (10, 3);
                workspace.answer(request, &mut Solving).answers.remove(0).conclusion
            });
            let context =
                format!("{kind} of seed {seed}:\n{text}\n{}\n{}", smt.standing, check.standing);
            assert!(!smt.standing.contains("fault in Assay"), "{context}");
            let length = |found: &Conclusion| found.witness.as_ref().map(|it| it.length());
            match smt.verdict.strength() {
                Strength::Proved => {
                    assert_eq!(smt.verdict, check.verdict, "{context}");
                    assert!(endings(&smt).eq(endings(&check)), "{context}");
                }
                Strength::Witnessed => {
                    assert!(check.verdict.is_witnessed(), "{context}");
                    let is_same_defect =
                        kind == Holds && smt.verdict == check.verdict && smt.end == check.end;
                    assert!(!is_same_defect || length(&smt) == length(&check), "{context}");
                }
                _ => {
                    let is_cut = smt.bounds.iter().any(|bound| bound.reached);
                    assert!(is_cut && length(&check).is_none_or(|length| length > 10), "{context}");
                    continue;
                }
            }
            settled += 1;
        }
    }
    assert!(settled >= 2 * seeds, "`smt` settled only {settled} questions");
}
