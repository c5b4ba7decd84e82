//! One PNG, JPEG or BMP picture as grey levels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::error::{Advice, Cause, Result};
use super::failure::{ReadFailure, first_line};
use crate::data::Shape;

const MAX_MEGAPIXELS: usize = 64;
/// A border with such a share of light pixels is no plain ground.
pub const MIXED_BORDER: std::ops::RangeInclusive<f32> = 0.2..=0.8;

pub struct Picture {
    pub shape: Shape,
    pub levels: Vec<u8>,
    /// Whether it was strokes on a transparent ground, so that the levels already measure ink.
    pub is_cutout: bool,
}

/// ITU-R BT.601, written so that a grey comes back exactly.
pub fn brightness([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.299 * (red - green) + 0.114 * (blue - green)
}

/// The picture as a viewer shows it. `accept` sees its size before any memory is taken for the pixels.
pub fn decode(bytes: &[u8], accept: &dyn Fn(Shape) -> Result<()>) -> Result<DynamicImage> {
    use Orientation::*;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    // The library would paint the rest of such a picture grey.
    if reader.format() == Some(ImageFormat::Jpeg) && !has_end_marker(bytes) {
        return Err(ReadFailure::BadPicture { message: "the JPEG has no end marker".into() }.into());
    }
    let mut decoder = reader.into_decoder()?;
    let (orientation, (width, height)) = (decoder.orientation()?, decoder.dimensions());
    let stored @ Shape { width, height } = Shape { width: width as usize, height: height as usize };
    match width.saturating_mul(height) {
        0 => return Err(Cause::NoNumbers),
        pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => {
            return Err(Cause::HugePicture { width, height, limit: MAX_MEGAPIXELS });
        }
        _ => {}
    }
    let lies_on_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    accept(if lies_on_side { stored.transposed() } else { stored })?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Segments are passed over whole, since one of them may hold a thumbnail with an end of its own.
fn has_end_marker(mut jpeg: &[u8]) -> bool {
    loop {
        jpeg = match jpeg {
            [0xff, 0xd9, ..] => return true,
            [0xff, 0xe0..=0xef, high, low, ..] => {
                jpeg.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}

/// The greatest colour value in a picture of 16 bits, and `None` for one of 8.
pub fn peak_of_16_bits(image: &DynamicImage) -> Option<u16> {
    let (channels, has_alpha) = (usize::from(image.color().channel_count()), image.color().has_alpha());
    let pixels = image.as_flat_samples_u16()?.samples.chunks(channels);
    pixels.flat_map(|pixel| &pixel[..channels - usize::from(has_alpha)]).copied().max()
}

impl Picture {
    /// `white` is the value that means full brightness, if the picture has 16 bits.
    pub fn new(image: &DynamicImage, white: u16) -> Self {
        let shape = Shape { width: image.width() as usize, height: image.height() as usize };
        let channels = usize::from(image.color().channel_count());
        let Some(deep) = image.as_flat_samples_u16() else {
            return Self::from_samples(image.as_bytes(), channels, shape);
        };
        let narrow = |(index, &sample): (usize, &u16)| {
            let is_opacity = image.color().has_alpha() && index % channels == channels - 1;
            let full = u32::from(if is_opacity { u16::MAX } else { white });
            (if full == 1 { 255 * u32::from(sample) } else { 256 * u32::from(sample) / (full + 1) }) as u8
        };
        Self::from_samples(&deep.samples.iter().enumerate().map(narrow).collect::<Vec<_>>(), channels, shape)
    }

    fn from_samples(samples: &[u8], channels: usize, shape: Shape) -> Self {
        let pixels = samples.chunks_exact(channels);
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

    /// Strokes of one colour on nothing are ink, whether black or white. So are light strokes that fade into a black
    /// which was made transparent. Anything else is laid on white paper.
    fn apply_opacity(&mut self, opacity: Vec<u8>) {
        let levels_where = |is_solid: bool| {
            let pixels = self.levels.iter().zip(&opacity);
            pixels.filter(move |(_, opacity)| (**opacity >= 128) == is_solid).map(|(&level, _)| usize::from(level))
        };
        let (solid, clear) = (levels_where(true), levels_where(false));
        let (solid_count, clear_count) = (solid.clone().count(), clear.clone().count());
        let contrast = solid.clone().max().unwrap_or(0) - solid.clone().min().unwrap_or(0);
        let is_on_black =
            clear_count > solid_count && clear.max() == Some(0) && solid.sum::<usize>() > 96 * solid_count;
        let shown = |level: u8, opacity: u8| (u16::from(level) * u16::from(opacity) / 255) as u8;
        let is_one_colour = contrast < 128 && clear_count > 0;
        self.is_cutout = is_one_colour || is_on_black;
        for (level, opacity) in self.levels.iter_mut().zip(opacity) {
            *level = match (is_one_colour, is_on_black) {
                (true, _) => opacity,
                (_, true) => shown(*level, opacity),
                _ => 255 - shown(255 - *level, opacity),
            };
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

    /// The levels at another size. Each new pixel is the mean of those that it covers. A stroke that is thinner
    /// than a new pixel would fade away in that mean, so it counts as if it were a whole pixel wide.
    pub fn scaled(&self, shape: Shape) -> impl Iterator<Item = u8> {
        let border = if self.is_cutout { 0.0 } else { self.light_border() };
        let flip = if border > 0.5 { u8::MAX } else { 0 };
        let shrinking = (self.levels.len() as f32 / shape.pixels() as f32).sqrt();
        let has_strokes = shrinking > 1.0 && !MIXED_BORDER.contains(&border);
        let gain = if has_strokes { shrinking / self.stroke_width(flip) } else { 0.0 };
        let covered = |index: usize, new: usize, old: usize| {
            let [start, end] = [index, index + 1].map(|edge| (edge as u64 * old as u64 / new as u64) as usize);
            start..end.max(start + 1)
        };
        (0..shape.pixels()).map(move |pixel| {
            let xs = covered(pixel % shape.width, shape.width, self.shape.width);
            let ys = covered(pixel / shape.width, shape.height, self.shape.height);
            let count = (xs.len() * ys.len()) as u64;
            let levels = ys.flat_map(|y| &self.levels[y * self.shape.width..][xs.clone()]);
            let mean = ((levels.clone().map(|&level| u64::from(level)).sum::<u64>() + count / 2) / count) as u8;
            let inked = || levels.filter(|&level| level ^ flip >= 128).count() as f32 / count as f32;
            if gain > 1.0 { (mean ^ flip).max((255.0 * gain * inked()) as u8) ^ flip } else { mean }
        })
    }

    /// A long stroke's area is half of its outline times its width. `flip` turns a level into ink.
    fn stroke_width(&self, flip: u8) -> f32 {
        let is_ink = |level: &u8| level ^ flip >= 128;
        let edges = |step| self.levels.iter().zip(&self.levels[step..]).filter(|(a, b)| is_ink(a) != is_ink(b)).count();
        let area = self.levels.iter().filter(|level| is_ink(level)).count();
        2.0 * area.max(1) as f32 / (edges(1) + edges(self.shape.width)) as f32
    }
}

impl From<ImageError> for Cause {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            ImageError::Unsupported(_) => Self::foreign("a rare variety of picture", Advice::Picture),
            _ => ReadFailure::BadPicture { message: first_line(&error) }.into(),
        }
    }
}
