//! Playing: the editor's end of a session.

mod controls;
mod link;
mod live;
mod player;
mod scale;
mod time;

pub use link::Link;
pub(crate) use live::Changes;
pub use pinwheel_proto::seat::Role;
pub use scale::GameScale;
pub use time::{TimeBar, TimeCommand};

use crate::console::Level;
use crate::tabs::Tab;
use crate::{Editor, Effect};
use live::Live;
use pinwheel_draw::{DeltaDecoder, DrawList, Playback};
use pinwheel_model::types::settings;
use pinwheel_model::{Asset, Code, Error, Key};
use pinwheel_proto::{
    Clock, ConsoleLine, Frame, PlayJoin, PlayReply, PlayRequest, PlayStart, play_reply, play_request,
};
use std::{collections::BTreeMap, sync::Arc};

pub struct Run {
    pub session: Option<String>,
    pub link: Link,
    pub tick: u64,
    pub is_held: bool,
    /// The sequence numbers of the last input or edit sent, and of the last that the session confirmed.
    pub sent: u64,
    pub acknowledged: u64,
    pub mixer: crate::sound::Mixer,
    decoder: DeltaDecoder,
    playback: Playback,
    /// What the game has been told is pressed, and how far.
    keys: BTreeMap<Key, f64>,
    came_from: Tab,
    pub(crate) live: Live,
    time: time::Time,
    /// The breakpoint that the run is held at.
    pub(crate) hit: Option<pinwheel_model::BreakpointHit>,
}

impl Run {
    /// That of the newest tick.
    pub(crate) fn picture(&self) -> &DrawList {
        self.decoder.list()
    }
}

impl Editor {
    fn scene_to_play(&self) -> Option<&Asset> {
        let from_active = self.project.setting(settings::PLAY_FROM).text() == "activeScene";
        if from_active { self.active_scene() } else { self.project.start_scene() }
    }

    /// Runs the document as it is here, saved or not.
    pub(crate) fn play(&mut self) {
        let link = self.new_link(Role::Host);
        self.effects.push(Effect::Connect(PlayStart {
            document_json: self.project.to_json(),
            scene_id: self.scene_to_play().map(|scene| scene.id.to_string()),
            seed: if self.manual_clock { 0 } else { self.console.now_ms as u64 },
            clock: if self.manual_clock { Clock::Manual } else { Clock::Realtime }.into(),
            saved_json: None,
            breakpoints: self.breakpoint_ids(),
            host_key: link.seat.key.clone(),
        }));
        self.begin_run(link);
    }

    /// Enters somebody else's game.
    pub fn join(&mut self, session: String, role: Role) {
        let link = self.new_link(role);
        self.effects.push(Effect::Join(PlayJoin { session, seat: Some(link.seat.clone()) }));
        self.begin_run(link);
    }

    fn new_link(&mut self, role: Role) -> Link {
        self.runs_begun += 1;
        Link::new(role, format!("{:032x}-{}", self.secret, self.runs_begun))
    }

    fn begin_run(&mut self, link: Link) {
        self.run = Some(Run {
            session: None,
            link,
            tick: 0,
            is_held: false,
            sent: 0,
            acknowledged: 0,
            mixer: Default::default(),
            decoder: DeltaDecoder::default(),
            playback: Playback::default(),
            keys: BTreeMap::new(),
            came_from: self.tab.clone(),
            live: self.set_project_aside(),
            time: time::Time::default(),
            hit: None,
        });
        self.console.notice = None;
        self.show_tab(Tab::Game);
    }

    pub(crate) fn stop(&mut self) {
        self.abort_drag();
        self.commit();
        let Some(run) = self.run.take() else { return };
        self.send(play_request::Kind::Stop(true));
        self.effects.push(Effect::Disconnect);
        self.console.notice.take_if(|notice| !notice.is_problem);
        self.bring_project_back(run.live);
        if self.tab == Tab::Game {
            self.show_tab(Some(run.came_from).filter(|tab| self.tabs().contains(tab)).unwrap_or(Tab::Scene));
        }
    }

    pub(crate) fn toggle_hold(&mut self) {
        self.release_game_keys();
        self.send_seek();
        self.leave_breakpoint();
        let Some(run) = &mut self.run else { return };
        run.is_held ^= true;
        let request = play_request::Kind::Hold(run.is_held);
        self.send(request);
    }

