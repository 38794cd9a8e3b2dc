//! Photos: the picture with no HUD or menu, saved in the data folder.

use std::io;
use std::path::Path;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use tidewell_game::flow::{InfoNotice, TakePhoto};
use tidewell_game::storage::Store;
use tidewell_platform as platform;
use tidewell_view::{DrawSystems, FinalCamera};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TakingPhoto>().add_systems(Update, take_photo.in_set(DrawSystems::Finish));
}

/// Whether this frame is being photographed, so that nothing is drawn over it.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(super) struct TakingPhoto(pub bool);

/// Writes `picture` to `path` as a PNG file. A program that watches the folder never sees half a
/// picture.
pub fn save_png(picture: Image, path: &Path) -> io::Result<()> {
    platform::write(path, &as_png(picture)?)
}

fn as_png(picture: Image) -> io::Result<Vec<u8>> {
    let png = ImageFormat::Png.as_image_crate_format().ok_or(io::ErrorKind::Unsupported)?;
    let pixels = picture.try_into_dynamic().map_err(io::Error::other)?.to_rgb8();
    let mut bytes = io::Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, png).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

fn take_photo(
    mut commands: Commands,
    store: Res<Store>,
    target: Single<&RenderTarget, With<FinalCamera>>,
    mut asked: MessageReader<TakePhoto>,
    mut taking_photo: ResMut<TakingPhoto>,
    mut remarks: MessageWriter<InfoNotice>,
) {
    taking_photo.0 = asked.read().count() > 0;
    if taking_photo.0 && store.folder().is_none() {
        remarks.write(InfoNotice("There is no data folder to save a photo in.".to_owned()));
    } else if taking_photo.0 {
        commands.spawn(Screenshot(target.clone())).observe(save_photo);
    }
}

fn save_photo(
    captured: On<ScreenshotCaptured>,
    store: Res<Store>,
    mut remarks: MessageWriter<InfoNotice>,
) {
    let (picture, now) = (captured.image.clone(), platform::unix_time().as_millis());
    let place = store.export(&format!("photos/tidewell-{now}.png"), || as_png(picture));
    remarks.write_batch(place.map(|place| InfoNotice(format!("Saving {place}"))));
}
