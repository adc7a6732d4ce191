//! Policies from outside the crate, through its public API alone.

use sandtable_core::{Dice, MakePolicy, Side};
use sandtable_firestorm::{Arrow, Firestorm, Force, Id, Move, Policy, Sector, Sectors, UnitId, Units, View};
use sandtable_input::{PlugIn, Request};
use sandtable_testkit::{Batch, Harness, Simulation, Summary, changed};

static HARNESS: Harness<Firestorm> = Harness::new(sandtable_firestorm::entry);

const SIDES: [&str; 2] = ["allied", "german"];

/// An audited batch with `maker`'s policy, which is called `outside`, on offer.
fn play(maker: Box<MakePolicy<Firestorm>>, changes: &str, threads: usize) -> Result<Summary, String> {
    run(maker, changes, &Batch::new(40).with_audit(true).with_threads(threads))
}

fn run(maker: Box<MakePolicy<Firestorm>>, changes: &str, batch: &Batch) -> Result<Summary, String> {
    let mut registry = HARNESS.registry().clone();
    registry.plug_ins.push(PlugIn::new::<Firestorm>("outside", maker));
    let request = changed(Request::new("overlord/us-sector").variant("invasion-option-1"), changes);
    Simulation::load(&request, &registry).unwrap().run(batch).map_err(|error| error.to_string())
}

fn best() -> Summary {
    play(Box::new(|start| start.best), "", 1).unwrap()
}

/// Leaves all to its fallback.
#[derive(Clone)]
struct Absent<'a>(Box<dyn Policy + 'a>);

impl Policy for Absent<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut *self.0
    }
}

/// Makes every decision itself, at random among the legal ones.
#[derive(Clone)]
struct Independent(Side);

impl Policy for Independent {
    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        dice.pick(&view.arrows(self.0, targets).collect::<Vec<_>>())
    }

    fn commit(&mut self, view: View, arrow: Arrow, _: Option<i32>, dice: &mut Dice) -> Force {
        dice.pick(&view.forces(arrow, self.0)).unwrap()
    }

    fn retreat(&mut self, _: View, _: Sector, refuges: Sectors, dice: &mut Dice) -> Option<Sector> {
        refuges.pick(dice)
    }

    fn advance(&mut self, view: View, _: Sector, to: Sector, fought: Units, _: &mut Dice) -> Units {
        fought.iter().take(view.advance_limit(self.0, to).into()).collect()
    }

    fn exploit(&mut self, view: View, units: Units, targets: Sectors, dice: &mut Dice) -> Option<Move> {
        let unit = units.filter(|unit| view.can_pay_to_exploit(self.0, unit)).pick(dice)?;
        let to = (view.neighbours(view.sector_of(self.0, unit)?) & targets).pick(dice)?;
        Some(Move { unit, to })
    }

    fn site_mulberry(&mut self, _: View, beaches: Sectors, dice: &mut Dice) -> Option<Sector> {
        beaches.pick(dice)
    }

    fn land(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        view.afloat().iter().find_map(|unit| Some(Move { unit, to: view.landing_beaches(unit).pick(dice)? }))
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let unit = view.unmoved(self.0).pick(dice)?;
        let from = view.sector_of(self.0, unit)?;
        let to = view.reach(self.0, from).without(from).filter(|to| view.room(self.0, to) > 0).pick(dice)?;
        Some(Move { unit, to })
    }
}

/// Makes about half of the attacks and moves itself, so that its fallback meets positions that it did not plan.
#[derive(Clone)]
struct Meddler<'a> {
    own: Independent,
    rest: Absent<'a>,
}

impl Policy for Meddler<'_> {
    fn fallback(&mut self) -> &mut dyn Policy {
        &mut self.rest
    }

    fn attack(&mut self, view: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        if dice.chance(50) {
            self.own.attack(view, targets, dice)
        } else {
            self.rest.attack(view, targets, dice)
        }
    }

    fn next_move(&mut self, view: View, dice: &mut Dice) -> Option<Move> {
        let own = if dice.chance(50) { self.own.next_move(view, dice) } else { None };
        own.or_else(|| self.rest.next_move(view, dice))
    }
}

/// Names any unit and any sector, whether the scenario has them or not.
#[derive(Clone)]
struct Careless {
    side: Side,
    /// In percent: how often it gives another landing or move when it is asked.
    persistence: u8,
}

fn any<T: Id>(dice: &mut Dice) -> T {
    T::new(dice.below(64) as usize)
}

