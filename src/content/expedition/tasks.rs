//! What there is to do in a world's sea. Each task ends with a crew to bring home, or the flagship.

use super::SystemMaker;
use super::machines::enemy;
use super::sea::{MIDWATER, World};
use crate::goals::{Capsize, Destroy, Find, Repel, Rescue, Shepherd, Sneak, Task};
use crate::{
    Cue, EnemyPlan, HerdPlan, Named, Person, PodPlan, RaidPlan, Scene, SeaIndex, Seal, SpotPlan,
    Squad, places, raid,
};
use bevy::math::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// Raiders start this many sea units to either side of the middle of the open water.
const RAID_FLANK: f32 = 760.0;

/// The main thing that the player must do in a world's sea.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WorldTask {
    Harvester,
    Search,
    Whales,
    Raid,
    Flotilla,
    Sentries,
    Flagship,
}

impl WorldTask {
    /// The tasks of the worlds where no flagship waits.
    pub const ORDINARY: [Self; 6] =
        [Self::Harvester, Self::Search, Self::Whales, Self::Raid, Self::Flotilla, Self::Sentries];
}

impl SystemMaker<'_> {
    /// Adds the machines and the goals of `task` to `world`, and returns the chart's line for it.
    pub(super) fn stage(&mut self, task: WorldTask, world: &mut World) -> Option<String> {
        let budget = self.budget(world);
        let (text, guards) = match task {
            WorldTask::Harvester => (self.harvester(world), budget),
            WorldTask::Search => (self.search(world), budget),
            WorldTask::Whales => (self.whales(world, budget), budget / 2),
            WorldTask::Raid => (self.raid(world, budget), budget / 3),
            WorldTask::Flotilla => (self.flotilla(world, budget), budget / 2),
            WorldTask::Sentries => (self.sentries(world, budget), 0),
            WorldTask::Flagship => ("", budget / 3),
        };
        if guards > 0 {
            self.guard(&mut world.sea, &world.near, guards);
        }
        let rescued = self.add_crew(world, "crew", world.near.pods[0])?;
        if task == WorldTask::Flagship {
            return self.flagship(world, budget);
        }
        let line = self.saved_lines.deal();
        self.say(Cue::Done(rescued), line);
        Some(text.to_owned())
    }

    /// Adds a pod with the goal of rescuing it, and returns what scenes call that goal.
    pub(super) fn add_crew(
        &mut self,
        world: &mut World,
        name: &str,
        at: Vec2,
    ) -> Option<Named<usize>> {
        let (pod, survivor) = (world.own(name), self.survivors.deal()?.clone());
        world.sea.pods.push(PodPlan { name: pod.clone(), at, crew: self.rng.random_range(2..6) });
        self.people.push(Person { pod: pod.clone(), name: survivor.name, line: survivor.line });
        Some(
            self.add_goal(
                Task::Rescue(Rescue { pod: Named::new(pod) }),
                "Tow the pod to the surface",
            ),
        )
    }

    fn harvester(&mut self, world: &mut World) -> &'static str {
        let name = world.own("harvester");
        world.sea.enemies.push(enemy(&name, "harvester", world.near.posts[0]));
        self.add_goal(Task::Destroy(Destroy { enemy: Named::new(name) }), "Destroy the harvester");
        "A harvester stands over the crew."
    }

    fn search(&mut self, world: &mut World) -> &'static str {
        let spot = spot_over_crew(world);
        let found =
            self.add_goal(Task::Find(Find { spot }), "Ping, and follow the echo to the crew");
        let arrive = vec![Named::new(world.own("crew"))];
        self.scenes.push(Scene { arrive, ..Scene::new(Cue::Done(found)) });
        "Find a lost crew by its echo."
    }

    /// The machines are on the far side, so that only one who goes for the shoal there meets them.
    fn sentries(&mut self, world: &mut World, budget: u32) -> &'static str {
        let mut posts = world.near.posts;
        posts.sort_by(|a, b| {
            b.distance(world.near.pods[0]).total_cmp(&a.distance(world.near.pods[0]))
        });
        for post in posts.into_iter().take(world.danger.div_ceil(2) as usize) {
            let facing = self.rng.random_range(0..360) as f32;
            world.sea.enemies.push(EnemyPlan { facing, ..enemy("", "sentry", post) });
        }
        self.guard(&mut world.sea, &world.far, budget);
        let spot = spot_over_crew(world);
        self.add_goal(Task::Sneak(Sneak { spot }), "Reach the crew unseen");
        "Slip past the searchlights."
    }

    fn whales(&mut self, world: &mut World, budget: u32) -> &'static str {
        let toward_crew = (world.middle - world.far_middle).signum();
        let path = [-500.0, 200.0, 900.0].map(|along| world.midwater(along * toward_crew));
        let (herd, species, speed) =
            (world.own("whales"), Named::new("whale"), places::usual_speed());
        world.sea.herds.push(HerdPlan { name: herd.clone(), species, path: path.into(), speed });
        let waves = vec![self.wave(budget * 2 / 3, &flanks(world))];
        let raid = add_raid(world, "whalers", waves);
        let task = Task::Shepherd(Shepherd { herd: Named::new(herd), point: 3 });
        let goal = self.add_goal(task, "See the whales across");
        self.scenes.push(Scene {
            after: 5.0,
            arrive: vec![Named::new(raid)],
            ..Scene::new(Cue::Goal(goal))
        });
        "See a whale and her calf across."
    }

    fn raid(&mut self, world: &mut World, budget: u32) -> &'static str {
        let waves = [budget * 2 / 3, budget].map(|budget| self.wave(budget, &flanks(world))).into();
        let raid = Named::new(add_raid(world, "raid", waves));
        self.add_goal(Task::Repel(Repel { raid }), "Hold off the raid");
        "Hold off a raid in open water."
    }

    fn flotilla(&mut self, world: &mut World, budget: u32) -> &'static str {
        let boats = (budget / 5).clamp(2, 5);
        for boat in 0..boats {
            let along = boat as f32 / (boats - 1) as f32 * 2.0 - 1.0;
            let at = world.midwater(along * 850.0).with_y(0.0);
            world.sea.enemies.push(EnemyPlan { seals: vec![Seal::Slam], ..enemy("", "skiff", at) });
        }
        let planet = Named::new(&world.name);
        self.add_goal(Task::Capsize(Capsize { planet, boats }), "Capsize the skiffs with a slam");
        "Slam through a flotilla."
    }

    /// One who comes after the fleet finds no crew, and a rearguard.
    fn flagship(&mut self, world: &mut World, budget: u32) -> Option<String> {
        let (catalog, flagship, name) =
            (self.catalog, self.flagships.deal()?, world.own("flagship"));
        let at = Vec2::new(world.middle.midpoint(world.far_middle), flagship.height);
        world
            .sea
            .enemies
            .push(EnemyPlan { seals: flagship.seals.clone(), ..enemy(&name, &flagship.kind, at) });
        let fight = self
            .add_goal(Task::Destroy(Destroy { enemy: Named::new(&name) }), "Destroy the flagship");
        self.scenes.push(Scene {
            after: 3.5,
            say: catalog.words.flagship.choose(&mut self.rng).into_iter().cloned().collect(),
            look: Some(Named::new(&name)),
            arrive: vec![Named::new(&name)],
            ..Scene::new(Cue::Goal(fight))
        });
        self.scenes.push(Scene {
            look: Some(Named::new(&name)),
            ..Scene::new(Cue::Wrecked(Named::new(&name)))
        });

        let waves = vec![self.wave(budget * 2 / 3, &flanks(world))];
        let arrive = vec![Named::new(add_raid(world, "rearguard", waves))];
        self.scenes.push(Scene { arrive, ..Scene::new(Cue::Stripped(Named::new(&world.name))) });

        let boss = catalog
            .enemies
            .iter()
            .find(|it| it.name == flagship.kind)
            .and_then(|it| it.boss.as_ref());
        Some(format!("{} ends this system.", boss.map_or("The flagship", |boss| &boss.title)))
    }
}

fn flanks(world: &World) -> [Vec2; 2] {
    [world.midwater(-RAID_FLANK), world.midwater(RAID_FLANK)]
}

/// Adds a raid in the open water, and returns its name.
pub(super) fn add_raid(world: &mut World, what: &str, waves: Vec<Vec<Squad>>) -> String {
    let (name, at) = (world.own(what), Vec2::new(world.middle, MIDWATER));
    world.sea.raids.push(RaidPlan {
        name: name.clone(),
        at,
        radius: 700.0,
        rest: raid::usual_rest(),
        waves,
    });
    name
}

fn spot_over_crew(world: &mut World) -> Named<SeaIndex> {
    let (name, at) = (world.own("hideout"), world.near.pods[0] + Vec2::Y * 40.0);
    world.sea.spots.push(SpotPlan { name: name.clone(), at, radius: places::usual_radius() });
    Named::new(name)
}
