//! Playing with no editor around the game.

use crate::run::GameScale;
use crate::tabs::Tab;
use crate::{Editor, Keystroke};

impl Editor {
    /// From now on, the game fills the stage, and nothing looks into its runs or edits them.
    pub fn become_player(&mut self) {
        (self.is_player, self.game_scale, self.tab) = (true, GameScale::Fit, Tab::Game);
    }

    /// The game has every key, Escape too, but the browser keeps its shortcuts.
    pub(crate) fn player_key(&mut self, stroke: &Keystroke) -> bool {
        (!stroke.ctrl || stroke.key == "Control") && self.is_game_listening() && self.game_key(&stroke.code, true)
    }

    /// A game that others have joined is not held for one person's sake.
    pub fn set_held(&mut self, is_held: bool) {
        let may_change = |link: &super::Link| link.is_host() && (!is_held || link.guests == 0);
        if self.run.as_ref().is_some_and(|run| run.is_held != is_held && may_change(&run.link)) {
            self.toggle_hold();
        }
    }
}
