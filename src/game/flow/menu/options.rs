//! The pages of dials and bindings: the settings, the controls and the Aquarium's panel.

use std::sync::Arc;

use bevy::prelude::*;
use strum::IntoEnumIterator;
use tidewell_content::{MissionSource, SettingDef, SettingRange, sentence_case};
use tidewell_platform::IS_BROWSER;
use tidewell_sim::ocean::Schools;
use tidewell_sim::{PlayerAccess, Players, Session};

use super::pages::{file_button, start_button};
use super::{Control, Item, Menu, Page};
use crate::flow::rebind::{self, Listening, RebindOffer, key_label, label};
use crate::flow::{Aquarium, AskForFile, Playing, Screen, Tab, TakePhoto, aquarium, transfer};
use crate::input::{Action, ActiveDevice, Context, Device, Preset, Table};
use crate::storage::Settings;

/// The settings that a browser's menu leaves out, since a browser paces the frames by itself.
const DESKTOP_ONLY: [&str; 2] = ["vsync", "frame_cap"];

/// The section of the settings that arranges the touch controls.
const TOUCH_SECTION: &str = "touch";

/// Which of [`Settings::sections`] is showing. After them come the saves.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Settings)]
pub(super) struct SettingsPage(usize);

fn choice(label: &str, names: &[&str], chosen: usize, set: fn(&mut World, usize)) -> Item {
    let scale = SettingRange::Choice(names.iter().map(|name| (*name).to_owned()).collect());
    let set = Arc::new(move |world: &mut World, value| set(world, value as usize));
    Item::new(label, Control::Dial { scale, value: chosen as f32, set })
}

/// The row for one setting of `whole`. `change` is given the setting's setter and the new value.
fn dial<T: 'static>(
    setting: SettingDef<T>,
    whole: &T,
    change: fn(&mut World, fn(&mut T, f32), f32),
) -> Item {
    let set = Arc::new(move |world: &mut World, value| change(world, setting.set, value));
    Item::new(
        sentence_case(setting.key),
        Control::Dial { value: (setting.get)(whole), scale: setting.scale, set },
    )
    .with_hint(setting.hint)
}

/// Builds the settings page, with the dials of the chosen section or the items for saves.
pub(super) fn settings(world: &World, back: Item) -> Page {
    let (sections, chosen) =
        (Settings::sections(), world.resource::<State<SettingsPage>>().get().0);
    let names: Vec<_> = sections.iter().map(|(name, _)| *name).chain(["saves"]).collect();
    let tabs = choice("Page", &names, chosen, |world, section| {
        world.resource_mut::<NextState<SettingsPage>>().set(SettingsPage(section))
    });
    let rows = match sections.into_iter().nth(chosen) {
        Some((_, defs)) => dials(world, defs, chosen),
        None => saves(world),
    };
    let tabs = tabs.with_hint("Picture, audio, handling, assists, touch and saves.");
    let items = [tabs].into_iter().chain(rows).chain([back.clone()]).collect();
    let shows_touch_controls = names[chosen] == TOUCH_SECTION;
    Page {
        title: "Settings".to_owned(),
        shows_touch_controls,
        items,
        back: Some(back),
        ..default()
    }
}

fn saves(world: &World) -> Vec<Item> {
    let import = match world.resource::<Playing>().is_mission() {
        true => Item::new("Import saves", Control::Locked).with_hint("Leave the mission first."),
        false => file_button("Import saves", AskForFile::Saves)
            .with_hint("Wins and records are added to yours. The settings replace yours, but for the picture's quality."),
    };
    let export = Item::button("Export saves", transfer::export).with_hint(
        "Settings, progress, best runs and missions in one file, for any copy of the game.",
    );
    vec![export, import]
}

fn dials(world: &World, mut defs: Vec<SettingDef<Settings>>, chosen: usize) -> Vec<Item> {
    defs.retain(|setting| !(IS_BROWSER && DESKTOP_ONLY.contains(&setting.key)));
    let dials = defs.into_iter().map(|setting| {
        dial(setting, world.resource(), |world, set, value| set(&mut world.resource_mut(), value))
    });
    let reset = Item::button("Reset this page", move |world| {
        for setting in &Settings::sections()[chosen].1 {
            (setting.set)(&mut world.resource_mut(), (setting.get)(&Settings::default()));
        }
    });
    dials.chain([reset]).collect()
}

/// Builds the list of bindings or, during a rebinding, the page that waits for an input or offers a
/// change.
pub(super) fn controls(world: &World, back: Item) -> Page {
    let cancel = Item::button("Cancel", |world| rebind::answer_offer(world, false));
    let (title, text, items) =
        match (world.get_resource::<Listening>(), world.get_resource::<RebindOffer>()) {
            (None, None) if world.primary::<ActiveDevice>().uses_touch => return gestures(back),
            (None, None) => {
                let items = binding_rows(world).into_iter().chain([back.clone()]).collect();
                return Page { title: "Controls".to_owned(), items, back: Some(back), ..default() };
            }
            (Some(Listening { slot, seconds_left, .. }), _) => {
                let ask = match (slot.device, slot.action) {
                    (Device::Keyboard, _) => "Press a key or mouse button, or turn the wheel.",
                    (_, Action::Point) => "Push a stick.",
                    _ => "Press a button or trigger, or push a stick.",
                };
                let back = key_label(world, rebind::back_button(slot.device));
                let text =
                    format!("{ask} To cancel, hold {back} or wait {} s.", seconds_left.ceil());
                (label(slot.action), text, vec![cancel.clone()])
            }
            (_, Some(RebindOffer { title, text, accept, .. })) => {
                let accept = accept.iter().map(|(verb, _)| {
                    Item::button(*verb, |world| rebind::answer_offer(world, true))
                });
                (title.clone(), text.clone(), accept.chain([cancel.clone()]).collect())
            }
        };
    Page { eyebrow: "Controls".to_owned(), title, text, items, back: Some(cancel), ..default() }
}

