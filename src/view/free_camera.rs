//! The camera that someone who is watching a replay has moved.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::flow::replay::Viewer;
use tidewell_sim::LegBegan;
use tidewell_sim::ocean::Dive;

use super::{CameraView, DrawSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UsualView>().add_systems(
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
struct UsualView(Option<Rect>);

fn put_camera_back(mut own: ResMut<UsualView>, mut view: ResMut<CameraView>, leg: Res<LegBegan>) {
    if let Some(picture) = own.0.take().filter(|_| !leg.is_changed()) {
        view.centre = picture.center();
        view.height = picture.height();
    }
}

fn move_camera(
    viewer: Res<Viewer>,
    dive: Option<Res<Dive>>,
    mut own: ResMut<UsualView>,
    mut view: ResMut<CameraView>,
) {
    if viewer.camera != default() {
        own.0 = Some(Rect::from_center_size(view.centre, view.size()));
        let moved = Rot2::radians(view.roll) * viewer.camera.offset * view.height;
        view.centre += moved;
        view.height *= ops::exp(viewer.camera.zoom);
        if let Some(sea) = dive.map(|it| it.sea().area().inflate(120.0)) {
            // Nothing is drawn under a sea's floor or beyond its ends.
            let half = view.size() / 2.0;
            let reach = (sea.max.x - half.x).max(0.0);
            view.centre = Vec2::new(
                view.centre.x.clamp(-reach, reach),
                view.centre.y.max(sea.min.y + half.y),
            );
        }
    }
}
