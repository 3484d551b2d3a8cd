//! Hunts over inputs, event sequences and variant mixes.
