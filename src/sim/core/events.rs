//! What the simulation tells the picture, the sound and the HUD.

use bevy::prelude::*;
use tidewell_content::{EnemyKindId, FittingId, PickupKind, SpeciesId, TraitId, WeaponId};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::{
    Award, CheckpointKind, HitOutcome, MachineSound, PlanEvent, SimTick, SurgeOutcome, TickPhase,
};

/// Sends the tick's events as messages.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PublishSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SimEvent>()
        .init_resource::<TickEvents>()
        .add_systems(SimTick, publish.in_set(PublishSystems).in_set(TickPhase::Finish));
}

/// Something that happened in a tick. It is sent as a message when the tick ends.
#[derive(Message, Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct SimEvent {
    /// What happened.
    pub kind: SimEventKind,
    /// Where it happened, and how fast that place was moving.
    pub at: Motion,
    /// Whose ship did it or suffered it, if anyone's.
    pub player: Option<Entity>,
}

impl SimEvent {
    /// This event, marked as done or suffered by `player`.
    pub(crate) fn concerning(self, player: Entity) -> Self {
        Self { player: Some(player), ..self }
    }
}

/// What has happened so far in this tick. The simulation reads only these: the messages that they
/// become are kept for a number of frames, which would let the frame rate change the game.
#[derive(Resource, Default, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(crate) struct TickEvents(Vec<SimEvent>);

impl TickEvents {
    /// Appends `event` to this tick's events.
    pub fn write(&mut self, event: SimEvent) {
        self.0.push(event);
    }

    /// Appends all of `events` to this tick's events, in order.
    pub fn write_batch(&mut self, events: impl IntoIterator<Item = SimEvent>) {
        self.0.extend(events);
    }
}

/// Sends the events that have been gathered as messages, and empties the list.
pub(crate) fn publish(world: &mut World) {
    world.resource_scope(|world, mut events: Mut<TickEvents>| {
        world.write_message_batch(events.0.drain(..));
    });
}

