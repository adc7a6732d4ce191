//! A game as a run folder describes it: enough to draw its results, though it cannot be played.

use sandtable_core::scene::Scene;
use sandtable_core::{Game, Layout, Outcome, PlayoutKey, Record, Table};

const CANNOT_PLAY: &str = "only the build that wrote the folder can play its playouts";

pub struct Archived {
    pub layout: Layout,
    pub scene: Scene,
}

impl Game for Archived {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn scene(&self) -> Scene {
        self.scene.clone()
    }

    fn table(&self, _audit: bool) -> Box<dyn Table + '_> {
        Box::new(self)
    }

    fn replay(&self, _: PlayoutKey, _: bool, _: &mut Outcome, _: &mut Record) -> Result<(), String> {
        Err(CANNOT_PLAY.to_owned())
    }
}

impl Table for &Archived {
    fn play(&mut self, _: PlayoutKey, _: &mut Outcome) -> Result<(), String> {
        Err(CANNOT_PLAY.to_owned())
    }
}
