//! How a game stands, and what the board's signs say, in words.

use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::style::Style;
use vorchess_core::{Piece, Position, Square};
use vorchess_table::{OfferKind, Status, View};

use super::flow::Flow;
use super::house;
use crate::state::{App, Play, Scene, Screen, Trouble};

const BOLD: Style = Style::new().bold();

pub(super) fn of_screen(flow: &mut Flow, app: &App, scene: &Scene, position: &Position) {
    match app.top() {
        Some(Screen::Play(play)) if let Some(view) = &play.view => {
            of_game(flow, play, view, scene, position);
            absences(flow, play, app.shared.now);
        }
        Some(Screen::Exercise(exercise))
            if exercise.is_solved() && position.outcome().is_none() => {}
        _ => turn(flow, scene, position, None),
    }
}

fn absences(flow: &mut Flow, play: &Play, now: u64) {
    for player in play.absent() {
        flow.text(&format!("{player} is away."), Style::new());
    }
    match play.claim_in_ms(now) {
        Some(0) => _ = flow.key(Char('o'), "claim the game").end_line(),
        Some(left) => {
            _ = flow.text(&format!("You may claim in {} s.", left.div_ceil(1000)), Style::new());
        }
        None => {}
    }
}

fn of_game(flow: &mut Flow, play: &Play, view: &View, scene: &Scene, position: &Position) {
    match (view.status, &view.outcome_text) {
        _ if play.ply() < view.plies.len() => {
            flow.text("An earlier position.", BOLD).key(KeyCode::End, "returns").end_line();
        }
        _ if play.offers_seat() => {
            house::summaries(flow, position.house_rules());
            flow.text("Play under these house rules?", BOLD.red());
            flow.key(Char('y'), "take a seat").key(Char('n'), "watch").end_line();
        }
        (Status::Waiting, _) => {
            flow.text("Waiting for players. Send them the link below.", BOLD);
            flow.text("Hold Shift to select it.", Style::new());
        }
        (Status::Aborted, _) => _ = flow.text("The game was called off.", BOLD),
        (_, Some(result)) => _ = flow.text(&format!("{result}."), BOLD.reversed()),
        _ if let Some(san) = play.sending() => _ = flow.text(&format!("Sending {san}…"), BOLD),
        // Whose move it is cannot be known.
        _ if play.trouble().is_some() => {}
        _ => turn(flow, scene, position, Some(view)),
    }
    if view.first_move_ms.is_some() && view.can.play {
        flow.text("A late first move forfeits the game.", BOLD.red());
    } else if view.call_off_ms.is_some() && view.can.play {
        flow.text("A late first move calls the game off.", BOLD.red());
    }
    if let Some(mv) = play.premove {
        flow.text(&format!("Premove: {}-{}", mv.from, mv.to), Style::new());
        flow.key(KeyCode::Esc, "cancel").end_line();
    }
    for offer in &view.offers {
        let what = match offer.offer {
            OfferKind::Takeback => "asks for a takeback".to_owned(),
            other => format!("offers a {other}"),
        };
        flow.text(&format!("{} {what}.", offer.by.0), BOLD.red());
        if offer.yours_to_answer {
            flow.key(Char('y'), "accept").key(Char('n'), "decline").end_line();
        }
    }
    if let Some(trouble) = play.trouble() {
        flow.text(&trouble_text(trouble), BOLD.red());
    }
}

pub(super) fn trouble_text(trouble: &Trouble) -> String {
    match trouble {
        Trouble::Stalled => "The server is not answering.".to_owned(),
        Trouble::Interrupted(why) => format!("Reconnecting: {why}"),
        Trouble::Failed(why) => format!("Not connected: {why}"),
        Trouble::Unreadable => "The server sent a game that this version cannot read.".to_owned(),
    }
}

fn turn(flow: &mut Flow, scene: &Scene, position: &Position, view: Option<&View>) {
    let mover = position.turn();
    let seats = view.map_or(&[][..], |view| &view.seats);
    let is_computer = seats.iter().any(|seat| seat.color.0 == mover && seat.level.is_some());
    let mut text = match position.outcome() {
        Some(outcome) => {
            flow.text(&format!("{outcome}."), BOLD);
            return;
        }
        None if view.is_some_and(|view| view.can.play && view.you.len() == 1) => {
            "Your move.".into()
        }
        None if is_computer => format!("{mover} is thinking…"),
        None => format!("{mover} to move."),
    };
    for king in scene.checks.iter().filter_map(|&square| position.piece_at(square)) {
        text += &if king.owner == mover {
            " Check!".to_owned()
        } else {
            format!(" {} is in check.", king.owner)
        };
    }
    flow.text(&text, BOLD);
}

/// The space being pointed at, and what the board's signs say.
pub(super) fn describe(flow: &mut Flow, app: &App, scene: &Scene, position: &Position) {
    let list = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string)).join(" ");
    let mut facts = Vec::new();
    if !scene.barring.is_empty() {
        facts.push(format!("Vortex barred to {} by {}.", scene.barred, list(&scene.barring)));
    }
    for player in position.players().iter().filter(|&&player| position.is_resting(player)) {
        facts.push(format!("{player}'s portal rests."));
    }
    if scene.considered.is_some() && scene.route.len() > 2 {
        facts.push(format!("Route: {}", list(&scene.route)));
    } else if let Some(square) = app.picker.pointed().filter(|&at| position.variant().contains(at))
    {
        let what = match (position.piece_at(square), position.portal_at(square)) {
            (Some(Piece { owner, role }), _) if position.is_in(owner) => {
                format!("{owner}'s {role}")
            }
            (Some(Piece { role, .. }), _) => format!("dead {role}"),
            (_, Some(owner)) => format!("{owner}'s portal"),
            _ if square.is_vortex() => "the Vortex".to_owned(),
            _ if position.variant().is_castle(square) => "in the Castle".to_owned(),
            _ => String::new(),
        };
        facts.push(format!("{square} {what}"));
    }
    for fact in facts {
        flow.text(&fact, Style::new());
    }
}
