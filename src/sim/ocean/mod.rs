//! The dive: swimming, tides, schools, the escort, raids and towing.

mod brace;
mod breach;
mod cast;
mod dead_end;
mod dive;
mod escort;
mod fall;
mod fish;
mod foresight;
mod guide;
mod hazards;
mod herd;
mod jolts;
mod pair;
mod pickup;
mod pod_fates;
mod raid;
mod schedule;
mod seals;
mod secret;
mod slam;
mod sonar;
mod swim;
mod tow;
mod traits;
mod upgrades;

use bevy::prelude::*;
pub use brace::BRACING_SIGHT;
pub use breach::climb_fuel;
pub(super) use cast::apply_scene_to_sea;
pub use dead_end::DeadEnd;
pub use dive::Dive;
pub(super) use dive::{begin_in_sea, end, move_water};
pub use escort::{Band, COUNTER_LEVERAGE, CallableShoal, Escort, SavedFish, Stance, Windup};
pub(super) use escort::{SchoolCounts, restore_escorts};
pub(super) use fall::begin_falling;
pub use fish::{FishThreads, School, Schools};
pub(super) use fish::{Stimuli, move_schools};
pub use foresight::Foresight;
pub use guide::{DestinationFinder, FISH_WORTH_SHELTERING, Guide, GuideDestination, GuideTarget};
pub use hazards::Hazard;
pub use herd::{Herd, HerdLegs};
pub use pair::REVIVING_REACH;
pub(super) use pair::{launch_beside, withdraw};
pub use pickup::{Pickup, TakenPickups};
pub use pod_fates::PodFates;
pub use raid::{RaidStage, Raids, RepelledRaids};
pub use secret::{FoundSecrets, SecretCache};
pub use slam::{Leap, SHOCK_SPEED};
pub use sonar::Sonar;
pub use swim::{SwimState, Swimmer};
pub use tow::{Pod, THROWING_DEPTH, THROWING_SPEED, Winch};
pub use traits::{Decoy, TraitState};

use crate::Player;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Sonar>()
        .register_required_components::<Player, Escort>()
        .register_required_components::<Player, Guide>();
    app.add_plugins((dive::plugin, fall::plugin, fish::plugin, guide::plugin, hazards::plugin))
        .add_plugins((
            pickup::plugin,
            raid::plugin,
            sonar::plugin,
            swim::plugin,
            tow::plugin,
            upgrades::plugin,
        ))
        .add_plugins((
            brace::plugin,
            traits::plugin,
            secret::plugin,
            breach::plugin,
            escort::plugin,
            foresight::plugin,
            jolts::plugin,
            slam::plugin,
            seals::plugin,
            herd::plugin,
            pair::plugin,
            schedule::plugin,
        ));
}
