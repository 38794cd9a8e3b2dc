//! What each cue looks like: particles, distortion and shake.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::sparks::{Burst, Kind, Sparks};
use super::*;
use crate::effects::{Distortion, DistortionShape};
use crate::math::kepler::Motion;
use crate::sim::{Cue, Happening, Place, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, answer.in_set(Draw::Scene));
}

#[derive(SystemParam)]
struct Fireworks<'w> {
    sparks: ResMut<'w, Sparks>,
    lens: ResMut<'w, Lens>,
    place: Res<'w, Place>,
    distortions: MessageWriter<'w, Distortion>,
}

impl Fireworks<'_> {
    /// World units for each sea unit, so that one recipe serves both views.
    fn scale(&self) -> f32 {
        if *self.place == Place::Space { 0.25 } else { 1.0 }
    }

    fn flash(&mut self, at: Motion, size: f32, seconds: f32, colour: Vec4) {
        let size = size * self.scale();
        self.sparks.throw(at, Burst::one(Kind::Puff, size, seconds, colour));
    }

    fn embers(&mut self, at: Motion, count: f32, direction: Vec2, speed: f32, colour: Vec4) {
        let scale = self.scale();
        let (speed, size) = (speed * scale * 0.2..speed * scale, 3.0 * scale..7.0 * scale);
        self.sparks.throw(
            at,
            Burst {
                kind: Kind::Ember,
                count,
                direction,
                fan: 1.1,
                speed,
                size,
                seconds: 0.4 + count / 90.0,
                colour,
            },
        );
    }

    fn bubbles(&mut self, at: Vec2, count: f32, direction: Vec2, speed: f32) {
        if *self.place != Place::Space {
            let (size, colour) = (1.5..6.5, ink(Color::srgb(0.85, 1.0, 1.0), 0.75));
            let burst = Burst {
                kind: Kind::Bubble,
                count,
                direction,
                fan: 0.55,
                speed: 0.0..speed,
                size,
                seconds: 3.2,
                colour,
            };
            self.sparks.throw(Motion { position: at, ..default() }, burst);
        }
    }

    /// A ring that bends the picture as it spreads to `reach`.
    fn shock(&mut self, at: Motion, reach: f32, seconds: f32, strength: f32) {
        let shape = DistortionShape::Ring { strength, width: reach * 0.2 };
        let Motion { position, velocity } = at;
        self.distortions.write(Distortion {
            shape,
            position,
            velocity,
            radius: reach * 0.05,
            growth: reach / seconds,
            seconds,
        });
    }

    fn explosion(&mut self, at: Motion, radius: f32) {
        let (heat, size) = (Color::srgb(1.0, 0.62, 0.25), radius / self.scale());
        self.flash(at, size * 2.2, 0.4, light(IVORY, 3.5));
        let fire = Burst::one(Kind::Puff, 0.0, 1.1, light(heat, 1.5));
        self.sparks.throw(
            at,
            Burst {
                count: 22.0,
                speed: 0.0..radius * 3.0,
                size: radius * 0.3..radius * 0.75,
                ..fire
            },
        );
        self.sparks.throw(at, Burst::one(Kind::Wave, radius * 3.2, 0.7, light(IVORY, 0.6)));
        self.embers(at, 20.0 + size * 0.3, Vec2::ZERO, size * 7.0, light(heat, 4.0));
        self.bubbles(at.position, size * 0.8, Vec2::ZERO, size * 4.5);
        self.shock(at, radius * 5.0, 0.85, radius * 0.2);
        let distance = at.position.distance(self.lens.centre) / self.lens.height;
        self.lens.shake((size / 190.0).min(1.0) * (1.3 - distance).clamp(0.0, 1.0));
    }

    fn splash(&mut self, crossing: Motion) {
        let (at, velocity) = (Motion { velocity: Vec2::ZERO, ..crossing }, crossing.velocity);
        let force = (velocity.y.abs() / 800.0 + velocity.x.abs() / 3000.0).min(1.5);
        let (direction, white) =
            (Vec2::new(velocity.x * 0.0004, 1.0), ink(Color::srgb(0.92, 1.0, 1.0), 0.92));
        let spray = Burst { direction, ..Burst::one(Kind::Spray, 0.0, 1.9, white) };
        let fastest = 200.0 + 480.0 * force;
        self.sparks.throw(
            at,
            Burst {
                count: 130.0 * force,
                fan: 0.8,
                speed: 60.0..fastest * 0.75,
                size: 1.2..3.6,
                ..spray.clone()
            },
        );
        self.sparks.throw(
            at,
            Burst { count: 80.0 * force, fan: 0.2, speed: 60.0..fastest, size: 2.0..6.5, ..spray },
        );
        let mist = Burst { direction, fan: 0.9, ..Burst::one(Kind::Puff, 0.0, 1.2, white * 0.5) };
        self.sparks.throw(
            at,
            Burst { count: 16.0 * force, speed: 20.0..fastest * 0.7, size: 30.0..70.0, ..mist },
        );
        if velocity.y < 0.0 {
            self.bubbles(
                at.position - Vec2::Y * 12.0,
                130.0 * force,
                velocity,
                velocity.length() * 1.05,
            );
        }
        self.shock(at, 140.0 + 420.0 * force, 0.8, 20.0 * force);
        self.lens.shake(0.6 * force * force);
    }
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
            Happening::ShotLanded { hostile, on_armour, normal } => {
                let colour = if hostile { HOSTILE } else { AMBER };
                show.embers(
                    at,
                    if on_armour { 9.0 } else { 4.0 },
                    normal,
                    520.0,
                    light(colour, 3.5),
                );
                show.flash(at, if on_armour { 44.0 } else { 22.0 }, 0.16, light(colour, 2.0));
            }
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
            | Happening::GoalReached
            | Happening::WarpChanged => {}
        }
    }
}
