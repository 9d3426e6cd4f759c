//! The choice of a game, from small pictures.

use ai_api::{Board, Cell, Rules, notation};
use inarow_game::form::Preset;
use inarow_store::Look;

use crate::board::{Scene, picture};
use crate::prelude::*;

const PICTURE_SIDE: i32 = 38;

/// A few cells that have the look of the game. A whole board would be specks at this size.
fn miniature(game: Preset) -> Option<Scene> {
    let (rules, look, position) = match game {
        Preset::TicTacToe => ("3x3x3", Look::Marks, "first=b2,a1 second=c3 turn=second"),
        Preset::Connect4 => {
            ("4x4x4,gravity", Look::Discs, "first=b1,b2,d1,c3 second=c1,c2,a1 turn=second")
        }
        Preset::Five => ("5x5x5", Look::Marks, "first=a1,b2,c3,d4 second=b3,d2,c4 turn=second"),
        Preset::Gomoku => ("4x4x4", Look::Stones, "first=b2,c3,b4 second=c2,b3 turn=second"),
        Preset::Renju => ("4x4x4", Look::Stones, "first=a2,b2,c3,c4 second=b3 turn=second"),
        Preset::Custom => return None,
    };
    let rules: Rules = rules.parse().ok()?;
    let board: Board = notation::parse(rules, position).ok()?;
    let forbidden = if game == Preset::Renju { vec![Cell::new(2, 1)] } else { Vec::new() };
    Some(Scene { forbidden, ..Scene::plain(board, Appearance::plain(look, rules)) })
}

pub struct GamePictures {
    buttons: Vec<(Preset, gtk::ToggleButton, glib::SignalHandlerId)>,
}

impl SimpleComponent for GamePictures {
    type Init = ();
    type Input = Preset;
    type Output = Preset;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        let row = gtk::Box::builder().accessible_role(AccessibleRole::RadioGroup);
        row.homogeneous(true).css_classes(["game-pictures"]).build()
    }

    fn init((): (), row: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        row.set_accessible_name(&tr!("Game"));
        let mut buttons: Vec<(_, gtk::ToggleButton, _)> = Vec::new();
        for game in Preset::ALL {
            let button = gtk::ToggleButton::builder().icon_name("emblem-system-symbolic").build();
            if let Some(scene) = miniature(game) {
                let area = layout::decoration(PICTURE_SIDE, PICTURE_SIDE);
                area.set_draw_func(picture::thumbnail(scene));
                button.set_child(Some(&area));
            }
            button.add_css_class("flat");
            button.set_icon_label(&wording::game_name(game));
            button.set_group(buttons.first().map(|(_, first, _)| first));
            let output = sender.output_sender().clone();
            let handler = button.connect_toggled(move |button| {
                if button.is_active() {
                    output.emit(game);
                }
            });
            row.append(&button);
            buttons.push((game, button, handler));
        }
        ComponentParts { model: GamePictures { buttons }, widgets: () }
    }

    fn update(&mut self, chosen: Preset, _: ComponentSender<Self>) {
        for (_, button, handler) in self.buttons.iter().filter(|(game, ..)| *game == chosen) {
            button.block_signal(handler);
            button.set_active(true);
            button.unblock_signal(handler);
        }
    }
}
