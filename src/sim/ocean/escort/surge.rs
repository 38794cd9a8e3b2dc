//! Winding the escort into a ball, aiming it and letting it go.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::ease::{catch_up, turn_toward};
use tidewell_math::field::DistanceField;
use tidewell_math::kepler::Motion;
use tidewell_math::train::{Ball, Torrent};

use super::{Escort, EscortSystems, Stance, Surge, Windup};
use crate::combat::{Enemy, Tactics, Weapons, Wrecked, lead};
use crate::events::TickEvents;
use crate::ocean::{Dive, SwimState, Swimmer};
use crate::tick::SimTick;
use crate::{
    Assists, BodyMotion, FlownBy, Heading, OrderedQuery, RunStats, Session, ShipCommand,
    SimEventKind, Vitals,
};

/// From the ship to the near side of the ball, in sea units.
const BALL_GAP: f32 = 76.0;
/// How fast the ball swings round to a new aim, in radians a second.
const BALL_TURN_RATE: f32 = 11.0;
/// Seconds that the last fish takes to come back, after which the ship is guarded again.
const RETURN_SECONDS: f32 = 0.6;
/// A torrent is wide, so it finds a target in a cone this many times a gun's.
const LOCK_CONE_SCALE: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, wind_and_release.in_set(EscortSystems::Surge));
}

/// The system parameter that chooses a surge's direction and target, and places its ball.
#[derive(bevy::ecs::system::SystemParam)]
struct SurgeAimer<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    assists: Res<'w, Assists>,
    enemies: OrderedQuery<
        'w,
        's,
        (Entity, &'static Enemy, &'static Tactics, BodyMotion),
        Without<Wrecked>,
    >,
}

impl SurgeAimer<'_, '_> {
    /// The direction of a surge, and its target. It goes along the aim, or with no aim at what is
    /// locked on or lies nearest the nose. `kept` yields only to an enemy that the player steers
    /// nearly straight at.
    fn line(
        &self,
        ship: Vec2,
        nose: Vec2,
        command: &ShipCommand,
        kept: Option<Entity>,
    ) -> (Vec2, Option<Entity>) {
        let (aim, is_steering) = (command.aim, command.swim != Vec2::ZERO);
        let (catalog, rock) = (&self.session.catalog, self.dive.sea().terrain().field());
        let (tuning, surge, locking) =
            (&catalog.tuning.ship, &catalog.escort.surge, aim == Vec2::ZERO);
        let degrees = if locking { tuning.lock_on * LOCK_CONE_SCALE } else { tuning.aim_assist };
        let (way, cone) = (aim.normalize_or(nose), degrees.to_radians() * self.assists.aim);
        let in_sight = self.enemies.iter().filter_map(|(entity, enemy, tactics, body)| {
            let (at, radius) = (body.position(), catalog[enemy.kind].radius);
            let ahead = lead(Motion { position: at - ship, ..body.motion() }, surge.speed);
            let off = (way.angle_to(ahead).abs() - radius / ahead.length().max(radius)).max(0.0);
            let off = match kept == Some(entity) && locking {
                true if is_steering => off.min(cone / 5.0),
                true => -1.0,
                // A machine matters more than a mine.
                false => off + f32::from(tactics.blast_radius.is_some()) * cone / 3.0,
            };
            let is_fair = tactics.is_target && off <= cone && ahead.length() - radius < surge.range;
            (is_fair && rock.is_clear(ship, at.move_towards(ship, radius / 2.0), 0.0))
                .then_some((off, entity, ahead))
        });
        let picked = in_sight.min_by(|a, b| a.0.total_cmp(&b.0));
        picked.map_or((way, None), |(_, entity, ahead)| (ahead.normalize_or(way), Some(entity)))
    }

