//! The campaign's crossings, as the pilot flies them: the daring way pays, and neither way is dull.

use bevy::prelude::*;
use tidewell_content::{AssetFiles, Library};
use tidewell_math::clock::DT;
use tidewell_sim::{Place, RunStats, Ship, SimEvent, SimEventKind};

use crate::headless::SteppedGame;

/// The first crossing of a mission.
#[derive(Debug)]
struct Crossing {
    points: u32,
    seconds: f32,
    fuel: f32,
    /// The most of the player's seconds with nothing to decide, dodge or collect.
    lull: f32,
}

#[derive(Resource, Default)]
struct Lull {
    since: u32,
    longest: u32,
}

/// A burn is a decision, and so is each use of the rope or the gun. Changing the warp is none.
fn watch(
    stats: Res<RunStats>,
    ships: Query<&Ship>,
    mut events: MessageReader<SimEvent>,
    mut lull: ResMut<Lull>,
) {
    use SimEventKind::{
        EnemyWarned, Fired, FlewBy, FreighterBurned, Latched, Nearing, Released, Salvaged, Skimmed,
        SlingReady, Slung,
    };
    let is_beat = |kind| {
        matches!(
            kind,
            Salvaged
                | Skimmed
                | Latched
                | SlingReady
                | Slung
                | Released
                | Nearing
                | FlewBy { .. }
                | EnemyWarned
                | Fired { .. }
                | FreighterBurned
        )
    };
    lull.longest = lull.longest.max(stats.steps - lull.since);
    if events.read().filter(|it| is_beat(it.kind)).count() > 0
        || ships.iter().any(|it| it.throttle > 0.0)
    {
        lull.since = stats.steps;
    }
}

fn cross(mission: &str, style: &str) -> Crossing {
    let mut game = SteppedGame::new([mission, "--pilot", "--limited", "--style", style]).unwrap();
    game.app.init_resource::<Lull>().add_systems(FixedLast, watch);
    game.run_until(300.0, |world| *world.resource::<Place>() != Place::Space);
    let (summary, world) = (game.summary(), game.app.world());
    assert_eq!((summary.view, summary.retries), (Some("ocean"), Some(0)), "{mission}, {style}");
    let seconds = world.resource::<RunStats>().steps as f32 * DT;
    Crossing {
        points: summary.points.unwrap(),
        seconds,
        fuel: summary.fuel_burned.unwrap(),
        lull: world.resource::<Lull>().longest as f32 * DT,
    }
}

#[test]
fn the_daring_way_pays_in_ten_missions_and_no_crossing_has_a_lull_of_ten_seconds() {
    let (mut paying, mut longest) = (0, 0.0_f32);
    let library = Library::open(AssetFiles::BuiltIn).unwrap();
    let has_sea = |id: &&String| library.mission(&id.as_str().into()).unwrap().seas().count() > 0;
    for mission in library.catalog.campaign.iter().filter(has_sea) {
        let [full, plain] = ["full", "plain"].map(|style| cross(mission, style));
        println!("{mission}: full {full:.2?}, plain {plain:.2?}");
        let is_richer =
            full.points as f32 >= plain.points as f32 * 1.5 && full.points >= plain.points + 300;
        let is_thriftier =
            full.fuel <= plain.fuel * 2.0 / 3.0 || full.seconds <= plain.seconds * 2.0 / 3.0;
        paying += u32::from(is_richer || is_thriftier);
        longest = longest.max(full.lull).max(plain.lull);
    }
    assert!(paying >= 10 && longest <= 10.0, "{paying} pay, and the longest lull is {longest} s");
}
