//! What every map of a [`Scene`] is drawn with: its frame, sites, lines, names and key.
//!
//! plotters draws on whole pixels, so maps are drawn large and the page scales them down.

use super::screen::wrapped;
use super::{Canvas, Drawn, HPos, INK, QUIET, Screen, bold, colour, font, shortened, svg};
use plotters::prelude::*;
use sandtable_core::Side;
use sandtable_core::scene::{MapKind, Point, Scene, Site, Stroke};

const MARGIN: i32 = 70;
const TITLE_LINE: i32 = 38;
/// With fewer pixels from one site to the next, a grid is drawn without its lines.
const LEAST_OUTLINED: f64 = 20.0;
pub(super) const KEY_ROW: i32 = 44;
/// The least width of a column of the key, which holds a swatch and some 16 letters.
const KEY_COLUMN: i32 = 290;
pub(super) const KEY_LETTERS: usize = 22;
pub(super) const HEAT: RGBColor = RGBColor(0xb0, 0x10, 0x28);
pub(super) const PAPER: RGBColor = RGBColor(0xf7, 0xf5, 0xee);
const STROKES: [Stroke; 10] = [
    Stroke::MainRoad,
    Stroke::Road,
    Stroke::Track,
    Stroke::Railway,
    Stroke::Crest,
    Stroke::FrontLine,
    Stroke::Zone,
    Stroke::Route,
    Stroke::Rampart,
    Stroke::Section,
];

/// A swatch in the key.
pub(super) enum Key {
    Fill(RGBColor),
    Line(Stroke),
    Dot(RGBAColor, i32),
    Objective,
    /// What an area is marked with, where the map has no room for its name.
    Number(usize),
}

/// The part of a scene that is drawn, and where it falls on the canvas.
pub(super) struct Frame<'a> {
    pub scene: &'a Scene,
    pub screen: Screen,
    low: Point,
    high: Point,
    /// Pixels from one site to the next.
    unit: f64,
    width: i32,
    /// How solidly sites are filled.
    pub opacity: f64,
    /// How much of that the patches have.
    pub patches: f64,
}

