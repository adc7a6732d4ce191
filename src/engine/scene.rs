//! A map in neutral terms, so that reports draw any game. Neighbouring sites are one unit apart.

use super::Side;
use serde::{Deserialize, Serialize};

/// East and north.
pub type Point = (f64, f64);

/// All that is drawn of a scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scene {
    /// The kinds of terrain.
    pub grounds: Vec<Ground>,
    pub sites: Vec<Site>,
    pub lines: Vec<Line>,
    /// Place names.
    pub labels: Vec<(Point, String)>,
    /// Where each objective of the layout is.
    pub objectives: Vec<Vec<Point>>,
    /// Counters whose set-up is fixed.
    pub counters: Vec<(Point, Side)>,
    /// Numbers for the bottom edge, by their x.
    pub columns: Vec<(f64, String)>,
    /// Numbers for the left edge, by their y.
    pub rows: Vec<(f64, String)>,
}

/// A kind of terrain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ground {
    pub name: String,
    pub colour: [u8; 3],
}

/// A place where units can be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    /// Its number in outcomes and tallies.
    pub index: usize,
    pub centre: Point,
    pub outline: Vec<Point>,
    pub ground: usize,
    /// In metres.
    pub height: i32,
}

/// A road, border or the like.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub stroke: Stroke,
    pub points: Vec<Point>,
}

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stroke {
    MainRoad,
    Road,
    Track,
    Railway,
    Crest,
    FrontLine,
    Zone,
}
