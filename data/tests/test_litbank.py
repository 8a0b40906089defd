import json
import unittest

from data.corpora import litbank

TOKENS = """\
" Zoë 's aunt , of Bath , did n't come , " said Jo and Meg .
She was a doctor ."""
ANNOTATION = """\
MENTION|T0|0|1|0|1|Zoë|PER|PROP
MENTION|T1|0|1|0|6|Zoë 's aunt , of Bath|PER|NOM
MENTION|T2|0|14|0|16|Jo and Meg|PER|PROP
MENTION|T3|1|0|1|0|She|PER|PRON
MENTION|T4|1|2|1|3|a doctor|PER|NOM
COREF|T0|Zoë-0
COREF|T1|aunt-1
COREF|T2|sisters-2
COREF|T3|aunt-1
COP|T4|T3
""".replace("|", "\t")


class LitBank(unittest.TestCase):
    def test_the_text_is_spaced_as_in_print_and_entities_point_at_heads(self) -> None:
        gold = json.loads(json.dumps(litbank.gold("a", TOKENS, ANNOTATION)))
        self.assertEqual(
            gold["text"], "\"Zoë's aunt, of Bath, didn't come,\" said Jo and Meg. She was a doctor."
        )
        text = gold["text"].encode()
        heads = [
            [text[slice(*word)].decode() for word in each["words"]] for each in gold["entities"]
        ]
        self.assertEqual(heads, [["Zoë"], ["aunt", "She"]])
