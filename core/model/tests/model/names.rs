//! Scopes, imports, aliases, visibility, and names after a dot.

use assay_model::{ExprKind, Role};

use crate::*;

#[test]
fn the_nearest_declaration_wins_and_says_where_it_was_found() {
    let model =
        clean("package P { attribute x; part a { attribute x; part b { attribute y = x; } } }");
    let ExprKind::Name(name) = &value(&model, "y").kind else { panic!() };
    assert_eq!(name.target, id(&model, "a::x"));
    assert_eq!(name.found_in, Some(id(&model, "a")));
}

#[test]
fn a_global_name_skips_nearer_ones() {
    let model = clean(
        "package A { attribute x; } package P { package A { attribute x; } attribute y = $::A::x; }",
    );
    assert_eq!(meaning(&model, "y"), "A::x");
}

#[test]
fn each_kind_of_import_brings_in_its_names() {
    let model = clean(
        "package A { attribute <s> long; attribute other; package B { package C { attribute deep; } } }
         package One { private import A::long; attribute a = s; }
         package All { private import A::*; attribute b = other; }
         package Below { private import A::**; attribute c = deep; }",
    );
    assert_eq!(
        ["a", "b", "c"].map(|it| meaning(&model, it)),
        ["A::long", "A::other", "A::B::C::deep"]
    );
}

#[test]
fn an_import_may_name_what_a_later_import_brings_in() {
    let model = clean(
        "package P { private import Inner::*; private import Q::*; attribute y = x; }
         package Q { public import P::*; public import R::*; }
         package R { package Inner { attribute x; } }",
    );
    assert_eq!(meaning(&model, "y"), "R::Inner::x");
}

#[test]
fn only_public_imports_are_passed_on() {
    let model = load(
        "package A { attribute x; } package Open { public import A::*; } package Shut { private import A::*; }
         attribute a = Open::x; attribute b = Shut::x;",
    );
    assert_eq!(problems(&model), ["private-name x"]);
    assert_eq!(meaning(&model, "a"), "A::x");
}

#[test]
fn private_members_are_seen_only_inside_and_protected_ones_by_heirs() {
    let model = load(
        "part def A { private attribute p; protected attribute q; attribute own = p; }
         part def B :> A { attribute inherited = q; attribute hidden = p; }
         part a : A; attribute outside = a.p;",
    );
    assert_eq!(problems(&model), ["private-name p", "private-name p"]);
    assert_eq!(meaning(&model, "inherited"), "A::q");
}

#[test]
fn import_all_sees_private_members() {
    clean(
        "package A { private attribute x; } package P { private import all A::*; attribute y = x; }",
    );
}

#[test]
fn two_imports_of_one_name_are_pointed_out_and_the_users_beats_the_librarys() {
    let model = load(
        "package A { attribute x; attribute mass; } package B { attribute x; }
         package P { private import ISQ::*; private import A::*; private import B::*;
             attribute y = x; attribute z = mass; }",
    );
    assert_eq!(problems(&model), ["ambiguous-name x"]);
    assert_eq!(meaning(&model, "z"), "A::mass");
}

#[test]
fn an_alias_stands_for_its_target_and_is_no_member() {
    let model = clean("package P { attribute x; alias a for x; alias b for a; attribute y = b; }");
    assert_eq!(meaning(&model, "y"), "P::x");
    assert_eq!(names(&model, model.members(id(&model, "P"))), ["P::x", "P::y"]);
}

#[test]
fn files_form_one_model_in_either_language() {
    let files = [
        ("a.KerML", "package K { class C { feature part; } }"),
        ("b.sysml", "item i : K::C; ref r = i.'part';"),
    ];
    let model = load_files(&files, true);
    assert_eq!(model.problems(), []);
    assert_eq!(meaning(&model, "r"), "K::C::'part'");
}

#[test]
fn a_value_that_repeats_its_features_name_means_the_outer_one() {
    let model = clean(
        "calc def F { in x; calc inner : F { in x = x; } calc other : F { in renamed = x; } }",
    );
    for feature in ["inner::x", "renamed"] {
        let ExprKind::Name(name) = &value(&model, feature).kind else { panic!() };
        assert_eq!((name.target, name.found_in), (id(&model, "F::x"), Some(id(&model, "F"))));
    }
}

#[test]
fn the_features_of_a_type_do_not_hide_names_around_a_value() {
    let model = clean("attribute order; attribute m : ISQ::MassValue = order;");
    assert_eq!(meaning(&model, "m"), "order");
}

#[test]
fn implied_library_features_do_not_hide_the_users_names() {
    let model = clean("attribute shape; part p { attribute a = shape; attribute b = voids; }");
    assert_eq!(meaning(&model, "a"), "shape");
    assert_eq!(meaning(&model, "b"), "Items::Item::voids");
}

#[test]
fn a_type_or_a_callee_passes_over_a_feature_of_its_name() {
    let model = clean(
        "private import NumericalFunctions::*; part def Engine;
         part car { part Engine : Engine; attribute sum = sum((1, 2)); }",
    );
    assert_eq!(names(&model, &model.details(id(&model, "car::Engine")).types), ["Engine"]);
    let ExprKind::Call(callee, _) = &value(&model, "car::sum").kind else { panic!() };
    assert_eq!(callee.target(), model.library("NumericalFunctions::sum"));
}

