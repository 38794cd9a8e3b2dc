//! The simulated schools, all in one shoal.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_content::Catalog;
use tidewell_effects::{Finish, MostSegments, Shoal, Wobbler};
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::ease::smoothstep;
use tidewell_math::noise::unit;
use tidewell_sim::behaviours::{Intake, StolenFish};
use tidewell_sim::ocean::{Dive, Escort, FishThreads, School, Schools};
use tidewell_sim::{Clock, Heading, PrimaryPlayer, Session, TowedBy};

use super::escort::escort_colour;
use super::lighting::{Lighting, water_colour};
use super::volume::{BaitBall, FishAppearance};
use crate::scene::{BuildScene, LegScoped, depth};
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea};

/// Fish this many sea units outside the picture still swim, so that they enter it facing forward.
const OFFSCREEN_MARGIN: f32 = 140.0;
/// The levels of detail for a camera that has pulled back, farthest first.
const DETAIL_LEVELS: [DetailLevel; 3] = [
    DetailLevel { pixel_size: 6.0, segments: 1 },
    DetailLevel { pixel_size: 3.5, segments: 2 },
    DetailLevel { pixel_size: 1.8, segments: 4 },
];
/// The most segments in a fish's strip on Low quality.
const LOW_QUALITY_SEGMENTS: u32 = 4;
/// For each this many sea units to a pixel, one pose of a school lasts a frame, since a fish moves
/// under half a pixel in that time.
const PIXEL_SIZE_PER_POSE_FRAME: f32 = 3.0;
/// The most frames that one pose of a school lasts.
const MAX_FRAMES_PER_POSE: usize = 4;
/// With fewer fish than this in the sea, waking a thread takes longer than posing them.
const MIN_FISH_FOR_THREADS: u32 = 6000;

/// A fish that follows a ship or a machine counts as at least this long, in sea units.
const MIN_FOLLOWER_LENGTH: f32 = 22.0;
/// How strong the rim is that marks a fish as a player's own.
const ESCORT_ACCENT: f32 = 0.8;
/// The share of their light that wild fish lose near a ship with an escort, so that a player's own
/// fish stand out by more than their colour.
const WILD_FISH_DIMMING: f32 = 0.62;
/// Wild fish are fully dimmed within this many sea units of a ship.
const FULL_DIMMING_DISTANCE: f32 = 450.0;
/// Wild fish are not dimmed beyond this many sea units from a ship.
const NO_DIMMING_DISTANCE: f32 = 950.0;
/// Seconds between the flashes that run through a school.
const GLINT_PERIOD: f64 = 4.0;
/// A school of fewer fish than this is drawn with almost no depth.
const MIN_FISH_FOR_DEPTH: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_sea)).add_systems(
        Update,
        (tint_shoal, pose_fish, choose_detail).in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// How finely a fish is drawn from a distance.
struct DetailLevel {
    /// The level applies with more sea units than this to a pixel at 1080p.
    pixel_size: f32,
    /// The most segments that a fish's strip then needs.
    segments: u32,
}

/// Marks the shoal that draws every fish of the simulation. A fish keeps its place among the
/// shoal's bodies, and so its place in the drawing order, for life.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, MostSegments(u32::MAX), Name::new("Simulated fish"))]
pub struct SimulatedFish;

/// Makes a shoal of `bodies` with the catalog's art and gaits. A body's kind is the index of its
/// species.
///
/// Each body has been beating for the game's `seconds`, so that a scene which is built again in every
/// frame, as the workshop's may be, still moves.
pub(super) fn shoal(session: &Session, art: &Art, mut bodies: Vec<Wobbler>, seconds: f64) -> Shoal {
    let gaits: Vec<_> = session.catalog.strips().map(|(_, gait)| gait).collect();
    for body in &mut bodies {
        body.beat_for(seconds as f32, &gaits[body.kind as usize], 1.0);
    }
    Shoal::new(art.species.clone(), gaits, bodies)
}

/// Each school and its index, in the order that they are drawn. Harmless giants go behind, since one
/// could hide a whole escort.
fn back_to_front<'a>(
    schools: &'a Schools,
    catalog: &'a Catalog,
) -> impl Iterator<Item = (usize, &'a School)> {
    let is_backdrop = |school: &School| {
        let species = &catalog[school.species];
        !species.is_prey() && species.hunts.is_none()
    };
    let layer = move |backdrop| {
        schools.iter().enumerate().filter(move |(_, it)| is_backdrop(it) == backdrop)
    };
    layer(true).chain(layer(false))
}

