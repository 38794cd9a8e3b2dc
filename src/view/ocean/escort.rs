//! What marks an escort's fish, the line of a wind-up, and the rush of a torrent.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_effects::{Distortion, DistortionShape};
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::Motion;
use tidewell_math::train::{Follower, Torrent};
use tidewell_sim::combat::{Enemy, Guard};
use tidewell_sim::ocean::{COUNTER_LEVERAGE, Dive, Escort, Stance, Windup};
use tidewell_sim::{Clock, Flies, Player, Session};

use crate::interpolation::ShipBody;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{CameraView, DrawSystems, EMBER, IVORY, Interpolation, LIME, in_sea, ink, light};

/// One fish in this many may carry a badge, a particle or a streak.
const FISH_PER_MARK: u32 = 6;
/// Sea units between the arrowheads along a wind-up's line.
const ARROW_SPACING: f32 = 54.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_badges_and_streaks, splash_at_surface, paint_windups, show_surge_turbulence)
            .chain()
            .in_set(DrawSystems::Actors)
            .run_if(in_sea),
    );
}

/// The colour that marks the fish of the player in `seat` as theirs.
pub fn escort_colour(seat: usize) -> Color {
    if seat == 0 { Color::srgb(1.0, 0.9, 0.62) } else { LIME }
}

/// The fish of an escort that may carry its badges and its particles.
pub(super) fn marked_fish(escort: &Escort) -> impl Iterator<Item = &Follower> {
    escort.train().followers().iter().filter(|it| it.id.0.is_multiple_of(FISH_PER_MARK))
}

fn paint_badges_and_streaks(
    (dive, clock, interpolation): (Res<Dive>, Res<Clock>, Res<Interpolation>),
    escorts: Query<(&Player, &Escort)>,
    view: Res<CameraView>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let lag = interpolation.lag(&clock);
    for (player, escort) in &escorts {
        let colour = escort_colour(player.seat);
        // In a ball, the badges would be all on top of each other.
        let packed = if matches!(escort.stance, Stance::Following) { 1.0 } else { 0.4 };
        for fish in marked_fish(escort).filter(|it| it.position.y < dive.level) {
            let (at, speed) = (fish.position - fish.velocity * lag, fish.velocity.length());
            // Some of the second player's fish wear the square of their badge.
            if player.seat > 0 && fish.id.0.is_multiple_of(FISH_PER_MARK * 5) {
                let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
                let frame = corners.map(|it| at + Vec2::from(it) * 7.0 * view.pixel());
                shapes.front.curve(frame, 1.3 * view.pixel(), |_| ink(IVORY, 0.9 * packed));
            }
            let rush = smoothstep(620.0, 1200.0, speed);
            if rush > 0.0 && fish.id.0.is_multiple_of(FISH_PER_MARK * 6) {
                let tail = at - fish.velocity * 0.06;
                shapes.back.stroke(
                    Shape::Flame,
                    at,
                    tail,
                    1.0 + 2.2 * rush,
                    light(colour, 0.9 * rush),
                );
            }
        }
    }
}

fn splash_at_surface(
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    escorts: Query<&Escort>,
    mut particles: ResMut<Particles>,
) {
    let step = interpolation.step;
    for escort in &escorts {
        for fish in marked_fish(escort) {
            let at = Motion { position: fish.position, velocity: fish.velocity * 0.2 };
            if dive.depth(fish.position).abs() < fish.velocity.y.abs() * step / 2.0
                && fish.velocity.y.abs() > 150.0
            {
                let spray = Burst::one(ParticleKind::Spray, 0.0, 0.9, ink(Color::WHITE, 0.85));
                particles.emit(
                    at,
                    Burst {
                        count: 2.0,
                        direction: Vec2::Y,
                        fan: 0.6,
                        speed: 60.0..230.0,
                        size: 1.2..3.0,
                        ..spray
                    },
                );
            }
        }
    }
}

