//! The models of the Examples menu. The page opens on the first.

use assay_report::Source;

pub struct Example {
    pub title: &'static str,
    /// What there is to see.
    pub lesson: &'static str,
    name: &'static str,
    text: &'static str,
}

impl Example {
    pub fn files(&self) -> Vec<Source> {
        vec![Source { name: self.name.to_owned(), text: self.text.to_owned() }]
    }
}

macro_rules! example {
    ($file:literal, $title:literal, $lesson:literal) => {
        Example {
            title: $title,
            lesson: $lesson,
            name: $file,
            text: include_str!(concat!("../../static/examples/", $file)),
        }
    };
}

pub const EXAMPLES: &[Example] = &[
    example!("door.sysml", "Lift door", "A state machine with a trap and a broken interlock"),
    example!("lost_update.sysml", "Lost update", "Two concurrent actions race for one counter"),
    example!("satellite_modes.sysml", "Satellite modes", "Parallel regions whose timers tie"),
    example!("command_link.sysml", "Command link", "Two parts, and a timeout that races a reply"),
    example!(
        "drone_budget.sysml",
        "Drone budget",
        "Requirements on mass and endurance, with units"
    ),
];
