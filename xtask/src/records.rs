//! The results that people have recorded for the built-in battles of Commands & Colors: Ancients.

use crate::findings::{Result, reports};
use sandtable_core::stats::{Interval, wilson};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Record {
    name: String,
    pub title: String,
    top_win_percent: f64,
    pub plays: u64,
    pub address: String,
}

impl Record {
    pub fn all() -> Result<Vec<Record>> {
        let mut reader = csv::Reader::from_path(reports().join("ancients-records.csv"))?;
        Ok(reader.deserialize().collect::<csv::Result<_>>()?)
    }

    pub fn scenario(&self) -> String {
        format!("ancients/{}", self.name)
    }

    /// The top side's share of the wins, with its 95% interval.
    pub fn rate(&self) -> Interval {
        let value = self.top_win_percent / 100.0;
        Interval { value, ..wilson((value * self.plays as f64).round() as u64, self.plays) }
    }
}
