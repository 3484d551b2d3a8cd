use super::*;
use crate::stepping::Stepping;
use crate::{Bound, Conclusion, Extent, Replay};

fn file(name: &str, text: &str) -> Source {
    Source { name: name.to_owned(), text: text.to_owned() }
}

fn violation() -> Claimed {
    Claimed {
        verdict: Verdict::Violated,
        witness: Some(Witness {
            events: vec!["Go".to_owned()],
            schedule: "0".to_owned(),
            ..Witness::default()
        }),
    }
}

fn sample() -> Link {
    let mut question = Question::holds("P::M", "x < 1");
    question.options.events = vec!["Go".to_owned()];
    Link {
        files: vec![file("a.sysml", "package P;\n"), file("é.sysml", "// 🚀")],
        asked: Some(Asked {
            question,
            engine: EngineChoice::Named("check".to_owned()),
            budget: Budget {
                runs: 1,
                states: 2,
                depth: 3,
                steps: 4,
                queue: 5,
                memory: 6,
                listed: 7,
                ..Budget::default()
            },
            claimed: Some(violation()),
        }),
        stepping: None,
    }
}

fn answer(verdict: Verdict, replays: Option<bool>) -> Answer {
    let mut answer: Answer = serde_json::from_str(
        r#"{"question":{"kind":"run","subject":"P"},"claim":"none","strength":"not-covered"}"#,
    )
    .unwrap();
    answer.conclusion = Conclusion { verdict, ..Conclusion::default() };
    answer.replay = replays.map(|confirmed| Replay {
        confirmed,
        reason: (!confirmed).then(|| "step 1 is not enabled".to_owned()),
    });
    answer
}

#[test]
fn a_link_comes_back_as_it_went() {
    assert_eq!(Link::decode(&sample().encode().unwrap()), Ok(sample()));
}

#[test]
fn a_link_of_format_1_still_opens() {
    let frozen = include_str!("../../tests/links/v1.txt").trim();
    assert_eq!(Link::decode(frozen), Ok(sample()));
}

#[test]
fn a_link_cut_anywhere_in_its_data_says_so() {
    let whole = sample().encode().unwrap();
    for end in "v1.".len()..whole.len() {
        assert_eq!(Link::decode(&whole[..end]), Err(LinkError::CutOff), "{end}");
    }
}

#[test]
fn a_changed_character_never_gives_another_model() {
    let whole = sample().encode().unwrap();
    for at in 0..whole.len() {
        let changed = format!("{}A{}", &whole[..at], &whole[at + 1..]);
        assert!(Link::decode(&changed).ok().is_none_or(|it| it == sample()));
    }
}

#[test]
fn the_punctuation_of_a_sentence_is_ignored() {
    let pasted = format!("{}).", sample().encode().unwrap());
    assert_eq!(Link::decode(&pasted), Ok(sample()));
}

#[test]
fn what_is_no_link_is_damaged() {
    let twice = br#"{"files":[{"name":"a","text":""},{"name":"a","text":""}]}"#;
    let packed = [&b"[]"[..], br#"{"files":[]}"#, twice].map(pack);
    let typed = ["top", "v0.AAAA", "v1.a b!c", "é.é"];
    for fragment in packed.iter().map(String::as_str).chain(typed) {
        assert_eq!(Link::decode(fragment), Err(LinkError::Damaged), "{fragment}");
    }
}

#[test]
fn a_later_format_is_named() {
    assert_eq!(Link::decode("v2.anything"), Err(LinkError::TooNew(2)));
}

#[test]
fn a_link_past_either_limit_is_refused() {
    let long = format!("v1.{}", "A".repeat(MAX_CHARACTERS));
    assert_eq!(Link::decode(&long), Err(LinkError::TooLarge));

    let text = " ".repeat(MAX_UNPACKED_BYTES + 1);
    let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 1));
    assert!(bomb.len() < MAX_CHARACTERS);
    assert_eq!(Link::decode(&format!("v1.{bomb}")), Err(LinkError::TooLarge));

    let files = vec![file("a.sysml", &text)];
    assert_eq!(Link::to(files).encode(), Err(LinkError::TooLarge));
}

