//! Playing: the editor's end of a session.

use crate::console::{Level, Notice};
use crate::popup::MenuItem;
use crate::tabs::Tab;
use crate::{Command, Editor, Effect};
use pinwheel_draw::{Camera, DeltaDecoder, DrawList, Playback};
use pinwheel_geometry::DVec2;
use pinwheel_model::types::settings;
use pinwheel_model::{Asset, Code, Error, Key};
use pinwheel_proto::{
    Clock, Frame, Input, PlayInput, PlayReply, PlayRequest, PlayStart, input, play_reply, play_request,
};
use std::{collections::BTreeSet, sync::Arc};

const SCALE_STEPS_PERCENT: [u32; 10] = [25, 50, 75, 100, 150, 200, 300, 400, 500, 600];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameScale {
    /// The largest step that fits.
    Auto,
    Fit,
    Percent(u32),
}

impl GameScale {
    pub fn label(self) -> String {
        match self {
            Self::Auto => "Auto".into(),
            Self::Fit => "Fit".into(),
            Self::Percent(percent) => format!("{percent} %"),
        }
    }

    /// CSS pixels for each pixel of the camera's picture.
    pub fn factor(self, camera: &Camera, room: DVec2) -> f64 {
        let fit = (room / camera.size.as_dvec2()).min_element();
        match self {
            Self::Percent(percent) => f64::from(percent) / 100.0,
            Self::Auto => SCALE_STEPS_PERCENT
                .iter()
                .map(|&percent| f64::from(percent) / 100.0)
                .rfind(|&step| step <= fit)
                .unwrap_or(fit),
            Self::Fit => fit,
        }
    }
}

#[derive(Default)]
pub struct Run {
    pub session: Option<String>,
    pub tick: u64,
    pub is_held: bool,
    /// The sequence numbers of the last input sent, and of the last that the session confirmed.
    pub sent: u64,
    pub acknowledged: u64,
    decoder: DeltaDecoder,
    playback: Playback,
    keys: BTreeSet<Key>,
    came_from: Option<Tab>,
}

impl Editor {
    fn scene_to_play(&self) -> Option<&Asset> {
        let from_active = self.project.setting(settings::PLAY_FROM).text() == "activeScene";
        if from_active { self.active_scene() } else { self.project.start_scene() }
    }

    /// Runs the document as it is here, saved or not.
    pub(crate) fn play(&mut self) {
        let start = PlayStart {
            document_json: self.project.to_json(),
            scene_id: self.scene_to_play().map(|scene| scene.id.to_string()),
            seed: if self.manual_clock { 0 } else { self.console.now_ms as u64 },
            clock: if self.manual_clock { Clock::Manual } else { Clock::Realtime }.into(),
        };
        self.run = Some(Run { came_from: Some(self.tab.clone()), ..Run::default() });
        self.console.notice = None;
        self.effects.push(Effect::Connect);
        self.send(play_request::Kind::Start(start));
        self.show_tab(Tab::Game);
    }

    pub(crate) fn stop(&mut self) {
        let Some(run) = self.run.take() else { return };
        self.effects.push(Effect::Disconnect);
        self.console.notice.take_if(|notice| !notice.is_problem);
        if self.tab == Tab::Game {
            self.show_tab(run.came_from.filter(|tab| self.tabs().contains(tab)).unwrap_or(Tab::Scene));
        }
    }

    pub(crate) fn toggle_hold(&mut self) {
        self.release_game_keys();
        let Some(run) = &mut self.run else { return };
        run.is_held ^= true;
        let request = play_request::Kind::Hold(run.is_held);
        self.send(request);
    }

    fn send(&mut self, kind: play_request::Kind) {
        self.effects.push(Effect::Send(PlayRequest { kind: Some(kind) }));
    }

    fn send_input(&mut self, kind: input::Kind, value: f64) {
        let Some(run) = &mut self.run else { return };
        run.sent += 1;
        let input = PlayInput { sequence: run.sent, input: Some(Input { kind: Some(kind), value, player: 0 }) };
        self.send(play_request::Kind::Input(input));
    }

    pub(crate) fn is_game_listening(&self) -> bool {
        self.tab == Tab::Game && self.run.is_some()
    }

