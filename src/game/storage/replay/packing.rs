//! The bulky parts of a replay, as lines of text. A browser's storage holds nothing else.

use base64::prelude::{BASE64_STANDARD, Engine};
use integer_encoding::VarInt;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

/// No part unpacks to more bytes, so that a small file cannot ask for much memory.
const MOST_UNPACKED: usize = 24_000_000;
/// Higher levels take twice as long to save one part in fifty.
const COMPRESSION_LEVEL: u8 = 5;

const DAMAGED: &str = "a packed part is damaged, or is past its limit";

pub fn pack(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(compress_to_vec_zlib(bytes, COMPRESSION_LEVEL))
}

/// Gives `None` if `text` is damaged, or holds more than `most` bytes.
pub fn unpack(text: &str, most: usize) -> Option<Vec<u8>> {
    decompress_to_vec_zlib_with_limit(&BASE64_STANDARD.decode(text).ok()?, most).ok()
}

/// A row of whole numbers, each of which is usually near the one in the row before.
pub trait Row: Clone + Default {
    const COLUMNS: usize;
    /// The most rows in one table.
    const MOST: usize;

    fn get(&self, column: usize) -> i32;
    fn set(&mut self, column: usize, number: i32);
}

/// Packs the number of rows, and then each column as its changes. Most of those are zero or small.
pub fn pack_rows<R: Row>(rows: &[R]) -> String {
    let mut bytes = (rows.len() as u32).encode_var_vec();
    let mut buffer = [0; 5];
    for column in 0..R::COLUMNS {
        let mut previous = 0;
        for number in rows.iter().map(|row| row.get(column)) {
            let length = number.wrapping_sub(previous).encode_var(&mut buffer);
            bytes.extend_from_slice(&buffer[..length]);
            previous = number;
        }
    }
    pack(&bytes)
}

pub fn unpack_rows<R: Row>(text: &str) -> Option<Vec<R>> {
    let bytes = unpack(text, MOST_UNPACKED)?;
    let (count, mut offset) = u32::decode_var(&bytes).filter(|(it, _)| *it as usize <= R::MOST)?;
    let mut rows = vec![R::default(); count as usize];
    for column in 0..R::COLUMNS {
        let mut number = 0_i32;
        for row in &mut rows {
            let (change, length) = i32::decode_var(&bytes[offset..])?;
            number = number.wrapping_add(change);
            offset += length;
            row.set(column, number);
        }
    }
    Some(rows)
}

/// For `#[serde(with)]` on a list of rows.
pub mod table {
    use super::{DAMAGED, Deserialize, Deserializer, Error, Row, Serializer};

    pub fn serialize<S: Serializer, R: Row>(rows: &[R], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&super::pack_rows(rows))
    }

    pub fn deserialize<'a, D: Deserializer<'a>, R: Row>(from: D) -> Result<Vec<R>, D::Error> {
        super::unpack_rows(&String::deserialize(from)?).ok_or(Error::custom(DAMAGED))
    }
}

/// For `#[serde(with)]` on the text of a mission.
pub mod text {
    use super::{DAMAGED, Deserialize, Deserializer, Error, Serializer};

    pub fn serialize<S: Serializer>(text: &str, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&super::pack(text.as_bytes()))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<String, D::Error> {
        let bytes =
            super::unpack(&String::deserialize(from)?, tidewell_content::SIZE_LIMIT as usize);
        String::from_utf8(bytes.ok_or(Error::custom(DAMAGED))?).map_err(Error::custom)
    }
}
