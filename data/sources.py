"""The public repositories and their pinned commits. README.md gives the terms of each."""

from pathlib import Path

from data.git import Repository

GITHUB = "https://github.com/{owner}/{name}.git"
PINS = {
    "ami": ("ColingPaper2018/DialogueAct-Tagger", "4307e9899ed9058e80d0861530de124d4f134317"),
    "blog": ("18F/18f.gsa.gov", "0a55c75e6d9bc71c80136a3867dac52356177443"),
    "changelog": ("thechangelog/transcripts", "44a0e16c5919d332e05de481919fbfca90a2c90b"),
    "duc": ("boudinfl/duc-2001-pre", "50d432bc3e02e65500fe0ff78a1025e39a43c9a7"),
    "ethereum": ("ethereum/pm", "cea5a16928f6f233a038d237bb0706c3a6f7bc6f"),
    "gum": ("amir-zeldes/gum", "72ce5ac14978a324c2fd18d49484e65292cbe316"),
    "icsi": ("bearblog/CoreRank", "3ee827b3447212a3a84001987cd3e3a73171d793"),
    "inspec": ("boudinfl/hulth-2003-pre", "9c42c1bceb85f0a6d2f7f75badbea8c278ba2768"),
    "kpcrowd": ("LIAAD/KeywordExtractor-Datasets", "8cd1e18ab750143e2075457ef5e0481754e3e966"),
    "litbank": ("dbamman/litbank", "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8"),
    "onestop": (
        "nishkalavallabhi/OneStopEnglishCorpus",
        "37f8db3945cd2f3cc0caafe45674147b224349be",
    ),
    "podcasts": (
        "DataTalksClub/datatalksclub.github.io",
        "f1d5b7af74508eae93b3644c1609f171382fb791",
    ),
    "qmsum": ("Yale-LILY/QMSum", "83d7768c1f2b4dfeb091385d3dc7e239b8e5bb7e"),
    "rev": ("revdotcom/speech-datasets", "2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078"),
    "samrank": ("kangnlp/SAMRank", "6d03dfae3b5be053b38b392a648c12f927967239"),
    "semeval": ("boudinfl/semeval-2010-pre", "9e5efde6de1f10264ae6af5b273d08babad27a99"),
    "talks": ("bitcointranscripts/bitcointranscripts", "52ccbbe25d18a1db9403526a8b8b3b0be9ff6959"),
    "visits": ("audreyt/transcript", "1524a5d25dd6a05608062d9f86ae3b57f2be79da"),
    "white-house": (
        "computingForSocialScience/cfss-homework-jmausolf",
        "170d4a814b72928ac67802017387babfbb908e98",
    ),
    "wikinews": ("vanatteveldt/wikinews", "347254178bf343f3801aac1d03c41cc09c35decb"),
    "xquad": ("google-deepmind/xquad", "7d30520c717524000f0d9d2f9c10a069acd9d285"),
}


def repositories(remote: str, clones: Path) -> dict[str, Repository]:
    """Each source, at the address that `remote` gives for its `{owner}` and `{name}`."""
    found = {}
    for source, (path, commit) in PINS.items():
        owner, name = path.split("/")
        url = remote.replace("{owner}", owner).replace("{name}", name)
        found[source] = Repository(url, commit, clones / f"{source}.git")
    return found
