//! The lessons of the Examples menu. The page opens on the first.

use assay_report::Source;

pub struct Example {
    pub theme: &'static str,
    pub title: &'static str,
    /// What there is to see.
    pub lesson: &'static str,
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
const SYSTEM: &str = "A whole system";

/// Those of one theme stand together.
pub const EXAMPLES: &[Example] = &[
    Example {
        theme: MACHINES,
        title: "Lift door",
        lesson: "A trap, and a broken interlock",
        files: files!("door.sysml"),
    },
    Example {
        theme: MACHINES,
        title: "Failsafe trap",
        lesson: "A drone that can never come home",
        files: files!("failsafe.sysml"),
    },
    Example {
        theme: MACHINES,
        title: "Off by one",
        lesson: "A keypad that allows one guess too many",
        files: files!("keypad.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Lost update",
        lesson: "Two concurrent actions race for one counter",
        files: files!("lost_update.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Deadlock",
        lesson: "Two robots each hold what the other needs",
        files: files!("deadlock.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Join or merge",
        lesson: "A parcel waits for a branch that was not taken",
        files: files!("join_or_merge.sysml"),
    },
    Example {
        theme: CONCURRENCY,
        title: "Starvation",
        lesson: "A one-lane bridge, and two kinds of fairness",
        files: files!("starvation.sysml"),
    },
    Example {
        theme: TIME,
        title: "Satellite modes",
        lesson: "Parallel regions whose timers tie",
        files: files!("satellite_modes.sysml"),
    },
    Example {
        theme: TIME,
        title: "Command link",
        lesson: "Two parts, and a timeout that races a reply",
        files: files!("command_link.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Drone budget",
        lesson: "Requirements on mass and endurance",
        files: files!("drone_budget.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Unit slip",
        lesson: "Fuel planned in kilograms and loaded in pounds",
        files: files!("unit_slip.sysml"),
    },
    Example {
        theme: BUDGETS,
        title: "Variant clash",
        lesson: "Twelve bikes on sale, and two that cannot work",
        files: files!("variant_clash.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Vacuous requirement",
        lesson: "It never fails, because it never applies",
        files: files!("vacuous.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Sample or proof",
        lesson: "True of one parcel, but is it true of all?",
        files: files!("sample_or_proof.sysml"),
    },
    Example {
        theme: EVIDENCE,
        title: "Beyond the bound",
        lesson: "A fault that lies deeper than the search went",
        files: files!("deep_fault.sysml"),
    },
    Example {
        theme: SYSTEM,
        title: "Level crossing",
        lesson: "Two tracks, a controller and a barrier, in five files",
        files: files!(
            "level_crossing":
            "crossing.sysml", "track.sysml", "controller.sysml", "barrier.sysml", "signals.sysml"
        ),
    },
];
