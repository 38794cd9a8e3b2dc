//! The kinds of goal.

use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumIter};
use tidewell_math::rails::BodyId;

use crate::{EnemyKindId, Named, PatrolId, RingId, SeaIndex, StrayId, TrailId};

/// Makes a struct of each kind, so that each can implement the goal traits in a file of its own,
/// and `match_task!`, which runs one expression on whichever of them a [`Task`] holds.
macro_rules! tasks {
    ($($(#[$doc:meta])* $kind:ident $(($($field:ident: $type:ty),+))?,)+) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            pub struct $kind { $($(pub $field: $type),+)? }
        )+

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
        #[strum_discriminants(name(TaskKind), derive(EnumIter, Hash))]
        #[serde(from = "Written", into = "Written")]
        pub enum Task { $($kind($kind)),+ }

        /// As files give it: `Shelter("Maren", 600)`.
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Task")]
        enum Written { $($kind $(($($type),+))?),+ }

        impl From<Written> for Task {
            fn from(written: Written) -> Self {
                match written {
                    $(Written::$kind $(($($field),+))? => Self::$kind($kind { $($($field),+)? })),+
                }
            }
        }

        impl From<Task> for Written {
            fn from(task: Task) -> Self {
                match task {
                    $(Task::$kind($kind { $($($field),+)? }) => Self::$kind $(($($field),+))?),+
                }
            }
        }

        /// `match_task!(&task, it => it.site())`
        #[doc(hidden)]
        #[macro_export]
        macro_rules! match_each_task {
            ($task:expr, $name:ident => $body:expr) => {
                match $task { $(Task::$kind($name) => $body),+ }
            };
        }
        pub use match_each_task as match_task;
    };
}

tasks! {
    Plunge(planet: Named<BodyId>),
    Destroy(enemy: Named<SeaIndex>),
    Rescue(pod: Named<SeaIndex>),
    /// Defeat every wave of a raid.
    Repel(raid: Named<SeaIndex>),
    /// Lead this many fish in all to the planet's sanctuary.
    Shelter(planet: Named<BodyId>, fish: u32),
    Refuel,
    Breach,
    /// Destroy an enemy of this kind, which comes for the ship in space.
    Intercept(kind: Named<EnemyKindId>),
    /// Get this many stray pods in all to the carrier.
    Catch(pods: u32),
    /// Gather this many tanks of water from a ring.
    Skim(ring: Named<RingId>, tanks: f32),
    Collect(trail: Named<TrailId>, pieces: u32),
    /// Destroy a patrol.
    Silence(patrol: Named<PatrolId>),
    /// Sling a rock or a comet into a planet's sea.
    Throw(missile: Named<StrayId>, planet: Named<BodyId>),
    /// Get the rope on a freighter before it escapes.
    Chase(freighter: Named<StrayId>),
    /// Leave a moonlet on an orbit near enough to hold the tide.
    Tow(moonlet: Named<StrayId>),
    Reach(spot: Named<SeaIndex>),
    /// Reach a spot that only the echo of a ping points to.
    Find(spot: Named<SeaIndex>),
    /// Reach a spot with no alarm raised.
    Sneak(spot: Named<SeaIndex>),
    /// Have an escort of this many.
    Gather(planet: Named<BodyId>, fish: u32),
    /// See a herd to this point of its path, counted from 1.
    Shepherd(herd: Named<SeaIndex>, point: u32),
    /// Tow a pod to a spot before the way runs dry.
    Outrun(pod: Named<SeaIndex>, spot: Named<SeaIndex>),
    /// Slam this many of a sea's boats.
    Capsize(planet: Named<BodyId>, boats: u32),
    /// Bring a boss to its last phase.
    Unseal(enemy: Named<SeaIndex>),
    /// Get a pod to an enemy, which that stops for good.
    Deliver(pod: Named<SeaIndex>, enemy: Named<SeaIndex>),
    Dock,
}
