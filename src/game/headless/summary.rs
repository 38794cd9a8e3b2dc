//! The state of a run, for scripts and tests.

use std::collections::BTreeMap;
use tidewell_content::Rarity;
use tidewell_sim::voyage::SystemRoute;

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use serde::Serialize;
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::{
    Clock, Flies, Heading, Modifiers, Outcome, Place, PlayerAccess, Players, Progress, RunStats,
    Session, Vitals, checksum, ocean, points,
};

use crate::flow::replay::Playback;
use crate::flow::{CurrentPrompt, Notices, Playing, Screen};

/// What `tidewell simulate` prints. Outside a mission, the mission's fields are `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The screen that is showing: `title`, `menu`, `playing`, `paused`, `debrief` or `workshop`.
    pub screen: &'static str,
    /// The mission's outcome, `won` or `lost`, once it is decided.
    pub outcome: Option<&'static str>,
    /// Where the ship is: `space` or `ocean`.
    pub view: Option<&'static str>,
    /// Game time, in sixtieths of a second. A retry winds it back.
    pub tick: Option<u32>,
    /// The first player's ship.
    pub ship: Option<ShipSummary>,
    /// Each player's ship, by seat. In space the players share one.
    pub ships: Option<Vec<ShipSummary>>,
    /// The number of times that a weapon was fired, however many projectiles each gave.
    pub shots_fired: Option<u32>,
    /// Uses of the sonar.
    pub pings: Option<u32>,
    /// Releases of the escort, retries included.
    pub surges: Option<u32>,
    /// Slams into the water, retries included.
    pub slams: Option<u32>,
    /// The fish that follow the first player now.
    pub escort: Option<u32>,
    /// Those fish, as a count of each species.
    pub school: Option<BTreeMap<String, u32>>,
    /// The ids of the first player's traits and pairs that are awake.
    pub traits: Option<Vec<String>>,
    /// Surges that were counters, retries included.
    pub counters: Option<u32>,
    /// The ids of the fittings, in the order that they were taken. A ship's own rule is not among them.
    pub fittings: Option<Vec<String>>,
    /// In a voyage, the names of the worlds that have been dived, in order.
    pub worlds: Option<Vec<String>>,
    /// In a voyage, how many worlds of each system so far were reached before the fleet.
    pub worlds_reached: Option<Vec<u32>>,
    /// The mission's points so far.
    pub points: Option<u32>,
    /// The rank of a win: `C`, `B`, `A` or `S`.
    pub rank: Option<&'static str>,
    /// Fish led to a sanctuary.
    pub fish_saved: Option<u32>,
    /// People brought aboard.
    pub crew_saved: Option<u32>,
    /// Returns to a checkpoint.
    pub retries: Option<u32>,
    /// The player's time in the mission in seconds, retries included.
    pub seconds: Option<u32>,
    /// The part of `seconds` that was spent in space.
    pub seconds_in_space: Option<u32>,
    /// How many goals the mission has, other than plunges, breaches and docking.
    pub goals: Option<u32>,
    /// The most seconds in a row in which the ship was neither steered nor fired.
    pub longest_idle: Option<u32>,
    /// The fuel that has been burned, in tanks.
    pub fuel_burned: Option<f32>,
    /// The damage taken from hits, in whole hulls, retries included.
    pub damage: Option<f32>,
    /// The medals that a win has earned, out of `fuel`, `time` and `lives`.
    pub medals: Vec<&'static str>,
    /// Whether the pilot, or an assist set easier than its default, has helped this run.
    pub assisted: Option<bool>,
    /// The Expedition's score, which is its `points`. `None` in any other mode.
    pub score: Option<u32>,
    /// The current goal, as the HUD words it.
    pub goal: Option<String>,
    /// The words of the prompt on screen.
    pub prompt: Option<&'static str>,
    /// Every warning shown to the player during the run.
    pub notices: Vec<String>,
    /// A hash of the simulation's state. It is equal for equal runs of one release, on a desktop or
    /// in a browser.
    pub checksum: Option<String>,
}

/// The ship, in the units and axes of the current view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShipSummary {
    /// The position to the right of the origin.
    pub x: f32,
    /// The position above the origin. In the ocean, 0 is mean sea level.
    pub y: f32,
    /// The speed to the right, in units a second.
    pub vx: f32,
    /// The speed upward, in units a second.
    pub vy: f32,
    /// The nose's direction, in degrees anticlockwise from the right.
    pub heading: f32,
    /// The fuel that is left, as a share of a tank from 0 to 1.
    pub fuel: f32,
    /// The hull that is left, as a share from 0 to 1.
    pub hull: f32,
}

