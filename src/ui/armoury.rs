//! The four weapons, and the ship's passing states: hidden, shielded, in overdrive.

use bevy::prelude::*;

use super::theme::*;
use crate::content::WeaponId;
use crate::sim::combat::{Cover, Weapons};
use crate::sim::{Session, Vitals};
use crate::view::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (stock, show_weapon, show_states).chain().in_set(DrawSystems::Finish));
}

/// The row that the weapons' icons go in.
#[derive(Component)]
pub(super) struct WeaponRack;

#[derive(Component)]
struct WeaponSlot(WeaponId);

#[derive(Component)]
struct WeaponName;

#[derive(Component, Clone, Copy)]
enum StatusChip {
    Hidden,
    Aegis,
    Overdrive,
}

pub(super) fn states(theme: &Theme, art: &Art) -> impl Bundle + use<> {
    let chip = |state: StatusChip, picture, colour| {
        (state, row(6.0), children![icon(art, picture, 15.0, colour), theme.label("", colour)])
    };
    (
        column(4.0),
        children![
            chip(StatusChip::Hidden, icon!("hidden"), MINT),
            chip(StatusChip::Aegis, icon!("hull"), AQUA),
            chip(StatusChip::Overdrive, icon!("warp"), AMBER),
        ],
    )
}

fn stock(
    mut commands: Commands,
    session: Res<Session>,
    theme: Res<Theme>,
    art: Res<Art>,
    rack: Single<(Entity, Ref<WeaponRack>)>,
) {
    if !rack.1.is_added() && !session.is_changed() {
        return;
    }
    commands.entity(rack.0).despawn_children().with_children(|rack| {
        for (index, weapon) in session.catalog.weapons.iter().enumerate() {
            let frame =
                Node { padding: px(4).all(), border_radius: BorderRadius::all(px(6)), ..default() };
            rack.spawn((
                WeaponSlot(WeaponId(index)),
                frame,
                children![icon(&art, &weapon.icon(), 18.0, MIST)],
            ));
        }
        rack.spawn((
            WeaponName,
            theme.label("", AMBER),
            Node { margin: px(6).left(), ..default() },
        ));
    });
}

fn show_weapon(
    session: Res<Session>,
    weapons: Primary<&Weapons>,
    mut slots: Query<(&WeaponSlot, &mut BackgroundColor, &Children)>,
    mut icons: Query<&mut ImageNode>,
    name: Single<&mut Text, With<WeaponName>>,
) -> Result {
    let weapon = &session.catalog[weapons.weapon];
    set_text(&mut name.into_inner(), &weapon.name.to_uppercase());
    for (WeaponSlot(slot), mut background, children) in &mut slots {
        let chosen = *slot == weapons.weapon;
        let readiness = (1.0 - weapons.reloading).max(0.35);
        background.0 = AMBER.with_alpha(if chosen { readiness } else { 0.0 });
        icons.get_mut(children[0])?.color = if chosen { NIGHT } else { MIST.with_alpha(0.45) };
    }
    Ok(())
}

fn show_states(
    (cover, vitals, weapons): (Primary<&Cover>, Primary<&Vitals>, Primary<&Weapons>),
    mut chips: Query<(&StatusChip, &mut Node, &Children)>,
    mut texts: Query<&mut Text>,
) -> Result {
    let timed = |name, left: f32| (left > 0.0).then(|| format!("{name} {}", left.ceil()));
    for (state, mut node, children) in &mut chips {
        let words = match state {
            StatusChip::Hidden => cover.hidden.then(|| "HIDDEN".to_owned()),
            StatusChip::Aegis => timed("AEGIS", vitals.aegis),
            StatusChip::Overdrive => timed("OVERDRIVE", weapons.overdrive),
        };
        show(&mut node, words.is_some());
        set_text(&mut texts.get_mut(children[1])?, &words.unwrap_or_default());
    }
    Ok(())
}
