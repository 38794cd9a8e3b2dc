//! The four weapons, and the ship's passing states: hidden, shielded, in overdrive.

use bevy::prelude::*;
use tidewell_content::WeaponId;
use tidewell_sim::combat::{Cover, Weapons};
use tidewell_sim::{Session, Vitals};
use tidewell_view::{AMBER, AQUA, Art, DrawSystems, MINT, icon};

use super::seat::{Seat, SeatQuery};
use super::theme::{MIST, NIGHT, Theme, column, icon, row, set_text, show};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (fill_weapon_racks, show_weapon, update_status_chips).chain().in_set(DrawSystems::Finish),
    );
}

/// The row that the weapons' icons go in.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Weapon rack"))]
pub(super) struct WeaponRack;

/// The frame round one weapon's icon, which is lit while that weapon is chosen.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct WeaponSlot(WeaponId);

/// The text that names the chosen weapon.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct WeaponName;

/// An icon and a label that show while the ship is in a temporary state.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Status chip"))]
enum StatusChip {
    Hidden,
    Aegis,
    Overdrive,
}

/// The column of status chips for one player.
pub(super) fn status_chips(theme: &Theme, art: &Art, seat: Seat) -> impl Bundle + use<> {
    let chip = |state: StatusChip, picture, colour| {
        (
            state,
            seat,
            row(6.0),
            children![icon(art, picture, 15.0, colour), theme.label("", colour)],
        )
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

fn fill_weapon_racks(
    mut commands: Commands,
    session: Res<Session>,
    theme: Res<Theme>,
    art: Res<Art>,
    racks: Query<(Entity, &Seat, Ref<WeaponRack>)>,
) {
    for (rack, seat, _) in racks.iter().filter(|(.., it)| it.is_added() || session.is_changed()) {
        commands.entity(rack).despawn_children().with_children(|rack| {
            for (index, weapon) in session.catalog.weapons.iter().enumerate() {
                let frame = Node {
                    padding: px(4).all(),
                    border_radius: BorderRadius::all(px(6)),
                    ..default()
                };
                rack.spawn((
                    (*seat, WeaponSlot(WeaponId(index))),
                    frame,
                    children![icon(&art, &weapon.icon(), 18.0, MIST)],
                ));
            }
            rack.spawn((
                (*seat, WeaponName),
                theme.label("", seat.colour()),
                Node { margin: px(6).left(), ..default() },
            ));
        });
    }
}

fn show_weapon(
    session: Res<Session>,
    (players, theme): (SeatQuery<&Weapons>, Res<Theme>),
    mut slots: Query<(&Seat, &WeaponSlot, &mut Node, &mut BackgroundColor, &Children)>,
    mut icons: Query<&mut ImageNode>,
    mut names: Query<(&Seat, &mut Text), With<WeaponName>>,
) -> Result {
    for (seat, mut name) in &mut names {
        let weapon = players.get(*seat).map(|it| &session.catalog[it.weapon]);
        set_text(&mut name, &weapon.map_or(String::new(), |it| it.name.to_uppercase()));
    }
    for (seat, WeaponSlot(slot), mut node, mut background, children) in &mut slots {
        let Some(weapons) = players.get(*seat) else { continue };
        let chosen = *slot == weapons.weapon;
        let readiness = (1.0 - weapons.reloading).max(0.35);
        show(&mut node, chosen || !theme.is_cramped() || !players.players.is_pair());
        background.0 = seat.colour().with_alpha(if chosen { readiness } else { 0.0 });
        icons.get_mut(children[0])?.color = if chosen { NIGHT } else { MIST.with_alpha(0.45) };
    }
    Ok(())
}

fn update_status_chips(
    players: SeatQuery<(&Cover, &Vitals, &Weapons)>,
    mut chips: Query<(&Seat, &StatusChip, &mut Node, &Children)>,
    mut texts: Query<&mut Text>,
) -> Result {
    let timed = |name, left: f32| (left > 0.0).then(|| format!("{name} {}", left.ceil()));
    for (seat, state, mut node, children) in &mut chips {
        let Some((cover, vitals, weapons)) = players.get(*seat) else { continue };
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