impl Summary {
    /// Reads the summary from a world that holds the game.
    pub fn of(world: &World) -> Self {
        let screen = match **world.resource::<State<Screen>>() {
            Screen::Title | Screen::Demo => "title",
            Screen::Missions
            | Screen::Hangar
            | Screen::Custom
            | Screen::WorkshopStart
            | Screen::SharedMission
            | Screen::Replays
            | Screen::Expedition
            | Screen::Crews
            | Screen::Guide
            | Screen::Pairs
            | Screen::Question
            | Screen::Offer
            | Screen::Seed
            | Screen::Log
            | Screen::Catalogue
            | Screen::Credits => "menu",
            Screen::Settings | Screen::Controls | Screen::Players | Screen::Tank => "menu",
            // A replay has no page after its end, but reads as the run that it was recorded from.
            Screen::Playing
                if world.contains_resource::<Playback>()
                    && world.resource::<Progress>().outcome.is_some() =>
            {
                "debrief"
            }
            Screen::Playing => "playing",
            Screen::Paused => "paused",
            Screen::Workshop => "workshop",
            Screen::Debrief => "debrief",
        };
        let notices = world.resource::<Notices>().to_vec();
        if !world.resource::<Playing>().is_mission() || world.resource::<Playing>().demo {
            return Self { screen, notices, ..default() };
        }
        let Session { mission, catalog, .. } = world.resource();
        let bands = world.primary::<ocean::Escort>().bands().iter();
        let traits = world.primary::<Modifiers>().traits().iter();
        let (progress, stats) = (world.resource::<Progress>(), world.resource::<RunStats>());
        let fittings = progress
            .fittings
            .iter()
            .map(|id| &catalog[*id])
            .filter(|it| it.rarity != Rarity::Innate);
        let route = mission.is_voyage().then_some(&progress.voyage.route);
        let tally = points::Tally::of(world.resource(), progress, stats);
        Self {
            screen,
            outcome: progress
                .outcome
                .map(|outcome| if outcome == Outcome::Won { "won" } else { "lost" }),
            view: Some(if *world.resource::<Place>() == Place::Space { "space" } else { "ocean" }),
            tick: Some(world.resource::<Clock>().now.0),
            ship: ShipSummary::of(world, world.resource::<Players>()[0]),
            ships: world
                .resource::<Players>()
                .iter()
                .map(|it| ShipSummary::of(world, *it))
                .collect(),
            shots_fired: Some(stats.shots_fired),
            pings: Some(stats.pings),
            surges: Some(stats.surges),
            slams: Some(stats.slams),
            escort: Some(world.primary::<ocean::Escort>().count()),
            school: Some(bands.map(|it| (catalog[it.species].name.clone(), it.heads)).collect()),
            traits: Some(traits.map(|it| catalog[it.id].id.clone()).collect()),
            counters: Some(stats.counters),
            fittings: Some(fittings.map(|it| it.id.clone()).collect()),
            worlds: route.map(|route| {
                route.iter().flat_map(|it| &it.stops).map(|it| it.world.to_name()).collect()
            }),
            worlds_reached: route
                .map(|route| route.iter().map(SystemRoute::worlds_reached).collect()),
            points: Some(tally.points),
            rank: (progress.outcome == Some(Outcome::Won) && !mission.is_voyage())
                .then(|| tally.rank(world.resource()).into()),
            fish_saved: Some(progress.fish_saved()),
            crew_saved: Some(progress.crew_saved(mission)),
            retries: Some(stats.retries),
            seconds: Some(stats.steps / TICKS_PER_SECOND),
            seconds_in_space: Some(stats.steps_in_space / TICKS_PER_SECOND),
            goals: Some(mission.goals.iter().filter(|it| !it.task.is_travel()).count() as u32),
            longest_idle: Some(stats.longest_idle / TICKS_PER_SECOND),
            fuel_burned: Some(progress.fuel_burned),
            damage: Some(stats.damage),
            medals: (progress.medals(mission, stats).into_iter().map(Into::into))
                .filter(|_| progress.outcome == Some(Outcome::Won))
                .collect(),
            assisted: Some(stats.is_assisted),
            score: crate::flow::score(world),
            goal: progress.goal(mission).map(|goal| goal.text.clone()),
            prompt: world
                .primary::<CurrentPrompt>()
                .0
                .filter(|_| screen == "playing")
                .map(|prompt| prompt.text),
            notices,
            checksum: Some(format!("{:016x}", checksum(world))),
        }
    }
}

impl ShipSummary {
    /// Reads the ship that `player` flies, or the first player's if they have none of their own.
    /// `None` if there is no ship.
    pub fn of(world: &World, player: Entity) -> Option<Self> {
        let player = if world.get::<Flies>(player).is_some() {
            player
        } else {
            world.resource::<Players>()[0]
        };
        let ship = world.entity(**world.get::<Flies>(player)?);
        let (transform, velocity, heading) =
            (ship.get::<Transform>()?, ship.get::<Velocity>()?, ship.get::<Heading>()?);
        let Vitals { fuel, hull, .. } = *world.get(player)?;
        let (Vec2 { x, y }, Vec2 { x: vx, y: vy }) = (transform.translation.xy(), velocity.linear);
        Some(Self { x, y, vx, vy, heading: heading.to_angle().to_degrees(), fuel, hull })
    }
}
