//! The bottom of the panel: how things stand, the last answer, and the prompt or the keys.

use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::style::{Style, Stylize};
use vorchess_table::Status;

use super::flow::Flow;
use super::standing;
use crate::state::{App, Play, Prompt, Purpose, Scene, Screen};

const BOLD: Style = Style::new().bold();
const COMPLETION_LINES: usize = 2;
const COMMENT_LINES: usize = 6;

type Keys = &'static [(char, &'static str)];

/// When it is `short` of room, a message takes the place of the state of the game.
pub(super) fn flow(width: u16, app: &App, scene: Option<&Scene>, short: bool) -> Flow {
    let mut flow = Flow::new(width);
    let is_busy = app.shared.notice.is_some() || app.prompt.is_some() || app.question.is_some();
    let board = scene.and_then(|scene| Some((scene, scene.position.as_ref()?)));
    if let Some((scene, position)) = board.filter(|_| !(short && is_busy)) {
        standing::of_screen(&mut flow, app, scene, position);
        if !is_busy {
            standing::describe(&mut flow, app, scene, position);
        }
    }
    if let Some(seek) = &app.seek {
        let text = match &seek.company {
            None => "Looking for a game…".to_owned(),
            Some(Ok(online)) => format!("Looking for a game… {online} online."),
            Some(Err(why)) => format!("Reconnecting: {why}"),
        };
        flow.text(&text, BOLD);
    }
    dialogue(&mut flow, width, app);
    if app.question.is_none() && app.prompt.is_none() {
        if matches!(app.top(), Some(Screen::List(_))) {
            flow.key(KeyCode::Enter, "open");
        }
        for &(key, label) in keys(app) {
            flow.key(Char(key), label);
        }
    }
    flow
}

/// The answer to the user's last action, and any question or prompt.
pub(super) fn dialogue(flow: &mut Flow, width: u16, app: &App) {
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
        typing(flow, prompt, width);
    }
}

fn keys(app: &App) -> Keys {
    match app.top() {
        None if app.menu.section.is_some() => &[('m', "back"), ('?', "help"), ('q', "quit")],
        None => &[('r', "rules"), ('?', "help"), ('q', "quit")],
        Some(Screen::List(list)) if list.may_enter() => {
            &[('g', "enter the tournament"), ('/', "search"), ('m', "back"), ('q', "quit")]
        }
        Some(Screen::List(_)) => &[('/', "search"), ('m', "back"), ('q', "quit")],
        Some(Screen::Play(play)) => keys_of_game(play),
        Some(Screen::Review(_)) => {
            &[('n', "mistake"), ('a', "summary"), (':', "try"), ('m', "back"), ('?', "help")]
        }
        Some(Screen::Exercise(exercise)) if exercise.is_solved() => {
            &[('n', "next"), ('a', "analyse"), ('m', "back"), ('?', "help")]
        }
        Some(Screen::Exercise(_)) => {
            &[(':', "type"), ('t', "hint"), ('n', "skip"), ('m', "back"), ('?', "help")]
        }
        Some(Screen::Editor(_)) => &[
            ('z', "clear"),
            ('u', "undo"),
            ('g', "play"),
            ('a', "analyse"),
            ('m', "back"),
            ('?', "help"),
        ],
    }
}

fn keys_of_game(play: &Play) -> Keys {
    match &play.view {
        Some(view) if view.status == Status::Finished => {
            &[('g', "rematch"), ('a', "analyse"), ('m', "menu"), ('?', "help"), ('q', "quit")]
        }
        Some(_) if play.invitation().is_some() => &[('c', "copy"), ('m', "menu"), ('?', "help")],
        Some(view) if view.can.resign && play.link().is_some() => {
            &[(':', "type"), ('d', "draw"), ('v', "view"), ('r', "rules"), ('?', "help")]
        }
        Some(view) if view.can.resign && view.you.len() > 1 => {
            &[(':', "type"), ('u', "undo"), ('v', "view"), ('r', "rules"), ('?', "help")]
        }
        Some(view) if view.can.resign => &[
            (':', "type"),
            ('u', "undo"),
            ('t', "hint"),
            ('w', "warn"),
            ('r', "rules"),
            ('?', "help"),
        ],
        _ => &[('f', "flip"), ('m', "menu"), ('?', "help")],
    }
}

fn typing(flow: &mut Flow, prompt: &Prompt, width: u16) {
    let title = match prompt.purpose {
        Purpose::Move(_) => "Tab completes",
        Purpose::File => "PGN file",
        Purpose::Link => "Game or tournament",
        Purpose::Search => "Search",
        Purpose::Comment => "Comment",
        Purpose::SaveAs | Purpose::Export => "Save in a new file",
        Purpose::Import => "File to import",
        Purpose::Server => "Server's address",
        Purpose::Name | Purpose::Entrant => "Your name",
        Purpose::Account => "Account's name",
        Purpose::Password(_) => "Password",
    };
    let limit = flow.rule(title).line_count() + COMPLETION_LINES;
    let first = prompt.chosen.map_or(0, |chosen| chosen.saturating_sub(1));
    for (index, completion) in prompt.completions.iter().enumerate().skip(first).take(40) {
        let name = completion.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
        let name = completion[name..].to_owned();
        flow.word(if prompt.chosen == Some(index) { name.reversed() } else { name.dim() }, None);
    }
    flow.truncate(limit);
    let is_secret = matches!(prompt.purpose, Purpose::Password(_));
    let typed = prompt.text.chars().map(|letter| if is_secret { '*' } else { letter });
    let (typed, room) = (Vec::from_iter(typed), usize::from(width) - 2);
    let lines = if prompt.purpose == Purpose::Comment { COMMENT_LINES } else { 1 };
    let mut shown = typed[typed.len().saturating_sub(room * lines)..].chunks(room);
    let mut line = format!(":{}", String::from_iter(shown.next().unwrap_or_default())).bold();
    for more in shown {
        flow.at(0, line, None).end_line();
        line = format!(" {}", String::from_iter(more)).bold();
    }
    let end = line.width() as u16;
    flow.at(0, line, None).at(end, " ".reversed(), None);
}
