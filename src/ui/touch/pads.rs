//! The two rings under the thumbs: the stick, and in a sea the sonar. Each comes to its finger.

use bevy::prelude::*;
use tidewell_game::flow::{CurrentPrompt, Menu};
use tidewell_game::input::{Action, Finger, FingerRole, Fingers, InputMode, TouchLayout};
use tidewell_sim::Place;
use tidewell_sim::space::Planner;
use tidewell_view::{AMBER, Art, DrawSystems, IVORY, Primary, icon};

use super::{is_on_stick, over};
use crate::IsHudHidden;
use crate::theme::{NIGHT, Theme, icon, set_text, show};

/// A knob's radius, as a share of the stick's.
const KNOB_SHARE: f32 = 0.4;
/// The radius of the sonar's ring, as a share of the stick's.
const SONAR_SHARE: f32 = 0.72;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_pads).add_systems(Update, draw_pads.in_set(DrawSystems::Finish));
}

/// One of the two rings. Its children are the knob and the word under that.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Thumb pad"))]
enum ThumbPad {
    Stick,
    Sonar,
}

fn spawn_pads(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    for (pad, picture) in [(ThumbPad::Stick, icon!("move")), (ThumbPad::Sonar, icon!("sonar"))] {
        let knob = Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            flex_shrink: 0.0,
            border_radius: BorderRadius::MAX,
            ..default()
        };
        let word = Node { position_type: PositionType::Absolute, top: percent(74), ..default() };
        commands.spawn((
            (pad, Node { display: Display::None, ..default() }, GlobalZIndex(7)),
            BackgroundColor(NIGHT.with_alpha(0.3)),
            children![
                (
                    knob,
                    BackgroundColor(NIGHT.with_alpha(0.7)),
                    children![icon(&art, picture, 24.0, IVORY.with_alpha(0.7))]
                ),
                (word, theme.label("", IVORY)),
            ],
        ));
    }
}

fn draw_pads(
    (theme, scale, is_hud_hidden): (Res<Theme>, Res<UiScale>, Res<IsHudHidden>),
    (layout, fingers): (TouchLayout, Res<Fingers>),
    (mode, place, menu): (Res<InputMode>, Res<Place>, Res<Menu>),
    player: Primary<(&CurrentPrompt, Option<&Planner>)>,
    mut pads: Query<(&ThumbPad, &Children, &mut Node, &mut BorderColor)>,
    mut knobs: Query<(&mut Node, &mut UiTransform), Without<ThumbPad>>,
    mut words: Query<&mut Text>,
) -> Result {
    let (CurrentPrompt(prompt), planner) = *player;
    let (is_in_sea, is_drafting) =
        (*place != Place::Space, planner.is_some_and(|it| it.draft().is_some()));
    let is_playing = theme.touch.is_some() && *mode == InputMode::Play && !is_hud_hidden.0;
    let prompted = prompt.filter(|_| is_playing).map_or(&[][..], |it| it.actions);
    for (pad, children, mut node, mut edge) in &mut pads {
        let is_shown = match pad {
            ThumbPad::Stick => {
                is_playing && (is_in_sea || !is_drafting) || menu.page.shows_touch_controls
            }
            ThumbPad::Sonar => is_playing && is_in_sea,
        };
        if !is_shown {
            show(&mut node, false);
            continue;
        }
        let (finger, home, radius, is_prompted, word) = match pad {
            ThumbPad::Stick => {
                let is_prompted = prompted.iter().any(|it| is_on_stick(*it));
                let word = if is_in_sea { "SWIM" } else { "STEER" };
                (fingers.stick(), layout.stick_home(), layout.stick_radius(), is_prompted, word)
            }
            ThumbPad::Sonar => {
                let (finger, radius) =
                    (fingers.with_role(FingerRole::Surge), layout.stick_radius() * SONAR_SHARE);
                (finger, layout.surge_home(), radius, prompted.contains(&Action::Sonar), "SONAR")
            }
        };
        let centre = finger.map_or(home, |it| it.origin);
        node.set_if_neq(Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            border: px(2).all(),
            border_radius: BorderRadius::MAX,
            ..over(Rect::from_center_half_size(centre, Vec2::splat(radius)), &scale)
        });
        let is_lit = finger.map_or(is_prompted, is_at_full_effect);
        edge.set_if_neq(BorderColor::all(if is_lit { AMBER } else { IVORY.with_alpha(0.12) }));

        let (mut knob, mut transform) = knobs.get_mut(children[0])?;
        let side = px(layout.stick_radius() * KNOB_SHARE * 2.0 / scale.0);
        let sized = Node { width: side, height: side, ..knob.clone() };
        knob.set_if_neq(sized);
        let offset =
            finger.map_or(Vec2::ZERO, |it| it.position - centre).clamp_length_max(radius) / scale.0;
        transform.set_if_neq(UiTransform::from_translation(Val2::px(offset.x, offset.y)));
        set_text(&mut words.get_mut(children[1])?, if finger.is_some() { "" } else { word });
    }
    Ok(())
}

/// Whether it boosts, or aims a surge.
fn is_at_full_effect(finger: &Finger) -> bool {
    match finger.role {
        FingerRole::Stick { is_at_rim } => is_at_rim,
        _ => finger.aim() != Vec2::ZERO,
    }
}
