"""Reads `cargo metadata`, and fails if a crate needs a licence that the given page omits."""

import json
import re
import sys
from pathlib import Path


def is_met(expression: str, accepted: set[str]) -> bool:
    """Whether the accepted licences satisfy an SPDX expression.

    >>> [is_met(e, {"A", "B"}) for e in ("A/X", "A AND X", "(X OR A) AND B", "X AND A OR Y", "")]
    [True, False, True, False, False]
    """
    if inner := re.search(r"\(([^()]*)\)", expression):
        verdict = "met" if is_met(inner[1], accepted) else "unmet"
        return is_met(expression.replace(inner[0], verdict), accepted)
    return any(
        all(name.strip() in {"met", *accepted} for name in choice.split(" AND "))
        for choice in re.split(" OR |/", expression)
    )


def main(page: str) -> None:
    accepted = set(re.findall(r"^\| `([^`]+)` \|", Path(page).read_text("utf-8"), re.MULTILINE))
    crates = [crate for crate in json.load(sys.stdin)["packages"] if crate["source"]]
    refused = [crate for crate in crates if not is_met(crate["license"] or "", accepted)]
    if refused:
        names = ", ".join(f"{crate['name']} ({crate['license']})" for crate in refused)
        sys.exit(f"{page} lists no licence that allows {names}")
    print(f"{len(crates)} crates are under the licences in {page}")


if __name__ == "__main__":
    main(*sys.argv[1:])
