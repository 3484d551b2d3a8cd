//! The coordinator and a runner answer real questions in wasm, with the page's part played here.
#![cfg(target_arch = "wasm32")]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use assay_report::protocol::{
    Call, FromCoordinator, FromRunner, InquiryId, News, Order, Outcome, Packed, ToCoordinator,
    ToRunner,
};
use assay_report::{Extent, FindingCode, Question, QuestionKind, Report, Request, Source, Verdict};
use assay_workers::{Desk, Journal, Runner, Structured};
use gloo_worker::Codec;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen_test::wasm_bindgen_test;

const DOOR: &str = include_str!("../../static/examples/door.sysml");
const LOST_UPDATE: &str = include_str!("../../static/examples/lost_update.sysml");
const INQUIRY: InquiryId = InquiryId(7);
const LANES: u32 = 2;

/// A message as it arrives at the other end.
fn posted<T: Serialize + DeserializeOwned>(message: T) -> T {
    Structured::decode(Structured::encode(message))
}

/// What a runner has told, and how it tells.
fn mailbox() -> (Rc<RefCell<Vec<FromRunner>>>, impl Fn(FromRunner)) {
    let heard = Rc::<RefCell<Vec<_>>>::default();
    (Rc::clone(&heard), move |message| heard.borrow_mut().push(posted(message)))
}

#[derive(Default)]
struct Page {
    desk: Desk,
    sources: Vec<Source>,
    jobs: VecDeque<Order>,
    last_report: Option<Report>,
}

impl Page {
    fn asking(text: &str, request: Request) -> Page {
        let sources = vec![Source { name: "model.sysml".to_owned(), text: text.to_owned() }];
        let mut page = Page { sources: sources.clone(), ..Page::default() };
        page.tell(ToCoordinator::Lanes(LANES));
        page.tell(ToCoordinator::Load(sources));
        page.tell(ToCoordinator::Ask(INQUIRY, Packed::of(&request)));
        page
    }

    fn tell(&mut self, message: ToCoordinator) {
        for reply in self.desk.receive(posted(message)) {
            match posted(reply) {
                FromCoordinator::LookedUp(_) => unreachable!("nothing was looked up"),
                FromCoordinator::Loaded(loaded) => assert_eq!(loaded.diagnostics, []),
                FromCoordinator::Dispatch(order) => self.jobs.push_back(order),
                FromCoordinator::Report { report, .. } => {
                    self.last_report = Some(report.unpack().unwrap())
                }
            }
        }
        assert!(self.jobs.len() <= LANES as usize);
    }

    async fn finish(mut self) -> Report {
        let runner = Runner::default();
        runner.clone().receive(posted(ToRunner::Load(self.sources.clone())), drop).await;
        while let Some(order) = self.jobs.pop_front() {
            let (heard, tell) = mailbox();
            let run = ToRunner::Run { order, calls: Vec::new(), solver: Err("none".to_owned()) };
            runner.clone().receive(posted(run), tell).await;
            for message in heard.take() {
                let FromRunner::News(news) = message else { panic!("it made a call") };
                self.tell(ToCoordinator::News(news));
            }
        }
        assert!(self.desk.is_idle());
        self.last_report.expect("a finished inquiry has a report")
    }
}

fn interlock() -> Request {
    Request::of(Question::holds("Lift::Controller", "shutWhileMoving"))
}

#[wasm_bindgen_test]
async fn verify_finds_the_doors_violation_and_its_trap() {
    let report = Page::asking(DOOR, Request::default()).finish().await;
    let conclusion = |kind| {
        let mut answers = report.answers.iter();
        &answers.find(|it| it.question.kind == kind).unwrap().conclusion
    };
    let violation = conclusion(QuestionKind::Holds);
    assert_eq!(violation.verdict, Verdict::Violated);
    let events = &violation.witness.as_ref().unwrap().events;
    assert_eq!(events, &["Call", "Floor", "Close", "Call"]);
    let reach = conclusion(QuestionKind::Reach);
    assert_eq!(reach.verdict, Verdict::Findings(Extent::Proved));
    assert_eq!(reach.findings[0].code, FindingCode::Trap);
}

#[wasm_bindgen_test]
async fn two_tills_sell_one_ticket_or_two() {
    let question = Question::new(QuestionKind::Outcomes, "TicketOffice::SellTwo");
    let report = Page::asking(LOST_UPDATE, Request::of(question)).finish().await;
    let outcomes = report.answers[0].conclusion.outcomes.iter();
    let mut sold: Vec<_> = outcomes.map(|it| &it.values["sold"].text).collect();
    sold.sort();
    // Either till may go first, or both may read before either writes.
    assert_eq!(sold, ["1", "2", "2"]);
}

#[wasm_bindgen_test]
async fn a_number_wider_than_64_bits_is_exact_in_wasm() {
    let text = "calc def Big { 18446744073709551615 + 2 }";
    let report =
        Page::asking(text, Request::of(Question::new(QuestionKind::Run, "Big"))).finish().await;
    let result = &report.answers[0].conclusion.values["result"];
    assert_eq!(result.text, "18446744073709551617");
}

#[wasm_bindgen_test]
async fn a_lost_job_leaves_its_question_unanswered_and_says_why() {
    let mut page = Page::asking(DOOR, interlock());
    while let Some(Order { ticket, .. }) = page.jobs.pop_front() {
        page.tell(ToCoordinator::News(News::Lost(ticket, "no memory".to_owned())));
    }
    let conclusion = &page.finish().await.answers[0].conclusion;
    assert_eq!(conclusion.verdict, Verdict::NotCovered);
    assert!(conclusion.summary.contains("no memory"));
}

#[wasm_bindgen_test]
async fn a_result_that_comes_after_stop_is_ignored() {
    let mut page = Page::asking(DOOR, interlock());
    page.tell(ToCoordinator::Stop(INQUIRY));
    assert!(!page.jobs.is_empty());
    let conclusion = &page.finish().await.answers[0].conclusion;
    assert_eq!(conclusion.verdict, Verdict::NotCovered);
}

/// The record of a job whose call `first` was answered, and whose call `second` overran.
fn record() -> Vec<Call> {
    let (heard, tell) = mailbox();
    let (journal, outcomes) = (Journal::new(Vec::new(), tell), [replied("1"), Outcome::TimedOut]);
    for request in ["first", "second"] {
        journal.call(request, 1, |_| replied(""));
    }
    let fingerprints = heard.take().into_iter().filter_map(|message| match message {
        FromRunner::Calling { fingerprint, .. } => Some(fingerprint),
        _ => None,
    });
    fingerprints.zip(outcomes).map(|(fingerprint, outcome)| Call { fingerprint, outcome }).collect()
}

fn replied(text: &str) -> Outcome {
    Outcome::Replied(text.to_owned())
}

#[wasm_bindgen_test]
fn a_job_that_starts_again_makes_only_the_calls_that_are_new() {
    let journal = Journal::new(record(), drop);
    let outcomes = ["first", "second", "third"].map(|it| journal.call(it, 1, |_| replied("anew")));
    assert_eq!(outcomes, [replied("1"), Outcome::TimedOut, replied("anew")]);
}

#[wasm_bindgen_test]
fn a_record_answers_nothing_once_the_job_has_asked_otherwise() {
    let journal = Journal::new(record(), drop);
    let outcomes = ["other", "second"].map(|it| journal.call(it, 1, |_| replied("anew")));
    assert_eq!(outcomes, [replied("anew"), replied("anew")]);
}
