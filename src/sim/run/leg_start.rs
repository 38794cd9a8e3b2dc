//! The whole state of a run as a leg begins, so that a replay can be played on from there.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::{SeaList, StableId, WeaponId};

use super::arrival::{LegOrigin, build_leg};
use super::history::CheckpointReached;
use super::seating::AbsentHull;
use crate::combat::Weapons;
use crate::progress::SavedCounts;
use crate::space::AdviceState;
use crate::{
    Assists, Checkpoint, Modifiers, PlayerAccess, Players, RunStats, SavedCheckpoint, Session,
    StableIds, Vitals,
};

/// The whole state of a run before the first tick of a leg.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LegStart {
    /// What the leg was built from.
    origin: WholeCheckpoint,
    /// Whether it began at the place that its goal gives for a retry.
    is_restart: bool,
    /// The checkpoints that a player can return to. The last is the latest.
    checkpoints: Vec<WholeCheckpoint>,
    players: Vec<PlayerState>,
    absent_hull: Option<f32>,
    /// The assists that are set.
    pub assists: Assists,
    /// The figures of the run so far.
    pub stats: RunStats,
}

/// A saved checkpoint, with what a save leaves out because it is resumed by one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct WholeCheckpoint {
    saved: SavedCheckpoint,
    vitals: Vec<Vitals>,
    escorts: Vec<SavedCounts>,
    detour: Option<usize>,
}

/// What a player keeps from one leg to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PlayerState {
    vitals: Vitals,
    weapon: usize,
    advice: AdviceState,
    upgrades: Vec<StableId>,
}

fn ids(Session { mission, catalog, .. }: &Session) -> StableIds<'_> {
    StableIds { mission, catalog, has_changed: false }
}

fn is_in_range(vitals: &Vitals) -> bool {
    [vitals.fuel, vitals.hull].iter().all(|share| (0.0..=1.0).contains(share))
}

impl WholeCheckpoint {
    fn new(checkpoint: &Checkpoint, session: &Session) -> Self {
        let alone = Checkpoint { earlier: Vec::new(), ..checkpoint.clone() };
        let escorts = alone.escorts.iter().map(|it| ids(session).of_counts(SeaList::Schools, it));
        Self {
            saved: SavedCheckpoint::new(&alone, RunStats::default(), session),
            escorts: escorts.collect(),
            detour: alone.progress.detour,
            vitals: alone.vitals,
        }
    }

    fn restore(&self, session: &Session) -> Option<Checkpoint> {
        let (mut checkpoint, _) = self.saved.restore(session)?;
        let escorts = self.escorts.iter().map(|it| ids(session).find_counts(SeaList::Schools, it));
        checkpoint.escorts = escorts.collect::<Option<_>>()?;
        checkpoint.vitals.clone_from(&self.vitals);
        checkpoint.progress.detour = self.detour;
        let fits = !self.vitals.is_empty()
            && self.vitals.iter().all(is_in_range)
            && self.escorts.len() <= Players::MOST
            && self.detour.is_none_or(|goal| goal < session.mission.goals.len());
        fits.then_some(checkpoint)
    }
}

impl LegStart {
    /// The state of the run in `world`. No tick may have run since its leg began.
    pub fn of(world: &World) -> Self {
        let (session, origin) = (world.resource::<Session>(), world.resource::<LegOrigin>());
        let latest = world.resource::<Checkpoint>();
        let checkpoints = latest.earlier.iter().chain([latest]);
        let players = world.resource::<Players>().iter().map(|player| {
            let (vitals, weapons, advice, modifiers) =
                world.entity(*player).components::<(&Vitals, &Weapons, &AdviceState, &Modifiers)>();
            PlayerState {
                vitals: *vitals,
                weapon: weapons.weapon.0,
                advice: advice.clone(),
                upgrades: modifiers.upgrades().iter().map(|it| session.catalog[*it].id()).collect(),
            }
        });
        Self {
            origin: WholeCheckpoint::new(&origin.checkpoint, session),
            is_restart: origin.arrival != origin.checkpoint.arrival,
            checkpoints: checkpoints.map(|it| WholeCheckpoint::new(it, session)).collect(),
            players: players.collect(),
            absent_hull: world.get_resource::<AbsentHull>().map(|it| it.0),
            assists: *world.resource(),
            stats: *world.resource(),
        }
    }

    /// How many players are seated.
    pub fn players(&self) -> usize {
        self.players.len()
    }

    /// Puts the run into this state, in place of any other. The players must be seated already. If
    /// the state does not fit them or `session`, this changes nothing and gives `None`.
    pub fn take_up(&self, world: &mut World, session: Session) -> Option<()> {
        let catalog = session.catalog.clone();
        let origin = self.origin.restore(&session)?;
        let arrival =
            if self.is_restart { origin.restart(&session.mission)? } else { origin.arrival };
        let mut earlier: Vec<_> =
            self.checkpoints.iter().map(|it| it.restore(&session)).collect::<Option<_>>()?;
        let latest = earlier.pop()?;
        let fits = |it: &PlayerState| is_in_range(&it.vitals) && it.weapon < catalog.weapons.len();
        if self.players() != world.resource::<Players>().len() || !self.players.iter().all(fits) {
            return None;
        }
        for (player, state) in world.resource::<Players>().to_vec().into_iter().zip(&self.players) {
            let upgrades = state.upgrades.iter().filter_map(|id| catalog.upgrade_with_id(id));
            world.entity_mut(player).insert((
                Modifiers::new(upgrades.collect(), &catalog),
                Weapons { weapon: WeaponId(state.weapon), ..default() },
                state.advice.clone(),
            ));
        }
        world.insert_resource(session);
        world.insert_resource(self.assists);
        world.insert_resource(self.stats);
        build_leg(world, &origin, arrival);
        // The arrival may have burned the hull, and these hold that already.
        world.change_players(|seat, vitals| *vitals = self.players[seat].vitals);
        world.insert_resource(self.stats);
        if let Some(hull) = self.absent_hull {
            world.insert_resource(AbsentHull(hull));
        }
        world.insert_resource(CheckpointReached(latest.tick));
        world.insert_resource(Checkpoint { earlier, ..latest });
        Some(())
    }
}
