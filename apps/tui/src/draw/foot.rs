//! The bottom of the panel: how things stand, the last answer, and the prompt or the keys.

use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::style::{Style, Stylize};
use vorchess_core::{Piece, Square};
use vorchess_table::{OfferKind, Status, View};

use super::flow::Flow;
use super::house;
use crate::state::{App, Play, Prompt, Purpose, Scene, Trouble};

const BOLD: Style = Style::new().bold();
const COMPLETION_LINES: usize = 2;

/// When it is `short` of room, a message takes the place of the state of the game.
pub(super) fn flow(width: u16, app: &App, scene: Option<&Scene>, short: bool) -> Flow {
    let mut flow = Flow::new(width);
    let is_busy = app.shared.notice.is_some() || app.prompt.is_some() || app.question.is_some();
    if let Some(scene) = scene.filter(|_| !(short && is_busy)) {
        let play = app.play.as_ref().filter(|_| app.review.is_none());
        match play.and_then(|play| Some((play, play.view.as_ref()?))) {
            Some((play, view)) => standing(&mut flow, play, view, scene),
            None => turn(&mut flow, scene, None),
        }
        if !is_busy {
            describe(&mut flow, app, scene);
        }
    }
    if let Some(notice) = &app.shared.notice {
        flow.text(notice, BOLD.red());
    }
    if let Some(question) = &app.question {
        flow.text(&question.text, BOLD.red());
        if question.stray_key_at.is_some() {
            flow.text("Press one of these first:", Style::new());
        }
        for (key, label, _) in &question.answers {
            flow.key(Char(*key), label);
        }
        flow.key(KeyCode::Esc, "cancel");
    } else if let Some(prompt) = &app.prompt {
        typing(&mut flow, prompt, width);
    } else {
        for &(key, label) in keys(app) {
            flow.key(Char(key), label);
        }
    }
    flow
}

fn keys(app: &App) -> &'static [(char, &'static str)] {
    let play = app.play.as_ref().and_then(|play| Some((play.view.as_ref()?, play.link())));
    match play {
        _ if app.review.is_some() => &[(':', "try"), ('m', "back"), ('?', "help")],
        None if app.shelf.is_some() => &[('m', "menu"), ('?', "help"), ('q', "quit")],
        None => &[('r', "rules"), ('?', "help"), ('q', "quit")],
        Some((view, _)) if view.status == Status::Finished => {
            &[('g', "rematch"), ('a', "analyse"), ('m', "menu"), ('?', "help"), ('q', "quit")]
        }
        Some((view, _)) if !view.can.resign => &[('f', "flip"), ('m', "menu"), ('?', "help")],
        Some((_, Some(_))) => {
            &[(':', "type"), ('d', "draw"), ('v', "view"), ('r', "rules"), ('?', "help")]
        }
        Some(_) => &[
            (':', "type"),
            ('u', "undo"),
            ('t', "hint"),
            ('v', "view"),
            ('r', "rules"),
            ('?', "help"),
        ],
    }
}

fn standing(flow: &mut Flow, play: &Play, view: &View, scene: &Scene) {
    match (view.status, &view.outcome_text) {
        _ if play.ply() < view.plies.len() => {
            flow.text("An earlier position.", BOLD).key(KeyCode::End, "returns").end_line();
        }
        _ if play.offers_seat() => {
            house::summaries(flow, scene.position.house_rules());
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
        _ => turn(flow, scene, Some(view)),
    }
    if view.first_move_ms.is_some() && view.can.play {
        flow.text("A late first move forfeits the game.", BOLD.red());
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

fn turn(flow: &mut Flow, scene: &Scene, view: Option<&View>) {
    let (position, mover) = (&scene.position, scene.position.turn());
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
fn describe(flow: &mut Flow, app: &App, scene: &Scene) {
    let position = &scene.position;
    let list = |squares: &[Square]| Vec::from_iter(squares.iter().map(Square::to_string)).join(" ");
    let mut facts = Vec::new();
    if !scene.barring.is_empty() {
        facts.push(format!("Vortex barred to {} by {}.", scene.barred, list(&scene.barring)));
    }
    for player in position.players().iter().filter(|&&player| position.is_resting(player)) {
        facts.push(format!("{player}'s portal rests."));
    }
    if scene.route.len() > 2 {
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

fn typing(flow: &mut Flow, prompt: &Prompt, width: u16) {
    let title = match prompt.purpose {
        Purpose::Move => "Tab completes",
        Purpose::File => "PGN file",
        Purpose::Link => "Link to the game",
    };
    let limit = flow.rule(title).line_count() + COMPLETION_LINES;
    let first = prompt.chosen.map_or(0, |chosen| chosen.saturating_sub(1));
    for (index, completion) in prompt.completions.iter().enumerate().skip(first).take(40) {
        let name = completion.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
        let name = completion[name..].to_owned();
        flow.word(if prompt.chosen == Some(index) { name.reversed() } else { name.dim() }, None);
    }
    let hidden = prompt.text.chars().count().saturating_sub(usize::from(width) - 2);
    let line = format!(":{}", String::from_iter(prompt.text.chars().skip(hidden))).bold();
    let end = line.width() as u16;
    flow.truncate(limit).at(0, line, None).at(end, " ".reversed(), None);
}