impl<'a> Frame<'a> {
    /// Holds `points` and all within `margin` of them that the scene has. A map of areas is drawn whole,
    /// and so is one with no points.
    pub(super) fn around(
        screen: Screen,
        scene: &'a Scene,
        points: impl Iterator<Item = Point>,
        margin: f64,
    ) -> Frame<'a> {
        let width = 2 * screen.width();
        let room = f64::from(width - MARGIN - 20);
        let extent = |points: &mut dyn Iterator<Item = Point>| {
            points.fold([(f64::MAX, f64::MAX), (f64::MIN, f64::MIN)], |[low, high], (x, y)| {
                [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]
            })
        };
        if scene.kind() == MapKind::Areas {
            let [low, high] = extent(
                &mut scene.sites.iter().flat_map(|site| site.outline.iter().copied().chain([site.centre])),
            );
            let unit = (room / (high.0 - low.0 + 1.2)).min(1400.0 / (high.1 - low.1 + 1.2));
            return Frame { scene, screen, low, high, unit, width, opacity: 1.0, patches: 1.0 };
        }
        let [least, most] = extent(&mut scene.sites.iter().map(|site| site.centre));
        let mut points = points.peekable();
        let [low, high] = if points.peek().is_some() { extent(&mut points) } else { [least, most] };
        let low = ((low.0 - margin).max(least.0), (low.1 - margin).max(least.1));
        let high = ((high.0 + margin).min(most.0), (high.1 + margin).min(most.1));
        Frame {
            scene,
            screen,
            low,
            high,
            unit: (room / (high.0 - low.0 + 1.2)).min(90.0),
            width,
            opacity: 1.0,
            patches: 1.0,
        }
    }

    /// The same, on as large a canvas as it needs for so many pixels from one site to the next.
    pub(super) fn at_least(self, unit: f64) -> Frame<'a> {
        let unit = unit.max(self.unit);
        Frame {
            unit,
            width: self.width.max(MARGIN + 20 + (unit * (self.high.0 - self.low.0 + 1.2)) as i32),
            ..self
        }
    }

    fn title_lines(&self) -> usize {
        self.screen.pick(1, 2)
    }

    fn shows(&self, (x, y): Point, slack: f64) -> bool {
        (self.low.0 - slack..=self.high.0 + slack).contains(&x)
            && (self.low.1 - slack..=self.high.1 + slack).contains(&y)
    }

    pub(super) fn at(&self, (x, y): Point) -> (i32, i32) {
        (
            MARGIN + ((x - self.low.0 + 0.6) * self.unit).round() as i32,
            26 + TITLE_LINE * self.title_lines() as i32
                + ((self.high.1 - y + 0.6) * self.unit).round() as i32,
        )
    }

    pub(super) fn pixels(&self, units: f64) -> i32 {
        (units * self.unit).round().max(1.0) as i32
    }

    pub(super) fn sites(&self) -> impl Iterator<Item = &'a Site> + '_ {
        self.scene.sites.iter().filter(|site| self.shows(site.centre, 0.01))
    }

    /// Draws sites, lines, what `overlay` adds, and then names and the key.
    pub(super) fn draw(
        &self,
        title: &str,
        fill: &dyn Fn(&Site) -> RGBColor,
        overlay: &dyn Fn(&Canvas) -> Drawn,
        tags: &[String],
        mut key: Vec<(Key, String)>,
    ) -> Drawn<String> {
        let names = [
            "Main road",
            "Road",
            "Track",
            "Railway",
            "Crest",
            "Front line",
            "Zone",
            "Route",
            "Rampart",
            "Section",
        ];
        let drawn = |stroke| {
            self.scene
                .lines
                .iter()
                .any(|line| line.stroke == stroke && line.points.iter().any(|&point| self.shows(point, 0.0)))
        };
        key.extend(
            STROKES
                .into_iter()
                .zip(names)
                .filter(|&(stroke, _)| drawn(stroke))
                .map(|(stroke, name)| (Key::Line(stroke), name.to_owned())),
        );
        let longest = key.iter().map(|(_, name)| name.chars().count().min(KEY_LETTERS)).max().unwrap_or(0);
        let column = self.screen.pick(KEY_COLUMN.max(66 + 14 * longest as i32), (self.width - 20) / 2);
        let bottom = self.at(self.low).1 + self.pixels(0.6);
        let per_row = (self.width / column) as usize;
        let height = bottom + 60 + KEY_ROW * key.len().div_ceil(per_row) as i32;
        svg((self.width as u32, height as u32), |canvas| {
            let lines = wrapped(title, self.screen.pick(90, 39), self.title_lines());
            for (line, y) in lines.iter().zip((28..).step_by(TITLE_LINE as usize)) {
                canvas.draw_text(line, &bold(self.screen.pick(38, 36), INK, HPos::Left), (8, y))?;
            }
            for site in self.sites() {
                let outline: Vec<_> = site.outline.iter().map(|&corner| self.at(corner)).collect();
                canvas.draw(&Polygon::new(outline.clone(), fill(site).mix(self.opacity)))?;
                match site.name {
                    Some(_) => canvas.draw(&PathElement::new(
                        [&outline, &outline[..outline.len().min(1)]].concat(),
                        WHITE.stroke_width(4),
                    ))?,
                    None if self.unit < LEAST_OUTLINED => {}
                    // A grid's other sides are those of its neighbours.
                    None => {
                        canvas.draw(&PathElement::new(&outline[..outline.len().min(4)], BLACK.mix(0.12)))?
                    }
                }
            }
            for patch in &self.scene.patches {
                let outline: Vec<_> = patch.outline.iter().map(|&corner| self.at(corner)).collect();
                canvas.draw(&Polygon::new(
                    outline,
                    paint(self.scene, patch.ground).mix(self.opacity * self.patches),
                ))?;
            }
            let is_of_areas = self.scene.kind() == MapKind::Areas;
            for line in &self.scene.lines {
                for stretch in line
                    .points
                    .split(|&point| !self.shows(point, if line.points.len() == 2 { 0.6 } else { 0.01 }))
                {
                    stroke(
                        canvas,
                        line.stroke,
                        stretch.iter().map(|&point| self.at(point)).collect(),
                        if is_of_areas { 0.0 } else { self.unit / 50.0 },
                    )?;
                }
            }
            overlay(canvas)?;
            if !is_of_areas {
                self.annotate(canvas, tags, bottom)?;
            }
            for (at, (swatch, name)) in key.iter().enumerate() {
                let x = 20 + column * (at % per_row) as i32;
                let y = bottom + 76 + KEY_ROW * (at / per_row) as i32;
                match *swatch {
                    Key::Fill(colour) => {
                        canvas.draw(&Rectangle::new([(x, y - 13), (x + 40, y + 13)], colour.filled()))?
                    }
                    Key::Line(kind) => stroke(canvas, kind, vec![(x, y), (x + 40, y)], 1.0)?,
                    Key::Dot(colour, radius) => {
                        canvas.draw(&Circle::new((x + 20, y), radius, colour.filled()))?
                    }
                    Key::Objective => ring(canvas, (x + 20, y), 15)?,
                    Key::Number(number) => {
                        canvas.draw_text(&number.to_string(), &bold(28, INK, HPos::Right), (x + 40, y))?
                    }
                }
                canvas.draw_text(&shortened(name, KEY_LETTERS), &font(28, INK, HPos::Left), (x + 50, y))?;
            }
            Ok(())
        })
    }

    /// Numbers the edges, and names places and objectives where a name has room.
    fn annotate(&self, canvas: &Canvas, tags: &[String], bottom: i32) -> Drawn {
        let scene = self.scene;
        // A table is numbered at the edges of its squares, and in longer figures.
        let (edge, room) = if scene.kind() == MapKind::Table { (0.51, 110.0) } else { (0.01, 56.0) };
        let every = (room / self.unit).ceil() as usize;
        for (x, name) in
            scene.columns.iter().filter(|(x, _)| self.shows((*x, self.low.1), edge)).step_by(every)
        {
            canvas.draw_text(name, &font(28, QUIET, HPos::Center), (self.at((*x, 0.0)).0, bottom + 18))?;
        }
        for (y, name) in scene.rows.iter().filter(|(y, _)| self.shows((self.low.0, *y), edge)).step_by(every)
        {
            canvas.draw_text(name, &font(28, QUIET, HPos::Right), (MARGIN - 8, self.at((0.0, *y)).1))?;
        }
        let mut taken: Vec<[i32; 4]> = Vec::new();
        let reach = self.pixels(0.52);
        for (x, y) in scene.objectives.iter().flatten().map(|&point| self.at(point)) {
            ring(canvas, (x, y), reach)?;
            taken.push([x - reach, y - reach, x + reach, y + reach]);
        }
        let objectives =
            scene.objectives.iter().zip(tags).filter_map(|(points, tag)| Some((*points.first()?, tag, true)));
        let is_objective = |name: &String| {
            tags.iter().any(|tag| {
                tag.strip_prefix(name.as_str()).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            })
        };
        let places = scene
            .labels
            .iter()
            .filter(|(_, name)| !is_objective(name))
            .map(|(point, name)| (*point, name, false));
        for (point, name, strong) in objectives.chain(places).filter(|&(point, ..)| self.shows(point, 0.01)) {
            let name = shortened(name, 28);
            let (x, y) = self.at(point);
            let wide = 7 * name.chars().count() as i32 + 8;
            let tall = 16;
            let up = reach + tall + 4;
            let across = reach + wide + 4;
            let boxes = [
                (0, -up),
                (0, up),
                (across, 0),
                (-across, 0),
                (across, -up),
                (-across, up),
                (across, up),
                (-across, -up),
            ]
            .map(|(dx, dy)| [x + dx - wide, y + dy - tall, x + dx + wide, y + dy + tall]);
            let free = |a: &[i32; 4]| {
                a[0] >= 0
                    && a[2] <= self.width
                    && taken.iter().all(|b| a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1])
            };
            let Some(spot) = boxes.into_iter().find(free) else { continue };
            canvas.draw(&Rectangle::new(
                [(spot[0], spot[1]), (spot[2], spot[3])],
                WHITE.mix(if strong { 0.92 } else { 0.7 }).filled(),
            ))?;
            let style = if strong { bold(28, INK, HPos::Center) } else { font(28, INK, HPos::Center) };
            canvas.draw_text(&name, &style, (spot[0] + wide, spot[1] + tall))?;
            taken.push(spot);
        }
        Ok(())
    }
}

