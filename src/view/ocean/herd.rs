//! A mother and her calf, and the lines that machines have in the calf.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_effects::{Shoal, Wobbler};
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{Dive, Herd};
use tidewell_sim::{Heading, PreviousPose, Session};

use super::fish::shoal;
use super::lighting::Lighting;
use crate::scene::{LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{DrawnWith, paint_bar};
use crate::{
    AMBER, Art, CameraView, DrawSystems, HOSTILE, IVORY, Interpolation, in_sea, ink, light,
};

/// The calf's length, as a share of its mother's.
const CALF_LENGTH: f32 = 0.42;
/// Where the mother swims relative to a calf that is heading right, in lengths of her body.
const MOTHER_OFFSET: Vec2 = Vec2::new(0.36, -0.25);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn, pose_herds).chain().in_set(DrawSystems::Scenery).run_if(in_sea),
    )
    .add_systems(Update, paint_hunter_lines.in_set(DrawSystems::Actors).run_if(in_sea));
}

/// The shoal that draws a mother and her calf, with the `Herd` entity that it shows.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Herd shoal"))]
struct HerdShoal(Entity);

fn spawn(
    mut commands: Commands,
    (session, dive, art): (Res<Session>, Res<Dive>, Res<Art>),
    interpolation: Res<Interpolation>,
    new: Query<(Entity, &Herd, &Heading), Added<Herd>>,
) {
    for (entity, herd, heading) in &new {
        let species = dive.sea().herds[herd.placed.index].species.id;
        let length = session.catalog[species].length;
        let mut bodies: Vec<_> = (0..)
            .zip([length, length * CALF_LENGTH])
            .map(|(id, length)| Wobbler::new(species.0 as u32, length, id))
            .collect();
        bodies.iter_mut().for_each(|it| it.direction = **heading);
        commands.spawn((
            HerdShoal(entity),
            shoal(&session, &art, bodies, interpolation.seconds),
            Transform::from_xyz(0.0, 0.0, depth::FISH + 0.5),
        ));
    }
}

fn pose_herds(
    (interpolation, lighting): (Res<Interpolation>, Res<Lighting>),
    herds: Query<(&Herd, &Transform, &Heading, &PreviousPose)>,
    mut shoals: Query<(&HerdShoal, &mut Shoal)>,
) {
    for (HerdShoal(herd), mut shoal) in &mut shoals {
        let Ok((herd, transform, heading, previous)) = herds.get(*herd) else { continue };
        let (calf, heading) = interpolation.pose(transform, heading, previous);
        let Shoal { bodies, gaits, .. } = &mut *shoal;
        let beside = MOTHER_OFFSET * bodies[0].length * Vec2::new(heading.x, 1.0);
        let struggle = if herd.hunters.is_empty() { 0.0 } else { 1.0 };
        for (body, (offset, haste)) in
            bodies.iter_mut().zip([(beside, 1.0), (Vec2::ZERO, 2.0 + 3.0 * struggle)])
        {
            let bob =
                ops::sin((interpolation.seconds * 0.6 % std::f64::consts::TAU) as f32 + offset.x)
                    * 12.0;
            body.position = calf + offset + Vec2::Y * bob;
            body.direction = (heading * Vec2::new(1.0, 0.6)).normalize();
            body.beat_for(
                interpolation.step,
                &gaits[body.kind()],
                haste * (0.7 + herd.speed / 150.0),
            );
            body.light = lighting.at(calf).max(0.8) * 1.3;
        }
    }
}

fn paint_hunter_lines(
    (interpolation, view): (Res<Interpolation>, Res<CameraView>),
    herds: Query<(&Herd, &Transform, &Heading, &PreviousPose)>,
    hunters: DrawnWith<&Enemy>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (herd, transform, heading, previous) in &herds {
        let (calf, _) = interpolation.pose(transform, heading, previous);
        for (_, hunter) in herd.hunters.iter().filter_map(|it| hunters.get(*it)) {
            let (from, way) =
                (hunter.translation.xy(), (calf - hunter.translation.xy()).normalize_or_zero());
            let barb = calf - way * 30.0;
            shapes.back.stroke(Shape::Line, from, barb, 4.5, ink(Color::BLACK, 0.6));
            shapes.back.stroke(Shape::Line, from, barb, 2.0, ink(HOSTILE.mix(&IVORY, 0.25), 1.0));
            shapes.front.stroke(Shape::Dart, barb - way * 36.0, barb, 11.0, ink(HOSTILE, 1.0));
        }
        if herd.is_sheltered && !herd.hunters.is_empty() {
            shapes.back.spot(Shape::Band(0.3), calf, 170.0, light(AMBER, 0.45));
        }
        if herd.strength < 1.0 {
            paint_bar(&mut shapes, &view, calf + Vec2::Y * 75.0, 150.0, herd.strength, AMBER);
        }
    }
}
