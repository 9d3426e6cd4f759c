//! Web pages with a board that steps through a game: a tournament's report, and a shared game.
//!
//! A page is one file, and its policy lets it load nothing and run only its own script. The
//! templates escape all text, and the scripts only ever set `textContent`.

use ai_api::{Cell, Rules};
use base64::prelude::{BASE64_STANDARD, Engine};
use inarow_base::translation;
use serde::Serialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tinytemplate::TinyTemplate;
pub use tinytemplate::error::Result;
use tr::tr;

const DOCUMENT: &str = include_str!("../../../data/viewer/document.html");
const VIEWER: &str = include_str!("../../../data/viewer/viewer.html");
const STYLE: &str = include_str!("../../../data/viewer/viewer.css");
const SCRIPT: &str = include_str!("../../../data/viewer/viewer.js");

/// What one kind of page adds to the viewer.
pub struct Page {
    /// A template, which places the board with `{{ call viewer with viewer }}`.
    pub body: &'static str,
    pub style: &'static str,
    pub script: &'static str,
    /// Whether the script may talk to the server that the page came from.
    pub is_served: bool,
}

impl Page {
    /// The page's Content Security Policy.
    pub fn policy(&self) -> String {
        format!(
            "default-src 'none'; base-uri 'none'; form-action 'none'; style-src {}; script-src {}{}",
            hash_source(&[STYLE, self.style].concat()),
            hash_source(&[SCRIPT, self.script].concat()),
            if self.is_served { "; connect-src 'self'; img-src data:" } else { "" }
        )
    }

    /// `context` is an object that fills the template, and has a `title`. `data` is for the script,
    /// and has the board's `width`, `height`, `gravity`, `look` and `pieces`.
    pub fn render(&self, mut context: Value, data: &impl Serialize) -> Result<String> {
        let style = [STYLE, self.style].concat();
        let script = [SCRIPT, self.script].concat();
        context["policy"] = json!(self.policy());
        context["style"] = json!(style);
        context["script"] = json!(script);
        // Inside a script, only `<` can begin markup.
        context["data"] = json!(serde_json::to_string(data)?.replace('<', "\\u003c"));
        context["language"] = json!(translation::language().unwrap_or("en").replace('_', "-"));
        context["viewer"] = json!({
            "board": tr!("Board"), "pass": tr!("pass"),
            "start": tr!("Start of the Game"), "back": tr!("Previous Move"),
            "forward": tr!("Next Move"), "end": tr!("End of the Game"),
        });
        let mut templates = TinyTemplate::new();
        templates.add_template("document", DOCUMENT)?;
        templates.add_template("body", self.body)?;
        templates.add_template("viewer", VIEWER)?;
        context["body"] = json!(templates.render("body", &context)?);
        templates.render("document", &context)
    }
}

/// The number by which the script knows a cell, or -1 for a pass.
pub fn cell_number(rules: Rules, cell: Cell) -> i32 {
    if cell == Cell::PASS { -1 } else { rules.index(cell) as i32 }
}

/// How a Content Security Policy names the one style or script that it allows.
fn hash_source(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
