//! The editor's services. In a model's text, `‸` is the cursor.

use assay_analysis::Workspace;
use assay_report::editing::{Completion, Cursor, Description, Edit, Fix, Need, Query, Reply};
use assay_report::{Diagnostic, Lines, Severity, Source};
use assay_tests::{corpus, load, verify};

const DRONE: &str = "package Air {
    private import ISQ::*;
    private import SI::*;
    part def Component { attribute mass : MassValue { doc /* With its <b>cables</b>. */ } }
    part def Drone {
        part fuselage : Component { attribute :>> mass = 450 [g]; }
        part motors : Component[4];
        private attribute secret = 1;
        attribute total : MassValue = fuselage.mass + 50 [g];
        attribute spare : MassValue default 1 [kg];
        attribute flights : ScalarValues::Integer := 2 + 3;
    }
    calc def Twice { in x : MassValue; return : MassValue = 2 * x; }
    part drone : Drone;
    HERE
}";

fn drone_with(member: &str) -> String {
    DRONE.replace("HERE", member)
}

fn look_up(workspace: &Workspace, need: Need) -> Reply {
    workspace.look_up(Query { need, newer: None })
}

fn split(marked: &str) -> (String, Cursor) {
    let (before, after) = marked.split_once('‸').expect("the text has a cursor");
    let line = before.split('\n').count() as u32;
    let column = before.rsplit('\n').next().unwrap().chars().count() as u32 + 1;
    (format!("{before}{after}"), Cursor { file: "model.sysml".to_owned(), line, column })
}

fn description(marked: &str) -> Option<Description> {
    let (text, cursor) = split(marked);
    let Reply::Description(found) = look_up(&load(&text), Need::Description(cursor)) else {
        panic!("another reply");
    };
    found.map(|it| *it)
}

/// The signature and the facts of the name that `marked` is, in the drone's text.
fn hover(marked: &str) -> String {
    let text = drone_with("").replacen(&marked.replace('‸', ""), marked, 1);
    let found = description(&text).expect("it is described");
    let facts = found.facts.iter().map(|(label, text)| format!("; {label} {text}"));
    found.signature + &facts.collect::<String>()
}

/// The line and column of the declaration.
fn definition(marked: &str) -> Option<(u32, u32)> {
    description(marked)?.definition.map(|it| (it.line, it.column))
}

fn completions(marked: &str) -> Vec<Completion> {
    let (text, cursor) = split(marked);
    let Reply::Completions(found) = look_up(&load(&text), Need::Completions(cursor)) else {
        panic!("another reply");
    };
    found.options
}

fn offered(member: &str) -> Vec<String> {
    completions(&drone_with(member)).into_iter().map(|it| it.text).collect()
}

fn edited(text: &str, edits: &[Edit]) -> String {
    let (lines, mut edited) = (Lines::new(text), text.to_owned());
    for Edit { location: at, text } in edits.iter().rev() {
        let offset = |line, column| lines.offset(line, column).unwrap() as usize;
        edited.replace_range(offset(at.line, at.column)..offset(at.end_line, at.end_column), text);
    }
    edited
}

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let mut diagnostics = verify(text).diagnostics;
    diagnostics.retain(|it| it.location.is_some() && it.severity != Severity::Info);
    diagnostics
}

/// The text once its first diagnostic is fixed.
fn fixed(text: &str) -> Option<String> {
    let Reply::Fixes(fixes) = look_up(&load(text), Need::Fixes(diagnostics(text))) else {
        panic!("another reply");
    };
    let first = fixes.first().unwrap_or_else(|| panic!("nothing is wrong with {text}"));
    first.as_ref().map(|fix| edited(text, &fix.edits))
}

fn added(text: &str, owner: &str, member: &str) -> Result<String, String> {
    let need = Need::Addition { owner: owner.to_owned(), text: member.to_owned() };
    let Reply::Addition(edit) = look_up(&load(text), need) else {
        panic!("another reply");
    };
    edit.map(|edit| edited(text, &[edit]))
}

