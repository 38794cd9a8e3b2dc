//! Winding the escort into a ball, aiming it and letting it go.

use bevy::prelude::*;
use tidewell_content::SurgeTuning;
use tidewell_math::clock::DT;
use tidewell_math::ease::{catch_up, turn_toward};
use tidewell_math::field::DistanceField;
use tidewell_math::kepler::Motion;
use tidewell_math::train::{Ball, Torrent};

use super::{Escort, EscortSystems, Stance, Surge, Windup};
use crate::combat::{Enemy, Guard, Tactics, Weapons, Wrecked, lead};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Dive, Sonar, SwimState, Swimmer};
use crate::tick::SimTick;
use crate::{
    Assists, BodyMotion, FlownBy, Heading, Modifiers, OrderedQuery, RunStats, Session, ShipCommand,
    SimEventKind, Vitals, Warp,
};

/// From the ship to the near side of the ball, in sea units.
const BALL_GAP: f32 = 76.0;
/// How fast the ball swings round to a new aim, in radians a second.
const BALL_TURN_RATE: f32 = 11.0;
/// A counter is shown in slow motion for this many seconds of game time.
const COUNTER_MOMENT_SECONDS: f32 = 0.11;
/// In that moment, time is halved this many times.
const COUNTER_HALVINGS: u32 = 2;
/// A torrent is wide, so it finds a target in a cone this many times a gun's.
const LOCK_CONE_SCALE: f32 = 1.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, wind_and_release.in_set(EscortSystems::Surge))
        .add_systems(SimTick, slow_for_counters.in_set(OceanSystems::SlowForCounters));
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
    /// nearly straight at. A machine that can brace is the target whenever it lies on the line, so
    /// that the player is shown what the surge would meet.
    fn line(
        &self,
        ship: Vec2,
        nose: Vec2,
        command: &ShipCommand,
        kept: Option<Entity>,
        room: u32,
        surge: &SurgeTuning,
    ) -> (Vec2, Option<Entity>) {
        let (aim, is_steering) = (command.aim, command.swim != Vec2::ZERO);
        let (catalog, rock) = (&self.session.catalog, self.dive.sea().terrain().field());
        let (tuning, locking) = (&catalog.tuning.ship, aim == Vec2::ZERO);
        let degrees = if locking { tuning.lock_on * LOCK_CONE_SCALE } else { tuning.aim_assist };
        let (way, cone) = (aim.normalize_or(nose), degrees.to_radians() * self.assists.aim);
        let in_sight = self.enemies.iter().filter_map(|(entity, enemy, tactics, body)| {
            let (at, radius) = (body.position(), catalog[enemy.kind].radius);
            let ahead = lead(Motion { position: at - ship, ..body.motion() }, surge.speed);
            let off = (way.angle_to(ahead).abs() - radius / ahead.length().max(radius)).max(0.0);
            let off = match kept == Some(entity) && locking {
                true if is_steering => off.min(cone / 5.0),
                true => -1.0,
                // A machine matters more than a mine, and a near one more than a far one.
                false => {
                    let remoteness =
                        f32::from(tactics.blast_radius.is_some()) + ahead.length() / surge.range;
                    if off <= cone { (off + remoteness * cone / 3.0) * 0.6 } else { off }
                }
            };
            let is_fair = tactics.is_target && off <= cone && ahead.length() - radius < surge.range;
            (is_fair && rock.is_clear(ship, at.move_towards(ship, radius / 2.0), 0.0))
                .then_some((off, entity, ahead))
        });
        let picked = in_sight.min_by(|a, b| a.0.total_cmp(&b.0));
        let direction = picked.map_or(way, |(.., ahead)| ahead.normalize_or(way));
        let on_the_line = self.enemies.iter().filter_map(|(entity, enemy, _, body)| {
            let (kind, offset) = (&catalog[enemy.kind], body.position() - ship);
            let is_met =
                Torrent::is_head_on(direction, Ball::radius_for(room), offset, kind.radius)
                    && offset.length() - kind.radius < surge.range
                    && rock.is_clear(ship, body.position().move_towards(ship, kind.radius), 0.0);
            (kind.braces && is_met).then_some((offset.length(), entity))
        });
        let first_met = on_the_line.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity);
        (direction, first_met.or(picked.map(|(_, entity, _)| entity)))
    }

    fn wind(
        &self,
        ship: Motion,
        line: (Vec2, Option<Entity>),
        room: u32,
        last: Option<Windup>,
        range: f32,
    ) -> Windup {
        let ((direction, target), rock) = (line, self.dive.sea().terrain().field());
        let radius = Ball::radius_for(room);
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
            length: open_water(rock, ship.position, direction, range),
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
    guards: OrderedQuery<(Entity, &Guard)>,
    mut players: OrderedQuery<(&ShipCommand, &Vitals, &Weapons, &Sonar, &Modifiers, &mut Escort)>,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (&FlownBy(player), swimmer, heading, body) in &ships {
        let (command, vitals, weapons, sonar, modifiers, escort) = players.get_mut(player)?;
        let (escort, ship, tuning) = (escort.into_inner(), body.motion(), &modifiers.escort.surge);
        let room = escort.room();
        let is_able = room >= tuning.least
            && swimmer.state == SwimState::Swimming
            && vitals.hull > 0.0
            && !command.interrupted;
        let wind = |last: Option<Windup>| {
            let kept = last.map_or(weapons.lock, |it| it.target);
            let line = aimer.line(ship.position, heading.0, command, kept, room, tuning);
            aimer.wind(ship, line, room, last, tuning.range)
        };
        let was_surging = escort.is_surging();
        escort.stance = match std::mem::take(&mut escort.stance) {
            Stance::Surging(mut surge)
                if surge.torrent.seconds_since_turning_back() < tuning.return_seconds =>
            {
                surge.torrent.age += DT;
                Stance::Surging(surge)
            }
            Stance::Winding(last) if is_able && command.sonar_held => {
                Stance::Winding(wind(Some(last)))
            }
            Stance::Winding(last) if is_able => {
                let windup = wind(Some(last));
                let force = room as f32 / tuning.fish_for_force;
                let at = Motion { velocity: windup.direction * tuning.speed, ..windup.ball.centre };
                events.write(SimEventKind::Surged { force }.at(at).concerning(player));
                stats.surges += 1;
                Stance::Surging(let_go(windup, ship.position, room, tuning, &guards))
            }
            Stance::Following if is_able && sonar.held > tuning.hold => {
                events.write(SimEventKind::WoundUp.at(ship).concerning(player));
                Stance::Winding(wind(None))
            }
            _ => Stance::Following,
        };
        if escort.is_surging() && !was_surging {
            escort.train.pour();
            escort.settle_surge(&modifiers.escort);
        }
    }
    Ok(())
}

