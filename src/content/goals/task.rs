//! The kinds of goal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumIter};
use tidewell_math::rails::BodyId;

use crate::{EnemyKindId, Named, PatrolId, RingId, SeaIndex, StrayId, TrailId};

/// Makes a struct of each kind, so that each can implement the goal traits in a file of its own,
/// and `match_task!`, which runs one expression on whichever of them a [`Task`] holds.
macro_rules! tasks {
    ($(
        $(#[$doc:meta])*
        $kind:ident $(($($(#[$field_doc:meta])* $field:ident: $type:ty,)+))?,
    )+) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq)]
            pub struct $kind { $($($(#[$field_doc])* pub $field: $type),+)? }
        )+

        /// What a goal asks the player to do.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
        #[strum_discriminants(name(TaskKind), derive(EnumIter, Hash))]
        #[serde(from = "Written", into = "Written")]
        pub enum Task { $($(#[$doc])* $kind($kind)),+ }

        /// A task in the form that files give it: `Shelter("Maren", 600)`.
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(rename = "Task")]
        enum Written {
            $(
                $(#[$doc])*
                $kind $(($($(#[$field_doc])* #[schemars(title = stringify!($field))] $type),+))?
            ),+
        }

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
    /// Dive into a planet's sea.
    Plunge(
        /// The planet to dive into.
        planet: Named<BodyId>,
    ),
    /// Destroy an enemy in a sea, in every phase.
    Destroy(
        /// The enemy to destroy.
        enemy: Named<SeaIndex>,
    ),
    /// Tow a pod to the surface.
    Rescue(
        /// The pod to rescue.
        pod: Named<SeaIndex>,
    ),
    /// Defeat every wave of a raid.
    Repel(
        /// The raid to defeat.
        raid: Named<SeaIndex>,
    ),
    /// Lead this many fish in all to the planet's sanctuary.
    Shelter(
        /// The planet whose sea has the sanctuary.
        planet: Named<BodyId>,
        /// How many fish must be there, counting those of earlier goals.
        fish: u32,
    ),
    /// Fill the tank in a sea. Leaving the sea ends this goal too.
    Refuel,
    /// Leave the sea for space.
    Breach,
    /// Destroy an enemy of this kind, which comes for the ship in space.
    Intercept(
        /// The kind of enemy, which must be one that flies.
        kind: Named<EnemyKindId>,
    ),
    /// Get this many stray pods in all to the carrier.
    Catch(
        /// How many pods must have arrived, counting those of earlier goals.
        pods: u32,
    ),
    /// Gather this many tanks of water from a ring.
    Skim(
        /// The ring of ice to fly through.
        ring: Named<RingId>,
        /// How much water to gather, in tanks.
        tanks: f32,
    ),
    /// Gather pieces from a trail of salvage.
    Collect(
        /// The trail to gather from.
        trail: Named<TrailId>,
        /// How many pieces to gather.
        pieces: u32,
    ),
    /// Destroy a patrol.
    Silence(
        /// The patrol to destroy.
        patrol: Named<PatrolId>,
    ),
    /// Sling a rock or a comet into a planet's sea.
    Throw(
        /// The rock or comet to throw.
        missile: Named<StrayId>,
        /// The planet whose sea it must fall into.
        planet: Named<BodyId>,
    ),
    /// Get the rope on a freighter before it escapes.
    Chase(
        /// The freighter to catch.
        freighter: Named<StrayId>,
    ),
    /// Leave a moonlet on an orbit near enough to hold the tide.
    Tow(
        /// The moonlet to tow.
        moonlet: Named<StrayId>,
    ),
    /// Bring the ship to a spot in a sea.
    Reach(
        /// The spot to reach.
        spot: Named<SeaIndex>,
    ),
    /// Reach a spot that only the echo of a ping points to.
    Find(
        /// The spot to find.
        spot: Named<SeaIndex>,
    ),
    /// Reach a spot with no alarm raised.
    Sneak(
        /// The spot to reach.
        spot: Named<SeaIndex>,
    ),
    /// Gather an escort of a given size.
    Gather(
        /// The planet in whose sea the fish are gathered.
        planet: Named<BodyId>,
        /// How many fish the escort must have.
        fish: u32,
    ),
    /// Lead a herd to a point of its path.
    Shepherd(
        /// The herd to lead.
        herd: Named<SeaIndex>,
        /// The point that the calf must reach, counted from 1.
        point: u32,
    ),
    /// Tow a pod to a spot before the way runs dry.
    Outrun(
        /// The pod to tow.
        pod: Named<SeaIndex>,
        /// The spot that it must reach.
        spot: Named<SeaIndex>,
    ),
    /// Slam this many of a sea's boats.
    Capsize(
        /// The planet whose sea has the boats.
        planet: Named<BodyId>,
        /// How many boats must be slammed or sunk.
        boats: u32,
    ),
    /// Bring a boss to its last phase.
    Unseal(
        /// The boss to fight.
        enemy: Named<SeaIndex>,
    ),
    /// Bring a pod to an enemy, which stops that enemy for good.
    Deliver(
        /// The pod to tow or throw.
        pod: Named<SeaIndex>,
        /// The enemy that it must reach.
        enemy: Named<SeaIndex>,
    ),
    /// Dock with the carrier.
    Dock,
    /// Choose among the worlds on a fleet's round, and fly to one. It is a voyage's goal in space.
    Explore,
}
