//! A playout as the data that `viewer.js` reads. Its long lists are rows with no keys, to be short.

use crate::charts;
use indexmap::IndexSet;
use sandtable_core::record::{Change, Gesture};
use sandtable_core::scene::{MapKind, Point, Scene};
use sandtable_core::{Description, Side};
use sandtable_study::Replay;
use sandtable_study::why::{ChanceTrack, TrackPoint};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    scenario: Value,
    map: Map<'a>,
    events: Vec<EventRow<'a>>,
    reasons: IndexSet<&'a str>,
    changes: Vec<ChangeRow>,
    vp: i32,
    ending: Vec<String>,
}

/// Its turn, depth, side, text, reason, gesture, pieces, sites and points.
#[derive(Serialize)]
struct EventRow<'a>(
    u16,
    u8,
    Option<usize>,
    &'a str,
    Option<usize>,
    Gesture,
    &'a [usize],
    &'a [usize],
    Vec<[f64; 2]>,
);

/// A change, after the number of the event that shows it.
struct ChangeRow(usize, Change);

impl Serialize for ChangeRow {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let at = self.0;
        match self.1 {
            Change::Piece(piece, stance) => {
                (at, "p", piece, stance.site, stance.strength, stance.states, stance.offset).serialize(out)
            }
            Change::Site(site, bits) => (at, "s", site, bits).serialize(out),
            Change::Objective(objective, held) => (at, "o", objective, held).serialize(out),
            Change::Vp(vp) => (at, "v", 0, vp).serialize(out),
        }
    }
}

#[derive(Serialize)]
struct Map<'a> {
    sites: Vec<SiteRow<'a>>,
    #[serde(flatten)]
    rest: Value,
}

/// Its index, centre, shape, ground, height, name and marks.
#[derive(Serialize)]
struct SiteRow<'a>(usize, [f64; 2], usize, usize, i32, &'a str, String);

/// `ending` is the lines that tell how it came out.
pub fn of<'a>(
    description: &'a Description,
    replay: &'a Replay,
    track: Option<&ChanceTrack>,
    ending: Vec<String>,
) -> impl Serialize {
    let Description { layout, scene, kit } = description;
    let mut reasons = IndexSet::new();
    let events = replay.events.iter().map(|event| {
        let side = layout.sides.iter().position(|side| Some(&side.id) == event.side.as_ref());
        let reason = event.reason.as_deref().map(|reason| reasons.insert_full(reason).0);
        let points = points(&event.points);
        EventRow(
            event.turn,
            event.depth,
            side,
            &event.text,
            reason,
            event.gesture,
            &event.pieces,
            &event.sites,
            points,
        )
    });
    let side =
        |side: Side| json!({ "name": layout.sides[side].name, "colour": charts::css_colour(Some(side)) });
    Data {
        scenario: json!({
            "sides": Side::BOTH.map(side),
            "turns": layout.turns,
            "levels": if layout.by_conditions { &[][..] } else { &layout.levels[..] },
            "objectives": layout.objectives.iter().map(|objective| &objective.name).collect::<Vec<_>>(),
            "kit": kit,
            "total": layout.vp_name(),
            "chances": track.map(chances),
        }),
        map: map(scene),
        events: events.collect(),
        reasons,
        changes: replay.changes.iter().map(|&(at, change)| ChangeRow(at, change)).collect(),
        vp: replay.row.vp,
        ending,
    }
}

/// Each point is its turn, and the chance with its bounds in percent.
fn chances(track: &ChanceTrack) -> Value {
    let row = |&TrackPoint { turn, chance }: &TrackPoint| {
        let [value, low, high] = [chance.value, chance.low, chance.high].map(|part| (100.0 * part).round());
        [(100.0 * turn).round() / 100.0, value, low, high]
    };
    let points: Vec<_> = track.points.iter().map(row).collect();
    json!({ "points": points, "playouts": track.playouts, "turning": track.turning_points() })
}

/// With y downward and few decimals.
fn point((x, y): Point) -> [f64; 2] {
    [x, -y].map(|part| (part * 100.0).round() / 100.0 + 0.0)
}

fn points(points: &[Point]) -> Vec<[f64; 2]> {
    points.iter().copied().map(point).collect()
}

/// Sites of one shape share it.
fn map(scene: &Scene) -> Map<'_> {
    let mut shapes: Vec<Vec<[f64; 2]>> = Vec::new();
    let sites = scene.sites.iter().map(|site| {
        let corners = site.outline.iter().map(|&(x, y)| point((x - site.centre.0, y - site.centre.1)));
        let corners: Vec<[f64; 2]> = corners.collect();
        let shape = shapes.iter().position(|known| *known == corners).unwrap_or(shapes.len());
        shapes.extend((shape == shapes.len()).then_some(corners));
        let name = site.name.as_ref().unwrap_or(&site.number);
        SiteRow(site.index, point(site.centre), shape, site.ground, site.height, name, site.marks.join(", "))
    });
    let sites = sites.collect();
    let path = |corners: &Vec<[f64; 2]>| {
        corners.iter().map(|[x, y]| format!("{x} {y}")).collect::<Vec<_>>().join(" ")
    };
    let rest = json!({
        "shapes": shapes.iter().map(path).collect::<Vec<_>>(),
        "areas": scene.kind() == MapKind::Areas,
        "tape": scene.tape,
        "grounds": scene.grounds,
        "patches": scene.patches.iter().map(|patch| (patch.ground, points(&patch.outline))).collect::<Vec<_>>(),
        "lines": scene.lines.iter().map(|line| (line.stroke, points(&line.points))).collect::<Vec<_>>(),
        "labels": scene.labels.iter().map(|(at, name)| (point(*at), name)).collect::<Vec<_>>(),
        "objectives": scene.objectives.iter().map(|sites| points(sites)).collect::<Vec<_>>(),
    });
    Map { sites, rest }
}
