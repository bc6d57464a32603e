pub use icondata_core::Icon;
pub use icondata_lu::*;
use pinwheel_model::{AssetType, ValueKind};

pub fn of_type(asset_type: &AssetType) -> Icon {
    let icons = [
        ("scene", LuClapperboard),
        ("sprite", LuGhost),
        ("text", LuType),
        ("camera", LuVideo),
        ("clip", LuCrop),
        ("collider", LuSquareDashed),
        ("rigidbody", LuWeight),
        ("joint", LuLink2),
        ("container", LuPackage),
        ("behavior", LuWorkflow),
        ("particles", LuFlame),
        ("grid", LuGrid3x3),
        ("character", LuPersonStanding),
        ("script", LuFileCode),
        ("datatable", LuTable),
        ("texture", LuImage),
        ("font", LuCaseSensitive),
        ("sound", LuVolume2),
        ("shader", LuPalette),
        ("statemachine", LuWaypoints),
        ("animation", LuFilm),
        ("curve", LuSpline),
        ("variables", LuVariable),
        ("struct", LuBraces),
    ];
    icons.into_iter().find(|(id, _)| *id == asset_type.id).map_or(LuBox, |(_, icon)| icon)
}

/// A kind that names assets of one type has that type's icon.
pub fn of_kind(kind: ValueKind) -> Icon {
    match kind {
        ValueKind::Number => LuHash,
        ValueKind::Boolean => LuToggleLeft,
        ValueKind::Color => LuDroplet,
        ValueKind::Object => LuCrosshair,
        ValueKind::List => LuList,
        _ => AssetType::find(kind.id()).map_or(LuBox, of_type),
    }
}

/// With the name of its device.
pub fn of_key(name: &str) -> (&'static str, Icon) {
    match name {
        _ if name.starts_with("Mouse") => ("Mouse", LuMouse),
        _ if name.starts_with("Gamepad") => ("Gamepad", LuGamepad2),
        _ if name.contains("Stick") => ("Sticks", LuJoystick),
        _ => ("Keyboard", LuKeyboard),
    }
}
