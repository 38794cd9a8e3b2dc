//! A link that holds a whole mission after its `#`. A browser never sends that part to a server.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use tidewell_content::{FileError, FileErrors, MissionDef, SIZE_LIMIT, decode};

/// What comes between a page's address and the packed mission.
const MARKER: &str = "#mission=";
/// The best that the compressor can do. A mission is small enough for that to be quick.
const COMPRESSION_LEVEL: u8 = 10;
/// What messages call a link.
const NAME: &str = "the link";

/// Whether `text` is meant as a link to a mission.
pub fn is_link(text: &str) -> bool {
    text.contains(MARKER)
}

/// The link that opens `mission` on the page at `address`.
pub fn make_link(address: &str, mission: &MissionDef) -> String {
    let packed = compress_to_vec_zlib(mission.to_compact_text().as_bytes(), COMPRESSION_LEVEL);
    format!("{address}{MARKER}{}", BASE64_URL_SAFE_NO_PAD.encode(packed))
}

/// The mission in a link, which has not been checked yet. A mail program may have broken the link into
/// lines, or put a bracket or a stop after it.
pub fn read_link(link: &str) -> Result<MissionDef, FileErrors> {
    let (_, rest) = link.split_once(MARKER).ok_or(FileError::new(NAME, "holds no mission"))?;
    let letters = rest.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let letters = letters.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
    let packed =
        BASE64_URL_SAFE_NO_PAD.decode(Vec::from_iter(letters.take(2 * SIZE_LIMIT as usize)));
    let unpack =
        |bytes: Vec<u8>| decompress_to_vec_zlib_with_limit(&bytes, SIZE_LIMIT as usize).ok();
    let damaged = FileError::new(NAME, "is cut off or damaged, or holds more than 1 MB");
    MissionDef::parse(NAME, &decode(NAME, &packed.ok().and_then(unpack).ok_or(damaged)?)?)
}
