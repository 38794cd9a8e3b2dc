//! The camera that someone who is watching a replay has moved.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::flow::replay::Viewer;
use tidewell_sim::LegBegan;

use super::{CameraView, DrawSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OwnPicture>().add_systems(
        Update,
        (
            put_camera_back.before(DrawSystems::Prepare),
            move_camera
                .after(DrawSystems::Direct)
                .before(DrawSystems::Scenery)
                .run_if(resource_exists::<Viewer>),
        ),
    );
}

/// The picture that the player of the run had, while another is shown. The usual camera eases on
/// from this.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct OwnPicture(Option<Rect>);

fn put_camera_back(mut own: ResMut<OwnPicture>, mut view: ResMut<CameraView>, leg: Res<LegBegan>) {
    if let Some(picture) = own.0.take().filter(|_| !leg.is_changed()) {
        view.centre = picture.center();
        view.height = picture.height();
    }
}

fn move_camera(viewer: Res<Viewer>, mut own: ResMut<OwnPicture>, mut view: ResMut<CameraView>) {
    if viewer.camera != default() {
        own.0 = Some(Rect::from_center_size(view.centre, view.size()));
        let moved = Rot2::radians(view.roll) * viewer.camera.offset * view.height;
        view.centre += moved;
        view.height *= ops::exp(viewer.camera.zoom);
    }
}
