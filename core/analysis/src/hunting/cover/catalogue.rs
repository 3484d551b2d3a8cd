//! The free inputs as factors with levels. A point within a variant has one level more, its last,
//! for the mixes in which that variant is not chosen.

use assay_runtime::Value;
use assay_runtime::ir::Program;
use num_bigint::BigUint;

use crate::hunting::array::Level;

pub struct Catalogue {
    factors: Vec<Factor>,
    is_nested: bool,
}

struct Factor {
    values: Vec<Value>,
    /// Stands in where it is absent.
    usual: Value,
    is_within: bool,
    /// The factors within its variants, each with the level that it needs.
    inner: Vec<(usize, Level)>,
}

impl Catalogue {
    pub fn of(program: &Program) -> Result<Self, String> {
        let inputs = &program.freedom.inputs;
        if inputs.is_empty() {
            return Err("the subject has no variation point that is left to choose".to_owned());
        }
        let mut factors = Vec::new();
        for input in inputs {
            let values = (input.range.choices())
                .ok_or_else(|| format!("`{}` has too many values to list", input.name))?;
            let is_within = input.within.is_some();
            factors.push(Factor { values, usual: input.usual(), is_within, inner: Vec::new() });
        }
        for (index, input) in inputs.iter().enumerate() {
            if let Some((outer, variant)) = &input.within {
                let outer = &mut factors[*outer];
                let level = outer.values.iter().position(|it| it == variant);
                outer.inner.extend(level.map(|level| (index, level)));
            }
        }
        Ok(Catalogue { is_nested: factors.iter().any(|it| it.is_within), factors })
    }

    pub fn levels(&self) -> Vec<usize> {
        self.factors.iter().map(|it| it.values.len() + usize::from(it.is_within)).collect()
    }

    /// `None` where the factor is absent.
    pub fn value(&self, factor: usize, level: Level) -> Option<&Value> {
        self.factors[factor].values.get(level)
    }

    pub fn values(&self, mix: &[Level]) -> Vec<Value> {
        let value =
            |(it, &level): (&Factor, _)| it.values.get::<usize>(level).unwrap_or(&it.usual).clone();
        self.factors.iter().zip(mix).map(value).collect()
    }

    fn outermost(&self) -> impl Iterator<Item = usize> {
        (0..self.factors.len()).filter(|&factor| !self.factors[factor].is_within)
    }

    pub fn count(&self) -> BigUint {
        self.outermost().map(|factor| self.ways(factor)).product()
    }

    /// Recurses as deep as parts nest, which lowering limits.
    fn ways(&self, factor: usize) -> BigUint {
        let Factor { values, inner, .. } = &self.factors[factor];
        let with = |level| {
            let present = inner.iter().filter(|&&(_, needed)| needed == level);
            present.map(|&(factor, _)| self.ways(factor)).product::<BigUint>()
        };
        (0..values.len()).map(with).sum()
    }

    /// Whether some mix agrees with a row wherever that has a level.
    pub fn fits(&self, row: &[Option<Level>]) -> bool {
        !self.is_nested || self.outermost().all(|factor| self.can_be(factor, true, row))
    }

    fn can_be(&self, factor: usize, is_present: bool, row: &[Option<Level>]) -> bool {
        let Factor { values, inner, .. } = &self.factors[factor];
        let levels = if is_present { 0..values.len() } else { values.len()..values.len() + 1 };
        let mut levels = levels.filter(|&level| row[factor].is_none_or(|it| it == level));
        levels.any(|level| inner.iter().all(|&(it, needed)| self.can_be(it, needed == level, row)))
    }

    /// Ascending.
    pub fn all(&self) -> Vec<Vec<Level>> {
        let (levels, mut mixes) = (self.levels(), Vec::new());
        let (mut row, mut factor) = (vec![None; levels.len()], 0);
        loop {
            row[factor] =
                Some(row[factor].map_or(0, |it| it + 1)).filter(|&it| it < levels[factor]);
            match row[factor] {
                None if factor == 0 => return mixes,
                None => factor -= 1,
                Some(_) if !self.fits(&row) => {}
                Some(_) if factor + 1 < levels.len() => factor += 1,
                Some(_) => mixes.push(row.iter().flatten().copied().collect()),
            }
        }
    }
}
