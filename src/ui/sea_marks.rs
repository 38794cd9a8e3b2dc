//! The marks of a dive: the goal, the way out and the sanctuary.

use bevy::prelude::*;

use super::marks::{Mark, Marks};
use super::theme::Theme;
use crate::content::Task;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Pod, Stroke, Swimmer, climb_fuel};
use crate::sim::{Progress, Session};
use crate::view::*;

pub const SEA_UNITS_PER_METRE: f32 = 10.0;

pub(super) fn mark(
    session: Res<Session>,
    dive: Res<Dive>,
    progress: Res<Progress>,
    moment: Res<Moment>,
    lens: Res<Lens>,
    theme: Res<Theme>,
    swimmer: Single<&Swimmer>,
    enemies: Query<(&Enemy, &Transform)>,
    pods: Query<(&Pod, &Transform)>,
    mut marks: ResMut<Marks>,
) {
    if swimmer.stroke != Stroke::Swimming {
        return;
    }
    let (ship, pixel) = (moment.ship.position, lens.height / theme.size.y);
    let goal = |at: Vec2, icon, size: f32, name: &str| {
        let label = format!("{name}  {:.0} m", at.distance(ship) / SEA_UNITS_PER_METRE);
        Mark::new(at, icon, (size / pixel).round(), AMBER).labelled(label).insistent()
    };
    match progress.task(&session.mission) {
        _ if pods.iter().any(|(pod, _)| pod.towed) => {
            marks.push(goal(ship.with_y(dive.level + 60.0), "far", 30.0, "Surface"))
        }
        _ if progress.must_leave(&session.mission, dive.planet) => {
            let cost = climb_fuel(&progress, session.tuning()) * 100.0;
            let at = ship.with_y(dive.level + session.tuning().breach.height + 45.0);
            marks.push(
                Mark::new(at, "far", 24.0, AMBER)
                    .labelled(format!("To orbit: {cost:.0}% fuel"))
                    .insistent(),
            );
        }
        Some(Task::Destroy(wanted)) => {
            for (enemy, at) in enemies.iter().filter(|(enemy, _)| enemy.placed == Some(wanted.id)) {
                marks.push(goal(
                    at.translation.xy(),
                    "",
                    session.catalog[enemy.kind].width,
                    &wanted.name,
                ));
            }
        }
        Some(Task::Rescue(wanted)) => {
            for (_, at) in pods.iter().filter(|(pod, _)| pod.placed == wanted.id) {
                marks.push(goal(at.translation.xy(), "", 100.0, &wanted.name));
            }
        }
        _ => {}
    }
    if let Some(reef) = dive.sea().sanctuary {
        marks.push(
            Mark::new(reef.at + Vec2::Y * (reef.radius + 60.0), "fish", 22.0, AMBER)
                .labelled("Sanctuary: lead fish here"),
        );
    }
}
