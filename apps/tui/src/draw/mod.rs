//! Drawing the state. Nothing here changes it.

mod board;
mod canvas;
mod flow;
mod foot;
mod house;
mod menu;
mod pages;
mod play;
mod review;
mod surface;

pub(crate) use surface::Surface;
