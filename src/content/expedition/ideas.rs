//! What there is to do in a world's sea. Each idea is one of the campaign's, with a crew to bring
//! home.

use bevy::math::Vec2;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{ExpeditionWorld, WorldMaker, enemy, rounded};
use crate::goals::{Capsize, Destroy, Find, Repel, Rescue, Shelter, Shepherd, Sneak, Task};
use crate::named::Named;
use crate::{
    Cue, EnemyKindId, EnemyPlan, HerdPlan, PodPlan, RaidPlan, Scene, SeaDef, SeaIndex, Seal,
    SpotPlan, places, raid,
};

/// Every this many worlds, a boss waits.
const BOSS_WORLDS: u32 = 5;
/// The height at which whales and raiders swim, in sea units.
const MIDWATER: f32 = -450.0;

/// The main thing that the player must do in a world's sea.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WorldTask {
    Herd,
    Search,
    Whales,
    Raid,
    Flotilla,
    Sentries,
    Maw,
    Warden,
    Admiral,
}

impl WorldTask {
    /// Picks a world's task. No two routes to a world have the same, unless it is a boss's.
    pub(super) fn of(ExpeditionWorld { seed, world, route }: ExpeditionWorld) -> Self {
        use WorldTask::{Admiral, Flotilla, Herd, Maw, Raid, Search, Sentries, Warden, Whales};
        let mut ideas = match world {
            1 => vec![Herd, Search, Whales, Raid],
            _ if world.is_multiple_of(BOSS_WORLDS) => vec![Maw, Warden, Admiral],
            _ => vec![Herd, Search, Whales, Raid, Flotilla, Sentries],
        };
        ideas.shuffle(&mut Pcg32::seed_from_u64(seed ^ u64::from(world) << 40));
        ideas[usize::from(route) % ideas.len()]
    }

    /// Returns the line that tells the player what a world with this task holds.
    pub(super) fn sentence(self) -> &'static str {
        match self {
            Self::Herd => "Lead its schools past the harvesters.",
            Self::Search => "Find a lost crew by its echo.",
            Self::Whales => "See a whale and her calf across.",
            Self::Raid => "Hold off a raid.",
            Self::Flotilla => "Slam through a flotilla.",
            Self::Sentries => "Slip past the searchlights.",
            Self::Maw => "A Maw feeds there.",
            Self::Warden => "A Warden stands there.",
            Self::Admiral => "An Admiral sails there.",
        }
    }

    /// The mission of the campaign that it is most like.
    pub(super) fn similar_mission(self) -> &'static str {
        match self {
            Self::Herd => "moonfall",
            Self::Search => "spring-tide",
            Self::Whales => "the-long-swim",
            Self::Raid => "hot-pursuit",
            Self::Flotilla | Self::Admiral => "ducks-and-drakes",
            Self::Sentries => "lights-out",
            Self::Maw => "the-maw",
            Self::Warden => "the-warden",
        }
    }
}

