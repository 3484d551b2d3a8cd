//! What people hand one another: links, archives, witnesses, evidence and saved work.

use std::fs;
use std::io::{Cursor, Write};

use assay_analysis::{Untimed, Workspace};
use assay_report::link::{Asked, Link};
use assay_report::solving::EvidenceFile;
use assay_report::{Ask, Request, SavedWork, WitnessFile};
use assay_tests::{Solving, load};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::asking::{is_answered, report, request_of};
use crate::campaign::campaign;
use crate::mutation::Mutator;
use crate::samples::{self, Sample, example};

/// Each has a witness: of a machine, a lasso, a system, an action, and at free inputs.
fn violated() -> [Sample; 5] {
    [
        example("keypad", "holds Keypad::Lock"),
        example("starvation", "holds Bridge::Controller"),
        example("command_link", "holds CommandLink::mission"),
        example("lost_update", "run TicketOffice::SellTwo"),
        example("drone_budget", "holds DroneBudget::drone --free camera.mass --engine hunt"),
    ]
}

/// A link to each sample, and its witness as a file.
fn links() -> Vec<(Link, WitnessFile)> {
    let link = |Sample { model, line }| {
        let (workspace, request) = (load(&model), request_of(&line).unwrap());
        let report = workspace.answer(request.clone(), &mut Untimed);
        let answer = report.worst_first()[0];
        let witness = answer.leading_witness().expect(&line);
        let link = Link {
            files: workspace.sources().to_vec(),
            asked: Some(Asked::of(answer, request.engine, request.budget)),
            stepping: Some(answer.question.stepping(Some(witness))),
        };
        (link, WitnessFile::of(&answer.question, witness).unwrap())
    };
    Vec::from_iter(violated().map(link))
}

#[test]
fn a_mutated_link_is_confirmed_or_refused() {
    let links = links();
    let draw = |mutator: &mut Mutator| {
        let (link, _) = mutator.pick(&links);
        mutator.json(&link.to_file(), &link.files[0].text)
    };
    campaign("links", 30, draw, |text| {
        let Ok(link) = Link::from_file(text) else { return false };
        assert_eq!(link.encode().and_then(|it| Link::decode(&it)).as_ref(), Ok(&link));
        let workspace = Workspace::load(link.files, false);
        if let Some(question) = link.stepping {
            report(&workspace, Request::of(question), &mut Untimed);
        }
        link.asked.is_some_and(|it| is_answered(&report(&workspace, it.request(), &mut Untimed)))
    });
}

#[test]
fn a_mutated_fragment_is_its_link_or_refused() {
    let fragment = samples::file("core/report/tests/links/v1.txt").trim().to_owned();
    let link = Link::decode(&fragment).unwrap();
    let draw = |mutator: &mut Mutator| match mutator.below(2) {
        0 => mutator.text(&fragment, &fragment),
        _ => String::from_utf8_lossy(&mutator.bytes(fragment.as_bytes())).into_owned(),
    };
    campaign("fragments", 1_000, draw, |text| {
        Link::decode(text).inspect(|found| assert_eq!(*found, link)).is_ok()
    });
}

#[test]
fn a_mutated_witness_file_is_replayed_or_refused() {
    let links = links();
    let draw = |mutator: &mut Mutator| {
        let (link, witness) = mutator.pick(&links);
        let text = witness.encode();
        (link.files[0].text.clone(), mutator.json(&text, &text))
    };
    campaign("witnesses", 30, draw, |(model, text)| {
        let request = WitnessFile::decode(text).map(|it| Request::of(it.into_question()));
        request.is_ok_and(|it| is_answered(&report(&load(model), it, &mut Untimed)))
    });
}

#[test]
fn a_mutated_evidence_file_is_audited_or_refused() {
    let line = "holds Postage::Parcel --free weight --assume 'weight > 6' --why";
    let Sample { model, line } = example("sample_or_proof", line);
    let request = request_of(&line).unwrap();
    let answers = load(&model).answer(request.clone(), &mut Solving).answers;
    let text = EvidenceFile::record(&request.ask, &answers).unwrap().encode();
    let draw = |mutator: &mut Mutator| mutator.json(&text, &model);
    campaign("evidence", 30, draw, |text| {
        let Ok(file) = EvidenceFile::decode(text) else { return false };
        let questions = file.proofs().into_iter().map(|(question, _)| question).collect();
        for ask in [file.ask(), Ask::Questions(questions)] {
            let request = Request { ask, ..Request::default() };
            file.audit(&mut report(&load(&model), request, &mut Untimed).answers);
        }
        file.audit(&mut answers.clone());
        true
    });
}

#[test]
fn mutated_saved_work_is_opened_or_refused() {
    let text = samples::file("core/report/tests/work/v1.json");
    let draw = |mutator: &mut Mutator| mutator.json(&text, &text);
    campaign("saved-work", 300, draw, |text| SavedWork::decode(text).is_some());
}

#[test]
fn a_mutated_archive_gives_its_own_texts_or_is_refused() {
    const TEXTS: [&str; 3] = ["part a;", "part b; part b2; part b3;", "class C;"];
    let archive = |is_large| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let methods = [CompressionMethod::Stored, CompressionMethod::Deflated].into_iter().cycle();
        let names = ["a.sysml", "größe/b.SysML", "../c.kerml"];
        for ((name, text), method) in names.into_iter().zip(TEXTS).zip(methods) {
            let options = SimpleFileOptions::default().compression_method(method);
            zip.start_file(name, options.large_file(is_large)).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let (archives, folder) = ([false, true].map(archive), tempfile::tempdir().unwrap());
    let path = [folder.path().join("project.kpar")];
    let draw = |mutator: &mut Mutator| {
        let archive = mutator.pick(&archives);
        mutator.bytes(archive)
    };
    campaign("archives", 1_000, draw, |bytes| {
        fs::write(&path[0], bytes).unwrap();
        let Ok(sources) = assay::files::read(&path) else { return false };
        // An entry whose sizes and checksum are all zeroed is a sound, empty file.
        assert!(sources.iter().all(|it| it.text.is_empty() || TEXTS.contains(&&*it.text)));
        true
    });
}
