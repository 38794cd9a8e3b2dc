//! The parts of one tick, and how many ticks a step of the player's time runs.
//!
//! A step is one run of `FixedUpdate`. It runs one tick, more under time warp, and fewer in slow motion or
//! while a burn is planned. Because the warp is read between ticks, a run is the same at any frame rate.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use strum::{EnumIter, IntoEnumIterator};

use super::*;
use tidewell_math::clock::TICKS_PER_SECOND;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SimTick;

/// Runs after each writing of commands, whether or not a tick follows.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlanStep;

/// The parts of a tick, in order. Each belongs to one plugin, which orders its own systems within
/// it, so the order of the whole is total.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter)]
pub(super) enum TickSystems {
    Commands,
    Audience,
    Warp,
    MoveBodies,
    MoveWater,
    ChooseTarget,
    Rope,
    Fly,
    Turret,
    Swim,
    Tow,
    Sonar,
    Escort,
    Slam,
    Seals,
    Toughen,
    Foresee,
    EnemiesAct,
    Crash,
    FreeFall,
    Hazards,
    Upgrades,
    Weapons,
    ExpectImpact,

    /// Rapier's step. What comes before sets forces, and what comes after sees their result.
    Physics,

    Restrain,
    Clock,
    Sky,
    Strays,
    Impact,
    ClearWrecks,
    Shots,
    Blasts,
    Wrecks,
    Debris,
    CrossSurface,
    Splashdown,
    RefuelAndBreach,
    Pods,
    EnemiesReact,
    Raids,
    Herds,
    Pickups,
    Stimuli,
    Hunt,
    Sanctuary,
    Follow,
    Schools,
    Cover,
    Glean,
    Points,
    Goals,
    Plan,
    Forecast,
    Navigator,
    Sights,
    Dangers,
    Flyby,
    Guide,
    SafeWater,
    MeetAir,
    Recover,
    Steady,
    Assists,
    Share,
    Arrive,
    Revive,
    Explode,
    Judge,
    Scenes,
    Bonuses,
    Waypoint,
    Publish,
    Tidy,
}

/// Where a system runs. The place is asked once for all of them, so none may come after `Arrive`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Only {
    InSpace,
    InSea,
}

/// While true, steps run no ticks.
#[derive(Resource, Default, PartialEq)]
pub struct Paused(pub bool);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<Paused>()
        .add_systems(
            FixedUpdate,
            (physics::remember_poses.run_if(not(is_mid_tick)), fixed_step).chain(),
        )
        .add_systems(SimTick, advance_clock.in_set(TickSystems::Clock));
    order_sets(app, TickSystems::iter());
    let places = (Only::InSpace.run_if(in_space), Only::InSea.run_if(in_sea));
    app.configure_sets(SimTick, places.before(TickSystems::Arrive));

    // These systems are tiny: handing them to threads costs thirty times more than running them.
    for label in [SimTick.intern(), PlanStep.intern(), WriteCommands.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

/// Makes each of `sets` run after the one before it.
pub(super) fn order_sets<S: SystemSet>(app: &mut App, sets: impl Iterator<Item = S> + Clone) {
    for (earlier, later) in sets.clone().zip(sets.skip(1)) {
        app.configure_sets(SimTick, later.after(earlier));
    }
}

/// Gives each of `kinds` a set of its own within `part`, in that order.
pub(super) fn split_set<S: SystemSet>(
    app: &mut App,
    part: TickSystems,
    kinds: impl Iterator<Item = S> + Clone,
) {
    for kind in kinds.clone() {
        app.configure_sets(SimTick, kind.in_set(part));
    }
    order_sets(app, kinds);
}

/// Whether the picture has yet to show all of the last tick, so that this step runs none.
fn is_mid_tick(clock: Option<Res<Clock>>) -> bool {
    clock.is_some_and(|clock| clock.unshown.1 > 0.0)
}

fn fixed_step(world: &mut World) {
    let Some(mut clock) = world.get_resource_mut::<Clock>() else { return };
    let unshown = clock.unshown.1;
    clock.unshown = (unshown, unshown);
    if unshown == 0.0 {
        clock.step_start = clock.now;
    }
    if world.resource::<Paused>().0 {
        return;
    }
    // In slow motion a press waits for the next tick, or it would be heard by no tick at all.
    let is_listening = unshown == 0.0 || world.resource::<Warp>().is_crawling();
    for ticks_run in (1..).take_while(|_| is_listening) {
        world.run_schedule(WriteCommands);
        if world.each_player().any(|command: &ShipCommand| command.retry)
            && world.resource::<Progress>().outcome != Some(Outcome::Won)
            && world.resource::<Session>().allows_retry(world.resource())
        {
            return retry(world);
        }
        if world.resource::<Progress>().outcome.is_some() {
            return;
        }
        world.run_schedule(PlanStep);
        if unshown == 0.0 {
            world.resource_mut::<Clock>().unshown.0 = 1.0;
            run_tick(world);
        }
        if ticks_run >= world.resource::<Warp>().factor() {
            break;
        }
    }
    let pace = world.resource::<Warp>().pace();
    let unshown = &mut world.resource_mut::<Clock>().unshown;
    unshown.1 = (unshown.0 - pace).max(0.0);
    let busy = pace < 1.0 || world.each_player().any(ShipCommand::is_busy);
    let (place, is_pair) = (*world.resource(), world.resource::<Players>().is_pair());
    let is_assisted = world.resource::<Assists>().is_any_easier()
        || world.each_player().any(|controller: &Controller| *controller == Controller::Pilot);
    let mut stats = world.resource_mut::<RunStats>();
    stats.count_step(busy, place);
    stats.is_assisted |= is_assisted;
    stats.is_pair |= is_pair;
}

pub fn run_tick(world: &mut World) {
    world.run_schedule(SimTick);
}

fn advance_clock(mut clock: ResMut<Clock>) {
    clock.now = clock.now + 1;
}