impl WorldMaker<'_> {
    /// Adds a pod, its guards and what `idea` calls for to `sea`, and ends with the goal of
    /// rescuing the pod.
    pub(super) fn stage(&mut self, idea: WorldTask, sea: &mut SeaDef) {
        let corners = self.floor.len();
        let (site, inward) = if self.rng.random() { (2, 4) } else { (corners - 3, corners - 5) };
        let pod = rounded(self.above_corner(site, 70.0));
        sea.pods.push(PodPlan {
            name: "Pod".to_owned(),
            at: pod,
            crew: self.rng.random_range(2..6),
        });
        match idea {
            WorldTask::Sentries => self.sentries(sea, site, inward),
            _ => self.guards(sea, inward),
        }
        match idea {
            WorldTask::Herd => self.herd(sea),
            WorldTask::Search => self.search(sea, site),
            WorldTask::Whales => self.whales(sea, pod.x.signum()),
            WorldTask::Raid => self.raid(sea),
            WorldTask::Flotilla => self.flotilla(sea),
            WorldTask::Sentries => {}
            WorldTask::Maw => self.boss(sea, "maw", -500.0, vec![Seal::Open, Seal::Feeding]),
            WorldTask::Warden => self.boss(sea, "warden", -500.0, Vec::new()),
            WorldTask::Admiral => self.boss(sea, "admiral", 0.0, vec![Seal::Slam; 3]),
        }
        self.add_goal(
            Task::Rescue(Rescue { pod: Named::new("Pod") }),
            "Tow the pod to the surface",
        );
    }

    /// A harvester and its squads, between the middle of the sea and the pod.
    fn guards(&mut self, sea: &mut SeaDef, corner: usize) {
        sea.enemies.push(enemy("Harvester", "harvester", self.above_corner(corner, 170.0)));
        for (kind, count) in self.squads(2 + self.world) {
            let along = |place: u32| Vec2::X * 70.0 * (place as f32 - count as f32 / 2.0);
            let places = (0..count).map(|place| self.above_corner(corner, 430.0) + along(place));
            sea.enemies.extend(places.map(|at| enemy("", kind, at)));
        }
    }

    fn spot(&self, sea: &mut SeaDef, name: &str, corner: usize) -> Named<SeaIndex> {
        let at = rounded(self.above_corner(corner, 160.0));
        sea.spots.push(SpotPlan { name: name.to_owned(), at, radius: places::usual_radius() });
        Named::new(name)
    }

    fn herd(&mut self, sea: &mut SeaDef) {
        for corner in [self.floor.len() / 2 - 2, self.floor.len() / 2 + 2] {
            sea.enemies.push(enemy("", "harvester", self.above_corner(corner, 170.0)));
        }
        let fish = 600 + 100 * self.world.min(8);
        self.add_goal(
            Task::Shelter(Shelter { planet: Named::new(&self.planet), fish }),
            "Lead fish to the sanctuary",
        );
    }

    fn search(&mut self, sea: &mut SeaDef, site: usize) {
        let spot = self.spot(sea, "Beacon", site);
        let found = self.add_goal(Task::Find(Find { spot }), "Find the lost crew");
        self.scenes.push(Scene { arrive: vec![Named::new("Pod")], ..Scene::new(Cue::Done(found)) });
    }

    fn sentries(&mut self, sea: &mut SeaDef, site: usize, inward: usize) {
        let outer = if inward > site { inward + 3 } else { inward - 3 };
        for corner in [inward, outer] {
            let facing = self.rng.random_range(0..360) as f32;
            sea.enemies
                .push(EnemyPlan { facing, ..enemy("", "sentry", self.above_corner(corner, 90.0)) });
        }
        let spot = self.spot(sea, "Hideout", site);
        self.add_goal(Task::Sneak(Sneak { spot }), "Reach the crew unseen");
    }

    fn whales(&mut self, sea: &mut SeaDef, way: f32) {
        let path = [-0.3, 0.35, 1.0]
            .map(|share| Vec2::new((share * way * (sea.width / 2.0 - 1500.0)).round(), MIDWATER));
        let waves = vec![self.wave(3 + self.world)];
        let speed = places::usual_speed();
        sea.herds.push(HerdPlan {
            name: "Whales".to_owned(),
            species: Named::new("whale"),
            path: path.into(),
            speed,
        });
        sea.raids.push(RaidPlan {
            name: "Whalers".to_owned(),
            at: path[1],
            radius: 500.0,
            rest: raid::usual_rest(),
            waves,
        });
        self.add_goal(
            Task::Shepherd(Shepherd { herd: Named::new("Whales"), point: 3 }),
            "See the whales across",
        );
    }

    fn raid(&mut self, sea: &mut SeaDef) {
        let waves = (1..=3).map(|wave| self.wave(wave * 2 + self.world * 2)).collect();
        let at = Vec2::Y * MIDWATER;
        sea.raids.push(RaidPlan {
            name: "Raid".to_owned(),
            at,
            radius: 700.0,
            rest: raid::usual_rest(),
            waves,
        });
        self.add_goal(Task::Repel(Repel { raid: Named::new("Raid") }), "Hold off the raid");
    }

    fn flotilla(&mut self, sea: &mut SeaDef) {
        let boats = (2 + self.world / 2).min(6);
        for boat in 0..boats {
            let at = Vec2::X * (boat as f32 / (boats - 1) as f32 - 0.5) * (sea.width - 3400.0);
            sea.enemies.push(EnemyPlan { seals: vec![Seal::Slam], ..enemy("", "skiff", at) });
        }
        self.add_goal(
            Task::Capsize(Capsize { planet: Named::new(&self.planet), boats }),
            "Capsize the skiffs",
        );
    }

    fn boss(&mut self, sea: &mut SeaDef, kind: &str, height: f32, mut seals: Vec<Seal>) {
        let first = self.catalog.enemies.iter().position(|it| it.name == kind);
        seals.truncate(first.map_or(0, |it| self.catalog.phases(EnemyKindId(it)).count()));
        sea.enemies.push(EnemyPlan { seals, ..enemy("Flagship", kind, Vec2::new(1300.0, height)) });
        let fight = self.add_goal(
            Task::Destroy(Destroy { enemy: Named::new("Flagship") }),
            "Destroy the flagship",
        );
        let look = Some(Named::new("Flagship"));
        let arrive = vec![Named::new("Flagship")];
        self.scenes.push(Scene {
            after: 3.0,
            look: look.clone(),
            arrive,
            ..Scene::new(Cue::Goal(fight))
        });
        self.scenes.push(Scene { look, ..Scene::new(Cue::Wrecked(Named::new("Flagship"))) });
    }
}
