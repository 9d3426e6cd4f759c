//! `inarow serve`: a game between two guests in their browsers, or a class's tournament.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use ai_api::Rules;
use inarow_game::{Clock, OpeningRule};
use inarow_net::{
    Hosted, Journal, Keeper, Links, Place, PublicUrl, RoomLinks, Server, Sitting, Table, Terms,
};

use super::args::GAME_HELP;
use super::args::check_opening;
use super::interrupt::Interrupt;
use super::output::warn;
use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long = "game", value_name = "GAME", help = GAME_HELP, required_unless_present = "resume")]
    rules: Option<Rules>,
    /// Host a class's tournament
    #[arg(long)]
    room: bool,
    /// Where to listen; 0.0.0.0:PORT lets the local network in [default: 127.0.0.1:0]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// The address of your proxy or tunnel, for the links
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Seconds for each player, and more for each move
    #[arg(long, value_name = "SECONDS+INCREMENT")]
    clock: Option<Clock>,
    /// An opening rule: pro, swap2, or in renju rif, yamaguchi, soosyrv8 or taraguchi10
    #[arg(long, value_name = "RULE")]
    opening: Option<OpeningRule>,
    /// Go on with the last game or room, with its links unless it is given another address
    #[arg(long, conflicts_with_all = ["rules", "room", "clock", "opening"])]
    resume: bool,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let interrupt = Interrupt::catch()?;
    let is_ended = || interrupt.happened();
    let (server, hosted) = match args.rules {
        Some(rules) => begin(context, args, rules)?,
        None => resume(context, args)?,
    };
    let place = server.place();
    if !place.address.ip().is_loopback() && place.url().starts_with("http:") {
        warn("the traffic is plain HTTP, which others on the network can read");
    }
    match hosted {
        Hosted::Table(keeper, sitting) => {
            keeper.keep(&sitting).map_err(Error::other)?;
            let links = Links::of(&sitting);
            context.output.print(about_table(&links), &links)?;
            server.serve_table((keeper, *sitting), &is_ended, warn);
        }
        Hosted::Room(journal) => {
            let links = RoomLinks::of(&journal);
            context.output.print(about_room(&links, &journal), &links)?;
            server.serve_room(*journal, context.launcher.clone(), &is_ended, warn);
        }
    }
    Ok(())
}

fn begin(context: &Context, args: &Args, rules: Rules) -> Result<(Server, Hosted)> {
    check_opening(args.opening, rules)?;
    let folders = &context.launcher.folders;
    let terms = Terms { rules, clock: args.clock, opening: args.opening };
    let server = listen(args, &Place::at(Ipv4Addr::LOCALHOST.into()))?;
    let hosted = if args.room {
        Hosted::Room(Journal::begin(folders, terms, server.place()).map_err(Error::other)?.into())
    } else {
        let sitting = Sitting::new(Table::new(terms), server.place());
        let keeper = Keeper::begin(folders, &sitting, Arc::new(warn)).map_err(Error::other)?;
        Hosted::Table(keeper, sitting.into())
    };
    Ok((server, hosted))
}

fn resume(context: &Context, args: &Args) -> Result<(Server, Hosted)> {
    let mut hosted =
        inarow_net::resume(&context.launcher.folders, Arc::new(warn)).map_err(Error::other)?;
    let server = match &hosted {
        Hosted::Table(_, sitting) => listen(args, &sitting.place)?,
        Hosted::Room(journal) => listen(args, &journal.place)?,
    };
    match &mut hosted {
        Hosted::Table(_, sitting) => sitting.settle_at(server.place()),
        Hosted::Room(journal) => journal.settle_at(server.place()).map_err(Error::other)?,
    }
    Ok((server, hosted))
}

/// Listens where the flags say, and else at `usual`.
fn listen(args: &Args, usual: &Place) -> Result<Server> {
    let address = args.listen.unwrap_or(usual.address);
    let public_url = args.public_url.as_ref().or(usual.public_url.as_ref()).cloned();
    Server::listen(Place::new(address, public_url)).map_err(|error| {
        Error::other(format!("cannot listen on {address}: {error}; give --listen another address"))
    })
}

fn about_table(Links { seats: [first, second], watch, .. }: &Links) -> String {
    format!(
        "First player:   {first}\nSecond player:  {second}\nWatchers:       {watch}\n\n\
         A player's link works in one browser. Ctrl+C ends the game, and --resume goes on with it."
    )
}

fn about_room(RoomLinks { join, watch, host, .. }: &RoomLinks, journal: &Journal) -> String {
    format!(
        "Teacher:    {host}\nPupils:     {join}\nProjector:  {watch}\nReport:     {}\n\n\
         The teacher's link works in one browser, and shows the pupils' as a QR code.\n\
         Ctrl+C closes the room, and --resume opens it again.",
        journal.report().display()
    )
}
