//! What is timed beside the peers, and what each answer must say.

use std::fs;
use std::path::PathBuf;

use assay_tests::corpus;
use assay_tests::families::{self, Case};

const CHECK: &str = "--engine check --no-reduction";

pub struct Row {
    pub name: String,
    pub text: String,
    /// As the page's console takes it too.
    pub command: String,
    /// Part of the right answer, without the commas in its numbers.
    pub expected: String,
    /// What the answer counts, if tools are compared by that a second and not by their times.
    pub unit: Option<&'static str>,
    pub peer: Option<Peer>,
}

pub enum Peer {
    Spin {
        promela: &'static str,
        sizes: &'static [u32],
        states: u64,
    },
    /// The time of `besides` is taken off. With no `unit`, it does the work that Assay does.
    OpenSysml {
        text: String,
        commands: Vec<String>,
        besides: Vec<String>,
        expected: String,
    },
    Longeron {
        model: PathBuf,
        subject: &'static str,
        expected: &'static str,
        evaluations: u64,
    },
}

impl Row {
    fn new(name: &str, text: &str, command: &str, expected: impl ToString) -> Self {
        let [name, text, command] = [name, text, command].map(str::to_owned);
        Row { name, text, command, expected: expected.to_string(), unit: None, peer: None }
    }

    fn beside(self, peer: Peer, unit: Option<&'static str>) -> Self {
        Row { peer: Some(peer), unit, ..self }
    }
}

fn opensysml(text: &str, commands: &[&str], expected: impl ToString) -> Peer {
    let commands = commands.iter().map(|&it| it.to_owned()).collect();
    Peer::OpenSysml {
        text: text.to_owned(),
        commands,
        besides: Vec::new(),
        expected: expected.to_string(),
    }
}

pub fn all() -> Vec<Row> {
    [beside_spin(), searches(), evaluations(), loads(), beside_longeron()]
        .into_iter()
        .flatten()
        .collect()
}

fn closes(name: &str, case: &Case, options: &str) -> Row {
    let states = case.expected.get("states").map_or(String::new(), |it| format!(" {it} states"));
    let command = format!("holds {CHECK} {options}");
    Row::new(name, &case.text, command.trim_end(), format!("holds (proved over schedules:{states}"))
}

fn beside_spin() -> Vec<Row> {
    let counters =
        Peer::Spin { promela: include_str!("counters.pml"), sizes: &[6, 10], states: 1_000_000 };
    let updates =
        Peer::Spin { promela: include_str!("lost_update.pml"), sizes: &[7], states: 1_884_452 };
    vec![
        closes("counters 6 10", &families::counters(6, 10), "").beside(counters, None),
        closes("lost_update 7", &families::lost_update(7), "").beside(updates, None),
        closes("counters 7 10", &families::counters(7, 10), "--states 20000000"),
    ]
}

/// Each tool searches a size that keeps it busy for about a second.
fn searches() -> Vec<Row> {
    let action = |case: Case, performer: &str, expected| {
        opensysml(
            &case.text,
            &["%engine check", &format!("%action {} {performer}", case.subject)],
            expected,
        )
    };
    let machine = |case: Case, expected| {
        let start = format!("%state {} Bench::box", case.subject);
        opensysml(
            &case.text,
            &["%engine check", "%check-bounds depth=500", &start, "%advance 1"],
            expected,
        )
    };
    let outcomes = |name, case: Case| {
        let count = case.expected.get("outcomes").unwrap_or(&2);
        let expected = if *count == 1 {
            "always ends in the same way".to_owned()
        } else {
            format!("has {count} outcomes")
        };
        Row::new(name, &case.text, &format!("outcomes {CHECK} --listed 2"), expected)
    };
    let rows = [
        (outcomes("race 3 5", families::race(3, 5)), action(families::race(3, 3), "", "divergent")),
        (
            outcomes("lost_update 7, outcomes", families::lost_update(7)),
            action(families::lost_update(5), "", "1 or 2 or 3 or 4 or 5\n"),
        ),
        (
            outcomes("independent 6 9", families::independent(6, 9)),
            action(families::independent(6, 3), "", "exhaustive"),
        ),
        (
            outcomes("philosophers 7", families::philosophers(7)),
            action(families::philosophers(4), "Bench::table", "deadlock"),
        ),
        (
            closes("counters 3 100", &families::counters(3, 100), ""),
            machine(families::counters(3, 10), "(1001 states"),
        ),
        (
            closes("ring_counters 3 100", &families::ring_counters(3, 100), ""),
            machine(families::ring_counters(1, 2), "no violation"),
        ),
    ];
    let realistic = |name, text| Row::new(name, text, "holds --engine check", "holds (proved");
    let wide = families::independent(10, 10);
    let others = [
        Row::new(
            "independent 10 10, reduced",
            &wide.text,
            "outcomes --engine check",
            "always ends in the same way",
        ),
        realistic("lifts", include_str!("lifts.sysml")),
        realistic("telemetry", include_str!("telemetry.sysml")),
    ];
    rows.into_iter().map(|(row, peer)| row.beside(peer, Some("states"))).chain(others).collect()
}

