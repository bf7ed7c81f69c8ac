//! Quicker twins of the textbook's functions.
//!
//! Nothing here changes what a search does. `tests/suite/twins.rs` holds each file to a plain version:
//!
//! | File | Its plain twin |
//! |---|---|
//! | `search.rs` | `backtrack` |
//! | `variable_order.rs` | `select_unassigned_variable` |
//! | `forward_checking.rs`, `unassigned.rs` | `forward_check` |
//! | `domains.rs`, `packed.rs` | A list of sets, copied at each assignment |
//! | `mac.rs`, `var_queue.rs` | A loop over a `VecDeque` of variables |
//! | `all_different.rs` | Trying every way to give a group different values |

mod all_different;
mod domains;
mod forward_checking;
mod mac;
mod packed;
mod search;
mod unassigned;
mod var_queue;
mod variable_order;

pub use domains::{Domains, Mark};
pub(super) use forward_checking::forward_check_unassigned;
pub(super) use mac::Mac;
pub use search::Search;
pub(super) use search::SearchLevel;
