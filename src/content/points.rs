//! What a mission pays. `assets/data/points.ron` explains each number.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointValues {
    pub crew: u32,
    pub throw: u32,
    pub fish: u32,
    pub wreck: f32,
    pub least_wreck: u32,
    pub chain: u32,
    pub longest_chain: u32,
    pub chain_seconds: f32,
    pub slam: u32,
    pub salvage: u32,
    pub skim: f32,
    pub sling: f32,
    pub trick: u32,
    pub errand: u32,
    pub flyby: f32,
    pub fuel: f32,
    pub second_under_par: u32,
    pub hull_cost: f32,
    pub retry_cost: u32,
    ranks: RankShares,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct RankShares {
    b: f32,
    a: f32,
    s: f32,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    C,
    B,
    A,
    S,
}

impl PointValues {
    /// Each rank with the least points that earn it, in a mission that holds `worth`.
    pub fn ranks(&self, worth: u32) -> [(Rank, u32); 4] {
        let RankShares { b, a, s } = self.ranks;
        [(Rank::C, 0.0), (Rank::B, b), (Rank::A, a), (Rank::S, s)]
            .map(|(rank, share)| (rank, (worth as f32 * share / 100.0).ceil() as u32 * 100))
    }
}
