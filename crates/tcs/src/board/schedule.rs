//! The turns with their times and light, and the weather table.

use crate::spec::{Clock, Keyed, Spec, Time, WeatherSpec};
use sandtable_geometry::hex::LONGEST_SIGHT;
use sandtable_input::{At, Diagnostics, InputError, Place, Result, Roll};

const MOST_TURNS: u16 = 500;

/// The light of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Light {
    #[default]
    /// Only the weather limits sight.
    Day,
    /// At dawn and dusk, targets are harder to spot and to hit.
    Twilight,
    /// Sight is short unless a hex is lit, and movement is slower.
    Night,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub time: Time,
    /// Minutes from zero hour.
    elapsed: u32,
    pub light: Light,
    /// Whether weather is rolled.
    pub new_hour: bool,
    /// Minutes from the hour to the middle of the turn, which decides its weather.
    pub midpoint: u16,
}

#[derive(Clone, Debug)]
pub struct Weather {
    pub id: String,
    pub name: String,
    pub visibility: u8,
    /// The minutes that it lasts, and the weather that follows.
    pub gives_way: Option<(u16, u8)>,
}

#[derive(Debug)]
pub struct Schedule {
    /// From turn 0, which is all that precedes play and has the first turn's light.
    pub turns: Vec<Turn>,
    pub weather: Vec<Weather>,
    pub weather_dice: Roll,
    /// The weather for each outcome of those.
    pub weather_by_roll: Vec<u8>,
    pub best_visibility: u8,
    zero_hour: Time,
}

impl Schedule {
    pub fn new(spec: &Spec, faults: &mut Diagnostics) -> Option<Schedule> {
        let clock = &spec.clock;
        let table = &spec.weather;
        let zero_hour = clock.zero_hour.unwrap_or(clock.first_turn);
        let ordered = [clock.dawn, clock.day, clock.dusk, *clock.night].is_sorted();
        faults.keep(clock.night.place.require(ordered, "dawn, day, dusk and night must come in that order"));
        faults.keep(spec.spotting.night_visibility.within(1, LONGEST_SIGHT));
        let lengths = faults.keep_all([clock.day_minutes.within(1, 60), clock.night_minutes.within(1, 60)]);
        let turns = lengths.and_then(|_| faults.keep(turns(clock, zero_hour)));
        faults.keep(table.place.require(table.len() <= 64, "there may be at most 64 kinds of weather"))?;
        let weather = faults.keep_all((0..table.len()).map(|kind| Weather::new(table, kind)));
        let weather_by_roll = clock.weather_dice.faces().map(|roll| {
            let reached = (0..).zip(table.values()).filter(|(_, kind)| kind.from <= roll);
            let kind = reached.max_by_key(|(_, kind)| kind.from).map(|(kind, _)| kind);
            kind.ok_or_else(|| table.place.error(format!("no weather covers a roll of {roll}")))
        });
        let weather_by_roll = faults.keep(weather_by_roll.collect())?;
        let weather = weather?;
        Some(Schedule {
            turns: turns?,
            best_visibility: weather.iter().map(|kind| kind.visibility).max().unwrap_or(1),
            weather,
            weather_dice: clock.weather_dice,
            weather_by_roll,
            zero_hour,
        })
    }

    #[inline]
    pub fn last_turn(&self) -> u16 {
        self.turns.len() as u16 - 1
    }

    /// The first turn at or after a time: 0 if that is no later than the start, and one past the
    /// last if play ends before it.
    pub fn turn_at(&self, time: Time) -> u16 {
        let minutes = minutes_between(self.zero_hour, time);
        self.turns.partition_point(|turn| turn.elapsed < minutes) as u16
    }

    /// Reads a time that is a table's key, as minutes from zero hour and as a turn.
    pub fn keyed_time(&self, key: &str, place: &Place) -> Result<(u32, u16)> {
        let time = key.parse::<Time>().map_err(|cause| place.error(cause))?;
        Ok((minutes_between(self.zero_hour, time), self.turn_at(time)))
    }
}

impl Weather {
    fn new(table: &Keyed<WeatherSpec>, number: usize) -> Result<Weather> {
        let (id, kind) = table.get_index(number).expect("the caller counts the table");
        let gives_way = match (kind.minutes, &kind.then) {
            (Some(minutes), Some(then)) => Some((minutes, then.among("weather", table.keys())? as u8)),
            (None, None) => None,
            _ => return Err(kind.place.error("`minutes` and `then` go together")),
        };
        let is_shared = table.values().take(number).any(|earlier| earlier.from == kind.from);
        kind.place.require(!is_shared, format!("two kinds of weather start at a roll of {}", kind.from))?;
        Ok(Weather {
            id: id.clone(),
            name: kind.name.clone(),
            visibility: kind.visibility.within(1, LONGEST_SIGHT)?,
            gives_way,
        })
    }
}

/// From turn 0, for a clock whose lengths of turn have been checked.
fn turns(clock: &At<Clock>, zero_hour: Time) -> Result<Vec<Turn>> {
    let by_day = *clock.day_minutes;
    let by_night = *clock.night_minutes;
    let mut time = clock.first_turn;
    let mut turns = Vec::<Turn>::new();
    let mut elapsed = minutes_between(zero_hour, time);
    let count = clock.turns.as_ref().map(|turns| turns.within(1, MOST_TURNS)).transpose()?;
    let end = match (count, &clock.last_turn) {
        (None, None) => {
            let missing = InputError::missing("turns").or_at(&clock.place);
            return Err(missing.help("give `clock.turns`, or `clock.last_turn`"));
        }
        (None, Some(last)) => elapsed + minutes_between(time, last.value),
        (Some(_), _) => u32::MAX,
    };
    while count.is_none_or(|count| turns.len() < count.into()) && elapsed <= end {
        clock
            .place
            .require(turns.len() < MOST_TURNS.into(), format!("there may be at most {MOST_TURNS} turns"))?;
        let light = match time {
            _ if time < clock.dawn || time >= *clock.night => Light::Night,
            _ if time < clock.day || time >= clock.dusk => Light::Twilight,
            _ => Light::Day,
        };
        let length = if light == Light::Night { by_night - time.0 % by_night } else { by_day };
        let new_hour = turns.last().is_none_or(|last| last.time.0 / 60 != time.0 / 60);
        turns.push(Turn { time, elapsed, light, new_hour, midpoint: time.0 % 60 + length / 2 });
        time = Time((time.0 + length) % (24 * 60));
        elapsed += u32::from(length);
    }
    turns.insert(0, turns[0]);
    Ok(turns)
}

fn minutes_between(from: Time, to: Time) -> u32 {
    u32::from((to.0 + 24 * 60 - from.0) % (24 * 60))
}
