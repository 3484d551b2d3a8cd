//! What has been asked about the model, and the latest answers. Plain data, free of the browser.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use assay_report::link::{Claimed, Comparison};
use assay_report::protocol::InquiryId;
use assay_report::{
    Activity, Answer, Budget, Conclusion, Diagnostic, EngineChoice, Question, Report, Request,
    Severity,
};

/// Why an inquiry was made, which decides what an edit does to it.
#[derive(Clone, PartialEq)]
pub enum Origin {
    /// The questions that the model states. They are asked again after each edit.
    Model,
    /// The user's question, which is too.
    Own,
    /// A link's question. After an edit its claim is about other text, so it becomes `Own`.
    Link(Option<Box<Claimed>>),
    /// An answer worked out again or for the console, perhaps at great cost. An edit ends it.
    Again,
    /// Its report goes to whoever asked, and not on the list. An edit ends it.
    Aside,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unsent,
    Sent(InquiryId),
    Finished,
}

struct Inquiry {
    serial: u32,
    origin: Origin,
    request: Request,
    /// Of the text that it is about.
    revision: u32,
    stage: Stage,
    /// They stay on show until newer ones come.
    answers: Vec<Arc<Answer>>,
    /// Of the text that `answers` are about.
    answered_revision: u32,
    /// Its jobs that are out.
    work: Vec<Activity>,
    /// Those of its latest report, once it has one about this text.
    diagnostics: Option<Vec<Diagnostic>>,
}

/// On the quick budget, and allowed to fetch the solver.
pub fn with_solver(question: Question) -> Request {
    let solver_timeout_ms = Budget::default().solver_timeout_ms;
    Request { budget: Budget { solver_timeout_ms, ..Budget::quick() }, ..Request::of(question) }
}

/// Follows a question through edits. The number tells apart questions that read alike.
pub type Key = (Question, u32);

/// One line of the list of questions.
#[derive(Clone)]
pub struct Entry {
    pub key: Key,
    pub answer: Arc<Answer>,
    pub revision: u32,
    /// The inquiry that the answer is from, and what that could spend.
    pub inquiry: u32,
    pub engine: EngineChoice,
    pub budget: Budget,
    /// The inquiry that put it on the list, unless the model did.
    pub added_by: Option<u32>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        let origin = |it: &Entry| (it.revision, it.inquiry, it.budget, it.added_by);
        // A table is too long to compare at each report, so the same answer is known by its address.
        (origin(self) == origin(other) && self.key == other.key && self.engine == other.engine)
            && (Arc::ptr_eq(&self.answer, &other.answer) || self.answer == other.answer)
    }
}

/// A link's claim, and how it compares with our own answer once there is one.
#[derive(Clone, PartialEq)]
pub struct LinkCheck {
    pub claimed: Claimed,
    pub comparison: Option<Comparison>,
}

#[derive(Default)]
pub struct Board {
    inquiries: Vec<Inquiry>,
    last_number: u32,
}

impl Board {
    /// Forgets all but that the model's own questions are to be asked.
    pub fn reset(&mut self, revision: u32) {
        self.inquiries.clear();
        let request = Request { budget: Budget::quick(), ..Request::default() };
        self.add(Origin::Model, request, revision);
    }

    /// Returns the inquiry's serial number.
    pub fn add(&mut self, origin: Origin, request: Request, revision: u32) -> u32 {
        self.last_number += 1;
        self.inquiries.push(Inquiry {
            serial: self.last_number,
            origin,
            request,
            revision,
            stage: Stage::Unsent,
            answers: Vec::new(),
            answered_revision: revision,
            work: Vec::new(),
            diagnostics: None,
        });
        self.last_number
    }

    /// Removes an inquiry and the later ones that only answer its questions again. Returns
    /// those of them that are still being worked on.
    pub fn remove(&mut self, serial: u32) -> Vec<InquiryId> {
        let entries = self.entries();
        let listed = || entries.iter().filter(|it| it.added_by == Some(serial));
        let removed = self.inquiries.extract_if(.., |inquiry| {
            inquiry.serial == serial
                || (inquiry.answers.first())
                    .is_some_and(|answer| listed().any(|it| it.key.0 == answer.question))
        });
        removed.filter_map(|inquiry| inquiry.id()).collect()
    }

    /// Readies the inquiries for a coordinator that knows none of them, and has this text.
    pub fn restart(&mut self, revision: u32) {
        let outlives_edit = |it: &Inquiry| !matches!(it.origin, Origin::Again | Origin::Aside);
        self.inquiries.retain(|it| outlives_edit(it) || it.revision == revision);
        for inquiry in &mut self.inquiries {
            inquiry.work.clear();
            let is_edited = std::mem::replace(&mut inquiry.revision, revision) != revision;
            if is_edited {
                inquiry.diagnostics = None;
            }
            if is_edited && matches!(inquiry.origin, Origin::Link(_)) {
                inquiry.origin = Origin::Own;
                inquiry.request.budget = Budget::quick();
                inquiry.request.replay = None;
            }
            if is_edited || inquiry.stage != Stage::Finished {
                inquiry.stage = Stage::Unsent;
            }
        }
    }

    /// Has every inquiry asked anew.
    pub fn reopen(&mut self) {
        for inquiry in &mut self.inquiries {
            inquiry.stage = Stage::Unsent;
        }
    }

    /// Has one inquiry asked anew. Returns it if it was still being worked on.
    pub fn repeat(&mut self, serial: u32) -> Option<InquiryId> {
        let inquiry = self.inquiries.iter_mut().find(|it| it.serial == serial)?;
        let running = inquiry.id();
        inquiry.stage = Stage::Unsent;
        running
    }

