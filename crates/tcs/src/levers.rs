//! What a scenario's designer might edit: its length, arrivals, units, shells, mines and VP.

use crate::spec::Time;
use sandtable_core::Side;
use sandtable_input::{Dial, Levers, Node, UnitLine, fold};

const MINUTES_A_DAY: u16 = 24 * 60;

pub fn find(levers: &mut Levers) {
    // It prevails over any `last_turn`.
    levers.turns("clock.turns", &|turns| turns.to_string());
    for force in levers.entries("forces") {
        timings(levers, &force);
        units(levers, &force);
    }
    for side in Side::BOTH {
        stocks(levers, side);
    }
    for objective in levers.entries("objectives") {
        worth(levers, &objective);
    }
    levers.objective("scoring.exit.vp", "the exit");
    levers.thresholds("victory");
}

fn text(levers: &Levers, path: &str) -> Option<String> {
    levers.scenario.at(path).map(Node::as_setting)
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// The first turn at or after the time at a path. It is one past the last if play ends before then.
fn turn_at(levers: &Levers, path: &str) -> Option<i32> {
    let time = |path: &str| levers.scenario.at(path)?.read::<Time>().ok();
    let zero_hour = time("clock.zero_hour").or(time("clock.first_turn"))?;
    let elapsed = |time: Time| (time.0 + MINUTES_A_DAY - zero_hour.0) % MINUTES_A_DAY;
    let wanted = elapsed(time(path)?);
    let times = levers.layout.turns[1..].iter().filter_map(|label| label.parse().ok());
    Some(1 + times.take_while(|&time| elapsed(time) < wanted).count() as i32)
}

/// When a force arrives, and when its first op sheet may be drawn.
fn timings(levers: &mut Levers, force: &str) {
    let layout = levers.layout;
    let last = levers.last_turn();
    let name = levers.name(force);
    let spell = |turn: i32| layout.turns[turn.min(last) as usize].clone();
    let arrives = format!("{force}.arrives");
    let enters = ["enters", "enters_by"].iter().any(|key| text(levers, &format!("{force}.{key}")).is_some());
    // A force that enters has no hexes given, or else it cannot be made late.
    let can_wait = enters && lines(levers, force).iter().all(|line| line.hex.is_none());
    if let Some(now) = turn_at(levers, &arrives).or(can_wait.then_some(1)) {
        levers.arrival(&arrives, &name, now, &spell);
    }
    let orders_from = format!("{force}.orders_from");
    if let Some(now) = turn_at(levers, &orders_from) {
        levers.dial(Dial {
            now,
            range: 1..=now.max(last),
            size: 0.5 / f64::from(last),
            set: &|turn| vec![(orders_from.clone(), spell(turn))],
            words: &|turn| format!("Allow {name} an op sheet from turn {turn}, not {now}"),
        });
    }
}

/// A force's units, whether they are a table or a list.
fn lines(levers: &Levers, force: &str) -> Vec<UnitLine> {
    let Some(units) = levers.scenario.at(&format!("{force}.units")) else { return Vec::new() };
    let in_table = |(counter, count): (&str, &Node)| {
        Some(UnitLine { count: count.read().ok()?, counter: counter.to_owned(), ..UnitLine::default() })
    };
    match units.entries().next() {
        Some(_) => units.entries().filter_map(in_table).collect(),
        None => units.read().unwrap_or_default(),
    }
}

/// A dial for each kind of counter in a force. An order of battle grows with it.
fn units(levers: &mut Levers, force: &str) {
    let name = levers.name(force);
    let lines = lines(levers, force);
    let formation = text(levers, &format!("{force}.formation"));
    let Some(share) = share_of_a_unit(levers, force, formation.as_deref()) else { return };
    let mut kinds: Vec<String> = lines.iter().map(|line| fold(&line.counter)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    for kind in kinds {
        let now: i32 =
            lines.iter().filter(|line| fold(&line.counter) == kind).map(|line| i32::from(line.count)).sum();
        let cell = format!("{force}.units.{kind}");
        let is_table = levers.number(&cell).is_some();
        let establishment =
            formation.as_ref().map(|formation| format!("formations.{formation}.units.{kind}"));
        let establishment = establishment.and_then(|path| Some((levers.number(&path)?, path)));
        let set = |count: i32| {
            let own = match is_table {
                true => (cell.clone(), count.to_string()),
                false => (format!("{force}.units"), spelt(&with_count(&lines, &kind, count - now))),
            };
            let grown = establishment.iter().filter(|_| count > now);
            let grown = grown.map(|(held, path)| (path.clone(), (held + count - now).to_string()));
            std::iter::once(own).chain(grown).collect()
        };
        let counter =
            text(levers, &format!("counters.{kind}.name")).unwrap_or_else(|| kind.replace('_', " "));
        levers.dial(Dial {
            now,
            range: 0..=(2 * now + 3).min(now.max(u8::MAX.into())),
            size: share,
            set: &set,
            words: &|count| format!("Give {name} {count} of {counter}, not {now}"),
        });
    }
}

/// One counter's share of all those of a force's side.
fn share_of_a_unit(levers: &Levers, force: &str, formation: Option<&str>) -> Option<f64> {
    let owner = formation.map_or(force.to_owned(), |formation| format!("formations.{formation}"));
    let id = text(levers, &format!("{owner}.side"))?;
    let layout = levers.layout;
    let side = sandtable_input::find("side", &id, layout.sides.iter().map(|side| &side.id)).ok()?;
    let counters = layout
        .units
        .iter()
        .filter(|unit| unit.steps > 0 && layout.forces[unit.force].side == Side::BOTH[side]);
    Some(1.0 / counters.count().max(1) as f64)
}

/// The lines with so many more of a kind, or fewer. They join its last line, and leave from the last backward.
fn with_count(lines: &[UnitLine], kind: &str, mut change: i32) -> Vec<UnitLine> {
    let mut lines = lines.to_vec();
    for line in lines.iter_mut().rev().filter(|line| fold(&line.counter) == kind) {
        let before = i32::from(line.count);
        let after = (before + change).clamp(0, u8::MAX.into());
        change -= after - before;
        line.count = after as u8;
        if after < before {
            line.lost = (i32::from(line.lost) * after / before) as u8;
        }
    }
    lines.retain(|line| line.count > 0);
    lines
}

/// As `--set` takes a list.
fn spelt(lines: &[UnitLine]) -> String {
    let spell = |line: &UnitLine| {
        let mut words = vec![line.count.to_string(), line.counter.clone()];
        words.extend(line.hex.iter().map(|hex| format!("at {}", hex.replace(',', "."))));
        words.extend((line.lost > 0).then(|| format!("-{}", line.lost)));
        words.extend(line.states.iter().cloned());
        words.join(" ")
    };
    lines.iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// Each stock of shells that a side has or is sent, and its minefields.
fn stocks(levers: &mut Levers, side: Side) {
    let label = &levers.layout.sides[side];
    let own = format!("sides.{}", label.id);
    let deliveries = levers.entries(&format!("{own}.resupply"));
    let deliveries =
        deliveries.iter().map(|path| (path.clone(), format!(" in the delivery at {}", last_key(path))));
    for (table, when) in std::iter::once((format!("{own}.ammunition"), String::new())).chain(deliveries) {
        for calibre in levers.entries(&table) {
            for (key, shell) in [("he", "HE"), ("smoke", "smoke"), ("illum", "illumination")] {
                let path = format!("{calibre}.{key}");
                if levers.number(&path).is_some_and(|rounds| rounds > 0) {
                    let calibre = last_key(&calibre).replace('_', ".");
                    levers.stock(&path, &format!("{} {calibre} {shell} rounds{when}", label.name));
                }
            }
        }
    }
    levers.stock(&format!("{own}.minefields"), &format!("{} minefields", label.name));
}

/// What an objective pays, at the end or by the turn, to the first side or to each.
fn worth(levers: &mut Levers, objective: &str) {
    let layout = levers.layout;
    let Some(label) = layout.objectives.iter().find(|label| label.id == last_key(objective)) else { return };
    let name = &label.name;
    for (key, when) in [("vp", ""), ("each_turn", ", each turn,")] {
        levers.objective(&format!("{objective}.{key}"), &format!("{name}{when}"));
        for side in &layout.sides {
            levers.objective(
                &format!("{objective}.{key}.{}", side.id),
                &format!("{name} for {}{when}", side.name),
            );
        }
    }
    // One that says nothing is worth 1.
    if ["vp", "each_turn"].iter().all(|key| levers.scenario.at(&format!("{objective}.{key}")).is_none()) {
        levers.dial(Dial {
            now: 1,
            range: 0..=5,
            size: 1.0 / f64::from((layout.vp.most - layout.vp.least).max(1)),
            set: &|vp| vec![(format!("{objective}.vp"), vp.to_string())],
            words: &|vp| format!("Make {name} worth {vp} VP, not 1"),
        });
    }
}