    /// Answers whether the key is the game's. A repeat is, but is not sent.
    pub(crate) fn game_key(&mut self, code: &str, down: bool) -> bool {
        let (Some(run), Ok(key)) = (&mut self.run, Key::parse(code)) else { return false };
        let has_changed = if down { !run.is_held && run.keys.insert(key) } else { run.keys.remove(&key) };
        if has_changed {
            self.send_input(input::Kind::Key(key.name().into()), down.into());
        }
        // The browser keeps reload, full screen and its developer tools.
        (down || has_changed) && !matches!(code, "F5" | "F11" | "F12")
    }

    pub(crate) fn release_game_keys(&mut self) {
        for key in self.run.as_ref().map(|run| run.keys.clone()).unwrap_or_default() {
            self.game_key(key.name(), false);
        }
    }

    /// `share` runs from 0 to 1 across the picture.
    pub fn game_pointer(&mut self, share: DVec2) {
        if let Some(camera) = self.run.as_ref().filter(|run| !run.is_held).and_then(|run| run.decoder.list().camera) {
            let [x, y] = (share * camera.size.as_dvec2()).to_array();
            self.send_input(input::Kind::Pointer(pinwheel_proto::Pointer { x, y }), 0.0);
        }
    }

    pub fn receive(&mut self, reply: PlayReply, now_ms: f64) {
        let Some(run) = &mut self.run else { return };
        match reply.kind {
            Some(play_reply::Kind::Started(session)) => run.session = Some(session),
            Some(play_reply::Kind::Frame(frame)) => self.receive_frame(frame, now_ms),
            Some(play_reply::Kind::Error(error)) if run.session.is_none() => self.fail(&from_wire(error)),
            Some(play_reply::Kind::Error(error)) => self.console.report(&from_wire(error)),
            None => {}
        }
    }

    fn receive_frame(&mut self, frame: Frame, now_ms: f64) {
        let Some(run) = &mut self.run else { return };
        for line in frame.console {
            self.console.print(if line.code.is_some() { Level::Warning } else { Level::Log }, line.code, line.text);
        }
        (run.tick, run.acknowledged) = (frame.tick, frame.acknowledged);
        match (frame.error, run.decoder.decode(frame.draw.unwrap_or_default())) {
            (Some(error), _) => self.fail(&from_wire(error)),
            (None, Err(error)) => self.fail(&error),
            (None, _) if frame.ended => self.stop(),
            (None, Ok(list)) if frame.held || self.manual_clock => run.playback.cut_to(frame.tick, list),
            (None, Ok(list)) => run.playback.push(frame.tick, list, now_ms),
        }
    }

    fn fail(&mut self, error: &Error) {
        self.stop();
        self.console.report(error);
    }

    /// The socket closed while the game was running. The gateway may have said why just before.
    pub fn connection_lost(&mut self) {
        match self.console.notice {
            _ if self.run.is_none() => {}
            Some(Notice { is_problem: true, .. }) => self.stop(),
            _ => self.fail(&Error::new(Code::ServiceUnavailable, "The connection to the game was lost.")),
        }
    }

    /// The running game at this moment, or else the scene that Play would start; and whether more frames follow.
    pub fn game_picture(&mut self, now_ms: f64) -> (Arc<DrawList>, bool) {
        let playing = self.run.as_mut().and_then(|run| Some((run.playback.sample(now_ms)?, run.playback.is_behind())));
        let shown = if self.run.is_some() { self.scene_to_play() } else { self.active_scene() };
        playing.unwrap_or_else(|| (self.stage_of(shown).list.clone(), false))
    }

    pub fn open_scale_menu(&mut self, at: DVec2) {
        let scales = [GameScale::Auto, GameScale::Fit].into_iter().chain(SCALE_STEPS_PERCENT.map(GameScale::Percent));
        let items = scales
            .map(|scale| MenuItem::new(scale.label(), Command::Scale(scale)).current(scale == self.game_scale))
            .collect();
        self.open_popup("Scale", at, false, items);
    }
}

fn from_wire(error: pinwheel_proto::Error) -> Error {
    Error {
        code: Code::parse(&error.code).unwrap_or(Code::Internal),
        message: error.message,
        path: error.path,
        hint: error.hint,
    }
}
