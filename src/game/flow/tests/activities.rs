//! Each thing to do in space, played by its prompts, with a retry and a Continue in the middle of it.

use tidewell_content::{RingId, StrayId};
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::{Forecast, PathEnd, Rope};
use tidewell_sim::{
    BodyPositions, Checkpoint, Clock, Flies, Ice, PlayerAccess, Progress, Session, StrayFate,
    points, sea_level,
};

use super::newcomer::{Newcomer, is_in_the_sea};
use crate::headless::SteppedGame;

fn progress(game: &SteppedGame) -> &Progress {
    game.app.world().resource()
}

fn launch(arguments: &[&str]) -> Newcomer {
    let game = SteppedGame::new([arguments, &["--fps", "30"]].concat()).unwrap();
    Newcomer::new(game, 0.25)
}

/// Plays a mission's first goal until a checkpoint has it `half_done`, and sees that a retry and then
/// another copy of the game both have it so. That copy then finishes it.
fn interrupted(mission: &str, half_done: impl Fn(&Progress) -> bool) -> Newcomer {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().to_str().unwrap();
    let mut player = launch(&[mission, "--data-dir", folder]);
    let is_kept =
        |game: &SteppedGame| half_done(game.app.world().resource::<Checkpoint>().progress());
    player.run_for(2.0);
    player.holds_on = true;
    player.obey_until(is_kept).unwrap();
    let state = |game: &SteppedGame| {
        assert!(
            half_done(progress(game)) && progress(game).goals_done == 0,
            "{:?}",
            progress(game)
        );
        let world = game.app.world();
        let is_loaded = world.get::<Rope>(**world.primary::<Flies>()).unwrap().is_loaded();
        assert_eq!(is_loaded, progress(game).adrift.towing.is_some());
        (
            progress(game).adrift.towing,
            progress(game).crew_saved(&world.resource::<Session>().mission),
        )
    };

    player.feed("0 key R down\n0.65 key R up").unwrap();
    player.run_for(0.7);
    assert_eq!(player.summary().retries, Some(1));

    let retried = state(&player);
    drop(player);

    let mut player = launch(&["--data-dir", folder]);
    player.hold("Enter", 0.05);
    assert_eq!((player.summary().retries, player.summary().notices.len()), (Some(1), 0));

    assert_eq!(state(&player), retried);

    player.obey_until(|game| progress(game).goals_done > 0).unwrap();
    player
}

fn is_towing(progress: &Progress) -> bool {
    progress.adrift.towing.is_some()
}

fn earned(game: &SteppedGame, award: points::Award) -> u32 {
    progress(game).ledger.earned.get(&award).copied().unwrap_or(0)
}

#[test]
fn pods_are_caught_on_the_rope_and_slung_home() {
    let mut player = interrupted("three-strays", is_towing);
    assert_eq!(player.summary().crew_saved, Some(1));
    player.obey_until(|game| progress(game).goals_done == 3).unwrap();
    assert_eq!(player.summary().crew_saved, Some(6));
    assert!(earned(&player, points::Award::Sling) > 0);
}

#[test]
fn a_ring_is_skimmed_for_water() {
    let skimmed = |progress: &Progress| progress.adrift.water_from(Ice::Ring(RingId(0)));
    let player = interrupted("salt", |it| skimmed(it) > 0.0);
    let (summary, first) =
        (player.summary(), player.app.world().resource::<Session>().mission.fuel);
    let gained = summary.ship.unwrap().fuel + summary.fuel_burned.unwrap() - first;
    assert!(gained > 0.149 && skimmed(progress(&player)) >= 0.15, "{gained}");
}

#[test]
fn salvage_is_collected_along_an_arc() {
    let player = interrupted("the-warden", |it| !it.adrift.salvaged.is_empty());
    let pieces = progress(&player).adrift.salvaged.len() as u32;
    assert!(pieces >= 5 && earned(&player, points::Award::Salvage) == pieces * 80);
}

#[test]
fn a_shot_is_bent_round_a_moon() {
    let player = interrupted("blind-side", |it| it.wrecks.patrols.is_empty());
    assert!(
        progress(&player).wrecks.patrols.contains(&0) && earned(&player, points::Award::Trick) > 0
    );
}

#[test]
fn a_freighter_is_run_down() {
    let player = interrupted("hot-pursuit", |it| it.adrift.is_loose(StrayId(0)));
    assert_eq!(progress(&player).adrift.fate(StrayId(0)), Some(StrayFate::Taken));
}

#[test]
fn a_freighter_that_is_left_alone_gets_away() {
    let mut player = launch(&["hot-pursuit"]);
    player.app.world_mut().resource_mut::<crate::storage::Settings>().assists.no_damage = true;
    player.hold("X", 0.05);
    player.run_until(400.0, |world| world.resource::<Progress>().outcome.is_some());
    let failure = progress(&player).failure(&player.app.world().resource::<Session>().mission);
    assert_eq!((player.summary().outcome, failure), (Some("lost"), Some("The freighter got away")));
}

#[test]
fn a_comet_is_thrown_into_the_sea() {
    let player = interrupted("icebreaker", is_towing);
    assert!(matches!(progress(&player).adrift.fate(StrayId(0)), Some(StrayFate::Splashed(_))));
    assert!(progress(&player).adrift.water_from(Ice::Comet(StrayId(0))) > 0.0);
}

#[test]
fn a_towed_moonlet_sets_the_tide_that_the_dive_finds_as_forecast() {
    let mut player = interrupted("the-foundry", is_towing);
    let is_committed = |game: &SteppedGame| {
        let (world, path) = (game.app.world(), &game.app.world().primary::<Forecast>().path);
        matches!(path.end(), Some(PathEnd::Entry(..)))
            && path.last().tick.seconds_since(world.resource::<Clock>().now) < 4.0
    };
    player.obey_until(is_committed).unwrap();
    let (mission, path) = (
        player.app.world().resource::<Session>().mission.clone(),
        &player.app.world().primary::<Forecast>().path,
    );
    let (Some(PathEnd::Entry(planet, _)), sky) =
        (path.end(), BodyPositions::at(&mission.system, path.last().tick.seconds()))
    else {
        unreachable!()
    };
    let [forecast, untouched] =
        [progress(&player), &Progress::default()].map(|it| sea_level(&mission, it, &sky, planet));

    player.obey_until(is_in_the_sea).unwrap();
    let level = player.app.world().resource::<Dive>().level;
    assert!((level - forecast).abs() < 1.0 && level < -300.0, "{level} {forecast}");
    assert!(level < untouched - 300.0, "{level} {untouched}");
}

#[test]
fn a_moonlet_raises_a_sea_that_was_low_and_holds_it_against_the_moons() {
    let mut player = interrupted("high-water", is_towing);
    player.obey_until(is_in_the_sea).unwrap();
    let Dive { level, planet, .. } = *player.app.world().resource::<Dive>();
    let mission = player.app.world().resource::<Session>().mission.clone();
    let mut untowed = progress(&player).clone();
    untowed.adrift = Default::default();
    for sky in (0..200).map(|second| BodyPositions::at(&mission.system, second.into())) {
        let [raised, left] =
            [progress(&player), &untowed].map(|it| sea_level(&mission, it, &sky, planet));
        assert!(raised == level && level > 150.0 && left < -400.0, "{level} {raised} {left}");
    }
}
