//! The marks of a dive: the goal, the way out, the sanctuary, and attackers out of the picture.

use bevy::prelude::*;

use super::marks::{Mark, Marks};
use super::theme::Theme;
use crate::content::worded;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Guide, Landmark, Pod, Prowler, Stroke, Swimmer, climb_fuel};
use crate::sim::{Progress, Session};
use crate::view::*;

pub const SEA_UNITS_PER_METRE: f32 = 10.0;
const MOST_ATTACKERS: usize = 8;

pub(super) fn mark(
    (session, dive, progress, guide): (Res<Session>, Res<Dive>, Res<Progress>, Res<Guide>),
    (moment, lens, theme): (Res<Moment>, Res<Lens>, Res<Theme>),
    swimmer: Single<&Swimmer>,
    enemies: Query<(&Enemy, &Transform, Option<&Prowler>)>,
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
    let seen = Rect::from_center_size(lens.centre, lens.size());
    marks.extend(guide.goal.and_then(|(landmark, at)| match landmark {
        Landmark::Surface if pods.iter().any(|(pod, _)| pod.towed) => {
            Some(goal(at + Vec2::Y * 60.0, "far", 30.0, "Surface"))
        }
        Landmark::Surface if progress.must_leave(&session.mission, dive.planet) => {
            let cost = climb_fuel(&progress, &session, dive.planet) * 100.0;
            let at = ship.with_y(dive.level + session.tuning().breach.height + 45.0);
            let label = format!("To orbit: {cost:.0}% fuel");
            Some(Mark::new(at, "far", 24.0, AMBER).labelled(label).insistent())
        }
        Landmark::Enemy(entity) => {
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
        Landmark::Pod => Some(goal(at, "", 100.0, "Pod")),
        Landmark::Raid => (!seen.contains(at)).then(|| goal(at, "raid", 34.0, "Raid")),
        Landmark::School => (!seen.contains(at)).then(|| goal(at, "fish", 30.0, "Fish")),
        Landmark::Surface | Landmark::Sanctuary => None,
    }));
    // Those that no goal names are worth a medal, so the way out points to them too.
    let leaving = guide.goal.is_some_and(|(landmark, _)| landmark == Landmark::Surface);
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

    let hunting = enemies.iter().filter(|(.., it)| it.is_some_and(|it| it.quarry.is_some()));
    let unseen = hunting.map(|(_, at, _)| at.translation.xy()).filter(|at| !seen.contains(*at));
    marks
        .extend(unseen.take(MOST_ATTACKERS).map(|at| Mark::new(at, "", 15.0, HOSTILE).insistent()));
}
