//! Long chains, cycles and broken text neither overflow the stack nor hang.

use crate::*;

const LENGTH: usize = 1500;

/// `link` once for each step of a chain, with `@` for its number and `%` for the next.
fn chain(link: &str, length: usize) -> String {
    let step =
        |n: usize| link.replace('@', &n.to_string()).replace('%', &(n + 1).to_string()) + "\n";
    (0..length).map(step).collect()
}

/// Runs on a stack of the size that a browser gives.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn a_long_chain_of_any_kind_resolves() {
    for (link, last, name) in [
        ("part def A@ :> A%;", "part def A@ { ref x; }", "A0::x"),
        ("alias A@ for A%;", "part def A@ { ref x; }", "A0::x"),
        ("package A@ { public import A%::*; }", "package A@ { ref x; }", "A0::x"),
        ("part def A@ :> A%::I;", "part def A@ { part def I :> A@; ref x; }", "A0::x"),
        ("ref a@ = a%.next;", "part def N { ref x; ref next : N; } ref a@ : N;", "a0.x"),
        ("action def A@ :> A% { in p; }", "action def A@ { in p; ref x; }", "A0::x"),
    ] {
        on_small_stack(move || {
            let last = last.replace('@', &LENGTH.to_string());
            let model = clean(&format!("ref it = {name};\n{}{last}", chain(link, LENGTH)));
            assert_eq!(value(&model, "it").target(), model.find("x").ok(), "{link}");
            assert!(model.features(model.roots()[1]).len() <= 2);
        });
    }
}

#[test]
fn a_long_cycle_of_any_kind_is_an_error() {
    for (link, last, name) in [
        ("part def A@ :> A%;", "part def A@ :> A0;", "A0::x"),
        ("alias A@ for A%;", "alias A@ for A0;", "A0::x"),
        ("package A@ { public import A%::*; }", "package A@ { public import A0::*; }", "A0::x"),
        ("ref a@ = a%.next;", "ref a@ = a0.next;", "a0.x"),
    ] {
        on_small_stack(move || {
            let last = last.replace('@', &LENGTH.to_string());
            let model = load(&format!("ref it = {name};\n{}{last}", chain(link, LENGTH)));
            assert!(model.flaw(id(&model, "it")).is_some(), "{link}");
            assert!((1..=2).contains(&model.problems().len()), "{:?}", problems(&model));
            assert_eq!(model.features(*model.roots().last().unwrap()), []);
        });
    }
}

#[test]
fn a_model_whose_names_take_too_long_to_find_is_refused_whole() {
    let importers = chain("package P@ { private import B::**; part a : A@; }", 1_000);
    let nested = format!("package B {{ {} }}", chain("package C@ { part def A@; }", 1_000));
    assert_eq!(clean(&(importers + &nested)).roots().len(), 1_001);

    let heirs =
        "action def A0;".to_owned() + &chain("action def A% :> A@ { in p; ref x@; }", 3_500);
    let model = load(&heirs);
    assert_eq!(Vec::from_iter(model.problems().iter().map(|it| it.code)), ["model-limit"]);
    assert!(model.roots().is_empty() && model.find("A0").is_err());
}

#[test]
fn the_deepest_expressions_resolve_through_one_another() {
    on_small_stack(|| {
        let link = format!("ref a@ = a%.next{};", " + 1".repeat(480));
        clean(&format!("{} part def N {{ ref next : N; }} ref a40 : N;", chain(&link, 40)));
        clean(&format!("part def N {{ ref n : N; }} ref n : N; ref it = n{};", ".n".repeat(480)));
        let model = accepted(&format!("ref it = 1 [m{}];", "*s/s".repeat(240)));
        let assay_model::ExprKind::Quantity(_, unit) = &value(&model, "it").kind else { panic!() };
        assert_eq!(model.unit(unit).unwrap().to_string(), "m");
    });
}

#[test]
fn a_long_action_keeps_every_succession() {
    let steps = chain("then action s@ assign x := x + @;", 5000);
    let model = clean(&format!("action a {{ attribute x; first start; {steps} }}"));
    assert_eq!(model.members(id(&model, "a")).len(), 1 + 2 * 5000);
}

#[test]
fn a_text_with_any_one_word_missing_loads() {
    let text = "package P { private import SI :: * ; alias Q for P ; enum def E { a ; b ; }
        part def A :> B { attribute x : Real [ 1 .. 2 ] = 2 [ km / h ] ; # t port p ; } part def B { ref x ; }
        action c { first start ; then accept m : E via p ; then if m == E :: a { send m to c ; } else { terminate ; }
            then for i in ( 1 , 2 ) . ?{ in k ; k > 1 } { assign i := i ; } then decide ; if true then done ; }
        state s { entry ; then t ; state t ; accept E do send new E ( ) then t ; } connect l ::> c to s . t ; }";
    let words: Vec<_> = text.split(' ').collect();
    for gap in 0..words.len() {
        let model = load(&[&words[..gap], &words[gap + 1..]].concat().join(" "));
        let mut pending = model.roots().to_vec();
        while let Some(element) = pending.pop() {
            pending.extend(model.members(element));
            assert!(
                model.features(element).iter().all(|&it| model.feature_in(element, it) == Some(it))
            );
            assert_eq!(model.find(&model.qualified_name(element)), Ok(element));
        }
    }
}
