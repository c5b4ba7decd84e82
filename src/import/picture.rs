//! One PNG or JPEG picture as grey levels.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::error::{Cause, Result};
use super::failure::ReadFailure;
use super::format::Format;
use crate::data::Shape;

const MAX_MEGAPIXELS: usize = 64;

pub struct Picture {
    pub shape: Shape,
    pub levels: Vec<u8>,
    /// Whether the levels are the opacity of strokes on a transparent ground, and so already measure ink.
    pub is_cutout: bool,
}

/// ITU-R BT.601, written so that a grey comes back exactly.
pub fn brightness([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.299 * (red - green) + 0.114 * (blue - green)
}

impl Picture {
    /// `accept` sees the size before any memory is taken for the pixels.
    pub fn decode(bytes: &[u8], accept: &dyn Fn(Shape) -> Result<()>) -> Result<Self> {
        let accept = |shape @ Shape { width, height }| match width.saturating_mul(height) {
            0 => Err(Cause::NoNumbers),
            pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => {
                Err(Cause::HugePicture { width, height, limit: MAX_MEGAPIXELS })
            }
            _ => accept(shape),
        };
        if Format::of(bytes)? == Format::Png { decode_png(bytes, &accept) } else { decode_jpeg(bytes, &accept) }
    }

    fn from_samples(samples: &[u8], channels: usize, shape: Shape) -> Self {
        let pixels = samples.chunks_exact(channels).take(shape.width * shape.height);
        let grey = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => (brightness([red, green, blue].map(f32::from)) + 0.5) as u8,
            _ => pixel[0],
        };
        let mut picture = Self { shape, levels: pixels.clone().map(grey).collect(), is_cutout: false };
        if channels.is_multiple_of(2) {
            picture.apply_opacity(pixels.map(|pixel| pixel[channels - 1]).collect());
        }
        picture
    }

    /// Strokes of one colour on nothing are ink, whether black or white. Anything else is laid on white paper.
    fn apply_opacity(&mut self, opacity: Vec<u8>) {
        let solid = self.levels.iter().zip(&opacity).filter(|(_, opacity)| **opacity >= 128).map(|(level, _)| *level);
        let contrast = solid.clone().max().unwrap_or(0) - solid.min().unwrap_or(0);
        if contrast < 128 && opacity.iter().any(|&opacity| opacity < 128) {
            (self.levels, self.is_cutout) = (opacity, true);
            return;
        }
        for (level, opacity) in self.levels.iter_mut().zip(opacity) {
            *level = 255 - (u16::from(255 - *level) * u16::from(opacity) / 255) as u8;
        }
    }

    /// The share of the outermost pixels that are light.
    pub fn light_border(&self) -> f32 {
        let Shape { width, height } = self.shape;
        let top_and_bottom = (0..width).flat_map(|x| [x, (height - 1) * width + x]);
        let sides = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
        let light = top_and_bottom.chain(sides).filter(|&pixel| self.levels[pixel] >= 128).count();
        light as f32 / (2 * (width + height)) as f32
    }

    /// Each new pixel is the mean of those that it covers.
    pub fn scaled(self, shape: Shape) -> Self {
        let covered = |index: usize, new: usize, old: usize| {
            let [start, end] = [index, index + 1].map(|edge| (edge as u64 * old as u64 / new as u64) as usize);
            start..end.max(start + 1)
        };
        self.redrawn(shape, |x, y| {
            let (xs, ys) = (covered(x, shape.width, self.shape.width), covered(y, shape.height, self.shape.height));
            let count = (xs.len() * ys.len()) as u64;
            let levels = ys.flat_map(|y| &self.levels[y * self.shape.width..][xs.clone()]);
            ((levels.map(|&level| u64::from(level)).sum::<u64>() + count / 2) / count) as u8
        })
    }

    /// Cameras store the sensor's rows, and an Exif orientation from 1 to 8 that says how to turn them.
    fn upright(self, orientation: u32) -> Self {
        let Shape { width, height } = self.shape;
        self.redrawn(turned(self.shape, orientation), |x, y| {
            let (x, y) = if orientation >= 5 { (y, x) } else { (x, y) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
            self.levels[y * width + x]
        })
    }

    fn redrawn(&self, shape: Shape, level_at: impl Fn(usize, usize) -> u8) -> Self {
        let pixels = (0..shape.height).flat_map(|y| (0..shape.width).map(move |x| (x, y)));
        Self { shape, levels: pixels.map(|(x, y)| level_at(x, y)).collect(), is_cutout: self.is_cutout }
    }
}

fn turned(shape: Shape, orientation: u32) -> Shape {
    if orientation >= 5 { shape.transposed() } else { shape }
}

fn decode_png(bytes: &[u8], accept: &dyn Fn(Shape) -> Result<()>) -> Result<Picture> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(ReadFailure::of_png)?;
    let shape = Shape { width: reader.info().width as usize, height: reader.info().height as usize };
    accept(shape)?;
    let mut samples = vec![0; reader.output_buffer_size().ok_or(Cause::TooManyBytes)?];
    let frame = reader.next_frame(&mut samples).map_err(ReadFailure::of_png)?;
    Ok(Picture::from_samples(&samples, frame.color_type.samples(), shape))
}

fn decode_jpeg(bytes: &[u8], accept: &dyn Fn(Shape) -> Result<()>) -> Result<Picture> {
    // Unless it is strict, the decoder fills in the rest of a truncated picture.
    let options = DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(ReadFailure::of_jpeg)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let shape = Shape { width, height };
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    accept(turned(shape, orientation))?;
    let samples = decoder.decode().map_err(ReadFailure::of_jpeg)?;
    match samples.len() / (width * height) {
        channels @ (1 | 3) => Ok(Picture::from_samples(&samples, channels, shape).upright(orientation)),
        _ => Err(ReadFailure::UnknownColours.into()),
    }
}

fn orientation(exif: &[u8]) -> Option<u32> {
    let (fields, _) = exif::parse_exif(exif).ok()?;
    let field =
        fields.iter().find(|field| field.tag == exif::Tag::Orientation && field.ifd_num == exif::In::PRIMARY)?;
    field.value.get_uint(0).filter(|orientation| (1..=8).contains(orientation))
}