#[test]
fn a_claim_needs_the_same_claim_and_strength() {
    let claimed = Claimed { verdict: Verdict::Holds(Extent::Proved), witness: None };
    let compare = |verdict| claimed.compare(&answer(verdict, None));
    assert_eq!(compare(claimed.verdict), Comparison::Confirmed);
    for other in [Verdict::Holds(Extent::Bounded), Verdict::Violated] {
        assert_eq!(compare(other), Comparison::Differs(other));
    }
}

#[test]
fn a_claimed_witness_must_replay() {
    let compare = |replays| violation().compare(&answer(Verdict::Violated, replays));
    let bad = |reason: &str| Comparison::BadWitness(reason.to_owned());
    assert_eq!(compare(Some(true)), Comparison::Confirmed);
    assert_eq!(compare(Some(false)), bad("step 1 is not enabled"));
    assert_eq!(compare(None), bad("it was not replayed"));
}

#[test]
fn a_link_file_of_format_1_still_opens_with_its_stepper() {
    let watches = vec!["x + 1".to_owned()];
    let stepping =
        Stepping { moves: vec!["start".to_owned(), "a → b".to_owned()], made: 1, watches };
    let mut question = Question::new(crate::QuestionKind::Run, "P::M");
    question.options.stepping = Some(Box::new(stepping));
    let link = Link { stepping: Some(question), ..sample() };
    assert_eq!(Link::from_file(include_str!("../../tests/links/v1.assay")), Ok(link.clone()));
    assert_eq!(Link::from_file(&link.to_file()), Ok(link.clone()));
    assert_eq!(Link::decode(&link.encode().unwrap()), Ok(link));
}

#[test]
fn a_bad_link_file_says_what_is_wrong() {
    let whole = sample().to_file();
    assert_eq!(Link::from_file(&whole[..40]), Err(LinkError::CutOff));
    assert_eq!(Link::from_file(r#"{"format":3,"files":7}"#), Err(LinkError::TooNew(3)));
    assert_eq!(Link::from_file(r#"{"format":1,"files":[]}"#), Err(LinkError::Damaged));
}

#[test]
fn a_link_gets_no_more_than_the_quick_budget_unasked() {
    let mut json = serde_json::to_value(Budget { timeout_ms: Some(0), ..Budget::quick() }).unwrap();
    json.as_object_mut().unwrap().values_mut().for_each(|it| *it = u32::MAX.into());
    let mut asked = sample().asked.unwrap();
    assert_eq!(asked.unasked_budget(), Budget { solver_timeout_ms: 0, ..asked.budget });
    asked.budget = serde_json::from_value(json).unwrap();
    assert_eq!(asked.unasked_budget(), Budget { timeout_ms: Some(u32::MAX), ..Budget::quick() });
}

#[test]
fn a_smaller_search_settles_a_claim_only_if_its_size_does_not_matter() {
    let settles = |verdict| is_final(&answer(verdict, None));
    assert_eq!(
        [Verdict::Holds(Extent::Proved), Verdict::Violated, Verdict::Value].map(settles),
        [true; 3]
    );
    let open =
        [Verdict::Holds(Extent::Bounded), Verdict::Holds(Extent::Observed), Verdict::NotCovered];
    assert_eq!(open.map(settles), [false; 3]);

    let mut cut = answer(Verdict::Table, None);
    let bound: Bound = serde_json::from_str(r#"{"name":"runs","limit":1,"reached":true}"#).unwrap();
    cut.conclusion.bounds.push(bound);
    assert!(!is_final(&cut));
}

#[test]
fn markup_stays_text_in_markdown_and_in_a_frame() {
    let mut found = answer(Verdict::Violated, None);
    found.conclusion.summary = "`<b>` and\n[x](y) `a`<i>`` *z*".to_owned();
    let address = Address::new("https://a.example/?x=1#old", &sample()).unwrap();
    let url = address.url();
    assert!(url.starts_with("https://a.example/#v1."), "{url}");
    assert_eq!(
        address.markdown(Some(&found)),
        format!(
            r"**violated (witnessed)**: `<b>` and \[x\](y) `a`\<i\> \*z\*. [Check it in Assay](<{url}>)"
        )
    );
    let frame = Address::new("/\"><b>/", &sample()).unwrap().frame();
    assert!(frame.starts_with(r#"<iframe src="/%22%3E%3Cb%3E/?embed#v1."#), "{frame}");
}
