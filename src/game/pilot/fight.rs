//! Choosing what to shoot at under water, and with what.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Seal, Weapon, WeaponId};
use tidewell_sim::combat::{Enemy, Guard, Staggered, Tactics, Threats, Weakness, Weapons};
use tidewell_sim::ocean::{COUNTER_LEVERAGE, Dive, Guide, GuideTarget};
use tidewell_sim::{BodyMotion, Modifiers, OrderedQuery, Session, ShipCommand};

/// It takes no notice of enemies beyond this many sea units, unless its surge reaches farther.
pub(super) const IN_VIEW: f32 = 720.0;
/// It stays this many sea units from a mine that it shoots.
const BLAST_SAFETY: f32 = 190.0;
/// A swarm within this many sea units is worth the widest weapon.
const SWARM_RANGE: f32 = 310.0;
/// Machines within this many sea units of the line to a target would be swept up with it.
const SWEEP_HALF_WIDTH: f32 = 130.0;
/// A machine with less hull than this is quicker shot than opened.
const STURDY_HULL: f32 = 0.9;

/// A ship is up against a machine within this many sea units of its hull.
const TOUCHING: f32 = 40.0;

/// Chooses the enemy to attack, and the weapon to use.
#[derive(SystemParam)]
pub(super) struct Targeting<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    guards: OrderedQuery<'w, 's, &'static Guard>,
    enemies: OrderedQuery<
        'w,
        's,
        (
            Entity,
            &'static Enemy,
            (&'static Tactics, &'static Threats, &'static Staggered),
            BodyMotion,
        ),
    >,
}

/// The enemy that matters most.
pub(super) struct Target {
    pub at: Vec2,
    /// The distance from the ship to its hull, in sea units.
    pub gap: f32,
    pub is_open: bool,
    /// Whether it is a boss that cannot be opened again yet.
    pub is_recovering: bool,
    /// Whether it would brace against a ball that it saw.
    pub will_brace: bool,
    /// Whether it is braced now.
    pub is_braced: bool,
    /// Seconds since it committed to an attack, while a surge would counter that.
    pub counter_window: Option<f32>,
    /// How near a ship must be for it to attack, in sea units. It is zero if it comes to the ship.
    pub attack_reach: f32,
    pub is_sturdy: bool,
    pub can_dodge: bool,
    /// Whether it is a boat that is still upright.
    pub can_capsize: bool,
    /// Whether another boat lies just over the ship, where it would stop a leap.
    pub is_behind_boat: bool,
    /// The number of fish that a surge needs to open it, or `None` if no surge can.
    pub fish_to_open: Option<u32>,
    pub radius: f32,
    /// Its seal, for as long as that is shut.
    pub seal: Option<Seal>,
    /// How many machines lie along the line to it, itself included.
    pub company: usize,
    weakness: Option<Weakness>,
    is_awake: bool,
}

impl Targeting<'_, '_> {
    /// The most urgent enemy in sight within `reach` sea units. If `escort` fish are enough to open an enemy's plates, those
    /// are no reason to look elsewhere.
    pub fn choose(
        &self,
        ship: Vec2,
        guide: &Guide,
        escort: u32,
        reach: f32,
        aimed_at: Option<Entity>,
    ) -> Option<Target> {
        let (catalog, rock) = (&self.session.catalog, self.dive.sea().terrain().field());
        let in_sight =
            self.enemies.iter().filter_map(|(entity, enemy, (tactics, threats, reeling), body)| {
                let (kind, distance) = (&catalog[enemy.kind], body.position().distance(ship));
                let is_goal =
                    guide.goal.is_some_and(|(goal, _)| goal == GuideTarget::Enemy(entity));
                let is_shut = enemy.is_awake() && escort < catalog.escort.fish_to_open(kind);
                let urgency = match tactics {
                    Tactics { is_target: false, .. } => return None,
                    Tactics { blast_radius: Some(_), .. } if distance < BLAST_SAFETY => {
                        return None;
                    }
                    Tactics { seal: Some(Seal::Slam), .. } if enemy.is_awake() => {
                        if is_goal {
                            200.0
                        } else {
                            0.0
                        }
                    }
                    Tactics { seal: Some(Seal::Surge(fish)), .. }
                        if enemy.is_awake() && escort >= *fish =>
                    {
                        400.0
                    }
                    Tactics { seal: Some(_), .. } if !reeling.is_open() => -900.0,
                    Tactics { plated: true, .. } if is_shut => -500.0,
                    Tactics { plated: true, .. } if !enemy.is_awake() => 400.0,
                    // With fish to turn the small machines aside, it wastes none of an opening.
                    _ if reeling.is_open() && kind.hull >= STURDY_HULL && escort > 0 => 900.0,
                    _ if reeling.is_open() && kind.hull >= STURDY_HULL => 400.0,
                    // It stays with the machine that its ball is wound at.
                    _ if aimed_at == Some(entity) && kind.hull >= STURDY_HULL => 900.0,
                    // A lunger cannot dodge while it winds up.
                    _ if threats.is_attacking && tactics.urgency > 0.0 => tactics.urgency + 200.0,
                    _ => tactics.urgency.max(if is_goal { 120.0 } else { 0.0 }),
                };
                (distance - kind.radius < reach && rock.is_clear(ship, body.position(), 0.0))
                    .then_some((
                        urgency - distance,
                        entity,
                        enemy,
                        tactics,
                        reeling,
                        body.position(),
                    ))
            });
        let (_, entity, enemy, tactics, reeling, at) =
            in_sight.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let guard = self.guards.get(entity).ok();
        let (kind, way) = (&catalog[enemy.kind], (at - ship).normalize_or_zero());
        let seal = tactics.seal.filter(|_| !reeling.is_open());
        let offsets = self.enemies.iter().map(|(.., body)| body.position() - ship);
        Some(Target {
            at,
            gap: at.distance(ship) - kind.radius,
            is_open: reeling.is_open(),
            radius: kind.radius,
            seal,
            is_recovering: kind.boss.is_some() && seal.is_none() && reeling.recovering > 0.5,
            will_brace: guard.is_some() && !self.session.mission.no_bracing,
            is_braced: guard.is_some_and(|it| it.braced_for.is_some()),
            counter_window: guard.and_then(|it| it.window).map(|window| window.age),
            attack_reach: tactics.reach,
            is_sturdy: kind.hull >= STURDY_HULL,
            can_dodge: enemy.is_awake() && tactics.weakness == Some(Weakness::Spread),
            can_capsize: tactics.aloft
                && seal.is_none()
                && enemy.is_awake()
                && self.dive.depth(at).abs() < kind.radius,
            is_behind_boat: self.enemies.iter().any(|(other, enemy, (tactics, ..), body)| {
                let offset = body.position() - ship;
                other != entity
                    && tactics.aloft
                    && offset.y > 0.0
                    && offset.length() < catalog[enemy.kind].radius + TOUCHING
            }),
            fish_to_open: tactics.fish_to_open(kind, catalog),
            company: offsets
                .filter(|it| {
                    (0.0..IN_VIEW).contains(&it.dot(way))
                        && it.perp_dot(way).abs() < SWEEP_HALF_WIDTH
                })
                .count(),
            weakness: tactics.weakness,
            is_awake: enemy.is_awake(),
        })
    }

