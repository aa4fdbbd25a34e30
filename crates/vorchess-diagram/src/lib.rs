#![doc = include_str!("../README.md")]

mod diagram;
mod geometry;
mod shape;
mod subject;
mod svg;
mod text;

pub use diagram::Diagram;
pub use geometry::{Geometry, Label, Point, Space};
pub use shape::{Brush, ParseShapeError, Shape};
pub use svg::sprite;
pub use text::TextStyle;
