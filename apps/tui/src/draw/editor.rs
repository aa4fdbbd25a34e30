//! The panel of the position editor.

use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::style::Style;
use ratatui::text::Span;
use vorchess_core::Role;

use super::canvas::{Canvas, Panel};
use super::flow::Flow;
use super::{board, foot, house};
use crate::state::{App, Click, Editor, Tool};

pub(super) fn draw(canvas: &mut Canvas, panel: Panel, app: &App, editor: &Editor) {
    let mut flow = Flow::new(panel.main.width);
    flow.text(&format!("Set up {}", editor.setup.variant.name()), Style::new().bold());
    house::names(&mut flow, editor.setup.house_rules);
    tools(&mut flow, app, editor);
    let rest = canvas.at_bottom(panel.main, &foot::flow(panel.main.width, app, None, true));
    let rest = canvas.at_top(rest, &flow);
    let area = panel.list.unwrap_or(rest);
    canvas.at_top(area, &facts(area.width, editor));
}

fn tools(flow: &mut Flow, app: &App, editor: &Editor) {
    flow.at(0, board::emblem(editor.army, app.look, app.shared.preferences.pieces), None);
    flow.key(KeyCode::Tab, &format!("{}'s men", editor.army)).end_line();
    let men = Role::ALL.into_iter().rev().map(|role| (role.letter(), Tool::Man(role)));
    let portal = editor.setup.variant.has_portals().then_some(('V', Tool::Portal));
    for (index, (key, tool)) in men.chain(portal).chain([('x', Tool::Eraser)]).enumerate() {
        let style = if editor.tool == Some(tool) { Style::new().reversed() } else { Style::new() };
        let button = Span::styled(format!(" {key} "), style.bold());
        flow.at(3 * index as u16, button, Some(Click::Key(Char(key))));
    }
    let advice = match (editor.tool, app.picker.cursor) {
        (Some(Tool::Eraser), _) => "Click men to take them off; Esc stops.",
        (Some(_), _) => "Click spaces to put it there; Esc stops.",
        (None, Some(_)) => "A capital puts that man here, and x erases.",
        (None, None) => "Choose a man to put, or move the men about.",
    };
    flow.text(advice, Style::new().dim());
}

/// What the board does not show, and what is wrong with it.
fn facts(width: u16, editor: &Editor) -> Flow {
    let (mut flow, setup) = (Flow::new(width), &editor.setup);
    flow.rule("").key(Char('t'), &format!("{} to move", setup.turn)).end_line();
    if setup.variant.players().len() > 2 {
        let order = Vec::from_iter(setup.order.iter().map(ToString::to_string));
        flow.key(Char('o'), &order.join(", ")).end_line();
    }
    for (digit, switch) in ('1'..='9').zip(editor.switches()) {
        let mark = if switch.is_on { 'x' } else { ' ' };
        flow.key(Char(digit), &format!("[{mark}] {}", switch.label)).end_line();
    }
    for fault in &editor.view.faults {
        flow.text(&fault.message, Style::new().bold().red());
    }
    if let Some(result) = &editor.view.outcome_text {
        flow.text(&format!("{result}."), Style::new().bold());
    }
    flow
}
