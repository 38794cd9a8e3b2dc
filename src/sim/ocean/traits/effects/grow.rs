//! `Grow`: a trait's own fish become the species that the escort has most of.

use bevy::prelude::*;
use tidewell_content::{Effect, SpeciesId};

use super::Activation;
use crate::core::ModifierSource;
use crate::events::TickEvents;
use crate::ocean::{Band, Escort};
use crate::{Modifiers, OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(grow);
}

fn grow(
    it: On<Activation>,
    session: Res<Session>,
    mut players: OrderedQuery<(&Modifiers, &mut Escort)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (&Effect::Grow(fish), ModifierSource::Trait(own)) = (&it.effect, it.source) else {
        return Ok(());
    };
    let (catalog, (modifiers, mut escort)) = (&session.catalog, players.get_mut(it.player)?);
    let is_young = |band: &&Band| catalog.trait_of(band.species) == Some(own);
    let Some(&young) = escort.bands().iter().find(is_young) else { return Ok(()) };
    // They keep their size, so the escort's room does not change.
    let is_same_size = |species: SpeciesId| catalog[species].room == catalog[young.species].room;
    let others = escort.bands().iter().filter(|band| !is_young(band) && is_same_size(band.species));
    let Some(&grown) = others.max_by_key(|band| band.heads) else { return Ok(()) };

    // Enough stay young to keep the trait awake.
    let spare = young.heads.saturating_sub(modifiers.escort.traits.wakes_at);
    let growing = spare.min((fish * it.strength) as u32);
    let tags = escort.train.tags_mut().filter(|tag| tag.species == young.species.0);
    tags.take(growing as usize).for_each(|tag| tag.species = grown.species.0);
    if growing > 0 {
        escort.recount();
        it.show_at(it.ship, &mut events);
    }
    Ok(())
}
