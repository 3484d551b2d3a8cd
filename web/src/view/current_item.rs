//! Keeps the current item of a scrolling list in view.

use leptos::html::Li;
use leptos::prelude::*;

use crate::glue;

/// The reference to give the item. Its list scrolls to it whenever it becomes the current one.
pub fn kept_in_view(is_current: Memo<bool>) -> NodeRef<Li> {
    let item = NodeRef::<Li>::new();
    Effect::new(move || {
        if let Some(item) = item.get().filter(|_| is_current.get()) {
            glue::scroll_to_item(&item);
        }
    });
    item
}
