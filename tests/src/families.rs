//! Models of any size in standard SysML, each with answers in closed form.
//!
//! Each racing action holds one statement, so the answers are the same whether a tool interleaves
//! statements or whole bodies.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    pub text: String,
    pub subject: String,
    /// The closed forms by name. One that needs more than 64 bits is left out.
    pub expected: BTreeMap<&'static str, u64>,
}

pub const FAMILIES: &str = "race N K, lost_update N, independent N K, philosophers N, \
                            counters N M, ring_counters N M, fib N, loop N";

pub fn family(name: &str, sizes: &[u32]) -> Option<Case> {
    if sizes.contains(&0) {
        return None;
    }
    Some(match (name, sizes) {
        ("race", &[n, k]) => race(n, k),
        ("lost_update", &[n]) => lost_update(n),
        ("independent", &[n, k]) => independent(n, k),
        ("philosophers", &[n]) => philosophers(n),
        ("counters", &[n, m]) => counters(n, m),
        ("ring_counters", &[n, m]) => ring_counters(n, m),
        ("fib", &[n]) => fib(n),
        ("loop", &[n]) => sum_of_squares(n),
        _ => return None,
    })
}

/// N branches each append their digit to `x` K times, so every order is an outcome of its own.
pub fn race(n: u32, k: u32) -> Case {
    let append = |i, j| (format!("w{i}_{j}"), format!("{{ assign x := x * {} + {i}; }}", n + 1));
    let branches = (1..=n).map(|i| (1..=k).map(|j| append(i, j)).collect());
    let body = [vec![integer("x")], fork_and_join(&["start"], branches, &["done"])];
    let orders = interleavings(n, k);
    main_action(&body.concat(), [("linearizations", orders), ("outcomes", orders)])
}

/// N workers read a counter, and later write it back plus one. It ends anywhere from 1 to N.
pub fn lost_update(n: u32) -> Case {
    let worker = |i| {
        vec![
            (format!("read{i}"), format!("{{ assign seen{i} := counter; }}")),
            (format!("write{i}"), format!("{{ assign counter := seen{i} + 1; }}")),
        ]
    };
    // Clearing what was seen leaves the counter as the only difference between outcomes.
    let clears: Vec<_> = (1..=n).map(|i| format!("clear{i}")).collect();
    let after: Vec<_> = clears.iter().map(String::as_str).chain(["done"]).collect();
    let mut body = vec![integer("counter")];
    body.extend((1..=n).map(|i| integer(&format!("seen{i}"))));
    body.push(format!("constraint atMostN {{ counter <= {n} }}"));
    body.extend((1..=n).map(|i| format!("action clear{i} {{ assign seen{i} := 0; }}")));
    body.extend(fork_and_join(&["start"], (1..=n).map(worker), &after));
    let expected = [("linearizations", interleavings(n, 2)), ("outcomes", Some(n.into()))];
    main_action(&body, expected)
}

/// N branches each count their own variable up to K. Every order gives one outcome.
pub fn independent(n: u32, k: u32) -> Case {
    let bump = |i, j| (format!("bump{i}_{j}"), format!("{{ assign v{i} := v{i} + 1; }}"));
    let branches = (1..=n).map(|i| (1..=k).map(|j| bump(i, j)).collect());
    let mut body: Vec<_> = (1..=n).map(|i| integer(&format!("v{i}"))).collect();
    body.extend(fork_and_join(&["start"], branches, &["done"]));
    let expected = [
        ("linearizations", interleavings(n, k)),
        ("outcomes", Some(1)),
        ("positions", (u64::from(k) + 1).checked_pow(n)),
    ];
    main_action(&body, expected)
}

/// A fork is a message, which `accept` takes and `send` puts back. All take their left one first.
pub fn philosophers(n: u32) -> Case {
    let put = |fork| format!("send new Fork{fork}() to table;");
    let diner = |i| {
        let right = (i + 1) % n;
        vec![
            (format!("takeLeft{i}"), format!("accept Fork{i};")),
            (format!("takeRight{i}"), format!("accept Fork{right};")),
            (format!("eat{i}"), "{ assign meals := meals + 1; }".to_owned()),
            (format!("dropLeft{i}"), put(i)),
            (format!("dropRight{i}"), put(right)),
        ]
    };
    let lays: Vec<_> = (0..n).map(|i| format!("lay{i}")).collect();
    let before: Vec<_> = ["start"].into_iter().chain(lays.iter().map(String::as_str)).collect();
    let mut body = vec![integer("meals")];
    body.extend((0..n).map(|i| format!("action lay{i} {}", put(i))));
    body.extend(fork_and_join(&before, (0..n).map(diner), &["done"]));
    let mut members: Vec<_> = (0..n).map(|i| format!("attribute def Fork{i};")).collect();
    members.push(block("part table", &[block("action dinner", &body)]));
    let expected = [("deadlocks", Some(1)), ("completions", Some(1)), ("meals", Some(n.into()))];
    case(&members, "table::dinner", expected)
}

