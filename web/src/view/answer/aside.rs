//! A question that a view asks for itself, off the list.

use assay_report::{Answer, Report, Request};
use leptos::prelude::*;

use crate::state::Session;

/// Hands over the first answer, or `None` if the work was ended. Call it from an effect: the work
/// is withdrawn, unheard, when that runs again or its view goes.
pub fn consult(request: Request, take: impl FnOnce(Option<Answer>) + 'static) {
    let checker = Session::current().checker;
    let is_wanted = StoredValue::new(());
    let serial = checker.consult(request, move |report: Option<Report>| {
        if is_wanted.try_get_value().is_some() {
            take(report.and_then(|it| it.answers.into_iter().next()));
        }
    });
    on_cleanup(move || checker.withdraw(serial));
}
