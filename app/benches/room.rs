//! Fills a room with players and watchers, and measures how long a move takes to reach the opponent.
//!
//! An argument gives the number of players, and as many watch. The players think for 0.1 to 0.5 s.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use ai_api::Result;
use serde_json::{Value, json};

const PLAYERS: usize = 60;
const ROUNDS: u32 = 3;

/// When each move was sent, by its player's name and the serial that it answered.
type Sent = Mutex<HashMap<(String, u64), Instant>>;

struct Client {
    address: String,
    stream: BufReader<TcpStream>,
    token: String,
}

impl Client {
    /// Returns `None` if the room is full.
    fn join(link: &Value) -> Result<Option<Client>> {
        let (url, invitation) = link.as_str().and_then(|it| it.split_once('#')).ok_or("no link")?;
        let address = url.split('/').nth(2).ok_or("no address")?.to_owned();
        let stream = BufReader::new(TcpStream::connect(&address)?);
        let mut client = Client { address, stream, token: String::new() };
        let token = format!("{:032x}", rand::random::<u128>());
        let joining = json!({ "invitation": invitation, "token": token });
        let (status, body) = client.ask("POST /join", &joining.to_string())?;
        if status == 503 {
            return Ok(None);
        }
        client.token =
            serde_json::from_slice::<Value>(&body)?["token"].as_str().ok_or("no token")?.into();
        Ok(Some(client))
    }

    fn ask(&mut self, start: &str, body: &str) -> Result<(u16, Vec<u8>)> {
        let Client { address, token, .. } = &self;
        let length = body.len();
        let request = format!(
            "{start} HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        self.stream.get_mut().write_all(request.as_bytes())?;
        let lines = self.stream.by_ref().lines().map_while(std::result::Result::ok);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: "));
        let mut answer = vec![0; length.ok_or("no answer")?.parse()?];
        self.stream.read_exact(&mut answer)?;
        Ok((head[0].split(' ').nth(1).ok_or("no status")?.parse()?, answer))
    }

    fn view_after(&mut self, seen: &Value) -> Result<Value> {
        let (_, body) = self.ask(&format!("GET /view?after={}", seen["version"]), "")?;
        Ok(serde_json::from_slice(&body)?)
    }

    fn act(&mut self, request: &Value) -> Result<Value> {
        let (status, body) = self.ask("POST /act", &request.to_string())?;
        if status != 200 {
            return Err(format!("{request} got {status}").into());
        }
        Ok(serde_json::from_slice::<Value>(&body)?["view"].take())
    }
}

fn is_over(text: &Value) -> bool {
    text.as_str().is_some_and(|text| text.contains("Is Over"))
}

/// Plays by chance until the tournament is over. Returns how long each of the opponents' moves took to come.
fn play(mut client: Client, mut view: Value, sent: &Sent) -> Result<Vec<Duration>> {
    let mut delays = Vec::new();
    while !is_over(&view["note"]) {
        let serial = view["serial"].as_u64().ok_or("no serial")?;
        let name = |card: usize| view["cards"][card]["name"].to_string();
        let sent_at = sent.lock().unwrap().remove(&(name(1), serial.wrapping_sub(1)));
        delays.extend(sent_at.map(|it| it.elapsed()));
        view = match view["legal"].as_array().filter(|cells| !cells.is_empty()) {
            Some(cells) => {
                thread::sleep(Duration::from_millis(rand::random_range(100..500)));
                let action = json!({ "play": cells[rand::random_range(0..cells.len())] });
                sent.lock().unwrap().insert((name(0), serial), Instant::now());
                client.act(&json!({ "serial": serial, "action": action }))?
            }
            None => client.view_after(&view)?,
        };
    }
    Ok(delays)
}

/// Follows the room without parsing it, since the cores are shared with the server.
fn watch(mut client: Client, is_ended: &AtomicBool) -> Result<()> {
    let mut version = String::new();
    while !is_ended.load(Ordering::Relaxed) {
        let (_, body) = client.ask(&format!("GET /view?after={version}"), "")?;
        version = body
            .iter()
            .take(40)
            .filter(|it| it.is_ascii_digit())
            .map(|&it| char::from(it))
            .collect();
    }
    Ok(())
}

fn teach(mut teacher: Client) -> Result<()> {
    teacher.act(&json!({ "admit-all": u32::MAX }))?;
    let mut view = teacher.act(&json!({ "swiss": ROUNDS }))?;
    while !is_over(&view["status"]) {
        view = match &view["teacher"]["buttons"][0]["action"] {
            Value::Null => teacher.view_after(&view)?,
            next_round => teacher.act(next_round)?,
        };
    }
    Ok(())
}

fn main() -> Result<()> {
    let players = env::args().find_map(|it| it.parse().ok()).unwrap_or(PLAYERS);
    let home = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    command.args(["serve", "--room", "--game", "connect4", "--clock", "600+2", "--json"]);
    let mut server = command.env("XDG_DATA_HOME", home.path()).stdout(Stdio::piped()).spawn()?;
    let first_line = BufReader::new(server.stdout.take().ok_or("no output")?).lines().next();
    let sent = Sent::default();
    let measured = measure(&serde_json::from_str(&first_line.ok_or("no links")??)?, players, &sent);
    let status = fs::read_to_string(format!("/proc/{}/status", server.id()));
    server.kill()?;
    server.wait()?;
    let mut delays = measured?;
    delays.sort();

    let room = fs::read_dir(home.path().join("inarow/rooms"))?.next().ok_or("no room")??.path();
    let results: Value = serde_json::from_slice(&fs::read(room.join("report/results.json"))?)?;
    let games = results["games"].as_array().ok_or("no games")?;
    // A move of four in a row is one digit.
    let stored: usize = games.iter().map(|game| game["moves"].as_str().map_or(0, str::len)).sum();
    let share = |percent: usize| delays[(delays.len() - 1) * percent / 100];
    // A round's last move is not timed if the next round's board overtakes it.
    let moves = delays.len() + sent.lock().unwrap().len();
    println!("{} games; {moves} moves were sent, and {stored} are in the report", games.len());
    println!(
        "median {:.1?}, 99th percentile {:.1?}, longest {:.1?}",
        share(50),
        share(99),
        share(100)
    );
    println!("{}", status?.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default());
    Ok(())
}

fn measure(links: &Value, players: usize, sent: &Sent) -> Result<Vec<Duration>> {
    static IS_ENDED: AtomicBool = AtomicBool::new(false);
    for _ in 0..players {
        let watcher = Client::join(&links["watch"])?.ok_or("no room to watch")?;
        thread::spawn(move || watch(watcher, &IS_ENDED).is_ok());
    }

    thread::scope(|scope| {
        let mut playing = Vec::new();
        for number in 0..players {
            let Some(mut client) = Client::join(&links["join"])? else { continue };
            let view = client
                .act(&json!({ "serial": 0, "action": { "name": format!("Pupil {number}") } }))?;
            playing.push(scope.spawn(move || play(client, view, sent).unwrap()));
        }
        println!("{} of {players} players were let in, and {players} watch", playing.len());
        teach(Client::join(&links["host"])?.ok_or("no room to teach")?)?;
        let delays = playing.into_iter().flat_map(|it| it.join().unwrap()).collect();
        IS_ENDED.store(true, Ordering::Relaxed);
        Ok(delays)
    })
}
