//! The calling thread as the only worker, for a build without threads.

pub(crate) struct Workers;

impl Workers {
    pub(crate) fn new(_threads: Option<usize>) -> Self {
        Self
    }

    #[expect(clippy::unused_self, reason = "it mirrors the threaded version")]
    pub(crate) fn each<T>(&self, job: impl Fn() -> T) -> Vec<T> {
        vec![job()]
    }
}