#[test]
fn a_hover_gives_the_type_the_value_and_the_unit() {
    let mass = "Measures mass [kg]";
    for (name, expected) in [
        ("to‸tal", format!("attribute total : MassValue; Value 500 [g]; {mass}")),
        ("fuselage.‸mass", format!("attribute mass : MassValue; Value 450 [g]; {mass}")),
        (":>> mass‸", format!("attribute mass : MassValue; Value 450 [g]; {mass}")),
        ("attribute m‸ass", format!("attribute mass : MassValue; {mass}")),
        ("sp‸are", format!("attribute spare : MassValue; Default 1 [kg]; {mass}")),
        ("fl‸ights", "attribute flights : Integer; Starts as 5".to_owned()),
        ("mo‸tors", "part motors : Component[4]".to_owned()),
        ("Tw‸ice", "calc def Twice(x : MassValue) : MassValue".to_owned()),
        ("[‸g]", "attribute gram : MassUnit; Measures mass; Equals 0.001 [kg]".to_owned()),
    ] {
        assert_eq!(hover(name), expected);
    }
}

#[test]
fn a_redefinition_shows_the_doc_that_it_inherits_as_it_was_written() {
    let found = description(&drone_with("attribute m = drone.fuselage.ma‸ss;")).unwrap();
    assert_eq!(found.doc.as_deref().map(str::trim), Some("With its <b>cables</b>."));
    assert_eq!(found.owner.as_deref(), Some("Air::Drone::fuselage"));
}

#[test]
fn a_value_that_takes_real_work_or_fails_is_left_out() {
    let count = "calc def Count { attribute n := 0; while n >= 0 { assign n := n + 1; } n }";
    for value in ["Count()", "1 / 0"] {
        let found = description(&format!("package P {{ {count} attribute x‸ = {value}; }}"));
        assert_eq!(found.unwrap().facts, []);
    }
}

#[test]
fn only_a_name_that_resolves_is_described() {
    for text in ["pa‸rt p;", "part p : Mis‸sing;", "part p; // p‸", "part p;  ‸", "‸"] {
        assert_eq!(description(text), None, "{text}");
    }
}

#[test]
fn a_name_leads_to_the_declaration_that_the_model_means() {
    for (text, expected) in [
        ("attribute x;\ncalc def C { in x; ‸x }", Some((2, 17))),
        ("attribute x;\ncalc c { in x = ‸x; x }", Some((1, 11))),
        ("part def A { part x; }\npart a : A { part :>> ‸x; }", Some((1, 19))),
        ("package P { part def A; }\npart a : ‸P::A;", Some((1, 9))),
        ("package P { part def A; }\npackage Q { private import P::‸A; }", Some((1, 22))),
        ("part def A; alias B for A;\npart a : ‸B;", Some((1, 10))),
        ("item def Go; state s { state a;\ntransition first a accept ‸Go then a; }", Some((1, 10))),
        ("state s { state 'é 🚀';\ntransition first 'é 🚀' then 'é‸ 🚀'; }", Some((1, 17))),
        ("calc def C { in n; n }\nattribute a = C(‸n = 1);", Some((1, 17))),
        ("attribute a : ScalarValues::Re‸al;", None),
    ] {
        assert_eq!(definition(text), expected, "{text}");
    }
}

#[test]
fn a_query_may_bring_newer_files_and_lead_into_another() {
    let (text, cursor) = split("part box : Parts::B‸ox;");
    let file = |name: &str, text: &str| Source { name: name.to_owned(), text: text.to_owned() };
    let newer =
        vec![file("model.sysml", &text), file("b.sysml", "package Parts { part def Box; }")];
    let query = Query { need: Need::Description(cursor), newer: Some(newer) };
    let Reply::Description(Some(found)) = load("part old;").look_up(query) else {
        panic!("it is not described");
    };
    assert_eq!(found.definition.unwrap().to_string(), "b.sysml:1:26");
}

#[test]
fn a_dot_offers_the_features_that_can_be_seen() {
    assert_eq!(
        offered("attribute a = drone.‸"),
        ["spare", "total", "motors", "flights", "fuselage"]
    );
    assert_eq!(offered("attribute a = drone.motors.‸;"), ["mass"]);
    assert_eq!(offered("constraint c { drone.F‸ > 0 }"), ["flights", "fuselage"]);
    assert_eq!(offered("part p : Air::C‸"), ["Component"]);
    assert_eq!(offered("attribute a = nothing.‸"), [""; 0]);
}

