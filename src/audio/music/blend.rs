//! Decodes the layers of a piece of music a chunk at a time, and mixes them into one endless
//! stream. Because there is only one stream, the layers can never drift apart.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::prelude::*;
use kira::sound::streaming::Decoder;
use kira::{Frame, interpolate_frame};
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

/// The number of frames that are mixed at once. A gain glides to its new value across them.
const CHUNK_FRAMES: usize = 1024;
/// A layer keeps this many frames decoded, because each output frame is interpolated from four.
const BUFFERED_FRAMES: usize = CHUNK_FRAMES + 3;

/// The gain of each layer, as the bits of an `f32`. It is shared with the decoding thread.
#[derive(Clone)]
pub struct Gains(Arc<[AtomicU32]>);

impl Gains {
    /// Returns a gain of zero for each of `layers` layers.
    pub fn silent(layers: usize) -> Self {
        Self((0..layers).map(|_| AtomicU32::new(0)).collect())
    }

    /// Stores the layers' gains in order, where the decoding thread can read them.
    pub fn set(&self, gains: &[f32]) {
        self.0
            .iter()
            .zip(gains)
            .for_each(|(own, gain)| own.store(gain.to_bits(), Ordering::Relaxed));
    }
}

/// Decodes one audio file once, from start to end.
struct FileReader {
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
}

impl FileReader {
    fn open(file: &Arc<[u8]>) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(file.clone())), default());
        let packets =
            symphonia::default::get_probe().probe(&default(), stream, default(), default())?;
        let Some(CodecParameters::Audio(track)) =
            packets.default_track(TrackType::Audio).and_then(|it| it.codec_params.as_ref())
        else {
            return Err("it has no sound".into());
        };
        let decoder = symphonia::default::get_codecs().make_audio_decoder(track, &default())?;
        Ok(Self { rate: track.sample_rate.ok_or("it has no sample rate")?, decoder, packets })
    }

    /// Appends the next packet's frames. Returns `None` at the end of the file, or at damaged data.
    fn read(&mut self, frames: &mut VecDeque<Frame>) -> Option<()> {
        let packet = self.packets.next_packet().ok()??;
        let (buffer, mut samples) = (self.decoder.decode(&packet).ok()?, Vec::<f32>::new());
        buffer.copy_to_vec_interleaved(&mut samples);
        frames.extend(
            samples.chunks(buffer.num_planes()).map(|it| Frame::new(it[0], it[it.len() - 1])),
        );
        Some(())
    }
}

/// One looping file of a piece of music.
struct Layer {
    file: Arc<[u8]>,
    reader: FileReader,
    /// The decoded frames, starting one before the frame that is playing.
    ready: VecDeque<Frame>,
    /// The progress through the playing frame. It is complete at the stream's sample rate.
    phase: u32,
    gain: f32,
}

impl Layer {
    /// Decodes enough frames for a chunk. It goes back to the start at most once, so that an empty
    /// file cannot hang it.
    fn fill(&mut self) {
        let mut has_looped = false;
        while self.ready.len() < BUFFERED_FRAMES {
            if self.reader.read(&mut self.ready).is_none() {
                match FileReader::open(&self.file) {
                    Ok(again) if !has_looped => {
                        self.reader = again;
                        has_looped = true;
                    }
                    _ => self.ready.resize(BUFFERED_FRAMES, Frame::ZERO),
                }
            }
        }
    }

    /// Returns the next frame, resampled to `rate`, which must be no lower than the file's rate.
    fn next_frame(&mut self, rate: u32) -> Frame {
        let ready = &self.ready;
        let frame = interpolate_frame(
            ready[0],
            ready[1],
            ready[2],
            ready[3],
            self.phase as f32 / rate as f32,
        );
        self.phase += self.reader.rate;
        if self.phase >= rate {
            self.phase -= rate;
            self.ready.pop_front();
        }
        frame
    }
}

/// A Kira decoder that loops several layers and mixes them, at the highest of their sample rates.
pub struct Blend {
    layers: Vec<Layer>,
    gains: Gains,
    rate: u32,
}

