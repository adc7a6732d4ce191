//! The board's terrain, and what can be seen across it on a clear day.

use crate::spec::{Spec, TerrainSpec};
use sandtable_core::Diagnostics;
use sandtable_geometry::Set;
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
    screens: Set<usize>,
    pub hills: Set<usize>,
    pub tinder: Set<usize>,
}

impl Ground {
    pub fn new(spec: &Spec) -> Result<Ground> {
        let table = Tabletop::new(&spec.table, &spec.terrain, METRES)?;
        let kind = |kind: usize| &spec.terrain[kind].value;
        Ok(Ground {
            terrain: std::array::from_fn(|piece| {
                *kind(table.kinds.get(piece).copied().unwrap_or(table.ground))
            }),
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
        self.terrain(self.table.layers.at(point))
    }

    /// It is the same both ways. A hill hides what is behind it, and from one only the cover at each end can hide.
    #[inline]
    pub fn is_clear(&self, a: Point, b: Point) -> bool {
        let layers = &self.table.layers;
        let mut is_high = false;
        let near = layers.near(Rect::between(a, b));
        let is_end = |rect: Rect| rect.holds(a) || rect.holds(b);
        for hill in near & self.hills {
            let rect = layers.rect(hill);
            if is_end(rect) {
                is_high = true;
            } else if rect.meets(a, b) {
                return false;
            }
        }
        for piece in near & self.screens {
            let rect = layers.rect(piece);
            let depth = self.terrain[piece].sight_depth.unwrap_or_default().0;
            if rect.meets(a, b) && (!is_high || is_end(rect)) && !rect.shows_through(depth, a, b) {
                return false;
            }
        }
        true
    }
}
