//! One lowered program, run at many values of its free inputs.

use assay_lowering::{Setup, lower};
use assay_model::Model;
use assay_report::Source;
use assay_runtime::ir::{InputRange, Program, Refusal};
use assay_runtime::{Interpreter, Limits, Policy, Schedule, System, Value};

/// Of the subject `P::S`.
fn lowered(body: &str, free: &[&str], assumed: &[&str]) -> Result<Program, Refusal> {
    let text = format!("package P {{ private import ScalarValues::*; {body} }}");
    let model = Model::load(&[Source { name: "model.sysml".to_owned(), text }], false);
    let texts = |texts: &[&str]| texts.iter().map(|&it| it.to_owned()).collect();
    let subject = model.find("P::S").unwrap();
    lower(&model, &Setup { free: texts(free), assumptions: texts(assumed), ..Setup::new(subject) })
}

fn system(body: &str, free: &[&str], assumed: &[&str]) -> System {
    System::new(lowered(body, free, assumed).unwrap())
}

fn names(system: &System) -> Vec<&str> {
    system.program().freedom.inputs.iter().map(|it| it.name.as_str()).collect()
}

/// The names of the properties that are false after one run, or `None` if the values are not allowed.
fn broken(system: &System, values: &[Value]) -> Option<Vec<String>> {
    let mut interpreter = Interpreter::new(system, Limits::default());
    interpreter.admit(values).unwrap().then_some(())?;
    let mut schedule = Schedule::new(Policy::Declared);
    let mut step = interpreter.start(&mut schedule);
    while let Some(taken) = step {
        interpreter.load(&taken.next.unwrap());
        step = interpreter.step(&mut schedule);
    }
    let clauses = system.program().properties.iter().flat_map(|it| it.clauses.as_ref().unwrap());
    let false_ones = clauses.filter(|clause| {
        clause.assumption.is_none_or(|it| interpreter.test(it).unwrap())
            && !interpreter.test(clause.test).unwrap()
    });
    Some(false_ones.map(|clause| clause.name.clone()).collect())
}

/// Each mix of the inputs' choices that breaks something, as `a b: names`.
fn broken_mixes(system: &System) -> Vec<String> {
    let program = system.program();
    let mut mixes = vec![Vec::new()];
    for input in &program.freedom.inputs {
        let choices = input.range.choices().unwrap();
        let extend = |mix: &Vec<Value>| {
            Vec::from_iter(choices.iter().map(|it| [mix.clone(), vec![it.clone()]].concat()))
        };
        mixes = mixes.iter().flat_map(extend).collect();
    }
    let describe = |mix: Vec<Value>| {
        let names = broken(system, &mix).filter(|names| !names.is_empty())?;
        let shown = Vec::from_iter(mix.iter().map(|it| program.show(it, &Default::default()).text));
        Some(format!("{}: {}", shown.join(" "), names.join(" ")))
    };
    mixes.into_iter().filter_map(describe).collect()
}

fn at(values: &[i64]) -> Vec<Value> {
    values.iter().copied().map(Value::integer).collect()
}

const LOADED: &str = "
    part def Pack { attribute mass : Real = 400 [SI::g]; }
    part def S {
        part pack : Pack; attribute cargo : ISQ::MassValue; attribute colour : Integer;
        assert constraint light { pack.mass + cargo <= 2 [SI::kg] }
    }";

#[test]
fn a_nested_path_keeps_its_unit_and_only_what_is_read_joins_it() {
    let system = system(LOADED, &["pack.mass"], &[]);
    assert_eq!(names(&system), ["pack.mass", "cargo"]);
    assert_eq!(system.program().freedom.inputs[0].written, Some(Value::integer(400)));
    assert_eq!(broken(&system, &at(&[1000, 1])).unwrap(), [""; 0]);
    assert_eq!(broken(&system, &at(&[1001, 1])).unwrap(), ["light"]);
}

#[test]
fn a_question_that_frees_nothing_has_no_inputs() {
    assert_eq!(names(&system(LOADED, &[], &[])), [""; 0]);
}

#[test]
fn a_misspelt_path_and_a_whole_part_are_refused() {
    let message = |path| lowered(LOADED, &[path], &[]).unwrap_err().problem.message;
    assert!(message("pack.mas").contains("`mas`"), "{}", message("pack.mas"));
    assert!(message("pack").starts_with("`pack` cannot be left free"));
}

