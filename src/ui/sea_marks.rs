//! The marks of a dive: the goal, the way out, the sanctuary, fish, and attackers out of the
//! picture.

use bevy::prelude::*;
use tidewell_content::short_name;
use tidewell_math::rails::BodyId;
use tidewell_sim::behaviours::SwimAi;
use tidewell_sim::combat::{Enemy, Tactics};
use tidewell_sim::ocean::{
    Dive, Escort, FISH_WORTH_SHELTERING, Guide, GuideTarget, Pod, Schools, SwimState, Swimmer,
    climb_fuel,
};
use tidewell_sim::voyage::Voyage;
use tidewell_sim::{Down, Flies, Modifiers, Progress, Session, TowedBy, Towing};
use tidewell_view::{
    AMBER, AQUA, AssetName, CameraView, HOSTILE, Interpolation, MINT, Primary, icon, in_sea,
};

use super::marks::{GatherMarks, Mark, Marks};
use super::seat::{Seat, SeatQuery};
use super::theme::Theme;

/// How many sea units the HUD calls one metre.
pub const SEA_UNITS_PER_METRE: f32 = 10.0;
/// The most pointers to attackers that are out of the picture.
const MOST_ATTACKERS: usize = 8;

/// A ship that is short of fish is shown a school within this many sea units.
const FISH_IN_REACH: f32 = 2200.0;

/// How far a player's badge stands above their ship, in sea units.
const BADGE_HEIGHT_SEA_UNITS: f32 = 30.0;
/// How much higher still the badge stands, in UI pixels.
const BADGE_HEIGHT_PIXELS: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (mark_ships, mark_dive).chain().in_set(GatherMarks).run_if(in_sea));
}

fn mark_ships(
    (interpolation, view, theme): (Res<Interpolation>, Res<CameraView>, Res<Theme>),
    mut marks: ResMut<Marks>,
) {
    let above =
        Vec2::Y * (BADGE_HEIGHT_SEA_UNITS + BADGE_HEIGHT_PIXELS * view.height / theme.size.y);
    let ships = interpolation.ships().zip(Seat::BOTH).filter(|_| interpolation.partner.is_some());
    marks.extend(ships.map(|(at, seat)| Mark::new(at + above, seat.badge(), 17.0, seat.colour())));
}

fn sanctuary_label(
    session: &Session,
    voyage: &Voyage,
    planet: BodyId,
    escort: &Escort,
    modifiers: &Modifiers,
) -> String {
    if !session.mission.is_voyage() {
        "Sanctuary".to_owned()
    } else if voyage.can_trade(planet) {
        let spare = voyage.spare_prized_fish([escort].into_iter(), &session.catalog);
        format!(
            "Sanctuary: a fitting for {} prized fish (you have {spare})",
            voyage.price(planet, &modifiers.voyage)
        )
    } else if voyage.is_spent(planet) {
        "Sanctuary: closed".to_owned()
    } else {
        "Sanctuary: mends the hull for prized fish".to_owned()
    }
}

