//! A picture of one graph, drawn offscreen.

use pinwheel_catalog::NODES;
use pinwheel_draw::{DrawList, preview::Subject};
use pinwheel_model::types::particles;
use pinwheel_model::{Bag, Code, Edit, Error, Result, parse_json};
use pinwheel_proto::PreviewRequest;
use pinwheel_render::{Offscreen, View};
use std::sync::{Mutex, PoisonError};

const DEFAULT_SIDE: u32 = 256;
const MAX_SIDE: u32 = 2048;
/// How much of the world a picture of particles shows.
const PARTICLE_VIEW_UNITS: f64 = 256.0;

/// A software driver uses every core for one picture.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub fn draw(request: &PreviewRequest) -> Result<Vec<u8>> {
    let (side, seconds) = (if request.size == 0 { DEFAULT_SIDE } else { request.size }, request.seconds);
    if side > MAX_SIDE || !(0.0..=1e6).contains(&seconds) {
        let message = format!("A preview has a size of at most {MAX_SIDE}, and seconds from 0 to a million.");
        return Err(Error::new(Code::ParamsInvalid, message));
    }
    let mut project = crate::load(&request.r#type, &request.graph_json)?;
    let asset = crate::only_asset(&project).clone();
    let wgsl = crate::checked(&asset).map_err(|mut errors| errors.remove(0))?;

    let given: Bag = request.values_json.as_deref().map_or(Ok(Bag::new()), |json| parse_json(json.as_bytes()))?;
    let (list, units) = if asset.is(&particles::TYPE) {
        project.apply(&Edit::batch(given.into_iter().map(|(key, value)| Edit::set(&asset.id, &key, value))), &NODES)?;
        (DrawList::of_particles(&project, crate::only_asset(&project), &[], seconds), PARTICLE_VIEW_UNITS)
    } else {
        let parameters = asset.parameters();
        let value = |(name, value): (&String, _)| {
            let unknown = || Error::new(Code::ComponentUnknown, format!("The shader has no property {name:?}."));
            let parameter = parameters.iter().find(|parameter| *parameter.name == **name).ok_or_else(unknown)?;
            Ok((parameter.name.clone(), parameter.kind.check(name, value)?))
        };
        let values = given.iter().map(value).collect::<Result<Vec<_>>>()?;
        let (list, size) =
            DrawList::of_shader(&project, &asset, Subject::TestImage, &values, seconds, &Default::default());
        (list, size.x)
    };

    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let mut offscreen = Offscreen::new()?;
    offscreen.renderer.set_shader(&asset.id, Some(&wgsl));
    let view = View { centre: Default::default(), pixels_per_unit: f64::from(side) / units, size: [side; 2] };
    offscreen.draw(&list, view)?.0.to_png()
}
