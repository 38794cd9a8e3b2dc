//! The simulated schools, all in one shoal.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_effects::{Finish, MostSegments, Shoal, Wobbler};
use tidewell_game::flow::Aquarium;
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::ease::smoothstep;
use tidewell_math::noise::unit;
use tidewell_sim::behaviours::{Captives, Intake};
use tidewell_sim::ocean::{Dive, Escort, FishThreads, Schools};
use tidewell_sim::{Clock, Heading, PrimaryPlayer, Session, TowedBy};

use super::escort::power_colour;
use super::lighting::{Lighting, water_colour};
use super::volume::{Ball, Seen};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea};

/// Fish this many sea units outside the picture still swim, so that they enter it facing forward.
const WINGS: f32 = 140.0;
/// With more sea units than this to a pixel at 1080p, a strip needs only this many segments.
const DETAIL: [(f32, u32); 3] = [(6.0, 1), (3.5, 2), (1.8, 4)];
const LOW_QUALITY_SEGMENTS: u32 = 4;
/// For each this many sea units to a pixel, a school can go a frame without being posed, since a fish moves
/// under half a pixel in that time. None waits longer than the second.
const POSING: (f32, usize) = (3.0, 4);
/// With fewer fish than this in the sea, waking a thread takes longer than posing them.
const WORTH_THREADS: u32 = 6000;

