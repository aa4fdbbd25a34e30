//! Scripted keys and clicks, on ratatui's test backend and with a clock that the test moves.

mod board;
mod editor;
mod formats;
mod games;
mod house;
mod learning;
mod lobby;
mod online;
mod questions;
mod review;
mod saving;

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position as Cell;
use tempfile::TempDir;
use vorchess_core::{Ruleset, Variant};
use vorchess_engine::Level;
use vorchess_notation::fen;
use vorchess_saves::{AskedRules, Seat, Wishes};

use crate::draw::Surface;
use crate::host::{Pace, perform};
use crate::state::{App, Effect, Input, Screen};
use crate::task::Job;
use crate::{Colors, GameOptions, Look, Options, Start};

const PACE: Pace = Pace { shortest_move_ms: 0, glance_nodes: 500, analysis_nodes: 3000 };
/// 2026-01-01.
const NEW_YEAR: u64 = 1_767_225_600_000;
const ASCII: Look = Look { colors: Colors::None, unicode: false };
const FULL: Look = Look { colors: Colors::True, unicode: true };

struct Rig {
    app: App,
    surface: Surface,
    terminal: Terminal<TestBackend>,
    now: u64,
    home: TempDir,
}

fn options(home: &Path, start: Start) -> Options {
    let mut options = Options::new(home.join("config"), home.join("data"));
    (options.start, options.look, options.seed) = (start, ASCII, Some(1));
    options
}

fn hot_seat(variant: Variant, position: Option<&str>) -> GameOptions {
    GameOptions {
        rules: Ruleset::from(variant).into(),
        position: position.map(|text| fen::parse(variant, text).unwrap()),
        wishes: Wishes { seats: [Some(Seat::Human); 3], level: None, ..Wishes::default() },
        ..GameOptions::default()
    }
}

impl Rig {
    fn new(start: Start) -> Rig {
        Rig::at(TempDir::new().unwrap(), start, NEW_YEAR)
    }

    fn at(home: TempDir, start: Start, now: u64) -> Rig {
        Rig::with(options(home.path(), start), home, now)
    }

    fn with(options: Options, home: TempDir, now: u64) -> Rig {
        let app = App::new(options, now).unwrap();
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut rig = Rig { app, surface: Surface::default(), terminal, now, home };
        rig.draw();
        rig
    }

    fn hot_seat(variant: Variant, position: Option<&str>) -> Rig {
        Rig::new(Start::Play(hot_seat(variant, position)))
    }

    /// Quits, and starts again an hour later.
    fn restart(mut self, start: Start) -> Rig {
        self.app.close();
        Rig::at(self.home, start, self.now + 3_600_000)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn draw(&mut self) -> &Buffer {
        self.terminal.draw(|frame| self.surface.draw(&self.app, frame.buffer_mut())).unwrap();
        self.terminal.backend().buffer()
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Rig {
        self.terminal.backend_mut().resize(width, height);
        self.input(Input::Tick)
    }

    fn look(&mut self, look: Look) -> &mut Rig {
        self.app.look = look;
        self.input(Input::Tick)
    }

    fn input(&mut self, input: Input) -> &mut Rig {
        self.app.update(input, &self.surface, self.now);
        self.draw();
        self
    }

    fn wait(&mut self, millis: u64) -> &mut Rig {
        self.now += millis;
        self.input(Input::Tick)
    }

    /// Does the waiting tasks, and those that they lead to.
    fn work(&mut self) -> &mut Rig {
        while let Some(task) = self.app.shared.tasks.waiting.pop() {
            assert!(!matches!(task.job, Job::Connect { .. }), "a test plays the server itself");
            let (id, replies) = (task.id, RefCell::new(Vec::new()));
            perform(task, PACE, &|reply| replies.borrow_mut().push(reply));
            for reply in replies.take() {
                self.app.update(Input::Reply(id, reply), &self.surface, self.now);
            }
        }
        self.input(Input::Tick)
    }

    fn press(&mut self, key: KeyCode) -> &mut Rig {
        self.input(Input::Terminal(Event::Key(key.into())))
    }

    fn keys(&mut self, keys: &str) -> &mut Rig {
        for key in keys.chars() {
            self.press(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                other => KeyCode::Char(other),
            });
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Rig {
        self.input(Input::Terminal(Event::Paste(text.to_owned())))
    }

    fn play(&mut self, moves: &str) -> &mut Rig {
        for mv in moves.split(' ') {
            self.paste(mv).keys("\n");
            assert!(self.app.prompt.is_none(), "{mv}: {:?}", self.app.shared.notice);
        }
        self
    }

    fn mouse(&mut self, kind: fn(MouseButton) -> MouseEventKind, cell: Cell) -> &mut Rig {
        let (kind, modifiers) = (kind(MouseButton::Left), KeyModifiers::NONE);
        let event = MouseEvent { kind, column: cell.x, row: cell.y, modifiers };
        self.input(Input::Terminal(Event::Mouse(event)))
    }

    fn cell(&self, space: &str) -> Cell {
        self.surface.layout().unwrap().spots[&space.parse().unwrap()].cell
    }

    fn click(&mut self, spaces: &str) -> &mut Rig {
        for space in spaces.split(' ') {
            let cell = self.cell(space);
            self.mouse(MouseEventKind::Down, cell).mouse(MouseEventKind::Up, cell);
        }
        self
    }

    fn drag(&mut self, from: &str, to: &str) -> &mut Rig {
        let (from, to) = (self.cell(from), self.cell(to));
        self.mouse(MouseEventKind::Down, from).mouse(MouseEventKind::Drag, to);
        self.mouse(MouseEventKind::Up, to)
    }

    fn click_text(&mut self, text: &str) -> &mut Rig {
        let screen = self.screen();
        let mut lines = screen.lines().enumerate();
        let found =
            lines.find_map(|(row, line)| Some(Cell::new(line.find(text)? as u16, row as u16)));
        let cell = found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"));
        self.mouse(MouseEventKind::Down, cell).mouse(MouseEventKind::Up, cell)
    }

    fn screen(&mut self) -> String {
        let buffer = self.draw();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        let line =
            |row: &[ratatui::buffer::Cell]| String::from_iter(row.iter().map(|c| c.symbol()));
        rows.map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }

    /// Asserts that the panel or the page says this, however its lines are broken.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Rig {
        let board = self.surface.layout().map(|layout| layout.plan.area).unwrap_or_default();
        let buffer = self.draw();
        let cells = buffer.area.positions().filter(|&cell| !board.contains(cell));
        let said = String::from_iter(cells.map(|cell| buffer[cell].symbol())).replace(' ', "");
        assert!(said.contains(&text.replace(' ', "")), "no {text:?} in\n{}", self.screen());
        self
    }

    fn moves(&self) -> String {
        let view = self.app.play().unwrap().view.as_ref().unwrap();
        Vec::from_iter(view.plies.iter().map(|ply| ply.san.as_str())).join(" ")
    }
}
