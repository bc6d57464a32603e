use super::{Body, IN, NodeDef, OUT};
use crate::Request;
use crate::call::Call;
use pinwheel_model::types::scene;
use pinwheel_model::{Code, Error, Port, Result, ValueKind};

pub(super) static NODES: &[NodeDef] = &[
    node!("load_scene", "Load scene", Game, "Swaps the running scene when this tick ends. Global variables and machines carry on.",
    [IN, Port::reference("scene", ValueKind::Scene)] -> [OUT];
    Body::Action(|call| act(call, |call| match call.project.asset_of(&scene::TYPE, call.datum(0).text()) {
        Some(scene) => call.host.request(Request::LoadScene(scene.id.clone())),
        None => call.warn(Error::new(Code::SceneMissing, "Load scene has no scene to load.")),
    }))),
    node!("restart_game", "Restart game", Game, "Begins the run anew when this tick ends. Only persistent variables carry on.",
        [IN] -> [OUT]; Body::Action(|call| act(call, |call| call.host.request(Request::Restart)))),
    node!("stop_game", "Stop game", Game, "Ends the run when this tick ends.",
        [IN] -> [OUT]; Body::Action(|call| act(call, |call| call.host.request(Request::Stop)))),
    node!("pause_game", "Pause game", Game, "From the next tick, only behaviors marked Run while paused go on.",
        [IN] -> [OUT]; Body::Action(|call| act(call, |call| call.host.set_paused(true)))),
    node!("resume_game", "Resume game", Game, "Ends a pause, from the next tick.",
        [IN] -> [OUT]; Body::Action(|call| act(call, |call| call.host.set_paused(false)))),
    node!("is_game_paused", "Is game paused", Game, "Whether Pause game is in force.",
        [] -> [Port::boolean("paused")]; Body::Query(|call| call.set_boolean(0, call.host.is_paused()))),
    node!("set_time_scale", "Set time scale", Game, "Sets how fast game time passes, from 0 to 100. At 0, graphs still run, with a dt of 0.",
        [IN, Port::number_or("scale", 1.0)] -> [OUT]; Body::Action(|call| act(call, |call| call.host.set_time_scale(call.number(0))))),
    node!("time_scale", "Time scale", Game, "How fast game time passes; 1 is real time.",
        [] -> [Port::number("scale")]; Body::Query(|call| call.set_number(0, call.host.time_scale()))),
    node!("time", "Time", Game, "The seconds of game time since the run began.",
        [] -> [Port::number("seconds")]; Body::Query(|call| call.set_number(0, call.host.seconds()))),
];

fn act(call: &mut Call, effect: fn(&mut Call)) -> Result<()> {
    effect(call);
    Ok(())
}
