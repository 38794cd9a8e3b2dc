//! Opening and saving, and what is left after a crash.

use std::fs;
use std::path::Path;

use bevy::math::vec2;
use tidewell_content::{AssetFiles, ExpeditionSystem, MissionDef, MissionSource};
use tidewell_game::flow::workshop::BLANK_MISSION;

use super::{Author, shipped_missions};
use crate::editing::{Document, Tool, WorkshopCommand};
use crate::model::{Site, ValuePath};

fn read(path: &Path) -> MissionDef {
    MissionDef::parse("", &fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn every_shipped_mission_opens_and_is_saved_unchanged() {
    for (path, mission) in shipped_missions() {
        let mut author = Author::of(&MissionSource::Text(AssetFiles::BuiltIn.text(&path).unwrap()));
        assert_eq!(author.summary().screen, "workshop", "{path}");
        assert_eq!(author.mistakes(), [""; 0], "{path}");
        author.keys("ControlLeft+S");
        assert!(read(&author.saved_files()[0]) == mission, "{path}");
    }
}

#[test]
fn a_generated_world_opens_with_no_mistakes() {
    for seed in 0..4 {
        let author = Author::of(&MissionSource::Expedition(ExpeditionSystem::first(seed)));
        assert_eq!(author.mistakes(), [""; 0], "seed {seed}");
        assert!(!author.sea().schools.is_empty() && !author.mission().goals.is_empty());
    }
}

#[test]
fn looking_at_a_mission_saves_nothing() {
    let mut author = Author::of(&"first-splash".into());
    author.keys("Tab");
    author.run_for(4.0);
    author.press(WorkshopCommand::Close);
    assert!(author.saved_files().is_empty());
    assert_eq!(author.summary().screen, "menu");
    assert!(!author.app.world().contains_resource::<Document>());
}

#[test]
fn a_kill_loses_under_five_seconds_of_work_even_if_the_author_never_rests() {
    let mut author = Author::of_blank();
    author.press(WorkshopCommand::PickTool(Tool::Place("pickups")));
    for second in 1..=12 {
        author.drag(&[vec2(-1500.0 + second as f32 * 200.0, -300.0)]);
        author.run_for(0.8);
        let saved = author.saved_files().first().map(|it| read(it));
        let pickups = saved.map_or(0, |it| it.bodies[1].sea.as_ref().unwrap().pickups.len());
        assert!(second - pickups < 5, "{pickups} of {second} are saved");
    }
    assert_eq!(author.saved_files().len(), 1);
}

#[test]
fn closing_saves_at_once() {
    let mut author = Author::of_blank();
    author.set(ValuePath::of("title"), "../Up: and <out>");
    let mission = author.mission();
    author.press(WorkshopCommand::Close);
    let [file] = &author.saved_files()[..] else { panic!("one file is saved") };
    assert_eq!(file.parent().unwrap(), author.folder.path().join("missions"));
    assert!(read(file) == mission);
}

#[test]
fn a_mission_with_mistakes_is_saved_and_opens_again() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Place("pods"), &[vec2(0.0, -1300.0)]);
    author.set(Site::Sea(1).path().field("ocean"), "treacle");
    assert_eq!(author.mistakes().len(), 2, "{:?}", author.mistakes());
    author.keys("ControlLeft+S");

    let again = Author::of(&MissionSource::File(author.saved_files()[0].clone()));
    assert!(again.mission() == author.mission());
    assert_eq!(again.mistakes(), author.mistakes());
}

#[test]
fn a_file_that_was_written_by_hand_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (path, typed) =
        (folder.path().join("mine.ron"), AssetFiles::BuiltIn.text(BLANK_MISSION).unwrap());
    fs::write(&path, &typed).unwrap();
    let mut author = Author::of(&MissionSource::File(path.clone()));
    author.set(ValuePath::of("title"), "Changed");
    author.keys("ControlLeft+S");
    assert_eq!(fs::read_to_string(&path).unwrap(), typed);
    assert_eq!(read(&author.saved_files()[0]).title, "Changed");
}

#[test]
fn a_file_is_saved_in_place_until_someone_else_changes_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.ron");
    let mut author = Author::of(&MissionSource::File(path.clone()));
    for title in ["First", "Second"] {
        author.set(ValuePath::of("title"), title);
        author.keys("ControlLeft+S");
        assert_eq!(read(&path).title, title);
    }
    assert!(author.saved_files().is_empty());

    let typed = fs::read_to_string(&path).unwrap().replace("Second", "Typed");
    fs::write(&path, typed).unwrap();
    author.set(ValuePath::of("title"), "Third");
    author.keys("ControlLeft+S");
    assert_eq!(read(&path).title, "Typed");
    assert_eq!(read(&author.saved_files()[0]).title, "Third");
}

#[test]
fn a_new_mission_never_replaces_one_of_the_same_title() {
    let mut author = Author::of_blank();
    let folder = author.folder.path().join("missions");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("reef.ron"), "// Mine").unwrap();
    author.set(ValuePath::of("title"), "Reef");
    author.keys("ControlLeft+S");
    assert_eq!(fs::read_to_string(folder.join("reef.ron")).unwrap(), "// Mine");
    assert_eq!(author.saved_files().len(), 2);
}

#[test]
fn a_new_missions_file_follows_its_title() {
    let mut author = Author::of_blank();
    for title in ["Moon", "Moon Cave"] {
        author.set(ValuePath::of("title"), title);
        author.keys("ControlLeft+S");
        let [file] = &author.saved_files()[..] else { panic!("one file is saved") };
        assert_eq!(
            (file.file_stem().unwrap().to_str().unwrap(), &*read(file).title),
            (title, title)
        );
    }
}
