//! The best run so far, flying beside this one.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_game::flow::replay::{GhostFrame, Ghosts};
use tidewell_sim::{Place, RunStats, Session};

use super::scene::depth;
use super::sprites::facing;
use super::{Art, CameraView, DrawSystems, Interpolation, art};

/// In space the ghost is never drawn shorter than this, in pixels at 1080p.
const MIN_SPACE_LENGTH_PIXELS: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands| {
        let sprite = Sprite { color: LinearRgba::new(0.7, 2.0, 2.4, 0.45).into(), ..default() };
        commands.spawn((GhostSprite, Name::new("Ghost"), sprite, Visibility::Hidden));
    };
    app.add_systems(Startup, spawn).add_systems(Update, place_ghost.in_set(DrawSystems::Actors));
}

/// Marks the see-through ship that replays the best run so far.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct GhostSprite;

fn place_ghost(
    (ghosts, session, stats, place): (Res<Ghosts>, Res<Session>, Res<RunStats>, Res<Place>),
    (interpolation, view, art): (Res<Interpolation>, Res<CameraView>, Res<Art>),
    (fixed, screen): (Res<Time<Fixed>>, Res<State<Screen>>),
    ghost: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<GhostSprite>>,
) {
    let (mut sprite, mut transform, mut visibility) = ghost.into_inner();
    let steps = stats.steps as f32 + fixed.overstep_fraction();
    let pose =
        ghosts.pose(steps, &session).filter(|_| **screen == Screen::Playing && !stats.is_pair);
    let (picture, size, at, heading) = match (pose, *place) {
        (Some((GhostFrame::Orbit(body), at, heading)), Place::Space) => {
            let length = session.tuning().flight.length.max(MIN_SPACE_LENGTH_PIXELS * view.pixel());
            (
                art!("craft/gannet-top"),
                Vec2::splat(length),
                at + interpolation.sky[body].position,
                heading,
            )
        }
        (Some((GhostFrame::Sea(sea), at, heading)), Place::Ocean(here)) if sea == here => (
            art!("craft/gannet-side"),
            Vec2::new(1.0, 0.5) * session.tuning().swim.length,
            at,
            heading,
        ),
        _ => {
            *visibility = Visibility::Hidden;
            return;
        }
    };
    sprite.image = art.get(picture);
    sprite.custom_size = Some(size);
    sprite.flip_y = heading.x < 0.0;
    *transform = Transform::from_translation(at.extend(depth::BACK_SHAPES + 2.0))
        .with_rotation(facing(heading));
    *visibility = Visibility::Inherited;
}
