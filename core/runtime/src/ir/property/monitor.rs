//! What a pattern remembers of a run. This is the one place that says what patterns and scopes mean.

use assay_report::temporal::{Pattern, PropertyPattern, Role, Scope};

/// It forgets whatever can no longer matter, so that equal futures have equal monitors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Monitor {
    phase: Phase,
    /// Whether `p` has held in the segment, where that decides if the segment says anything.
    is_triggered: bool,
    /// That `p` held last time, that `s` has held, or that something is owed, as the pattern has it.
    mark: bool,
    /// The rising edges of `p` in the segment.
    count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Outside,
    Inside,
    /// The segment has a breach, which counts if the segment ever closes.
    Doomed,
    Breached,
    /// No segment can open any more.
    Over,
}

/// What an observation does against vacuity. Least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bearing {
    #[default]
    NoSegment,
    /// It lies in a segment, or closes one, where `p` has not given the pattern anything to judge.
    NoTrigger,
    Judged,
}

impl Monitor {
    pub const BREACHED: Monitor = Monitor::at(Phase::Breached);

    /// Before the first observation.
    pub fn new(written: &PropertyPattern) -> Self {
        match written.scope.takes(Role::Q) {
            true => Monitor::at(Phase::Outside),
            false => Monitor::opened(written.pattern),
        }
    }

    const fn at(phase: Phase) -> Self {
        Monitor { phase, is_triggered: false, mark: false, count: 0 }
    }

    fn opened(pattern: Pattern) -> Self {
        Monitor { mark: pattern == Pattern::Existence, ..Monitor::at(Phase::Inside) }
    }

    /// The run so far violates the pattern, or for `cover` shows it.
    pub fn is_breached(self) -> bool {
        self.phase == Phase::Breached
    }

    /// A run that stays so for ever violates the pattern.
    pub fn is_in_debt(self, written: &PropertyPattern) -> bool {
        self.owes(written.pattern) && !written.scope.needs_closing()
    }

    fn owes(self, pattern: Pattern) -> bool {
        self.mark && pattern.is_liveness()
    }

    /// Closes a segment, then opens one, then tests the pattern. A condition is asked for only
    /// where it matters, so one that has no value elsewhere does no harm.
    pub fn observe<E>(
        mut self,
        written: &PropertyPattern,
        holds: &mut impl FnMut(Role) -> Result<bool, E>,
    ) -> Result<(Monitor, Bearing), E> {
        let (pattern, scope) = (written.pattern, written.scope);
        let can_close = scope.takes(Role::R);
        match self.phase {
            Phase::Breached | Phase::Over => return Ok((self, Bearing::NoSegment)),
            Phase::Outside => {
                if !holds(Role::Q)? || can_close && holds(Role::R)? {
                    return Ok((self, Bearing::NoSegment));
                }
                self = Monitor::opened(pattern);
            }
            Phase::Inside | Phase::Doomed => {
                if can_close && holds(Role::R)? {
                    return Ok(self.closed(written));
                }
                if pattern == Pattern::Existence && can_close && scope.takes(Role::Q) {
                    self.mark = self.mark || holds(Role::Q)?;
                }
            }
        }
        let is_breach = self.phase == Phase::Doomed || self.test(written, holds)?;
        Ok(match (is_breach, scope.needs_closing()) {
            (true, true) => (Monitor::at(Phase::Doomed), Bearing::NoSegment),
            (true, false) => (Monitor::BREACHED, Bearing::Judged),
            (false, true) => (self, Bearing::NoSegment),
            (false, false) => (Monitor { is_triggered: false, ..self }, self.bearing(pattern)),
        })
    }

    fn closed(self, written: &PropertyPattern) -> (Monitor, Bearing) {
        if self.phase == Phase::Doomed || self.owes(written.pattern) {
            return (Monitor::BREACHED, Bearing::Judged);
        }
        let next = if written.scope == Scope::Before { Phase::Over } else { Phase::Outside };
        (Monitor::at(next), self.bearing(written.pattern))
    }

    fn bearing(self, pattern: Pattern) -> Bearing {
        match matches!(pattern, Pattern::Precedence | Pattern::Response) && !self.is_triggered {
            true => Bearing::NoTrigger,
            false => Bearing::Judged,
        }
    }

    /// Takes in an observation inside a segment, and says whether it is a breach.
    fn test<E>(
        &mut self,
        written: &PropertyPattern,
        holds: &mut impl FnMut(Role) -> Result<bool, E>,
    ) -> Result<bool, E> {
        if written.pattern == Pattern::Existence {
            self.mark = self.mark && !holds(Role::P)?;
            return Ok(false);
        }
        let p = holds(Role::P)?;
        Ok(match written.pattern {
            Pattern::Absence | Pattern::Cover => p,
            Pattern::Universality => !p,
            Pattern::BoundedExistence => {
                let rises = p && !self.mark;
                let is_breach = rises && self.count == written.n;
                (self.mark, self.count) = (p, self.count.saturating_add(rises.into()));
                is_breach
            }
            Pattern::Precedence => {
                self.is_triggered |= p;
                self.mark = self.mark || holds(Role::S)?;
                p && !self.mark
            }
            Pattern::Response => {
                self.is_triggered |= p;
                self.mark = (self.mark || p) && !holds(Role::S)?;
                false
            }
            Pattern::Existence | Pattern::Recovery => false,
        })
    }
}
