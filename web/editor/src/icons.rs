pub use icondata_core::Icon;
pub use icondata_lu::*;
use pinwheel_model::AssetType;

pub fn of_type(asset_type: &AssetType) -> Icon {
    let icons = [
        ("scene", LuClapperboard),
        ("sprite", LuGhost),
        ("text", LuType),
        ("camera", LuVideo),
        ("clip", LuCrop),
        ("collider", LuSquareDashed),
        ("rigidbody", LuWeight),
        ("container", LuPackage),
        ("behavior", LuWorkflow),
        ("texture", LuImage),
        ("font", LuCaseSensitive),
        ("shader", LuPalette),
        ("statemachine", LuWaypoints),
        ("variables", LuVariable),
        ("struct", LuBraces),
    ];
    icons.into_iter().find(|(id, _)| *id == asset_type.id).map_or(LuBox, |(_, icon)| icon)
}
