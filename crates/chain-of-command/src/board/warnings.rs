//! What is legal in a scenario but probably not meant.

use super::{ATTACKER, Board, DEFENDER};
use crate::spec::Spec;
use sandtable_core::Side;
use sandtable_input::InputError;

impl Board {
    pub(crate) fn warnings(&self, spec: &Spec) -> Vec<InputError> {
        let mut warnings = Vec::new();
        for side in Side::BOTH {
            let army = &self.armies[side];
            let own = &spec.sides[side as usize];
            if army.points.is_empty() && army.edge_points == 0 {
                let error = own
                    .place
                    .error("this side has no jump-off points, so its units walk on from its table edge");
                warnings.push(error.help("give it `edge_points`, or add some to `jump_off`"));
            }
            if own.hands.is_some_and(|hands| hands.0 > army.hands.len()) {
                let cause =
                    format!("this side has more `hands` than forces, so it rolls only {}", army.hands.len());
                warnings.push(own.place.error(cause).help("a force is a platoon, which one hand commands"));
            }
        }
        if let Some(river) = spec.river.as_ref().filter(|river| river.bridges.is_empty() && !self.has_boats())
        {
            let error = river.place.error("nobody can cross this river");
            warnings.push(error.help("give it `bridges`, or set `boats.count`"));
        }
        let sentries = &self.armies[DEFENDER];
        let posts = || sentries.sentries.iter().filter_map(|team| sentries.teams[team].post);
        for &light in &self.lights.at {
            if !posts().any(|post| post.is_within(self.command.together.0, light)) {
                let cause =
                    format!("no sentry starts beside the searchlight at {}", self.ground.table.name(light));
                warnings.push(spec.searchlights.at.place.error(cause).help("add one to `posts`"));
            }
        }
        if self.boats.count.0 > 0 && self.armies[ATTACKER].squads.is_empty() {
            let error = spec.sides[0].place.error("this side has boats, and no squads to row them");
            warnings.push(error.help("give it some"));
        }
        warnings
    }
}
