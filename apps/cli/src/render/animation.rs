//! An animated GIF. Each frame holds only the pixels that changed, so a long game stays small.

use std::cmp::Reverse;
use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use miette::{IntoDiagnostic, Result};
use resvg::tiny_skia::Pixmap;

type Rgb = [u8; 3];

/// The palette entry that lets the frame before show through.
const UNCHANGED: u8 = 0;

pub(super) struct Animation {
    encoder: Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    shown: Vec<Rgb>,
}

impl Animation {
    pub(super) fn fitting(picture: &Pixmap) -> Result<Animation> {
        let [width, height] = [picture.width(), picture.height()].map(|side| side as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).into_diagnostic()?;
        encoder.set_repeat(Repeat::Infinite).into_diagnostic()?;
        Ok(Animation { encoder, width, height, shown: Vec::new() })
    }

    /// Adds an opaque picture.
    pub(super) fn push(&mut self, picture: &Pixmap, centiseconds: u16) -> Result<()> {
        let pixels: Vec<Rgb> =
            picture.pixels().iter().map(|p| [p.red(), p.green(), p.blue()]).collect();
        let changes: Vec<Option<Rgb>> = (pixels.iter().enumerate())
            .map(|(at, pixel)| (self.shown.get(at) != Some(pixel)).then_some(*pixel))
            .collect();
        let palette = palette(changes.iter().flatten());
        let mut known = HashMap::new();
        let mut entry = |color| *known.entry(color).or_insert_with(|| nearest(&palette, color));
        let frame = Frame {
            width: self.width,
            height: self.height,
            delay: centiseconds,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.iter().map(|change| change.map_or(UNCHANGED, &mut entry)).collect(),
            palette: Some(palette.concat()),
            ..Frame::default()
        };
        self.shown = pixels;
        self.encoder.write_frame(&frame).into_diagnostic()
    }

    pub(super) fn finish(self) -> Result<Vec<u8>> {
        self.encoder.into_inner().into_diagnostic()
    }
}

/// The commonest colours, one of each close family. A general quantiser would shift the board's
/// flat colours from frame to frame and leave ghosts where pieces stood; this keeps them exact.
fn palette<'a>(pixels: impl Iterator<Item = &'a Rgb>) -> Vec<Rgb> {
    let mut counts = HashMap::<Rgb, u32>::new();
    for &pixel in pixels {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colors: Vec<Rgb> = counts.keys().copied().collect();
    colors.sort_by_key(|color| (Reverse(counts[color]), *color));
    let mut palette = vec![Rgb::default()];
    for color in colors {
        if palette.len() < 256 && palette[1..].iter().all(|&taken| distance(taken, color) > 60) {
            palette.push(color);
        }
    }
    palette
}

fn nearest(palette: &[Rgb], color: Rgb) -> u8 {
    let entries = (0..=u8::MAX).zip(palette).filter(|&(index, _)| index != UNCHANGED);
    entries.min_by_key(|&(_, &entry)| distance(entry, color)).map_or(UNCHANGED, |(index, _)| index)
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
