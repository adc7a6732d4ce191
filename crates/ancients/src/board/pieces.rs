//! The units and leaders, each with the figures of its type and its special properties.

use super::{Army, Map, SIDE_IDS};
use crate::hex::Hex;
use crate::orders::{Piece, Pieces};
use crate::spec::{Arm, Charts, Class, Entrants, Ground, SideSpec, Special, UnitType};
use sandtable_core::{Diagnostics, Side, find};
use sandtable_geometry::Id;
use sandtable_input::{At, Name, Result};

const MOST_PIECES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Profile {
    pub side: Side,
    pub start: Hex,
    /// Its type's place in the chart. A leader has none.
    pub kind: Option<usize>,
    /// Its place among the layout's formations.
    pub formation: u8,
    pub class: Class,
    pub arm: Arm,
    pub blocks: u8,
    pub moves: u8,
    pub march: u8,
    pub charge: u8,
    pub dice: u8,
    pub reply_dice: u8,
    pub elephant_dice: u8,
    pub swords: bool,
    pub helmets_hit: bool,
    /// 0 if it does not fire.
    pub range: u8,
    /// When it has stood still, and when it has moved up to `fire_moves`.
    pub fire: [u8; 2],
    pub fire_moves: u8,
    pub retreat: u8,
    pub evades: Pieces,
    pub can_be_fresh: bool,
    pub ignores_flags: u8,
    pub ignores_swords: u8,
    pub is_machine: bool,
    /// It only ever retreats.
    pub is_fixed: bool,
    /// A leader's: what he adds in close combat and to I Am Spartacus, and the Move of foot that start with him.
    pub bonus_dice: u8,
    pub spartacus_dice: u8,
    pub leads_foot: u8,
}

impl Profile {
    fn of_unit(kind: usize, chart: &UnitType, charts: &Charts) -> Profile {
        Profile {
            kind: Some(kind),
            class: chart.class,
            arm: chart.arm,
            blocks: chart.blocks.0,
            moves: chart.moves.0,
            march: chart.march.unwrap_or_default().0,
            charge: chart.charge.unwrap_or_default().0,
            dice: chart.dice.0,
            reply_dice: chart.reply_dice.unwrap_or(chart.dice).0,
            elephant_dice: chart.elephant_dice.unwrap_or(chart.dice).0,
            swords: chart.swords,
            range: chart.range.unwrap_or_default().0,
            fire: charts.fire.map(|dice| dice.0),
            retreat: chart.retreat.0,
            can_be_fresh: chart.fresh,
            ignores_swords: chart.ignore_swords.unwrap_or_default().0,
            is_machine: chart.machine,
            ..Profile::default()
        }
    }

    pub fn is_leader(&self) -> bool {
        self.arm == Arm::Leader
    }

    pub fn is_light_foot(&self) -> bool {
        self.arm == Arm::Foot && self.class == Class::Light
    }

    /// The distance from the enemy at which it does its best.
    pub fn closest(&self) -> u8 {
        if self.swords { 1 } else { self.range.max(1) }
    }

    /// Cavalry and chariots, which elephants frighten.
    pub fn has_horses(&self) -> bool {
        matches!(self.arm, Arm::Cavalry | Arm::Chariot)
    }

    pub fn battles_on_entering(&self, ground: &Ground) -> bool {
        match ground.battle_on_entry {
            None => true,
            Some(Entrants::Foot) => self.arm == Arm::Foot,
            Some(Entrants::LightFoot) => self.is_light_foot() || self.charge > 0,
        }
    }

    fn take_on(&mut self, special: &Special) {
        let add = |own: &mut u8, more: Option<u8>| *own = own.saturating_add(more.unwrap_or(0)).min(9);
        add(&mut self.ignores_flags, special.ignore_flags.map(|flags| flags.0));
        add(&mut self.ignores_swords, special.ignore_swords.map(|swords| swords.0));
        add(&mut self.bonus_dice, special.bonus_dice.map(|dice| dice.0));
        add(&mut self.spartacus_dice, special.spartacus_dice.map(|dice| dice.0));
        self.helmets_hit |= special.helmets_hit == Some(true);
        self.range = special.range.map_or(self.range, |range| range.0);
        self.march = special.march.map_or(self.march, |march| march.0);
        self.fire = special.fire.map_or(self.fire, |dice| dice.map(|dice| dice.0));
        match special.moves {
            Some(moves) if self.is_leader() => self.leads_foot = moves.0,
            Some(moves) => {
                self.moves = moves.0;
                self.is_fixed = moves.0 == 0;
            }
            None => {}
        }
    }
}

