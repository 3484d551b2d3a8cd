//! Input just past a limit, and far past it, is refused by a process that has little to spend.

use std::fs::File;
use std::process::Command;

use super::Folder;

/// Most of the 2 GiB of addresses go to the threads' stacks. The processor time only ends a hang.
const CAPS: &str = r#"ulimit -v 2097152 && ulimit -t 120 && exec "$@""#;

/// The exit code, and all that was printed.
fn capped(folder: &Folder, arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new("sh");
    command.args(["-c", CAPS, "sh", env!("CARGO_BIN_EXE_assay")]).args(arguments);
    let output = command.args(["--jobs", "1"]).current_dir(folder.0.path()).output().unwrap();
    (output.status.code(), String::from_utf8([output.stderr, output.stdout].concat()).unwrap())
}

fn run(model: &str, options: &[&str]) -> (Option<i32>, String) {
    capped(&Folder::of(model), &[&["run", "m.sysml", "--subject", "s"], options].concat())
}

#[track_caller]
fn assert_refused((code, said): (Option<i32>, String), cause: &str) {
    assert!(code == Some(2) && said.contains(cause), "{code:?}: {said:.2000}");
}

/// The model of size `most` runs, and those of the next size and of size `far` are refused.
#[track_caller]
fn assert_limit(model: impl Fn(usize) -> String, [most, far]: [usize; 2], cause: &str) {
    let (code, said) = run(&model(most), &[]);
    assert_eq!(code, Some(0), "{said:.2000}");
    for size in [most + 1, far] {
        assert_refused(run(&model(size), &[]), cause);
    }
}

/// `link` once for each step of a chain, with `@` for its number and `%` for the next.
fn chain(link: &str, length: usize) -> String {
    let step = |n: usize| link.replace('@', &n.to_string()).replace('%', &(n + 1).to_string());
    (0..length).map(step).collect()
}

fn calc(result: String) -> String {
    format!("calc s {{ {result} }}")
}

#[test]
fn a_file_is_not_read_past_its_limit() {
    for (name, options, mebibytes) in [
        ("big.sysml", &["big.sysml"][..], 16),
        ("big.assay", &["big.assay"], 128),
        ("big.json", &["--evidence", "big.json"], 128),
        ("big.json", &["--schedule", "replay:big.json"], 128),
    ] {
        for size in [(mebibytes << 20) + 1, 8 << 30] {
            let folder = Folder::of("");
            File::create(folder.0.path().join(name)).unwrap().set_len(size).unwrap();
            let ran = capped(&folder, &[&["verify", "m.sysml"], options].concat());
            assert_refused(ran, &format!("`{name}` holds more than {mebibytes} MiB"));
        }
    }
}

#[test]
fn the_files_of_a_model_share_a_limit_on_their_words() {
    let half = "a;".repeat(500_000);
    let files = [("a.sysml", half.as_bytes()), ("b.sysml", half.as_bytes()), ("c.sysml", b"a")];
    let ran = capped(&Folder::with(&files), &["verify", "."]);
    assert!(ran.1.contains("c.sysml:1:1"), "{}", ran.1);
    assert_refused(ran, "goes past 2,000,000 words and symbols");
}

#[test]
fn a_name_is_not_sought_through_imports_without_end() {
    let (definitions, imports) =
        (chain("part def A@;", 20_000), chain("private import B::A@;", 20_000));
    let model = format!("package B {{ {definitions} }} package Q {{ {imports} }} calc s {{ 1 }}");
    assert_refused(run(&model, &[]), "finding its names takes more than");
}

#[test]
fn brackets_and_operators_nest_only_so_deep() {
    let brackets = |count| calc("(".repeat(count - 1) + "1" + &")".repeat(count - 1));
    assert_limit(brackets, [64, 100_000], "nest more than 64 deep");
    assert_limit(|count| calc("1 + ".repeat(count) + "1"), [496, 100_000], "past 500 levels");
}

#[test]
fn numbers_and_sequences_are_only_so_large() {
    assert_limit(|digits| calc("9".repeat(digits)), [1_000, 1_000_000], "1000 digits");
    assert_limit(|power| calc(format!("1e{power} > 0")), [5_000, 1 << 40], "5000");
    assert_limit(|power| calc(format!("2 ** {power} > 0")), [65_535, 1 << 60], "65536 bits");
    let range = |last| calc(format!("(1..{last})#(1)"));
    assert_limit(range, [1 << 20, 1 << 60], "more than 1048576 elements");
}

#[test]
fn a_multiplicity_is_only_so_large() {
    let wheels = |count| {
        format!("part def W {{ attribute m = 1; }} part p {{ part w : W[{count}]; }}")
            + &calc("p.w#(1).m".to_owned())
    };
    assert_limit(wheels, [10_000, 1 << 40], "over 10000 instances");
}

#[test]
fn steps_that_are_the_values_of_others_multiply_only_so_far() {
    let doubling = chain("action a@ { action x = a%; action y = a%; }", 40);
    let model = format!("action s {{ {doubling} action a40; }}");
    assert_refused(run(&model, &[]), "over 50000 parts and steps");
}

#[test]
fn recursion_goes_only_so_deep() {
    let calls = |count: usize| {
        "calc def F { in n : ScalarValues::Integer;
            return : ScalarValues::Integer = if n == 1 ? 0 else 1 + F(n - 1); }"
            .to_owned()
            + &calc(format!("F({})", count - 1))
    };
    assert_limit(calls, [100_000, 1 << 40], "calls nest more than 100000 deep");
}

#[test]
fn a_cycle_of_any_length_is_refused_unless_it_is_of_imports() {
    for length in [1, 300] {
        let cycle = |link: &str| {
            chain(link, length) + &link.replace('@', &length.to_string()).replace('%', "0")
        };
        let types = cycle("part def A@ :> A%;") + "part s : A0;";
        assert_refused(run(&types, &[]), "specialises itself");
        let values = cycle("attribute a@ = a%;") + "calc s { a0 }";
        assert_refused(run(&values, &[]), "depends on itself");
        let imports = cycle("package A@ { public import A%::*; attribute x@ = 7; }");
        let (code, said) = run(&(imports + "calc s { A1::x0 }"), &[]);
        assert!(code == Some(0) && said.contains("result = 7"), "{said}");
    }
}

#[test]
fn a_sweep_has_only_so_many_rows() {
    let folder = Folder::of("calc s { in x : ScalarValues::Integer; x }");
    let sweep = |options: &[&str]| capped(&folder, &[&["sweep", "m.sysml"], options].concat());
    for range in ["x=1..100001", "x=1..10 ** 30"] {
        assert_refused(sweep(&["--range", range]), "the budget is 100,000 runs");
    }
    assert_refused(sweep(&["--range", "x=1..4000000000", "--runs", "4000000000"]), "--memory");
    assert_refused(sweep(&["--range", &format!("x=({}", "..".repeat(60_000))]), "expected");
}

#[test]
fn a_very_long_line_is_not_printed_with_each_of_its_errors() {
    let (code, said) = run(&chain("part a@ : Missing@; ", 2_000), &[]);
    assert!(code == Some(2) && said.contains("m.sysml:1:11") && !said.contains("part a"));
}
