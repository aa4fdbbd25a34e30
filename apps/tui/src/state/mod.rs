//! The app's state, and how input changes it.

mod actions;
mod app;
mod clocks;
mod command;
mod connection;
mod cycle;
mod input;
mod local;
mod menu;
mod menu_actions;
mod picker;
mod play;
mod prompt;
mod question;
mod review;
mod scene;
mod shared;
mod shelf;

pub(crate) use app::{App, Page};
pub(crate) use command::COMMANDS;
pub(crate) use connection::Trouble;
pub(crate) use input::{Click, Input, Screen};
pub(crate) use menu::Item;
pub(crate) use play::Play;
pub(crate) use prompt::{Prompt, Purpose};
pub(crate) use review::{Review, Token};
pub(crate) use scene::Scene;
pub(crate) use shelf::Shelf;