pub(crate) struct Roster {
    pub profiles: [Profile; MOST_PIECES],
    /// By piece: its key in a position, what the log calls it, and the name of its type.
    pub ids: Vec<String>,
    pub names: Vec<String>,
    pub types: Vec<String>,
    pub of: [Pieces; 2],
    pub units: Pieces,
    pub leaders: Pieces,
    pub foot: Pieces,
    pub missiles: Pieces,
    pub by_class: [Pieces; 3],
}

/// A side's pieces, in an order that does not depend on that of the file.
fn muster(
    side: Side,
    spec: &At<SideSpec>,
    charts: &Charts,
    map: &Map,
    faults: &mut Diagnostics,
) -> Vec<(Profile, Name)> {
    let mut listed = Vec::new();
    for (code, hexes) in &spec.units {
        let kind = find("type of unit", code, charts.units.keys()).map_err(|error| error.or_at(&hexes.place));
        let Some(kind) = faults.keep(kind) else { continue };
        listed.extend(hexes.iter().map(|name| (Profile::of_unit(kind, &charts.units[kind], charts), name)));
    }
    faults.keep(
        spec.place
            .require(spec.units.values().any(|hexes| !hexes.is_empty()), "a side needs at least one unit"),
    );
    let leader = Profile { moves: charts.leader_move.0, ..Profile::default() };
    listed.extend(spec.leaders.iter().map(|name| (leader, name)));
    let placed = |(profile, name): (Profile, &Name)| {
        let start = faults.keep(Hex::read(name))?;
        let open = map.passable - map.barred_to_machines.when(profile.is_machine);
        faults
            .keep(name.place.require(open.has(start), format!("it cannot stand in the terrain of {start}")));
        Some((Profile { side, start, ..profile }, name.clone()))
    };
    let mut pieces: Vec<_> = listed.into_iter().filter_map(placed).collect();
    pieces.sort_by_key(|(profile, _)| (profile.is_leader(), profile.kind, profile.start.index()));
    pieces
}

impl Roster {
    pub(super) fn new(
        sides: [&At<SideSpec>; 2],
        charts: &Charts,
        map: &Map,
        armies: &[Army; 2],
        faults: &mut Diagnostics,
    ) -> Roster {
        let mut pieces = Side::BOTH.map(|side| muster(side, sides[side], charts, map, faults)).concat();
        if let Some((_, name)) = pieces.get(MOST_PIECES) {
            faults.fault(
                name.place.error(format!("there may be at most {MOST_PIECES} units and leaders in all")),
            );
            pieces.truncate(MOST_PIECES);
        }
        let mut profiles = [Profile::default(); MOST_PIECES];
        let (mut ids, mut names, mut types) = (Vec::new(), Vec::new(), Vec::new());
        let mut formation = 0;
        for (at, &(profile, ref name)) in pieces.iter().enumerate() {
            let Profile { side, start, kind, .. } = profile;
            let clashes = |other: &Profile| {
                other.start == start && (other.side != side || other.is_leader() == profile.is_leader())
            };
            let cause = format!("{start} is taken: a hex holds one unit and one leader, of one side");
            faults.keep(name.place.require(!profiles[..at].iter().any(clashes), cause));
            let is_new = profiles[..at].last().is_some_and(|last| (last.side, last.kind) != (side, kind));
            formation += u8::from(is_new && kind.is_some());
            profiles[at] = Profile { formation, ..profile };
            let chart = kind.and_then(|kind| charts.units.get_index(kind));
            let (code, noun) = chart.map_or(("leader", "leader"), |(code, chart)| (code, &chart.name));
            ids.push(format!("{}_{code}_{start}", SIDE_IDS[side]).to_lowercase());
            names.push(format!("{} {noun} ({start})", armies[side].name));
            types.push(noun.to_owned());
        }
        let all: Pieces = (0..pieces.len()).map(Piece::new).collect();
        let those = |is_one: &dyn Fn(&Profile) -> bool| all.filter(|piece| is_one(&profiles[piece]));
        let units = those(&|profile| !profile.is_leader());
        let mut roster = Roster {
            of: Side::BOTH.map(|side| those(&|profile| profile.side == side)),
            leaders: all - units,
            foot: those(&|profile| profile.arm == Arm::Foot),
            missiles: Pieces::NONE,
            by_class: [0, 1, 2].map(|class| units & those(&|profile| profile.class as u8 == class)),
            units,
            profiles,
            ids,
            names,
            types,
        };
        roster.add_evasion(charts, faults);
        Side::BOTH.into_iter().for_each(|side| roster.add_specials(side, sides[side], charts, faults));
        roster.missiles = units.filter(|unit| roster.profiles[unit].range > 0);
        roster
    }

