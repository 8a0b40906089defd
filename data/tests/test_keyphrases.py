import io
import json
from zipfile import ZipFile

from data.corpora import keyphrases
from data.tests.scratch import Scratch

FILLER = " ".join(["word"] * keyphrases.FEWEST_WORDS)


def sentence(section: str, role: str, tokens: str) -> str:
    words = "".join(f"<word>{token}</word>" for token in tokens.split())
    return f'<sentence section="{section}" type="{role}">{words}</sentence>'


class Keyphrases(Scratch):
    def test_stubs_and_repeated_keys_are_dropped(self) -> None:
        found = keyphrases.documents([("a", FILLER, ["tin  roof", "", "tin roof"]), ("b", "x", [])])
        self.assertEqual([(d["id"], d["keyphrases"]) for d in found], [("a", ["tin roof"])])

    def test_a_wrapped_title_becomes_a_sentence(self) -> None:
        text = keyphrases.inspec_text("Roofs of\r\n\tsheds\r\nFelt is\r\n\tcheap\r\n")
        self.assertEqual(text, "Roofs of sheds. Felt is cheap")

    def test_an_abstract_is_detokenised_and_hides_the_authors_keys(self) -> None:
        abstract = "`` Felt '' -LRB- $ 5 -RRB- does n't last . Keywords : felt"
        xml = (
            sentence("title", "title", "Sheds &amp; Roofs *")
            + sentence("abstract", "bodyText", abstract)
            + sentence("method", "bodyText", "We waited .")
        )
        self.assertEqual(
            keyphrases.titled_abstract(list(keyphrases.passages(xml.encode()))),
            'Sheds & Roofs. "Felt" ($5) doesn\'t last.',
        )

    def test_the_first_half_of_the_news_is_held_out(self) -> None:
        names, stories = ["AP1", "WSJ1"], io.BytesIO()
        with ZipFile(stories, "w") as archive:
            for name in names:
                archive.writestr(f"txt/{name}", f"``Rain''\nfell.\n   {FILLER}")
        keys = json.dumps({name: [["rain", "rainfall"]] for name in names})
        files = {
            "src/raw-txt.zip": stories.getvalue(),
            "references/test.reader.json": keys.encode(),
        }
        [(_, [story])] = keyphrases.duc(self.commit(files))
        self.assertEqual(story["id"], "WSJ1")
        self.assertEqual(story["text"], f'"Rain" fell.\n\n{FILLER}')
        self.assertEqual(story["keyphrases"], ["rain"])
