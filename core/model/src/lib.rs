//! Names, inheritance, units and the standard library.
