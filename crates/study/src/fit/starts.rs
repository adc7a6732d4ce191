//! The points from which a side's searches set out.

use super::space::{Member, Space};
use crate::seeds::Seeds;
use sandtable_core::{Dice, Side, draw_member};

/// What a side has found so far, as points of its space.
pub(super) struct Starts<'a> {
    space: &'a Space,
    /// Those of its mix, each with its share. There is at least one.
    mix: Vec<(u32, Vec<f64>)>,
    /// Those of the stock policies, `best` first.
    stock: Vec<Vec<f64>>,
}

fn anywhere(dice: &mut Dice) -> f64 {
    f64::from(dice.below(1001)) / 1000.0
}

impl<'a> Starts<'a> {
    /// `None` if the side has no figures to search.
    pub fn new(space: &'a Space, members: &[Member]) -> Option<Starts<'a>> {
        let stock: Vec<Vec<f64>> = space.stock().filter_map(|member| space.point(&member)).collect();
        let playing = members.iter().filter(|member| member.share > 0);
        let mut mix: Vec<_> =
            playing.filter_map(|member| Some((member.share, space.point(member)?))).collect();
        if mix.is_empty() {
            mix.push((1, stock.first()?.clone()));
        }
        Some(Starts { space, mix, stock })
    }

    /// That with the greatest share.
    pub fn favourite(&self) -> Vec<f64> {
        self.mix.iter().max_by_key(|(share, _)| share).map(|(_, point)| point.clone()).unwrap_or_default()
    }

    /// The mix's mean weights. Each search leaves some noise in a policy's, and here that has averaged out.
    pub fn consensus(&self) -> Vec<f64> {
        let total: u32 = self.mix.iter().map(|(share, _)| share).sum();
        let sum =
            |at: usize| self.mix.iter().map(|(share, point)| f64::from(*share) * point[at]).sum::<f64>();
        (0..self.space.weights).map(|at| sum(at) / f64::from(total)).collect()
    }

    /// Policies of the mix with some or all of their choices drawn again. A choice such as a set-up pays all at once
    /// or not at all, so no slope leads to it. Half have the weights of the consensus or of `best`.
    pub fn entrants(&self, seeds: Seeds) -> impl Iterator<Item = Vec<f64>> {
        let consensus = self.consensus();
        let weights = self.space.weights;
        (0..).map(move |number| {
            let key = seeds.key(number);
            let mut dice = key.dice(u8::MAX, 0);
            let drawn = draw_member(self.mix.iter().map(|(share, _)| *share), key, Side::First);
            let mut point = self.mix[drawn].1.clone();
            match number % 6 {
                0 | 2 => point[..weights].copy_from_slice(&consensus),
                4 => point[..weights].copy_from_slice(&self.stock[0][..weights]),
                _ => {}
            }
            let thirds = 1 + dice.below(4);
            for choice in &mut point[weights..] {
                if dice.below(3) < thirds {
                    *choice = anywhere(&mut dice);
                }
            }
            point
        })
    }

    /// Where an explorer may start: `best`, another stock policy, the middle of every range, and the favourite with
    /// a third of its figures drawn again.
    pub fn far_points(&self, seeds: Seeds) -> [Vec<f64>; 4] {
        let mut dice = seeds.key(0).dice(u8::MAX, 0);
        let favourite = self.favourite();
        let other = self.stock.get(1 + dice.below(self.stock.len() as u32 - 1) as usize);
        let other = other.cloned().unwrap_or_else(|| favourite.iter().map(|at| 1.0 - at).collect());
        let shaken = favourite.iter().map(|&at| if dice.below(3) == 0 { anywhere(&mut dice) } else { at });
        [self.stock[0].clone(), other, vec![0.5; favourite.len()], shaken.collect()]
    }
}