fn spawn(
    mut commands: Commands,
    interpolation: Res<Interpolation>,
    session: Res<Session>,
    art: Res<Art>,
    schools: Res<Schools>,
) {
    let mut bodies = Vec::new();
    for (_, school) in back_to_front(&schools, &session.catalog) {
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
        shoal(&session, &art, bodies, interpolation.seconds),
        Transform::from_xyz(0.0, 0.0, depth::FISH),
    ));
}

fn tint_shoal(
    (dive, view, interpolation): (Res<Dive>, Res<CameraView>, Res<Interpolation>),
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
) {
    shoal.haze = LinearRgba::from_vec4((water_colour(&dive, view.centre.y) * 0.6).with_w(0.0));
    shoal.accents = [0, 1].map(|seat| escort_colour(seat).to_linear() * 2.6);
    shoal.accent_rim = 1.0;
    shoal.glint = Some((interpolation.seconds / GLINT_PERIOD).fract() as f32 * TAU);
}

/// Places, lights and animates each fish that is in the picture, in a train or in a net.
fn pose_fish(
    (session, clock, interpolation, view): (
        Res<Session>,
        Res<Clock>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    (dive, lighting, schools, threads): (Res<Dive>, Res<Lighting>, Res<Schools>, Res<FishThreads>),
    nets: Query<(&Intake, &Transform, &Heading), With<TowedBy>>,
    trains: Query<(AnyOf<(&Escort, &StolenFish)>, Has<PrimaryPlayer>)>,
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
    mut frame: Local<usize>,
) {
    *frame = frame.wrapping_add(1);
    // A still picture, which may be a photo, shows every school as it is.
    let stride = if interpolation.step > 0.0 {
        (view.pixel() / PIXEL_SIZE_PER_POSE_FRAME) as usize
    } else {
        1
    };
    let (frame, stride) = (*frame, stride.clamp(1, MAX_FRAMES_PER_POSE));
    let (lag, Shoal { bodies, gaits, changed, .. }) = (interpolation.lag(&clock), &mut **shoal);

    let trains = trains.iter().filter_map(|((escort, captives), is_first)| {
        let finish = Finish::new(0.0, ESCORT_ACCENT).in_accent(usize::from(!is_first));
        escort.map(|it| (it.train(), Some(finish))).or(captives.map(|it| (&**it, None)))
    });
    let followers: Vec<_> =
        trains.flat_map(|(train, accent)| train.all().map(move |it| (it, accent))).collect();
    let own_count = followers.iter().filter(|(_, accent)| accent.is_some()).count();
    let dimming = WILD_FISH_DIMMING * smoothstep(0.0, 150.0, own_count as f32);
    let mut has_leavers = vec![false; schools.len()];
    let caught = nets.iter().flat_map(|(net, ..)| net.caught()).map(|(school, _)| *school);
    let leavers = followers.iter().map(|(it, _)| it.tag.school).chain(caught);
    leavers.for_each(|school| has_leavers[school] = true);

    let (total, mut rest, changed) = (bodies.len(), &mut bodies[..], changed.insert(Vec::new()));
    let shares = back_to_front(&schools, &session.catalog).filter_map(|(index, school)| {
        let first = total - rest.len();
        let own = rest.split_off_mut(..school.count as usize)?;
        // Neighbours take their turn together, so that most parcels of bodies stay as they are.
        let is_posed = frame % stride == first * stride / total.max(first + 1);
        (is_posed || has_leavers[index]).then(|| {
            changed.push(first..first + own.len());
            (index, school, own, is_posed)
        })
    });
    threads.for_sea(&schools, MIN_FISH_FOR_THREADS).each(
        shares,
        |(index, school, own, is_posed)| {
            let (species, gait) = (&session.catalog[school.species], &gaits[school.species.0]);
            let seen = Rect::from_center_size(view.centre, view.size())
                .inflate(OFFSCREEN_MARGIN + species.length);
            let per_fish = (school.count as f32).recip();

            if is_posed {
                own.iter_mut().for_each(|body| body.length = 0.0);
            }
            let (centre, radius, closed) = school.huddle(&species.temperament);
            let (refuge, room) =
                dive.sea().sanctuary.map_or((centre, radius), |it| (it.at, it.radius));
            let sheltered = school.sheltered_radius(&species.temperament);
            // However many there are, they leave the sanctuary's frame in sight.
            let haven = BaitBall {
                centre: refuge,
                radius: sheltered,
                scale: (room * 0.85 / sheltered).min(1.0),
                closed: 1.0,
            };
            let nearest = if school.count < MIN_FISH_FOR_DEPTH { 0.88 } else { 1.0 };
            let farthest = if school.count < MIN_FISH_FOR_DEPTH { 0.7 } else { 0.0 };
            let flocks = [
                (&school.free, BaitBall { centre, radius, scale: 1.0, closed }, 0.0),
                (&school.sheltered, haven, 1.0),
            ];
            for (flock, ball, least_light) in flocks.into_iter().filter(|_| is_posed) {
                for fish in flock.fish().iter().filter(|fish| seen.contains(fish.position)) {
                    // Those drawn first are the farthest.
                    let nearness = f32::lerp(farthest, nearest, (fish.id.0 + 1) as f32 * per_fish);
                    let mut look =
                        ball.shape(fish, FishAppearance::in_school(fish, nearness, view.centre));
                    if !species.limbs.is_empty() {
                        look.keep_level(own[fish.id.0 as usize].direction);
                    }
                    let body = &mut own[fish.id.0 as usize];
                    body.kind = school.species.0 as u32;
                    body.length = species.length * look.size * (0.93 + 0.14 * unit(fish.id.0, 7));
                    body.position = look.position - look.velocity * lag;
                    let shade = if own_count == 0 {
                        0.0
                    } else {
                        smoothstep(
                            NO_DIMMING_DISTANCE,
                            FULL_DIMMING_DISTANCE,
                            interpolation.ship_distance(fish.position),
                        )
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
            for (fish, accent) in followers.iter().filter(|(it, _)| it.tag.school == index) {
                // A young fish may have grown into another species.
                let (species, gait) =
                    (&session.catalog.species[fish.tag.species], &gaits[fish.tag.species]);
                own[fish.id.0 as usize].kind = fish.tag.species as u32;
                let (body, cruise) =
                    (&mut own[fish.id.0 as usize], species.temperament.cruise_speed);
                // Against the sky they are silhouettes.
                let shade = 1.0
                    - 0.65
                        * smoothstep(0.0, 50.0, fish.position.y - dive.level)
                        * (1.0 - dive.ocean().climate.night);
                body.length =
                    species.length.max(MIN_FOLLOWER_LENGTH) * (1.0 + 0.22 * fish.nearness);
                body.position = fish.position - fish.velocity * lag;
                body.light =
                    (0.9 + 0.36 * fish.nearness) * lighting.at(fish.position).max(0.8) * shade;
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
                    body.length = species.length * 0.9;
                    body.finish = default();
                    body.position.smooth_nudge(&spot, 9.0, interpolation.step);
                    let thrash = Vec2::from_angle(unit(id.0, 4) * 2.0 - 1.0).rotate(**heading);
                    body.swim(interpolation.step, gait, thrash * 2.0, 1.0);
                }
            }
        },
    );
}

fn choose_detail(
    view: Res<CameraView>,
    settings: Res<Settings>,
    mut segments: Single<&mut MostSegments, With<SimulatedFish>>,
) {
    let low = settings.video.quality == Quality::Low;
    let far =
        DETAIL_LEVELS.into_iter().find(|it| view.pixel() > it.pixel_size).map(|it| it.segments);
    segments.0 = far.unwrap_or(if low { LOW_QUALITY_SEGMENTS } else { u32::MAX });
}
