//! The Adam optimiser, for one weight.

const DECAYS: [f32; 2] = [0.9, 0.997];

/// Running means of a weight's slope and of its square.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    mean: f32,
    square: f32,
}

/// What makes up, in the first steps, for moments that started at nothing.
pub(super) fn early_boost(step: usize) -> f32 {
    let [mean_share, square_share] = DECAYS.map(|decay| 1.0 - decay.powi(step as i32 + 1));
    square_share.sqrt() / mean_share
}

impl Moments {
    /// Takes in one more `slope`, and tells which way is uphill, by about 1 at most.
    #[inline(always)]
    pub(super) fn direction(&mut self, slope: f32) -> f32 {
        // Moments that fade to subnormal numbers would slow everything down.
        let slope = slope + 1e-15;
        self.mean += (1.0 - DECAYS[0]) * (slope - self.mean);
        self.square += (1.0 - DECAYS[1]) * (slope * slope - self.square);
        self.mean / (self.square.sqrt() + 1e-10)
    }
}
