//! The Expedition's front page.

use crate::flow::menu::{Answer, Question};
use crate::flow::records::class_of_new_run;
use crate::flow::{
    Card, Control, Fact, Item, Menu, MissionList, Notices, Page, Playing, Screen, Tone,
};
use crate::storage::{Career, RecordClass, SavedRun, VoyageRecords};
use bevy::prelude::*;
use std::sync::Arc;
use tidewell_content::{
    Catalog, ExpeditionSystem, MissionSource, SettingRange, ShipDef, ShipId, icon, sentence_case,
};

use crate::flow::expedition::{self, SEEDS};
use crate::flow::launch;

/// What the player has chosen for the next voyage.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(in crate::flow::menu) struct VoyageChoice {
    /// The seed. Without one, each voyage has another.
    pub seed: Option<u32>,
    /// The tier. Without one, it is the highest that is open.
    tier: Option<u32>,
    ship: ShipId,
}

/// The first system of the voyage that *Set out* would begin.
pub(super) fn chosen_voyage(world: &World) -> ExpeditionSystem {
    let (choice, records) = (world.resource::<Menu>().voyage, &world.resource::<Career>().voyages);
    let catalog = &world.resource::<MissionList>().library.catalog;
    // A step that shares no factor with the number of seeds goes through them all.
    let seed = choice.seed.unwrap_or(records.begun % SEEDS * 3571 % SEEDS);
    let highest = records.highest_open_tier(catalog);
    let ship = ShipId(choice.ship.0.min(catalog.ships.len() - 1));
    ExpeditionSystem {
        seed: seed.into(),
        number: 1,
        tier: choice.tier.unwrap_or(highest).min(highest),
        ship,
    }
}

/// A row that begins a voyage by `start`, and first asks what is to become of one that is under way.
pub(super) fn new_run_button(
    label: &str,
    start: impl Fn(&mut World) + Clone + Send + Sync + 'static,
) -> Item {
    Item::button(label, move |world| {
        let in_hand = world.resource::<Career>().expedition.as_ref();
        let Some(run) = in_hand.filter(|run| run.is_under_way()) else { return start(world) };
        let (after_setting_aside, after_ending) = (start.clone(), start.clone());
        let set_aside = Answer::new("Set it aside, and start", move |world| {
            world.resource_scope(|world, mut career: Mut<Career>| {
                if let Some(run) = career.expedition.take() {
                    expedition::set_aside(&mut career, run, &mut world.resource_mut::<Notices>());
                }
            });
            after_setting_aside(world);
        });
        let end = Answer::new("End it, and start", move |world| {
            expedition::end_run_in_hand(world);
            after_ending(world);
        });
        let text = format!(
            "{}. If you set it aside, the Expedition's page can go on with it later.",
            run.describe()
        );
        Question { title: "A voyage is under way", text, answers: vec![set_aside, end] }.ask(world);
    })
}

/// The card of a ship, with the rules of `tier`.
fn ship_card(ship: &ShipDef, tier: u32, catalog: &Catalog) -> Card {
    let rule = &catalog[ship.rule.id];
    let school: Vec<_> = ship
        .school
        .iter()
        .map(|(species, heads)| format!("{heads} {}", catalog[species.id].name))
        .collect();
    let weapon = &catalog[ship.weapon.id];
    let mut facts = vec![
        Fact::new(
            icon!("fitting"),
            Tone::Good,
            format!("{}: {}", rule.name, rule.text.to_lowercase()),
        ),
        Fact::new(icon!("fish"), Tone::Plain, sentence_case(&school.join(", "))),
        Fact::new(&weapon.icon(), Tone::Plain, format!("Starts with the {} in hand", weapon.name)),
    ];
    let rules: Vec<_> = catalog.tiers.iter().take(tier as usize).skip(1).collect();
    if let Some((latest, earlier)) = rules.split_last() {
        facts.push(Fact::new(
            icon!("tier"),
            Tone::Bad,
            format!("{}: {}", latest.name, latest.text.to_lowercase()),
        ));
        let names: Vec<_> = earlier.iter().map(|it| it.name.as_str()).collect();
        facts.extend(
            (!names.is_empty()).then(|| {
                Fact::new(icon!("tier"), Tone::Plain, format!("Also {}", names.join(", ")))
            }),
        );
    }
    Card {
        picture: Some(ship.side_art()),
        eyebrow: format!("Tier {tier}"),
        title: ship.name.clone(),
        facts,
        ..default()
    }
}

fn saved_run_button(
    label: &str,
    run: &SavedRun,
    catalog: &Catalog,
    action: impl Fn(&mut World) + Send + Sync + 'static,
) -> Item {
    let ship =
        &catalog[run.ship.as_ref().and_then(|id| catalog.ship_with_id(id)).unwrap_or_default()];
    let card = Card {
        picture: Some(ship.side_art()),
        eyebrow: format!("Tier {}", run.tier),
        title: ship.name.clone(),
        facts: vec![
            Fact::new(
                icon!("points"),
                Tone::Plain,
                format!("{} points", run.checkpoint.total_points()),
            ),
            Fact::new(
                icon!("hull"),
                Tone::Plain,
                format!("{:.0}% hull", run.hull.max(run.partner_hull.unwrap_or(0.0)) * 100.0),
            ),
        ],
        icons: run
            .checkpoint
            .known_fittings(catalog)
            .iter()
            .map(|id| catalog[*id].icon())
            .collect(),
        ..default()
    };
    Item {
        note: run.describe(),
        card: Some(card),
        ..Item::button(label, action).with_picture(icon!("sail"))
    }
}