fn evaluations() -> Vec<Row> {
    let calc = |name, case: Case, argument: u32| {
        let result = case.expected["result"];
        let command = format!("run --subject {} --arg {argument} --steps 100000000", case.subject);
        let peer = opensysml(&case.text, &[&format!("%calc {} {argument}", case.subject)], result);
        Row::new(name, &case.text, &command, result).beside(peer, None)
    };
    let (ours, theirs) = (families::lost_update(5), families::lost_update(4));
    let search = |engine| {
        [
            format!("%engine {engine}"),
            "%check-bounds states=1000000".into(),
            format!("%action {}", theirs.subject),
        ]
        .into()
    };
    // Its kernel runs `explore` only beside `check`.
    let explorer = Peer::OpenSysml {
        commands: search("all"),
        besides: search("check"),
        expected: "2520 linearizations".into(),
        text: theirs.text.clone(),
    };
    let explore = "outcomes --engine explore --runs 10000000 --states 100000000";
    let power = include_str!("power.sysml");
    let ranges =
        |last| [format!("force=1[N]..{last}[N]:1[N]"), format!("speed=1[m/s]..{last}[m/s]:1[m/s]")];
    let sweep = format!("sweep --runs 1000000 --range {}", ranges(1000).join(" --range "));
    let sweeper = opensysml(
        power,
        &[&format!("%sweep Drive::Power {}", ranges(100).join(" "))],
        "10000 rows",
    );
    vec![
        Row::new("explore lost_update 5", &ours.text, explore, ours.expected["linearizations"])
            .beside(explorer, Some("linearizations")),
        Row::new("sweep with units", power, &sweep, "1000000 rows").beside(sweeper, Some("rows")),
        calc("loop 1000000", families::sum_of_squares(1_000_000), 1_000_000),
        calc("fib 30", families::fib(30), 30),
    ]
}

fn loads() -> Vec<Row> {
    let load = |k| {
        let text = families::independent(50, k).text;
        Row::new(&format!("load independent 50 {k}"), &text, "validate", "0 errors")
    };
    let (short, long) = (load(50), load(500));
    let peer = opensysml(&short.text, &[], "package Bench");
    vec![short.beside(peer, None), long]
}

/// None where the corpus is absent.
fn beside_longeron() -> Vec<Row> {
    let row =
        |file, subject: &'static str, command, unit, expected, (theirs, evaluations)| {
            let model = corpus::path(file)?;
            let (name, text) = (subject.rsplit("::").next()?, fs::read_to_string(&model).ok()?);
            let row = Row::new(name, &text, &format!("{command} --subject {subject}"), expected);
            Some(row.beside(
                Peer::Longeron { model, subject, expected: theirs, evaluations },
                Some(unit),
            ))
        };
    let sweep = "sweep --range payloadMass=0..4.99999:0.00001 --runs 500000";
    let rows = [
        row(
            "longeron/drone.sysml",
            "Drone::QuadCopter",
            sweep,
            "rows",
            "500000 rows",
            ("461 of 5000", 5000),
        ),
        row(
            "longeron/uav_missions.sysml",
            "UavMissions::IsrUav",
            "holds",
            "in all",
            "648 in all",
            ("50 of 648", 648),
        ),
    ];
    rows.into_iter().flatten().collect()
}
