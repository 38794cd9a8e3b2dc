//! The lines from a trawler to its net.

use bevy::prelude::*;
use tidewell_sim::combat::{Enemy, Tactics};
use tidewell_sim::{Session, Towing};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, ink};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_tow_lines.in_set(DrawSystems::Actors));
}

fn paint_tow_lines(
    session: Res<Session>,
    trawlers: DrawnWith<(&Tactics, &Towing)>,
    nets: DrawnWith<&Enemy>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((tactics, towing), hull) in trawlers.iter() {
        let Some((net, net_at)) = nets.get(**towing) else { continue };
        let width = session.catalog[net.kind].width;
        let winch = hull
            .transform_point(
                if tactics.aloft { Vec3::NEG_Y * 0.15 } else { Vec3::NEG_X * 0.5 } * width,
            )
            .xy();
        for side in [-1.0, 1.0] {
            let frame = net_at.transform_point(Vec3::new(0.39, 0.38 * side, 0.0) * width).xy();
            shapes.back.stroke(Shape::Drop, winch, frame, 1.8, ink(HOSTILE, 0.8));
        }
    }
}
