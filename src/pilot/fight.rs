//! Choosing what to shoot at under water, and with what.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::content::{Weapon, WeaponId};
use crate::sim::OrderedQuery;
use crate::sim::combat::{Enemy, Tactics, Weakness, Weapons};
use crate::sim::ocean::{Dive, Guide, GuideTarget};
use crate::sim::{BodyMotion, Session, ShipCommand};

// Distances, in sea units.
const IN_VIEW: f32 = 720.0;
/// It stays this far from a mine that it shoots.
const BLAST_SAFETY: f32 = 190.0;
/// A swarm this near is worth the widest weapon.
const SWARMING: f32 = 310.0;

#[derive(SystemParam)]
pub(super) struct Foes<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,

    enemies: OrderedQuery<'w, 's, (Entity, &'static Enemy, &'static Tactics, BodyMotion)>,
}

impl Foes<'_, '_> {
    /// Aims and fires. Returns the way to swim, if the fight matters more than the errand.
    pub fn engage(
        &self,
        ship: Vec2,
        guide: &Guide,
        weapons: &Weapons,
        command: &mut ShipCommand,
    ) -> Option<Vec2> {
        let (catalog, rock) = (&self.session.catalog, self.dive.sea().terrain().field());
        let in_sight =
            self.enemies.iter().filter_map(|(entity, enemy, tactics, body)| {
                let (kind, offset) = (&catalog[enemy.kind], body.position() - ship);
                let is_goal =
                    guide.goal.is_some_and(|(goal, _)| goal == GuideTarget::Enemy(entity));
                let urgency = match tactics {
                    Tactics { is_target: false, .. } => return None,
                    Tactics { blast_radius: Some(_), .. } if offset.length() < BLAST_SAFETY => {
                        return None;
                    }
                    Tactics { plated: true, .. } if enemy.is_awake() => -500.0,
                    Tactics { plated: true, .. } => 400.0,
                    _ => tactics.urgency.max(if is_goal { 120.0 } else { 0.0 }),
                };
                (offset.length() < IN_VIEW && rock.is_clear(ship, body.position(), 0.0))
                    .then_some((urgency - offset.length(), enemy, kind, tactics.weakness, offset))
            });
        let (_, enemy, kind, weakness, offset) = in_sight.max_by(|a, b| a.0.total_cmp(&b.0))?;

        let suits = |weapon: &Weapon| match weakness {
            Some(Weakness::Blast) => enemy.is_awake() && weapon.volley.blast.is_some(),
            Some(Weakness::Piercing) => weapon.volley.pierces,
            Some(Weakness::Spread) => offset.length() < SWARMING && weapon.volley.pellets > 1,
            None => false,
        };
        let best = WeaponId(catalog.weapons.iter().position(suits).unwrap_or(0));
        let gap = offset.length() - kind.radius - catalog[best].volley.reach() * 0.9;
        command.aim = offset.normalize_or_zero();
        command.next_weapon = weapons.weapon != best;
        command.firing = !command.next_weapon && gap < 0.0;
        let clear = rock.is_clear(ship, ship + command.aim * 120.0, 20.0);
        (gap > 0.0 && guide.arrived && clear).then_some(command.aim)
    }
}
