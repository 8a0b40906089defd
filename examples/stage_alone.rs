//! TopicRank from its own crate, without the facade. Nothing that this uses needs GPT-2.

use mindtrack_chunk::{RuleTagger, split};
use mindtrack_core::Tagger;
use mindtrack_files::Files;
use mindtrack_topicrank::TopicRank;

fn main() -> anyhow::Result<()> {
    let document = mindtrack_transcript::read(include_bytes!("../fixtures/article.md"), None)?;
    let text = document.text();

    let tagger = RuleTagger::load(Files::default().nlprule()?)?;
    let mut sentences = split(&document);
    sentences.iter_mut().for_each(|sentence| tagger.tag(text, sentence));

    for topic in TopicRank::new().topics(text, &sentences, 8).topics {
        let members: Vec<_> = topic.members.into_iter().map(|member| member.text).collect();
        println!("{:5.2}  {}", topic.score, members.join(", "));
    }
    Ok(())
}
