//! Animations, for games and tests.

use crate::Builder;
use pinwheel_model::types::animation;
use pinwheel_model::{Edit, Id, NewKey, NewRow, Value};

impl Builder {
    /// The `properties` are such as `fps` and `playback`.
    #[track_caller]
    pub fn animation(&mut self, name: &str, root: &Id, properties: &[(&str, Value)]) -> Id {
        self.asset(&animation::TYPE, name, &[&[("root", root.into())], properties].concat())
    }

    /// A row on an `object` inside the root, or on the root itself. A `+` in front of the property makes it
    /// relative, and `$event` makes a row of events. Each key is a frame and a value, and all have the same ease.
    #[track_caller]
    pub fn row<V: Into<Value>>(
        &mut self,
        animation: &Id,
        object: Option<&Id>,
        property: &str,
        ease: &str,
        keys: impl IntoIterator<Item = (u32, V)>,
    ) -> Id {
        let id = self.ids.fresh();
        let row = NewRow::new(animation, &id, object, property.trim_start_matches('+'));
        self.apply(Edit::AddRow(NewRow { relative: property.starts_with('+'), ..row }));
        for (frame, value) in keys {
            let key = NewKey { ease: Some(ease.into()), ..NewKey::new(&id, &self.ids.fresh(), frame, value.into()) };
            self.apply(Edit::AddKey(key));
        }
        let aim = self.project.timeline_row(&id).and_then(|(animation, row)| self.project.aim_of(animation, row));
        assert!(aim.is_some(), "the root of the animation has no such object, or that has no {property}");
        id
    }
}
