//! Runs made by hand.

use assay_report::hunting::Truth;
use assay_report::stepping::{Mover, Standpoint, Stepping};
use assay_report::{Answer, End, Question, QuestionKind, Strength};
use assay_tests::ask;

const DOOR: &str = include_str!("../../../static/examples/door.sysml");
const TILLS: &str = include_str!("../../../static/examples/lost_update.sysml");
const LINK: &str = include_str!("../../../static/examples/command_link.sysml");

#[derive(Clone)]
struct Stepper {
    text: String,
    question: Question,
}

impl Stepper {
    fn of(text: &str, kind: QuestionKind, subject: &str) -> Self {
        Stepper { text: text.to_owned(), question: Question::new(kind, subject).stepping(None) }
    }

    fn at_end_of_witness(text: &str, question: Question) -> Self {
        let Answer { question, conclusion, .. } = ask(text, question);
        let question = question.stepping(conclusion.witness.as_ref());
        let mut stepper = Stepper { text: text.to_owned(), question };
        stepper.stepping().made = u32::MAX;
        stepper
    }

    fn stepping(&mut self) -> &mut Stepping {
        self.question.options.stepping.as_mut().unwrap()
    }

    fn answer(&self) -> Answer {
        ask(&self.text, self.question.clone())
    }

    fn here(&self) -> Standpoint {
        let conclusion = self.answer().conclusion;
        *conclusion.standpoint.expect(&conclusion.summary)
    }

    fn offers(&self) -> Vec<String> {
        self.here().offers.into_iter().map(|offer| offer.step.name).collect()
    }

    /// Makes the one move whose name holds `words`, in place of the rest of the run.
    fn take(&mut self, words: &str) {
        let (run, made) = (self.answer().conclusion.witness.unwrap(), self.here().made);
        let offers = self.offers();
        let matching = Vec::from_iter(offers.iter().filter(|name| name.contains(words)));
        let exact = offers.iter().find(|name| *name == words);
        assert!(exact.is_some() || matching.len() == 1, "`{words}` among {offers:?}");
        let steps = [run.start].into_iter().chain(run.steps).take(made as usize);
        let moves = steps.map(|step| step.name).chain([exact.unwrap_or(matching[0]).clone()]);
        (self.stepping().moves, self.stepping().made) = (moves.collect(), made + 1);
    }

    fn watched(&self) -> Vec<String> {
        let watches = self.here().watches.into_iter();
        watches.map(|it| it.value.map(|it| it.text).or(it.error).unwrap()).collect()
    }

    /// The first watch's value at the end of each run from here.
    fn endings(&self) -> Vec<String> {
        let after = |name: String| {
            let mut next = self.clone();
            next.take(&name);
            next.endings()
        };
        match self.here().end {
            Some(end) => vec![format!("{end} {}", self.watched()[0])],
            None => self.offers().into_iter().flat_map(after).collect(),
        }
    }
}

#[test]
fn the_offers_lead_to_just_the_runs_that_explore_counts() {
    let mut stepper = Stepper::of(TILLS, QuestionKind::Run, "TicketOffice::SellTwo");
    stepper.stepping().watches = vec!["sold".to_owned()];
    let mut endings = stepper.endings();
    endings.sort();
    assert_eq!(endings, [vec!["completed 1"; 4], vec!["completed 2"; 2]].concat());
}

#[test]
fn a_fork_leaves_a_token_on_each_branch() {
    let mut stepper = Stepper::of(TILLS, QuestionKind::Run, "TicketOffice::SellTwo");
    let tokens =
        |stepper: &Stepper| {
            let nodes = stepper.here().flow.nodes;
            let marked = nodes.iter().filter(|node| node.tokens > 0);
            Vec::from_iter(marked.map(|node| {
                format!("{}: {}", nodes[node.parent.unwrap() as usize].label, node.label)
            }))
        };
    assert_eq!(tokens(&stepper), ["SellTwo: split"]);
    stepper.take("fork");
    let read_b = "readB: assign seenByB := sold";
    assert_eq!(tokens(&stepper), ["readA: assign seenByA := sold", read_b]);
    stepper.take("seenByA :=");
    assert_eq!(tokens(&stepper), ["writeA: assign sold := seenByA + 1", read_b]);
}

#[test]
fn a_witness_can_be_left_at_any_step() {
    let question = Question::holds("Lift::Controller", "shutWhileMoving");
    let mut stepper = Stepper::at_end_of_witness(DOOR, question);
    assert_eq!((stepper.here().made, stepper.here().properties[0].truth), (5, Truth::False));

    stepper.stepping().made = 4;
    let offers = stepper.here().offers;
    assert!(offers.len() == 3 && offers.iter().all(|it| it.mover == Mover::Environment));
    stepper.take("Shut");
    stepper.take("Call");
    assert_eq!((stepper.here().made, stepper.here().properties[0].truth), (6, Truth::True));
    assert_eq!(stepper.answer().conclusion.verdict.strength(), Strength::Observed);
}

#[test]
fn a_run_stops_where_an_edited_model_cannot_follow() {
    let question = Question::holds("Lift::Controller", "shutWhileMoving");
    let mut stepper = Stepper::at_end_of_witness(DOOR, question);
    stepper.text = DOOR.replace("transition first closing accept Call then travelling;", "");
    let here = stepper.here();
    assert_eq!((here.made, here.properties[0].truth), (4, Truth::True));
    assert!(here.divergence.as_ref().is_some_and(|it| it.contains("step 4")), "{here:?}");
}

#[test]
fn a_bad_watch_says_why_and_leaves_the_others_alone() {
    let mut stepper = Stepper::of(DOOR, QuestionKind::Reach, "Lift::Controller");
    stepper.stepping().watches =
        ["movng", "1 +", "not moving", "doorOpen"].map(String::from).into();
    stepper.take("Call");
    let watched = stepper.watched();
    assert!(watched[0].contains("movng") && watched[1].contains("expected"), "{watched:?}");
    assert_eq!(watched[2..], ["false", "false"]);
    let changes = Vec::from_iter(stepper.here().watches.iter().map(|it| it.has_changed));
    assert_eq!(changes, [false, false, true, false]);
}

#[test]
fn messages_are_told_with_their_parts_and_steps() {
    let question = Question::holds("CommandLink::Mission", "atMostOnce");
    let messages = Stepper::at_end_of_witness(LINK, question).here().messages;
    let told = messages.iter().map(|it| {
        assert!(it.taken.is_none_or(|taken| taken > it.sent), "{it:?}");
        format!("{} > {}: {}", it.from.as_ref().unwrap(), it.to.as_ref().unwrap(), it.text)
    });
    assert_eq!(
        Vec::from_iter(told),
        ["ground > rover: Command", "ground > rover: Command", "rover > ground: Ack"]
    );
}

#[test]
fn an_error_ends_the_run() {
    let text = "action def A { attribute n := 0; first start; then assign n := 1 / n; then done; }";
    let mut stepper = Stepper::of(text, QuestionKind::Run, "A");
    stepper.take("n :=");
    assert_eq!((stepper.here().end, stepper.offers()), (Some(End::Error), vec![]));
}
