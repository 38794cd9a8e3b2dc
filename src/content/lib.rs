//! Missions, oceans, species and tuning: their types, parsing and validation.

mod aquarium;
mod asset_name;
mod assets;
mod author_run;
mod behaviours;
mod catalog;
mod check;
mod display_text;
mod enemies;
mod error;
mod escort;
mod expedition;
mod files;
mod fittings;
mod fleet;
mod foreseen;
mod gleanings;
mod glyphs;
pub mod goals;
mod hazard;
mod id;
mod landing;
mod landmark;
mod library;
mod mission;
mod mission_def;
mod mode_rules;
mod named;
mod ocean;
mod older_seas;
mod people;
mod places;
mod points;
mod raid;
mod reach;
mod reaction;
mod released;
mod review;
mod revision;
mod ron_file;
mod ron_outline;
mod scene;
mod schema;
mod sea;
mod sea_check;
mod seal;
mod secret;
mod setting_def;
mod space_hazards;
mod space_tuning;
mod species;
mod stat_modifiers;
mod strays;
mod system;
mod system_check;
mod terrain;
#[cfg(test)]
mod tests;
mod traits;
mod tuning;
mod voice;
mod warnings;
mod weapons;

pub use aquarium::AquariumStock;
pub use asset_name::AssetName;
pub use assets::{AssetFiles, BuiltInAssets, assets_of_checkout, supply_assets};
pub use author_run::AuthorRun;
pub use behaviours::{
    Behaviour, BehaviourKind, DashSpec, DropSpec, GunSpec, HaulSpec, HoverSpec, IntakeSpec,
    LayingSpec, MimicSpec, MineSpec, RamSpec, Senses, ShieldSpec, SlideSpec, Sweep, SwimSpec,
    TrawlSpec, WatchSpec,
};
pub use catalog::{
    Catalog, EnemyKindId, FittingId, HazardId, LandmarkId, MeetingId, OceanId, PieceId, ShipId,
    SpeciesId, TraitId, UpgradeId, VoiceId, WeaponId,
};
pub use check::{Mistake, PathStep, UNCHOSEN};
pub use display_text::short_name;
use display_text::shortened;
pub use enemies::{Boss, EnemyKind, Limb, Movement, PictureTurning};
pub use error::{FileError, FileErrors};
pub use escort::{EscortTuning, ShieldTuning, SurgeTuning, TraitTuning};
pub use expedition::{Deed, ExpeditionSystem, Meeting, Piece, ShipDef, Tier, VoyageTuning};
pub use files::{SIZE_LIMIT, decode, read_bytes, read_text, within_limit};
pub use fittings::{Fitting, Price, Rarity};
pub use fleet::FleetStop;
pub use gleanings::{Ring, RingId, Trail, TrailId};
pub use glyphs::missing_letters;
pub use goals::{Goal, GoalSite, Task};
pub use hazard::{Cycle, HazardMotion, HazardPhase, HazardPlan, HazardSpec, HazardZone};
pub use id::StableId;
pub use landmark::{Landmark, LandmarkPlan};
pub use library::{Library, MissionSource};
pub use mission::{Medal, Mission};
pub use mission_def::{MissionDef, Par, Start};
pub use mode_rules::ModeRules;
pub use named::Named;
pub use ocean::{Climate, DistantSchools, Geology, Ocean, Palette, Silhouettes, Weather};
pub use people::Person;
pub use places::{HerdPlan, SlabPlan, SpotPlan};
pub use points::{PointValues, Rank};
pub use raid::{PickupKind, PickupPlan, RaidPlan, Squad};
pub use reaction::{Condition, Effect, MachineState, Reaction, Source, Targets, Trigger};
pub use released::released_before;
pub use review::Review;
pub use revision::MissionRevision;
pub use scene::{Cue, Scene, SceneSubject};
pub use sea::{
    EnemyPlan, PodPlan, Sanctuary, SchoolPlan, Sea, SeaDef, SeaIndex, SeaList, Standing,
};
pub use seal::Seal;
pub use secret::{SecretLock, SecretPlan};
pub use setting_def::{SettingDef, SettingEnum, SettingRange, SettingValue, Steps, sentence_case};
pub use space_hazards::{Belt, Patrol, PatrolId};
pub use space_tuning::{LobTuning, RopeTuning, SpaceTuning};
pub use species::{AnimalLimb, Hunting, Joint, Species};
pub use stat_modifiers::{Change, ShipStats, Stat, StatModifiers};
pub use strays::{StrayId, StrayKind, StrayPlan};
pub use system::{Body, BodyDef, BodyKind, Orbit, StarSystem};
use system_check::SystemDraft;
pub use terrain::Terrain;
pub use traits::{SecretCover, TraitDef, TraitLook};
pub use tuning::{
    BreachTuning, CoverTuning, EntryTuning, FlightTuning, PickupTuning, ShipTuning, SonarTuning,
    SpeedLimit, SwimTuning, TowTuning, Tuning,
};
pub use voice::Voice;
pub use weapons::{BlastSpec, Volley, Weapon};
