//! The rules with scripted dice, and whole playouts.

mod cards;
mod combat;
mod drill;
mod files;
mod geometry;
mod odds;
mod play;
mod terrain;

use crate::Ancients;
use sandtable_testkit::Harness;

static HARNESS: Harness<Ancients> = Harness::new(crate::entry);

const TEMPLATE: &str = "templates/ancients/scenario";
