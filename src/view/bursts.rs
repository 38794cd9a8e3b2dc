//! What each cue looks like.

use bevy::prelude::*;

use super::fireworks::Fireworks;
use super::ocean::boon_look;
use super::sparks::{Burst, Kind};
use super::*;
use crate::math::kepler::Motion;
use crate::sim::combat::Landing;
use crate::sim::{Cue, Happening, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, answer.in_set(Draw::Scene));
}

fn answer(session: Res<Session>, mut cues: MessageReader<Cue>, mut show: Fireworks) {
    let cues: Vec<&Cue> = cues.read().collect();
    let since_arrival =
        cues.rsplit(|cue| matches!(cue.what, Happening::Arrived(_))).next().unwrap_or_default();
    for Cue { what, at } in since_arrival.iter().map(|cue| **cue) {
        match what {
            Happening::Fired { direction, .. } => {
                show.flash(at, 30.0, 0.1, light(AMBER, 2.5));
                show.bubbles(at.position, 1.5, direction, 200.0);
            }
            Happening::EnemyFired => show.flash(at, 60.0, 0.2, light(HOSTILE, 3.0)),
            Happening::ShotLanded { landing: Landing::Glancing, normal, .. } => {
                show.embers(at, 5.0, normal, 760.0, light(IVORY, 2.5));
                show.sparks.throw(at, Burst::one(Kind::Wave, 42.0, 0.22, light(IVORY, 1.5)));
            }
            Happening::ShotLanded { hostile, landing, normal } => {
                let colour = if hostile { HOSTILE } else { AMBER };
                let size = if landing == Landing::Hull { 1.0 } else { 0.5 };
                show.embers(at, 9.0 * size, normal, 520.0, light(colour, 3.5));
                show.flash(at, 44.0 * size, 0.16, light(colour, 2.0));
            }
            Happening::Blasted { radius } => {
                show.explosion(at, radius * 0.5);
                show.sparks.throw(at, Burst::one(Kind::Wave, radius, 0.45, light(IVORY, 2.0)));
            }
            Happening::PodLost => show.explosion(at, 70.0),
            Happening::EnemyCrashed => {
                show.embers(at, 30.0, Vec2::ZERO, 560.0, light(AMBER, 3.0));
                show.bubbles(at.position, 50.0, Vec2::ZERO, 380.0);
                show.shock(at, 380.0, 0.5, 16.0);
                show.lens.shake(0.6);
            }
            Happening::EnemyDashed | Happening::MineLaid => {
                show.bubbles(at.position, 7.0, Vec2::ZERO, 160.0)
            }
            Happening::EnemyArrived => {
                show.flash(at, 120.0, 0.35, light(HOSTILE, 2.0));
                show.bubbles(at.position, 12.0, Vec2::ZERO, 300.0);
            }
            Happening::PickedUp(boon) => {
                show.sparks
                    .throw(at, Burst::one(Kind::Wave, 150.0, 0.5, light(boon_look(boon).1, 2.2)));
                show.embers(at, 18.0, Vec2::ZERO, 380.0, light(boon_look(boon).1, 3.0));
            }
            Happening::RopeParted => show.embers(at, 22.0, Vec2::ZERO, 420.0, light(IVORY, 2.0)),
            Happening::FishEaten => show.embers(at, 7.0, Vec2::ZERO, 130.0, light(AQUA, 1.2)),
            Happening::Hurt { damage } => {
                show.embers(at, 22.0, Vec2::ZERO, 620.0, light(EMBER, 4.0));
                show.shock(at, 260.0 * show.scale(), 0.4, 12.0 * show.scale());
                show.lens.shake(0.55 + damage);
            }
            Happening::Bumped => {
                show.bubbles(at.position, 9.0, Vec2::ZERO, 200.0);
                show.lens.shake(0.25);
            }
            Happening::Exploded { radius } => show.explosion(at, radius),
            Happening::Splashed => show.splash(at),
            Happening::Shockwave { radius } => {
                show.sparks.throw(at, Burst::one(Kind::Wave, radius, 1.1, light(AQUA, 0.7)));
                show.shock(at, radius * 1.3, 1.2, 46.0);
            }
            Happening::Pinged => {
                let sonar = &session.tuning().sonar;
                show.shock(at, sonar.reach, sonar.reach / sonar.speed, 15.0);
            }
            Happening::Latched | Happening::Released => {
                show.flash(at, 70.0, 0.3, light(AMBER, 1.5))
            }
            Happening::Rescued | Happening::Docked => {
                let at = Motion { velocity: Vec2::ZERO, ..at };
                let size = 260.0 * show.scale();
                show.sparks.throw(at, Burst::one(Kind::Wave, size, 0.9, light(AMBER, 1.6)));
                show.embers(at, 46.0, Vec2::ZERO, 480.0, light(AMBER, 3.0));
                show.flash(at, 150.0, 0.5, light(IVORY, 2.0));
            }
            Happening::FishSheltered => show.flash(at, 20.0, 0.5, light(AMBER, 1.2)),
            Happening::ClimbBegan => {
                show.shock(at, 600.0, 0.7, 26.0);
                show.lens.shake(0.7);
            }
            Happening::Arrived(_)
            | Happening::WeaponChanged
            | Happening::EnemyWarned
            | Happening::EnemyCrouched { .. }
            | Happening::MineTripped
            | Happening::WaveAnnounced
            | Happening::Hid
            | Happening::GoalReached
            | Happening::WarpChanged => {}
        }
    }
}
