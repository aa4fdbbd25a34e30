//! Drawing the state. Nothing here changes it.

mod board;
mod canvas;
mod coach;
mod editor;
mod exercise;
mod flow;
mod foot;
mod house;
mod list;
mod menu;
mod pages;
mod play;
mod progress;
mod review;
mod standing;
mod surface;

pub(crate) use surface::Surface;