/// N counters that stop at M - 1. One more state follows the last, whose `Tick` is discarded.
pub fn counters(n: u32, m: u32) -> Case {
    let bump = |c: &str| format!("if {c} < {} do assign {c} := {c} + 1", m - 1);
    let valuations = u64::from(m).checked_pow(n);
    let bumps =
        valuations.and_then(|all| (all / u64::from(m) * u64::from(m - 1)).checked_mul(n.into()));
    let plus_one = |count: Option<u64>| count?.checked_add(1);
    counter_machine(n, m, bump, plus_one(valuations), plus_one(bumps))
}

/// N counters modulo M, in a machine that never ends.
pub fn ring_counters(n: u32, m: u32) -> Case {
    let bump = |c: &str| format!("do assign {c} := ({c} + 1) % {m}");
    let states = u64::from(m).checked_pow(n);
    counter_machine(n, m, bump, states, states.and_then(|all| all.checked_mul(n.into())))
}

/// Doubly recursive Fibonacci, of the argument N.
pub fn fib(n: u32) -> Case {
    let body = ["in n : Integer;", "return : Integer = if n < 2 ? n else Fib(n - 1) + Fib(n - 2);"];
    let pair = (1..n).try_fold((0u64, 1u64), |(a, b), _| Some((b, a.checked_add(b)?)));
    let calc = block("calc def Fib", &body.map(String::from));
    case(&[calc], "Fib", [("result", pair.map(|(_, last)| last))])
}

/// A loop in a calc that sums the squares up to the argument N.
pub fn sum_of_squares(n: u32) -> Case {
    let turn = ["assign i := i + 1;", "then assign total := total + i * i;"];
    let body = [
        "in n : Integer;".to_owned(),
        integer("i"),
        integer("total"),
        block("while i < n", &turn.map(String::from)),
        "total".to_owned(),
    ];
    let n = u128::from(n);
    let sum = (n * (n + 1) * (2 * n + 1) / 6).try_into().ok();
    case(&[block("calc def SumSquares", &body)], "SumSquares", [("result", sum)])
}

/// One state that sends itself a `Tick` on each entry. A `Tick` may bump any one counter.
fn counter_machine(
    n: u32,
    m: u32,
    bump: impl Fn(&str) -> String,
    states: Option<u64>,
    moves: Option<u64>,
) -> Case {
    let names: Vec<_> = (1..=n).map(|i| format!("c{i}")).collect();
    let most = u64::from(n) * u64::from(m - 1);
    let transition =
        |c: &String| format!("transition first counting accept Tick {} then counting;", bump(c));
    let mut body: Vec<_> = names.iter().map(|name| integer(name)).collect();
    body.push(format!("constraint inRange {{ {} <= {most} }}", names.join(" + ")));
    body.push("entry; then counting;".to_owned());
    body.push("state counting { entry send new Tick() to box; }".to_owned());
    body.extend(names.iter().map(transition));
    let members =
        ["attribute def Tick;".to_owned(), block("part box", &[block("state machine", &body)])];
    case(&members, "box::machine", [("states", states), ("moves", moves)])
}

/// Each branch is a chain of actions, given as a name and the rest of a declaration.
fn fork_and_join(
    before: &[&str],
    branches: impl Iterator<Item = Vec<(String, String)>>,
    after: &[&str],
) -> Vec<String> {
    let chain = |names: &[&str]| -> Vec<String> {
        let succession = |pair: &[&str]| format!("first {} then {};", pair[0], pair[1]);
        names.windows(2).map(succession).collect()
    };
    let mut lines = vec!["fork split;".to_owned(), "join gather;".to_owned()];
    lines.extend(chain(&[before, &["split"]].concat()));
    for branch in branches {
        let names: Vec<_> = branch.iter().map(|(name, _)| name.as_str()).collect();
        lines.extend(branch.iter().map(|(name, rest)| format!("action {name} {rest}")));
        lines.extend(chain(&[&["split"], names.as_slice(), &["gather"]].concat()));
    }
    lines.extend(chain(&[&["gather"], after].concat()));
    lines
}

/// (NK)! / K!^N, built up as a product of binomial coefficients.
fn interleavings(n: u32, k: u32) -> Option<u64> {
    let k = u128::from(k);
    (0..u128::from(n) * k).try_fold(1u64, |count, placed| {
        (u128::from(count) * (placed + 1) / (placed % k + 1)).try_into().ok()
    })
}

fn integer(name: &str) -> String {
    format!("attribute {name} : Integer := 0;")
}

fn block(head: &str, members: &[String]) -> String {
    let lines = members.iter().flat_map(|member| member.lines());
    let body: String = lines.flat_map(|line| ["    ", line, "\n"]).collect();
    format!("{head} {{\n{body}}}")
}

type Forms<const N: usize> = [(&'static str, Option<u64>); N];

fn main_action<const N: usize>(body: &[String], expected: Forms<N>) -> Case {
    case(&[block("action def Main", body)], "Main", expected)
}

fn case<const N: usize>(members: &[String], subject: &str, expected: Forms<N>) -> Case {
    let import = ["private import ScalarValues::*;".to_owned()];
    let known = |(name, form): (_, Option<u64>)| Some((name, form?));
    Case {
        text: block("package Bench", &[&import, members].concat()) + "\n",
        subject: format!("Bench::{subject}"),
        expected: expected.into_iter().filter_map(known).collect(),
    }
}
