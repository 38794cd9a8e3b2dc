//! The credits, which roll past the carrier's tank.

use bevy::prelude::*;
use tidewell_game::flow::{Control, Menu, Screen};
use tidewell_view::{AMBER, DrawSystems, IVORY};

use super::{SHADE, rooms, rows};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, Theme, column, panel};

/// How fast the credits roll, in UI pixels a second.
const SCROLL_SPEED: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, scroll_credits.after(DrawSystems::Finish));
}

/// The list of credits that moves up the picture.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Credits list"))]
struct CreditsList;

/// Spawns the page of credits.
pub(super) fn spawn(root: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    let (theme, page) = (&kit.theme, &menu.page);
    let width = (theme.size.x * 0.34).min(400.0);
    let strip = Node {
        position_type: PositionType::Absolute,
        right: px(0),
        width: px(width),
        height: percent(100),
        overflow: Overflow::clip(),
        ..default()
    };
    root.spawn((strip, BackgroundColor(SHADE.with_alpha(0.85)))).with_children(|strip| {
        let list = Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            padding: px(20).horizontal(),
            ..column(30.0)
        };
        strip.spawn((CreditsList, list)).with_children(|list| {
            for (index, item) in page
                .items
                .iter()
                .enumerate()
                .filter(|(_, it)| matches!(it.control, Control::Heading))
            {
                list.spawn(Node { align_items: AlignItems::Center, ..column(5.0) }).with_children(
                    |credit| {
                        if let Some(picture) = item.picture.as_ref().and_then(|it| kit.art.find(it))
                        {
                            credit.spawn((
                                ImageNode::new(picture),
                                Node { height: px(72), ..default() },
                            ));
                        }
                        rooms::spawn_crowd(
                            credit,
                            kit,
                            index,
                            item.heads,
                            Vec2::new(width - 40.0, 56.0),
                        );
                        credit.spawn(theme.label(&item.label, AMBER));
                        credit.spawn((
                            theme.body(&item.note, 16.0, IVORY),
                            TextLayout::justify(Justify::Center),
                        ));
                    },
                );
            }
        });
    });
    let corner =
        Node { position_type: PositionType::Absolute, left: px(20), bottom: px(20), ..column(5.0) };
    root.spawn(panel(corner)).with_children(|card| {
        card.spawn(theme.label(&page.eyebrow, AMBER));
        card.spawn(theme.heading(&page.title, 28.0));
        card.spawn(theme.body(&page.text, 15.0, MIST));
        rows::spawn(card, kit, menu, 0, 40.0);
    });
}

/// Moves the credits up. They come round again for as long as anybody watches.
fn scroll_credits(
    (time, screen, theme): (Res<Time>, Res<State<Screen>>, Res<Theme>),
    mut lists: Query<(&ComputedNode, &mut UiTransform), With<CreditsList>>,
    mut seconds: Local<f32>,
) {
    *seconds = if **screen == Screen::Credits { *seconds + time.delta_secs() } else { 0.0 };
    for (node, mut transform) in &mut lists {
        let lap = node.size.y * node.inverse_scale_factor + theme.size.y;
        transform.translation =
            Val2::px(0.0, theme.size.y - (*seconds * SCROLL_SPEED + theme.size.y * 0.5) % lap);
    }
}