/// The kinds of [`SimEvent`]. Lengths are in sea units in a sea, and in space units in space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum SimEventKind {
    /// A leg has begun in this way.
    Arrived(CheckpointKind),
    /// A player has fired.
    Fired {
        /// The weapon that was fired.
        weapon: WeaponId,
        /// The unit vector along which it was aimed.
        direction: Vec2,
    },
    /// A player's weapon has changed.
    WeaponChanged,
    /// An enemy has given warning that it is about to shoot or to ram.
    EnemyWarned,
    /// An enemy has fired a volley.
    EnemyFired,
    /// An enemy is about to dash.
    EnemyWindingUp {
        /// Whether it is the kind of dash that leaves the enemy dazed if it crashes.
        heavy: bool,
    },
    /// An enemy has begun its dash.
    EnemyDashed,
    /// An enemy has crashed into something, or has been rammed or jammed.
    EnemyCrashed,
    /// A raid or a scene has brought an enemy into play.
    EnemyArrived,
    /// The next wave of a raid is on its way.
    WaveAnnounced,
    /// An enemy has laid a mine.
    MineLaid,
    /// A mine has been set off, and is about to explode.
    MineTripped,
    /// A blast has gone off, which harms what is near it.
    Blasted {
        /// How far the blast reaches.
        radius: f32,
    },
    /// A ship has collected a pickup of this kind.
    PickedUp(PickupKind),
    /// A ship has become hidden inside a wild school.
    Hid,
    /// A shot has hit something.
    ShotLanded {
        /// Whether an enemy fired it.
        hostile: bool,
        /// What kind of thing it hit.
        landing: HitOutcome,
        /// The unit vector out of the surface that it hit.
        normal: Vec2,
    },
    /// A hit has harmed a ship.
    Hurt {
        /// The harm, in hulls.
        damage: f32,
    },
    /// A ship has run into something hard enough to be heard.
    Bumped,
    /// A ship, an enemy or a freighter has blown up.
    Exploded {
        /// The size of the explosion.
        radius: f32,
    },
    /// A ship has crossed the surface of the sea.
    Splashed,
    /// A plunge has sent out a shockwave that stuns enemies.
    Shockwave {
        /// How far the shockwave reaches.
        radius: f32,
    },
    /// A ship has sent a sonar ping.
    Pinged,
    /// A rope has caught hold of something.
    Latched,
    /// A rope has let go of something, or a pod has been put in its place.
    Released,
    /// A tow rope has broken, or a net has been cut loose.
    RopeParted,
    /// A pod has been brought to safety.
    Rescued {
        /// How many people were in it.
        crew: u32,
    },
    /// A pod has been destroyed.
    PodLost,
    /// A hunter has eaten a fish.
    FishEaten,
    /// Fish of an escort have settled in a sanctuary.
    FishSheltered,
    /// A ship has begun its climb to orbit, or an enemy has begun to flee.
    ClimbBegan,
    /// A goal has been done.
    GoalReached,
    /// The ship has docked with the carrier.
    Docked,
    /// A player has changed the time warp.
    WarpChanged,
    /// A planned burn has been opened, committed, refused or dropped.
    Planned(PlanEvent),
    /// The first fish have answered a ping.
    Gathered,
    /// An escort has begun to wind up for a surge.
    WoundUp,
    /// An escort has been let go as a torrent.
    Surged {
        /// The torrent's strength, which is its number of fish over the tuning's `fish_for_force`.
        force: f32,
    },
    /// A torrent has struck an enemy.
    SurgeLanded {
        /// The torrent's strength. It is scaled down for a small enemy that is only swept along.
        force: f32,
        /// The enemy that it struck.
        target: Entity,
        /// What came of it.
        outcome: SurgeOutcome,
    },
    /// A machine has braced against a surge that it sees coming.
    EnemyBraced,
    /// A machine has committed to an attack, within reach of a ball that could counter it.
    CounterOffered,
    /// Two torrents have met, and each has the force of both.
    SurgesJoined {
        /// The strength of the two torrents together.
        force: f32,
    },
    /// A wrecked ship has been brought back by the other player.
    Revived,
    /// A ship has been put here, or taken from here, to keep two players together.
    Whisked,
    /// An escort has turned a blow away from its ship.
    Turned {
        /// The harm that the blow would have done, in hulls.
        damage: f32,
    },
    /// A machine has taken fish from an escort.
    Stolen,
    /// A trait or a pair has woken in an escort, or has grown strong.
    TraitRose {
        /// Which trait it is.
        id: TraitId,
        /// Whether it is now strong, and not just awake.
        is_strong: bool,
    },
    /// An escort has too few fish left for this trait, which has gone to sleep.
    TraitSlept(TraitId),
    /// A trait or a pair has acted, from the event's place.
    TraitActed {
        /// Which trait it is.
        id: TraitId,
        /// The place that it acted on.
        to: Vec2,
    },
    /// A fitting has acted, from the event's place.
    FittingActed {
        /// Which fitting it is.
        id: FittingId,
        /// The place that it acted on.
        to: Vec2,
    },
    /// The fleet has stripped this world.
    WorldStripped(BodyId),
    /// The tug has put the ship back on a safe orbit.
    Fetched,
    /// A full escort has let go of some fish of this species, to make room.
    FishLetGo(SpeciesId),
    /// The secret of this sea has been opened.
    SecretFound,
    /// A ship has slammed into the water.
    Slammed {
        /// How far the shockwave spreads.
        reach: f32,
        /// The strength of the slam, from 0 to 1.
        power: f32,
    },
    /// A pod has been let go while it was rising fast.
    PodThrown,
    /// A thrown pod has cleared the water, which rescues it.
    PodCaught,
    /// Points have been earned.
    Scored {
        /// What they were earned for.
        award: Award,
        /// How many were earned, after any multiplier.
        points: u32,
    },
    /// An escort has grown enough to raise the points multiplier.
    MultiplierRose,
    /// An enemy has made this sound. A new warning that needs only a sound is a new [`MachineSound`].
    Signalled(MachineSound),
    /// The ship has collected a piece of salvage.
    Salvaged,
    /// The ship has taken another portion of water from a ring or a comet.
    Skimmed,
    /// Letting go of the load on the rope now would hit the mark.
    SlingReady,
    /// A light load has been slung from the rope in space.
    Slung,
    /// A fleeing freighter has fired its engine.
    FreighterBurned,
    /// A rock or a comet has met an enemy, a sea or the ground.
    Struck,
    /// A flyby is about to reach its nearest point.
    Nearing,
    /// The ship has passed the nearest point of a flyby.
    FlewBy {
        /// The speed that this has given the ship, in space units a second. A loss is negative.
        gain: f32,
    },
    /// The mission's scene with this index has begun.
    Staged(usize),
    /// The slab with this index in its sea has fallen.
    Collapsed(usize),
    /// A boss of this kind has come into play.
    BossArrived(EnemyKindId),
    /// A boss has begun its next phase.
    BossTurned,
    /// A boss of this kind has been defeated.
    BossFell(EnemyKindId),
    /// A ping has been answered by what is to be found.
    Echoed,
    /// A searchlight has touched a ship.
    Glimpsed,
    /// The sentries have raised the alarm.
    Spotted,
    /// A calf has been harpooned, or has come through.
    CalfCalled {
        /// True if it was harpooned, and false if it has come through.
        is_hurt: bool,
    },
}

impl SimEventKind {
    /// An event of this kind, at a place with the motion `at`.
    pub(crate) fn at(self, at: Motion) -> SimEvent {
        SimEvent { kind: self, at, player: None }
    }

    /// An event of this kind, at a place that is not moving.
    pub(crate) fn at_rest(self, position: Vec2) -> SimEvent {
        self.at(Motion { position, velocity: Vec2::ZERO })
    }
}
