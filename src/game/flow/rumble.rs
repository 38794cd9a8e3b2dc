//! Makes each player's pad rumble for what happens to their ship.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use tidewell_sim::{BodyMotion, GunMount, SimEvent, SimEventKind, SurgeOutcome};

use super::Playing;
use crate::input::{ActiveDevice, Device, Handling, HasFocus, Scripted};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(RunFixedMainLoop, rumble.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

/// The rumble that an event causes: its strength from 0 to 1, and its length in seconds.
fn rumble_for(event: &SimEvent, ship: Vec2) -> Option<(f32, f32)> {
    Some(match event.kind {
        SimEventKind::Nearing => (0.35, 1.5),
        SimEventKind::Slung => (0.4, 0.12),
        SimEventKind::Hurt { damage } => ((0.6 + damage * 2.0).min(1.0), 0.3),
        SimEventKind::Exploded { radius } | SimEventKind::Blasted { radius } => {
            ((radius * 1.5 / event.at.position.distance(ship).max(1.0)).min(0.9), 0.35)
        }
        SimEventKind::Splashed => ((event.at.velocity.length() / 1200.0).min(1.0), 0.25),
        SimEventKind::Slammed { power, .. } => (0.6 + 0.4 * power, 0.5),
        SimEventKind::Surged { force } => ((0.3 + force * 0.1).min(0.8), 0.45),
        SimEventKind::SurgeLanded { outcome: SurgeOutcome::Countered, .. } => (1.0, 0.45),
        SimEventKind::CounterOffered => (0.25, 0.06),
        SimEventKind::SurgeLanded { force, .. } => ((0.3 + force * 0.2).min(1.0), 0.2),
        SimEventKind::Turned { .. } | SimEventKind::Stolen => (0.35, 0.12),
        SimEventKind::WoundUp | SimEventKind::Gathered => (0.18, 0.2),
        SimEventKind::SurgesJoined { .. } => (0.9, 0.5),
        SimEventKind::Revived => (0.5, 0.4),
        SimEventKind::ClimbBegan => (0.6, 1.0),
        SimEventKind::Bumped | SimEventKind::EnemyCrashed | SimEventKind::RopeParted => (0.4, 0.15),
        SimEventKind::Latched
        | SimEventKind::Docked
        | SimEventKind::Rescued { .. }
        | SimEventKind::PickedUp(_) => (0.3, 0.12),
        SimEventKind::Fired { .. } => (0.12, 0.05),
        _ => return None,
    })
}

fn rumble(
    (handling, playing, focus): (Res<Handling>, Res<Playing>, Res<HasFocus>),
    ships: Query<(GunMount, BodyMotion)>,
    devices: Query<&ActiveDevice>,
    // gilrs panics if it is asked to shake a pad that it does not know.
    real_pads: Query<(), (With<Gamepad>, Without<Scripted>)>,
    mut events: MessageReader<SimEvent>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) -> Result {
    let events: Vec<_> = events.read().collect();
    if !playing.is_mission()
        || playing.demo
        || playing.is_replay
        || !focus.0
        || handling.rumble <= 0.0
    {
        return Ok(());
    }
    let crews = ships.iter().flat_map(|(gun, ship)| {
        let crew = [gun.flier(), gun.gunner()];
        let aboard = crew.into_iter().skip(usize::from(crew[0] == crew[1]));
        let at = ship.position();
        aboard.map(move |player| (player, crew, at))
    });
    for (player, crew, ship) in crews {
        let felt =
            events.iter().filter(|event| event.player.is_none_or(|whose| crew.contains(&whose)));
        let strongest = felt
            .filter_map(|event| rumble_for(event, ship))
            .max_by(|(a, _), (b, _)| a.total_cmp(b));
        let device = devices.get(player)?;
        let pad =
            device.pad.filter(|pad| device.kind == Device::Gamepad && real_pads.contains(*pad));
        if let (Some((strength, seconds)), Some(gamepad)) = (strongest, pad) {
            let strength = strength * handling.rumble;
            requests.write(GamepadRumbleRequest::Add {
                duration: Duration::from_secs_f32(seconds),
                // Bevy drives the strong motor with the weak one's share too, which would double
                // it.
                intensity: GamepadRumbleIntensity::strong_motor(strength),
                gamepad,
            });
        }
    }
    Ok(())
}
