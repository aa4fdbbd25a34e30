//! Setting up a position. The study judges it after every change.

use vorchess_core::{Player, Position, Role, Ruleset, Setup, Square};
use vorchess_notation::fen;
use vorchess_protocol::{Color, RoleId, Space, VariantId, colors, house_ids, house_rules};
use vorchess_study::{Edit, EditorRequest, EditorView};

use super::command::Command;
use super::cycle::cycle;
use super::picker::Picker;
use super::shared::Shared;
use crate::error::Error;

/// What touching a space does, unless men are being moved about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Man(Role),
    Portal,
    Eraser,
}

impl Tool {
    /// The one of a capital letter, as in a move.
    pub(super) fn of_letter(letter: char) -> Option<Tool> {
        let role = Role::ALL.into_iter().find(|role| role.letter() == letter);
        role.map(Tool::Man).or((letter == 'V').then_some(Tool::Portal))
    }
}

/// Something that a board does not show, and that can be on or off.
pub(crate) struct Switch {
    pub(crate) label: String,
    pub(crate) is_on: bool,
    flip: Edit,
}

pub(crate) struct Editor {
    pub(crate) view: EditorView,
    pub(crate) setup: Setup,
    pub(crate) tool: Option<Tool>,
    /// Whose men the tool puts.
    pub(crate) army: Player,
    earlier: Vec<EditorView>,
}

impl Editor {
    /// Begins at the `fen`, which may be of another board, or else at the start.
    pub(super) fn new(rules: Ruleset, fen: Option<&str>) -> Result<Editor, vorchess_study::Error> {
        let mut request = EditorRequest::default();
        request.variant = Some(VariantId(rules.variant()));
        (request.house, request.fen) = (house_ids(rules.house_rules()), fen.map(str::to_owned));
        let view = request.answer()?;
        let setup = setup_of(&view)?;
        Ok(Editor { view, setup, tool: None, army: Player::White, earlier: Vec::new() })
    }

    pub(super) fn of(position: &Position) -> Result<Editor, vorchess_study::Error> {
        Editor::new(position.ruleset(), Some(&fen::write(position)))
    }

    pub(super) fn position(&self) -> Result<Position, Error> {
        Position::from_setup(&self.setup).map_err(Error::new)
    }

    /// Makes the `edit` to the `fen`, or to the start.
    fn change(&mut self, fen: Option<String>, edit: Option<Edit>) -> Result<(), Error> {
        let mut request = EditorRequest::default();
        (request.variant, request.house) = (Some(self.view.variant), self.view.house.clone());
        (request.fen, request.edit) = (fen, edit);
        let view = request.answer().map_err(Error::new)?;
        if view != self.view {
            let before = self.show(view)?;
            self.earlier.push(before);
        }
        Ok(())
    }

    /// Gives the view that it replaces.
    fn show(&mut self, view: EditorView) -> Result<EditorView, Error> {
        self.setup = setup_of(&view).map_err(Error::new)?;
        if !self.setup.variant.players().contains(&self.army) {
            self.army = Player::White;
        }
        Ok(std::mem::replace(&mut self.view, view))
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.change(Some(self.view.fen.clone()), Some(edit))
    }

    /// Using a tool where it has just been used takes its man off again.
    fn apply(&mut self, tool: Tool, square: Square) -> Result<(), Error> {
        let (space, color) = (Space(square), Color(self.army));
        let there = self.setup.pieces.get(&square).filter(|piece| piece.owner == self.army);
        self.edit(match tool {
            Tool::Man(role) if there.is_none_or(|piece| piece.role != role) => {
                Edit::Put { space, color, role: Some(RoleId(role)) }
            }
            Tool::Portal => Edit::Put { space, color, role: None },
            _ => Edit::Take { space },
        })
    }

    pub(super) fn touch(&mut self, square: Square, picker: &mut Picker) -> Result<(), Error> {
        let is_taken =
            self.setup.pieces.contains_key(&square) || self.setup.portals.contains_key(&square);
        match (self.tool, picker.selected.take()) {
            (Some(tool), _) => self.apply(tool, square)?,
            (None, Some(from)) => {
                self.edit(Edit::Shift { from: Space(from), to: Space(square) })?;
            }
            (None, None) => picker.selected = Some(square).filter(|_| is_taken),
        }
        Ok(())
    }

    /// Uses a tool under the cursor, or with no cursor takes it up or puts it away.
    pub(super) fn take_tool(&mut self, tool: Tool, picker: &mut Picker) -> Result<(), Error> {
        picker.selected = None;
        match picker.cursor {
            Some(square) => self.apply(tool, square)?,
            None => self.tool = Some(tool).filter(|_| self.tool != Some(tool)),
        }
        Ok(())
    }