#[test]
fn a_position_offers_what_suits_it() {
    assert_eq!(offered("part p : Dro‸"), ["Drone"]);
    assert_eq!(offered("attribute a = Dro‸"), ["Drone", "drone"]);
    assert_eq!(offered("attri‸"), ["attribute"]);
    assert_eq!(offered("private import ScalarV‸"), ["ScalarValues"]);
    assert_eq!(offered("part d : Drone { :>> tot‸ }"), ["total"]);
    assert_eq!(offered("state s { state idle; transition first idle then id‸ }"), ["idle"]);
    assert_eq!(offered("part 'two words'; ref r = two‸")[0], "'two words'");
    assert_eq!(offered("attribute a = 1 [m/kg‸")[0], "kg");
}

#[test]
fn nothing_is_offered_in_prose_or_for_a_new_name() {
    for member in ["// dro‸", "/* dro‸ */", "attribute a = \"dro‸\";", "part def Dro‸", "part dro‸"]
    {
        assert_eq!(offered(member), [""; 0], "{member}");
    }
}

#[test]
fn a_basic_type_comes_with_the_import_that_it_lacks() {
    let lacking = "package P {\n  attribute a : Boolea‸\n}";
    let import = completions(lacking).remove(0).import.unwrap();
    let expected = "package P {\n  private import ScalarValues::*;\n  attribute a : Boolea‸\n}";
    assert_eq!(edited(lacking, &[import]), expected);
    assert_eq!(completions(expected)[0].import, None);

    let unclosed = "package P {\n  part p {\n    attribute a : Boolea‸\n}";
    assert_eq!(completions(unclosed).remove(0).import.unwrap().location.line, 1);
}

#[test]
fn an_outline_nests_the_named_elements() {
    let text =
        "package P { state def S { entry; then a; state a; accept m : M then a; } item def M; }";
    let Reply::Outline(symbols) = look_up(&load(text), Need::Outline) else {
        panic!("another reply");
    };
    let listed = symbols.iter().map(|it| format!("{} {} {}", it.depth, it.kind, it.name));
    assert_eq!(
        Vec::from_iter(listed),
        ["0 package P", "1 state def S", "2 state a", "1 item def M"]
    );
}

/// In each case, `«old→new»` is what the fix changes. Nothing may be wrong with the result.
#[test]
fn a_fix_writes_the_standard_form() {
    let machine = |body| format!("package P {{ item def Go; state def S {{ {body} }} }}");
    let started = |rest| machine(format!("entry; then a; state a; {rest}"));
    let cases = [
        "package P {«→ private import ScalarValues::*;» attribute a : Real; }",
        "package P {\n\tprivate import SI::*; // units«→\n\tprivate import ScalarValues::*;»\n\tattribute a : Real;\n}",
        "«→private import ScalarValues::*;\n»attribute a : Real;",
        "package Q { part def A; } package P {«→ private import Q::*;» part a : A; }",
        "package P { «import→private import» SI::*; }",
        "package P {«→ metadata def safe;» #safe part p; }",
        "part def Drone; part d : «Dorne→Drone»;",
        "«prat→part» def A;",
        "part a«→;»\npart b;",
        "part a;«;→»",
        "part def A { attribute «state→'state'» : A; }",
        "part def A { part x; } part a : A { part «→:>> »x; } part b : A { part «→:>> »x; }",
        "attribute a = 1 [«ms→Assay::ms»] + 2 [«SI::ms→Assay::ms»];",
        "part a; part b «: a→:> a»;",
        "part a; part b «specializes→:>» a;",
        "part def A { «abstract in→in abstract» part x; }",
        "part «→/»/* big */ a;",
        "part«\u{a0}→ »a; part«\u{2003}→ »b { doc /* \u{a0} */ }",
        "action a { action b; action c; «succession→succession first» b then c; }",
        "action a { action b; action c; action d; first b then c; «→first c »then d; }",
    ];
    let machines = [
        started("transition a «->→then» a;"),
        started("transition a«->→ then »a;"),
        started("state b { «entry→entry action» { } }"),
        started("transition first a accept after «5→5 [SI::s]» then a;"),
        started("transition first a accept after «2 + 3→(2 + 3) [SI::s]» then a;"),
        started("transition first a accept Go do send «Go→new Go()» then a;"),
        started("transition first a accept Go do send «→new »Go() then a;"),
        started("transition first a accept Up then a;").replace("P {", "P {«→ attribute def Up;»"),
        machine("«→entry; then a; »state a;".to_owned()),
    ];
    for case in cases.into_iter().chain(machines.iter().map(String::as_str)) {
        let side = |side: usize| {
            let pieces = case.split(['«', '»']).enumerate();
            let pieces = pieces.map(|(at, it)| it.split('→').nth(side * (at % 2)).unwrap());
            pieces.collect::<String>()
        };
        assert_eq!(fixed(&side(0)), Some(side(1)), "{:?}", diagnostics(&side(0)));
        assert_eq!(diagnostics(&side(1)), [], "{}", side(1));
    }
}

