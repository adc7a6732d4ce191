//! What is wrong or suspect in the inputs, and where.

mod error;
mod names;
mod place;
mod text;

pub use error::{FaultKind, InputError, Result, Warnings};
pub use names::{find, fold, name_or_id, unknown};
pub use place::Place;
pub use text::printable;
