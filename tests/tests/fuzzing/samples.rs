//! Sound input: the project's own models, and the questions that are asked of them.

use std::fs;
use std::path::Path;

use assay_tests::corpus;
use serde::Serialize;

/// A model, and a line of the console.
#[derive(Clone, Serialize)]
pub struct Sample {
    pub model: String,
    pub line: String,
}

/// What the cases in `tests/cases` do not ask, by the example that it is asked of.
const LINES: [(&str, &str); 20] = [
    ("door", "verify"),
    ("door", "reach Lift::Controller --environment open --depth 20"),
    ("door", "run Lift::Controller --events 'Call, Floor, Close' --schedule seed:7"),
    ("door", "%in Lift::Controller"),
    ("keypad", "holds --property 'misses <= 3' --engine hunt --seed 3"),
    ("starvation", "holds --fair 'state empty' --fairness strong --horizon '100 [s]'"),
    ("lost_update", "sensitive TicketOffice::SellTwo --statements written"),
    ("command_link", "outcomes CommandLink::mission --queue 2 --unaccepted keep"),
    ("drone_budget", "2 [km] + 300 [m] * (1, 2, 3)->size() ** 2"),
    ("drone_budget", "if drone.totalMass > 1 [kg] ? sum(drone.motors.mass) else 0.5 [g]"),
    ("drone_budget", "(1..4)->collect { in x; x % 3 }#(2) + Length(Substring(\"abc\", 1, 2))"),
    ("drone_budget", "run DroneBudget::Endurance --arg '9 [J]' --arg '2 [W]'"),
    ("drone_budget", "holds DroneBudget::drone --free camera.mass --assume 'camera.mass < 2 [kg]'"),
    ("variant_clash", "holds BikeShop::Bike --t 2 --engine cover"),
    ("sample_or_proof", "sweep Postage::Parcel --range 'weight=0..9:0.5' --samples 5"),
    ("power_contracts", "refine"),
    ("refined_machine", "refine --via specialisation"),
    ("single_point", "fault-tree --max-order 2"),
    ("inherited_clause", "contracts"),
    ("unused_input", "signature"),
];

pub fn file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

pub fn example(name: &str, line: &str) -> Sample {
    Sample { model: file(&format!("static/examples/{name}.sysml")), line: line.to_owned() }
}

pub fn lines() -> Vec<Sample> {
    Vec::from_iter(LINES.map(|(name, line)| example(name, line)))
}

/// Each `//?` line of the cases, with the offset at which it stands.
pub fn cases() -> Vec<(Sample, usize)> {
    let mut samples = Vec::new();
    for path in corpus::files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("cases")) {
        let model = fs::read_to_string(path).unwrap();
        for (at, mark) in model.match_indices("//? ") {
            let mut parts = model[at + mark.len()..].split(" => ").next().unwrap().split(" --");
            let start = parts.next().unwrap().to_owned();
            let line = parts.fold(start, |line, option| match option.split_once(' ') {
                Some((name, value)) => {
                    format!("{line} --{name} '{}'", value.replace('\'', r"'\''"))
                }
                None => line,
            });
            samples.push((Sample { model: model.clone(), line }, at));
        }
    }
    samples
}
