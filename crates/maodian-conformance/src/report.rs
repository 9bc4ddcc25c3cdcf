use std::fmt;

use crate::Mismatch;

/// The outcome of a suite. It prints a line for each failure.
#[derive(Debug, Default)]
#[must_use]
#[non_exhaustive]
pub struct Report {
    /// How many pictures were compared.
    pub pictures: usize,
    /// What went wrong.
    pub failures: Vec<Failure>,
}

/// One step of a scene that went wrong.
#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The scene's name.
    pub scene: &'static str,
    /// What the step shows.
    pub step: &'static str,
    /// Device pixels per unit of the scene.
    pub scale: f32,
    /// The fault, with both pictures.
    pub mismatch: Mismatch,
}

impl Report {
    /// Panics with the report if anything failed.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.failures.is_empty(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} failures in {} pictures", self.failures.len(), self.pictures)?;
        for Failure { scene, step, scale, mismatch } in &self.failures {
            write!(formatter, "\n  {scene}, {step}, at scale {scale}: {mismatch}")?;
        }
        Ok(())
    }
}
