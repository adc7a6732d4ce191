//! A spreadsheet of real games, with whatever was noted of each.

use super::measure::{Measure, WINNER};
use super::situation::Situations;
use indexmap::IndexMap;
use sandtable_core::Layout;
use sandtable_input::{At, Diagnostics, Node, Record, Records, Request, Result, fold, is_slip};
use std::path::PathBuf;

const MOST_GAMES: usize = 2000;
const VARIANT_HEADINGS: [&str; 2] = ["variant", "variants"];
/// Columns that only tell the games apart.
const LABELS: [&str; 8] = ["playout", "id", "game", "no", "no.", "number", "date", "players"];
/// A heading that starts so was surely meant for us.
const OUR_PREFIXES: [&str; 3] = ["objective_", "steps_lost", "losses"];
/// What people write where they do not know.
const UNKNOWN: [&str; 9] = ["?", "_", "–", "—", "n/a", "na", "nan", "null", "unknown"];
/// What they write for a game with no variant.
const NO_VARIANT: [&str; 8] = ["none", "base", "standard", "no", "_", "–", "—", "n/a"];

/// One real game.
pub(super) struct Game {
    pub line: usize,
    pub situation: usize,
    /// By the place of each measure that was noted.
    pub noted: IndexMap<usize, f64>,
    /// Its VP would give another result, unless a rule ended it early.
    pub is_at_odds: bool,
}

#[derive(Default)]
pub(super) struct Playtests {
    pub games: Vec<Game>,
    /// The headings that mean nothing to the scenario.
    pub unread: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl Playtests {
    pub fn read(path: &str, situations: &mut Situations) -> Result<Playtests> {
        let Records { files, headings, rows } = Records::read(path, WINNER)?;
        let top = &headings[0].place;
        top.require(rows.len() <= MOST_GAMES, format!("there may be at most {MOST_GAMES} games"))?;
        let variants = headings.iter().position(|heading| VARIANT_HEADINGS.contains(&fold(heading).as_str()));
        let mut by_variants: IndexMap<Vec<String>, usize> = IndexMap::new();
        let mut placed = Vec::new();
        for row in &rows {
            let cell = variants.and_then(|at| row.cells[at].clone()).transpose()?;
            let names =
                cell.as_ref().map(|cell| variant_names(cell, situations)).transpose()?.unwrap_or_default();
            if !by_variants.contains_key(&names) {
                let request = names.iter().fold(situations.request.clone(), Request::variant);
                by_variants.insert(names.clone(), situations.add_from(&request, &row.place)?);
            }
            placed.push(by_variants[&names]);
        }

        let layouts: Vec<&Layout> =
            situations.all.iter().map(|situation| situation.simulation.layout()).collect();
        let mut columns: Vec<(usize, Measure)> = Vec::new();
        let mut unread = Vec::new();
        for (at, heading) in headings.iter().enumerate().filter(|&(at, _)| Some(at) != variants) {
            match measure_for(heading, &layouts)? {
                Some(measure) => {
                    let is_new = columns.iter().all(|(_, other)| *other != measure);
                    heading
                        .place
                        .require(is_new, format!("two columns are for `{}`", measure.name(layouts[0])))?;
                    columns.push((at, measure));
                }
                None if LABELS.contains(&fold(heading).as_str()) => {}
                None => unread.push(heading.value.clone()),
            }
        }
        let games =
            rows.iter().zip(placed).map(|(row, situation)| Game::read(row, &columns, situation, situations));
        let games: Vec<Game> = Diagnostics::gather(games)?.into_iter().flatten().collect();
        top.require(!games.is_empty(), "there are no games under these headings")?;
        Ok(Playtests { games, unread, files })
    }
}

/// In the scenario's own spelling and order.
fn variant_names(cell: &Node, situations: &Situations) -> Result<Vec<String>> {
    let header = &situations.base().inputs().header;
    let known: Vec<&String> = header.patches().collect();
    let text = cell.as_setting();
    let mut places = Vec::new();
    for name in text.split(['+', ',', ';', '&']).map(str::trim).filter(|name| !name.is_empty()) {
        match (At { value: name.to_owned(), place: cell.place.clone() }).among("variant", &known) {
            Err(_) if NO_VARIANT.contains(&fold(name).as_str()) => {}
            found => places.push(found?),
        }
    }
    places.sort_unstable();
    places.dedup();
    Ok(places.into_iter().map(|at| known[at].clone()).collect())
}

/// `None` for a column of the user's own. One that looks like a slip for one of ours is an error.
fn measure_for(heading: &At<String>, layouts: &[&Layout]) -> Result<Option<Measure>> {
    let found = layouts.iter().map(|layout| Measure::headed(layout, heading)).reduce(Result::or);
    let Some(Err(error)) = found else { return found.transpose() };
    let folded = fold(heading);
    let spellings = Measure::spellings(layouts[0]).into_iter().map(|(spelling, _)| spelling);
    let mut long = spellings.chain([VARIANT_HEADINGS[0].to_owned()]).filter(|spelling| spelling.len() > 4);
    let is_ours = OUR_PREFIXES.iter().any(|prefix| folded.starts_with(prefix))
        || long.any(|spelling| is_slip(heading, &spelling));
    if !is_ours || LABELS.contains(&folded.as_str()) {
        return Ok(None);
    }
    let help = error.advice().unwrap_or_default();
    Err(error
        .help(format!("{help} (the heading of a column of your own notes starts with `#`)"))
        .or_at(&heading.place))
}

impl Game {
    /// `None` for a row that notes nothing, such as that of a game which is only planned.
    fn read(
        row: &Record,
        columns: &[(usize, Measure)],
        at: usize,
        situations: &mut Situations,
    ) -> Result<Option<Game>> {
        let situation = &mut situations.all[at];
        let mut noted = IndexMap::new();
        let mut has_winner = false;
        for (column, measure) in columns {
            let Some(cell) = row.cells[*column].clone().transpose()? else { continue };
            has_winner |= *measure == Measure::column(WINNER);
            if UNKNOWN.contains(&fold(&cell.as_setting()).as_str()) {
                continue;
            }
            let gauge = measure.gauge(situation.simulation.layout());
            let gauge = gauge.ok_or_else(|| {
                cell.place.error("this game's variants have no such column").help("leave it blank")
            })?;
            let value = gauge.parse(&cell)?;
            noted.insert(situation.include(measure.clone()), value);
        }
        if noted.is_empty() {
            return Ok(None);
        } else if !has_winner {
            let help =
                "write `?` if that is not known; a row that is no game, such as a total, starts with `##`";
            return Err(row.place.error("this game has no winner").help(help));
        }
        let spelt = |name: &str| {
            let measure = situation.measures.iter().position(|measure| *measure == Measure::column(name))?;
            Some(situation.gauge(measure).spell(*noted.get(&measure)?))
        };
        let layout = situation.simulation.layout();
        if let Some((winner, level)) = spelt(WINNER).zip(spelt("level")) {
            let fits =
                layout.levels.iter().any(|own| level == own.name && winner == layout.winner_id(own.winner));
            row.place.require(fits, format!("the winner {winner} does not go with the level {level}"))?;
        }
        let by_vp = spelt("vp").and_then(|vp| layout.level_of(vp.as_f64()? as i32));
        let is_at_odds =
            spelt(WINNER).zip(by_vp).is_some_and(|(winner, level)| winner != layout.winner_id(level.winner));
        noted.sort_keys();
        Ok(Some(Game { line: row.line, situation: at, noted, is_at_odds }))
    }
}
