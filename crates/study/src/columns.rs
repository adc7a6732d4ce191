//! The columns of a playout's row.

use sandtable_core::{Layout, Row, Side};

/// What a column holds.
#[derive(Clone, Copy)]
pub(crate) enum Field {
    Playout,
    Winner,
    Level,
    Number(Number),
    Held(usize),
}

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Vp,
    Turns,
    StepsLost(Side),
    Metric(usize),
}

impl Number {
    pub fn of(self, row: &Row) -> i32 {
        match self {
            Number::Vp => row.vp,
            Number::Turns => row.turns.into(),
            Number::StepsLost(side) => row.steps_lost[side] as i32,
            Number::Metric(at) => row.metrics[at],
        }
    }

    /// Metrics are set in order.
    #[cfg(feature = "store")]
    pub fn set(self, row: &mut Row, value: i32) {
        match self {
            Number::Vp => row.vp = value,
            Number::Turns => row.turns = value as u16,
            Number::StepsLost(side) => row.steps_lost[side] = value as u32,
            Number::Metric(_) => row.metrics.push(value),
        }
    }
}

/// Every column, with its name.
pub(crate) fn fields(layout: &Layout) -> Vec<(String, Field)> {
    let mut fields = vec![
        ("playout".to_owned(), Field::Playout),
        ("winner".to_owned(), Field::Winner),
        ("level".to_owned(), Field::Level),
        ("vp".to_owned(), Field::Number(Number::Vp)),
        ("turns".to_owned(), Field::Number(Number::Turns)),
    ];
    let lost = |side: Side| Field::Number(Number::StepsLost(side));
    fields.extend(Side::BOTH.map(|side| (format!("steps_lost_{}", layout.sides[side].id), lost(side))));
    fields.extend(
        layout
            .objectives
            .iter()
            .enumerate()
            .map(|(at, objective)| (format!("objective_{}", objective.id), Field::Held(at))),
    );
    fields.extend(
        layout
            .metrics
            .iter()
            .enumerate()
            .map(|(at, metric)| (metric.id.clone(), Field::Number(Number::Metric(at)))),
    );
    fields
}
