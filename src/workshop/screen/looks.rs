//! The words, the icon and the colour of each tool and each sort of item.

use bevy::prelude::*;
use serde_json::Value;
use tidewell_content::{AssetName, Catalog, art, icon, sentence_case};
use tidewell_ui::theme::MIST;
use tidewell_view::{AMBER, AQUA, EMBER, HOSTILE, IVORY, MINT};

use crate::editing::Tool;
use crate::model::{START, Sample};

/// How a tool and its items are shown.
pub struct ToolLook {
    pub name: String,
    pub icon: &'static AssetName,
    pub colour: Color,
    /// What a press does.
    pub help: &'static str,
}

impl ToolLook {
    pub fn of_tool(tool: Tool) -> Self {
        match tool {
            Tool::Select => Self::new(
                "Select",
                icon!("select"),
                IVORY,
                "Click something to edit it, and drag to move it. Drag elsewhere to move the map.",
            ),
            Tool::Rock => Self::of_list("rocks"),
            Tool::Carve => {
                Self::new("Carve", icon!("carve"), AQUA, "Drag through rock to carve a cave.")
            }
            Tool::Start => Self::of_list(START),
            Tool::Place(list) => Self::of_list(list),
        }
    }

    /// The look of the items of the list that has this name in a file. One that is not known here still
    /// gets a tool.
    #[rustfmt::skip]
    pub fn of_list(list: &str) -> Self {
        match list {
            START => Self::new("Start", icon!("flag"), IVORY, "Click where the ship begins."),
            "rocks" => Self::new("Rock", icon!("rock"), MIST, "Drag to draw rock."),
            "schools" => Self::new("Fish", icon!("fish"), AQUA, "Click for a shoal, or hold to pour more."),
            "enemies" => Self::new("Machine", icon!("enemy"), HOSTILE, "Click to place an enemy machine."),
            "pods" => Self::new("Pod", icon!("pod"), AMBER, "Click to place a crew to rescue. In play, the pod sinks to the floor."),
            "currents" => Self::new("Current", icon!("current"), AQUA, "Drag the way that the water should flow."),
            "raids" => Self::new("Raid", icon!("raid"), HOSTILE, "Click to place an ambush, which begins when the ship enters its circle."),
            "pickups" => Self::new("Pickup", icon!("pickup"), MINT, "Click to place a pickup."),
            "hazards" => Self::new("Hazard", icon!("danger"), EMBER, "Click to place something that hurts and cannot be shot."),
            "sanctuary" => Self::new("Sanctuary", icon!("saved"), MINT, "Click to place the reef that fish are led to. A sea has one."),
            "landmarks" => Self::new("Landmark", icon!("landmark"), MIST, "Click above the floor to place some scenery."),
            "spots" => Self::new("Spot", icon!("spot"), AMBER, "Click to mark a place for a goal or a scene."),
            "herds" => Self::new("Herd", icon!("herd"), AQUA, "Click to place a mother and calf, and then drag their path."),
            "slabs" => Self::new("Slab", icon!("slab"), MIST, "Click to place rock that a scene can bring down."),
            "secret" => Self::new("Secret", icon!("secret"), AMBER, "Click to hide a cache. A sea has one."),
            "bodies" => Self::new("Moon", icon!("moon"), IVORY, "Click to place a moon, a planet or a star. A moon raises its planet's tide."),
            "belts" => Self::new("Belt", icon!("belt"), MIST, "Click to lay asteroids round a body."),
            "patrols" => Self::new("Patrol", icon!("enemy"), HOSTILE, "Click to put an enemy in orbit."),
            "strays" => Self::new("Stray", icon!("stray"), AMBER, "Click to place something that the ship can rope."),
            "rings" => Self::new("Ring", icon!("ring"), AQUA, "Click to lay a ring of ice, which gives water."),
            "salvage" => Self::new("Salvage", icon!("salvage"), AMBER, "Click to lay a trail of salvage."),
            other => Self::new(&sentence_case(other), icon!("spot"), IVORY, "Click to place one."),
        }
    }

    fn new(name: &str, icon: &'static AssetName, colour: Color, help: &'static str) -> Self {
        Self { name: name.to_owned(), icon, colour, help }
    }
}

/// The picture of one kind of item, if the game has one.
pub fn picture_of(kind: &Sample, catalog: &Catalog) -> Option<AssetName> {
    let name =
        ["species", "kind"].into_iter().find_map(|it| kind.value[it].as_str()).unwrap_or_default();
    let species = catalog.species.iter().map(|it| (&it.name, &it.art));
    let enemies = catalog.enemies.iter().map(|it| (&it.name, &it.art));
    let landmarks = catalog.landmarks.iter().map(|it| (&it.name, &it.art));
    let hazards = catalog.hazards.iter().filter_map(|it| Some((&it.name, it.art.as_ref()?)));
    let of_catalog =
        species.chain(enemies).chain(landmarks).chain(hazards).find(|(own, _)| *own == name);
    let picture = match kind.title.as_str() {
        "Repair" => art!("craft/pickup-repair"),
        "Overdrive" => art!("craft/pickup-overdrive"),
        "Aegis" => art!("craft/pickup-aegis"),
        "Lifeboat" => art!("craft/stray-pod"),
        "Boulder" => art!("craft/boulder"),
        "Comet" => art!("craft/comet"),
        "Moon" | "Moonlet" => art!("craft/moonlet"),
        "Freighter" => art!("craft/freighter"),
        "Carrier" => art!("craft/carrier"),
        "Star" => art!("chart/star"),
        "Ocean world" => icon!("world"),
        "Giant" => icon!("ring"),
        "Lightning" => icon!("trait-lightning"),
        _ => of_catalog?.1,
    };
    Some(picture.clone())
}

/// What an item or a sample does in play, if the data files say. For a fish that is its trait.
pub fn description_of(item: &Value, catalog: &Catalog) -> String {
    let species = catalog.species.iter().find(|it| item["species"] == it.name);
    let gift = species.and_then(|it| it.gives.as_ref()).map(|it| &catalog[it.id]);
    let gift = gift
        .map(|it| format!("In the ship's escort, they give the trait {}. {}.", it.name, it.text));
    let enemy = catalog.enemies.iter().find(|it| item["kind"] == it.name);
    gift.or(enemy.map(|it| it.text.clone())).unwrap_or_default()
}
