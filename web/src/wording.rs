//! The page's short words for answers. The sentences come with the report.

use assay_report::temporal::{Fairness, Pattern, PropertyPattern};
use assay_report::{
    Answer, Extent, Question, QuestionKind, Remark, Schedule, Severity, Verdict, counted,
};

/// How an answer should strike the reader. What most needs a look comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Fail,
    Warn,
    /// Undecided, or decided only in part.
    Open,
    Pass,
    /// A result that is neither good nor bad.
    Plain,
    Working,
}

impl Tone {
    pub fn of(answer: &Answer) -> Tone {
        let conclusion = &answer.conclusion;
        match conclusion.verdict {
            _ if answer.progress.is_some() => Tone::Working,
            _ if answer.is_against() => Tone::Fail,
            Verdict::Vacuous(_) | Verdict::Uncovered | Verdict::Unmatched => Tone::Warn,
            _ if !conclusion.findings.is_empty() => Tone::Warn,
            verdict if verdict.extent() == Some(Extent::Bounded) => Tone::Open,
            _ if !conclusion.is_decided() => Tone::Open,
            Verdict::Holds(_) | Verdict::Findings(_) | Verdict::Covered => Tone::Pass,
            _ => Tone::Plain,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Tone::Fail => "tone-fail",
            Tone::Warn => "tone-warn",
            Tone::Pass => "tone-pass",
            Tone::Open | Tone::Plain | Tone::Working => "tone-plain",
        }
    }
}

impl From<Severity> for Tone {
    fn from(severity: Severity) -> Tone {
        match severity {
            Severity::Error => Tone::Fail,
            Severity::Warning => Tone::Warn,
            Severity::Info => Tone::Plain,
        }
    }
}

/// The verdict in a word or two.
pub fn gist(answer: &Answer) -> String {
    let conclusion = &answer.conclusion;
    match (conclusion.verdict, &answer.progress, answer.remark) {
        (_, Some(progress), _) if progress.engine.is_some() => "searching".to_owned(),
        (_, Some(_), _) => "waiting".to_owned(),
        (Verdict::NotCovered, _, Some(remark @ (Remark::NeedsInput | Remark::NotPerformed))) => {
            spaced(remark.word())
        }
        (Verdict::NotCovered, ..) if !answer.question.options.replay.is_empty() => {
            "no replay".to_owned()
        }
        (Verdict::NotCovered, ..) => "no answer".to_owned(),
        (Verdict::Table, ..) if conclusion.stats.failing > 0 => {
            format!("{} failing", grouped(conclusion.stats.failing))
        }
        (Verdict::Table, ..) => counted(conclusion.stats.rows, "row"),
        (Verdict::Outcomes(_), ..) => counted(conclusion.stats.outcomes, "outcome"),
        _ if let Some(tree) = &conclusion.design.fault_tree => counted(tree.cut_sets, "cut set"),
        (Verdict::Inventory, ..) => match &conclusion.design.signature {
            _ if !conclusion.findings.is_empty() => counted(conclusion.findings.len(), "finding"),
            Some(signature) => counted(signature.ports.len(), "port"),
            None => counted(conclusion.design.contracts.len(), "contract"),
        },
        (Verdict::Findings(_), ..) if conclusion.findings.is_empty() => "no findings".to_owned(),
        (Verdict::Findings(_), ..) => counted(conclusion.findings.len(), "finding"),
        (verdict, ..) => verdict.claim().to_string(),
    }
}

/// As in `holds (proved)`.
pub fn pairing(verdict: Verdict) -> String {
    match verdict {
        Verdict::NotCovered => "no answer".to_owned(),
        _ => format!("{} ({})", verdict.claim(), verdict.strength()),
    }
}

/// A kind of question, as the user would put it.
pub fn asking(kind: QuestionKind) -> &'static str {
    match kind {
        QuestionKind::Run => "What does one run give?",
        QuestionKind::Outcomes => "How can it end?",
        QuestionKind::Holds => "Does it always hold?",
        QuestionKind::Reach => "Can it get stuck?",
        QuestionKind::Sensitive => "Does the order matter?",
        QuestionKind::Sweep => "What if the inputs vary?",
        QuestionKind::Solve => "Which values would work?",
        QuestionKind::Contracts => "What is assumed and promised?",
        QuestionKind::Consistency => "Can the requirements all hold?",
        QuestionKind::Refine => "Does it keep to its parent?",
        QuestionKind::Signature => "Are the ports used as declared?",
        QuestionKind::FaultTree => "Which failures break it?",
    }
}

/// As `asking`, where more than its kind is known of a question.
pub fn asked(question: &Question) -> &'static str {
    match pattern_of(question).map(|it| it.pattern) {
        _ if !question.options.replay.is_empty() => "Does the saved run replay?",
        Some(Pattern::Cover) => "Can it happen?",
        Some(Pattern::Recovery) => "Can it always get back?",
        Some(Pattern::Existence | Pattern::Response) => "Does it happen in the end?",
        _ => asking(question.kind),
    }
}

pub fn pattern_of(question: &Question) -> Option<PropertyPattern> {
    question.property.as_ref()?.parse().ok()
}

/// What tells a question from others of its kind, subject and property.
pub fn qualifiers(Question { options, .. }: &Question) -> Vec<String> {
    let list = |lead: &str, items: &[String]| {
        (!items.is_empty()).then(|| format!("{lead} {}", items.join(", ")))
    };
    let assignments = options.set.iter().chain(&options.ranges);
    let fairness = options.temporal.fairness.unwrap_or(Fairness::Weak);
    let others = [
        options.samples.map(|it| format!("{}, seed {}", counted(it, "sample"), options.seed)),
        options.design.parent.as_ref().map(|parent| format!("against {}", unqualified(parent))),
        options.design.via.map(|via| format!("by {via}")),
        options.design.max_order.map(|order| format!("up to order {order}")),
        list("free", &options.free),
        list("assuming", &options.assume),
        list("to", &Vec::from_iter(options.solving.objectives.iter().map(ToString::to_string))),
        options.solving.why.then(|| "why".to_owned()),
        list("events", &options.events),
        list("features", &options.features),
        options.horizon.as_ref().map(|horizon| format!("horizon {horizon}")),
        (options.schedule != Schedule::default()).then(|| format!("schedule {}", options.schedule)),
        list(&format!("{fairness} fairness to"), &options.temporal.fair),
    ];
    (assignments.map(|(name, value)| format!("{name} = {value}")))
        .chain(options.args.iter().cloned())
        .chain(others.into_iter().flatten())
        .collect()
}

/// A whole number with its thousands marked.
pub fn grouped(number: impl std::fmt::Display) -> String {
    let phrase = counted(number, "");
    phrase.split(' ').next().unwrap_or_default().to_owned()
}

/// The last name of a qualified name. An expression stays whole.
pub fn unqualified(name: &str) -> &str {
    let is_name = name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | ':'));
    name.rsplit_once("::").filter(|_| is_name).map_or(name, |(_, last)| last)
}

/// A word of the report, such as `not-covered`, as prose.
pub fn spaced(word: &str) -> String {
    word.replace('-', " ")
}

/// A message of the report, as a sentence.
pub fn sentence(message: &str) -> String {
    let mut characters = message.chars();
    let first: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
    let stop = if message.ends_with(['.', '?', '!']) { "" } else { "." };
    format!("{first}{}{stop}", characters.as_str())
}
