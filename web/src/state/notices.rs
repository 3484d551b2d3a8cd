//! Messages about something that went wrong outside the model. Each stays until it is dismissed.

use leptos::prelude::*;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Notice(pub String);

#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Vec<Notice>>);

impl Notices {
    pub fn all(self) -> Vec<Notice> {
        self.0.get()
    }

    pub fn post(self, message: impl ToString) {
        let notice = Notice(message.to_string());
        self.dismiss(&notice);
        self.0.write().push(notice);
    }

    pub fn dismiss(self, notice: &Notice) {
        self.0.write().retain(|other| other != notice);
    }
}
