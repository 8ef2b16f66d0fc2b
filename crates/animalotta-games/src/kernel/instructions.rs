//! The choice of instructions that a game's kernel runs with.

use prob_core::Sampler;
use prob_core::lanes::{Dealer, InstructionSet};

/// The instructions that a tuned kernel may use. Results are identical for every choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(InstructionSet);

impl Instructions {
    /// Only what every processor of the build's target has.
    pub const PORTABLE: Self = Self(InstructionSet::PORTABLE);

    /// The fastest that this processor has: AVX-512 or AVX2 on a recent x86-64, and otherwise
    /// [`Self::PORTABLE`].
    pub fn detect() -> Self {
        Self(InstructionSet::detect())
    }

    /// Every choice that this processor has, from the slowest, so that tests can try them all.
    #[doc(hidden)]
    pub fn available() -> impl Iterator<Item = Self> {
        InstructionSet::available().map(Self)
    }

    /// A dealer that uses these instructions.
    pub(crate) fn dealer(self, sampler: &mut Sampler) -> Dealer<'_> {
        Dealer::new(sampler, self.0)
    }

    /// As [`InstructionSet::run`].
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.0.run(kernel)
    }
}