/// A touch screen has no bindings, so its page of controls says what each gesture does.
fn gestures(back: Item) -> Page {
    let arrange = Item::button("Move, size or mirror them", |world| {
        let section = Settings::sections().iter().position(|(name, _)| *name == TOUCH_SECTION);
        world.resource_mut::<NextState<SettingsPage>>().set(SettingsPage(section.unwrap_or(0)));
        world.resource_mut::<NextState<Screen>>().set(Screen::Settings);
    });
    let gestures = [
        ("Swim", "Slide a thumb on the stick's half"),
        ("Boost", "Push the stick to its rim"),
        ("Gather", "Tap the sonar's half"),
        ("Surge", "Hold there, drag to aim, and let go"),
        ("Burn", "In space, drag, and let go"),
        ("Target", "In space, tap a body"),
        ("Zoom", "Pinch"),
    ];
    let rows = gestures
        .map(|(label, how)| Item { note: how.to_owned(), ..Item::new(label, Control::Heading) });
    let text = "Press a key or a pad's button to see its bindings.".to_owned();
    Page { text, ..Page::list("Controls", [arrange].into_iter().chain(rows).collect(), back) }
}

fn binding_rows(world: &World) -> Vec<Item> {
    let Menu { seat, device, table, .. } = *world.resource();
    let bindings = &world.resource::<Settings>().bindings[table];
    let keys = match table {
        Table::First | Table::Second => "keyboard and mouse",
        Table::LeftHalf => "left of the keyboard",
        Table::RightHalf => "right of the keyboard",
    };
    let whose = choice("Player", &["1", "2"], seat, |world, seat| {
        let kind = world.each_player::<ActiveDevice>().nth(seat).map(|it| it.kind);
        let mut menu = world.resource_mut::<Menu>();
        menu.seat = seat;
        menu.device = kind.unwrap_or_default();
    });
    let mut items = Vec::from_iter(world.resource::<Players>().is_pair().then_some(whose));
    items.push(choice("Device", &[keys, "gamepad"], device as usize, |world, index| {
        world.resource_mut::<Menu>().device = [Device::Keyboard, Device::Gamepad][index];
    }));
    let groups = [
        ("In flight", Some(Context::Flight)),
        ("In the water", Some(Context::Ocean)),
        ("Anywhere", None),
    ];
    let standard = table.standard();
    for (heading, context) in groups {
        items.push(Item::new(heading, Control::Heading));
        let offered = |action: &Action| *action != Action::Point || device == Device::Gamepad;
        for action in Action::iter().filter(|action| action.context() == context).filter(offered) {
            let slots = bindings.of(action, device);
            let rival = slots.iter().flat_map(|binding| bindings.rivals(action, *binding)).next();
            let trouble = match rival {
                Some((rival, binding)) => {
                    Some(format!("{} is also {}.", key_label(world, binding), label(rival)))
                }
                None => (slots.is_empty() && !standard.of(action, device).is_empty())
                    .then(|| "It has no binding on this device.".to_owned()),
            };
            let control = Control::Bind { action, device, troubled: trouble.is_some() };
            items.push(Item::new(label(action), control).with_hint(trouble.unwrap_or_default()));
        }
    }
    items.push(Item::new("Presets", Control::Heading));
    let is_offered = |it: &&Preset| **it == Preset::Standard || table.other_half().is_none();
    items.extend(Preset::all(device).iter().filter(is_offered).map(|preset| {
        let name =
            if *preset == Preset::Standard { "Reset all".to_owned() } else { preset.to_string() };
        Item::button(name, move |world| rebind::offer_preset(world, *preset, device))
    }));
    items
}

/// Builds the aquarium's menu, with the dials and buttons of its current tab.
pub(super) fn tank(world: &World) -> Page {
    let tank = world.resource::<Aquarium>();
    let defs = tank.defs(&world.resource::<Session>().catalog).into_iter();
    let dials = defs.map(|setting| {
        dial(setting, tank, |world, set, value| aquarium::adjust(world, |tank| set(tank, value)))
    });
    let swim = Item::screen_button("Swim", Screen::Playing);
    let buttons = match tank.tab {
        Tab::Tank => vec![
            Item::button("Take a photo", |world| {
                world.write_message(TakePhoto);
            }),
            swim.clone(),
            Item::screen_button("Controls", Screen::Controls),
            Item::screen_button("Settings", Screen::Settings),
            super::players::door(world),
            start_button("Quit to title", MissionSource::Backdrop),
        ],
        _ => vec![Item::button("Reset the effects", aquarium::reset_effects), swim.clone()],
    };
    let fish = world.resource::<Schools>().population();
    Page {
        eyebrow: format!("{fish} fish"),
        title: "Aquarium".to_owned(),
        items: dials.chain(buttons).collect(),
        back: Some(swim),
        ..default()
    }
}
