//! What a mission pays. `assets/data/points.ron` explains each number.

use serde::{Deserialize, Serialize};

/// The points that each deed earns or costs. All but `fuel`, `second_under_par` and the costs are
/// multiplied by the escort's multiplier.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PointValues {
    /// Points for each person who is rescued.
    pub crew: u32,
    /// Points for a thrown pod that is caught in the air.
    pub throw: u32,
    /// Points for each fish that is sheltered. One that is carried to the end of a dive pays half.
    pub fish: u32,
    /// Points for a wrecked machine, for each hull that it has.
    pub wreck: f32,
    /// The fewest points that a wreck pays.
    pub least_wreck: u32,
    /// Extra points for a wreck, for each wreck before it in a chain.
    pub chain: u32,
    /// The most earlier wrecks that count in a chain.
    pub longest_chain: u32,
    /// The most seconds between two wrecks of a chain.
    pub chain_seconds: f32,
    /// For finding the secret of a sea.
    #[serde(default)]
    pub secret: u32,
    /// For countering a machine's attack, before the multiplier.
    #[serde(default)]
    pub counter: u32,
    /// Points for each machine that a slam hits.
    pub slam: u32,
    /// Points for each piece of salvage.
    pub salvage: u32,
    /// Points for each tank of water that is skimmed.
    pub skim: f32,
    /// Points for each second that a slung pod flies before the carrier catches it.
    pub sling: f32,
    /// Points for a pod or a shot that is bent round a moon, and for a hit with a rock.
    pub trick: u32,
    /// Points for a freighter that is caught, and for a moonlet that is brought in.
    pub errand: u32,
    /// Points for a flyby that grazes a planet's air. A wider one pays less.
    pub flyby: f32,
    /// Points for a full tank at the end of the mission.
    pub fuel: f32,
    /// Points for each second by which the run beats the par.
    pub second_under_par: u32,
    /// Points that are taken away for each whole hull that is lost.
    pub hull_cost: f32,
    /// Points that are taken away for each retry.
    pub retry_cost: u32,
    ranks: RankShares,
}

/// The share of a mission's par in points, from 0 to 1, that earns each rank.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct RankShares {
    b: f32,
    a: f32,
    s: f32,
}

/// The grade that a run's points earn, from worst to best.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    /// The lowest rank, which needs no points.
    C,
    /// The third best rank.
    B,
    /// The second best rank.
    A,
    /// The best rank.
    S,
}

impl PointValues {
    /// The points for how far under `par` a win in this many `seconds` is.
    pub fn for_time(&self, par: Option<crate::Par>, seconds: u32) -> u32 {
        par.map_or(0, |it| it.seconds.saturating_sub(seconds)).saturating_mul(self.second_under_par)
    }

    /// Each rank with the least points that earn it, in a mission that holds `worth`.
    pub fn ranks(&self, worth: u32) -> [(Rank, u32); 4] {
        let RankShares { b, a, s } = self.ranks;
        [(Rank::C, 0.0), (Rank::B, b), (Rank::A, a), (Rank::S, s)]
            .map(|(rank, share)| (rank, (worth as f32 * share / 100.0).ceil() as u32 * 100))
    }
}