    pub(super) fn change_army(&mut self, steps: isize) {
        self.army = cycle(self.setup.variant.players(), self.army, steps);
    }

    /// Takes a FEN, or men to put such as `Ke1 d4`.
    pub(super) fn obey(&mut self, text: &str) -> Result<(), Error> {
        if text.contains('/') {
            return self.change(Some(text.to_owned()), None);
        }
        let read = |word: &str| {
            let tool = word.chars().next().and_then(Tool::of_letter);
            let square = word[usize::from(tool.is_some())..].parse::<Square>().ok()?;
            Some((tool.unwrap_or(Tool::Man(Role::Pawn)), square))
        };
        let men: Option<Vec<_>> = text.split_whitespace().map(read).collect();
        let men = men.ok_or(Error::new("type a FEN, or men to put, such as Ke1 Nc3 d4"))?;
        men.into_iter().try_for_each(|(tool, square)| self.apply(tool, square))
    }

    pub(crate) fn switches(&self) -> Vec<Switch> {
        let view = &self.view;
        let castling = view.possible_castling.iter().map(|right| {
            let (is_on, rights) = toggled(&view.castling, right);
            let label =
                format!("{} {}", right.color.0, if right.kingside { "O-O" } else { "O-O-O" });
            Switch { label, is_on, flip: Edit::Castling { rights } }
        });
        let resting = Vec::from_iter(self.setup.resting.iter().copied().map(Color));
        let rests = view.possible_resting.iter().map(|color| {
            let (is_on, players) = toggled(&resting, color);
            let label = format!("{}'s portal rests", color.0);
            Switch { label, is_on, flip: Edit::Resting { players } }
        });
        let en_passant = view.possible_en_passant.iter().map(|&space| {
            let (label, is_on) =
                (format!("En passant {}", space.0), view.en_passant == Some(space));
            Switch { label, is_on, flip: Edit::EnPassant { space: (!is_on).then_some(space) } }
        });
        castling.chain(rests).chain(en_passant).take(9).collect()
    }

    pub(super) fn flip_switch(&mut self, index: usize) -> Result<(), Error> {
        self.switches().into_iter().nth(index).map_or(Ok(()), |switch| self.edit(switch.flip))
    }

    pub(super) fn run(&mut self, command: Command, picker: &mut Picker, shared: &mut Shared) {
        picker.selected = None;
        let done = match command {
            Command::Erase => self.take_tool(Tool::Eraser, picker),
            Command::Turn => {
                self.edit(Edit::Turn { color: Color(cycle(&self.setup.order, self.setup.turn, 1)) })
            }
            Command::Order => self.change_order(),
            Command::Clear => self.edit(Edit::Clear),
            Command::Next => self.change(None, None),
            Command::Undo => match self.earlier.pop() {
                Some(view) => self.show(view).map(drop),
                None => Err(Error::new("nothing has been changed.")),
            },
            _ => Ok(()),
        };
        shared.report(done);
    }

    /// Goes through the orders of three, or with a king missing puts that player out.
    fn change_order(&mut self) -> Result<(), Error> {
        if self.setup.variant.players().len() < 3 {
            return Err(Error::new("only three players have an order to choose."));
        }
        let mut kings = self.setup.pieces.values().filter(|piece| piece.role == Role::King);
        let kings = Vec::from_iter(kings.by_ref().map(|king| king.owner));
        let is_in = |player: &Player| kings.len() != 2 || kings.contains(player);
        let mut orders = Vec::new();
        for order in Player::ORDERS.map(|order| Vec::from_iter(order.into_iter().filter(is_in))) {
            if !orders.contains(&order) {
                orders.push(order);
            }
        }
        let next =
            orders.iter().position(|order| *order == self.setup.order).map_or(0, |at| at + 1);
        self.edit(Edit::Order { players: colors(&orders[next % orders.len()]) })
    }
}

fn setup_of(view: &EditorView) -> Result<Setup, vorchess_study::Error> {
    let mut setup = fen::parse_setup(view.variant.0, &view.fen)?;
    setup.house_rules = house_rules(&view.house);
    Ok(setup)
}

/// Whether `item` is among `all`, and the list in which that is the other way.
fn toggled<T: Clone + PartialEq>(all: &[T], item: &T) -> (bool, Vec<T>) {
    let is_in = all.contains(item);
    let others = all.iter().filter(|&other| other != item);
    (is_in, others.chain((!is_in).then_some(item)).cloned().collect())
}
