//! The Compare view: one puzzle closely, or many at once.

mod many;
mod pair;
mod tabs;

pub use many::ManyView;
pub use pair::{HOLD_VERDICT, PairView, WHOLE_TREES};
