//! Fixes the order of the pieces of an `Interleave` wherever that order cannot matter.
//!
//! A move is one observation, so orders that reach the same state are one behaviour.

use super::footprint::Footprint;
use super::{Survey, blocks, blocks_mut, bodies_mut};
use crate::ir::{Block, Program, Stmt};

pub fn order_independent_pieces(program: &mut Program, survey: &mut Survey) {
    bodies_mut(program).for_each(|body| order_alone(body, survey));
}

/// For a block with nothing running beside it.
fn order_alone(block: &mut Block, survey: &mut Survey) {
    for mut statement in std::mem::take(block) {
        match statement {
            Stmt::Interleave(strands) => block.extend(order_outermost(strands, survey)),
            Stmt::Piece(mut body) => {
                order_alone(&mut body, survey);
                block.extend(body);
            }
            _ => {
                blocks_mut(&mut statement).into_iter().for_each(|inner| order_alone(inner, survey));
                block.push(statement);
            }
        }
    }
}

/// Takes out each block that commutes with all the others. The rest stay where the first of them was.
fn order_outermost(strands: Vec<Block>, survey: &mut Survey) -> Block {
    let footprints: Vec<Footprint> = strands.iter().map(|block| survey.of_block(block)).collect();
    let (mut ordered, mut entangled, mut position) = (Block::new(), Vec::new(), None);
    for (index, mut strand) in strands.into_iter().enumerate() {
        if others(&footprints, index).all(|other| other.commutes_with(&footprints[index])) {
            order_alone(&mut strand, survey);
            ordered.extend(strand);
        } else {
            position.get_or_insert(ordered.len());
            entangled.push(strand);
        }
    }
    if let Some(position) = position {
        let (mut rest, nothing) = (vec![Stmt::Interleave(entangled)], Footprint::default());
        let may_join = glue_commutes(&rest, &nothing, survey);
        join_pieces(&mut rest, &nothing, may_join, survey);
        ordered.splice(position..position, rest);
    }
    ordered
}

fn others(footprints: &[Footprint], index: usize) -> impl Iterator<Item = &Footprint> {
    footprints[..index].iter().chain(&footprints[index + 1..])
}

/// For each block inside a statement, all that may run beside it.
fn surroundings(statement: &Stmt, beside: &Footprint, survey: &mut Survey) -> Vec<Footprint> {
    let mut all = vec![beside.clone(); blocks(statement).len()];
    if let Stmt::Interleave(strands) = statement {
        let footprints: Vec<Footprint> =
            strands.iter().map(|block| survey.of_block(block)).collect();
        for (index, around) in all.iter_mut().enumerate() {
            others(&footprints, index).for_each(|other| around.absorb(other));
        }
    }
    all
}

/// Whether the code between pieces commutes with all that runs beside it. That code goes with the
/// piece before it, so only then may it pass from one piece to another.
fn glue_commutes(block: &[Stmt], beside: &Footprint, survey: &mut Survey) -> bool {
    block.iter().filter(|statement| !matches!(statement, Stmt::Piece(_))).all(|statement| {
        survey.of_head(statement).commutes_with(beside)
            && (blocks(statement).into_iter().zip(surroundings(statement, beside, survey)))
                .all(|(inner, beside)| glue_commutes(inner, &beside, survey))
    })
}

/// Joins each piece that commutes with all beside it to the piece before it.
fn join_pieces(block: &mut Block, beside: &Footprint, may_join: bool, survey: &mut Survey) {
    for mut statement in std::mem::take(block) {
        if let Stmt::Piece(body) = &mut statement {
            order_alone(body, survey);
            if may_join && !has_pieces(body) && survey.of_block(body).commutes_with(beside) {
                block.append(body);
                continue;
            }
        } else {
            let surroundings = surroundings(&statement, beside, survey);
            for (inner, beside) in blocks_mut(&mut statement).into_iter().zip(surroundings) {
                join_pieces(inner, &beside, may_join, survey);
            }
        }
        block.push(statement);
    }
}

fn has_pieces(block: &Block) -> bool {
    block.iter().any(|statement| {
        matches!(statement, Stmt::Piece(_)) || blocks(statement).into_iter().any(has_pieces)
    })
}
