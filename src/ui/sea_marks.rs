//! The marks of a dive: the goal, the way out, the sanctuary, and attackers out of the picture.

use bevy::prelude::*;

use super::marks::{Mark, Marks};
use super::theme::Theme;
use crate::content::worded;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Guide, GuideTarget, Pod, SwimAi, SwimState, Swimmer, climb_fuel};
use crate::sim::{Progress, Session};
use crate::view::*;

pub const SEA_UNITS_PER_METRE: f32 = 10.0;
const MOST_ATTACKERS: usize = 8;

pub(super) fn mark(
    (session, dive, progress, guide): (Res<Session>, Res<Dive>, Res<Progress>, Res<Guide>),
    (interpolation, view, theme): (Res<Interpolation>, Res<CameraView>, Res<Theme>),
    swimmer: Single<&Swimmer>,
    enemies: Query<(&Enemy, &Transform, Option<&SwimAi>)>,
    pods: Query<(&Pod, &Transform)>,
    mut marks: ResMut<Marks>,
) {
    if swimmer.state != SwimState::Swimming {
        return;
    }
    let (ship, pixel) = (interpolation.ship.position, view.height / theme.size.y);
    let goal = |at: Vec2, icon, size: f32, name: &str| {
        let label = format!("{name}  {:.0} m", at.distance(ship) / SEA_UNITS_PER_METRE);
        Mark::new(at, icon, (size / pixel).round(), AMBER).labelled(label).insistent()
    };
    let seen = Rect::from_center_size(view.centre, view.size());
    marks.extend(guide.goal.and_then(|(target, at)| match target {
        GuideTarget::Surface if pods.iter().any(|(pod, _)| pod.towed) => {
            Some(goal(at + Vec2::Y * 60.0, "far", 30.0, "Surface"))
        }
        GuideTarget::Surface if progress.must_leave(&session.mission, dive.planet) => {
            let cost = climb_fuel(&progress, &session, dive.planet) * 100.0;
            let at = ship.with_y(dive.level + session.tuning().breach.height + 45.0);
            let label = format!("To orbit: {cost:.0}% fuel");
            Some(Mark::new(at, "far", 24.0, AMBER).labelled(label).insistent())
        }
        GuideTarget::Enemy(entity) => {
            let (enemy, ..) = enemies.get(entity).ok()?;
            let kind = &session.catalog[enemy.kind];
            let name = match (&kind.boss, enemy.placed) {
                _ if kind.flees.is_some() => return None,
                (Some(boss), _) => boss.title.clone(),
                (None, Some(_)) => worded(&kind.name),
                (None, None) if seen.contains(at) => return None,
                (None, None) => "Raider".to_owned(),
            };
            Some(goal(at, "", kind.radius * 2.8, &name))
        }
        GuideTarget::Pod => Some(goal(at, "", 100.0, "Pod")),
        GuideTarget::Raid => (!seen.contains(at)).then(|| goal(at, "raid", 34.0, "Raid")),
        GuideTarget::School => (!seen.contains(at)).then(|| goal(at, "fish", 30.0, "Fish")),
        GuideTarget::Surface | GuideTarget::Sanctuary => None,
    }));
    // Those that no goal names are worth a medal, so the way out points to them too.
    let leaving = guide.goal.is_some_and(|(target, _)| target == GuideTarget::Surface);
    let waiting = pods.iter().filter(|_| leaving && pods.iter().all(|(pod, _)| !pod.towed));
    marks.extend(waiting.map(|(_, at)| Mark {
        colour: MINT,
        ..goal(at.translation.xy(), "", 100.0, "Another pod")
    }));
    if let Some(reef) = dive.sea().sanctuary {
        let above = reef.at + Vec2::Y * (reef.radius + 60.0);
        let mark = Mark::new(above, "fish", 22.0, AMBER).labelled("Sanctuary");
        marks.push(Mark { insistent: guide.followers > 0, ..mark });
    }

    let hunting = enemies.iter().filter(|(.., it)| it.is_some_and(|it| it.sighting.is_some()));
    let unseen = hunting.map(|(_, at, _)| at.translation.xy()).filter(|at| !seen.contains(*at));
    marks
        .extend(unseen.take(MOST_ATTACKERS).map(|at| Mark::new(at, "", 15.0, HOSTILE).insistent()));
}
