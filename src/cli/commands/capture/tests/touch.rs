//! Fingers on a phone's menus and HUD, which depend on how those are laid out.

use bevy::prelude::*;
use bevy::ui::{CalculatedClip, UiGlobalTransform};
use tidewell_content::MissionSource;
use tidewell_game::flow::{Menu, Screen};
use tidewell_game::headless::SteppedGame;
use tidewell_game::input::TouchTargets;
use tidewell_game::storage::Settings;
use tidewell_sim::space::Target;
use tidewell_sim::{Controller, PlayerAccess};

use super::Shoot;

const PHONE: UVec2 = UVec2::new(667, 375);

#[derive(Deref, DerefMut)]
struct Phone(SteppedGame);

impl Phone {
    fn of(size: UVec2, source: MissionSource) -> Self {
        let mut phone = Self(Shoot::of(size, source, Controller::Human).game);
        phone.play("0.2 touch1 down 300 100\n0.3 touch1 cancel");
        phone
    }

    fn play(&mut self, script: &str) {
        self.feed(script).unwrap();
        self.run_for(0.8);
    }

    /// Each text that can be seen, with its area.
    fn texts(&mut self) -> Vec<(String, Rect)> {
        let world = self.app.world_mut();
        let mut texts = world.query::<(
            &Text,
            &ComputedNode,
            &UiGlobalTransform,
            &InheritedVisibility,
            Option<&CalculatedClip>,
        )>();
        let seen = texts.iter(world).filter_map(|(text, node, place, visibility, clip)| {
            let area = Rect::from_center_size(place.translation, node.size);
            let is_seen = visibility.get()
                && !area.is_empty()
                && clip.is_none_or(|it| it.clip.contains(area.center()));
            (is_seen && !text.is_empty()).then(|| (text.0.clone(), area))
        });
        seen.collect()
    }

    /// Where `words` are. If they are both a heading and a row, it is the row, which is farther right.
    fn find(&mut self, words: &str) -> Option<Vec2> {
        let places = self
            .texts()
            .into_iter()
            .filter(|(text, _)| text == words)
            .map(|(_, area)| area.center());
        places.max_by(|a, b| a.x.total_cmp(&b.x))
    }

    fn tap_at(&mut self, at: Vec2) {
        self.play(&format!("0 touch1 down {} {}\n0.1 touch1 up", at.x, at.y));
    }

    fn tap(&mut self, words: &str) {
        let at = self.find(words).unwrap_or_else(|| panic!("{words} is not in sight"));
        self.tap_at(at);
    }

    fn drag(&mut self, from: Vec2, by: Vec2) {
        let to = from + by;
        self.play(&format!(
            "0 touch1 down {} {}\n0.1 touch1 move {} {}\n0.6 touch1 up",
            from.x, from.y, to.x, to.y
        ));
    }

    fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    fn settings(&self) -> &Settings {
        self.app.world().resource()
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_tap_chooses_a_drag_scrolls_without_choosing_and_a_sideways_drag_slides() {
    let mut phone = Phone::of(PHONE, MissionSource::Backdrop);
    let rows = ["Missions", "Controls"].map(|it| phone.find(it).unwrap());
    assert!(rows[1].y - rows[0].y >= 44.0);
    phone.tap("Settings");
    assert_eq!(phone.screen(), Screen::Settings);

    let (before, from) = (phone.settings().clone(), phone.find("Quality").unwrap());
    assert!(phone.find("Distortion").is_none());
    phone.drag(from, Vec2::NEG_Y * 250.0);
    assert_eq!(*phone.settings(), before);

    let row = phone.find("Distortion").unwrap();
    let figures = phone
        .texts()
        .into_iter()
        .filter(|(text, area)| text == "100%" && (area.center().y - row.y).abs() < 9.0);
    let handle = figures.map(|(_, area)| row.with_x(area.min.x - 40.0)).next().unwrap();
    phone.drag(handle, Vec2::new(-200.0, 60.0));
    assert_eq!((phone.settings().video.distortion, phone.settings().video.flashes), (0.0, 1.0));

    phone.tap_at(Vec2::new(640.0, 27.0));
    assert_eq!(phone.screen(), Screen::Title);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_first_tap_on_a_mission_describes_it_and_the_second_starts_it() {
    for size in [PHONE, UVec2::new(1024, 768)] {
        let mut phone = Phone::of(size, MissionSource::Backdrop);
        phone.tap("Missions");
        let titles: Vec<_> = phone
            .app
            .world()
            .resource::<Menu>()
            .page
            .items
            .iter()
            .map(|it| it.label.clone())
            .collect();
        let first = phone
            .texts()
            .into_iter()
            .filter(|(text, _)| *text == titles[0])
            .map(|(_, area)| area.center());
        // On a tablet the card under the star map has its title too.
        let first = first.min_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        phone.tap(&titles[1]);
        phone.tap_at(first);
        assert_eq!(
            (phone.screen(), phone.app.world().resource::<Menu>().focus.row),
            (Screen::Missions, 0)
        );
        phone.tap_at(first);
        assert_eq!(phone.screen(), Screen::Playing);
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_tap_where_a_body_is_drawn_targets_it() {
    let mut phone = Phone::of(PHONE, "moonfall".into());
    phone.play("0 touch1 down 200 200\n0 touch2 down 450 200\n0.1 touch2 move 240 200\n0.2 touch1 up\n0.2 touch2 up");
    phone.run_for(2.0);
    let world = phone.app.world();
    let (before, in_reach) = (world.primary::<Target>().body, Rect::new(150.0, 90.0, 480.0, 330.0));
    let mut drawn = world.resource::<TouchTargets>().targets.iter();
    let (other, area) =
        *drawn.find(|(it, area)| it.body != before && in_reach.contains(area.center())).unwrap();
    phone.tap_at(area.center());
    assert_eq!(phone.app.world().primary::<Target>().body, other.body);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn no_panel_of_the_hud_is_under_a_notch_or_the_stick_or_another_panel() {
    let mut phone = Phone::of(UVec2::new(844, 390), "first-splash".into());
    phone.play("0 window insets 0 47 21 47");
    let (safe, thumbs) =
        (Rect::new(47.0, 0.0, 797.0, 369.0), [Rect::new(47.0, 230.0, 185.0, 369.0)]);
    for _ in 0..2 {
        phone.play("0 pilot off");
        phone.run_for(2.0);
        let world = phone.app.world_mut();
        let mut panels = world.query_filtered::<(&ComputedNode, &UiGlobalTransform), With<tidewell_ui::theme::GlassPanel>>();
        let areas = panels
            .iter(world)
            .map(|(node, place)| Rect::from_center_size(place.translation, node.size));
        let areas: Vec<_> = areas.filter(|it| !it.is_empty()).collect();
        assert!(areas.len() >= 4, "{areas:?}");
        for (place, area) in areas.iter().enumerate() {
            assert_eq!(safe.intersect(*area), *area);
            assert!(
                areas[..place].iter().chain(&thumbs).all(|it| it.intersect(*area).is_empty()),
                "{areas:?}"
            );
        }
        phone.play("0 pilot on");
        phone.run_until(120.0, |world| {
            *world.resource::<tidewell_sim::Place>() != tidewell_sim::Place::Space
        });
    }
}