    fn wind(
        &self,
        ship: Motion,
        line: (Vec2, Option<Entity>),
        fish: u32,
        last: Option<Windup>,
    ) -> Windup {
        let ((direction, target), rock) = (line, self.dive.sea().terrain().field());
        let radius = Ball::radius_for(fish);
        let held_out = last.map_or(direction, |it| {
            (it.ball.centre.position - ship.position).normalize_or(direction)
        });
        let wanted = ship.position
            + turn_toward(held_out, direction, BALL_TURN_RATE * DT) * (radius + BALL_GAP);
        let wanted = rock.push_clear(wanted, radius * 0.6);
        let position = last.map_or(wanted, |it| {
            (it.ball.centre.position + ship.velocity * DT).lerp(wanted, catch_up(40.0, DT))
        });
        Windup {
            ball: Ball { centre: Motion { position, ..ship }, radius },
            direction,
            length: open_water(
                rock,
                ship.position,
                direction,
                self.session.catalog.escort.surge.range,
            ),
            target,
            seconds: last.map_or(0.0, |it| it.seconds + DT),
        }
    }
}

/// How far it is to rock, up to `range`.
fn open_water(rock: &DistanceField, from: Vec2, direction: Vec2, range: f32) -> f32 {
    /// The shortest step that the search takes, in sea units.
    const SHORTEST_STRIDE: f32 = 8.0;
    let mut run = 0.0;
    for _ in 0..=(range / SHORTEST_STRIDE) as u32 {
        let room = rock.distance(from + direction * run);
        if run >= range || room <= 0.0 {
            break;
        }
        run += room.max(SHORTEST_STRIDE);
    }
    run.min(range)
}

fn wind_and_release(
    aimer: SurgeAimer,
    ships: OrderedQuery<(&FlownBy, &Swimmer, &Heading, BodyMotion)>,
    mut players: OrderedQuery<(&ShipCommand, &Vitals, &Weapons, &mut Escort)>,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let tuning = &aimer.session.catalog.escort.surge;
    for (&FlownBy(player), swimmer, heading, body) in &ships {
        let (command, vitals, weapons, mut escort) = players.get_mut(player)?;
        let (escort, ship) = (&mut *escort, body.motion());
        let fish = escort.count();
        let is_able = fish >= tuning.least
            && swimmer.state == SwimState::Swimming
            && vitals.hull > 0.0
            && !command.interrupted;
        escort.held =
            if command.sonar_held && !command.interrupted { escort.held + DT } else { 0.0 };
        let aim = |kept| aimer.line(ship.position, heading.0, command, kept);
        escort.stance = match std::mem::take(&mut escort.stance) {
            Stance::Surging(mut surge)
                if surge.torrent.seconds_since_turning_back() < RETURN_SECONDS =>
            {
                surge.torrent.age += DT;
                Stance::Surging(surge)
            }
            Stance::Winding(last) if is_able && command.sonar_held => {
                Stance::Winding(aimer.wind(ship, aim(last.target), fish, Some(last)))
            }
            Stance::Winding(last) if is_able => {
                let Windup { ball, direction, length, .. } =
                    aimer.wind(ship, aim(last.target), fish, Some(last));
                let force = fish as f32 / tuning.fish_for_force;
                let at =
                    Motion { position: ball.centre.position, velocity: direction * tuning.speed };
                events.write(SimEventKind::Surged { force }.at(at).concerning(player));
                stats.surges += 1;
                escort.train.pour(tuning.spent);
                let torrent = Torrent {
                    origin: ship.position,
                    direction,
                    start: (ball.radius + BALL_GAP).min(length),
                    end: length,
                    radius: ball.radius,
                    speed: tuning.speed,
                    age: 0.0,
                    blocked: length < tuning.range,
                };
                Stance::Surging(Surge { torrent, fish, is_joined: false, struck: Vec::new() })
            }
            Stance::Following if is_able && escort.held > tuning.hold => {
                events.write(SimEventKind::WoundUp.at(ship).concerning(player));
                Stance::Winding(aimer.wind(ship, aim(weapons.lock), fish, None))
            }
            _ => Stance::Following,
        };
    }
    Ok(())
}
