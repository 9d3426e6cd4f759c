//! `inarow serve`: a game between two guests in their browsers.

use std::net::SocketAddr;
use std::sync::Arc;

use ai_api::Rules;
use inarow_game::{Clock, OpeningRule};
use inarow_net::{Keeper, Links, PublicUrl, Server, Sitting, Terms};

use super::args::GAME_HELP;
use super::interrupt::Interrupt;
use super::output::warn;
use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long = "game", value_name = "GAME", help = GAME_HELP, required_unless_present = "resume")]
    rules: Option<Rules>,
    /// Where to listen; 0.0.0.0:PORT lets the local network in
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:0")]
    listen: SocketAddr,
    /// The address of your proxy or tunnel, for the links
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Seconds for each player, and more for each move
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<Clock>,
    /// An opening rule: pro or swap2
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    /// Go on with the last game, at its address and with its links
    #[arg(long, conflicts_with_all = ["rules", "listen", "public_url", "clock", "opening"])]
    resume: bool,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let folders = &context.launcher.folders;
    let interrupt = Interrupt::catch()?;
    let (server, keeper) = match args.rules {
        Some(rules) => {
            if args.opening.is_some() && !OpeningRule::fits(rules) {
                return Err(Error::bad_input(
                    "an opening rule needs five in a row without gravity, on 7×7 or more",
                ));
            }
            let terms = Terms { rules, clock: args.clock, opening: args.opening };
            let server = listen(Sitting::new(terms, args.listen, args.public_url.clone()))?;
            let keeper =
                Keeper::begin(folders, server.sitting(), Arc::new(warn)).map_err(Error::other)?;
            (server, keeper)
        }
        None => {
            let (keeper, sitting) =
                Keeper::resume(folders, Arc::new(warn)).map_err(Error::other)?;
            (listen(sitting)?, keeper)
        }
    };
    keeper.keep(server.sitting()).map_err(Error::other)?;
    let links = server.links();
    if !server.sitting().address.ip().is_loopback() && links.url.starts_with("http:") {
        warn("the traffic is plain HTTP, which others on the network can read");
    }
    context.output.print(in_words(&links), &links)?;
    server.run(keeper, &|| interrupt.happened(), Box::new(warn));
    Ok(())
}

fn listen(sitting: Sitting) -> Result<Server> {
    let address = sitting.address;
    Server::listen(sitting)
        .map_err(|error| Error::other(format!("cannot listen on {address}: {error}")))
}

fn in_words(Links { seats: [first, second], watch, .. }: &Links) -> String {
    format!(
        "First player:   {first}\nSecond player:  {second}\nWatchers:       {watch}\n\n\
         A player's link works in one browser. Ctrl+C ends the game, and --resume goes on with it."
    )
}
