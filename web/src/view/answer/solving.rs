//! What a solver adds to an answer.

use assay_report::Answer;
use leptos::prelude::*;

pub fn sections(_answer: &Answer) -> impl IntoView + use<> {}