    fn of_type(&self, code: &Name, charts: &Charts) -> Result<Pieces> {
        let kind = code.among("type of unit", charts.units.keys())?;
        Ok(self.units.filter(|unit| self.profiles[unit].kind == Some(kind)))
    }

    fn add_evasion(&mut self, charts: &Charts, faults: &mut Diagnostics) {
        for (kind, chart) in charts.units.values().enumerate() {
            let named = |name: &Name| match name.to_lowercase().as_str() {
                "all" => Ok(self.units),
                "foot" => Ok(self.foot),
                _ => self.of_type(name, charts),
            };
            let evades =
                faults.keep_all(chart.evades.iter().map(named)).into_iter().flatten().flatten().collect();
            self.profiles
                .iter_mut()
                .filter(|profile| profile.kind == Some(kind))
                .for_each(|profile| profile.evades = evades);
        }
    }

    /// The pieces that a special is for.
    fn selected(&self, side: Side, special: &At<Special>, charts: &Charts) -> Result<Pieces> {
        let on = |among: Pieces, noun: &str, name: &Name| {
            let hex = Hex::read(name)?;
            let found = (among & self.of[side]).filter(|piece| self.profiles[piece].start == hex);
            name.place.require(found.any(), format!("this side has no {noun} on {hex}")).map(|()| found)
        };
        let found = match (&special.units, &special.types, &special.leaders) {
            (Some(hexes), None, None) => {
                Diagnostics::gather(hexes.iter().map(|hex| on(self.units, "unit", hex)))
            }
            (None, Some(codes), None) => {
                Diagnostics::gather(codes.iter().map(|code| self.of_type(code, charts)))
            }
            (None, None, Some(hexes)) => {
                Diagnostics::gather(hexes.iter().map(|hex| on(self.leaders, "leader", hex)))
            }
            _ => Err(special.place.error("a special needs just one of `units`, `types` and `leaders`")),
        }?;
        let for_leaders = special.bonus_dice.or(special.spartacus_dice).is_some();
        let for_units = special.ignore_flags.or(special.ignore_swords).is_some()
            || special.helmets_hit.is_some()
            || special.range.is_some()
            || special.fire.is_some()
            || special.march.is_some();
        match special.leaders {
            Some(_) => special
                .place
                .require(!for_units, "a leader can have only `bonus_dice`, `move` and `spartacus_dice`"),
            None => {
                special.place.require(!for_leaders, "`bonus_dice` and `spartacus_dice` are for `leaders`")
            }
        }?;
        Ok(found.into_iter().flatten().collect::<Pieces>() & self.of[side])
    }

    /// Those for single pieces lie over those for types, whatever their order.
    fn add_specials(&mut self, side: Side, spec: &SideSpec, charts: &Charts, faults: &mut Diagnostics) {
        let (general, single): (Vec<_>, Vec<_>) =
            spec.special.iter().partition(|special| special.types.is_some());
        let mut own_fire = Vec::new();
        for special in general.into_iter().chain(single) {
            for piece in faults.keep(self.selected(side, special, charts)).into_iter().flatten() {
                self.profiles[piece].take_on(special);
                own_fire.extend(special.fire.map(|_| (piece, &special.place)));
            }
        }
        self.of[side].iter().for_each(|piece| self.profiles[piece].fire_moves = self.profiles[piece].moves);
        for (piece, place) in own_fire {
            self.profiles[piece].fire_moves = 1;
            faults.keep(place.require(self.profiles[piece].range > 0, "a unit with `fire` needs a `range`"));
        }
    }

    pub fn all(&self) -> Pieces {
        self.units | self.leaders
    }
}
