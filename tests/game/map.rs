//! `tidewell map`

use std::fs;

use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;

use crate::POND;
use crate::command_line::tidewell;

/// Each picture's file name, and its pixels.
fn map(mission: &str) -> Vec<(String, Image)> {
    let folder = tempfile::tempdir().unwrap();
    let (status, paths, errors) =
        tidewell(&["map", mission, "--out", folder.path().to_str().unwrap()]);
    assert_eq!((status, errors.as_str()), (0, ""));
    let open = |path: &str| {
        let name = std::path::Path::new(path).strip_prefix(&folder).unwrap().display().to_string();
        let (bytes, png) = (fs::read(path).unwrap(), ImageType::Extension("png"));
        let image = Image::from_buffer(
            &bytes,
            png,
            CompressedImageFormats::NONE,
            true,
            ImageSampler::Default,
            default(),
        );
        (name, image.unwrap())
    };
    paths.lines().map(open).collect()
}

#[test]
fn it_saves_the_system_and_each_sea_and_prints_their_paths() {
    let names: Vec<_> = map("the-twins").into_iter().map(|(name, _)| name).collect();
    assert!(
        names[0] == "system.png" && names.ends_with(&["sea-1.png".into(), "sea-2.png".into()]),
        "{names:?}"
    );
}

#[test]
fn a_pod_is_drawn_where_its_file_puts_it_and_markup_in_its_name_stays_text() {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let markup = "\"</text><rect width='9999' height='9999'/>&\"";
    fs::write(&file, fs::read_to_string(POND).unwrap().replace("\"Pod\"", markup)).unwrap();
    let (_, sea) = map(file.path().to_str().unwrap()).pop().unwrap();
    // The sea is 4,000 wide, and shown from 600 above the water, inside a border of 80 pixels.
    let scale = (sea.width() as f32 - 160.0) / 4000.0;
    let colour = |x: f32, y: f32| {
        let pixel = (Vec2::new(x + 2000.0, 600.0 - y) * scale + 80.0).as_uvec2();
        sea.get_color_at(pixel.x, pixel.y).unwrap().to_srgba()
    };
    let (pod, water) = (colour(375.0, -700.0), colour(375.0, -300.0));
    assert!(pod.red > 0.7 && pod.blue < 0.5 && water.blue > water.red + 0.1, "{pod:?} {water:?}");
}
