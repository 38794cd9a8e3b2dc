//! The tool in hand. There is one that places items for each list that a map has.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use tidewell_game::flow::MissionList;

use super::{EditingSystems, ViewState, WorkshopCommand};
use crate::model::{Sample, Samples, Site};

/// The sizes that the brush can have, in sea units. The least still carves a way that a ship fits.
const BRUSH_RADII: RangeInclusive<f32> = 50.0..=400.0;
/// The lists whose tools come first, in this order. The rest follow in the order of the file's fields.
const COMMONEST_LISTS: [&str; 5] = ["bodies", "schools", "enemies", "pods", "currents"];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Toolbox>().add_systems(
        RunFixedMainLoop,
        pick_tools.in_set(EditingSystems::Preview).before(super::preview::PreviewSystems),
    );
}

/// What a press on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Rock,
    Carve,
    /// Moves the ship's start.
    Start,
    /// Adds an item to the map's list of this name.
    Place(&'static str),
}

impl Tool {
    /// Whether it draws or carves rock.
    pub fn is_brush(self) -> bool {
        matches!(self, Self::Rock | Self::Carve)
    }
}

/// The tools of the map that is showing.
#[derive(Resource, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, opaque))]
pub struct Toolbox {
    pub tools: Vec<Tool>,
    /// The one in hand.
    pub tool: Tool,
    /// What that can place.
    pub kinds: Vec<Sample>,
    /// The index of the kind that it will place.
    pub kind: usize,
    /// In sea units.
    pub brush_radius: f32,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tools: Vec::new(),
            tool: Tool::Select,
            kinds: Vec::new(),
            kind: 0,
            brush_radius: 130.0,
        }
    }
}

impl Toolbox {
    /// Goes back to selecting.
    pub fn put_down(&mut self) {
        self.tool = Tool::Select;
        self.kinds.clear();
    }
}

fn tools_of(site: Site) -> Vec<Tool> {
    let mut lists: Vec<_> =
        site.item_lists().map(|it| it.field_name()).filter(|it| *it != "rocks").collect();
    lists
        .sort_by_key(|list| COMMONEST_LISTS.iter().position(|it| it == list).unwrap_or(usize::MAX));
    let brushes = [Tool::Rock, Tool::Carve].into_iter().filter(|_| site != Site::Space);
    let mut tools: Vec<_> = [Tool::Select].into_iter().chain(brushes).collect();
    tools.extend(lists.into_iter().map(Tool::Place).chain([Tool::Start]));
    tools
}

fn pick_tools(
    (samples, missions, view): (Res<Samples>, Res<MissionList>, Res<ViewState>),
    mut commands: MessageReader<WorkshopCommand>,
    mut toolbox: ResMut<Toolbox>,
) {
    if view.is_changed() {
        let tools = if view.shows_story { vec![Tool::Select] } else { tools_of(view.site) };
        if toolbox.tools != tools {
            toolbox.tools = tools;
            toolbox.put_down();
        }
    }
    for command in commands.read() {
        let (least, most) = BRUSH_RADII.into_inner();
        let mut picked = None;
        match *command {
            WorkshopCommand::PickTool(tool) => picked = Some(tool),
            WorkshopCommand::PickToolNumber(place) => picked = toolbox.tools.get(place).copied(),
            WorkshopCommand::PickKind(kind) => toolbox.kind = kind,
            WorkshopCommand::SetBrush(radius) => toolbox.brush_radius = radius.clamp(least, most),
            WorkshopCommand::ScaleBrush(factor) => {
                toolbox.brush_radius = (toolbox.brush_radius * factor).clamp(least, most);
            }
            _ => {}
        }
        if let Some(tool) = picked.filter(|it| *it != toolbox.tool) {
            toolbox.tool = tool;
            toolbox.kind = 0;
            toolbox.kinds = match tool {
                Tool::Place(list) => {
                    samples.kinds(&view.site.path().field(list), &missions.library.catalog)
                }
                _ => Vec::new(),
            };
        }
    }
}
