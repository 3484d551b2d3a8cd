//! `contracts` and `signature`: what the model declares, with nothing run.

use assay_lowering::design::{self, Mismatch};
use assay_report::design::{ClauseRole, PortDirection, Signature, Wiring};
use assay_report::{Conclusion, Finding, FindingCode, Verdict, counted};

use crate::evidence::listed;
use crate::{Ruling, Task};

pub fn contracts(task: Task) -> Ruling {
    let contracts = match design::contracts(task.model, task.setup.subject, task.locate) {
        Ok(none) if none.is_empty() => return Ruling::not_covered("it has no requirement"),
        Ok(contracts) => contracts,
        Err(refusal) => return Ruling::refused(&refusal, task.locate),
    };
    let clauses = || contracts.iter().flat_map(|it| &it.clauses);
    let summary = match &contracts[..] {
        [only] if only.name == task.question.subject => {
            format!("{} has {}", task.subject(), only.summary())
        }
        all => {
            let [assumptions, guarantees] = [ClauseRole::Assumption, ClauseRole::Guarantee]
                .map(|role| counted(clauses().filter(|it| it.role == role).count(), role.word()));
            let inherited = clauses().filter(|it| it.inherited_from.is_some()).count();
            let inherited = if inherited == 0 {
                String::new()
            } else {
                format!(", {inherited} of them inherited")
            };
            format!(
                "{} has {}, with {assumptions} and {guarantees}{inherited}",
                task.subject(),
                counted(all.len(), "contract")
            )
        }
    };
    let standing =
        "inventory (observed: read from the declarations; no clause was judged)".to_owned();
    let mut evidence = Conclusion { summary, standing, ..Conclusion::default() };
    evidence.design.contracts = contracts;
    Ruling::claimed(Verdict::Inventory, evidence)
}

pub fn signature(task: Task) -> Ruling {
    let (signature, mismatches) =
        match design::signature(task.model, task.setup.subject, task.locate) {
            Ok((it, _)) if it.ports.is_empty() => return Ruling::not_covered("it has no port"),
            Ok(found) => found,
            Err(refusal) => return Ruling::refused(&refusal, task.locate),
        };
    let wired = |wiring| {
        Vec::from_iter(
            signature.ports.iter().filter(|it| it.wiring == wiring).map(|it| it.name.clone()),
        )
    };
    let mut counts = Vec::new();
    for (&wiring, ports) in
        Wiring::ALL.iter().map(|it| (it, wired(*it))).filter(|(_, it)| !it.is_empty())
    {
        counts.push(match wiring {
            Wiring::Connected => format!("{} connected", ports.len()),
            Wiring::Dangling => format!("{} dangling ({})", ports.len(), listed(&ports)),
            Wiring::Boundary => format!("{} on its boundary", ports.len()),
        });
    }
    let mut summary = format!(
        "{} has {}: {}",
        task.subject(),
        counted(signature.ports.len(), "port"),
        counts.join(", ")
    );
    if !mismatches.is_empty() {
        summary += &format!(
            "; declaration and structure disagree at {}",
            counted(mismatches.len(), "port")
        );
    }
    let mut grounds =
        vec![format!("structural only, over {}", counted(signature.connections, "connection"))];
    grounds.push(
        "a `connect` does not show that anything is carried, or that two values are equal".into(),
    );
    if !signature.opaque.is_empty() {
        grounds.push(format!(
            "{} with no interior, not judged",
            counted(signature.opaque.len(), "opaque part")
        ));
    }
    grounds.push("conditions 1 and 2 only, as 3 and 4 have no counterpart in SysML".into());
    let mut evidence = Conclusion {
        summary,
        standing: format!("inventory (observed: {})", grounds.join("; ")),
        findings: mismatches.iter().map(|it| finding(&signature, it)).collect(),
        ..Conclusion::default()
    };
    evidence.design.signature = Some(signature.into());
    Ruling::claimed(Verdict::Inventory, evidence)
}

/// Either side may be the one to change, so it blames neither.
fn finding(signature: &Signature, Mismatch { port, part }: &Mismatch) -> Finding {
    let port = &signature.ports[*port];
    let (code, condition, fact) = match port.direction {
        PortDirection::Out => (FindingCode::UnfedOutput, 1, "depends on no in port"),
        _ => (FindingCode::UnusedInput, 2, "influences no out port"),
    };
    Finding {
        code,
        message: format!(
            "declaration and structure disagree (condition {condition}): the {} port `{}` {fact} of `{part}`",
            port.direction, port.name,
        ),
        elements: vec![port.name.clone()],
        location: Some(port.location.clone()),
        witness: None,
    }
}
