//! Chooses the processor's instructions at run time. This is the crate's only `unsafe`.

/// The instructions that a tuned kernel may use. Results are identical for every choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions {
    /// True only if the processor has every feature that `with_avx2` enables.
    avx2: bool,
}

impl Instructions {
    /// Only what every processor of the build's target has.
    pub const PORTABLE: Self = Self { avx2: false };

    /// The fastest that this processor has: AVX2 on a recent x86-64, and otherwise [`Self::PORTABLE`].
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        Self { avx2 }
    }

    /// Runs `kernel`, compiled for these instructions.
    ///
    /// Only inlined code is recompiled, so the closure and all that it calls are `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        if self.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `avx2` is private, and only `detect` sets it, after finding all four features.
            return unsafe { with_avx2(kernel) };
        }
        kernel()
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}