/// Makes the surge of a ball that is let go. Each machine meets it as that machine stands now, so
/// what the player saw is what counts.
fn let_go(
    Windup { ball, direction, length, .. }: Windup,
    ship: Vec2,
    room: u32,
    tuning: &SurgeTuning,
    guards: &OrderedQuery<(Entity, &Guard)>,
) -> Surge {
    let machines_where = |is_so: fn(&Guard) -> bool| {
        guards.iter().filter(|(_, guard)| is_so(guard)).map(|(machine, _)| machine).collect()
    };
    Surge {
        torrent: Torrent {
            origin: ship,
            direction,
            start: (ball.radius + BALL_GAP).min(length),
            end: length,
            radius: ball.radius,
            speed: tuning.speed,
            age: 0.0,
            blocked: length < tuning.range,
            reeling: 0.0,
        },
        room,
        is_joined: false,
        struck: Vec::new(),
        braced: machines_where(|guard| guard.braced_for.is_some()),
        committed: machines_where(|guard| guard.window.is_some()),
        spent: tuning.spent,
        punished: Vec::new(),
        countered_at: None,
    }
}

fn slow_for_counters(escorts: OrderedQuery<&Escort>, mut warp: ResMut<Warp>) {
    for escort in &escorts {
        if let Stance::Surging(Surge { torrent, countered_at: Some(age), .. }) = escort.stance
            && torrent.age - age < COUNTER_MOMENT_SECONDS
        {
            warp.slow(COUNTER_HALVINGS);
        }
    }
}
