//! The path that a lob would take, and the search for a heading that hits the gun that is the goal.

use bevy::prelude::*;
use tidewell_content::LobTuning;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::ease::turn;
use tidewell_math::kepler::Motion;

use super::prey::EnemyForecast;
use super::{CoastingShip, Ephemeris, SpaceObjective, is_lobbed, sling};
use crate::combat::{Enemy, Origin, Weapons, Wrecked};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{Assists, BodyMotion, Clock, GunMount, OrderedQuery, Progress, Session};

/// The search tries this many radians each side of its best, and one heading more that is far off.
const NUDGE_RADIANS: f32 = 0.02;
/// The far heading moves on by this many radians each tick, which spreads the tries evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// A heading is a solution if it passes within this share of the fuse.
const SURE_FUSE_SHARE: f32 = 0.5;
/// The aim assist takes a lob on to a solution from this many radians off.
const ASSIST_RADIANS: f32 = 0.22;
/// A new heading must miss by this many space units less than the old, so that the mark keeps
/// still.
const NEW_HEADING_HANDICAP: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (sling::predict_sling, update_gunsight).chain().in_set(SpaceSystems::PredictShots),
    );
}

/// Where a player's lob would go in space, and which way would hit the goal.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Gunsight {
    /// The position of a lob at each tick of its flight. It is empty unless the weapon lobs.
    pub path: Vec<(Tick, Vec2)>,
    /// Whether that path ends on an enemy.
    pub hits: bool,
    /// A heading from which a lob would hit the gun that is the goal.
    pub solution: Option<Vec2>,
    /// The goal is a gun, and there is a weapon that lobs.
    pub is_wanted: bool,
    /// The solution, while the nose is near enough to it for the aim assist.
    pub assisted: Option<Vec2>,
    /// The heading that has come nearest so far, from which the search goes on.
    best: Vec2,
}

/// The path of a lob along `heading` until it bursts, and how near it comes to any of `prey`.
fn predict_lob(
    ship: CoastingShip,
    heading: Vec2,
    prey: &[EnemyForecast],
    tuning: &LobTuning,
    ephemeris: &Ephemeris,
) -> (Vec<(Tick, Vec2)>, f32) {
    let mut motion =
        Motion { velocity: ship.motion.velocity + heading * tuning.speed, ..ship.motion };
    let (mut path, mut miss) = (vec![(ship.tick, motion.position)], f32::MAX);
    for tick in (1..ticks(tuning.life)).map(|ahead| ship.tick + ahead) {
        motion.position += motion.velocity * DT;
        let gap = prey.iter().map(|it| it.gap(tick, motion.position)).fold(f32::MAX, f32::min);
        if ephemeris.ending(CoastingShip { tick, motion }).is_some()
            || miss < tuning.fuse && gap > miss
        {
            break;
        }
        path.push((tick, motion.position));
        miss = miss.min(gap);
        motion.velocity += ephemeris.acceleration(tick, motion) * DT;
    }
    (path, miss)
}

fn update_gunsight(
    (session, clock, progress, assists): (Res<Session>, Res<Clock>, Res<Progress>, Res<Assists>),
    ships: OrderedQuery<(GunMount, BodyMotion)>,
    enemies: OrderedQuery<(&Enemy, BodyMotion), Without<Wrecked>>,
    (gunners, mut sights): (OrderedQuery<&Weapons>, OrderedQuery<&mut Gunsight>),
    mut ephemeris: ResMut<Ephemeris>,
) -> Result {
    let (catalog, tuning) = (&session.catalog, &session.catalog.space.lob);
    for (own, body) in &ships {
        let (weapons, mut sight) = (gunners.get(own.gunner())?, sights.get_mut(own.flier())?);
        let aim = own.aim();
        let is_lobbing = is_lobbed(&catalog[weapons.weapon].volley);
        let sought = match progress.objective(&session.mission) {
            Some(SpaceObjective::Gun(id))
                if catalog.weapons.iter().any(|it| is_lobbed(&it.volley)) =>
            {
                Some(Origin::Patrol(id.0))
            }
            _ => None,
        };
        *sight = Gunsight {
            best: sight.best.normalize_or(aim),
            is_wanted: sought.is_some(),
            ..default()
        };
        if !is_lobbing && sought.is_none() {
            continue;
        }
        let ship = CoastingShip { tick: clock.now, motion: body.motion() };
        let prey = EnemyForecast::nearest(
            &session,
            &mut ephemeris,
            clock.now,
            body.position(),
            tuning.life,
            enemies.iter(),
        );
        if let Some(gun) = prey.iter().find(|it| Some(it.origin) == sought) {
            let far = (clock.now.0 % 1000) as f32 * GOLDEN_ANGLE;
            let tried = [
                (0.0, 0.0),
                (NUDGE_RADIANS, 0.0),
                (-NUDGE_RADIANS, 0.0),
                (far, NEW_HEADING_HANDICAP),
            ]
            .map(|(angle, handicap)| {
                let heading = turn(sight.best, angle);
                let (_, miss) =
                    predict_lob(ship, heading, std::slice::from_ref(gun), tuning, &ephemeris);
                (heading, miss.max(0.0) + handicap)
            });
            if let Some((best, miss)) = tried.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
                sight.best = best;
                sight.solution = (miss < tuning.fuse * SURE_FUSE_SHARE).then_some(best);
            }
        }
        if is_lobbing {
            sight.assisted =
                sight.solution.filter(|it| aim.angle_to(*it).abs() < ASSIST_RADIANS * assists.aim);
            let (path, miss) =
                predict_lob(ship, sight.assisted.unwrap_or(aim), &prey, tuning, &ephemeris);
            sight.path = path;
            sight.hits = miss < tuning.fuse * 0.9;
        }
    }
    Ok(())
}