    /// The requests to send now.
    pub fn take_unsent(&mut self) -> Vec<(InquiryId, Request)> {
        let unsent = self.inquiries.iter_mut().filter(|it| it.stage == Stage::Unsent);
        let send = |inquiry: &mut Inquiry| {
            self.last_number += 1;
            let id = InquiryId(self.last_number);
            inquiry.stage = Stage::Sent(id);
            (id, inquiry.request.clone())
        };
        unsent.map(send).collect()
    }

    pub fn sent(&self) -> Vec<InquiryId> {
        self.inquiries.iter().filter_map(Inquiry::id).collect()
    }

    pub fn serial_of(&self, id: InquiryId) -> Option<u32> {
        self.inquiries.iter().find(|it| it.id() == Some(id)).map(|it| it.serial)
    }

    pub fn is_open(&self, serial: u32) -> bool {
        self.inquiries.iter().any(|it| it.serial == serial && it.stage != Stage::Finished)
    }

    /// The jobs that are out, each with its inquiry's serial number.
    pub fn work(&self) -> impl Iterator<Item = (u32, &Activity)> {
        self.inquiries.iter().flat_map(|it| it.work.iter().map(|activity| (it.serial, activity)))
    }

    pub fn is_busy(&self) -> bool {
        self.inquiries.iter().any(|it| it.stage != Stage::Finished)
    }

    /// Whether some inquiry has yet to be asked about this text.
    pub fn is_behind(&self, revision: u32) -> bool {
        self.inquiries.iter().any(|it| it.revision != revision)
    }

    pub fn record(&mut self, id: InquiryId, report: Report, finished: bool) {
        let Some(inquiry) = self.inquiries.iter_mut().find(|it| it.id() == Some(id)) else {
            return;
        };
        inquiry.work = report.work;
        if finished {
            inquiry.stage = Stage::Finished;
        }
        if inquiry.origin != Origin::Aside {
            inquiry.diagnostics = Some(report.diagnostics);
            if finished || !report.answers.is_empty() {
                inquiry.adopt(report.answers);
            }
        }
        self.inquiries.retain(|it| it.origin != Origin::Aside || it.stage != Stage::Finished);
    }

    /// Those of the model's own questions, once they are known, and the warnings of the others.
    /// An error of another question is the reason in its answer.
    pub fn diagnostics(&self) -> Option<Vec<Diagnostic>> {
        let (model, others) = self.inquiries.split_first()?;
        let warnings = (others.iter().flat_map(|it| it.diagnostics.iter().flatten()))
            .filter(|it| it.severity == Severity::Warning);
        let mut seen = HashSet::new();
        let all = model.diagnostics.as_ref()?.iter().chain(warnings);
        Some(all.filter(|&it| seen.insert(it)).cloned().collect())
    }

    /// Ends every inquiry without the coordinator. What was unfinished gets no answer.
    pub fn abandon(&mut self, reason: &str) {
        self.inquiries.retain(|it| it.origin != Origin::Aside);
        for inquiry in &mut self.inquiries {
            inquiry.stage = Stage::Finished;
            for answer in inquiry.answers.iter_mut().filter(|it| it.progress.is_some()) {
                let answer = Arc::make_mut(answer);
                answer.progress = None;
                answer.plan.clear();
                answer.conclusion = Conclusion::not_covered(reason);
            }
        }
    }

    /// Each question once, with the answer of the latest inquiry that asked it.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        let mut positions: HashMap<Key, usize> = HashMap::new();
        for inquiry in &self.inquiries {
            let mut alike: HashMap<&Question, u32> = HashMap::new();
            for answer in &inquiry.answers {
                let count = alike.entry(&answer.question).or_default();
                *count += 1;
                let entry = Entry {
                    key: (answer.question.clone(), *count),
                    answer: answer.clone(),
                    revision: inquiry.answered_revision,
                    inquiry: inquiry.serial,
                    engine: inquiry.request.engine.clone(),
                    budget: inquiry.request.budget,
                    added_by: (inquiry.origin != Origin::Model).then_some(inquiry.serial),
                };
                let position = *positions.entry(entry.key.clone()).or_insert(entries.len());
                match entries.get_mut(position) {
                    Some(earlier) => {
                        let added_by = earlier.added_by;
                        *earlier = Entry { added_by, ..entry };
                    }
                    None => entries.push(entry),
                }
            }
        }
        entries
    }

    /// The claim of the link that gave this very text.
    pub fn link_check(&self, revision: u32) -> Option<LinkCheck> {
        let mut current = self.inquiries.iter().filter(|it| it.revision == revision);
        current.find_map(|inquiry| {
            let Origin::Link(Some(claimed)) = &inquiry.origin else {
                return None;
            };
            let comparison = (inquiry.stage == Stage::Finished).then(|| {
                let comparisons = inquiry.answers.iter().map(|it| claimed.compare(it));
                let worst = comparisons.min_by_key(|it| *it == Comparison::Confirmed);
                worst.unwrap_or(Comparison::Differs(Default::default()))
            });
            Some(LinkCheck { claimed: (**claimed).clone(), comparison })
        })
    }
}

impl Inquiry {
    /// An answer that has not changed keeps its address.
    fn adopt(&mut self, answers: Vec<Answer>) {
        let mut earlier = std::mem::take(&mut self.answers).into_iter();
        let keep = |new| earlier.next().filter(|old| **old == new).unwrap_or_else(|| Arc::new(new));
        self.answers = answers.into_iter().map(keep).collect();
        self.answered_revision = self.revision;
    }

    fn id(&self) -> Option<InquiryId> {
        match self.stage {
            Stage::Sent(id) => Some(id),
            Stage::Unsent | Stage::Finished => None,
        }
    }
}