#[test]
fn a_name_after_a_dot_is_found_in_whatever_can_be_told_of_the_operand() {
    for operand in [
        "w",
        "ws#(1)",
        "F(1)",
        "G(w)",
        "new W()",
        "(any as W)",
        "untyped",
        "(if true ? w else w)",
        "ws->select { in p; p.mass > 0 }",
        "ws.?{ in p; p.mass > 0 }",
        "cars->collect { in c; c.wheel }",
        "cars.{ in c; c.wheel }",
        "SequenceFunctions::head(ws)",
        "(null ?? w)",
    ] {
        let model = clean(&format!(
            "private import ControlFunctions::*; part def W {{ attribute mass; }} part cars[*] {{ part wheel : W; }}
             calc def F {{ in mass; return : W; }} calc def G {{ in p : W; p }}
             part w : W; part ws : W[*]; ref any; ref untyped = w; attribute it = {operand}.mass;"
        ));
        assert_eq!(meaning(&model, "it"), "W::mass", "{operand}");
    }
}

#[test]
fn a_loop_variable_takes_the_type_of_its_collection() {
    let model =
        clean("part ws[*] { attribute mass; } action a { for w in ws { attribute it = w.mass; } }");
    assert_eq!(meaning(&model, "it"), "ws::mass");
    assert_eq!(model.element(id(&model, "w")).role, Role::LoopVariable);
}

#[test]
fn this_and_self_are_library_features_that_lead_to_the_surroundings() {
    let model = clean(
        "part p { attribute x; action a { attribute x; ref t = this; ref u = this.x; ref v = self.x; } }",
    );
    assert_eq!(
        ["t", "u", "v"].map(|it| meaning(&model, it)),
        ["Occurrences::Occurrence::this", "p::x", "p::a::x"]
    );
}

#[test]
fn a_variant_is_named_through_a_chain() {
    let model =
        clean("part p { variation attribute v { variant attribute one; } } ref it = p.v::one;");
    assert_eq!(meaning(&model, "it"), "p::v::one");
}

#[test]
fn a_named_argument_is_a_parameter_of_the_callee() {
    let model = load("calc def F { in x; } attribute a = F(x = 1); attribute b = F(y = 1);");
    let ExprKind::Call(_, arguments) = &value(&model, "a").kind else { panic!() };
    assert_eq!(arguments[0].parameter, Some(id(&model, "F::x")));
    assert_eq!(problems(&model), ["unknown-name y"]);
}

#[test]
fn every_qualified_name_leads_back_to_its_element() {
    let model = clean(
        "package 'a.b' { requirement r; part 'it\\'s' { satisfy r; satisfy r; assert constraint { true } }
             calc 'in' { return : ScalarValues::Real; }
             action { fork; then action; if true { action; } else { action; } } } part;",
    );
    let mut pending = model.roots().to_vec();
    while let Some(element) = pending.pop() {
        assert_eq!(model.find(&model.qualified_name(element)), Ok(element));
        pending.extend(model.members(element));
    }
    assert_eq!(model.qualified_name(id(&model, "constraint#1")), "'a.b'::'it\\'s'::constraint#1");
}

#[test]
fn find_takes_a_unique_ending_or_a_dotted_path_and_explains_a_failure() {
    let model = clean(
        "package P { part def W { attribute mass; } part car { part wheel : W; attribute mass; } }",
    );
    assert_eq!(model.find("car.wheel.mass"), model.find("P::W::mass"));
    assert_eq!(
        model.find("mass").unwrap_err(),
        "`mass` could be any of `P::W::mass`, `P::car::mass`"
    );
    assert_eq!(
        model.find("car::whele").unwrap_err(),
        "the model has nothing named `car::whele`; did you mean `P::car::wheel`?"
    );
    assert!(model.find("").is_err());
}

#[test]
fn an_outside_expression_resolves_in_a_scope_and_leaves_it_unflawed() {
    let model = clean("part p { attribute speed; }");
    let scope = id(&model, "p");
    let expr = model.expression(Some(scope), " speed").unwrap();
    assert_eq!((expr.target(), model.text(expr.place)), (Some(id(&model, "speed")), "speed"));
    let error = model.expression(Some(scope), "(1, 2).?{ in x; x > sped }").unwrap_err();
    assert_eq!(
        (model.text(error.place), error.help.as_deref()),
        ("sped", Some("did you mean `speed`?"))
    );
    assert!(model.expression(None, "1 +").is_err() && model.expression(None, "p.speed").is_ok());
    assert_eq!(model.flaw(scope), None);
}

#[test]
fn prose_representations_and_metadata_are_kept() {
    let model = clean(
        "metadata def M; #M action a { doc /* Hello. */ language \"C\" /* x++ */ @M; } metadata far : M about a;",
    );
    let action = id(&model, "a");
    assert_eq!((model.prose(action), model.representation(action)), (Some("Hello."), Some("C")));
    let usages = model.metadata(action);
    assert_eq!(usages.len(), 3);
    assert!(usages.iter().all(|&it| model.specializes(it, id(&model, "M"))));
}
