//! The shape of the campaign, and what it keeps of the released one.

use std::fs;

use bevy::prelude::*;
use tidewell_content::{AssetFiles, GoalSite, Library, Mission, MissionDef, MissionSource, Task};
use tidewell_sim::{Checkpoint, Session};

use super::Player;
use crate::flow::Control;
use crate::input::Device;

fn campaign() -> Vec<(String, Mission)> {
    let library = Library::open(AssetFiles::BuiltIn).unwrap();
    let load =
        |id: &String| (id.clone(), library.mission(&MissionSource::Campaign(id.clone())).unwrap());
    library.catalog.campaign.iter().map(load).collect()
}

#[test]
fn twenty_missions_have_at_most_five_goals_each_and_few_are_fights() {
    let (missions, mut all, mut fights, mut in_space) = (campaign(), 0, 0, 0);
    for (id, mission) in &missions {
        let tasks: Vec<_> =
            mission.goals.iter().map(|it| &it.task).filter(|it| !it.is_travel()).collect();
        assert!((1..=5).contains(&tasks.len()), "{id}");
        all += tasks.len();
        // By whatever name.
        fights += tasks
            .iter()
            .filter(|it| {
                matches!(
                    it,
                    Task::Destroy(_)
                        | Task::Repel(_)
                        | Task::Unseal(_)
                        | Task::Capsize(_)
                        | Task::Silence(_)
                        | Task::Intercept(_)
                )
            })
            .count();
        in_space += usize::from(tasks.iter().any(|it| it.site() == GoalSite::Space));
    }
    println!("{fights} of {all} goals are fights, and {in_space} missions have a goal in space");
    assert!(missions.len() == 20 && fights * 100 <= all * 40 && in_space >= 8);
}

#[test]
fn each_boss_has_an_ocean_of_its_own_and_arrives_and_dies_on_stage() {
    let (catalog, mut oceans) = (Library::open(AssetFiles::BuiltIn).unwrap().catalog, Vec::new());
    for (id, mission) in campaign() {
        for sea in mission.seas() {
            for boss in sea.enemies.iter().filter(|it| catalog[it.kind.id].boss.is_some()) {
                let shown = mission
                    .scenes
                    .iter()
                    .filter(|it| it.look.as_ref().is_some_and(|it| it.name == boss.name));
                assert!(
                    shown.count() == 2 && !boss.seals.is_empty() && !oceans.contains(&sea.ocean.id),
                    "{id}"
                );
                oceans.push(sea.ocean.id);
            }
        }
    }
    assert_eq!(oceans.len(), 4);
}

#[test]
fn each_released_mission_still_takes_every_checkpoint_that_it_took() {
    let catalog = Library::open(AssetFiles::BuiltIn).unwrap().catalog;
    let count = |mission: Mission| {
        Checkpoint::all(&Session {
            mission: mission.into(),
            catalog: catalog.clone(),
            seed: 0,
            upgrades: Vec::new(),
            spares: None,
        })
        .len()
    };
    let released =
        campaign().into_iter().filter_map(|(id, now)| Some((MissionDef::released(&id)?, id, now)));
    let compared = released.map(|(then, id, now)| {
        assert!(count(now) >= count(then.build(&id, &catalog).unwrap()), "{id}")
    });
    assert_eq!(compared.count(), 12);
}

#[test]
fn no_mission_that_a_released_save_had_open_is_locked() {
    let titles: Vec<_> =
        campaign().into_iter().filter(|(id, _)| MissionDef::released(id).is_some()).collect();
    let mut player = Player::new(Device::Keyboard, &[]);
    for passed in 0..titles.len() {
        let wins: String = titles[..passed]
            .iter()
            .map(|(id, _)| format!("[missions.{id}]\nwon = true\n"))
            .collect();
        fs::write(player.file("progress.toml"), format!("version = 1\n{wins}[end]")).unwrap();
        player.restart(&[]);
        player.choose("Missions");
        let is_open = |title: &String| {
            player
                .menu()
                .page
                .items
                .iter()
                .any(|it| it.label == *title && matches!(it.control, Control::Button(_)))
        };
        let open: Vec<_> = titles.iter().map(|(_, it)| is_open(&it.title)).collect();
        assert_eq!(open, (0..titles.len()).map(|place| place <= passed).collect::<Vec<_>>());
    }
}

#[test]
fn a_released_checkpoint_at_any_plunge_or_breach_goes_on_from_there_with_a_notice() {
    let mut player = Player::new(Device::Keyboard, &[]);
    for (id, _) in campaign() {
        let Some(then) = MissionDef::released(&id) else { continue };
        let planet = &then.bodies.iter().find(|it| it.sea.is_some()).unwrap().name;
        for (arrival, goals, view) in
            [("plunge", 1, "ocean"), ("breach", then.goals.len() - 1, "space")]
        {
            let checkpoint = format!(
                "{arrival} = {planet:?}\ngoals_done = {goals}\nfuel = 0.5\nhull = 1.0\nentry_speed = 55.0\nentry_angle = 28.0"
            );
            let text = format!(
                "version = 1\n[resume]\nmission = {id:?}\n[resume.checkpoint]\n{checkpoint}\n[end]"
            );
            fs::write(player.file("progress.toml"), text).unwrap();
            player.restart(&[]);
            player.choose("Continue");
            let summary = player.summary();
            assert!(
                summary.notices.len() == 1 && summary.notices[0].contains("has changed"),
                "{id}: {summary:?}"
            );
            assert_eq!((summary.view, summary.outcome), (Some(view), None), "{id}");
            let (world, is_last_sea) =
                (player.app.world(), then.bodies.iter().filter(|it| it.sea.is_some()).count() == 1);
            let task = world
                .resource::<tidewell_sim::Progress>()
                .task(&world.resource::<Session>().mission)
                .unwrap();
            assert!(
                !is_last_sea || task.dive_site().is_some() == (view == "ocean"),
                "{id}, {arrival}: {task:?}"
            );
        }
    }
}
