//! What a general works out from his weights and his plan before play: how each prize draws on the map.

use super::doctrine::{Doctrine, PlanSpec};
use super::outlook::Outlooks;
use super::shares::{Shares, Threats};
use crate::board::{ALLIED, Board};
use crate::sets::{By, MOST, Sector, Sectors, Set};
use sandtable_core::{Choices, Side};
use sandtable_geometry::Id;
use sandtable_input::{Diagnostics, Name, Result};

/// A VP that changes hands moves the lead by two, and a worth is in tenths of that.
pub(crate) const WORTH_OF_A_VP: i64 = 20;

/// What the sectors that matter are worth in one round.
#[derive(Debug)]
pub(crate) struct Prizes {
    pub(crate) sectors: Sectors,
    /// The VP that each counts for, which a plan may change.
    pub(crate) vp: By<Sector, i64>,
    /// What it costs to have each sector out of supply, its units apart.
    pub(crate) cut_off: By<Sector, i64>,
    /// What each sector is worth for its position, while the enemy has all the prizes.
    pub(crate) draw: By<Sector, i32>,
    /// By prize: how that changes when it is lost, and when it is won.
    pub(crate) swings: Box<By<Sector, [By<Sector, i32>; 2]>>,
}

#[derive(Debug)]
pub(crate) struct Strategy {
    pub(crate) side: Side,
    pub(crate) threats: Threats,
    pub(crate) doctrine: Doctrine,
    pub(crate) shares: Shares,
    pub(crate) outlooks: Outlooks,
    /// What a raid on a beach is worth.
    pub(crate) raid: i64,
    /// Each different set of prizes, and the place among them of each round's.
    pub(crate) prizes: Vec<Prizes>,
    pub(crate) prizes_in: Vec<usize>,
    pub(crate) mulberries: Sectors,
}

impl Strategy {
    pub(crate) fn new(
        doctrine: &Doctrine,
        choices: &Choices,
        plan: Option<&PlanSpec>,
        board: &Board,
        side: Side,
        faults: &mut Diagnostics,
    ) -> Option<Strategy> {
        let map = &board.map;
        let mut vp: By<Sector, i64> = By::from_fn(|sector| map.vp[sector].into());
        for &sector in &map.objectives {
            vp[sector] = (vp[sector] * i64::from(choices.aim(&map.ids[sector.index()])) + 50).div_euclid(100);
        }
        let mut strategy = Strategy {
            side,
            threats: Threats::new(doctrine.posts.near.0, doctrine.posts.threat.0),
            doctrine: doctrine.clone(),
            shares: Shares::new(doctrine),
            outlooks: Outlooks::new(board, doctrine, side),
            raid: 10 * i64::from(board.stakes.awards.beach_raid) * doctrine.ground.raid.0 / 100,
            prizes: vec![Prizes::new(board, doctrine, Set::NONE, |sector| vp[sector])],
            prizes_in: vec![0; board.calendar.rounds.len()],
            mulberries: Set::NONE,
        };
        if let Some(plan) = plan {
            strategy.adopt(plan, board, faults)?;
        }
        Some(strategy)
    }

    fn adopt(&mut self, plan: &PlanSpec, board: &Board, faults: &mut Diagnostics) -> Option<()> {
        let map = &board.map;
        let last = board.calendar.last_round();
        let mulberries =
            faults.keep_all(plan.mulberries.iter().map(|name| mulberry_site(name, board, self.side)));
        let by_round = plan.aims.iter().map(|(round, names)| {
            let round = round.parse().ok().filter(|round| (1..=usize::from(last)).contains(round));
            let round =
                faults.keep(round.ok_or_else(|| names.place.error(format!("a round is from 1 to {last}"))));
            let aims = faults.keep_all(names.iter().map(|name| map.sector(name)));
            round.zip(aims)
        });
        for entry in by_round.collect::<Vec<_>>() {
            let (round, aims) = entry?;
            let aims = Sectors::from_iter(aims);
            let vp = |sector| match aims.has(sector) {
                true => i64::from(map.vp[sector]) + i64::from(plan.aim_vp),
                false => i64::from(map.vp[sector]) * i64::from(plan.others) / 100,
            };
            self.prizes_in[round] = self.prizes.len();
            self.prizes.push(Prizes::new(board, &self.doctrine, aims, vp));
        }
        self.mulberries = Sectors::from_iter(mulberries?);
        Some(())
    }
}

/// One plan may serve scenarios on parts of a map, so a sector that is not in play is let pass.
fn mulberry_site(name: &Name, board: &Board, side: Side) -> Result<Sector> {
    let map = &board.map;
    let sector = map.sector(name)?;
    let is_beach = side == ALLIED && (map.beaches.has(sector) || !map.all.has(sector));
    name.place.require(is_beach, "only the first side has Mulberries, and they go on beaches")?;
    Ok(sector)
}

impl Prizes {
    /// A plan's `aims` draw in full, fortified or not.
    fn new(board: &Board, doctrine: &Doctrine, aims: Sectors, vp: impl Fn(Sector) -> i64) -> Prizes {
        let map = &board.map;
        let Doctrine { ground, cuts, .. } = doctrine;
        let kinds =
            [(map.beaches, ground.beach), (map.entry_points, ground.entry_point), (map.ports, ground.port)];
        let extra =
            |sector| kinds.iter().filter(|(kind, _)| kind.has(sector)).map(|(_, worth)| worth.0).sum::<i64>();
        let worth = |sector| {
            let ease = if (map.fortified - aims).has(sector) { ground.fortified.0 } else { 100 };
            WORTH_OF_A_VP * vp(sector) * ease / 100 + extra(sector)
        };
        let draw = |prize: Sector, share: i64| {
            let mut by_distance = [extra(prize); MOST + 1];
            by_distance[1] = worth(prize) * share / 100;
            for steps in 2..=MOST {
                by_distance[steps] = by_distance[steps - 1] * ground.fade.0.min(99) / 100;
            }
            let distance = &board.lookups().distance[prize];
            By::from_fn(|sector| by_distance[usize::from(distance[sector]).min(MOST)] as i32)
        };
        let sectors = map.all.filter(|sector| worth(sector) > 0);
        let mut total = By::from_fn(|_| ground.any.0 as i32);
        let mut swings: Box<By<Sector, [By<Sector, i32>; 2]>> = Box::default();
        for prize in sectors {
            let while_enemys: By<Sector, i32> = draw(prize, ground.approach.0);
            let while_ours = draw(prize, ground.guard.0);
            total.add(&while_enemys);
            swings[prize] =
                [-1, 1].map(|sign| By::from_fn(|sector| sign * (while_ours[sector] - while_enemys[sector])));
        }
        let cut_off = By::from_fn(|sector| cuts.sector.0 + cuts.town.0 * vp(sector) / 5);
        Prizes { sectors, vp: By::from_fn(&vp), cut_off, draw: total, swings }
    }
}
