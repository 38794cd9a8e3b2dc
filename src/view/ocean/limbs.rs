//! The flippers, wings and arms of big animals, in whichever shoal they swim.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{Joint, SpeciesId};
use tidewell_effects::{LimbPose, Shoal, Wobbler};
use tidewell_sim::Session;

use crate::scene::LegScoped;
use crate::{DrawSystems, in_sea};

/// Limbs are drawn this far behind or in front of the whole of their shoal.
const LIMB_Z_OFFSET: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_limbs, pose_limbs).chain().in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

/// Marks a child shoal that draws limbs. For each of its strips, this holds the index of the
/// parent's body that the strip hangs from, and the joint.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Limbs(Vec<(usize, Joint)>);

fn spawn_limbs(
    mut commands: Commands,
    session: Res<Session>,
    new: Query<(Entity, &Shoal), (Added<Shoal>, With<LegScoped>)>,
) {
    for (entity, shoal) in &new {
        for (behind, depth) in [(true, -LIMB_Z_OFFSET), (false, LIMB_Z_OFFSET)] {
            let (mut joints, mut strips) = (Vec::new(), Vec::new());
            let has_limbs =
                |body: &Wobbler| !session.catalog[SpeciesId(body.kind())].limbs.is_empty();
            for (index, body) in shoal.bodies.iter().enumerate().filter(|(_, it)| has_limbs(it)) {
                for (kind, limb) in session.catalog.limbs(SpeciesId(body.kind())) {
                    for joint in limb.joints.iter().filter(|it| it.behind == behind) {
                        joints.push((index, *joint));
                        strips.push(Wobbler::new(kind as u32, 0.0, 0));
                    }
                }
            }
            if !joints.is_empty() {
                let own = Shoal::new(shoal.art.clone(), shoal.gaits.clone(), strips);
                let place = Transform::from_xyz(0.0, 0.0, depth);
                commands.spawn((Limbs(joints), own, place, ChildOf(entity)));
            }
        }
    }
}

fn pose_limbs(
    owners: Query<&Shoal, Without<Limbs>>,
    mut all: Query<(&Limbs, &ChildOf, &mut Shoal)>,
) -> Result {
    for (Limbs(joints), parent, mut own) in &mut all {
        let owner = owners.get(parent.parent())?;
        own.haze = owner.haze;
        own.ceiling = owner.ceiling;
        own.accents = owner.accents;
        for (strip, (index, joint)) in own.bodies.iter_mut().zip(joints) {
            let mut body = owner.bodies[*index];
            if body.length == 0.0 {
                strip.length = 0.0;
                continue;
            }
            body.beat += owner.phase;
            let lag = joint.phase.to_radians();
            let wave = ops::sin(body.beat - lag);
            let now = |(least, most): (f32, f32)| least.lerp(most, 0.5 + 0.5 * wave);
            let pose = LimbPose {
                at: joint.at,
                angle: (joint.angle + joint.swing * wave).to_radians(),
                length: joint.length * now(joint.reach),
                breadth: joint.length * now(joint.breadth),
                lag,
            };
            strip.attach(&body, &owner.gaits[body.kind()], &pose);
            strip.light *= joint.shade;
        }
    }
    Ok(())
}
