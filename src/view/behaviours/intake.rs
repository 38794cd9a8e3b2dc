//! The whirlpool over a mouth that is drawing fish in.

use bevy::prelude::*;
use tidewell_effects::{Distortion, DistortionShape};
use tidewell_sim::behaviours::Intake;
use tidewell_sim::combat::Enemy;

use crate::particles::Particles;
use crate::shape_batch::ShapeBatch;
use crate::{DrawSystems, HOSTILE, IVORY, Interpolation, light};

/// The number of spiral arms in a whirlpool.
const WHIRL_ARMS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_whirlpools.in_set(DrawSystems::Actors));
}

fn paint_whirlpools(
    interpolation: Res<Interpolation>,
    intakes: Query<(&Enemy, &Intake)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: MessageWriter<Distortion>,
) {
    let whirling = intakes.iter().filter(|(owner, it)| it.is_drawing(owner) && it.spec.swirl > 0.0);
    for (_, intake) in whirling {
        let (mouth, reach) = (intake.mouth, intake.spec.reach * 0.75);
        for arm in 0..WHIRL_ARMS {
            let turn = arm as f32 / WHIRL_ARMS as f32 * std::f32::consts::TAU
                + (interpolation.seconds * 2.2 % std::f64::consts::TAU) as f32;
            let spiral = (0..=24)
                .map(|step| step as f32 / 24.0)
                .map(|out| mouth + Vec2::from_angle(turn - out * 3.6) * reach * out * out);
            shapes.back.curve(spiral, 3.0, |piece| {
                light(HOSTILE.mix(&IVORY, 0.45), 0.13 * (1.0 - piece as f32 / 24.0))
            });
        }
        for _ in 0..particles.random_count(8.0 * interpolation.step) {
            let shape = DistortionShape::Swirl { strength: 7.0 };
            distortions.write(Distortion {
                shape,
                position: mouth + Vec2::Y * 70.0,
                velocity: Vec2::NEG_Y * 40.0,
                radius: reach * 0.6,
                growth: -reach * 0.3,
                seconds: 1.0,
            });
        }
    }
}
