//! What the pad feels.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;

use super::Playing;
use crate::input::{ActiveDevice, Device, Handling, Scripted};
use crate::sim::{Cue, Happening, Kinetics, Ship};

/// The strength, from 0 to 1, and the seconds.
fn jolt(cue: &Cue, ship: Vec2) -> Option<(f32, f32)> {
    Some(match cue.what {
        Happening::Hurt { damage } => ((0.6 + damage * 2.0).min(1.0), 0.3),
        Happening::Exploded { radius } | Happening::Blasted { radius } => {
            ((radius * 1.5 / cue.at.position.distance(ship).max(1.0)).min(0.9), 0.35)
        }
        Happening::Splashed => ((cue.at.velocity.length() / 1200.0).min(1.0), 0.25),
        Happening::ClimbBegan => (0.6, 1.0),
        Happening::Bumped | Happening::EnemyCrashed | Happening::RopeParted => (0.4, 0.15),
        Happening::Latched | Happening::Docked | Happening::Rescued | Happening::PickedUp(_) => {
            (0.3, 0.12)
        }
        Happening::Fired { .. } => (0.12, 0.05),
        _ => return None,
    })
}

pub(super) fn rumble(
    (handling, device, playing): (Res<Handling>, Res<ActiveDevice>, Res<Playing>),
    ship: Single<Kinetics, With<Ship>>,
    // gilrs panics if it is asked to shake a pad that it does not know.
    real_pads: Query<(), (With<Gamepad>, Without<Scripted>)>,
    mut cues: MessageReader<Cue>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let jolts = cues.read().filter_map(|cue| jolt(cue, ship.position()));
    let strongest = jolts.max_by(|a, b| a.0.total_cmp(&b.0));
    let in_hand = device.kind == Device::Gamepad
        && playing.is_mission()
        && !playing.demo
        && handling.rumble > 0.0;
    let pad = device.pad.filter(|pad| in_hand && real_pads.contains(*pad));
    if let (Some((strength, seconds)), Some(gamepad)) = (strongest, pad) {
        let strength = strength * handling.rumble;
        requests.write(GamepadRumbleRequest::Add {
            duration: Duration::from_secs_f32(seconds),
            intensity: GamepadRumbleIntensity { strong_motor: strength, weak_motor: strength },
            gamepad,
        });
    }
}
