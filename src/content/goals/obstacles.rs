//! The reasons that several kinds of goal give for why they cannot be done.

use crate::warnings::Reachability;
use crate::{BehaviourKind, EnemyKind, SeaIndex, SeaList, Seal, short_name};

/// No slam or hot entry sends its shockwave deeper than this, in sea units.
const DEEPEST_SHOCKWAVE: f32 = 1500.0;

/// Returns the message that the thing called `name` cannot be reached at any tide.
pub(super) fn out_of_reach(name: &str) -> String {
    format!("nothing can reach {:?} at any tide", short_name(name))
}

/// Says so if it is a kind that has no weak point at all, as a sentry has none.
pub(super) fn harmless_to(kind: &EnemyKind) -> Option<String> {
    kind.has(BehaviourKind::Watches).then(|| format!("nothing can harm a `{}`", kind.name))
}

impl Reachability<'_> {
    /// Says so if a scene brings this thing, and that scene cannot play before the goal is done.
    pub(super) fn absence(&self, list: SeaList, placed: SeaIndex) -> Option<String> {
        let (name, _) = self.mission.sea(placed.planet).names(list)[placed.index];
        (!self.scenes.is_there(list, placed)).then(|| {
            format!(
                "{:?} never arrives: no scene that brings it can play before this goal is done",
                short_name(name)
            )
        })
    }

    /// Says why `enemy` cannot be shot, if it never arrives or is out of reach.
    pub(super) fn obstacle_to_shooting(&mut self, enemy: SeaIndex) -> Option<String> {
        let plan = &self.mission.sea(enemy.planet).enemies[enemy.index];
        self.absence(SeaList::Enemies, enemy).or_else(|| {
            (!self.can_shoot(enemy.planet, plan.kind.id, plan.at)).then(|| out_of_reach(&plan.name))
        })
    }

    /// Why an enemy cannot be brought through its first so many `phases`.
    pub(super) fn obstacle_to_wrecking(
        &mut self,
        enemy: SeaIndex,
        phases: usize,
    ) -> Option<String> {
        let plan = &self.mission.sea(enemy.planet).enemies[enemy.index];
        let mut kinds = self.catalog.phases(plan.kind.id).take(phases).enumerate();
        let unbeatable = kinds.find_map(|(phase, kind)| {
            let kind = &self.catalog[kind];
            harmless_to(kind).or_else(|| self.missing_key(enemy, plan.seal(phase)?, kind))
        });
        unbeatable.or_else(|| self.obstacle_to_shooting(enemy))
    }

    fn missing_key(&self, enemy: SeaIndex, seal: Seal, kind: &EnemyKind) -> Option<String> {
        let plan = &self.mission.sea(enemy.planet).enemies[enemy.index];
        let name = short_name(&plan.name);
        let least_depth = self.scenes.lowest_tide(enemy.planet) - plan.at.y;
        let can_rise = kind.has(BehaviourKind::Swims) || kind.has(BehaviourKind::Hovers);
        let (needed, wild) = (seal.fish_to_open(kind), self.scenes.wild_fish(enemy.planet));
        match seal {
            Seal::Shut => Some(format!("nothing opens {name:?}")),
            Seal::Tide if least_depth >= 0.0 => {
                Some(format!("no tide is low enough to open {name:?}"))
            }
            Seal::Slam if !can_rise && least_depth - kind.radius > DEEPEST_SHOCKWAVE => {
                Some(format!("{name:?} is too deep for a slam to open"))
            }
            _ if u64::from(needed) > wild => Some(format!(
                "it takes {needed} fish to open {name:?}, and its sea has {wild} to gather"
            )),
            _ => None,
        }
    }

    /// Why a pod cannot be latched on to and towed to open water.
    pub(super) fn obstacle_to_towing(&mut self, pod: SeaIndex) -> Option<String> {
        let plan = &self.mission.sea(pod.planet).pods[pod.index];
        let tuning = &self.catalog.tuning.tow;
        if let Some(absence) = self.absence(SeaList::Pods, pod) {
            return Some(absence);
        }
        if !self.ship_reach(pod.planet).sees(plan.at, 0.0, tuning.reach) {
            return Some(out_of_reach(&plan.name));
        }
        let fits = self.pod_reach(pod.planet).comes_within(plan.at, tuning.pod_radius);
        (!fits).then(|| {
            format!("{:?} is too wide for every way to the surface", short_name(&plan.name))
        })
    }
}
