//! The choices that make up one run, and their text in a witness.

use std::fmt;
use std::str::FromStr;

use assay_report::Schedule;
use assay_runtime::ir::RuleId;
use assay_runtime::{Interpreter, Move, Step};

use super::scheduler;

/// One move, by what was chosen. A turn with no rule leads to an initial state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub rule: Option<RuleId>,
    pub picks: Vec<u32>,
}

impl Turn {
    pub fn of(step: &Move) -> Self {
        Turn { rule: step.rule, picks: step.picks.to_vec() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Turns(Vec<Turn>),
    /// This many turns under a policy, counting the start.
    Policy(Schedule, u32),
}

impl Route {
    pub fn then(self, turn: Option<&Turn>) -> Route {
        match self {
            Route::Turns(mut turns) => {
                turns.extend(turn.cloned());
                Route::Turns(turns)
            }
            Route::Policy(policy, turns) => {
                Route::Policy(policy, turns + u32::from(turn.is_some()))
            }
        }
    }

    /// Makes the turn of each number, in order, from the state that the interpreter has loaded.
    pub fn driver(&self) -> impl FnMut(usize, &mut Interpreter) -> Option<Step> {
        let mut policy = None;
        move |number, interpreter| match self {
            Route::Turns(turns) => interpreter.replay(turns[number].rule, &turns[number].picks),
            Route::Policy(schedule, _) => match &mut policy {
                None => interpreter.start(policy.insert(scheduler(*schedule))),
                Some(policy) => interpreter.step(policy),
            },
        }
    }

    pub fn turns(&self) -> usize {
        match self {
            Route::Turns(turns) => turns.len(),
            Route::Policy(_, turns) => *turns as usize,
        }
    }
}

/// `start 4 7.0.1` gives each turn's rule and picks. `reverse*12` is a policy and its turns.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turns = match self {
            Route::Policy(policy, turns) => return write!(f, "{policy}*{turns}"),
            Route::Turns(turns) => turns,
        };
        for turn in turns {
            match turn.rule {
                None => f.write_str("start")?,
                Some(rule) => write!(f, " {}", rule.0)?,
            }
            (turn.picks.iter()).try_for_each(|pick| write!(f, ".{pick}"))?;
        }
        Ok(())
    }
}

impl FromStr for Route {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let route = match text.split_once('*') {
            Some((policy, turns)) => (policy.parse().ok().zip(turns.parse().ok()))
                .map(|(policy, turns)| Route::Policy(policy, turns)),
            None => {
                (text.split(' ').enumerate().map(turn)).collect::<Option<_>>().map(Route::Turns)
            }
        };
        (route.filter(|route| route.turns() > 0)).ok_or("the witness has no readable schedule")
    }
}

fn turn((position, text): (usize, &str)) -> Option<Turn> {
    let mut parts = text.split('.');
    let rule = match (position, parts.next()?) {
        (0, "start") => None,
        (0, _) => return None,
        (_, rule) => Some(RuleId(rule.parse().ok()?)),
    };
    let picks = parts.map(|pick| pick.parse().ok()).collect::<Option<_>>()?;
    Some(Turn { rule, picks })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_is_read_back_from_its_text() {
        for text in ["start", "start.1 4 7.0.2", "reverse*12", "seed:7*1"] {
            assert_eq!(text.parse::<Route>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn other_text_is_no_route() {
        for text in ["", "4", "start start", "start 4.", "reverse*0", "up*3"] {
            assert!(text.parse::<Route>().is_err(), "{text}");
        }
    }
}