#[test]
fn what_takes_a_decision_has_no_fix() {
    for text in ["requirement r; part x; verify r by x;", "part p : Nowhere;", "part def A {"] {
        assert_eq!(fixed(text), None, "{text}");
    }
}

#[test]
fn a_member_is_added_last_and_indented_as_its_siblings() {
    for (text, expected) in [
        ("part def A;", "part def A {\n    x;\n    y;\n}"),
        ("part def A { part p; }", "part def A { part p;\n    x;\n    y;\n}"),
        (
            " part def A {\n\t\tpart p; // }\n }",
            " part def A {\n\t\tpart p; // }\n\t\tx;\n\t\ty;\n }",
        ),
        ("calc def A {\n  in n;\n  n + 1\n}", "calc def A {\n  in n;\n  x;\n  y;\n  n + 1\n}"),
    ] {
        assert_eq!(added(text, "A", "x;\ny;").as_deref(), Ok(expected));
    }
    assert!(added("part p;", "ISQ::MassValue", "x;").unwrap_err().contains("library"));
    assert!(added("part p;", "Q", "x;").unwrap_err().contains("nothing named `Q`"));
}

#[test]
fn every_service_answers_at_every_point_of_a_text_that_is_being_typed() {
    let whole = drone_with("part 'é🚀' : Drone { :>> total = Twice(drone.total); } // é");
    for (end, _) in whole.char_indices().step_by(7) {
        let (text, cursor) = split(&format!("{}‸", &whole[..end]));
        let workspace = load(&text);
        look_up(&workspace, Need::Description(cursor.clone()));
        look_up(&workspace, Need::Fixes(workspace.diagnostics()));
        let Reply::Completions(found) = look_up(&workspace, Need::Completions(cursor.clone()))
        else {
            panic!("another reply");
        };
        assert!(found.from <= cursor.column, "{text}");
    }
}

#[test]
fn the_safe_fixes_of_other_peoples_models_mend_them_all_at_once() {
    let Some(folder) = corpus::path("longeron") else {
        return;
    };
    let mut mended = 0;
    for file in corpus::files(&folder) {
        let text = std::fs::read_to_string(&file).unwrap();
        let workspace = load(&text);
        let found = workspace.diagnostics();
        let Reply::Fixes(fixes) = look_up(&workspace, Need::Fixes(found.clone())) else {
            panic!("another reply");
        };
        let is_left = |fix: &Option<Fix>| fix.as_ref().is_none_or(|it| !it.is_safe);
        let left = found.iter().zip(&fixes).filter(|(_, fix)| is_left(fix));
        let left: Vec<_> = left.map(|(it, _)| &it.message).collect();
        let after = load(&edited(&text, &Fix::safe_edits(fixes.iter().flatten()))).diagnostics();
        for diagnostic in &after {
            assert!(left.contains(&&diagnostic.message), "{}: {diagnostic:?}", file.display());
        }
        mended += found.len() - left.len();
    }
    assert!(mended > 50, "{mended}");
}
