//! The lessons of the Examples menu. The page opens on the first.

use assay_report::{QuestionKind, Source};

pub struct Example {
    pub theme: &'static str,
    pub title: &'static str,
    /// What there is to see.
    pub lesson: &'static str,
    /// A question that the model does not state, and that the lesson opens on.
    pub asks: Option<QuestionKind>,
    /// Each file's name and text. The first is shown.
    files: &'static [(&'static str, &'static str)],
}

impl Example {
    pub fn files(&self) -> Vec<Source> {
        let files = self.files.iter();
        files.map(|&(name, text)| Source { name: name.to_owned(), text: text.to_owned() }).collect()
    }
}

/// Files of `static/examples`, or of a folder in it.
macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../static/examples/", $folder, "/", $name)))),+]
    };
    ($name:literal) => {
        &[($name, include_str!(concat!("../../static/examples/", $name)))]
    };
}

const MACHINES: &str = "State machines";
const CONCURRENCY: &str = "Concurrency";
const TIME: &str = "Time";
const BUDGETS: &str = "Budgets and variants";
const EVIDENCE: &str = "What a verdict is worth";
const DESIGN: &str = "Contracts and failures";
const SYSTEM: &str = "A whole system";

/// Those of one theme stand together.
pub const EXAMPLES: &[Example] = &[
    Example {
        theme: MACHINES,
        title: "Lift door",
        lesson: "A trap, and a broken interlock",
        asks: None,
        files: files!("door.sysml"),
    },
    Example {
        theme: MACHINES,
        title: "Failsafe trap",
        lesson: "A drone that can never come home",
        asks: None,
        files: files!("failsafe.sysml"),
    },
    Example {
        theme: MACHINES,
        title: "Off by one",
        lesson: "A keypad that allows one guess too many",
        asks: None,
        files: files!("keypad.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Lost update",
        lesson: "Two concurrent actions race for one counter",
        asks: None,
        files: files!("lost_update.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Deadlock",
        lesson: "Two robots each hold what the other needs",
        asks: None,
        files: files!("deadlock.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Join or merge",
        lesson: "A parcel waits for a branch that was not taken",
        asks: None,
        files: files!("join_or_merge.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Starvation",
        lesson: "A one-lane bridge, and two kinds of fairness",
        asks: None,
        files: files!("starvation.sysml"),
    },
    Example {
        theme: TIME,
        title: "Satellite modes",
        lesson: "Parallel regions whose timers tie",
        asks: None,
        files: files!("satellite_modes.sysml"),
    },
    Example {
        theme: TIME,
        title: "Command link",
        lesson: "Two parts, and a timeout that races a reply",
        asks: None,
        files: files!("command_link.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Drone budget",
        lesson: "Requirements on mass and endurance",
        asks: None,
        files: files!("drone_budget.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Unit slip",
        lesson: "Fuel planned in kilograms and loaded in pounds",
        asks: None,
        files: files!("unit_slip.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Variant clash",
        lesson: "Twelve bikes on sale, and two that cannot work",
        asks: None,
        files: files!("variant_clash.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Vacuous requirement",
        lesson: "It never fails, because it never applies",
        asks: None,
        files: files!("vacuous.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Sample or proof",
        lesson: "True of one parcel, but is it true of all?",
        asks: None,
        files: files!("sample_or_proof.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Beyond the bound",
        lesson: "A fault that lies deeper than the search went",
        asks: None,
        files: files!("deep_fault.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Inherited clause",
        lesson: "A stricter requirement still has its parent's limit",
        asks: Some(QuestionKind::Contracts),
        files: files!("inherited_clause.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Conflicting requirements",
        lesson: "No design at all could meet these",
        asks: Some(QuestionKind::Consistency),
        files: files!("conflict.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Power budget",
        lesson: "Each part keeps its contract, and the whole does not",
        asks: Some(QuestionKind::Refine),
        files: files!("power_contracts.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Refined machine",
        lesson: "A detailed machine takes a step that its parent lacks",
        asks: None,
        files: files!("refined_machine.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Unused input",
        lesson: "A port that is wired, and influences nothing",
        asks: Some(QuestionKind::Signature),
        files: files!("unused_input.sysml"),
    },
    Example {
        theme: DESIGN,
        title: "Single point of failure",
        lesson: "Two pumps that share one fuse",
        asks: None,
        files: files!("single_point.sysml"),
    },
    Example {
        theme: SYSTEM,
        title: "Level crossing",
        lesson: "Two tracks, a controller and a barrier, in five files",
        asks: None,
        files: files!(
            "level_crossing":
            "crossing.sysml", "track.sysml", "controller.sysml", "barrier.sysml", "signals.sysml"
        ),
    },
];
