//! The camera's moves to what a scene is showing, and back.

use bevy::prelude::*;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_sim::{Paused, Place, SceneCameraHold};

use super::scene::BuildScene;
use super::{CameraView, DrawSystems, Interpolation, PrimaryShip};

/// Seconds that it takes to get there, and to come back.
const TRAVEL: (f32, f32) = (0.9, 0.7);
/// The height of the picture round something in space, in space units.
const CLOSE_UP: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Direction>()
        .add_systems(BuildScene, |mut direction: ResMut<Direction>| *direction = default())
        .add_systems(Update, direct.in_set(DrawSystems::Direct));
}

#[derive(Resource, Default)]
pub struct Direction {
    travelled: f32,
    /// Relative to the ship in space, where both are moving fast.
    subject: Vec2,
}

impl Direction {
    /// How far the picture has left the ship, from 0 to 1.
    pub fn share(&self) -> f32 {
        smoothstep(0.0, 1.0, self.travelled)
    }
}

fn direct(
    (time, paused, place): (Res<Time>, Res<Paused>, Res<Place>),
    (stage, interpolation): (Res<SceneCameraHold>, Res<Interpolation>),
    ship: Single<&Transform, With<PrimaryShip>>,
    dive: Option<Res<tidewell_sim::ocean::Dive>>,
    mut direction: ResMut<Direction>,
    mut view: ResMut<CameraView>,
) {
    let (seconds, is_aloft) = (time.delta_secs() * f32::from(!paused.0), *place == Place::Space);
    if let Some(focus) = stage.focus() {
        let wanted = match dive.map(|it| it.sea().area().inflate(120.0)) {
            // A sea has ends and a floor to keep out of the picture.
            Some(sea) => focus
                .min(sea.max.with_y(f32::MAX) - view.size() / 2.0)
                .max(sea.min + view.size() / 2.0),
            None => focus - ship.translation.xy(),
        };
        let share = if direction.travelled == 0.0 {
            1.0
        } else {
            catch_up(if is_aloft { 20.0 } else { 4.0 }, seconds)
        };
        direction.subject = direction.subject.lerp(wanted, share);
    }
    let step = if stage.focus().is_some() { seconds / TRAVEL.0 } else { -seconds / TRAVEL.1 };
    direction.travelled = (direction.travelled + step).clamp(0.0, 1.0);
    let share = direction.share();
    view.centre = view
        .centre
        .lerp(direction.subject + interpolation.ship.position * f32::from(is_aloft), share);
    if is_aloft {
        view.height *= bevy::math::ops::powf(CLOSE_UP / view.height, share);
    }
}
