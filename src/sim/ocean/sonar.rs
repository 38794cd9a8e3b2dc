//! The sonar's control, which pings when it is tapped, and its spreading ring.

use crate::Modifiers;
use bevy::prelude::*;
use tidewell_math::clock::DT;

use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{OrderedQuery, RunStats, Session, ShipCommand, Ships, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, ping.in_set(OceanSystems::Ping));
}

/// The state of a player's sonar, whose ping gathers fish.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Sonar {
    /// The latest ping's centre and radius in sea units, while it is still spreading.
    pub ring: Option<(Vec2, f32)>,
    /// Seconds until it can ping again.
    pub recharging: f32,
    /// Seconds for which an answer to its latest ping is still shown.
    pub echoing: f32,
    /// Seconds for which its control has been held down.
    pub held: f32,
}

impl Sonar {
    /// Seconds from a ping until its echo has faded.
    pub const ECHO: f32 = 3.0;
}

fn ping(
    session: Res<Session>,
    ships: Ships,
    mut players: OrderedQuery<(Entity, &ShipCommand, &Modifiers, &mut Sonar)>,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) {
    for (player, command, modifiers, mut sonar) in &mut players {
        let tuning = &modifiers.tuning.sonar;
        sonar.echoing = (sonar.echoing - DT).max(0.0);
        sonar.recharging = (sonar.recharging - DT).max(0.0);
        sonar.ring = (sonar.ring.map(|(centre, radius)| (centre, radius + tuning.speed * DT)))
            .filter(|(_, radius)| *radius < tuning.reach);
        let held_before = sonar.held;
        sonar.held =
            if command.sonar_held && !command.interrupted { held_before + DT } else { 0.0 };
        // A press is known to be a tap only once it is let go. Anything longer is for a surge.
        let is_tap = match held_before {
            0.0 => command.sonar && !command.sonar_held,
            held => {
                held <= session.catalog.escort.surge.hold
                    && !command.sonar_held
                    && !command.interrupted
            }
        };
        if is_tap
            && sonar.recharging <= 0.0
            && let Some(ship) = ships.iter().find(|ship| ship.player == player)
        {
            *sonar = Sonar {
                ring: Some((ship.motion.position, 0.0)),
                recharging: tuning.recharge,
                echoing: Sonar::ECHO,
                held: 0.0,
            };
            stats.pings += 1;
            events.write(SimEventKind::Pinged.at_rest(ship.motion.position).concerning(player));
        }
    }
}
