//! Prompts for the rope and the lob in space.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::StrayKind;
use tidewell_sim::space::{Gunsight, Rope, Sling, SpaceObjective, Stray};
use tidewell_sim::{Flies, Progress, Session};

use super::{Prompt, prompt, prompt_or_gesture};
use crate::input::Action::{Fire, Grab, MatchVelocity, NextWeapon, Point, TurnLeft, TurnRight};

/// Chooses the prompt for catching, towing and slinging things in space, and for lobbing a shot.
#[derive(SystemParam)]
pub struct RopePrompts<'w, 's> {
    players: Query<'w, 's, (&'static Flies, &'static Sling, &'static Gunsight)>,
    ropes: Query<'w, 's, &'static Rope>,
    strays: Query<'w, 's, &'static Stray>,
    progress: Res<'w, Progress>,
    session: Res<'w, Session>,
}

impl RopePrompts<'_, '_> {
    /// Returns a prompt about catching or releasing a stray, or lining up a shot, if one applies.
    pub fn prompt(&self, player: Entity) -> Option<Prompt> {
        let (flies, sling, gunsight) = self.players.get(player).ok()?;
        let (rope, mission) = (self.ropes.get(**flies).ok()?, &self.session.mission);
        let objective = self.progress.objective(mission);
        let is_on_its_way =
            |it: &Stray| objective == Some(SpaceObjective::Stray(it.id)) && it.due.is_some();

        if let Some(load) = self.progress.adrift.towing {
            return match (mission.stray(load).kind.is_light(), sling.is_ready) {
                (true, true) => prompt(&[Grab], "Now! Let go"),
                (false, true) => prompt(&[Grab], "It holds the tide from here. Let go"),
                (true, false) if sling.is_hopeful() => {
                    prompt(&[], "Wait for its path to turn green")
                }
                (true, false) if sling.has_just_failed() => {
                    prompt(&[], "Too far to throw. Tow it nearer, or all the way")
                }
                (_, false) => None,
            };
        }
        // A moonlet that has been brought in is in reach for a while yet, and a rock by the way is
        // no objective.
        let wanted = rope.in_reach.filter(|id| {
            objective == Some(SpaceObjective::Stray(*id)) || mission.stray(*id).kind.crew() > 0
        });
        match (wanted.map(|id| mission.stray(id).kind), gunsight.solution) {
            (Some(StrayKind::Freighter { .. }), _) => {
                prompt(&[Grab], "Rope it, and tear out its engine")
            }
            (Some(_), _) => prompt(&[Grab], "Catch it on the rope"),
            _ if rope.is_outrun && matches!(objective, Some(SpaceObjective::Stray(_))) => {
                prompt(&[MatchVelocity], "Too fast to catch: match speed")
            }
            _ if self.strays.iter().any(is_on_its_way) => prompt(&[], "It is on its way"),
            _ if gunsight.hits => prompt(&[Fire], "On target. Fire"),
            _ if gunsight.is_wanted && gunsight.path.is_empty() => {
                prompt(&[NextWeapon], "Choose the charge, which gravity bends")
            }
            (_, Some(_)) => prompt_or_gesture(
                &[TurnLeft, TurnRight, Point],
                "Turn until the shot's path turns green",
                "Point with the stick until the shot's path turns green",
            ),
            _ => None,
        }
    }
}