impl Blend {
    pub fn new(files: Vec<Vec<u8>>, gains: Gains) -> Result<Self> {
        let layer = |file: Arc<[u8]>| {
            Ok(Layer {
                reader: FileReader::open(&file)?,
                file,
                ready: [Frame::ZERO].into(),
                phase: 0,
                gain: 0.0,
            })
        };
        let layers = files.into_iter().map(Arc::from).map(layer).collect::<Result<Vec<_>>>()?;
        let rate = layers.iter().map(|it| it.reader.rate).max().ok_or("it has no layers")?;
        Ok(Self { layers, gains, rate })
    }
}

impl Decoder for Blend {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.rate
    }

    fn num_frames(&self) -> usize {
        usize::MAX / 2
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        let mut mixed = vec![Frame::ZERO; CHUNK_FRAMES];
        for (layer, target_gain) in self.layers.iter_mut().zip(&*self.gains.0) {
            layer.fill();
            let (from, to) = (layer.gain, f32::from_bits(target_gain.load(Ordering::Relaxed)));
            for (index, sum) in mixed.iter_mut().enumerate() {
                *sum += layer.next_frame(self.rate)
                    * (from + (to - from) * index as f32 / CHUNK_FRAMES as f32);
            }
            layer.gain = to;
        }
        Ok(mixed)
    }

    /// It is only ever asked for the start.
    fn seek(&mut self, index: usize) -> Result<usize, Infallible> {
        Ok(index)
    }
}

#[cfg(test)]
mod tests {
    use kira::sound::static_sound::StaticSoundData;
    use tidewell_content::AssetFiles;

    use super::*;

    fn file(name: &str) -> Vec<u8> {
        AssetFiles::BuiltIn.bytes(&format!("audio/{name}.ogg")).unwrap()
    }

    #[test]
    fn it_is_the_sum_of_its_layers_to_the_frame_lap_after_lap() {
        let (files, gains) = (vec![file("engine"), file("sea")], Gains::silent(2));
        let whole = [0, 1]
            .map(|it| StaticSoundData::from_cursor(Cursor::new(files[it].clone())).unwrap().frames);
        let mut blend = Blend::new(files, gains.clone()).unwrap();
        gains.set(&[0.5, 0.25]);
        let stream = std::iter::repeat_with(|| blend.decode().unwrap()).flatten();
        for (index, frame) in
            stream.enumerate().take(whole[0].len().max(whole[1].len()) * 2).skip(CHUNK_FRAMES)
        {
            let [engine, sea] = [0, 1].map(|it| whole[it][index % whole[it].len()]);
            assert_eq!(frame, engine * 0.5 + sea * 0.25, "at {index}");
        }
    }

    #[test]
    fn a_layer_of_a_lower_rate_keeps_time_with_the_rest() {
        for (piece, stride) in [("reef", 2), ("tempest", 3)] {
            let (soar, gains) = (file(&format!("music/{piece}-soar")), Gains::silent(2));
            let whole = StaticSoundData::from_cursor(Cursor::new(soar.clone())).unwrap().frames;
            let mut blend =
                Blend::new(vec![soar, file(&format!("music/{piece}"))], gains.clone()).unwrap();
            gains.set(&[1.0, 0.0]);
            assert_eq!(blend.sample_rate(), 44_100);
            let stream = std::iter::repeat_with(|| blend.decode().unwrap()).flatten();
            assert!(
                stream.step_by(stride).zip(whole.iter()).skip(CHUNK_FRAMES).all(|(a, b)| a == *b),
                "{piece}"
            );
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused_or_plays_what_it_has() {
        let whole = file("music/home");
        let opened = [0, 50, 4000, 9000, 40_000].map(|length| {
            let blend = Blend::new(vec![whole[..length].to_vec()], Gains::silent(1));
            blend.map(|mut it| (0..400).all(|_| it.decode().unwrap().len() == CHUNK_FRAMES)).ok()
        });
        assert!(
            opened[0].is_none() && opened[4] == Some(true) && !opened.contains(&Some(false)),
            "{opened:?}"
        );
    }
}
