//! What a player is left to find out, and what is kept once they have: hints, secrets, pairs and
//! people.

use std::collections::BTreeSet;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use tempfile::TempDir;
use tidewell_content::{AssetFiles, Catalog, MissionDef};
use tidewell_testing::in_checkout;

use super::Player;
use super::migration::edited;
use crate::flow::{InfoNotice, Radio};
use crate::input::Device;

const HINT: &str = "Try the other side.";

/// A mission in one small sea, which holds `contents`. `story` has its goals and its scenes.
fn pool(contents: &str, story: &str) -> String {
    format!(
        r#"(
            version: 4, title: "Pool", start: Sea(planet: "Pool", at: (0, -300)),
            bodies: [(name: "Pool", mass: 23000, radius: 100, atmosphere: 24, sea: (
                ocean: "reef", width: 6000, depth: 900, {contents}
            ))],
            {story}
        )"#
    )
}

fn puzzled(arguments: &[&str]) -> Player {
    let story = format!(
        r#"goals: [(id: "door", task: Destroy("Door"), text: "Get through")],
        scenes: [(when: Goal("door"), hint: true, say: [("engineer", "{HINT}")])]"#
    );
    let mission = pool(r#"enemies: [(name: "Door", kind: "gate", at: (2000, -400))]"#, &story);
    Player::of_mission(&mission, &[arguments, &["--fps", "20"]].concat())
}

/// How long it is until the hint is on the air, if that is within `seconds`.
fn seconds_until_hint(player: &mut Player, seconds: u32) -> Option<u32> {
    (1..=seconds).find(|_| {
        player.run_for(1.0);
        player.app.world().resource::<Radio>().on_air().is_some_and(|(it, _)| it.words == HINT)
    })
}

/// A player of a campaign whose first mission is `mission`, and the folder that holds that campaign.
fn of_campaign(mission: &str, arguments: &[&str]) -> (Player, TempDir) {
    let assets = edited("first-splash", |it| *it = MissionDef::parse("pool", mission).unwrap());
    let own = ["first-splash", "--assets", assets.path().to_str().unwrap()];
    (Player::new(Device::Keyboard, &[&own, arguments].concat()), assets)
}

#[test]
fn a_hint_waits_until_the_player_has_stalled() {
    let waited = seconds_until_hint(&mut puzzled(&[]), 40);
    assert!(waited.is_some_and(|seconds| (30..=32).contains(&seconds)), "{waited:?}");
}

#[test]
fn a_hint_comes_at_once_on_gentle_after_a_retry_or_when_it_is_asked_for() {
    assert_eq!(seconds_until_hint(&mut puzzled(&["--difficulty", "gentle"]), 3), Some(1));
    for row in ["Retry from checkpoint", "Ask for a hint"] {
        let mut player = puzzled(&[]);
        assert_eq!(seconds_until_hint(&mut player, 3), None);
        player.press("Pause");
        player.choose(row);
        assert_eq!(seconds_until_hint(&mut player, 3), Some(1), "{row}");
    }
}

#[test]
fn a_secret_its_upgrade_and_a_pair_are_kept_even_if_the_mission_is_never_won() {
    let contents = r#"
        schools: [
            (species: "icefish", count: 200, home: (-200, -300), range: (0, 0)),
            (species: "emberfish", count: 200, home: (200, -300), range: (0, 0)),
        ],
        enemies: [(name: "Door", kind: "gate", at: (2500, -400))],
        secret: (name: "Locker", at: (0, -420), lock: Trait("embers"), upgrade: "wide wake")"#;
    let mission = pool(contents, r#"goals: [(task: Destroy("Door"), text: "Get through")]"#);
    let (mut player, assets) = of_campaign(&mission, &[]);
    for _ in 0..3 {
        player.key("E");
        player.run_for(1.8);
    }
    player.restart(&["--assets", assets.path().to_str().unwrap()]);
    assert_eq!(player.career().record("first-splash").unwrap().secrets.len(), 1);
    player.choose("Missions/Hangar");
    player.focus("Wide wake");
    assert_eq!(player.menu().focused().unwrap().note, "Fitted");
    player.choose("Tank/Pairs");
    assert_eq!(player.menu().page.eyebrow, "1 of 15 found");
    player.focus("Steam");
    assert_eq!(player.menu().focused().unwrap().note, "Frost + Embers");
}

#[test]
fn one_of_a_crew_speaks_as_it_is_rescued_and_each_of_them_speaks_in_the_mess() {
    let story = r#"goals: [(task: Rescue("Pod"), text: "Tow it up")],
        people: [(pod: "Pod", name: "Ada", line: "At last."), (pod: "Pod", name: "Bo", line: "Tea?")]"#;
    let mission = pool(r#"pods: [(name: "Pod", at: (200, -400), crew: 2)]"#, story);
    let (mut player, _assets) = of_campaign(&mission, &["--pilot"]);
    let (mut heard, mut cursor) = (Vec::new(), default::<MessageCursor<InfoNotice>>());
    while player.summary().screen != "debrief" {
        assert!(player.summary().seconds < Some(60));
        player.run_for(1.0 / 60.0);
        heard.extend(cursor.read(player.app.world().resource()).map(|it| it.0.clone()));
    }
    assert!(heard.contains(&"Ada: “At last.”".to_owned()), "{heard:?}");

    player.run_for(1.0);
    player.choose("To the Halcyon/Crews");
    let mut lines = [(); 2].map(|()| {
        player.choose("Pool");
        player.menu().focused().unwrap().hint.clone()
    });
    lines.sort();
    assert_eq!(lines, ["Ada: “At last.”", "Bo: “Tea?”"]);
}

#[test]
fn the_word_on_hiding_in_a_wild_school_is_never_shown_inside_an_escort() {
    let contents = r#"
        schools: [(species: "fry", count: 4000, home: (0, -300), range: (0, 0))],
        enemies: [(name: "Gun", kind: "gate", at: (450, -500))]"#;
    let mission = pool(contents, r#"goals: [(task: Destroy("Gun"), text: "Wreck it")]"#);
    let is_told = [false, true].map(|has_escort| {
        let mut player = Player::of_mission(&mission, &["--fps", "30"]);
        player.play("0 key W down\n0.3 key W up\n0.3 key S down\n0.6 key S up", 0.7);
        if has_escort {
            player.key("E");
            player.run_for(0.5);
        }
        (0..120).any(|_| {
            player.run_for(0.25);
            let summary = player.summary();
            summary.prompt.is_some_and(|it| it.contains("inside a wild school"))
                && (summary.escort > Some(40)) == has_escort
        })
    });
    assert_eq!(is_told, [true, false]);
}

#[test]
fn every_sea_of_the_campaign_hides_a_secret_and_everyone_in_a_pod_has_a_name_of_their_own() {
    let catalog = Catalog::load(&AssetFiles::BuiltIn).unwrap();
    let (mut names, mut upgrades) = (Vec::new(), Vec::new());
    for id in &catalog.campaign {
        let text = std::fs::read_to_string(format!("{}/{id}.ron", in_checkout!("assets/missions")));
        let mission = MissionDef::parse(id, &text.unwrap()).unwrap();
        for sea in mission.bodies.iter().filter_map(|body| body.sea.as_ref()) {
            let secret = sea.secret.as_ref().unwrap_or_else(|| panic!("{id} hides nothing"));
            upgrades.extend(secret.upgrade.iter().map(|it| it.name.clone()));
            for pod in &sea.pods {
                let named = mission.people.iter().filter(|it| it.is_in(&pod.name)).count();
                assert_eq!(named as u32, pod.crew, "{id}: {}", pod.name);
            }
        }
        names.extend(mission.people.into_iter().map(|person| person.name));
    }
    assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len());
    let hidden = catalog.upgrades.iter().filter(|it| it.is_found);
    let hidden: BTreeSet<_> = hidden.map(|it| it.id().to_string()).collect();
    assert_eq!((upgrades.len(), BTreeSet::from_iter(upgrades)), (hidden.len(), hidden));
}
