//! From SVG to pixels.

use std::sync::{Arc, LazyLock};

use miette::{IntoDiagnostic, Result, bail, ensure, miette};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Family, Query};
use resvg::usvg::{Group, Node, Options, Tree};
use vorchess_diagram::Geometry;

/// Those of this computer. Only a caption needs them.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let usual = fonts.query(&Query { families: &[Family::SansSerif], ..Query::default() });
    let any = fonts.faces().find_map(|face| Some(face.families.first()?.0.clone()));
    if let (None, Some(family)) = (usual, any) {
        fonts.set_sans_serif_family(family);
    }
    Arc::new(fonts)
});

/// A picture `width` pixels across.
pub(super) fn rasterise(svg: &str, width: u16, background: Color) -> Result<Pixmap> {
    let mut options = Options::default();
    if svg.contains("<text") {
        ensure!(!FONTS.is_empty(), "a caption needs a font, and none is installed: write an SVG");
        options.fontdb = Arc::clone(&FONTS);
    }
    let tree = Tree::from_str(svg, &options).into_diagnostic()?;
    if let Some(letter) = missing_letter(tree.root()) {
        bail!("no installed font has the caption's {letter:?}: install one, or write an SVG");
    }
    let scale = f32::from(width) / tree.size().width();
    let mut pixmap = Pixmap::new(width.into(), (tree.size().height() * scale).round() as u32)
        .ok_or_else(|| miette!("a picture cannot be {width} pixels across"))?;
    pixmap.fill(background);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(pixmap)
}

fn missing_letter(group: &Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        Node::Group(inner) => missing_letter(inner),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.find(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.as_str())
        }
        _ => None,
    })
}

/// The SVG with a size of its own, `width` pixels across.
pub(super) fn with_width(svg: &str, width: u16) -> String {
    let view = svg.split_once("viewBox=\"").and_then(|(_, rest)| rest.split_once('"'));
    let units = view.and_then(|(view, _)| view.rsplit(' ').next()?.parse().ok());
    let height = (f64::from(width) * units.unwrap_or(Geometry::SIZE) / Geometry::SIZE).round();
    svg.replacen("<svg ", &format!("<svg width=\"{width}\" height=\"{height}\" "), 1)
}
