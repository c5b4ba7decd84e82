//! A model that has only seen centred digits of one size knows no others, so a drawing is treated as MNIST's were.

use std::ops::Range;

pub const DIGIT_SIDE: usize = 28;
const BOX_SIDE: usize = 20;

/// Scales the ink of a square picture of grey levels to fit a 20 × 20 box, keeping its proportions, and moves its
/// centre of mass to the middle of a 28 × 28 field. Gives a 0 or a 1 for each pixel, thresholded at half.
pub fn as_mnist_digit(levels: &[u8], side: usize) -> Vec<u8> {
    let mut digit = vec![0; DIGIT_SIDE * DIGIT_SIDE];
    let Some((columns, lines)) = bounds(levels, side) else { return digit };
    // Measured in twentieths of the drawing's pixels, each pixel of the box is `longest` wide, and all sums are whole.
    let longest = columns.len().max(lines.len());
    let mut boxed = [[0_u64; BOX_SIDE]; BOX_SIDE];
    for at in (0..levels.len()).filter(|&at| levels[at] > 0) {
        for (y, height) in overlaps(at / side - lines.start, longest) {
            for (x, width) in overlaps(at % side - columns.start, longest) {
                boxed[y][x] += u64::from(levels[at]) * (width * height) as u64;
            }
        }
    }
    let left = centring_shift(|x| boxed.iter().map(|line| line[x]).sum());
    let top = centring_shift(|y| boxed[y].iter().sum());
    for (y, line) in boxed.iter().enumerate() {
        for (x, &ink) in line.iter().enumerate().filter(|&(_, &ink)| ink > 0) {
            digit[(top + y) * DIGIT_SIDE + left + x] = u8::from(ink >= 128 * (longest * longest) as u64);
        }
    }
    digit
}

/// The same for the line that the middle of a pen has followed, which is the non-zero pixels of `path`. The line is
/// scaled first and given its thickness afterwards, or a small digit would be enlarged into a blot.
pub fn path_as_mnist_digit(path: &[u8], side: usize) -> Vec<u8> {
    const FINE_SIDE: usize = 5 * BOX_SIDE;
    // Strokes are then 2.6 pixels thick, as MNIST's typically are.
    const RADIUS: f32 = 6.5;
    let mut fine = vec![0; FINE_SIDE * FINE_SIDE];
    if let Some((columns, lines)) = bounds(path, side) {
        let zoom = (FINE_SIDE as f32 - 2.0 * RADIUS) / (columns.len().max(lines.len()) - 1).max(1) as f32;
        let scaled = |place: usize| RADIUS + zoom * place as f32;
        let around = |middle: f32| (middle - RADIUS) as usize..FINE_SIDE.min((middle + RADIUS) as usize + 1);
        for at in (0..path.len()).filter(|&at| path[at] > 0) {
            let (x, y) = (scaled(at % side - columns.start), scaled(at / side - lines.start));
            for (line, column) in around(y).flat_map(|line| around(x).map(move |column| (line, column))) {
                if (column as f32 + 0.5 - x).powi(2) + (line as f32 + 0.5 - y).powi(2) <= RADIUS * RADIUS {
                    fine[line * FINE_SIDE + column] = u8::MAX;
                }
            }
        }
    }
    as_mnist_digit(&fine, FINE_SIDE)
}

/// The columns and the lines that the ink spans, if there is any.
fn bounds(levels: &[u8], side: usize) -> Option<(Range<usize>, Range<usize>)> {
    let inked = || (0..levels.len()).filter(|&at| levels[at] > 0);
    Some((span(inked().map(|at| at % side))?, span(inked().map(|at| at / side))?))
}

fn span(places: impl Iterator<Item = usize> + Clone) -> Option<Range<usize>> {
    Some(places.clone().min()?..places.max()? + 1)
}

/// Along one axis, the box's pixels that one pixel of the drawing covers, and by how much.
fn overlaps(place: usize, longest: usize) -> impl Iterator<Item = (usize, usize)> {
    let (from, to) = (place * BOX_SIDE, (place + 1) * BOX_SIDE);
    (from / longest..to.div_ceil(longest))
        .map(move |pixel| (pixel, to.min((pixel + 1) * longest) - from.max(pixel * longest)))
}

/// The whole shift that brings the centre of mass nearest to pixel 14, as in MNIST, without pushing ink off the field.
fn centring_shift(ink_at: impl Fn(usize) -> u64) -> usize {
    let (mut mass, mut moment, mut end) = (0, 0, 0);
    for place in (0..BOX_SIDE).filter(|&place| ink_at(place) > 0) {
        (mass, moment, end) = (mass + ink_at(place), moment + ink_at(place) * place as u64, place + 1);
    }
    let centre = ((2 * moment + mass) / (2 * mass)) as usize;
    (DIGIT_SIDE / 2).saturating_sub(centre).min(DIGIT_SIDE - end)
}
