//! What may differ between two texts of one model: names, units and the order of declarations.

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub is_renamed: bool,
    pub has_other_units: bool,
    pub is_reordered: bool,
    pub has_property: bool,
}

impl Style {
    pub const PLAIN: Style = Style {
        is_renamed: false,
        has_other_units: false,
        is_reordered: false,
        has_property: true,
    };
    pub const RECAST: Style =
        Style { is_renamed: true, has_other_units: true, is_reordered: true, ..Style::PLAIN };

    pub fn subject(self) -> String {
        format!("P::{}", self.name("S", 0))
    }

    pub fn property(self) -> String {
        self.name("safe", 0)
    }

    pub fn variable(self, index: usize) -> String {
        self.name("x", index)
    }

    pub fn state(self, id: usize) -> String {
        self.name("s", id)
    }

    /// New names sort the other way round, and some need quotes or look like other things.
    pub(crate) fn name(self, stem: &str, number: usize) -> String {
        let reversed = 999 - number;
        match number % 3 {
            _ if !self.is_renamed => format!("{stem}{number}"),
            0 => format!("{stem}_{reversed}"),
            1 => format!("'{stem} ÿ {reversed}'"),
            _ => format!("'{stem}|(not {reversed})'"),
        }
    }

    /// `turn` picks among the units.
    pub fn length(self, metres: i32, turn: usize) -> String {
        match turn % 4 {
            1 if self.has_other_units => format!("{} [mm]", metres * 1000),
            2 if self.has_other_units => format!("{} [cm]", metres * 100),
            3 if self.has_other_units => format!("{} [km]", f64::from(metres) / 1000.0),
            _ => format!("{metres} [m]"),
        }
    }

    pub(crate) fn duration(self, seconds: usize, turn: usize) -> String {
        match turn % 3 {
            1 if self.has_other_units => format!("({seconds} / 60) [minute]"),
            2 if self.has_other_units => format!("({seconds} / 3600) [h]"),
            _ => format!("{seconds} [s]"),
        }
    }
}