    /// The seal of the enemy that the guide points to.
    pub fn seal_of(&self, guide: &Guide) -> Option<Seal> {
        let (GuideTarget::Enemy(goal), _) = guide.goal? else { return None };
        let (_, _, (tactics, ..), _) = self.enemies.get(goal).ok()?;
        tactics.seal
    }

    /// Whether the enemy that the guide points to has a seal that is shut.
    pub fn is_shut(&self, guide: &Guide) -> bool {
        let Some((GuideTarget::Enemy(goal), _)) = guide.goal else { return false };
        let machine = self.enemies.get(goal);
        machine.is_ok_and(|(_, _, (tactics, _, it), _)| tactics.seal.is_some() && !it.is_open())
    }

    /// How many fish would open the plates of the boss that the guide points to, while those are
    /// shut.
    pub fn fish_for_boss(&self, guide: &Guide) -> Option<u32> {
        let (GuideTarget::Enemy(goal), _) = guide.goal? else { return None };
        let (_, enemy, (tactics, _, reeling), _) = self.enemies.get(goal).ok()?;
        let (catalog, is_shut) = (&self.session.catalog, tactics.plated && !reeling.is_open());
        let kind = &catalog[enemy.kind];
        (is_shut && kind.boss.is_some() && tactics.seal.is_none() && !tactics.aloft).then(|| {
            catalog.escort.fish_to_open(kind) / if kind.braces { COUNTER_LEVERAGE } else { 1 }
        })
    }

    /// Returns whether the selected weapon is silent and its shots have no blast.
    pub fn is_silent(&self, weapons: &Weapons) -> bool {
        let weapon = &self.session.catalog[weapons.weapon];
        weapon.silent && weapon.volley.blast.is_none()
    }

    /// Aims and fires, with a silent weapon where that will do if it is to be `quiet`. Returns the
    /// way to swim, if the fight matters more than the errand.
    pub fn engage(
        &self,
        ship: Vec2,
        foe: &Target,
        quiet: bool,
        guide: &Guide,
        weapons: &Weapons,
        modifiers: &Modifiers,
        command: &mut ShipCommand,
    ) -> Option<Vec2> {
        let suits = |weapon: &Weapon| match foe.weakness {
            _ if foe.is_open && foe.is_sturdy => false,
            Some(Weakness::Blast) => foe.is_awake && weapon.volley.blast.is_some(),
            Some(Weakness::Spread) if foe.gap < SWARM_RANGE && foe.company > usize::from(quiet) => {
                weapon.volley.pellets > 1
            }
            // It is too quick to dodge.
            Some(Weakness::Piercing | Weakness::Spread) => weapon.volley.pierces,
            None => quiet && weapon.silent,
        };
        let best = WeaponId(modifiers.weapons.iter().position(suits).unwrap_or(0));
        let shortfall = foe.gap - modifiers.weapons[best.0].volley.reach() * 0.9;
        command.aim = (foe.at - ship).normalize_or_zero();
        command.next_weapon = weapons.weapon != best;
        command.firing = !command.next_weapon && shortfall < 0.0;
        let clear =
            self.dive.sea().terrain().field().is_clear(ship, ship + command.aim * 120.0, 20.0);
        (shortfall > 0.0 && guide.arrived && clear).then_some(command.aim)
    }
}