/// In sea units.
const SMALLEST_FOLLOWER: f32 = 20.0;
/// How much of the colour of its power an escort takes on.
const ESCORT_ACCENT: f32 = 0.7;
/// Wild fish lose this much light within so many sea units of an escort, and none beyond so many. So a
/// player's own stand out by more than their colour.
const DIMMING: f32 = 0.62;
const SHADED: (f32, f32) = (450.0, 950.0);
/// Seconds between the flashes that run through a school.
const GLINT_PERIOD: f64 = 4.0;
/// A school of fewer has no depth to speak of.
const SMALLEST_CROWD: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea)).add_systems(
        Update,
        (follow_sliders.run_if(resource_exists::<Aquarium>), tint, swim, choose_detail)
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
    let gaits: Vec<_> = session.catalog.strips().map(|(_, gait)| gait).collect();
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

fn tint(
    (dive, view, interpolation): (Res<Dive>, Res<CameraView>, Res<Interpolation>),
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
) {
    shoal.haze = LinearRgba::from_vec4((water_colour(&dive, view.centre.y) * 0.6).with_w(0.0));
    shoal.accents = [power_colour(dive.escort().power), crate::LIME].map(|it| it.to_linear() * 1.4);
    shoal.glint = Some((interpolation.seconds / GLINT_PERIOD).fract() as f32 * TAU);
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
    trains: Query<(AnyOf<(&Escort, &Captives)>, Has<PrimaryPlayer>)>,
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
    mut frame: Local<usize>,
) {
    *frame = frame.wrapping_add(1);
    // A still picture, which may be a photo, shows every school as it is.
    let stride = if interpolation.step > 0.0 { (view.pixel() / POSING.0) as usize } else { 1 };
    let (frame, stride) = (*frame, stride.clamp(1, POSING.1));
    let (lag, Shoal { bodies, gaits, changed, .. }) = (interpolation.lag(&clock), &mut **shoal);

    let trains = trains.iter().filter_map(|((escort, captives), is_first)| {
        let finish = Finish::new(0.0, ESCORT_ACCENT).in_accent(usize::from(!is_first));
        escort.map(|it| (it.train(), Some(finish))).or(captives.map(|it| (&**it, None)))
    });
    let followers: Vec<_> =
        trains.flat_map(|(train, accent)| train.all().map(move |it| (it, accent))).collect();
    let own_count = followers.iter().filter(|(_, accent)| accent.is_some()).count();
    let dimming = DIMMING * smoothstep(0.0, 150.0, own_count as f32);
    let mut has_leavers = vec![false; schools.len()];
    let caught = nets.iter().flat_map(|(net, ..)| net.caught()).map(|(school, _)| *school);
    let leavers = followers.iter().map(|(it, _)| it.school).chain(caught);
    leavers.for_each(|school| has_leavers[school] = true);

    let (total, mut rest, changed) = (bodies.len(), &mut bodies[..], changed.insert(Vec::new()));
    let shares = schools.iter().enumerate().filter_map(|(index, school)| {
        let first = total - rest.len();
        let own = rest.split_off_mut(..school.count as usize)?;
        // Neighbours take their turn together, so that most parcels of bodies stay as they are.
        let is_posed = frame % stride == first * stride / total.max(first + 1);
        (is_posed || has_leavers[index]).then(|| {
            changed.push(first..first + own.len());
            (index, school, own, is_posed)
        })
    });
    threads.for_sea(&schools, WORTH_THREADS).each(shares, |(index, school, own, is_posed)| {
        let (species, gait) = (&session.catalog[school.species], &gaits[school.species.0]);
        let seen = Rect::from_center_size(view.centre, view.size()).inflate(WINGS + species.length);
        let per_fish = (school.count as f32).recip();

        if is_posed {
            own.iter_mut().for_each(|body| body.length = 0.0);
        }
        let (centre, radius, closed) = school.huddle(&species.temperament);
        let (refuge, room) = dive.sea().sanctuary.map_or((centre, radius), |it| (it.at, it.radius));
        let sheltered = school.sheltered_radius(&species.temperament);
        // However many there are, they leave the sanctuary's frame in sight.
        let haven = Ball {
            centre: refuge,
            radius: sheltered,
            scale: (room * 0.85 / sheltered).min(1.0),
            closed: 1.0,
        };
        let nearest = if school.count < SMALLEST_CROWD { 0.88 } else { 1.0 };
        let farthest = if school.count < SMALLEST_CROWD { 0.7 } else { 0.0 };
        let flocks = [
            (&school.free, Ball { centre, radius, scale: 1.0, closed }, 0.0),
            (&school.sheltered, haven, 1.0),
        ];
        for (flock, ball, least_light) in flocks.into_iter().filter(|_| is_posed) {
            for fish in flock.fish().iter().filter(|fish| seen.contains(fish.position)) {
                // Those drawn first are the farthest.
                let nearness = f32::lerp(farthest, nearest, (fish.id.0 + 1) as f32 * per_fish);
                let mut look = ball.shape(fish, Seen::in_school(fish, nearness, view.centre));
                if !species.limbs.is_empty() {
                    look.keep_level(own[fish.id.0 as usize].direction);
                }
                let body = &mut own[fish.id.0 as usize];
                body.length = species.length * look.size * (0.93 + 0.14 * unit(fish.id.0, 7));
                body.position = look.position - look.velocity * lag;
                let shade = if own_count == 0 {
                    0.0
                } else {
                    smoothstep(SHADED.1, SHADED.0, interpolation.ship_distance(fish.position))
                };
                body.light = look.light
                    * lighting.at(fish.position).max(least_light)
                    * (1.0 - shade * dimming * (1.0 - least_light));
                body.finish = Finish::new(look.haze, 0.0);
                body.swim(
                    interpolation.step * stride as f32,
                    gait,
                    look.velocity,
                    species.temperament.cruise_speed,
                );
            }
        }
        // They are lit even in the dark, so that a player can always see their own.
        for (fish, accent) in followers.iter().filter(|(it, _)| it.school == index) {
            let (body, cruise) = (&mut own[fish.id.0 as usize], species.temperament.cruise_speed);
            // Against the sky they are silhouettes.
            let shade = 1.0
                - 0.65
                    * smoothstep(0.0, 50.0, fish.position.y - dive.level)
                    * (1.0 - dive.ocean().climate.night);
            body.length = species.length.max(SMALLEST_FOLLOWER) * (1.14 + 0.2 * fish.nearness);
            body.position = fish.position - fish.velocity * lag;
            body.light = (0.93 + 0.3 * fish.nearness) * lighting.at(fish.position).max(0.8) * shade;
            body.finish = accent.unwrap_or_default();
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
                (body.length, body.finish) = (species.length * 0.9, default());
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
        shoal.gaits.iter_mut().zip(&aquarium.gaits).for_each(|(gait, tuned)| *gait = *tuned);
        shoal.phase = aquarium.phase;
    }
}
