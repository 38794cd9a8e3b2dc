//! Waking each trait that has fish enough, and each pair whose two traits are awake.

use crate::ocean::TraitState;
use bevy::prelude::*;
use tidewell_content::{Catalog, TraitId};

use crate::events::TickEvents;
use crate::ocean::Escort;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{AwakeTrait, BodyMotion, FlownBy, Modifiers, OrderedQuery, Session, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, wake_traits.in_set(OceanSystems::WakeTraits));
}

fn awake_in(escort: &Escort, modifiers: &Modifiers, catalog: &Catalog) -> Vec<AwakeTrait> {
    let of_species = |id| {
        let bands = escort.bands().iter().filter(|band| catalog.trait_of(band.species) == Some(id));
        modifiers.escort.traits.strength(bands.map(|band| band.heads).sum())
    };
    let all = (0..catalog.traits.len()).map(TraitId).map(|id| {
        let strength = match &catalog[id].pair_of {
            Some([first, second]) => of_species(first.id).min(of_species(second.id)),
            None => of_species(id),
        };
        AwakeTrait { id, strength }
    });
    all.filter(|awake| awake.strength > 0.0).collect()
}

fn wake_traits(
    session: Res<Session>,
    ships: OrderedQuery<(&FlownBy, BodyMotion)>,
    mut players: OrderedQuery<(&Escort, &mut Modifiers, &mut TraitState)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (&FlownBy(player), body) in &ships {
        let (escort, mut modifiers, mut state) = players.get_mut(player)?;
        let awake = awake_in(escort, &modifiers, &session.catalog);
        if awake == modifiers.traits() {
            continue;
        }
        state.has_trait_woken = awake.iter().any(|it| modifiers.strength(it.id) == 0.0);
        let risen = awake.iter().filter(|it| it.strength > modifiers.strength(it.id));
        let risen =
            risen.map(|it| SimEventKind::TraitRose { id: it.id, is_strong: it.strength >= 1.0 });
        let asleep = modifiers.traits().iter().filter(|it| awake.iter().all(|now| now.id != it.id));
        let news = risen.chain(asleep.map(|it| SimEventKind::TraitSlept(it.id)));
        events.write_batch(news.map(|kind| kind.at(body.motion()).concerning(player)));
        modifiers.set_traits(awake, &session.catalog);
    }
    Ok(())
}