#[test]
fn an_input_that_shapes_the_subject_is_never_taken_as_fixed() {
    let model = "part def W { attribute m : Real = 1; }
        part def S { attribute n : Natural = 2; part wheels : W[n];
            assert constraint light { RealFunctions::sum(wheels.m) < 3 } }";
    let program = lowered(model, &["wheels.m", "n"], &[]).unwrap();
    assert!(program.properties[0].clauses.is_err());
}

#[test]
fn an_assumption_is_about_the_first_value_of_what_a_behaviour_changes() {
    let model = "action def S { attribute n : Natural = 1; attribute twice = 2 * n;
        first start; then action a { assign n := n + 10; } then done;
        assert constraint small { n < 13 } }";
    let system = system(model, &["n"], &["twice < 8"]);
    assert_eq!(system.program().freedom.inputs[0].range, InputRange::Whole { least: Some(0) });
    assert_eq!(broken(&system, &at(&[2])).unwrap(), [""; 0]);
    assert_eq!(broken(&system, &at(&[3])).unwrap(), ["small"]);
    assert_eq!(broken(&system, &at(&[4])), None);
    assert_eq!(broken(&system, &at(&[-1])), None);
}

const CHOICES: &str = "
    part def M { attribute mass : Real; }
    part def Light :> M { attribute :>> mass = 1; }
    part def Heavy :> M { attribute :>> mass = 9; }
    variation part def Choice :> M { variant part light : Light; variant part heavy : Heavy; }";

fn mixes_of(subject: &str) -> Vec<String> {
    broken_mixes(&system(&format!("{CHOICES} {subject}"), &["*"], &[]))
}

#[test]
fn direct_inline_and_nested_variation_points_are_inputs() {
    let subject = "part def Pair { part a : Choice; }
        part def S { part pair : Pair;
            variation part b : M { variant part b1 : Light; variant part b2 : Heavy; }
            assert constraint budget { pair.a.mass + b.mass <= 12 } }";
    assert_eq!(mixes_of(subject), ["heavy b2: budget"]);
}

#[test]
fn a_free_variant_equals_its_name_and_the_same_choice_elsewhere() {
    let subject = "part def S { part a : Choice; part b : Choice;
        assert constraint differ { a != b } assert constraint named { a == Choice::light } }";
    assert_eq!(
        mixes_of(subject),
        ["light light: differ", "heavy light: named", "heavy heavy: differ named"]
    );
}

#[test]
fn one_variant_fills_a_whole_multiplicity() {
    let subject = "part def S { part motors : Choice[4];
        assert constraint each { 4 * motors.mass == 4 }
        assert constraint total { RealFunctions::sum(motors.mass) == 36 } }";
    assert_eq!(mixes_of(subject), ["light: total", "heavy: each"]);
}

#[test]
fn such_a_variant_is_one_value_in_a_comparison_and_in_a_calc() {
    let subject = "calc def Twice { in x : Real; return : Real = 2 * x; }
        part def S { part motors : Choice[4];
            assert constraint equal { motors.mass == 1 }
            assert constraint named { motors == Choice::heavy }
            assert constraint passed { Twice(motors.mass) == 2 } }";
    assert_eq!(mixes_of(subject), ["light: named", "heavy: equal passed"]);
}

#[test]
fn what_a_variant_holds_counts_only_where_it_is_chosen() {
    let model = format!(
        "{CHOICES} part def S {{ variation part engine {{ variant part none;
            variant part big {{ part core : Choice; assert constraint fits {{ core.mass < 5 }} }} }} }}"
    );
    let system = system(&model, &["*"], &[]);
    assert_eq!(names(&system), ["engine", "engine::big.core"]);
    assert_eq!(broken_mixes(&system), ["big heavy: fits"]);
}

#[test]
fn enumerations_and_variants_of_a_value_are_inputs() {
    let subject = "enum def Mode { slow; fast; }
        variation attribute def Size :> Real { variant attribute s = 2; variant attribute l = 7; }
        part def S { attribute mode : Mode = Mode::slow; attribute size : Size;
            assert constraint safe { mode == Mode::fast implies size < 5 } }";
    assert_eq!(broken_mixes(&system(subject, &["mode"], &[])), ["Mode::fast l: safe"]);
}
