//! The page that the credits roll from.

use bevy::prelude::*;
use tidewell_content::{Medal, MissionSource};

use super::pages::start_button;
use super::{Control, Item, Page};
use crate::flow::{MissionList, Screen};
use crate::storage::Career;

/// The credits page, whose headings scroll past the tank.
pub(super) fn page(world: &World) -> Page {
    let (career, missions) = (world.resource::<Career>(), world.resource::<MissionList>());
    let medals: usize = career.missions.values().map(|record| record.medals().len()).sum();
    let line =
        |role: &str, who: &str| Item { note: who.to_owned(), ..Item::new(role, Control::Heading) };
    let leave = start_button("Back to the title", MissionSource::Backdrop);
    let catalog = &missions.library.catalog;
    let voices =
        catalog.voices.iter().map(|it| line("On the radio", &it.title).with_picture(&it.face));
    let crews = super::carrier::by_system(world).filter_map(|(_, mission, _, record)| {
        let (heads, people) = super::mess::people_home(mission, &record);
        let names: Vec<_> = people.iter().map(|person| person.name.as_str()).collect();
        (heads > 0).then(|| Item { heads, ..line(&mission.title, &names.join(", ")) })
    });
    let onward = Item::screen_button("On to the Expedition", Screen::Expedition);
    let species = catalog.species.iter().filter(|it| career.sheltered(&it.name) > 0).map(|it| {
        line(
            &format!("{} sheltered", career.sheltered(&it.name)),
            &tidewell_content::sentence_case(&it.name),
        )
        .with_picture(&it.art)
    });
    let makers = [
        line("Design, code, art and music", "Made by AI models"),
        line("Engine and physics", "Bevy and Rapier"),
        line("Input and sound", "leafwing-input-manager and Kira"),
        line("Type", "Inter and JetBrains Mono"),
    ];
    Page {
        eyebrow: "The shift is over".to_owned(),
        title: "Thank you for playing".to_owned(),
        text: format!(
            "You hold {medals} of {} medals.",
            missions.campaign.len() * Medal::ALL.len()
        ),
        items: [onward, leave.clone()]
            .into_iter()
            .chain(makers)
            .chain(voices)
            .chain(crews)
            .chain(species)
            .collect(),
        back: Some(leave),
        ..default()
    }
}
