//! What the simulation tells the picture, the sound and the HUD.

use bevy::prelude::*;
use tidewell_content::{EnemyKindId, PickupKind, WeaponId};
use tidewell_math::kepler::Motion;

use super::combat::Landing;
use super::points::Award;
use super::{CheckpointKind, SimTick, TickPhase};

/// Sends the tick's events as messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PublishSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SimEvent>()
        .init_resource::<TickEvents>()
        .add_systems(SimTick, publish.in_set(PublishSystems).in_set(TickPhase::Finish));
}

#[derive(Message, Clone, Copy, Debug)]
pub struct SimEvent {
    pub kind: SimEventKind,
    /// Where it happened, and how fast that place was moving.
    pub at: Motion,
    /// Whose ship did it or suffered it, if anyone's.
    pub player: Option<Entity>,
}

impl SimEvent {
    pub(super) fn concerning(self, player: Entity) -> Self {
        Self { player: Some(player), ..self }
    }
}

/// What has happened so far in this tick. The simulation reads only these: the messages that they
/// become are kept for a number of frames, which would let the frame rate change the game.
#[derive(Resource, Default, Deref)]
pub(super) struct TickEvents(Vec<SimEvent>);

impl TickEvents {
    pub fn write(&mut self, event: SimEvent) {
        self.0.push(event);
    }

    pub fn write_batch(&mut self, events: impl IntoIterator<Item = SimEvent>) {
        self.0.extend(events);
    }
}

pub(super) fn publish(world: &mut World) {
    world.resource_scope(|world, mut events: Mut<TickEvents>| {
        world.write_message_batch(events.0.drain(..));
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SimEventKind {
    Arrived(CheckpointKind),
    Fired {
        weapon: WeaponId,
        direction: Vec2,
    },
    WeaponChanged,
    EnemyWarned,
    EnemyFired,
    /// It is about to dash.
    EnemyWindingUp {
        heavy: bool,
    },
    EnemyDashed,
    EnemyCrashed,
    EnemyArrived,
    WaveAnnounced,
    MineLaid,
    MineTripped,
    Blasted {
        radius: f32,
    },
    PickedUp(PickupKind),
    Hid,
    ShotLanded {
        hostile: bool,
        landing: Landing,
        normal: Vec2,
    },
    /// In whole hulls.
    Hurt {
        damage: f32,
    },
    Bumped,
    Exploded {
        radius: f32,
    },
    Splashed,
    Shockwave {
        radius: f32,
    },
    Pinged,
    Latched,
    Released,
    RopeParted,
    Rescued {
        crew: u32,
    },
    PodLost,
    FishEaten,
    FishSheltered,
    ClimbBegan,
    GoalReached,
    Docked,
    WarpChanged,
    Planned(super::space::PlanNews),
    /// The first fish have answered a ping.
    Gathered,
    WoundUp,
    Surged {
        force: f32,
    },
    /// Without `opened`, it was too small for what it struck.
    SurgeLanded {
        force: f32,
        opened: bool,
    },
    /// Two torrents have met, and each has the force of both.
    SurgesJoined {
        force: f32,
    },
    Revived,
    /// A ship has been put here, or taken from here, to keep two players together.
    Whisked,
    /// An escort has turned a blow that would have cost this much hull.
    Turned {
        damage: f32,
    },
    Stolen,
    Arced {
        to: Vec2,
    },
    HazardCleared,
    /// With `power` from 0 to 1.
    Slammed {
        reach: f32,
        power: f32,
    },
    PodThrown,
    PodCaught,
    Scored {
        award: Award,
        points: u32,
    },
    MultiplierRose,
    Signalled(MachineSound),
    Salvaged,
    Skimmed,
    /// Letting go now would hit the mark.
    SlingReady,
    Slung,
    FreighterBurned,
    /// A rock or a comet has met a sea or the ground.
    Struck,
    /// A flyby is about to reach its nearest point.
    Nearing,
    /// With the speed that it has given the ship, or taken if negative.
    FlewBy {
        gain: f32,
    },
    /// The mission's scene with this index has begun.
    Staged(usize),
    /// The slab with this index in its sea.
    Collapsed(usize),
    BossArrived(EnemyKindId),
    /// A boss has begun its next phase.
    BossTurned,
    BossFell(EnemyKindId),
    /// A ping has been answered by what is to be found.
    Echoed,
    /// A searchlight has touched a ship.
    Glimpsed,
    Spotted,
    /// A calf has been harpooned, or has come through.
    CalfCalled {
        is_hurt: bool,
    },
}

/// What a machine is heard to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MachineSound {
    MimicWarning,
    MimicCall,
    DropWarning,
    Drop,
    HaulWarning,
    Haul,
    Slide,
}

impl SimEventKind {
    pub(super) fn at(self, at: Motion) -> SimEvent {
        SimEvent { kind: self, at, player: None }
    }

    /// At a place that is not moving.
    pub(super) fn at_rest(self, position: Vec2) -> SimEvent {
        self.at(Motion { position, velocity: Vec2::ZERO })
    }
}
