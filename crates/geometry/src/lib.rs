//! The geometry of hex maps and of open tables, and the small sets and lists that rules keep of their pieces.

mod bounded;
pub mod hex;
pub mod plane;
mod set;
mod shortlist;

pub use bounded::Bounded;
pub use set::{Id, Set};
pub use shortlist::Shortlist;
