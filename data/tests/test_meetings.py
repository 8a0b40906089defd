import json

from data.corpora import acts, ami, icsi, qmsum
from data.corpora.acts import Act, Topic
from data.tests.scratch import Scratch

INTERRUPTED = [
    Act("a1", "Ana", 0, 1, "The café roof", "inform"),
    Act("r1", "Raj", 1, 2, "Yes.", "backchannel"),
    Act("a2", "Ana", 2, 3, "leaks.", "inform"),
]


def nite(body: str) -> bytes:
    return f'<root xmlns:n="{ami.NITE.strip("{}")}">{body}</root>'.encode()


class Meetings(Scratch):
    def test_a_sentence_goes_on_past_an_interjection(self) -> None:
        meeting = acts.meeting("m", INTERRUPTED, [], [])
        self.assertEqual([t["text"] for t in meeting["turns"]], ["The café roof leaks.", "Yes."])
        self.assertEqual([act[:2] for act in meeting["acts"]], [(0, 14), (15, 21), (22, 26)])

    def test_no_turn_crosses_the_start_of_a_topic(self) -> None:
        meeting = acts.meeting("m", INTERRUPTED, [], [Topic(0, 1, "roof"), Topic(2, 2, "leak")])
        self.assertEqual([c["turn"] for c in meeting["chapters"]], [0, 2])
        self.assertEqual(meeting["turns"][2]["text"], "leaks.")

    def test_ami_joins_its_layers(self) -> None:
        words = '<n:child href="#id(w0)..id(w2)"/>'
        layers = {
            "meetings": '<m observation="M"><speaker nxt_agent="A" role="PM"/></m>',
            "da-types": '<type n:id="t" gloss="Suggest"/>',
            "M.A.words": '<w n:id="w0" starttime="1" endtime="2">P_V_C_</w><gap n:id="w1"/>'
            '<w n:id="w2" starttime="2" endtime="2" punc="true">?</w>',
            "M.A.dialog-act": f'<act n:id="d"><n:pointer href="#id(t)"/>{words}</act>',
            "M.topic": f'<topic other_description="gutters">{words}</topic>',
            "M.abssumm": '<decisions><sentence n:id="s"> Use plastic. </sentence></decisions>',
            "M.summlink": '<link><n:pointer role="abstractive" href="#id(s)"/>'
            '<n:pointer role="extractive" href="#id(d)"/></link>',
        }
        corpus = ami.Corpus({f"{name}.xml": nite(body) for name, body in layers.items()})
        self.assertEqual(
            corpus.meeting("M"),
            {
                "id": "M",
                "turns": [{"speaker": "Project Manager", "text": "PVC?", "seconds": 1}],
                "chapters": [{"turn": 0, "level": 1, "title": "gutters"}],
                "minutes": [{"kind": "decision", "text": "Use plastic.", "spans": [(0, 4)]}],
                "acts": [(0, 4, "suggest")],
            },
        )

    def test_icsi_leaves_out_test_meetings(self) -> None:
        files = {}
        for name in ("Bed002", "Bed003", "Bed004"):
            path = f"{icsi.CORPUS}/{name}"
            files[f"{path}.da"] = "m.dialogueact1\t0\t1\tA\tGrad\ts\t\t\tIt is n't {cough} dry ."
            files[f"{path}.actions"] = "1\tm.s.1\tDry it.\nm.dialogueact1\t0\n"
        sets = dict(icsi.convert(self.commit(files)))
        self.assertEqual(
            [[r["id"] for r in each] for each in sets.values()], [["Bed004"], ["Bed002"]]
        )
        [dev] = sets["outlines/icsi-dev"]
        self.assertEqual(
            dev["turns"], [{"speaker": "Grad A", "text": "It isn't dry.", "seconds": 0}]
        )
        self.assertEqual(
            dev["minutes"], [{"kind": "action", "text": "Dry it.", "spans": [(0, 13)]}]
        )

    def test_qmsum_renumbers_boundaries_past_empty_turns(self) -> None:
        said = ["{vocalsound} .", "Well , it 's wet .", "Yes .", "Doors ."]
        source = {
            "meeting_transcripts": [{"speaker": "Ana", "content": text} for text in said],
            "topic_list": [
                {"topic": "doors", "relevant_text_span": [["3", "3"]]},
                {"topic": "roof", "relevant_text_span": [["2", "2"]]},
            ],
        }
        meeting = qmsum.meeting("data/m.json", json.dumps(source).encode())
        texts = ["Well, it's wet.", "Yes.", "Doors."]
        self.assertEqual(meeting["turns"], [{"speaker": "Ana", "text": text} for text in texts])
        self.assertEqual(meeting["boundaries"], [2])
