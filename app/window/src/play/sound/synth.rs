//! Turns the notes of `data/sounds.toml` into samples, with a tone like a struck wooden bar.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use inarow_model::play::session::Cue;
use serde::Deserialize;

pub const SAMPLES_PER_SECOND: u32 = 44_100;
/// Without a short rise the note would begin with a click.
const ATTACK_SECONDS: f32 = 0.003;

#[derive(Deserialize)]
struct Sounds {
    r#move: Vec<Note>,
    win: Vec<Note>,
    loss: Vec<Note>,
    draw: Vec<Note>,
}

#[derive(Deserialize)]
struct Note {
    at: f32,
    hertz: f32,
    lasts: f32,
    volume: f32,
}

static SOUNDS: LazyLock<Sounds> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../../data/sounds.toml"))
        .expect("a test reads these notes")
});

impl Note {
    fn level_at(&self, seconds: f32) -> f32 {
        let age = seconds - self.at;
        if !(0.0..self.lasts).contains(&age) {
            return 0.0;
        }
        let fading = 1.0 - age / self.lasts;
        let phase = TAU * self.hertz * age;
        // A bar's first overtone is two octaves up, and dies first.
        let tone = phase.sin() + 0.3 * fading.powi(12) * (4.0 * phase).sin();
        self.volume * (age / ATTACK_SECONDS).min(1.0) * fading.powi(4) * tone
    }
}

pub fn samples(cue: Cue) -> Vec<i16> {
    let notes = match cue {
        Cue::Move => &SOUNDS.r#move,
        Cue::Win => &SOUNDS.win,
        Cue::Loss => &SOUNDS.loss,
        Cue::Draw => &SOUNDS.draw,
    };
    let rate = SAMPLES_PER_SECOND as f32;
    let length = notes.iter().map(|note| note.at + note.lasts).fold(0.0, f32::max);
    let level =
        |index: u32| notes.iter().map(|note| note.level_at(index as f32 / rate)).sum::<f32>();
    (0..(length * rate) as u32).map(|index| (level(index) * f32::from(i16::MAX)) as i16).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_cue_has_its_own_sound_audible_unclipped_and_ending_in_silence() {
        let sounds = [Cue::Move, Cue::Win, Cue::Loss, Cue::Draw].map(samples);
        for sound in &sounds {
            let peak = sound.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
            assert!((4000..30_000).contains(&peak), "peak {peak}");
            assert_eq!((sound[0], sound[sound.len() - 1]), (0, 0));
        }
        assert_eq!(HashSet::from(sounds).len(), 4);
    }
}
