//! What a shot or a blast does to whatever it reaches.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_math::kepler::Motion;

use super::{Enemy, Guard, Health, HitOutcome, Shot, Staggered, Tactics};
use crate::behaviours::Shield;
use crate::physics::mass_of;
use crate::ship::ShipDamage;
use crate::{FlownBy, OrderedQuery};

/// The mass that a knock is given for.
const KNOCKED_MASS: f32 = 100.0;
/// No knock changes a velocity by more than this many times itself, however light the target.
const MAX_KNOCK_SCALE: f32 = 2.5;
/// However many knocks land at once, they send nothing faster, in sea units a second.
const FASTEST_KNOCKED: f32 = 1500.0;
/// The share of a hit that gets through shut plates, or a brace.
const SHARE_THROUGH_PLATES: f32 = 0.12;
/// The share of a hit that lit weak points add, for each 1 of their exposure. It passes shields and
/// plates.
const WEAK_POINT_SHARE: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|hit: On<Hit>, mut hits: Hits| {
        hits.land(*hit);
    });
}

/// One blow to one target. Trigger it, or pass it to [`Hits::land`] to learn how it landed.
#[derive(EntityEvent, Clone, Copy)]
pub(crate) struct Hit {
    #[event_target]
    pub target: Entity,
    /// The hull that it takes, before plates, shields and other protection.
    pub damage: f32,
    /// The change of velocity that it gives to a target whose mass is `KNOCKED_MASS`. After one
    /// knock, a ship ignores others for as long as a hit would leave it invulnerable.
    pub knock: Vec2,
    /// Where it touched. A blast is all round its target, and has no such place.
    pub point: Option<Vec2>,
}

/// The system parameter that applies a `Hit` to its target.
#[derive(SystemParam)]
pub(crate) struct Hits<'w, 's> {
    targets: OrderedQuery<
        'w,
        's,
        (
            (&'static Transform, &'static mut Velocity, Option<&'static AdditionalMassProperties>),
            (
                Option<&'static mut Health>,
                Option<(&'static Enemy, &'static Tactics, &'static Staggered)>,
                Option<&'static Shield>,
                Option<&'static Guard>,
            ),
            Option<&'static FlownBy>,
        ),
        Without<Shot>,
    >,
    pub ship_damage: ShipDamage<'w, 's>,
}

impl Hits<'_, '_> {
    /// Returns how it landed, and how fast the target was moving.
    pub fn land(&mut self, hit: Hit) -> (HitOutcome, Vec2) {
        let Ok(((transform, mut velocity, mass), (health, enemy, shield, guard), flown_by)) =
            self.targets.get_mut(hit.target)
        else {
            return (HitOutcome::Rock, Vec2::ZERO);
        };
        let (centre, moving) = (transform.translation.xy(), velocity.linear);
        let gives =
            hit.knock != Vec2::ZERO && flown_by.is_none_or(|it| self.ship_damage.try_push(it.0));
        if let Some(mass) = mass.filter(|_| gives) {
            let knock = hit.knock * (KNOCKED_MASS / mass_of(mass)).min(MAX_KNOCK_SCALE);
            velocity.linear =
                (moving + knock).clamp_length_max(moving.length().max(FASTEST_KNOCKED));
        }
        let guarded = enemy.is_some_and(|(enemy, ..)| enemy.is_awake());
        let plated = enemy.is_some_and(|(_, tactics, _)| tactics.plated || tactics.screened)
            || guard.is_some_and(|guard| guard.braced_for.is_some());
        let is_open = enemy.is_some_and(|(.., staggered)| staggered.is_open());
        let weakness =
            if is_open { self.ship_damage.session.catalog.escort.surge.open_harm } else { 1.0 };
        let shielded = shield.zip(hit.point).is_some_and(|(it, point)| it.covers(point - centre));
        let lit = enemy.filter(|(.., staggered)| staggered.exposed > 0.0);
        let weak_points = lit.map_or(0.0, |(.., staggered)| staggered.exposure * WEAK_POINT_SHARE);
        let landing = match health {
            Some(_) if enemy.is_none() && self.ship_damage.assists.no_damage => {
                HitOutcome::Glancing
            }
            Some(health) if health.is_sealed => HitOutcome::Glancing,
            Some(mut health) if guarded && shielded => {
                health.lose_hull(hit.damage * weak_points);
                HitOutcome::Glancing
            }
            Some(mut health) if guarded && plated => {
                health.take_hit(hit.damage * (SHARE_THROUGH_PLATES + weak_points));
                HitOutcome::Glancing
            }
            Some(mut health) => {
                health.take_hit(hit.damage * (weakness + weak_points));
                HitOutcome::Hull
            }
            None if let Some(FlownBy(player)) = flown_by => {
                let at = Motion { position: hit.point.unwrap_or(centre), velocity: moving };
                self.ship_damage.strike(*player, hit.damage, at);
                HitOutcome::Hull
            }
            None => HitOutcome::Rock,
        };
        (landing, moving)
    }
}
