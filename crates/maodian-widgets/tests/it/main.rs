//! The widgets, as layouts and players use them.

mod controls;
