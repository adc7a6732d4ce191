//! What a player chooses for one scenario, besides his general weights: what to go for, and where to set up.

const AIM: &str = "aim";
const EAST: &str = "east";
const NORTH: &str = "north";
/// Stands for all of a side's forces, where it has too many for each to lean its own way.
const ALL: &str = "all";
const MOST_LEANS: usize = 4;

/// One figure that a policy may choose, from `-MOST` to `MOST`. At 0, play is by the weights alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What is chosen, such as `aim`.
    pub kind: &'static str,
    /// What it is chosen for, such as an objective's id.
    pub subject: String,
}

impl Choice {
    /// The greatest value of any choice.
    pub const MOST: i32 = 100;

    /// One of any kind. Its subject is a key of a dotted path, so it can have no dot.
    pub fn new(kind: &'static str, subject: &str) -> Choice {
        Choice { kind, subject: subject.replace('.', "_") }
    }

    /// How much each objective is wanted, which [`Choices::aim`] gives. A single objective leaves no choice.
    pub fn aims<'a>(objectives: impl Iterator<Item = &'a str>) -> Vec<Choice> {
        let aims: Vec<Choice> = objectives.map(|id| Choice::new(AIM, id)).collect();
        if aims.len() > 1 { aims } else { Vec::new() }
    }

    /// Which way each force leans as it sets up, which [`Choices::lean`] gives.
    pub fn leans<'a>(forces: impl Iterator<Item = &'a str>) -> Vec<Choice> {
        let mut forces: Vec<&str> = forces.collect();
        forces.sort_unstable();
        forces.dedup();
        if forces.len() > MOST_LEANS {
            forces = vec![ALL];
        }
        forces.into_iter().flat_map(|id| [EAST, NORTH].map(|kind| Choice::new(kind, id))).collect()
    }
}

/// What one side's policy has chosen.
#[derive(Clone, Debug, Default)]
pub struct Choices(pub Vec<(Choice, i32)>);

impl Choices {
    /// The value of a choice, which is 0 unless the policy gives it.
    pub fn of(&self, kind: &'static str, subject: &str) -> i32 {
        let wanted = Choice::new(kind, subject);
        self.0.iter().find(|(choice, _)| *choice == wanted).map_or(0, |&(_, value)| value)
    }

    /// The percentage of its worth that an objective counts for: from 0 through 100 to 400.
    pub fn aim(&self, objective: &str) -> i32 {
        match self.of(AIM, objective) {
            less @ ..0 => 100 + less,
            more => 100 + 3 * more,
        }
    }

    /// The way that a force leans.
    pub fn lean(&self, force: &str) -> Lean {
        let toward = |kind| self.of(kind, force) + self.of(kind, ALL);
        Lean { east: toward(EAST), north: toward(NORTH) }
    }
}

/// A pull across the map.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lean {
    east: i32,
    north: i32,
}

impl Lean {
    /// The merit of a place. At its strongest, the pull is worth `most` for each unit of distance.
    pub fn merit(self, (east, north): (f64, f64), most: f64) -> i32 {
        let along = f64::from(self.east) * east + f64::from(self.north) * north;
        (along * most / f64::from(Choice::MOST)).round() as i32
    }
}