fn daily_button(records: &VoyageRecords, catalog: &Catalog) -> Item {
    let day = expedition::today();
    let logged = records.log.iter().find(|entry| entry.day == Some(day));
    let (note, hint) = match logged {
        _ if records.latest_day < day => (
            "One try".to_owned(),
            "Everybody has this voyage until midnight, UTC. Only your first try counts.",
        ),
        Some(entry) => (
            format!("{} points", entry.score),
            "You have had today's try. Another is only practice.",
        ),
        None => ("Begun".to_owned(), "You have had today's try. Another is only practice."),
    };
    let voyage = expedition::voyage_of_day(day, catalog);
    let button = new_run_button("Today's voyage", expedition::start_today)
        .with_hint(hint)
        .with_picture(icon!("day"));
    Item { note, card: Some(ship_card(&catalog[voyage.ship], voyage.tier, catalog)), ..button }
}

fn best_scores(world: &World) -> String {
    let (career, class) = (world.resource::<Career>(), class_of_new_run(world));
    let helped = RecordClass { is_assisted: true, ..class.clone() };
    let mut line = format!("Best score {}", career.voyages.best(&class));
    if class.is_pair {
        line += ", for two";
    }
    for (score, kind) in [
        (career.voyages.best(&helped), "with help"),
        (career.best_expedition(&class), "by the earlier rules"),
    ] {
        if score > 0 {
            line += &format!(" ({score} {kind})");
        }
    }
    line
}

fn dials(voyage: ExpeditionSystem, records: &VoyageRecords, catalog: &Catalog) -> [Item; 2] {
    let dial =
        |label: &str, names: Vec<String>, value: usize, set: fn(&mut VoyageChoice, usize)| {
            let set = Arc::new(move |world: &mut World, index: f32| {
                set(&mut world.resource_mut::<Menu>().voyage, index as usize)
            });
            Item::new(
                label,
                Control::Dial { scale: SettingRange::Choice(names), value: value as f32, set },
            )
        };
    let ships = catalog.ships.iter().map(|ship| ship.name.clone()).collect();
    let tiers = catalog.tiers.iter().zip(1..=records.highest_open_tier(catalog));
    let tiers = tiers.map(|(tier, number)| format!("{number}: {}", tier.name)).collect();
    [
        dial("Ship", ships, voyage.ship.0, |choice, index| choice.ship = ShipId(index))
            .with_hint("Each has its own rule, school and weapon. Deeds unlock the others.")
            .with_picture(icon!("hull")),
        dial("Tier", tiers, voyage.tier as usize - 1, |choice, index| {
            choice.tier = Some(index as u32 + 1)
        })
        .with_hint(format!(
            "{} A win opens the next of {}.",
            catalog.tiers[voyage.tier as usize - 1].text,
            catalog.tiers.len()
        ))
        .with_picture(icon!("tier")),
    ]
}

/// The page for going on with a voyage, or choosing a new one.
pub(in crate::flow::menu) fn front_page(world: &World) -> Page {
    let (career, catalog) =
        (world.resource::<Career>(), &world.resource::<MissionList>().library.catalog);
    let (records, voyage) = (&career.voyages, chosen_voyage(world));
    let ship = &catalog[voyage.ship];
    let mut card = ship_card(ship, voyage.tier, catalog);
    let start = move |world: &mut World| {
        world.resource_mut::<Menu>().voyage.seed = None;
        launch::start(world, MissionSource::Expedition(voyage));
    };
    let mut set_out = new_run_button("Set out", start).with_picture(icon!("world"));
    if let Some(deed) = ship.deed.filter(|_| !records.has_ship(ship)) {
        card.facts
            .insert(0, Fact::new(icon!("lock"), Tone::Bad, format!("Locked. {}.", deed.text())));
        set_out = Item {
            control: Control::Locked,
            note: "Ship locked".to_owned(),
            ..set_out.with_hint(format!("{}.", deed.text()))
        };
    }
    let go_on = career.expedition.iter().map(|run| {
        saved_run_button("Go on", run, catalog, expedition::continue_saved)
            .with_hint("From the latest checkpoint of the voyage that you left.")
    });
    let set_aside = career.expeditions_set_aside.iter().rev().map(|run| {
        let chosen = run.clone();
        saved_run_button("Take up again", run, catalog, move |world| {
            expedition::continue_set_aside(world, &chosen)
        })
        .with_hint("A voyage that was set aside. The one in hand takes its place.")
    });
    let door = |label, screen, picture, note, hint: &str| Item {
        note,
        ..Item::screen_button(label, screen).with_picture(picture).with_hint(hint)
    };
    let doors = [
        door("Log", Screen::Log, icon!("log"), String::new(), "Your past voyages."),
        door(
            "Catalogue",
            Screen::Catalogue,
            icon!("catalogue"),
            super::catalogue::count_found(records, catalog),
            "The fittings, meetings and places that you have found.",
        ),
        door(
            "Seed",
            Screen::Seed,
            icon!("seed"),
            format!("{:04}", voyage.seed),
            "The same seed gives the same worlds and the same offers.",
        ),
    ];
    let items = go_on
        .chain([set_out])
        .chain(dials(voyage, records, catalog))
        .chain([daily_button(records, catalog)])
        .chain(doors)
        .chain(set_aside);
    let rules = &catalog.in_system(voyage).voyage;
    Page {
        eyebrow: best_scores(world),
        text: format!(
            "Cross {} star systems ahead of the fleet, on one hull. Retries: {}.",
            rules.systems, rules.retries
        ),
        card: Some(card),
        ..Page::list(
            "Expedition",
            items.collect(),
            Item::screen_button("Back", world.resource::<Playing>().hub_screen()),
        )
    }
}
