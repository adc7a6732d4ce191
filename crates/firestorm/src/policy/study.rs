//! What a general works out before play: the odds, the distances, and how each prize draws on the map.

use super::doctrine::{Doctrine, PlanSpec};
use super::odds::Odds;
use super::posts::Profile;
use super::worth::Best;
use crate::board::{ALLIED, Board, GERMAN, MOST_TERRAINS};
use crate::sets::{By, Sector, Sectors, Set, UnitId};
use sandtable_core::Side;
use sandtable_input::Result;

/// What the sectors that matter are worth in one round.
#[derive(Debug)]
pub struct Prizes {
    pub sectors: Sectors,
    /// The VP that each counts for, which a plan may change.
    pub vp: By<Sector, i64>,
    /// By prize: what it adds to each sector's worth while it is the enemy's, and while it is our own.
    pub draw: By<Sector, [By<Sector, i32>; 2]>,
}

#[derive(Debug)]
pub struct Study {
    pub side: Side,
    pub doctrine: Doctrine,
    pub odds: Odds,
    pub distance: By<Sector, By<Sector, u8>>,
    /// Each different set of prizes, and the place among them of each round's.
    pub prizes: Vec<Prizes>,
    pub prizes_in: Vec<usize>,
    pub mulberries: Sectors,
    pub usual_battles: i64,
    /// In fair weather, which is all that a general can plan for.
    pub profiles: By<UnitId, Profile>,
    /// By terrain: the strongest attack that this side is likely to make.
    pub mightiest: [i32; MOST_TERRAINS],
}

impl Study {
    pub fn new(doctrine: &Doctrine, plan: Option<&PlanSpec>, board: &Board, side: Side) -> Result<Study> {
        let map = &board.map;
        let last = board.calendar.last_round();
        let distance = By::from_fn(|from| {
            let mut distance = By::from_fn(|_| u8::MAX);
            for steps in (0..map.all.len() as u8).rev() {
                map.links
                    .within(Set::only(from), map.all, steps)
                    .iter()
                    .for_each(|sector| distance[sector] = steps);
            }
            distance
        });
        let mut study = Study {
            side,
            doctrine: doctrine.clone(),
            odds: Odds::new(&board.charts),
            distance,
            prizes: Vec::new(),
            prizes_in: vec![0; usize::from(last) + 1],
            mulberries: Set::NONE,
            usual_battles: board.calendar.battles_at(7).into(),
            profiles: By::from_fn(|unit| {
                std::array::from_fn(|at| board.calendar.weathers[0].values[side][at][unit])
            }),
            mightiest: std::array::from_fn(|terrain| mightiest(board, side, terrain)),
        };
        study.prizes.push(study.prizes(board, Set::NONE, |sector| map.vp[sector].into()));
        let Some(plan) = plan else { return Ok(study) };
        for name in &plan.mulberries {
            let sector = map.sector(name)?;
            let is_beach = side == ALLIED && (map.beaches.has(sector) || !map.all.has(sector));
            name.place.require(is_beach, "only the first side has Mulberries, and they go on beaches")?;
            study.mulberries |= Set::only(sector);
        }
        for (round, names) in &plan.aims {
            let round = round.parse().ok().filter(|round| (1..=usize::from(last)).contains(round));
            let round = round.ok_or_else(|| names.place.error(format!("a round is from 1 to {last}")))?;
            let aims: Sectors = names.iter().map(|name| map.sector(name)).collect::<Result<_>>()?;
            let vp = |sector| match aims.has(sector) {
                true => i64::from(map.vp[sector]) + i64::from(plan.aim_vp),
                false => i64::from(map.vp[sector]) * i64::from(plan.others) / 100,
            };
            study.prizes_in[round] = study.prizes.len();
            study.prizes.push(study.prizes(board, aims, vp));
        }
        Ok(study)
    }

    /// A plan's `aims` draw in full, fortified or not.
    fn prizes(&self, board: &Board, aims: Sectors, vp: impl Fn(Sector) -> i64) -> Prizes {
        let map = &board.map;
        let ground = &self.doctrine.ground;
        let kinds =
            [(map.beaches, ground.beach), (map.entry_points, ground.entry_point), (map.ports, ground.port)];
        let extra =
            |sector| kinds.iter().filter(|(kind, _)| kind.has(sector)).map(|(_, worth)| worth.0).sum::<i64>();
        let worth = |sector| {
            let ease = if (map.fortified - aims).has(sector) { ground.fortified.0 } else { 100 };
            20 * vp(sector) * ease / 100 + extra(sector)
        };
        let draw = |prize: Sector, share: i64| {
            By::from_fn(|sector| match self.distance[prize][sector] {
                0 => extra(prize) as i32,
                steps => {
                    let nearest = worth(prize) * share / 100;
                    (1..steps.min(64)).fold(nearest, |draw, _| draw * ground.fade.0.min(99) / 100) as i32
                }
            })
        };
        Prizes {
            sectors: map.all.iter().filter(|&sector| worth(sector) > 0).collect(),
            vp: By::from_fn(&vp),
            draw: By::from_fn(|prize| [draw(prize, ground.approach.0), draw(prize, ground.guard.0)]),
        }
    }
}

/// Its best two units or tokens in fair weather, and a point for a destroyer or the area guns.
fn mightiest(board: &Board, side: Side, terrain: usize) -> i32 {
    let fair = &board.calendar.weathers[0];
    let units = Best::default().with_all(board.roster.armies[side].all, &fair.values[side][terrain]);
    let tokens = [fair.air[terrain], fair.cruiser[terrain]].into_iter().flatten().filter(|_| side != GERMAN);
    tokens.fold(units, Best::with).sum(board.charts.slots) + 1
}
