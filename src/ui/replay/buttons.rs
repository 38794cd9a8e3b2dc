//! The viewer's buttons, and the line beside them that says what the inputs do just now.

use bevy::prelude::*;
use tidewell_game::flow::replay::{Playback, Viewer, ViewerControl};
use tidewell_game::input::Action::{
    self, MenuBack, MenuClear, MenuConfirm, MenuDown, MenuLeft, MenuRight, MenuUp,
};
use tidewell_view::{AMBER, Art, AssetName, IVORY, icon};

use super::ViewerSystems;
use super::pointer::ViewerTarget;
use crate::keycaps::Keycaps;
use crate::theme::{MIST, NIGHT, Theme, icon, row, set_text, show};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint_buttons, list_inputs).in_set(ViewerSystems));
}

/// The picture on a button, or the figure in its place.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct ButtonFace(ViewerControl);

/// The line that says what the inputs do.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct InputLegend;

type Legend = Vec<(&'static [Action], &'static str)>;

pub(super) fn bundle(theme: &Theme, art: &Art) -> impl Bundle + use<> {
    let buttons = ViewerControl::BUTTONS.iter().map(|&control| {
        let shape = Node {
            width: px(theme.tappable(if control == ViewerControl::Speed { 44.0 } else { 30.0 })),
            height: px(theme.tappable(28.0)),
            flex_shrink: 0.0,
            justify_content: JustifyContent::Center,
            border_radius: BorderRadius::all(px(8)),
            ..row(0.0)
        };
        let faces = children![
            (ButtonFace(control), icon(art, icon!("play"), 17.0, IVORY)),
            (ButtonFace(control), theme.figure("", 13.0, IVORY)),
        ];
        (ViewerTarget(control), shape, faces)
    });
    let legend = Node { flex_grow: 1.0, justify_content: JustifyContent::End, ..row(4.0) };
    (
        row(2.0),
        Children::spawn((
            SpawnIter(Vec::from_iter(buttons).into_iter()),
            Spawn((InputLegend, legend)),
        )),
    )
}

/// A control's picture, if it has one, and what pressing it would do.
fn look(
    control: ViewerControl,
    viewer: &Viewer,
    playback: &Playback,
) -> (Option<&'static AssetName>, &'static str) {
    let (picture, words) = match control {
        ViewerControl::Speed => return (None, "Change the speed"),
        ViewerControl::Timeline | ViewerControl::Play => match viewer.is_paused {
            _ if playback.verdict.is_some() => (icon!("play"), "Play again"),
            true => (icon!("play"), "Play"),
            false => (icon!("pause"), "Pause"),
        },
        ViewerControl::PreviousMark => (icon!("previous-mark"), "Back to a mark"),
        ViewerControl::NextMark => (icon!("next-mark"), "On to a mark"),
        ViewerControl::Camera if viewer.camera != default() => {
            (icon!("move"), "Put the camera back")
        }
        ViewerControl::Camera => (icon!("move"), "Free the camera"),
        ViewerControl::Hud => {
            (icon!("hidden"), if viewer.shows_hud { "Hide the HUD" } else { "Show the HUD" })
        }
        ViewerControl::Photo => (icon!("camera"), "Take a photo"),
        ViewerControl::Save => (icon!("save"), "Save as a file"),
        ViewerControl::Close => (icon!("close"), "Close"),
    };
    (Some(picture), words)
}

fn paint_buttons(
    (viewer, playback, art): (Res<Viewer>, Res<Playback>, Res<Art>),
    mut buttons: Query<(&ViewerTarget, &mut BackgroundColor)>,
    mut faces: Query<(
        &ButtonFace,
        &mut Node,
        AnyOf<(&mut ImageNode, (&mut Text, &mut TextColor))>,
    )>,
) {
    for (target, mut fill) in buttons.iter_mut().filter(|(it, _)| it.0 != ViewerControl::Timeline) {
        fill.set_if_neq(BackgroundColor(if target.0 == viewer.focus {
            AMBER
        } else {
            Color::NONE
        }));
    }
    for (&ButtonFace(control), mut node, (image, figure)) in &mut faces {
        let (picture, _) = look(control, &viewer, &playback);
        let ink = if control == viewer.focus { NIGHT } else { IVORY };
        show(&mut node, image.is_some() == picture.is_some());
        if let Some((mut image, picture)) = image.zip(picture.map(|it| art.get(it)))
            && (&image.image, image.color) != (&picture, ink)
        {
            *image = ImageNode::new(picture).with_color(ink);
        }
        if let Some((mut text, mut colour)) = figure {
            set_text(&mut text, format!("{}×", viewer.speed).trim_start_matches('0'));
            colour.set_if_neq(TextColor(ink));
        }
    }
}

fn list_inputs(
    mut commands: Commands,
    (viewer, playback): (Res<Viewer>, Res<Playback>),
    kit: Keycaps,
    line: Single<(Entity, Ref<InputLegend>)>,
    mut listed: Local<Legend>,
) {
    let (_, act) = look(viewer.focus, &viewer, &playback);
    let legend: Legend = match viewer.focus {
        _ if kit.theme.touch.is_some() => vec![(&[], "Drag and pinch\nthe picture")],
        _ if viewer.seek.is_some_and(|seek| seek.is_check) => {
            vec![(&[MenuConfirm], "Skip the check")]
        }
        _ if viewer.is_moving_camera => {
            vec![
                (&[MenuUp, MenuLeft, MenuDown, MenuRight], ""),
                (&[MenuConfirm, MenuClear], "Zoom"),
                (&[MenuBack], "Done"),
            ]
        }
        ViewerControl::Timeline => {
            vec![(&[MenuLeft, MenuRight], "Seek"), (&[MenuConfirm], act), (&[MenuDown], "More")]
        }
        _ => vec![(&[MenuConfirm], act), (&[MenuUp], "Seek")],
    };
    if *listed == legend && !kit.is_changed() && !line.1.is_added() {
        return;
    }
    commands.entity(line.0).despawn_children().with_children(|line| {
        for (actions, words) in &legend {
            kit.for_actions(line, actions, 18.0);
            line.spawn((
                kit.theme.body(words, 12.5, MIST),
                TextLayout::no_wrap(),
                Node { margin: px(4).right(), ..default() },
            ));
        }
    });
    *listed = legend;
}
