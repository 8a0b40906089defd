//! A tokio service with bounded concurrency: a client sends a text, and gets its keyphrases as JSON.
//!
//! It listens on loopback, answers a few clients of its own, and ends.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use mindtrack::{Keyphrase, MindTrack};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;

const REQUESTS_AT_ONCE: usize = 2;
const MAX_REQUEST_BYTES: u64 = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(10);

async fn serve(engine: MindTrack, listener: TcpListener) -> Result<()> {
    let permits = Arc::new(Semaphore::new(REQUESTS_AT_ONCE));
    loop {
        // Other clients wait in the listener's backlog, where they cost this process nothing.
        let permit = Arc::clone(&permits).acquire_owned().await?;
        let (mut client, _) = listener.accept().await?;
        let engine = engine.clone();
        tokio::spawn(async move {
            let reply = match keyphrases(engine, &mut client).await {
                Ok(phrases) => json!({ "keyphrases": phrases }),
                Err(error) => json!({ "error": error.to_string() }),
            };
            // A client that has left needs no reply.
            let _ = timeout(PATIENCE, client.write_all(reply.to_string().as_bytes())).await;
            drop(permit);
        });
    }
}

async fn keyphrases(engine: MindTrack, client: &mut TcpStream) -> Result<Vec<String>> {
    let (mut request, mut text) = (client.take(MAX_REQUEST_BYTES + 1), String::new());
    timeout(PATIENCE, request.read_to_string(&mut text)).await??;
    ensure!(request.limit() > 0, "a text may have {MAX_REQUEST_BYTES} bytes");
    // The call blocks while the engine's own threads work, so it stays off tokio's workers.
    let phrases = spawn_blocking(move || engine.keyphrases(text, 3)).await??;
    Ok(phrases.into_iter().map(|Keyphrase { text, .. }| text).collect())
}

async fn ask(address: SocketAddr, text: &str) -> Result<String> {
    let (mut server, mut reply) = (TcpStream::connect(address).await?, String::new());
    server.write_all(text.as_bytes()).await?;
    server.shutdown().await?;
    server.read_to_string(&mut reply).await?;
    Ok(format!("{text}\n  {reply}"))
}

#[tokio::main]
async fn main() -> Result<()> {
    let engine = spawn_blocking(MindTrack::new).await??;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;
    tokio::spawn(serve(engine, listener));

    let mut clients = JoinSet::from_iter(
        [
            "The heat pump draws warmth from the outside air, even in a hard frost.",
            "A sourdough starter needs fresh flour and water every day.",
            "The night train to Vienna has a dining car and six sleeping cars.",
            "Dieser Satz ist auf Deutsch geschrieben, und deshalb kann der Dienst mit ihm leider \
             nichts anfangen. Die anderen Anfragen werden davon aber nicht gestört.",
        ]
        .map(|text| ask(address, text)),
    );
    while let Some(exchange) = clients.join_next().await {
        println!("{}", exchange??);
    }
    Ok(())
}
