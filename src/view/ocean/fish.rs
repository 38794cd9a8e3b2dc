//! The simulated schools, all in one shoal.

use bevy::prelude::*;

use super::lighting::Lighting;
use crate::effects::{MostSegments, Shoal, Wobbler};
use crate::flow::Aquarium;
use crate::math::ease::smoothstep;
use crate::math::noise::unit;
use crate::math::train::Train;
use crate::sim::TowedBy;
use crate::sim::behaviours::{Captives, Intake};
use crate::sim::ocean::{Dive, Escort, FishThreads, Schools};
use crate::sim::{Clock, Heading, Session};
use crate::storage::{Quality, Settings};
use crate::view::scene::BuildScene;
use crate::view::scene::{LegScoped, depth};
use crate::view::{Art, CameraView, Interpolation};
use crate::view::{DrawSystems, in_sea};

/// Fish this many sea units outside the picture still swim, so that they enter it facing forward.
const WINGS: f32 = 140.0;
/// With more sea units than this to a pixel at 1080p, a strip needs only this many segments.
const DETAIL: [(f32, u32); 3] = [(6.0, 1), (3.5, 2), (1.8, 4)];
const LOW_QUALITY_SEGMENTS: u32 = 4;

/// In sea units.
const SMALLEST_FOLLOWER: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea)).add_systems(
        Update,
        (follow_sliders.run_if(resource_exists::<Aquarium>), swim, choose_detail)
            .in_set(DrawSystems::Scenery)
            .run_if(in_sea),
    );
}

/// A fish keeps its place among the bodies, and so its place in the drawing order, for life.
#[derive(Component)]
#[require(LegScoped, MostSegments(u32::MAX))]
pub struct SimulatedFish;

/// Each species is the kind with its own number.
pub(super) fn shoal(session: &Session, art: &Art, bodies: Vec<Wobbler>) -> Shoal {
    let gaits: Vec<_> = session.catalog.species.iter().map(|species| species.gait).collect();
    Shoal::new(art.species.clone(), gaits, bodies)
}

fn spawn(mut commands: Commands, session: Res<Session>, art: Res<Art>, schools: Res<Schools>) {
    let mut bodies = Vec::new();
    for school in schools.iter() {
        let first = bodies.len();
        bodies.extend(
            (0..school.count)
                .map(|id| Wobbler::new(school.species.0 as u32, 0.0, first as u32 + id)),
        );
        for fish in school.visible() {
            bodies[first + fish.id.0 as usize].direction = fish.velocity.normalize_or(Vec2::X);
        }
    }
    commands.spawn((
        SimulatedFish,
        shoal(&session, &art, bodies),
        Transform::from_xyz(0.0, 0.0, depth::FISH),
    ));
}

fn swim(
    (session, clock, interpolation, view): (
        Res<Session>,
        Res<Clock>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    (dive, lighting, schools, threads): (Res<Dive>, Res<Lighting>, Res<Schools>, Res<FishThreads>),
    nets: Query<(&Intake, &Transform, &Heading), With<TowedBy>>,
    trains: Query<AnyOf<(&Escort, &Captives)>>,
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
) {
    let (lag, Shoal { bodies, gaits, .. }) = (interpolation.lag(&clock), &mut **shoal);
    let mut bodies = &mut bodies[..];
    let shares = schools.iter().enumerate().map_while(|(index, school)| {
        Some((index, school, bodies.split_off_mut(..school.count as usize)?))
    });
    let trains = trains
        .iter()
        .filter_map(|(escort, captives)| escort.map(Escort::train).or(captives.map(|it| &**it)));
    let followers: Vec<_> = trains.flat_map(Train::all).collect();
    threads.for_sea(&schools).each(shares, |(index, school, own)| {
        let (species, gait) = (&session.catalog[school.species], &gaits[school.species.0]);
        let seen = Rect::from_center_size(view.centre, view.size()).inflate(WINGS + species.length);
        let per_fish = (school.count as f32).recip();
        own.iter_mut().for_each(|body| body.length = 0.0);
        for fish in school.visible().filter(|fish| seen.contains(fish.position)) {
            let body = &mut own[fish.id.0 as usize];
            // Those drawn first are smaller and dimmer, which gives the school depth.
            let nearness = (fish.id.0 + 1) as f32 * per_fish;
            body.length = species.length * (0.66 + 0.36 * nearness + 0.16 * unit(fish.id.0, 7));
            body.position = fish.position - fish.velocity * lag;
            body.light = (0.42 + 0.68 * nearness) * lighting.at(fish.position);
            body.swim(interpolation.step, gait, fish.velocity, species.temperament.cruise_speed);
        }
        // They are lit even in the dark, so that a player can always see their own.
        for fish in followers.iter().filter(|it| it.school == index) {
            let (body, cruise) = (&mut own[fish.id.0 as usize], species.temperament.cruise_speed);
            // Against the sky they are silhouettes.
            let shade = 1.0
                - 0.65
                    * smoothstep(0.0, 50.0, fish.position.y - dive.level)
                    * (1.0 - dive.ocean().climate.night);
            body.length = species.length.max(SMALLEST_FOLLOWER) * (1.02 + 0.2 * fish.nearness);
            body.position = fish.position - fish.velocity * lag;
            body.light = (0.72 + 0.5 * fish.nearness) * lighting.at(fish.position).max(0.8) * shade;
            body.swim(
                interpolation.step * 1.5,
                gait,
                fish.velocity.clamp_length_max(cruise * 2.5),
                cruise,
            );
        }
        for (net, at, heading) in &nets {
            let caught = (0..).zip(net.caught()).filter(|(_, (school, _))| *school == index);
            for (place, (_, id)) in caught {
                let body = &mut own[id.0 as usize];
                // The first are pressed into the closed end.
                let deep = (place as f32 / net.spec.capacity as f32).sqrt();
                let within =
                    Vec2::new(deep * 1.9 - 1.1, (unit(id.0, 3) - 0.5) * (0.2 + deep * 1.4));
                let spot = at.translation.xy() + heading.rotate(within) * net.spec.gullet;
                body.length = species.length * 0.9;
                body.position.smooth_nudge(&spot, 9.0, interpolation.step);
                let thrash = Vec2::from_angle(unit(id.0, 4) * 2.0 - 1.0).rotate(**heading);
                body.swim(interpolation.step, gait, thrash * 2.0, 1.0);
            }
        }
    });
}

fn choose_detail(
    view: Res<CameraView>,
    settings: Res<Settings>,
    mut segments: Single<&mut MostSegments, With<SimulatedFish>>,
) {
    let low = settings.video.quality == Quality::Low;
    let far = DETAIL.into_iter().find(|(pixel, _)| view.pixel() > *pixel).map(|(_, most)| most);
    segments.0 = far.unwrap_or(if low { LOW_QUALITY_SEGMENTS } else { u32::MAX });
}

fn follow_sliders(aquarium: Res<Aquarium>, mut shoals: Query<&mut Shoal>) {
    for mut shoal in &mut shoals {
        (shoal.gaits, shoal.phase) = (aquarium.gaits.as_slice().into(), aquarium.phase);
    }
}
