//! Chooses the processor's instructions at run time. This is the product's only `unsafe`.

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Level);

/// A level is only ever made once the processor is known to have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl InstructionSet {
    /// Only what every processor of the build's target has.
    pub const PORTABLE: Self = Self(Level::Portable);

    /// The fastest that this processor has.
    pub fn detect() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    /// Every choice that this processor has, from the slowest, so that tests can try them all.
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [
            Some(Level::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Self)
    }

    /// Runs `kernel`, compiled for these instructions.
    ///
    /// Only inlined code is recompiled. So the closure and its hot loops are `#[inline(always)]`,
    /// unless they call `run` themselves, as the dealer's do.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            Level::Portable => kernel(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `available` makes this level, after it finds every feature enabled here.
            Level::Avx2 => unsafe { x86::with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: likewise.
            Level::Avx512 => unsafe { x86::with_avx512(kernel) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    pub(super) fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    /// Asking for `avx512vpopcntdq` leaves out the first processors with AVX-512, which lower
    /// their clock to run it.
    pub(super) fn has_avx512() -> bool {
        has_avx2()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq")]
    pub(super) fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
        kernel()
    }
}
