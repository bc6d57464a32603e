use super::{AssetType, Content, Placement};
use crate::{FileKind, Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new("file", "File", Kind::File(FileKind::Sounds), "The stored sound.").of_file(),
    Property::new("duration", "Duration", Kind::length(0.0), "In seconds. A run ends its voices by this.").of_file(),
    Property::new("channels", "Channels", Kind::range(0.0, 0.0, 65_535.0, 1.0), "1 is mono, and 2 is stereo.")
        .of_file(),
    Property::new("volume", "Volume", Kind::fraction(1.0), "Multiplies the volume of each play."),
    Property::new("loop", "Loop", Kind::switch(false), "Starts over at its end, unless Play sound says otherwise."),
]);

pub const FILE: Slot = SCHEMA.slot("file");
pub const DURATION: Slot = SCHEMA.slot("duration");
pub const VOLUME: Slot = SCHEMA.slot("volume");
pub const LOOP: Slot = SCHEMA.slot("loop");

pub static TYPE: AssetType = AssetType {
    id: "sound",
    label: "Sound",
    plural: "Sounds",
    help: "An uploaded sound, for Play sound or Play music.",
    schema: SCHEMA,
    content: Content::Nothing,
    placement: Placement::Never,
    shape: None,
};