impl Careless {
    fn any_move(&self, dice: &mut Dice) -> Option<Move> {
        dice.chance(self.persistence).then(|| Move { unit: any(dice), to: any(dice) })
    }
}

impl Policy for Careless {
    fn attack(&mut self, _: View, targets: Sectors, dice: &mut Dice) -> Option<Arrow> {
        Some(Arrow { attacker: self.side, from: Some(any(dice)), to: targets.pick(dice)? })
    }

    fn commit(&mut self, _: View, _: Arrow, _: Option<i32>, dice: &mut Dice) -> Force {
        Force { units: Units::only(any::<UnitId>(dice)), air: dice.chance(50), cruiser: dice.chance(50) }
    }

    fn retreat(&mut self, _: View, _: Sector, _: Sectors, dice: &mut Dice) -> Option<Sector> {
        Some(any(dice))
    }

    fn advance(&mut self, _: View, _: Sector, _: Sector, _: Units, _: &mut Dice) -> Units {
        Units::ALL
    }

    fn exploit(&mut self, _: View, _: Units, _: Sectors, dice: &mut Dice) -> Option<Move> {
        self.any_move(dice)
    }

    fn site_mulberry(&mut self, _: View, _: Sectors, dice: &mut Dice) -> Option<Sector> {
        Some(any(dice))
    }

    fn land(&mut self, _: View, dice: &mut Dice) -> Option<Move> {
        self.any_move(dice)
    }

    fn next_move(&mut self, _: View, dice: &mut Dice) -> Option<Move> {
        self.any_move(dice)
    }
}

#[test]
fn a_policy_that_leaves_all_to_its_fallback_plays_as_best() {
    let absent = play(Box::new(|start| Box::new(Absent(start.best))), "allied:outside german:outside", 2);
    assert_eq!(absent.unwrap().fingerprint, best().fingerprint);
}

#[test]
fn a_policy_with_no_fallback_makes_every_decision_and_is_the_same_on_any_thread() {
    let best = best();
    for side in SIDES {
        let [alone, shared] = [1, 2].map(|threads| {
            play(Box::new(|start| Box::new(Independent(start.side))), &format!("{side}:outside"), threads)
                .unwrap()
        });
        assert_eq!(alone.refused_orders[side], 0);
        assert_eq!(alone.fingerprint, shared.fingerprint);
        assert_ne!(alone.fingerprint, best.fingerprint);
        assert_ne!(alone.input_hash, best.input_hash);
    }
}

#[test]
fn a_fallback_gives_legal_orders_between_those_of_its_policy() {
    let maker: Box<MakePolicy<Firestorm>> =
        Box::new(|start| Box::new(Meddler { own: Independent(start.side), rest: Absent(start.best) }));
    let summary = play(maker, "allied:outside german:outside rulings.stacking=1", 1).unwrap();
    assert_eq!(SIDES.map(|side| summary.refused_orders[side]), [0, 0]);
}

#[test]
fn illegal_orders_are_refused_and_counted_for_the_side_that_gave_them() {
    for side in SIDES {
        let maker: Box<MakePolicy<Firestorm>> =
            Box::new(|start| Box::new(Careless { side: start.side, persistence: 90 }));
        let summary = play(maker, &format!("{side}:outside"), 1).unwrap();
        assert_eq!(SIDES.map(|other| summary.refused_orders[other] > 0), SIDES.map(|other| other == side));
    }
}

#[test]
fn the_same_orders_are_refused_when_nobody_watches() {
    for side in SIDES {
        let [watched, unwatched] = [true, false].map(|audit| {
            let maker: Box<MakePolicy<Firestorm>> =
                Box::new(|start| Box::new(Careless { side: start.side, persistence: 90 }));
            run(maker, &format!("{side}:outside"), &Batch::new(40).with_audit(audit)).unwrap()
        });
        assert!(unwatched.refused_orders[side] > 0);
        assert_eq!(unwatched.refused_orders[side], watched.refused_orders[side]);
        assert_eq!(unwatched.fingerprint, watched.fingerprint);
    }
}

#[test]
fn a_policy_that_never_stops_giving_orders_is_an_error() {
    for side in SIDES {
        let maker: Box<MakePolicy<Firestorm>> =
            Box::new(|start| Box::new(Careless { side: start.side, persistence: 100 }));
        let error = play(maker, &format!("{side}:outside"), 1).err().unwrap();
        assert!(error.contains("stuck"), "{error}");
    }
}
