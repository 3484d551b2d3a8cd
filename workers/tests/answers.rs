//! The coordinator and a runner answer real questions in wasm, with the page's part played here.
#![cfg(target_arch = "wasm32")]

use std::collections::VecDeque;

use assay_analysis::{Job, JobResult};
use assay_report::protocol::{FromCoordinator, InquiryId, News, Ticket, ToCoordinator, ToRunner};
use assay_report::{Extent, FindingCode, Question, QuestionKind, Report, Request, Source, Verdict};
use assay_workers::{Desk, Runner, Structured};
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

#[derive(Default)]
struct Page {
    desk: Desk,
    runner: Runner,
    jobs: VecDeque<(Ticket, Job)>,
    last_report: Option<Report>,
}

impl Page {
    fn asking(text: &str, request: Request) -> Page {
        let sources = vec![Source { name: "model.sysml".to_owned(), text: text.to_owned() }];
        let mut page = Page::default();
        (page.runner).receive(posted(ToRunner::Load(sources.clone())), &mut |_| {});
        page.tell(ToCoordinator::Load { sources, lanes: LANES });
        page.tell(ToCoordinator::Ask(INQUIRY, Box::new(request)));
        page
    }

    fn tell(&mut self, message: ToCoordinator<JobResult>) {
        for reply in self.desk.receive(posted(message)) {
            match posted(reply) {
                FromCoordinator::Loaded { diagnostics, .. } => assert_eq!(diagnostics, []),
                FromCoordinator::Dispatch(ticket, job) => self.jobs.push_back((ticket, job)),
                FromCoordinator::Report { report, .. } => self.last_report = Some(report),
            }
        }
        assert!(self.jobs.len() <= LANES as usize);
    }

    fn finish(mut self) -> Report {
        while let Some((ticket, job)) = self.jobs.pop_front() {
            let mut heard = Vec::new();
            (self.runner).receive(posted(ToRunner::Run(ticket, job)), &mut |it| heard.push(it));
            for news in heard {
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
fn verify_finds_the_doors_violation_and_its_trap() {
    let report = Page::asking(DOOR, Request::default()).finish();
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
fn two_tills_sell_one_ticket_or_two() {
    let question = Question::new(QuestionKind::Outcomes, "TicketOffice::SellTwo");
    let report = Page::asking(LOST_UPDATE, Request::of(question)).finish();
    let outcomes = report.answers[0].conclusion.outcomes.iter();
    let mut sold: Vec<_> = outcomes.map(|it| &it.values["sold"].text).collect();
    sold.sort();
    // Either till may go first, or both may read before either writes.
    assert_eq!(sold, ["1", "2", "2"]);
}

#[wasm_bindgen_test]
fn a_number_wider_than_64_bits_is_exact_in_wasm() {
    let text = "calc def Big { 18446744073709551615 + 2 }";
    let report = Page::asking(text, Request::of(Question::new(QuestionKind::Run, "Big"))).finish();
    let result = &report.answers[0].conclusion.values["result"];
    assert_eq!(result.text, "18446744073709551617");
}

#[wasm_bindgen_test]
fn a_lost_job_leaves_its_question_unanswered_and_says_why() {
    let mut page = Page::asking(DOOR, interlock());
    while let Some((ticket, _)) = page.jobs.pop_front() {
        page.tell(ToCoordinator::News(News::Lost(ticket, "no memory".to_owned())));
    }
    let conclusion = &page.finish().answers[0].conclusion;
    assert_eq!(conclusion.verdict, Verdict::NotCovered);
    assert!(conclusion.summary.contains("no memory"));
}

#[wasm_bindgen_test]
fn a_result_that_comes_after_stop_is_ignored() {
    let mut page = Page::asking(DOOR, interlock());
    page.tell(ToCoordinator::Stop(INQUIRY));
    assert!(!page.jobs.is_empty());
    let conclusion = &page.finish().answers[0].conclusion;
    assert_eq!(conclusion.verdict, Verdict::NotCovered);
}