fn mark_dive(
    (session, dive, progress): (Res<Session>, Res<Dive>, Res<Progress>),
    (interpolation, view, theme): (Res<Interpolation>, Res<CameraView>, Res<Theme>),
    (players, schools): (SeatQuery<(&Guide, &Escort, &Flies)>, Res<Schools>),
    ships: Query<(&Swimmer, Has<Towing>), Without<Down>>,
    (stage, modifiers): (Res<tidewell_sim::SceneCameraHold>, Primary<&Modifiers>),
    enemies: Query<((&Enemy, &Tactics), &Transform, Option<&SwimAi>)>,
    pods: Query<&Transform, (With<Pod>, Without<TowedBy>)>,
    mut marks: ResMut<Marks>,
) {
    let (seen, pixel) =
        (Rect::from_center_size(view.centre, view.size()), view.height / theme.size.y);
    let mut marked = None;
    for ((seat, (guide, escort, flies)), ship) in players.iter().zip(interpolation.ships()) {
        let Ok((swimmer, towing)) = ships.get(**flies) else { continue };
        if swimmer.state != SwimState::Swimming || stage.focus().is_some() {
            return;
        }
        // A second player has a mark of their own only for a goal of their own.
        let is_second = marked.is_some();
        let same = |(_, at): (GuideTarget, Vec2)| {
            guide.goal.is_some_and(|(target, own)| {
                target == GuideTarget::Surface && at.y == own.y || at == own
            })
        };
        if marked.replace(guide.goal).flatten().is_some_and(same) {
            continue;
        }
        let goal = |at: Vec2, icon: Option<&'static AssetName>, size: f32, name: &str| {
            let label = format!("{name}  {:.0} m", at.distance(ship) / SEA_UNITS_PER_METRE);
            Mark {
                seat,
                ..Mark::new(at, icon, (size / pixel).round(), seat.colour())
                    .labelled(label)
                    .always_shown()
            }
        };
        marks.extend(guide.goal.and_then(|(target, at)| match target {
            GuideTarget::Surface if towing => {
                Some(goal(at + Vec2::Y * 60.0, Some(icon!("far")), 30.0, "Surface"))
            }
            GuideTarget::Surface if progress.must_leave(&session.mission, dive.planet) => {
                let cost = climb_fuel(&progress, &session, dive.planet) * 100.0;
                let at = ship.with_y(dive.level + session.tuning().breach.height + 45.0);
                let label = format!("To orbit: {cost:.0}% fuel");
                Some(Mark::new(at, icon!("far"), 24.0, AMBER).labelled(label).always_shown())
            }
            GuideTarget::Enemy(entity) => {
                let ((enemy, tactics), ..) = enemies.get(entity).ok()?;
                let kind = &session.catalog[enemy.kind];
                let name = match (&kind.boss, enemy.placed()) {
                    _ if !tactics.is_target => return None,
                    (Some(boss), _) => boss.title.clone(),
                    (None, Some(_)) => kind.title.clone(),
                    (None, None) if seen.contains(at) => return None,
                    (None, None) => "Raider".to_owned(),
                };
                Some(goal(at, None, kind.radius * 2.8, &name))
            }
            GuideTarget::Pod => Some(goal(at, None, 100.0, "Pod")),
            GuideTarget::Raid => {
                (!seen.contains(at)).then(|| goal(at, Some(icon!("raid")), 34.0, "Raid"))
            }
            GuideTarget::School => {
                (!seen.contains(at)).then(|| goal(at, Some(icon!("fish")), 30.0, "Fish"))
            }
            GuideTarget::Spot(index) => {
                Some(goal(at, None, 60.0, &short_name(&dive.sea().spots.get(index)?.name)))
            }
            GuideTarget::Herd => (!seen.contains(at)).then(|| goal(at, None, 120.0, "Calf")),
            GuideTarget::Hatch => {
                Some(goal(at - Vec2::Y * 150.0, Some(icon!("goal")), 150.0, "Hatch"))
            }
            GuideTarget::Surface
            | GuideTarget::Sanctuary
            | GuideTarget::Echo
            | GuideTarget::Load => None,
        }));
        if is_second {
            continue;
        }
        // Those that no goal names are worth a medal, so the way out points to them too.
        let leaving = guide.goal.is_some_and(|(target, _)| target == GuideTarget::Surface);
        let waiting = pods.iter().filter(|_| leaving && !towing);
        marks.extend(waiting.map(|at| Mark {
            colour: MINT,
            ..goal(at.translation.xy(), None, 100.0, "Another pod")
        }));
        if let Some(reef) = dive.sea().sanctuary {
            let above = reef.at + Vec2::Y * (reef.radius + 60.0);
            let label =
                sanctuary_label(&session, &progress.voyage, dive.planet, escort, &modifiers);
            let mark = Mark::new(above, icon!("fish"), 22.0, AMBER).labelled(label);
            marks.push(Mark {
                always_shown: guide
                    .goal
                    .is_some_and(|(target, _)| target == GuideTarget::Sanctuary)
                    || leaving
                        && !towing
                        && session.mission.is_voyage()
                        && progress.voyage.can_trade(dive.planet),
                ..mark
            });
        }

        let is_short = escort.room() < session.catalog.escort.gather as u32 / 2
            && !session.mission.rules.is_for_sightseeing;
        if is_short && guide.goal.is_some_and(|(target, _)| matches!(target, GuideTarget::Enemy(_)))
        {
            let prey = schools.iter().filter(|it| {
                session.catalog[it.species].is_prey()
                    && it.free.fish().len() as u32 > FISH_WORTH_SHELTERING * 2
            });
            let nearest = prey
                .filter_map(|it| it.free.centre())
                .min_by(|a, b| a.distance(ship).total_cmp(&b.distance(ship)));
            let unseen =
                nearest.filter(|at| !seen.contains(*at) && at.distance(ship) < FISH_IN_REACH);
            marks.extend(
                unseen
                    .map(|at| Mark { colour: AQUA, ..goal(at, Some(icon!("fish")), 24.0, "Fish") }),
            );
        }
        let hunting = enemies.iter().filter(|(.., it)| it.is_some_and(|it| it.sighting.is_some()));
        let unseen = hunting.map(|(_, at, _)| at.translation.xy()).filter(|at| !seen.contains(*at));
        marks.extend(
            unseen.take(MOST_ATTACKERS).map(|at| Mark::new(at, None, 15.0, HOSTILE).always_shown()),
        );
    }
}
