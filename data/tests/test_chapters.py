from data.corpora import podcasts, talks
from data.corpora.chapters import is_well_divided, outline
from data.tests.scratch import Scratch

PAGE = r"""---
transcript:
- header: 'Roofs: Ana''s view'
- line: Felt is cheap,

    but - it tears.
  sec: 5
  time: '0:05'
  who: Ana
- line: "The caf\u00e9 has\
    \ a tin roof."
guests:
- raj
---
"""


def talk(*sizes: int) -> str:
    return "".join(f"# Part\n{'word ' * size}\n\n" for size in sizes)


class Chapters(Scratch):
    def test_a_talk_keeps_its_speakers_and_loses_its_markup(self) -> None:
        body = (
            "# Roofs.\nAna (host): **Felt** is [cheap](a.md).\n\nRaj: 00:01:02\n\nIt tears.\n# End"
        )
        self.assertEqual(
            outline("a", talks.headings_and_turns(body)),
            {
                "id": "a",
                "turns": [
                    {"speaker": "Ana", "text": "Felt is cheap."},
                    {"speaker": "Raj", "text": "It tears."},
                ],
                "chapters": [{"turn": 0, "level": 2, "title": "Roofs"}],
            },
        )

    def test_a_podcast_is_read_in_each_style_of_quoting(self) -> None:
        self.assertEqual(
            list(podcasts.headings_and_turns(PAGE)),
            [
                "Roofs: Ana's view",
                {"speaker": "Ana", "text": "Felt is cheap, but - it tears.", "seconds": 5},
                {"speaker": None, "text": "The café has a tin roof.", "seconds": None},
            ],
        )

    def test_headings_must_divide_the_whole_text(self) -> None:
        bodies = [talk(*[400] * 6), talk(*[400] * 5), talk(*[400] * 5, 2000), talk(*[100] * 30)]
        verdicts = [is_well_divided(outline("a", talks.headings_and_turns(b))) for b in bodies]
        self.assertEqual(verdicts, [True, False, False, False])

    def test_the_second_talk_is_held_out(self) -> None:
        page = f"---\ntitle: Roofs\n---\n{talk(*[400] * 6)}"
        repository = self.commit({f"{name}.md": page for name in ("a", "b", "c.es", "d")})
        ids = {name: [r["id"] for r in records] for name, records in talks.convert(repository)}
        self.assertEqual(ids, {"outlines/talks-train": ["d"], "outlines/talks-dev": ["a"]})
