//! The components, one to a file. They render the state and the reports, and decide nothing.

mod answer;
mod ask_form;
mod console;
mod current_item;
mod diagram;
mod editor;
mod evidence;
mod examples_menu;
mod export_menu;
mod files_menu;
mod hunting;
mod link_banner;
mod menu;
mod notice_list;
mod problems;
mod prose;
mod question_list;
mod saving_status;
mod share;
mod sign;
mod solver;
mod source_link;
mod status;
mod stepper;
mod tabs;
mod tools;
mod top_bar;
mod workbench;
mod workers;

pub use workbench::Workbench;
