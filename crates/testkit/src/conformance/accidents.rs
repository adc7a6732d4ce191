//! The order of a file, and the way that its map faces, do not move the odds.

use super::Conformance;
use crate::assert_same_odds;
use sandtable_core::System;
use sandtable_input::{Library, Request, as_toml};

impl<S: System> Conformance<S> {
    /// Each copy scores within four standard errors of its original, with `best` on both sides.
    pub fn reordered_mirrored_and_turned_copies_have_the_same_odds(&self) {
        let accidents = &self.accidents;
        let template = Request::new(Library::template(S::NAME));
        let original = self.harness.resolve(&template).unwrap().scenario;
        let mut reversed = original.clone();
        reversed.reverse(accidents.ordered);
        let texts = [original, reversed].map(|scenario| as_toml(&scenario));
        assert_ne!(texts[0], texts[1]);
        assert_same_odds(&texts.map(|text| self.harness.load_text(&text, "")), accidents.playouts);
        let turned = (accidents.turned)();
        if !turned.is_empty() {
            assert_same_odds(&turned, accidents.playouts);
        }
    }
}
