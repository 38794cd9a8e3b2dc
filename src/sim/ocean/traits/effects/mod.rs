//! What each `Effect` does. Each has a file here, with one observer of [`Activation`].

mod aegis;
mod burn;
mod clear;
mod cut;
mod damage;
mod decoy;
mod expose;
mod fire;
mod freeze;
mod grow;
mod mend;
mod open;
mod overdrive;
mod recruit;
mod reflect;
mod shockwave;
mod shove;
mod show;
mod stun;
mod vanish;

use bevy::ecs::query::IterQueryData;
use bevy::prelude::*;
use tidewell_content::Effect;

use super::targets::Machine;
use crate::core::ModifierSource;
use crate::events::TickEvents;
use crate::{OrderedQuery, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        burn::plugin,
        clear::plugin,
        cut::plugin,
        damage::plugin,
        decoy::plugin,
        expose::plugin,
        fire::plugin,
    ))
    .add_plugins((
        freeze::plugin,
        grow::plugin,
        mend::plugin,
        open::plugin,
        recruit::plugin,
        stun::plugin,
        vanish::plugin,
    ))
    .add_plugins((
        aegis::plugin,
        overdrive::plugin,
        reflect::plugin,
        shockwave::plugin,
        shove::plugin,
        show::plugin,
    ));
}

/// One effect of a reaction, on one target.
#[derive(Event)]
pub(super) struct Activation {
    pub effect: Effect,
    /// The player whose reaction it is.
    pub player: Entity,
    pub source: ModifierSource,
    /// The factor on the effect's size. It is 1 for a strong trait, and more against a machine that
    /// is weak to it.
    pub strength: f32,
    /// Where the player's ship is, in sea units.
    pub ship: Vec2,
    /// Where the effect comes from, in sea units.
    pub from: Vec2,
    /// The machine that it acts on, if any.
    pub machine: Option<Machine>,
}

impl Activation {
    /// What `machines` has of the machine that it acts on.
    fn machine_in<'a, 's, D: IterQueryData>(
        &self,
        machines: &'a mut OrderedQuery<'_, 's, D>,
    ) -> Option<D::Item<'a, 's>> {
        machines.get_mut(self.machine?.entity).ok()
    }

    /// Lets the effect be seen and heard on its machine. An effect that did nothing shows nothing.
    fn show(&self, events: &mut TickEvents) {
        self.show_at(self.machine.map_or(self.from, |machine| machine.at), events);
    }

    /// Lets the effect be seen and heard at the place `to`.
    fn show_at(&self, to: Vec2, events: &mut TickEvents) {
        let acted = match self.source {
            ModifierSource::Trait(id) => SimEventKind::TraitActed { id, to },
            ModifierSource::Fitting(id) => SimEventKind::FittingActed { id, to },
            ModifierSource::Upgrade(_) => return,
        };
        events.write(acted.at_rest(self.from).concerning(self.player));
    }
}
