//! The board's terrain, and what can be seen across it on a clear day.

use super::atlas::{Atlas, Pieces, Span};
use super::obstacle::Obstacle;
use crate::spec::{Spec, TerrainSpec};
use sandtable_core::Diagnostics;
use sandtable_geometry::Id;
use sandtable_geometry::plane::{Layers, Point, Rect};
use sandtable_input::{At, Figures, Measure, Result, TableSpec, Tabletop};

const METRES: Measure = Measure { unit: "metres", ticks: 1, square: 50 };

/// Checks points against the board's edges, if those are known. A fault in the terrain does not stop it.
pub struct Ruler(Option<Tabletop>);

impl Ruler {
    pub fn new(spec: &Spec, ground: Option<&Ground>) -> Ruler {
        let bare = || {
            let table = TableSpec {
                width: spec.table.width.clone(),
                depth: spec.table.depth.clone(),
                ground: At { value: spec.terrain.keys().next()?.clone(), ..At::default() },
                features: At::default(),
            };
            Tabletop::new(&table, &spec.terrain, METRES).ok()
        };
        Ruler(ground.map(|ground| ground.table.clone()).or_else(bare))
    }

    pub fn point(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Point> {
        faults.keep(self.0.as_ref()?.point(figures))
    }

    pub fn points(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Vec<Point>> {
        faults.keep(self.0.as_ref()?.points(figures))
    }

    pub fn rect(&self, figures: &Figures, faults: &mut Diagnostics) -> Option<Rect> {
        faults.keep(self.0.as_ref()?.rect(figures))
    }
}

pub struct Ground {
    pub table: Tabletop,
    /// Of each piece, and last of the ground between them.
    terrain: [TerrainSpec; Layers::MOST + 1],
    atlas: Atlas,
    obstacles: [Obstacle; Layers::MOST],
    screens: Pieces,
    pub hills: Pieces,
    pub tinder: Pieces,
}

impl Ground {
    pub fn new(spec: &Spec) -> Result<Ground> {
        let table = Tabletop::new(&spec.table, &spec.terrain, METRES)?;
        let kind = |kind: usize| &spec.terrain[kind].value;
        let terrain: [TerrainSpec; _] =
            std::array::from_fn(|piece| *kind(table.kinds.get(piece).copied().unwrap_or(table.ground)));
        let rects: Vec<Rect> = (0..table.kinds.len()).map(|piece| table.layers.rect(piece)).collect();
        Ok(Ground {
            atlas: Atlas::new(&rects),
            obstacles: std::array::from_fn(|piece| {
                Obstacle::new(table.layers.rect(piece), terrain[piece].sight_depth.unwrap_or_default().0)
            }),
            terrain,
            screens: table.pieces(|at| kind(at).sight_depth.is_some() && !kind(at).is_hill),
            hills: table.pieces(|at| kind(at).is_hill),
            tinder: table.pieces(|at| kind(at).burns),
            table,
        })
    }

    /// `None` is the ground between the pieces.
    pub fn terrain(&self, piece: Option<usize>) -> &TerrainSpec {
        &self.terrain[piece.unwrap_or(Layers::MOST)]
    }

    #[inline]
    pub fn terrain_at(&self, point: Point) -> &TerrainSpec {
        self.terrain(self.atlas.at(point).last())
    }

    /// It is the same both ways. A hill hides what is behind it, and from one only the cover at each end can hide.
    #[inline(always)]
    pub fn is_clear(&self, a: Point, b: Point) -> bool {
        let Span { between, at_start, at_end } = self.atlas.span(a, b);
        let ends = at_start | at_end;
        let hiding = if ends.meets(self.hills) { self.hills } else { self.hills | self.screens };
        let in_the_way = (between - ends) & hiding;
        (in_the_way.is_empty() || self.passes(in_the_way, a, b))
            && (ends & self.screens).iter().all(|piece| {
                let obstacle = &self.obstacles[piece.index()];
                match (at_start.has(piece), at_end.has(piece)) {
                    (true, true) => obstacle.shows_within(a, b),
                    (true, false) => obstacle.shows_out(a, b),
                    (false, _) => obstacle.shows_out(b, a),
                }
            })
    }

    /// Whether a line passes by some pieces that overlap the rectangle between its ends.
    #[inline(never)]
    fn passes(&self, pieces: Pieces, a: Point, b: Point) -> bool {
        for piece in pieces {
            if self.obstacles[piece.index()].crosses(a, b) {
                return false;
            }
        }
        true
    }
}
