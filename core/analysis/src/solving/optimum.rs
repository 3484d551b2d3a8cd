//! The best value of an objective. No optimum is taken on the word of the solver's optimiser alone.

use assay_report::solving::Sense;
use assay_runtime::Number;
use assay_runtime::ir::Objective;
use assay_smt::{Optimum, Raised, Term};
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::encoding::Encoding;
use super::fractions::{midpoint, plainer, power_of_two, simplest, tolerance};
use super::obstacle::{Decided, Obstacle};

/// Of a search by plain queries. Each at least halves the room that is left.
const ROUNDS: usize = 48;
/// In every so many of them, plainer values of the inputs are tried.
const POLISHED: usize = 4;
/// An objective that can pass this power of two is not searched further.
const GREATEST_EXPONENT: usize = 256;

/// An objective, turned so that more is better.
pub struct Gain {
    pub value: Term,
    pub is_defined: Term,
    pub unknowns: Vec<Raised>,
    sense: Sense,
}

impl Gain {
    pub fn new(encoding: &mut Encoding, objective: &Objective) -> Self {
        let (evaluation, sense) = (encoding.number(objective.value.read), objective.sense);
        let terms = encoding.terms();
        Gain {
            value: match sense {
                Sense::Maximise => evaluation.value,
                Sense::Minimise => terms.negate(evaluation.value),
            },
            is_defined: evaluation.is_defined(terms),
            unknowns: evaluation.faults.into_iter().filter(|it| !it.is_error()).collect(),
            sense,
        }
    }

    /// From a gain to the objective's own value, and back.
    pub fn turned(&self, number: BigRational) -> BigRational {
        if self.sense == Sense::Maximise { number } else { -number }
    }

    pub fn exceeds(&self, encoding: &mut Encoding, number: &BigRational) -> Term {
        let number = encoding.terms().number(number.clone());
        encoding.terms().less(number, self.value)
    }

    pub fn reaches(&self, encoding: &mut Encoding, number: &BigRational) -> Term {
        let number = encoding.terms().number(number.clone());
        encoding.terms().less_or_equal(number, self.value)
    }
}

/// The greatest gain where `given` holds, which it must somewhere.
pub fn greatest(encoding: &mut Encoding, given: Term, gain: &Gain) -> Decided<Optimum> {
    let mut search = Search { encoding, given, gain };
    if search.encoding.terms().is_linear(&[given, gain.value]) && !search.encoding.is_approximate()
    {
        match search.encoding.optimise(given, gain.value) {
            Ok(Some(proposed)) if search.confirms(&proposed)? => return Ok(proposed),
            Err(obstacle) if obstacle.is_timeout() => return Err(obstacle),
            _ => {}
        }
    }
    search.climb().map(Optimum::Attained)
}

struct Search<'e, 'a> {
    encoding: &'e mut Encoding<'a>,
    given: Term,
    gain: &'e Gain,
}

impl Search<'_, '_> {
    fn confirms(&mut self, proposed: &Optimum) -> Decided<bool> {
        Ok(match proposed {
            Optimum::Attained(best) => {
                self.reaching(best)?.is_some() && self.beyond(best)?.is_none()
            }
            Optimum::Approached(limit) => {
                let near = limit - tolerance(limit) / power_of_two(GREATEST_EXPONENT);
                self.reaching(limit)?.is_none() && self.reaching(&near)?.is_some()
            }
            Optimum::Unbounded => self.reaching(&power_of_two(4 * GREATEST_EXPONENT))?.is_some(),
        })
    }

    /// Finds an optimum that is attained at a fraction, by asking only what can be reached.
    fn climb(&mut self) -> Decided<BigRational> {
        let first = self.encoding.model(&[self.given], &[self.gain.value])?;
        let first = first.ok_or(Obstacle::Unconfirmed)?.number(self.gain.value);
        // Something reaches `low`, and nothing reaches `high`.
        let mut low = &first - tolerance(&first);
        let mut high = self.ceiling(&mut low)?;
        for round in 0..ROUNDS {
            let Some(better) = self.beyond(&low)? else {
                return Ok(low);
            };
            if &high - &low < tolerance(&low) {
                break;
            }
            if round % POLISHED == 0
                && let Some(polished) = self.polished(&better)?
            {
                low = polished;
                continue;
            }
            low = better;
            let sliver = (&high - &low) / power_of_two(16);
            let likely = simplest(&(&low + &sliver), &(&high - sliver));
            for probe in [likely, midpoint(&low, &high)] {
                if low < probe && probe < high {
                    match self.reaching(&probe)? {
                        Some(reached) => low = reached,
                        None => high = probe,
                    }
                }
            }
        }
        let mut ends = [low, high].map(|it| Number::exact(self.gain.turned(it)).to_f64());
        ends.sort_by(f64::total_cmp);
        let [least, most] = ends;
        let reason =
            format!("it lies between {least} and {most}, and may be irrational or never attained");
        Err(Obstacle::Other(reason))
    }

    /// A gain as good, with inputs of fewer decimals. An optimum often lies at a bound on an input.
    fn polished(&mut self, gain: &BigRational) -> Decided<Option<BigRational>> {
        let reaches = self.gain.reaches(self.encoding, gain);
        let Some(model) = self.encoding.model(&[self.given, reaches], &[])? else {
            return Ok(None);
        };
        for values in plainer(&self.encoding.values(&model)) {
            let is_there = self.encoding.is_at(&values);
            let truth = self.encoding.terms().and([reaches, is_there]);
            if let Some(polished) = self.reached(truth, gain)? {
                return Ok(Some(polished));
            }
        }
        Ok(None)
    }

    fn ceiling(&mut self, low: &mut BigRational) -> Decided<BigRational> {
        for exponent in (0..).map(|step| 1 << step).take_while(|&it| it <= GREATEST_EXPONENT) {
            let probe = (low.abs().ceil() + BigRational::one()) * power_of_two(exponent);
            match self.reaching(&probe)? {
                Some(reached) => *low = reached,
                None => return Ok(probe),
            }
        }
        let reason = "no bound on it was found, and only a linear one is shown to have none";
        Err(Obstacle::Other(reason.to_owned()))
    }

    fn reaching(&mut self, number: &BigRational) -> Decided<Option<BigRational>> {
        let truth = self.gain.reaches(self.encoding, number);
        self.reached(truth, number)
    }

    fn beyond(&mut self, number: &BigRational) -> Decided<Option<BigRational>> {
        let truth = self.gain.exceeds(self.encoding, number);
        self.reached(truth, number)
    }

    /// A gain that something reaches, if the truth can hold. It is at least `number`.
    fn reached(&mut self, truth: Term, number: &BigRational) -> Decided<Option<BigRational>> {
        let model = self.encoding.model(&[self.given, truth], &[self.gain.value])?;
        Ok(model.map(|model| match model.is_approximate {
            true => number.clone(),
            false => model.number(self.gain.value).max(number.clone()),
        }))
    }
}
