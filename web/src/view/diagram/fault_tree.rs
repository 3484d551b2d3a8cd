//! The top event over an OR gate, with an AND gate for each cut set of several failures.

use assay_report::design::FaultTree;
use assay_report::{Finding, counted};

use super::picture::{Arrow, Click, Picture, Shape, shortened};
use crate::wording::sentence;

pub fn picture(tree: &FaultTree, cut_sets: &[Finding]) -> Picture {
    let top = sentence(&tree.top.replace('`', ""));
    let description = format!("{top} It has {}.", counted(tree.cut_sets, "minimal cut set"));
    let mut picture = Picture { shapes: Vec::new(), arrows: Vec::new(), description };
    let mut add = |under: Option<usize>, shape: Shape| {
        let target = picture.shapes.len();
        picture.shapes.push(shape);
        picture.arrows.extend(under.map(|source| Arrow { source, target, ..Arrow::default() }));
        Some(target)
    };
    let mut root = add(None, labelled(&tree.top.replace('`', ""), "top event", "top"));
    match cut_sets.len() {
        0 => {
            _ = add(
                root,
                labelled(&format!("no cut set up to order {}", tree.max_order), "", "absent"),
            )
        }
        1 => {}
        _ => root = add(root, labelled("OR", "any one", "gate")),
    }
    for cut_set in cut_sets {
        let (gate, class) = match cut_set.elements.len() {
            0 => (add(root, labelled("no failure is needed", "", "single")), ""),
            1 => (root, "single"),
            _ => (add(root, labelled("AND", "all together", "gate")), "event"),
        };
        for name in &cut_set.elements {
            let event = tree.events.iter().find(|it| it.name == *name);
            let click = Click::to(&event.and_then(|it| it.location.clone()));
            add(
                gate,
                Shape {
                    click,
                    ..labelled(name, if class == "single" { "single point" } else { "" }, class)
                },
            );
        }
    }
    picture
}

fn labelled(label: &str, tag: &str, class: &'static str) -> Shape {
    Shape {
        label: shortened(label),
        tag: tag.to_owned(),
        title: label.to_owned(),
        classes: vec![class],
        ..Shape::default()
    }
}
