//! The console, as a host with no files uses it.

use assay_analysis::Untimed;
use assay_command::console::{interpret, next_words};
use assay_report::console::{Effect, Line, Settings, mistake_in, value_of};
use assay_report::{Ask, EngineChoice, Question, QuestionKind, Request};
use assay_tests::load;

const MODEL: &str = "
    package Parts {
        private import ScalarValues::*;
        private import SI::*;
        attribute limit = 1;
        calc def Twice { in x : Real; return : Real = 2 * x; }
        part def Cart { attribute mass = 1.5 [kg]; attribute load = 500 [g]; attribute price : Real; }
    }
    package Shop {
        private import Parts::*;
        attribute limit = 2;
        part cart : Cart {
            attribute trips : ScalarValues::Integer := 0;
            perform action go { assign trips := trips + 1; }
        }
    }";

struct Console {
    model: &'static str,
    settings: Settings,
}

impl Console {
    fn of(model: &'static str) -> Self {
        Console { model, settings: Settings { jobs: 2, ..Settings::default() } }
    }

    fn effect(&mut self, text: &str) -> Effect {
        let (settings, engines) = (self.settings.clone(), vec!["check".to_owned()]);
        let reply = interpret(&Line { text: text.to_owned(), settings, engines });
        self.settings = reply.settings;
        reply.effect
    }

    fn request(&mut self, text: &str) -> (Request, u32) {
        match self.effect(text) {
            Effect::Ask { request, jobs } => (*request, jobs),
            other => panic!("`{text}` gives {other:?}"),
        }
    }

    fn says(&mut self, text: &str) -> String {
        match self.effect(text) {
            Effect::Text(text) => text,
            Effect::Error(message) => format!("error: {message}"),
            Effect::Ask { request, .. } => {
                let report = load(self.model).answer(*request, &mut Untimed);
                let mistake = || mistake_in(&report).map(|it| format!("error: {it}"));
                let plain = value_of(&report).map(ToString::to_string).or_else(mistake);
                plain.unwrap_or_else(|| report.answers[0].conclusion.summary.clone())
            }
            other => format!("{other:?}"),
        }
    }
}

#[test]
fn an_expression_needs_no_model() {
    let mut console = Console::of("");
    assert_eq!(console.says("1 / 3 + 1 / 6"), "0.5");
    assert_eq!(console.says("2 [km] + 300 [m];"), "2.3 [km]");
    assert_eq!(console.says("-sqrt(16)"), "-4");
    assert_eq!(console.says("(1, 2, 3)->collect { in x; x * x }"), "(1, 4, 9)");
}

#[test]
fn an_expression_is_read_in_the_package_that_knows_its_names() {
    let mut console = Console::of(MODEL);
    assert_eq!(console.says("cart.mass + cart.load"), "2 [kg]");
    assert_eq!(console.says("Twice(4)"), "8");
    assert_eq!(console.says("Parts::limit + Shop::limit"), "3");
    assert!(console.says("limit").contains("different meanings in `Parts` and `Shop`"));
}

#[test]
fn an_expression_runs_no_behaviour() {
    assert_eq!(Console::of(MODEL).says("cart.trips"), "0");
}

#[test]
fn a_scope_lasts_until_it_is_left() {
    let mut console = Console::of(MODEL);
    console.effect("%in cart");
    assert_eq!([console.says("mass"), console.says("limit")], ["1.5 [kg]", "2"]);
    console.effect("%in");
    assert!(console.says("price").starts_with("error"));
    assert_eq!(console.says("run cart --expression 'mass * 2' --set 'mass=2 [kg]'"), "4 [kg]");
}

#[test]
fn an_expression_with_no_value_says_why() {
    let mut console = Console::of(MODEL);
    assert!(console.says("cart.mas").contains("did you mean `mass`"));
    assert!(console.says("cart.price").contains("`cart.price` has no value"));
    assert!(console.says("1 / 0").contains("by zero"));
    assert!(console.says("1 +").starts_with("error: expected"));
}

#[test]
fn a_question_takes_the_words_of_the_command_line() {
    let line = "holds Shop::cart --property 'trips < 2' --depth 9 --jobs 5 --engine all";
    let (request, jobs) = Console::of(MODEL).request(line);
    assert_eq!(request.ask, Ask::Questions(vec![Question::holds("Shop::cart", "trips < 2")]));
    assert_eq!((request.budget.depth, jobs, request.engine), (9, 5, EngineChoice::All));
    assert!(Console::of(MODEL).says("outcomes").contains("`Shop::cart`"));
}

#[test]
fn every_kind_of_question_can_be_asked() {
    for &kind in QuestionKind::ALL {
        let (request, _) = Console::of(MODEL).request(&format!("{kind} cart"));
        assert_eq!(request.ask, Ask::Questions(vec![Question::new(kind, "cart")]));
    }
}

#[test]
fn the_engine_and_the_jobs_last_and_a_wrong_line_leaves_them_alone() {
    let mut console = Console::of(MODEL);
    assert_eq!(
        [console.says("%engine check"), console.says("%jobs 4")],
        ["engine: check", "jobs: 4"]
    );
    for wrong in ["%engine guess", "%jobs 0", "%jobs many", "%job 1", "%quit now"] {
        assert!(console.says(wrong).starts_with("error"), "{wrong}");
    }
    let (request, jobs) = console.request("verify");
    assert_eq!((String::from(request.engine), jobs), ("check".to_owned(), 4));
    assert_eq!(console.says("1 + 1"), "2");
}

#[test]
fn what_the_console_cannot_honour_is_refused() {
    for (line, reason) in [
        ("sweep cart --csv out.csv", "--csv works only in a terminal"),
        ("run cart --json", "--json works only in a terminal"),
        ("run cart --schedule replay:w.json", "only a terminal reads files"),
        ("verify --strict", "only when the console starts"),
        ("holds cart --property trips < 2", "`<` belongs to no option"),
        ("holds cart --property 'trips", "a quote is not closed"),
        ("holds cart --propety p", "--property"),
        ("%load more.sysml", "the text in the editor"),
    ] {
        let said = Console::of(MODEL).says(line);
        assert!(said.starts_with("error") && said.contains(reason), "{line}: {said}");
    }
}

#[test]
fn help_and_completion_come_from_the_grammar() {
    let mut console = Console::of("");
    assert!(console.says("%help").contains("verify, run, outcomes"));
    assert!(console.says("%help sweep").contains("--range <NAME=RANGE>"));
    assert!(console.says("sweep --help").contains("sweep [SUBJECT] [OPTIONS]"));
    assert!(next_words("sweep cart ").contains(&"--range".to_owned()));
    assert_eq!(
        [console.says(" "), console.says("// note"), console.says("quit")],
        ["Nothing", "Nothing", "Quit"]
    );
}
