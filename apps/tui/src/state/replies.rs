//! Handing each task's reply to the screen that waits for it.

use super::app::App;
use super::list::Sequel;
use super::screen::Screen;
use crate::task::Reply;

impl App {
    pub(super) fn receive(&mut self, task: u64, reply: Reply) {
        let shared = &mut self.shared;
        shared.complaints.try_recv().into_iter().for_each(|complaint| shared.tell(complaint));
        if shared.request.take_if(|ticket| ticket.id == task).is_some() {
            return self.hear_of_request(reply);
        }
        if self.seek.as_ref().is_some_and(|seek| seek.awaits(task)) {
            return self.hear_of_seek(reply);
        }
        let Some(index) = self.screens.iter().position(|screen| screen.awaits(task)) else {
            return;
        };
        let is_shown = index + 1 == self.screens.len();
        match &mut self.screens[index] {
            Screen::List(list) => match list.receive(reply, shared) {
                Some(Sequel::OnlyGame) if is_shown => self.choose_row(),
                Some(Sequel::OwnGame(link)) => self.begin_online(link),
                _ => {}
            },
            Screen::Play(play) => {
                play.receive(task, reply, shared);
                // Nobody can play two games against the clock.
                if play.goes_on_unattended() && play.is_against_the_clock() {
                    self.seek = None;
                }
            }
            Screen::Review(review) => review.receive(reply),
            Screen::Exercise(exercise) => exercise.receive(reply, shared),
            Screen::Editor(_) => {}
        }
    }

    /// Lets time pass on every screen.
    pub(super) fn tick(&mut self) {
        if self.list_stale_at().is_some_and(|at| at <= self.shared.now) {
            self.refresh_what_is_shown();
        }
        for screen in &mut self.screens {
            match screen {
                Screen::Play(play) => play.tick(&mut self.shared),
                Screen::Exercise(exercise) => exercise.tick(self.shared.now),
                _ => {}
            }
        }
    }
}
