//! Tells the input where the ship and each possible target are drawn, so that they can be tapped.

use bevy::prelude::*;
use tidewell_game::input::{SpaceTarget, TouchScreen, TouchTargets};
use tidewell_sim::space::{SpaceObjective, Stray, Target};
use tidewell_sim::{Progress, Session};
use tidewell_view::{CameraView, DrawSystems, Interpolation, in_space};

use crate::theme::Theme;

pub(super) fn plugin(app: &mut App) {
    let uses_touch = |theme: Res<Theme>| theme.touch.is_some();
    app.add_systems(
        Update,
        locate_targets.in_set(DrawSystems::Finish).run_if(in_space).run_if(uses_touch),
    );
}

fn locate_targets(
    (session, progress): (Res<Session>, Res<Progress>),
    (view, interpolation, screen): (Res<CameraView>, Res<Interpolation>, Res<TouchScreen>),
    strays: Query<&Stray>,
    mut located: ResMut<TouchTargets>,
) {
    let mission = &session.mission;
    let on_screen =
        |at: Vec2| screen.size / 2.0 + view.in_picture(at) * Vec2::new(1.0, -1.0) * screen.size.y;
    // Where the goal is something at a body, such as a berth, a tap on that body means the goal.
    let of_goal = progress.objective(mission).filter(|it| !matches!(it, SpaceObjective::Stray(_)));
    let goal_body = of_goal.filter(|_| !mission.is_voyage()).map(|it| it.hub(mission));
    let loose = strays.iter().filter(|it| !it.is_roped()).map(|it| it.id);
    let choices = Target::choices(&progress, mission, loose).into_iter();
    let targets = choices.filter_map(|(body, objective)| {
        let (at, radius) = match objective {
            Some(SpaceObjective::Stray(id)) => {
                (strays.iter().find(|it| it.id == id)?.motion.position, 0.0)
            }
            None if goal_body == Some(body) => return None,
            _ => (interpolation.sky[body].position, session.system()[body].radius),
        };
        let half_size = Vec2::splat(radius / view.height * screen.size.y);
        Some((
            SpaceTarget { body, objective },
            Rect::from_center_half_size(on_screen(at), half_size),
        ))
    });
    *located = TouchTargets {
        ship: Some(on_screen(interpolation.ship.position)),
        targets: targets.collect(),
    };
}
