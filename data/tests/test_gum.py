import json

from data.corpora import conllu, gum, links
from data.errors import DataError
from data.tests.scratch import Scratch

SOURCE = """\
# global.Entity = GRP-etype-salience-link
# meta::genre = vlog
# speaker = Ana
1|Zoë|_|PROPN|NNP|_|2|nsubj|_|Entity=(1-person-s-sgl)
2|painted|_|VERB|VBD|_|0|root|_|_
3|the|_|DET|DT|_|4|det|_|Entity=(2-object-n-sgl
4|door|_|NOUN|NN|_|2|obj|_|_
5|of|_|ADP|IN|_|6|case|_|_
6|sheds|_|NOUN|NNS|_|4|nmod|_|Entity=(3-place-n-sgl)2)

# newpar
1-2|She's|_|_|_|_|_|_|_|_
1|She|_|PRON|PRP|_|3|nsubj|_|Entity=(1-person-s-ana)
2|'s|_|AUX|VBZ|_|3|cop|_|_
3|glad|_|ADJ|JJ|_|0|root|_|SpaceAfter=No
4|.|_|PUNCT|.|_|3|punct|_|_
""".replace("|", "\t")


class Gum(Scratch):
    def test_the_text_is_spaced_as_it_was_written(self) -> None:
        parse = conllu.parse("a", SOURCE)
        self.assertEqual(parse["text"], "Zoë painted the door of sheds\n\nShe's glad.")
        self.assertEqual(parse["speakers"], ["Ana", None])
        self.assertEqual(
            [(parse["text"][slice(*each["span"])], each["head"]) for each in parse["mentions"]],
            [("Zoë", 0), ("the door of sheds", 3), ("sheds", 5), ("She", 6)],
        )

    def test_links_point_at_bytes(self) -> None:
        gold = json.loads(json.dumps(links.gold(conllu.parse("a", SOURCE))))

        def words(spans: list[list[int]]) -> list[str]:
            return [gold["text"].encode()[start:end].decode() for start, end in spans]

        self.assertEqual(
            [
                (link["kind"], *words([link["word"], *link["sources"], *link["relations"]]))
                for link in gold["links"]
            ],
            [
                ("new", "Zoë"),
                ("argument", "door", "Zoë", "painted"),
                ("modifier", "sheds", "door", "of"),
                ("pronoun", "She", "Zoë"),
            ],
        )
        self.assertEqual([entity["salient"] for entity in gold["entities"]], [True, False, False])

    def test_an_unclosed_mention_is_an_error(self) -> None:
        with self.assertRaisesRegex(DataError, "never closed"):
            conllu.parse("a", SOURCE.replace(")2)", ")"))

    def test_the_test_split_is_left_out(self) -> None:
        splits = "## train\n* GUM_a\n* GUM_reddit_b\n## dev\n* GUM_c\n## test\n* GUM_d\n"
        files = {"splits.md": splits} | {f"dep/GUM_{name}.conllu": SOURCE for name in "acd"}
        ids = {
            name: [r["id"] for r in records] for name, records in gum.convert(self.commit(files))
        }
        self.assertEqual(set(map(tuple, ids.values())), {("GUM_a",), ("GUM_c",)})
        self.assertEqual(ids["links/train"], ["GUM_a"])