fn ring(canvas: &Canvas, centre: (i32, i32), radius: i32) -> Drawn {
    canvas.draw(&Circle::new(centre, radius, INK.stroke_width(8)))?;
    canvas.draw(&Circle::new(centre, radius, RGBColor(0xff, 0xd2, 0x1f).stroke_width(4)))
}

fn stroke(canvas: &Canvas, kind: Stroke, points: Vec<(i32, i32)>, scale: f64) -> Drawn {
    let layers: &[(RGBAColor, f64)] = match kind {
        Stroke::MainRoad => &[(INK.mix(0.8), 9.0), (RGBColor(0xf3, 0xd9, 0x8b).mix(1.0), 5.0)],
        Stroke::Road => &[(INK.mix(0.65), 7.0), (WHITE.mix(1.0), 3.5)],
        Stroke::Track => &[(RGBColor(0x7a, 0x62, 0x45).mix(0.8), 2.5)],
        Stroke::Railway => &[(INK.mix(0.9), 4.0)],
        Stroke::Crest => &[(RGBColor(0x8a, 0x4b, 0x1e).mix(0.9), 6.0)],
        Stroke::FrontLine => &[(RGBColor(0x6a, 0x3d, 0x9a).mix(0.45), 14.0)],
        Stroke::Zone => &[(RGBColor(0x1b, 0x7f, 0x5c).mix(0.9), 3.5)],
        Stroke::Rampart => &[(RGBColor(0x5a, 0x3a, 0x1a).mix(0.9), 7.0)],
        Stroke::Section => &[(INK.mix(0.3), 2.0)],
        Stroke::Route => &[(colour(Some(Side::First)).mix(0.5), 4.0)],
    };
    let width = |pixels: f64| (pixels * scale.clamp(0.6, 1.3)).round() as u32;
    layers.iter().filter(|_| points.len() > 1).try_for_each(|&(colour, pixels)| {
        canvas.draw(&PathElement::new(points.clone(), colour.stroke_width(width(pixels))))
    })
}

pub(super) fn paint(scene: &Scene, ground: usize) -> RGBColor {
    let [red, green, blue] = scene.grounds[ground].colour;
    RGBColor(red, green, blue)
}

/// `base` with a `share` of `tint` in it.
pub(super) fn blend(base: RGBColor, tint: RGBColor, share: f64) -> RGBColor {
    let mix =
        |base: u8, tint: u8| (f64::from(base) + (f64::from(tint) - f64::from(base)) * share).round() as u8;
    RGBColor(mix(base.0, tint.0), mix(base.1, tint.1), mix(base.2, tint.2))
}
