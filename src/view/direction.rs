//! The camera's moves to what a scene is showing, and back.

use bevy::prelude::*;
use tidewell_math::ease::{catch_up, smoothstep};
use tidewell_sim::{Paused, Place, SceneCameraHold};

use super::scene::BuildScene;
use super::{CameraView, DrawSystems, Interpolation, PrimaryShip};

/// Seconds that the camera takes to reach what a scene is showing.
const OUTWARD_SECONDS: f32 = 0.9;
/// Seconds that it takes to come back to the ship.
const RETURN_SECONDS: f32 = 0.7;
/// The height of the picture round something in space, in space units.
const CLOSE_UP_HEIGHT: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SceneCameraMove>()
        .add_systems(BuildScene, |mut direction: ResMut<SceneCameraMove>| *direction = default())
        .add_systems(Update, move_to_scene_focus.in_set(DrawSystems::Direct));
}

/// The state of the camera's move away from the ship to what a scripted scene is showing.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct SceneCameraMove {
    /// How much of the move is done, from 0 to 1, before easing.
    travelled: f32,
    /// The point that the camera moves to, in world units. In space it is relative to the ship,
    /// because both are moving fast.
    subject: Vec2,
}

impl SceneCameraMove {
    /// How far the picture has left the ship, from 0 to 1.
    pub fn share(&self) -> f32 {
        smoothstep(0.0, 1.0, self.travelled)
    }
}

fn move_to_scene_focus(
    (time, paused, place): (Res<Time>, Res<Paused>, Res<Place>),
    (camera_hold, interpolation): (Res<SceneCameraHold>, Res<Interpolation>),
    ship: Single<&Transform, With<PrimaryShip>>,
    dive: Option<Res<tidewell_sim::ocean::Dive>>,
    mut direction: ResMut<SceneCameraMove>,
    mut view: ResMut<CameraView>,
) {
    let (seconds, is_in_space) = (time.delta_secs() * f32::from(!paused.0), *place == Place::Space);
    if let Some(focus) = camera_hold.focus() {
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
            catch_up(if is_in_space { 20.0 } else { 4.0 }, seconds)
        };
        direction.subject = direction.subject.lerp(wanted, share);
    }
    let step = if camera_hold.focus().is_some() {
        seconds / OUTWARD_SECONDS
    } else {
        -seconds / RETURN_SECONDS
    };
    direction.travelled = (direction.travelled + step).clamp(0.0, 1.0);
    let share = direction.share();
    view.centre = view
        .centre
        .lerp(direction.subject + interpolation.ship.position * f32::from(is_in_space), share);
    if is_in_space {
        view.height *= bevy::math::ops::powf(CLOSE_UP_HEIGHT / view.height, share);
    }
}
