//! End to end, in the real window under Xvfb. `make test-window` runs these on other desktops.

mod access;
mod apprentice;
mod atspi;
mod coach;
mod compositor;
mod desktop;
mod driver;
mod endings;
mod files;
mod form;
mod full_disk;
mod games;
mod invite;
mod kept_work;
mod knowledge;
mod language;
mod learner;
mod looks;
mod newcomer;
mod orca;
mod other_gtk;
mod people;
mod practice;
mod releases;
mod renju;
mod stored_games;
mod storm;
mod study;
mod trouble;
mod trust;
mod windows;
mod workbench;

use atspi::State;
use desktop::Desktop;
use driver::Window;
