use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ease {
    Linear,
    In,
    Out,
    InOut,
}

impl Ease {
    pub(crate) const NAMES: &[&str] = &["linear", "in", "out", "inOut"];
    pub(crate) const ALL: [Ease; 4] = [Self::Linear, Self::In, Self::Out, Self::InOut];

    /// Only a linear ease goes on beyond 0 and 1.
    pub fn at(self, t: f64) -> f64 {
        let within = t.clamp(0.0, 1.0);
        match self {
            Self::Linear => t,
            Self::In => within * within,
            Self::Out => within * (2.0 - within),
            Self::InOut if within < 0.5 => 2.0 * within * within,
            Self::InOut => 1.0 - 2.0 * (1.0 - within) * (1.0 - within),
        }
    }
}
