//! End to end, in the real window under Xvfb.

mod access;
mod apprentice;
mod atspi;
mod coach;
mod desktop;
mod driver;
mod endings;
mod files;
mod form;
mod games;
mod knowledge;
mod language;
mod learner;
mod looks;
mod practice;
mod releases;
mod renju;
mod stored_games;
mod storm;
mod study;
mod trouble;
mod trust;
mod workbench;

use atspi::State;
use desktop::Desktop;
use driver::Window;
