//! The layers of a piece, decoded a moment at a time and mixed into one endless stream. Being one, they
//! can never drift apart.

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

/// Frames that are mixed at once. A gain glides to its new value across them.
const CHUNK: usize = 1024;
/// A layer holds this many, since each is drawn from four.
const AHEAD: usize = CHUNK + 3;

/// Each layer's, shared with the thread that decodes.
#[derive(Clone)]
pub struct Gains(Arc<[AtomicU32]>);

impl Gains {
    pub fn silent(layers: usize) -> Self {
        Self((0..layers).map(|_| AtomicU32::new(0)).collect())
    }

    pub fn set(&self, gains: &[f32]) {
        self.0
            .iter()
            .zip(gains)
            .for_each(|(own, gain)| own.store(gain.to_bits(), Ordering::Relaxed));
    }
}

/// One pass through a file.
struct Reading {
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    rate: u32,
}

impl Reading {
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

    /// Adds the next packet's frames. Damage is taken for the end.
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

struct Layer {
    file: Arc<[u8]>,
    reading: Reading,
    /// From the frame before the one that is playing.
    ready: VecDeque<Frame>,
    /// How far that one has got, in parts of which the stream's rate makes a whole.
    phase: u32,
    gain: f32,
}

impl Layer {
    /// Goes back to the start at most once, so that an empty file cannot hang it.
    fn fill(&mut self) {
        let mut has_looped = false;
        while self.ready.len() < AHEAD {
            if self.reading.read(&mut self.ready).is_none() {
                match Reading::open(&self.file) {
                    Ok(again) if !has_looped => (self.reading, has_looped) = (again, true),
                    _ => self.ready.resize(AHEAD, Frame::ZERO),
                }
            }
        }
    }

    /// The next frame of a stream at `rate`, which is no lower than its own.
    fn next_frame(&mut self, rate: u32) -> Frame {
        let ready = &self.ready;
        let frame = interpolate_frame(
            ready[0],
            ready[1],
            ready[2],
            ready[3],
            self.phase as f32 / rate as f32,
        );
        self.phase += self.reading.rate;
        if self.phase >= rate {
            self.phase -= rate;
            self.ready.pop_front();
        }
        frame
    }
}

pub struct Blend {
    layers: Vec<Layer>,
    gains: Gains,
    rate: u32,
}

impl Blend {
    pub fn new(files: Vec<Vec<u8>>, gains: Gains) -> Result<Self> {
        let layer = |file: Arc<[u8]>| {
            Ok(Layer {
                reading: Reading::open(&file)?,
                file,
                ready: [Frame::ZERO].into(),
                phase: 0,
                gain: 0.0,
            })
        };
        let layers = files.into_iter().map(Arc::from).map(layer).collect::<Result<Vec<_>>>()?;
        let rate = layers.iter().map(|it| it.reading.rate).max().ok_or("it has no layers")?;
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
        let mut mixed = vec![Frame::ZERO; CHUNK];
        for (layer, wish) in self.layers.iter_mut().zip(&*self.gains.0) {
            layer.fill();
            let (from, to) = (layer.gain, f32::from_bits(wish.load(Ordering::Relaxed)));
            for (index, sum) in mixed.iter_mut().enumerate() {
                *sum += layer.next_frame(self.rate)
                    * (from + (to - from) * index as f32 / CHUNK as f32);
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
            stream.enumerate().take(whole[0].len().max(whole[1].len()) * 2).skip(CHUNK)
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
                stream.step_by(stride).zip(whole.iter()).skip(CHUNK).all(|(a, b)| a == *b),
                "{piece}"
            );
        }
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused_or_plays_what_it_has() {
        let whole = file("music/home");
        let opened = [0, 50, 4000, 9000, 40_000].map(|length| {
            let blend = Blend::new(vec![whole[..length].to_vec()], Gains::silent(1));
            blend.map(|mut it| (0..400).all(|_| it.decode().unwrap().len() == CHUNK)).ok()
        });
        assert!(
            opened[0].is_none() && opened[4] == Some(true) && !opened.contains(&Some(false)),
            "{opened:?}"
        );
    }
}
