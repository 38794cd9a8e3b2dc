//! Adding a chance meeting to a world's sea.

use super::SystemMaker;
use super::machines::enemy;
use super::parts::{Addition, Meeting, suits};
use super::sea::World;
use super::tasks::{WorldTask, add_raid};
use crate::sea::usual_range;
use crate::{BehaviourKind, Cue, Named, Ocean, PickupPlan, Scene, SecretLock, SecretPlan};
use tidewell_math::current::Current;

impl Meeting {
    /// Whether it can happen in `ocean`, on a world with this `task`.
    pub(super) fn fits(&self, ocean: &Ocean, task: WorldTask) -> bool {
        // A fight among the searchlights would raise an alarm that the player could not help.
        let starts_fight =
            self.adds.iter().any(|it| matches!(it, Addition::Machines(..) | Addition::Ambush));
        suits(&self.oceans, ocean) && !(starts_fight && task == WorldTask::Sentries)
    }
}

impl SystemMaker<'_> {
    /// Adds all that `meeting` brings to `world`, whose task has been staged.
    pub(super) fn meet(&mut self, meeting: &Meeting, world: &mut World) -> Option<()> {
        let budget = self.budget(world);
        for addition in &meeting.adds {
            match addition {
                Addition::Shoal(species) => {
                    world.add_prized_shoal(
                        species,
                        self.catalog.voyage.prized_shoal,
                        world.near.shoals[0],
                    );
                }
                Addition::Animals(species, count) => {
                    world.add_school(species, *count, world.midwater(0.0), usual_range())
                }
                Addition::Machines(kind, count) => self.add_machines(world, kind, *count),
                Addition::Ambush => {
                    let waves = vec![self.wave(budget * 2 / 3, &world.near.waters)];
                    let arrive = vec![Named::new(add_raid(world, "ambush", waves))];
                    let cue = Cue::Latched(Named::new(world.own("crew")));
                    self.scenes.push(Scene { arrive, ..Scene::new(cue) });
                }
                Addition::Pickup(kind) => {
                    let at = world.midwater(250.0 * (world.sea.pickups.len() as f32 - 1.0));
                    world.sea.pickups.push(PickupPlan { name: String::new(), kind: *kind, at });
                }
                Addition::Cache(key) => {
                    world.sea.secret = Some(SecretPlan {
                        name: meeting.name.clone(),
                        at: world.landing.nook,
                        lock: SecretLock::Trait(Named::new(key)),
                        say: Vec::new(),
                        shoal: None,
                        upgrade: None,
                    });
                }
                Addition::Crew => {
                    self.guard(&mut world.sea, &world.far, budget / 2);
                    self.add_crew(world, "second crew", world.far.pods[0])?;
                }
                Addition::Current => {
                    // It runs from the crew, so that it helps with the tow.
                    let reach = 1000.0_f32.copysign(world.middle - world.far_middle);
                    let (from, to) = (world.midwater(reach), world.midwater(-reach));
                    world.sea.currents.push(Current { from, to, width: 420.0, speed: 170.0 });
                }
            }
        }
        Some(())
    }

    /// Those that keep to the surface start in the open water, and the rest near the crew.
    fn add_machines(&mut self, world: &mut World, kind: &str, count: u32) {
        let hovers =
            self.catalog.enemies.iter().any(|it| it.name == kind && it.has(BehaviourKind::Hovers));
        if !hovers {
            return self.place(&mut world.sea, &world.near, (kind, count));
        }
        let toward_crew = (world.middle - world.far_middle).signum();
        for place in 0..count {
            let at = world.midwater(toward_crew * (650.0 - 380.0 * place as f32)).with_y(0.0);
            world.sea.enemies.push(enemy("", kind, at));
        }
    }
}
