//! From SVG to pixels.

use miette::{IntoDiagnostic, Result, miette};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// A square picture `size` pixels across.
pub(super) fn rasterise(svg: &str, size: u16, background: Color) -> Result<Pixmap> {
    let tree = Tree::from_str(svg, &Options::default()).into_diagnostic()?;
    let mut pixmap = Pixmap::new(size.into(), size.into())
        .ok_or_else(|| miette!("a picture cannot be {size} pixels across"))?;
    pixmap.fill(background);
    let scale = f32::from(size) / tree.size().width();
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}