fn paint_windups(
    (session, dive, interpolation): (Res<Session>, Res<Dive>, Res<Interpolation>),
    players: Query<(&Player, &Escort, &Flies)>,
    ships: Query<ShipBody>,
    enemies: DrawnWith<(&Enemy, Option<&Guard>)>,
    mut shapes: ResMut<ShapeBatch>,
) -> Result {
    for (player, escort, ship) in &players {
        let Stance::Winding(windup) = escort.stance else { continue };
        let ship = interpolation.ship_pose(&ships.get(**ship)?).motion.position;
        let target = windup.target.and_then(|it| enemies.get(it));
        let is_enough = target.is_none_or(|((enemy, guard), _)| {
            let needed = session.catalog.escort.fish_to_open(&session.catalog[enemy.kind]);
            let is_counter = guard.is_some_and(|it| it.window.is_some());
            guard.is_none_or(|it| it.braced_for.is_none())
                && escort.room() >= needed / if is_counter { COUNTER_LEVERAGE } else { 1 }
        });
        // A brace or a window for a counter already rings the machine.
        let is_ringed = target.is_some_and(|((_, guard), _)| {
            guard.is_some_and(|it| it.braced_for.is_some() || it.window.is_some())
        });
        let target =
            target.map(|((enemy, _), at)| (&session.catalog[enemy.kind], at.translation.xy()));
        let colour = if is_enough { escort_colour(player.seat) } else { EMBER };
        let shown = smoothstep(0.0, 0.2, windup.seconds);

        let Windup { ball, .. } = windup;
        shapes.back.spot(
            Shape::Band(0.3),
            ball.centre.position,
            ball.radius * (1.3 + 1.2 * (1.0 - shown)),
            light(colour, 0.22 * shown),
        );
        let end = target
            .map_or(windup.length, |(kind, at)| windup.length.min(at.distance(ship) - kind.radius));
        paint_line(
            &mut shapes,
            ship,
            &windup,
            end,
            ink(colour, shown),
            dive.ocean().palette.depths,
        );
        if let Some((kind, at)) = target.filter(|_| !is_ringed) {
            let radius = kind.radius * 1.2 + 18.0 + 60.0 * (1.0 - shown);
            for arc in 0..3 {
                let point = |step: u32| {
                    at + Vec2::from_angle(
                        windup.seconds * 3.0 + ((arc * 120 + step * 10) as f32).to_radians(),
                    ) * radius
                };
                shapes.front.curve((0..=8).map(point), 4.5, |_| ink(colour, shown));
            }
        }
    }
    Ok(())
}

/// Arrowheads run out from the ball, between two rails as wide as the torrent will be.
fn paint_line(
    shapes: &mut ShapeBatch,
    ship: Vec2,
    windup: &Windup,
    end: f32,
    colour: Vec4,
    shadow: Srgba,
) {
    let (ahead, aside) = (windup.direction, windup.direction.perp());
    let start = windup.ball.centre.position.distance(ship) + windup.ball.radius;
    let first = start + (windup.seconds * 260.0) % ARROW_SPACING;
    for run in (0..).map(|step| first + step as f32 * ARROW_SPACING).take_while(|run| *run < end) {
        let (tip, fade) = (
            ship + ahead * run,
            smoothstep(start, start + 50.0, run) * smoothstep(end, end - 50.0, run),
        );
        for side in [-1.0, 1.0] {
            let barb = tip + (aside * side - ahead) * 14.0;
            shapes.back.stroke(Shape::Drop, tip, barb, 5.5, ink(shadow, 0.55 * fade * colour.w));
            shapes.front.stroke(Shape::Drop, tip, barb, 3.2, colour * fade);
            let rail = tip + aside * side * windup.ball.radius;
            shapes.back.stroke(Shape::Drop, rail, rail - ahead * 26.0, 1.6, colour * fade * 0.55);
        }
    }
}

/// A ball twists the picture, and a torrent drives a bow wave and bubbles before it.
fn show_surge_turbulence(
    interpolation: Res<Interpolation>,
    escorts: Query<(&Player, &Escort)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: MessageWriter<Distortion>,
) {
    for (player, escort) in &escorts {
        let (step, colour) = (interpolation.step, escort_colour(player.seat));
        match &escort.stance {
            Stance::Winding(Windup { ball, .. }) if particles.random_count(9.0 * step) > 0 => {
                let (shape, Motion { position, velocity }) =
                    (DistortionShape::Swirl { strength: 5.0 }, ball.centre);
                distortions.write(Distortion {
                    shape,
                    position,
                    velocity,
                    radius: ball.radius * 2.0,
                    growth: -ball.radius,
                    seconds: 0.5,
                });
            }
            Stance::Surging(surge) if surge.torrent.is_flowing() => {
                let torrent @ Torrent { direction, radius, speed, .. } = surge.torrent;
                let (head, tail) = (torrent.point(torrent.head()), torrent.point(torrent.tail()));
                shapes.back.stroke(Shape::Glow, tail, head, radius * 1.7, light(colour, 0.12));
                let throb = 1.0 + 0.2 * ops::sin(torrent.age * 60.0);
                shapes.back.spot(Shape::Glow, head, radius * 1.2 * throb, light(colour, 0.35));
                let position = tail.lerp(head, particles.random_in(0.0..1.0))
                    + direction.perp() * radius * particles.random_in(-0.8..0.8);
                let bubbles = Burst::one(ParticleKind::Bubble, 0.0, 1.6, ink(IVORY, 0.6));
                let bubbles = Burst {
                    count: 260.0 * step,
                    direction,
                    fan: 0.5,
                    speed: 100.0..speed * 0.6,
                    size: 1.5..6.0,
                    ..bubbles
                };
                particles.emit(Motion { position, ..default() }, bubbles);
                if particles.random_count(22.0 * step) > 0 {
                    let shape = DistortionShape::Ring { strength: 9.0, width: radius * 0.7 };
                    distortions.write(Distortion {
                        shape,
                        position: head,
                        velocity: direction * 150.0,
                        radius: radius * 0.6,
                        growth: 330.0,
                        seconds: 0.5,
                    });
                }
            }
            _ => {}
        }
    }
}
