//! A board with everything that is pointed out on it.

use vorchess_core::{Move, Player, Position, Setup, Square};
use vorchess_diagram::Shape;
use vorchess_protocol::{MoveView, Space};
use vorchess_study::{ThreatsView, comment_shapes, house_example, threats};

use super::app::App;
use super::editor::Editor;
use super::hint::Hint;
use super::menu::Item;
use super::screen::Screen;

pub(crate) struct Scene {
    /// What stands where.
    pub(crate) setup: Setup,
    /// The same, unless it is being edited.
    pub(crate) position: Option<Position>,
    pub(crate) cursor: Option<Square>,
    pub(crate) selected: Option<Square>,
    pub(crate) targets: Vec<Square>,
    /// The move being considered, or the hint.
    pub(crate) considered: Option<Move>,
    /// Its way, or both ends of a premove.
    pub(crate) route: Vec<Square>,
    pub(crate) arrival: Option<Move>,
    /// Where the last move began and ended, and the portals it went through.
    pub(crate) last_move: Vec<Square>,
    pub(crate) last_route: Vec<Square>,
    /// Kings in check, or what is wrong with a setup.
    pub(crate) checks: Vec<Square>,
    /// The player for whom `barring` keeps the Vortex shut.
    pub(crate) barred: Player,
    pub(crate) barring: Vec<Square>,
    /// While the switch is on. The threat that is pointed at comes first, or else the gravest.
    pub(crate) threats: Option<ThreatsView>,
    /// The way of that threat.
    pub(crate) danger: Vec<Square>,
    pub(crate) hanging: Vec<Square>,
    /// The arrows and circles that a reviewed game has here.
    pub(crate) shapes: Vec<Shape>,
}

fn squares(spaces: &[Space]) -> Vec<Square> {
    spaces.iter().map(|space| space.0).collect()
}

impl App {
    pub(crate) fn scene(&self) -> Scene {
        match (self.top(), self.position()) {
            (Some(Screen::Editor(editor)), _) => self.edited(editor),
            (_, Some(position)) => self.scene_of(position.clone(), None),
            (_, None) => self.behind_the_menu(),
        }
    }

    fn bare(&self, setup: Setup) -> Scene {
        Scene {
            barred: setup.turn,
            setup,
            position: None,
            cursor: self.picker.cursor,
            selected: self.picker.selected,
            targets: Vec::new(),
            considered: None,
            route: Vec::new(),
            arrival: None,
            last_move: Vec::new(),
            last_route: Vec::new(),
            checks: Vec::new(),
            barring: Vec::new(),
            threats: None,
            danger: Vec::new(),
            hanging: Vec::new(),
            shapes: Vec::new(),
        }
    }

    fn edited(&self, editor: &Editor) -> Scene {
        let checks = editor.view.faults.iter().flat_map(|fault| squares(&fault.spaces)).collect();
        Scene { checks, ..self.bare(editor.setup.clone()) }
    }

    fn behind_the_menu(&self) -> Scene {
        let usual = || Position::start(self.shared.preferences.ruleset());
        match (self.menu.current, &self.menu.saved) {
            (Item::Continue, Some(table)) => self.scene_of(table.game().position().clone(), None),
            (Item::Switch(rule), _) if let Some(example) = house_example(rule) => {
                let disputed = Move::new(example.disputed.0, example.disputed.1);
                let shown = Some(disputed).filter(|&mv| example.position.is_legal(mv));
                self.scene_of(example.position, shown)
            }
            _ => self
                .scene_of(self.shared.start_at_odds().ok().flatten().unwrap_or_else(usual), None),
        }
    }

    pub(crate) fn hint(&self) -> Option<&Hint> {
        match self.top()? {
            Screen::Play(play) => play.hint(),
            Screen::Exercise(exercise) => exercise.hint.as_ref().filter(|_| exercise.is_at_rest()),
            _ => None,
        }
    }

    fn scene_of(&self, position: Position, example: Option<Move>) -> Scene {
        let (picker, mut scene) = (&self.picker, self.bare(position.to_setup()));
        let reach = picker.selected.map_or(Vec::new(), |from| position.reach(from));
        let pointed = reach.iter().copied().find(|mv| Some(mv.to) == picker.pointed());
        let typed = self.prompt.as_ref().and_then(|prompt| prompt.meaning(&position));
        let hint = self.hint().filter(|_| picker.selected.is_none());
        scene.considered = typed.or(pointed).or(hint.and_then(Hint::whole_move)).or(example);
        scene.selected =
            (picker.selected.or(scene.considered.map(|mv| mv.from))).or(hint.and_then(Hint::piece));
        scene.targets = reach.iter().chain(&scene.considered).map(|mv| mv.to).collect();
        let route = scene.considered.and_then(|mv| position.route(mv).ok());
        scene.route = route.map_or(Vec::new(), |route| route.squares);
        self.top().and_then(Screen::arrival).iter().for_each(|last| scene.note_last_move(last));
        let in_check = |player: &&Player| !position.checkers(**player).is_empty();
        let checked = position.players().iter().filter(in_check);
        scene.checks = checked.filter_map(|&player| position.king(player)).collect();
        let own = if self.may_move().is_ok() { position.turn() } else { self.viewpoint() };
        scene.barred = own;
        match self.top() {
            Some(Screen::Play(play)) => {
                scene.route.extend(play.premove.iter().flat_map(|mv| [mv.from, mv.to]));
                scene.targets.extend(picker.selected.iter().flat_map(|&at| play.premoves_from(at)));
            }
            Some(Screen::Exercise(exercise)) if let Some(task) = &exercise.standing => {
                scene.barred = task.barred.unwrap_or(own);
                if scene.selected.is_none() && exercise.is_at_rest() {
                    scene.targets.extend(&task.spaces);
                }
            }
            Some(Screen::Review(review)) => {
                let comment = &review.record.notes(review.node).comment;
                scene.shapes = comment_shapes(comment, position.variant());
            }
            _ => {}
        }
        if position.is_in(scene.barred) {
            scene.barring = position.barring(scene.barred);
        }
        if self.shows_threats() && position.is_in(own) {
            scene.note_threats(threats(&position, own), picker.pointed());
        }
        Scene { position: Some(position), ..scene }
    }

    fn shows_threats(&self) -> bool {
        let is_allowed = match self.top() {
            Some(Screen::Play(play)) => play.may_be_coached().is_ok() && !play.is_over(),
            Some(Screen::Review(_)) => true,
            _ => false,
        };
        is_allowed && self.shared.preferences.threats
    }
}

impl Scene {
    fn note_last_move(&mut self, last: &MoveView) {
        (self.arrival, self.last_route) = (Some(last.to_move()), squares(&last.route));
        let portals =
            last.transit.and_then(|at| self.last_route.get(at as usize..=at as usize + 1));
        self.last_move = [portals.unwrap_or_default(), &[last.from.0, last.to.0]].concat();
    }

    fn note_threats(&mut self, mut found: ThreatsView, pointed: Option<Square>) {
        found.threats.sort_by_key(|it| Some(it.from.0) != pointed && Some(it.to.0) != pointed);
        self.danger = found.threats.first().map_or(Vec::new(), |threat| squares(&threat.route));
        self.hanging = found.hanging.iter().map(|man| man.space.0).collect();
        self.threats = Some(found);
    }
}
