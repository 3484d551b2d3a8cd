//! Projects as zip and `.kpar` files.