    /// What comes up while the connection is broken is sent when the run is picked up, and must not go twice.
    fn send(&mut self, kind: play_request::Kind) {
        if self.run.as_ref().is_some_and(|run| run.link.is_broken()) {
            return;
        }
        self.effects.push(Effect::Send(PlayRequest { kind: Some(kind) }));
    }

    pub fn receive(&mut self, reply: PlayReply, now_ms: f64) {
        let Some(run) = &mut self.run else { return };
        match reply.kind {
            Some(play_reply::Kind::Started(session)) => run.session = Some(session),
            Some(play_reply::Kind::Frame(frame)) => self.receive_frame(frame, now_ms),
            Some(play_reply::Kind::ScenarioJson(json)) => self.save_scenario(json),
            Some(play_reply::Kind::Error(error)) => self.receive_error(&from_wire(error)),
            None => {}
        }
    }

    /// What a session says after Stop: the effects of On destroy, and of the last edits.
    pub fn receive_after_stop(&mut self, reply: PlayReply) {
        let Some(play_reply::Kind::Frame(frame)) = reply.kind else { return };
        self.take_output(frame.console, frame.saved_json);
        frame.error.into_iter().for_each(|error| self.console.report(&from_wire(error)));
        if let Some((changes, inspection)) = self.last_run_changes.as_mut().zip(frame.inspection) {
            changes.follow(&inspection).unwrap_or_else(|error| self.console.report(&error));
            self.offer_to_keep_changes();
        }
    }

    fn take_output(&mut self, lines: Vec<ConsoleLine>, saved_json: Option<String>) {
        for ConsoleLine { text, code, path, .. } in lines {
            self.console.print_about(
                if code.is_some() { Level::Warning } else { Level::Log },
                code,
                text,
                path.as_deref(),
            );
        }
        self.effects.extend(saved_json.map(Effect::StoreSaved));
    }

    fn receive_frame(&mut self, mut frame: Frame, now_ms: f64) {
        let Some(run) = &mut self.run else { return };
        let is_first_again = run.link.is_broken();
        if is_first_again {
            (run.decoder, frame.jumped) = (DeltaDecoder::default(), true);
            frame.voices.get_or_insert_default();
            run.live.start_over();
            run.time.start_over();
        }
        run.link.follow(&frame);
        frame.console.retain(|line| line.number > run.link.last_line);
        run.link.last_line = frame.console.last().map_or(run.link.last_line, |line| line.number);
        if !run.link.is_host() {
            run.is_held = frame.held;
            run.keys.retain(|_, _| !frame.held);
        }
        self.take_output(frame.console, frame.saved_json);
        let Some(run) = &mut self.run else { return };
        (run.tick, run.acknowledged) = (frame.tick, frame.acknowledged);
        if frame.jumped {
            run.mixer.jump_to(frame.tick);
        }
        run.mixer.follow(frame.tick, frame.held, frame.voices);
        let shown = run.decoder.decode(frame.draw.unwrap_or_default()).map(|list| {
            match frame.held || frame.jumped || self.manual_clock {
                true => run.playback.cut_to(frame.tick, list),
                false => run.playback.push(frame.tick, list, now_ms),
            }
        });
        run.time.follow(frame.last_tick, frame.looped, frame.acknowledged);
        let inspected = frame.inspection.map_or(Ok(()), |inspection| self.follow_run(inspection));
        let inspected = inspected.and(frame.breakpoint_json.map_or(Ok(()), |json| self.hold_at_breakpoint(&json)));
        match frame.error.map(from_wire).or(shown.and(inspected).err()) {
            Some(error) => self.fail(&error),
            None if frame.ended => self.stop(),
            None if is_first_again => self.pick_run_up(frame.held),
            None => {}
        }
    }

    fn fail(&mut self, error: &Error) {
        self.stop();
        self.console.report(error);
    }

    /// The running game at this moment, or else the scene that Play would start; and whether more frames follow.
    pub fn game_picture(&mut self, now_ms: f64) -> (Arc<DrawList>, bool) {
        let playing = self.run.as_mut().and_then(|run| Some((run.playback.sample(now_ms)?, run.playback.is_behind())));
        let shown = if self.run.is_some() { self.scene_to_play() } else { self.active_scene() };
        playing.unwrap_or_else(|| (self.stage_of(shown).list.clone(), false))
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
